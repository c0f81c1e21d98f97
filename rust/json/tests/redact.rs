//! Redaction, by example and against a model that works on parsed values.

use outbox_router_json::redact::{BadRule, Rule, redact};
use outbox_router_json::{Dialect, Invalid, Reader, text};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

fn apply(dialect: Dialect, rules: &str, json: &str) -> Result<String, Invalid> {
    let rules: Vec<Rule> = rules.split(',').map(|rule| rule.parse().unwrap()).collect();
    let redacted = redact(&text::utf16(json), dialect, &rules, &mut Reader::default())?;
    Ok(redacted.map_or_else(|| json.to_owned(), |units| text::string(&units)))
}

fn redacted(rules: &str, json: &str) -> String {
    apply(Dialect::Json, rules, json).unwrap()
}

#[test]
fn a_removed_member_takes_one_comma_with_it() {
    let json = r#"{ "a": 1.50, "b": [2], "c": {"d": 3} }"#;
    assert_eq!(redacted("a:remove", json), r#"{ "b": [2], "c": {"d": 3} }"#);
    assert_eq!(redacted("b:remove", json), r#"{ "a": 1.50, "c": {"d": 3} }"#);
    assert_eq!(redacted("c:remove", json), r#"{ "a": 1.50, "b": [2] }"#);
    assert_eq!(redacted("a:remove,b:remove", json), r#"{ "c": {"d": 3} }"#);
    assert_eq!(redacted("*:remove", json), "{  }");
}

#[test]
fn a_mask_hides_any_value_but_null() {
    let json = r#"{"a":1,"b":{"c":[]},"d":null,"e":[null]}"#;
    assert_eq!(redacted("*:mask", json), r#"{"a":"***","b":"***","d":null,"e":"***"}"#);
}

#[test]
fn removal_wins_over_a_mask() {
    assert_eq!(redacted("a:remove,*:mask,a.b:mask", r#"{"a":{"b":1},"c":2}"#), r#"{"c":"***"}"#);
}

#[test]
fn escaped_repeated_and_dotted_keys_are_found() {
    let json = r#"{"é":{"n":1,"\u006e":2},"\u00E9":[[{"n":3}]],"é.n":4,"n":5,"é.nn":6}"#;
    assert_eq!(redacted(" é . n : Remove ", json), r#"{"é":{},"\u00E9":[[{}]],"n":5,"é.nn":6}"#);
}

#[test]
fn a_byte_order_mark_and_a_very_long_number_stay() {
    let digits = "7".repeat(5000);
    let json = format!("\u{feff}{{\"a\":1,\"b\":{digits},\"a\":2}}");
    assert_eq!(redacted("a:remove", &json), format!("\u{feff}{{\"b\":{digits}}}"));
}

#[test]
fn a_wrapped_bson_value_is_one_value() {
    let document = r#"{"a": {"$numberLong": "5"},"b": {"c": {"$date": 1},"d": NaN}}"#;
    let expected = r#"{"a": {"$numberLong": "5"},"b": {"c": "***","d": "***"}}"#;
    assert_eq!(apply(Dialect::Extended, "*.*:mask", document).unwrap(), expected);
}

#[test]
fn what_is_no_json_is_refused() {
    for json in [r#"{"a":1"#, r#"{"a":1} x"#, r#"{"a":NaN}"#, "", "a=1"] {
        assert!(matches!(apply(Dialect::Json, "a:mask", json), Err(Invalid::Syntax { .. })), "{json}");
    }
}

#[test]
fn depth_costs_no_stack() {
    let nest = |inside| format!("{}{inside}{}", "[".repeat(999), "]".repeat(999));
    let run = move || assert_eq!(redacted("a:remove", &nest(r#"{"a":1}"#)), nest("{}"));
    std::thread::Builder::new().stack_size(64 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn rules_that_would_match_nothing_are_refused() {
    for (rule, expected) in [
        ("ssn", BadRule::NoAction),
        ("ssn:hide", BadRule::NoAction),
        (":mask", BadRule::EmptyKey),
        ("a..b:mask", BadRule::EmptyKey),
        ("$.ssn:mask", BadRule::Rooted),
        ("/customer/ssn:mask", BadRule::Rooted),
        ("items[*].serial:mask", BadRule::Index),
        ("items[0]:mask", BadRule::Index),
        ("customer['ssn']:mask", BadRule::Quoted),
        ("$[\"ssn\"]:mask", BadRule::Quoted),
        ("\"customer.ssn\":mask", BadRule::Quoted),
        ("ssn:mask.email:mask", BadRule::Several),
        ("ssn:mask|email:mask", BadRule::Several),
        ("**.ssn:mask", BadRule::PartialWildcard),
        ("pass*:mask", BadRule::PartialWildcard),
        ("ssn:remove email:mask", BadRule::Several),
        ("ssn:mask;email:mask", BadRule::Several),
    ] {
        assert_eq!(rule.parse::<Rule>().unwrap_err(), expected, "{rule}");
    }
    assert_eq!(redacted("urn:masked:remove", r#"{"urn:masked":1}"#), "{}");
}

fn model(value: &mut Value, path: &[&str], removes: bool) {
    let matches = |key: &str| path[0] == "*" || path[0] == key;
    match value {
        Value::Array(elements) => elements.iter_mut().for_each(|element| model(element, path, removes)),
        Value::Object(members) if removes && path.len() == 1 => members.retain(|key, _| !matches(key)),
        Value::Object(members) => {
            for (_, member) in members.iter_mut().filter(|(key, _)| matches(key)) {
                if path.len() > 1 {
                    model(member, &path[1..], removes);
                } else if !member.is_null() {
                    *member = "***".into();
                }
            }
        }
        _ => {}
    }
}

fn json() -> impl Strategy<Value = String> {
    let key = || prop::sample::select(vec!["a", "b", "c", "\\u0061", ""]);
    let space = || prop::sample::select(vec!["", " ", "\n\t"]);
    let literal = prop::sample::select(vec!["null", "1.5", "true", r#""a,\"""#]).prop_map(str::to_owned);
    literal.prop_recursive(5, 40, 4, move |value| {
        let member = (space(), key(), value.clone(), space())
            .prop_map(|(before, key, value, after)| format!("{before}\"{key}\"{after}:{before}{value}{after}"));
        prop_oneof![
            1 => prop::collection::vec(value, 0..4).prop_map(|elements| format!("[{}]", elements.join(","))),
            3 => prop::collection::vec(member, 0..5).prop_map(|members| format!("{{{}}}", members.join(","))),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_result_is_the_models(
        json in json(),
        rules in prop::collection::vec((prop::collection::vec(prop::sample::select(vec!["a", "b", "*"]), 1..4), any::<bool>()), 1..4),
    ) {
        let mut expected = serde_json::from_str(&json).unwrap();
        let mut written = Vec::new();
        for (path, removes) in &rules {
            model(&mut expected, path, *removes);
            written.push(format!("{}:{}", path.join("."), if *removes { "remove" } else { "mask" }));
        }
        prop_assert_eq!(serde_json::from_str::<Value>(&redacted(&written.join(","), &json)).unwrap(), expected);
    }
}
