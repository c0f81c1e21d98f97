//! JSON expansion loses nothing.

use std::cell::RefCell;

use outbox_router_core::boundary::Scalar;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::shim::oracle::{self, Rules};
use crate::shim::{Record, Schema, Shim, Text, Value};
use crate::{DEAD_LETTERS, EXPAND, reason, route};

const DECIMALS: (&str, &str) = ("table.json.payload.inexact.number.behavior", "decimal");

fn expand(json: &str) -> Value {
    route(&[EXPAND], &Record::insert(json)).value
}

fn number() -> impl Strategy<Value = String> {
    let edges = &["0", "-0", "1.50", "9007199254740993", "0.10000000000000001", "4.9e-324", "1e400", "1e-9999"];
    prop_oneof![
        select(edges).prop_map(String::from),
        (any::<i128>(), 0..128u32).prop_map(|(bits, shift)| (bits >> shift).to_string()),
        (prop::num::f64::NORMAL, 0..25usize).prop_map(|(value, places)| format!("{value:.places$e}")),
    ]
}

fn string() -> impl Strategy<Value = String> {
    let pieces =
        &["a", "sixteen letters.", "é", "😀", "\u{7f}", r"\\", r#"\""#, r"\n", r"\u00e9", r"\ud83d", r"\ude00"];
    vec(select(pieces), 0..12).prop_map(|pieces| format!("\"{}\"", pieces.concat()))
}

/// Keys are few, so that objects in one array share some and an object may have one twice.
fn container(value: impl Strategy<Value = String> + Clone + 'static) -> impl Strategy<Value = String> {
    let key = prop_oneof![30 => select(&["a", r"\u0061", "b", "c", "d-", "dé", "9"]), 1 => Just("")];
    let member = (key, value.clone()).prop_map(|(key, value)| format!("\"{key}\": {value}"));
    let object = vec(member, 0..4).prop_map(|members| format!("{{{}}}", members.join(","))).boxed();
    let elements = prop_oneof![vec(value, 0..3), vec(object.clone(), 0..4), vec(number(), 0..4)];
    prop_oneof![object, elements.prop_map(|elements| format!("[{}]", elements.join(" ,")))]
}

#[test]
fn any_json_comes_back_from_the_tape() {
    let scalar = prop_oneof![select(&["null", "true", "false"]).prop_map(String::from), number(), string()];
    let json = container(scalar.prop_recursive(3, 24, 3, container).boxed());
    // They last through all cases, so that a shape which is wrongly reused shows.
    let shims = (0..Rules::COUNT).map(|rules| Shim::new(&[Rules::nth(rules).options(), vec![DEAD_LETTERS]].concat()));
    let shims = RefCell::new(Vec::from_iter(shims));
    let config = Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&(json, 0..Rules::COUNT), |(json, choice)| {
        let message = shims.borrow_mut()[usize::from(choice)].route(&Record::insert(&*json)).message();
        let (rules, expected) = (Rules::nth(choice), oracle::parse(&json.as_str().into()).expect("the text is JSON"));
        match message.reason() {
            Some(reason) => prop_assert!(reason == "key_collision" && rules.may_collide(&expected)),
            None => rules.assert_expands(&expected, &message.value),
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn objects_in_an_array_share_a_schema_with_widened_numbers() {
    let message = route(&[EXPAND], &Record::insert(r#"[{"p":10},{"q":1,"p":10.5},{"q":5000000000}]"#));
    let Some(Schema::Array(element)) = message.schema.as_deref() else { panic!("{message:?}") };
    let Schema::Struct { name, fields, .. } = &**element else { panic!("{element:?}") };
    assert_eq!(*name, Some("payload".into()));
    assert!(matches!(fields[0].schema.as_deref(), Some(Schema::Scalar(Scalar::Float64))));
    assert_eq!(message.value.items()[0].members(), [("p".into(), Value::Double(10.0)), ("q".into(), Value::Null)]);
    assert_eq!(message.value.items()[1].get("q"), Some(&Value::Long(1)));
}

#[test]
fn json_that_no_schema_fits_is_schemaless_except_for_debeziums_converter() {
    let mut record = Record::insert(r#"[1,"a"]"#);
    let message = route(&[EXPAND], &record);
    assert!(message.schema.is_none());
    assert_eq!(message.value.items(), [Value::Int(1), "a".into()]);
    record.headers.extend(["source", "op"].map(|name| (name.into(), Value::Null)));
    assert_eq!(reason(&[EXPAND], &record).as_deref(), Some("schemaless_payload"));
}

#[test]
fn other_text_is_published_unchanged() {
    for text in ["", "7", "{} x", "[1,]", "[NaN]", "[01]", r#"["\x"]"#, r#"["\u12"]"#, "[\"\n\"]", r#"["\"#] {
        assert_eq!(expand(text), text.into());
    }
}

#[test]
fn escapes_are_read_at_every_place_around_the_edge_of_a_block() {
    let mut shim = Shim::new(&[EXPAND]);
    let escapes = [(r"\\", "\\"), (r#"\\\""#, "\\\""), (r"\\u0041", r"\u0041"), (r"\ud83d\ude00", "😀")];
    for (escape, value) in escapes {
        for gap in (0..140).map(|length| "x".repeat(length)) {
            let record = Record::insert(&*format!(r#"{{"\t{gap}{escape}":"\t{gap}{escape}"}}"#));
            let text = format!("\t{gap}{value}");
            assert_eq!(shim.route(&record).message().value.members(), Value::map(&[(&text, &text)]).members());
        }
    }
}

#[test]
fn no_character_is_taken_for_another_at_any_place_or_length() {
    let mut shim = Shim::new(&[EXPAND]);
    // Each has a quote or a backslash as one of its bytes, or is at an edge of the narrowing.
    for character in ['\u{7f}', '\u{80}', '\u{122}', '\u{225c}', '\u{7fff}', '\u{8022}', '\u{ff5c}', '\u{ffff}'] {
        for (before, after) in (0..70).flat_map(|before| [0, 1, 40].map(|after| (before, after))) {
            let key = format!("{}{character}{}", "x".repeat(before), "y".repeat(after));
            let record = Record::insert(&*format!(r#"{{"{key}":1}}"#));
            assert_eq!(shim.route(&record).message().value.members(), [(key.as_str().into(), Value::Int(1))]);
        }
    }
}

#[test]
fn the_last_of_duplicate_keys_wins_in_objects_of_any_size() {
    for size in [2, 8, 9, 100, 5000] {
        let members = Vec::from_iter((0..size).map(|key| format!(r#""k{key}":{key}"#))).join(",");
        let (plain, twice) = (format!("{{{members}}}"), format!(r#"{{{members},"k1":-1}}"#));
        let expected =
            (0..size).map(|key| (format!("k{key}").as_str().into(), Value::Int(if key == 1 { -1 } else { key })));
        let expected = Vec::from_iter(expected);
        assert_eq!(expand(&twice).members(), expected);
        assert_eq!(expand(&format!("[{twice},{plain}]")).items()[0].members(), expected);
        assert_eq!(expand(&format!("[{plain},{twice}]")).items()[1].members(), expected);
    }
}

#[test]
fn a_lone_surrogate_is_kept() {
    assert_eq!(expand(r#"["a\ud83d"]"#).items(), [Text(vec![0x61, 0xd83d]).into()]);
}

#[test]
fn numbers_of_over_4300_digits_are_json_and_keep_their_digits() {
    for digits in [4299, 4300, 4301, 9000].map(|length| "7".repeat(length)) {
        for form in ["#", "-#.5", "0.#", "#e-#", "#.#", "#.#E+#"] {
            let number = form.replace('#', &digits);
            let json = format!(r#"["{digits}",{number},{number}]"#);
            assert_eq!(expand(&json).items(), [&digits, &number, &number].map(|text| text.as_str().into()));
            assert_eq!(route(&[("value.format", "json")], &Record::insert(&*json)).value, json.as_str().into());
        }
        for flawed in ["[0#]", "[#.]", "[#.5.5]", "[#.#.#]", "[#-#]"].map(|form| form.replace('#', &digits)) {
            assert_eq!(expand(&flawed), flawed.as_str().into());
        }
    }
}

#[test]
fn a_double_among_decimals_keeps_the_digits_of_its_text() {
    let least = format!("{:.750e}", 5e-324);
    for number in ["0.10000000000000001", "1180591620717411303424.0", "4.9e-324", &least] {
        let message = route(&[EXPAND, DECIMALS], &Record::insert(&*format!("[12345678901234567890,{number}]")));
        let Value::Decimal(digits) = &message.value.items()[1] else { panic!("{message:?}") };
        assert_eq!(oracle::Exact::of(digits), oracle::Exact::of(number));
    }
}
