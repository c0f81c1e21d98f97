use outbox_router_contract::{Contracts, Format, Framing, Source};

use crate::{encode, files, refusal};

fn violation(schema: &str, payload: &str) -> Option<String> {
    encode(files(Format::JsonSchema, &[("T.json", schema)]).unwrap().only().unwrap(), payload).err()
}

#[test]
fn numbers_are_compared_exactly() {
    for (schema, good, bad) in [
        (r#"{"maximum":9007199254740992}"#, "9007199254740992.0", "9007199254740992.5"),
        (r#"{"minimum":0.1}"#, "0.10", "0.09999999999999999999"),
        (r#"{"minimum":0.1}"#, "1e-1", "0.9999999999999999999e-1"),
        (r#"{"exclusiveMinimum":0}"#, "1e-400", "-0.0"),
        (r#"{"multipleOf":0.01}"#, "19.99", "19.990000000000000001"),
        (r#"{"maximum":-1.5}"#, "-15e-1", "-1.49"),
        (r#"{"multipleOf":0.25}"#, "-0.0", "0.3"),
        (r#"{"multipleOf":2}"#, "1e400", "2.00000000000000000001"),
        (r#"{"const":18446744073709551617}"#, "18446744073709551617.0", "18446744073709551616"),
        (r#"{"type":"integer"}"#, "1.5e400", "1.00000000000000000001"),
        (r#"{"uniqueItems":true}"#, "[0.1,0.10000000000000000001]", "[1,1.0]"),
    ] {
        assert_eq!(violation(schema, good), None, "{schema} {good}");
        assert!(violation(schema, bad).is_some(), "{schema} {bad}");
    }
}

#[test]
fn a_violation_shows_no_value_and_no_key_of_a_map() {
    let schema = r#"{"additionalProperties":false,"properties":{"0":{"items":{"required":["a"]}},
        "byEmail":{"propertyNames":{"maxLength":9},"additionalProperties":{"enum":[1,"a"]}}}}"#;
    assert_eq!(violation(schema, r#"{"byEmail":{"a@b.c":"secret"}}"#).unwrap(), r#"$.byEmail.* must be one of 1, "a""#);
    assert_eq!(
        violation(schema, r#"{"byEmail":{"secret@b.c":1}}"#).unwrap(),
        "$.byEmail must be valid against its schema's 'propertyNames'"
    );
    assert_eq!(violation(schema, r#"{"0":[{"a":1},{}]}"#).unwrap(), "$.0[1].a is missing");
    assert_eq!(violation(schema, r#"{"coupon":"secret"}"#).unwrap(), "$.coupon is not in the contract");
}

#[test]
fn payloads_are_read_as_users_write_them() {
    let schema = r#"{"maxProperties":1,"properties":{"é":{"type":"string","maxLength":1}}}"#;
    assert_eq!(violation(schema, "\u{feff} {\"é\":1,\"\\u00e9\":\"\\ud83d\\ude42\"} "), None);
    assert_eq!(violation(schema, r#"{"é":"\ud83d"}"#), None);
}

#[test]
fn the_file_chooses_its_draft() {
    let draft4 = r#"{"$schema":"http://json-schema.org/draft-04/schema#","minimum":1,"exclusiveMinimum":true}"#;
    assert_eq!(violation(draft4, "1").unwrap(), "$ must be more than 1");
    assert!(violation(r#"{"prefixItems":[false]}"#, "[1]").is_some());
}

#[test]
fn references_lead_to_other_files_by_path_or_id() {
    let contracts = files(
        Format::JsonSchema,
        &[
            ("a/ByPath.json", r#"{"$ref":"../my%20types/money.json"}"#),
            ("a/ById.json", r#"{"$ref":"urn:money"}"#),
            ("a/Moved.json", r#"{"$id":"https://example.com/v1/a/moved","$ref":"../my%20types/money.json"}"#),
            ("my types/money.json", r#"{"$id":"urn:money","type":"number"}"#),
        ],
    )
    .unwrap();
    for contract in contracts.iter() {
        assert_eq!(encode(contract, "\"1\"").unwrap_err(), "$ must be of the type number", "{}", contract.name());
    }
    for target in ["file:///etc/hostname", "https://example.com/b.json"] {
        let refusal =
            refusal(Format::JsonSchema, &[("a.json", &format!(r#"{{"$ref":"{target}"}}"#)), ("b.json", "{}")]);
        assert!(refusal.starts_with("'a.json'") && refusal.contains("never fetched"), "{refusal}");
    }
}

#[test]
fn framed_json_is_its_utf8() {
    let sources = [
        Source::new("s", r#"{"$ref":"https://example.com/text.json"}"#),
        Source::new("https://example.com/text.json", "{}"),
    ];
    let contracts = Contracts::of_subject(Format::JsonSchema, "s", &sources, Framing::Confluent { id: 3 }).unwrap();
    assert_eq!(encode(contracts.only().unwrap(), "\u{feff}\"é\"").unwrap(), "\0\0\0\0\x03\"é\"".as_bytes());
}

#[test]
fn a_violation_leads_into_the_branch_that_was_meant() {
    let tagged =
        |tag| format!(r#"{{"type":"object","properties":{{"kind":{{"const":{tag}}},"qty":{{"minimum":{tag}}}}}}}"#);
    let schema = format!(r#"{{"oneOf":[{{"type":"null"}},{},{}]}}"#, tagged(1), tagged(2));
    assert_eq!(violation(&schema, r#"{"kind":2,"qty":1}"#).unwrap(), "$.qty must be at least 2");
    assert_eq!(violation(&schema, r#"{"kind":3}"#).unwrap(), "$ must be valid against its schema's 'oneOf'");
}

#[test]
fn a_refused_key_of_a_map_is_not_shown() {
    let schema = r#"{"properties":{"votes":{"patternProperties":{"^[a-z]+$":{}},"additionalProperties":false}}}"#;
    assert_eq!(
        violation(schema, r#"{"votes":{"bob@example.com":1}}"#).unwrap(),
        "$.votes.* must be under a key that the contract allows"
    );
}

#[test]
fn unique_items_are_compared_by_value() {
    let is_unique = |payload| violation(r#"{"uniqueItems":true}"#, payload).is_none();
    for equal in
        ["[10,1.0e1]", "[0,-0.0]", "[1.5,0.15e1]", r#"["a","\u0061"]"#, r#"[{"a":1,"b":[2]},{"b":[2.0],"a":0,"a":1}]"#]
    {
        assert!(!is_unique(equal), "{equal}");
    }
    assert!(is_unique(r#"[1,-1,10,"1",true,false,null,0,"",[],{},[[],1],[[1]],["a","b"],["ab"],{"a":"b"},{"ab":""}]"#));
}
