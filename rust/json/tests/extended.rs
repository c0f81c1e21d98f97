//! Extended JSON in the connector's three modes. The expected texts are those of MongoDB's Java driver.

use outbox_router_json::extended::{self, Value};
use outbox_router_json::{Invalid, Reader, text};

fn canonical(json: &str) -> String {
    text::string(&extended::canonical(&text::utf16(json), usize::MAX, &mut Reader::default()).unwrap())
}

fn on_one_line(indented: &str) -> String {
    indented.lines().map(str::trim_start).collect()
}

fn plain(json: &str) -> String {
    text::string(&extended::plain(&text::utf16(json), &mut Reader::default()).unwrap())
}

/// Each value as strict or relaxed, as canonical and as plain JSON.
const VALUES: &[[&str; 3]] = &[
    ["5", r#"{"$numberInt": "5"}"#, "5"],
    ["-2147483648", r#"{"$numberInt": "-2147483648"}"#, "-2147483648"],
    ["2147483648", r#"{"$numberLong": "2147483648"}"#, "2147483648"],
    ["-9223372036854775808", r#"{"$numberLong": "-9223372036854775808"}"#, "-9223372036854775808"],
    ["1.0E21", r#"{"$numberDouble": "1.0E21"}"#, "1.0E21"],
    ["-0.0", r#"{"$numberDouble": "-0.0"}"#, "-0.0"],
    ["NaN", r#"{"$numberDouble": "NaN"}"#, r#""NaN""#],
    ["-Infinity", r#"{"$numberDouble": "-Infinity"}"#, r#""-Infinity""#],
    [r#"{"$numberDecimal": "19.90"}"#, r#"{"$numberDecimal": "19.90"}"#, "19.90"],
    [r#"{"$numberDecimal": "Infinity"}"#, r#"{"$numberDecimal": "Infinity"}"#, r#""Infinity""#],
    [r#"{"$date": -1}"#, r#"{"$date": {"$numberLong": "-1"}}"#, r#""1969-12-31T23:59:59.999Z""#],
    [
        r#"{"$date": "1970-01-01T00:00:01.5Z"}"#,
        r#"{"$date": {"$numberLong": "1500"}}"#,
        r#""1970-01-01T00:00:01.500Z""#,
    ],
    [
        r#"{"$date": "9999-12-31T23:59:59Z"}"#,
        r#"{"$date": {"$numberLong": "253402300799000"}}"#,
        r#""9999-12-31T23:59:59.000Z""#,
    ],
    [
        r#"{"$date": 253402300800000}"#,
        r#"{"$date": {"$numberLong": "253402300800000"}}"#,
        r#""+10000-01-01T00:00:00.000Z""#,
    ],
    [
        r#"{"$date": -9223372036854775808}"#,
        r#"{"$date": {"$numberLong": "-9223372036854775808"}}"#,
        r#""-292275055-05-16T16:47:04.192Z""#,
    ],
    [
        r#"{"$oid":"65a0000000000000000000b1"}"#,
        r#"{"$oid": "65a0000000000000000000b1"}"#,
        r#""65a0000000000000000000b1""#,
    ],
    [r#"{"$binary": "AP8=","$type": "8A"}"#, r#"{"$binary": {"base64": "AP8=","subType": "8A"}}"#, r#""AP8=""#],
    [
        r#"{"$binary": "AAAAAAAAQACAAAAAAAAAsg==","$type": "04"}"#,
        r#"{"$binary": {"base64": "AAAAAAAAQACAAAAAAAAAsg==","subType": "04"}}"#,
        r#""00000000-0000-4000-8000-0000000000b2""#,
    ],
    [
        r#"{"$regex": "\\d\"","$options": "i"}"#,
        r#"{"$regularExpression": {"pattern": "\\d\"","options": "i"}}"#,
        r#"{"$regularExpression":{"pattern":"\\d\"","options":"i"}}"#,
    ],
    [
        r#"{"$timestamp":{"t":4294967295,"i":7}}"#,
        r#"{"$timestamp": {"t": 4294967295,"i": 7}}"#,
        r#"{"$timestamp":{"t":4294967295,"i":7}}"#,
    ],
    [r#"{ "$minKey" : 1 }"#, r#"{"$minKey": 1}"#, r#"{"$minKey":1}"#],
    [
        r#"{"$code": "f","$scope": {"x": 1}}"#,
        r#"{"$code": "f","$scope": {"x": {"$numberInt": "1"}}}"#,
        r#"{"$code":"f","$scope":{"x":1}}"#,
    ],
    [r#""Zoë \ud83d\ude42\n""#; 3],
];

#[test]
fn every_mode_gives_the_same_texts() {
    for [short, long, expected] in VALUES {
        for written in [short, long] {
            assert_eq!(on_one_line(&canonical(written)), *long);
            assert_eq!(plain(written), *expected);
        }
    }
}

#[test]
fn canonical_text_has_one_member_a_line() {
    let expected = "{\n  \"a\": [\n    {\n      \"$numberInt\": \"1\"\n    },\n    [],\n    {}\n  ],\n  \"b\": null\n}";
    assert_eq!(canonical(r#"{"a": [1,[],{}],"b": null}"#), expected);
    let deep = canonical(&format!("{}true{}", "[".repeat(12), "]".repeat(12)));
    let indents: Vec<_> = deep.lines().map(|line| (line.len() - line.trim_start().len()) / 2).collect();
    assert_eq!(indents, Vec::from_iter((0..12).chain((0..=12).rev())));
}

#[test]
fn a_users_object_that_only_looks_like_a_wrapper_stays() {
    for object in [
        r#"{"$date":"tomorrow"}"#,
        r#"{"$date":"2026-02-30T00:00:00Z"}"#,
        r#"{"$date":"2026-01-01T00:00:00.123456Z"}"#,
        r#"{"$date":1.5}"#,
        r#"{"$date":1,"note":2}"#,
        r#"{"$numberLong":"007"}"#,
        r#"{"$numberInt":"-0"}"#,
        r#"{"$numberLong":" 7"}"#,
        r#"{"$numberInt":"2147483648"}"#,
        r#"{"$numberDecimal":"1,\"admin\":true"}"#,
        r#"{"$numberDecimal":""}"#,
        r#"{"$oid":"65a0"}"#,
        r#"{"$binary":"?","$type":"00"}"#,
        r#"{"$regex":"^a"}"#,
        r#"{"$minKey":2}"#,
    ] {
        assert_eq!(plain(object), object);
    }
}

#[test]
fn indenting_stops_at_the_limit() {
    let deep = text::utf16(&format!("{}{}1{}", "[".repeat(900), "1,".repeat(100_000), "]".repeat(900)));
    assert!(matches!(extended::canonical(&deep, 1 << 20, &mut Reader::default()), Err(Invalid::TooLarge)));
}

#[test]
fn top_level_fields_have_their_types() {
    let document = text::utf16(
        r#"{"_id": {"$oid": "65a000000000000000000001"},"\u00e9": "a\n","i": 5,"l": {"$numberLong": "5"},"d": -Infinity,
            "t": {"$timestamp": {"t": 2,"i": 7}},"b": {"$binary": "AP8=","$type": "00"},"n": null,"o": {"x": [1]},"a": [{}]}"#,
    );
    let fields = extended::fields(&document, &mut Reader::default()).unwrap().unwrap();
    assert_eq!(text::string(&document[fields[8].span.clone()]), r#"{"x": [1]}"#);
    let found: Vec<_> = fields.into_iter().map(|field| (text::string(&field.name), field.value)).collect();
    let expected = [
        ("_id", Value::Text(text::utf16("65a000000000000000000001").into())),
        ("é", Value::Text(text::utf16("a\n").into())),
        ("i", Value::Int32(5)),
        ("l", Value::Int64(5)),
        ("d", Value::Double(f64::NEG_INFINITY)),
        ("t", Value::Date(2000)),
        ("b", Value::Bytes(vec![0, 255])),
        ("n", Value::Null),
        ("o", Value::Compound),
        ("a", Value::Compound),
    ];
    assert_eq!(found, expected.map(|(name, value)| (name.to_owned(), value)));
}

#[test]
fn only_an_object_is_a_document() {
    let mut reader = Reader::default();
    assert_eq!(extended::fields(&text::utf16(r#"[{"a":1}]"#), &mut reader).unwrap(), None);
    assert!(extended::fields(&text::utf16(r#"{"a":{"$date":1"#), &mut reader).is_err());
}

#[test]
fn brackets_in_strings_do_not_end_a_field() {
    for padding in 0..130 {
        let value = format!(r#"[{{"{}]}}\"]": "\\"}},"{{[;["]"#, "x".repeat(padding));
        let document = text::utf16(&format!(r#"{{"a": {value},"b": 1}}"#));
        let fields = extended::fields(&document, &mut Reader::default()).unwrap().unwrap();
        assert_eq!((text::string(&document[fields[0].span.clone()]), &fields[1].value), (value, &Value::Int32(1)));
    }
}
