use outbox_router_contract::{Contracts, Format, Framing, Source, UnknownFields};

use crate::{encode, encode_with, files, hex, refusal};

/// The body in hex, or the violation.
fn written_with(unknown: UnknownFields, schema: &str, payload: &str) -> String {
    let contracts = files(Format::Avro, &[("T.avsc", schema)]).unwrap();
    encode_with(unknown, contracts.only().unwrap(), payload)
        .map_or_else(|violation| violation, |bytes| hex(&bytes[10..]))
}

#[track_caller]
fn check(schema: &str, cases: &[(&str, &str)]) {
    for (payload, expected) in cases {
        let written = written_with(UnknownFields::Refuse, schema, payload);
        let is_violation = expected.starts_with('$') && written.starts_with(expected);
        assert!(written == *expected || is_violation, "{payload} gave {written}, not {expected}");
    }
}

fn record(name: &str, fields: &str) -> String {
    format!(r#"{{"type":"record","name":"{name}","fields":[{fields}]}}"#)
}

fn logical(base: &str, name: &str) -> String {
    format!(r#"{{"type":"{base}","logicalType":"{name}"}}"#)
}

#[test]
fn numbers_fit_or_are_refused() {
    check(
        r#""int""#,
        &[("20", "28"), ("2.0e1", "28"), ("-1", "01"), ("2147483648", "$ must"), ("1.5", "$"), ("\"5\"", "$")],
    );
    check(r#""long""#, &[("-9223372036854775808", "ffffffffffffffffff01"), ("1e19", "$"), ("-0", "00")]);
    check(r#""float""#, &[("1", "0000803f"), ("1e-60", "00000000"), ("1e60", "$ must be a number that fits a float")]);
    check(r#""double""#, &[("-0", "0000000000000080"), ("1e400", "$"), ("\"NaN\"", "$")]);
}

#[test]
fn text_is_utf8_of_any_length() {
    let long = (format!("\"{}\"", "é".repeat(64)), format!("8002{}", "c3a9".repeat(64)));
    check(
        r#""string""#,
        &[(r#""\ud83d\ude42\n""#, "0af09f99820a"), (r#""\ud83d""#, "$"), ("1", "$"), (&long.0, &long.1)],
    );
    check(r#""bytes""#, &[(r#""AQI=""#, "040102"), (r#""AQ\nI""#, "040102"), (r#""-_8""#, "04fbff"), (r#""?""#, "$")]);
    check(r#"{"type":"fixed","name":"F","size":2}"#, &[(r#""AQI=""#, "0102"), (r#""AQ==""#, "$ must be 2 bytes")]);
}

#[test]
fn fields_go_by_name_or_alias_and_the_last_wins() {
    let schema = record("R", r#"{"name":"a","type":"int","aliases":["old"]},{"name":"b","type":["int","null"]}"#);
    check(
        &schema,
        &[
            (r#"{"b":1,"a":2}"#, "040002"),
            (r#"{"\u0061":"wrong","a":2}"#, "0402"),
            (r#"{"old":2,"a":2}"#, "0402"),
            (r#"{"old":1,"a":2}"#, "$.a has different values under two of its names"),
            (r#"{"b":1}"#, "$.a is missing"),
            (r#"{"a":1,"x\ny":2}"#, r"$['x\ny'] is not in the contract"),
        ],
    );
}

#[test]
fn a_map_has_each_key_once_and_shows_none() {
    check(
        r#"{"type":"map","values":"int"}"#,
        &[(r#"{"k":"x","k":1}"#, "02026b0200"), (r#"{"secret":"x"}"#, "$.* must"), ("{}", "00")],
    );
}

#[test]
fn defaults_have_the_form_of_a_schema() {
    let inner = record("Inner", r#"{"name":"n","type":"int","default":3}"#);
    let fields = format!(
        r#"{{"name":"a","type":{inner},"default":{{}}}},
           {{"name":"b","type":{{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}},"default":"\u00ff"}},
           {{"name":"c","type":{},"default":""}},
           {{"name":"d","type":["null","float"],"default":"NaN"}}"#,
        logical("string", "uuid")
    );
    check(&record("R", &fields), &[("{}", "0602ff00020000c07f")]);

    let endless = record("R", r#"{"name":"r","type":"R","default":{}}"#);
    assert!(refusal(Format::Avro, &[("T.avsc", &endless)]).contains("has a default for the field 'r'"));
}

#[test]
fn a_wrong_default_in_a_registry_counts_as_none() {
    let schema = Source::new("s", &record("R", r#"{"name":"a","type":"string","default":null}"#));
    let contracts = Contracts::of_subject(Format::Avro, "s", &[schema], Framing::Confluent { id: 300 }).unwrap();
    assert_eq!(hex(&encode(contracts.only().unwrap(), r#"{"a":""}"#).unwrap()), "000000012c00");
    assert_eq!(encode(contracts.only().unwrap(), "{}").unwrap_err(), "$.a is missing");
}

#[test]
fn framed_bytes_have_no_length() {
    let contracts =
        Contracts::of_subject(Format::Avro, "s", &[Source::new("s", r#""bytes""#)], Framing::Confluent { id: 1 });
    assert_eq!(hex(&encode(contracts.unwrap().only().unwrap(), r#""AQI=""#).unwrap()), "00000000010102");
    let decimal = Source::new("s", r#"{"type":"bytes","logicalType":"decimal","precision":4,"scale":2}"#);
    let contracts = Contracts::of_subject(Format::Avro, "s", &[decimal], Framing::Confluent { id: 1 });
    assert_eq!(hex(&encode(contracts.unwrap().only().unwrap(), "19.90").unwrap()), "000000000107c6");
}

#[test]
fn a_decimal_that_would_be_read_as_base64_is_refused() {
    for field in [
        r#""type":{"type":"bytes","logicalType":"decimal","scale":2}"#,
        r#""type":{"type":"bytes","logicalType":"decimal","precision":2,"scale":4}"#,
        r#""type":["null",{"type":"fixed","name":"F","size":3,"logicalType":"decimal","precision":"6"}]"#,
        r#""type":"bytes","logicalType":"decimal","precision":6,"scale":2"#,
    ] {
        let schema = record("R", &format!(r#"{{"name":"total",{field}}}"#));
        assert!(refusal(Format::Avro, &[("T.avsc", &schema)]).contains("a decimal"), "{field}");
        // A registry's version cannot be mended, and its readers take such a field as bytes.
        assert!(Contracts::of_subject(Format::Avro, "s", &[Source::new("s", &schema)], Framing::None).is_ok());
    }
}

#[test]
fn a_type_may_have_any_alias() {
    check(r#"{"type":"enum","name":"E","aliases":["old-name"],"symbols":["A","B"]}"#, &[(r#""B""#, "02")]);
}

#[test]
fn a_union_takes_the_branch_that_loses_least() {
    let position = |schema, payload| written_with(UnknownFields::Refuse, schema, payload)[..2].to_owned();
    assert_eq!(position(r#"["double","long"]"#, "3"), "00");
    assert_eq!(position(r#"["double","long"]"#, "9007199254740993"), "02");
    assert_eq!(position(r#"["int","float","double"]"#, "0.1"), "02");
    assert_eq!(position(r#"["int","float","double"]"#, "0.123456789012"), "04");
    assert_eq!(
        position(r#"["double",{"type":"bytes","logicalType":"decimal","precision":4,"scale":2}]"#, "19.9"),
        "02"
    );

    let optional = |name: &str| record(&name.to_uppercase(), &format!(r#"{{"name":"{name}","type":["null","int"]}}"#));
    let records = format!("[{},{}]", optional("a"), optional("b"));
    check(
        &records,
        &[
            (r#"{"b":1}"#, "020202"),
            (r#"{"b":"x"}"#, "$.b must"),
            (r#"{"c":1}"#, "$ must be an object for the record A, or"),
        ],
    );
    assert_eq!(written_with(UnknownFields::Ignore, &records, r#"{"b":1,"c":2}"#), "020202");
}

#[test]
fn decimals_are_exact() {
    let bytes = r#"{"type":"bytes","logicalType":"decimal","precision":50,"scale":2}"#;
    check(
        bytes,
        &[
            ("19.9", "0407c6"),
            ("\"-1.280\"", "0280"),
            ("0e99", "0200"),
            ("1e40", "240b7abc627050305adf14a3d9e40000000000"),
            ("1.239", "$"),
            ("1e48", "$"),
        ],
    );
    let fixed = r#"{"type":"fixed","name":"F","size":3,"logicalType":"decimal","precision":6}"#;
    check(fixed, &[("-2", "fffffe"), ("200", "0000c8"), ("1000000", "$")]);
    check(&logical("bytes", "big-decimal"), &[("1.25", "06027d04")]);
}

#[test]
fn times_are_text_or_counts() {
    check(
        &logical("int", "date"),
        &[
            (r#""1970-01-02""#, "02"),
            (r#""1969-12-31T00:00:00.000Z""#, "01"),
            (r#""1970-01-02T10:00:00Z""#, "$"),
            (r#""1970-02-30""#, "$"),
        ],
    );
    check(
        &logical("int", "time-millis"),
        &[(r#""00:00:00.0019""#, "02"), (r#""10:00+02:00""#, "$"), ("86400000", "$"), ("-1", "$")],
    );
    check(
        &logical("long", "timestamp-millis"),
        &[(r#""1970-01-01 02:00:00.001 +0200""#, "02"), (r#""1969-12-31T23:59:59.9999Z""#, "01")],
    );
    check(&logical("long", "timestamp-nanos"), &[(r#""2300-01-01T00:00:00Z""#, "$")]);
    check(
        &logical("long", "local-timestamp-micros"),
        &[(r#""1970-01-01T00:00:00.000001""#, "02"), (r#""1970-01-01T02:00:00+02:00""#, "$")],
    );
}

#[test]
fn the_fingerprint_is_of_the_canonical_form() {
    let header = |schema: &str, payload| {
        hex(&encode(files(Format::Avro, &[("T.avsc", schema)]).unwrap().only().unwrap(), payload).unwrap()[..10])
    };
    assert_eq!(header(r#""int""#, "1"), "c3018f5c393f1ad57572");
    assert_eq!(header(&logical("int", "date"), "1"), "c3018f5c393f1ad57572");
}

#[test]
fn files_use_each_others_types() {
    let item = |of: &str| record("Item", &format!(r#"{{"name":"n","type":"{of}"}}"#));
    let order = record("shop.Order", r#"{"name":"a","type":"Item"},{"name":"b","type":["null","Item","Order"]}"#);
    let holder = record("Holder", &format!(r#"{{"name":"item","type":{}}}"#, item("int")));
    let contracts = files(Format::Avro, &[("Order.avsc", &order), ("Holder.avsc", &holder)]).unwrap();
    assert_eq!(hex(&encode(contracts.find("Order").unwrap(), r#"{"a":{"n":1},"b":{"n":2}}"#).unwrap()[10..]), "020204");

    let twice = [("Order.avsc", &*order), ("a.avsc", &item("int")), ("b.avsc", &item("long"))];
    assert_eq!(
        refusal(Format::Avro, &twice),
        "'Order.avsc' uses the type 'Item', which other files define in different ways"
    );
    assert_eq!(refusal(Format::Avro, &twice[..1]), "'Order.avsc' uses the type 'shop.Item', which is not defined");
}
