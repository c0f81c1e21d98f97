//! JSON expansion loses nothing.

use std::cell::RefCell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use outbox_router_json::Reader;
use outbox_router_json::expand::{Expander, Expansion, Inexact, Role, Settings, Type, Unexpanded};
use outbox_router_json::text::utf16;
use outbox_router_testkit::oracle::{self, Rules};
use outbox_router_testkit::{Text, Value};

fn expander(settings: Settings) -> Expander {
    Expander::new(settings, "payload")
}

fn expansion(json: &str) -> Result<Expansion, Unexpanded> {
    expander(Settings::default()).expand(&utf16(json), Role::Payload, &mut Reader::default())
}

fn expand_with(expander: &mut Expander, json: &str) -> Result<Value, Unexpanded> {
    let expansion = expander.expand(&utf16(json), Role::Payload, &mut Reader::default())?;
    Ok(Value::of_expansion(&expansion, &utf16(json)))
}

#[track_caller]
fn expand(json: &str) -> Value {
    expand_with(&mut expander(Settings::default()), json).unwrap()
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
    let expanders = RefCell::new(Vec::from_iter((0..Rules::COUNT).map(|rules| expander(Rules::nth(rules).settings()))));
    let config = Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&(json, 0..Rules::COUNT), |(json, choice)| {
        let (rules, expected) = (Rules::nth(choice), oracle::parse(&json.as_str().into()).expect("the text is JSON"));
        match expand_with(&mut expanders.borrow_mut()[usize::from(choice)], &json) {
            Ok(value) => rules.assert_expands(&expected, &value),
            Err(problem) => prop_assert!(matches!(problem, Unexpanded::KeyCollision) && rules.may_collide(&expected)),
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn objects_in_an_array_share_a_schema_with_widened_numbers() {
    let json = r#"[{"p":10},{"q":1,"p":10.5},{"q":5000000000}]"#;
    let shape = expansion(json).unwrap().shape;
    let Some([Type::Array { element: Some(1) }, Type::Struct(element), Type::Float64, Type::Int64]) = shape.types()
    else {
        panic!("{shape:?}")
    };
    assert_eq!(element.name, Some(utf16("payload")));
    assert_eq!(expand(json).items()[0].members(), [("p".into(), Value::Double(10.0)), ("q".into(), Value::Null)]);
    assert_eq!(expand(json).items()[1].get("q"), Some(&Value::Long(1)));
}

#[test]
fn json_that_no_schema_fits_is_schemaless() {
    assert!(expansion(r#"[1,"a"]"#).unwrap().shape.types().is_none());
    assert_eq!(expand(r#"[1,"a"]"#).items(), [Value::Int(1), "a".into()]);
}

#[test]
fn other_text_is_not_expanded() {
    assert!(matches!(expansion("7"), Err(Unexpanded::Scalar)));
    for text in ["", "{} x", "[1,]", "[NaN]", "[01]", r#"["\x"]"#, r#"["\u12"]"#, "[\"\n\"]", r#"["\"#] {
        assert!(matches!(expansion(text), Err(Unexpanded::Invalid(_))), "{text}");
    }
}

#[test]
fn escapes_are_read_at_every_place_around_the_edge_of_a_block() {
    let escapes = [(r"\\", "\\"), (r#"\\\""#, "\\\""), (r"\\u0041", r"\u0041"), (r"\ud83d\ude00", "😀")];
    for (escape, value) in escapes {
        for gap in (0..140).map(|length| "x".repeat(length)) {
            let json = format!(r#"{{"\t{gap}{escape}":"\t{gap}{escape}"}}"#);
            let text = format!("\t{gap}{value}");
            assert_eq!(expand(&json).members(), Value::map(&[(&text, &text)]).members());
        }
    }
}

#[test]
fn no_character_is_taken_for_another_at_any_place_or_length() {
    // Each has a quote or a backslash as one of its bytes, or is at an edge of the narrowing.
    for character in ['\u{7f}', '\u{80}', '\u{122}', '\u{225c}', '\u{7fff}', '\u{8022}', '\u{ff5c}', '\u{ffff}'] {
        for (before, after) in (0..70).flat_map(|before| [0, 1, 40].map(|after| (before, after))) {
            let key = format!("{}{character}{}", "x".repeat(before), "y".repeat(after));
            let json = format!(r#"{{"{key}":1}}"#);
            assert_eq!(expand(&json).members(), [(key.as_str().into(), Value::Int(1))]);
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
            assert!(Reader::default().check(&utf16(&json)).is_ok());
        }
        for flawed in ["[0#]", "[#.]", "[#.5.5]", "[#.#.#]", "[#-#]"].map(|form| form.replace('#', &digits)) {
            assert!(matches!(expansion(&flawed), Err(Unexpanded::Invalid(_))));
        }
    }
}

#[test]
fn a_double_among_decimals_keeps_the_digits_of_its_text() {
    let least = format!("{:.750e}", 5e-324);
    for number in ["0.10000000000000001", "1180591620717411303424.0", "4.9e-324", &least] {
        let mut decimals = expander(Settings { inexact: Inexact::Decimal, ..Settings::default() });
        let value = expand_with(&mut decimals, &format!("[12345678901234567890,{number}]")).unwrap();
        let Value::Decimal(digits) = &value.items()[1] else { panic!("{value:?}") };
        assert_eq!(oracle::Exact::of(digits), oracle::Exact::of(number));
    }
}

#[test]
fn a_schema_has_limits() {
    let has_schema = |json: String| expansion(&json).unwrap().shape.types().is_some();
    let fields = |count| format!("{{{}}}", Vec::from_iter((0..count).map(|key| format!(r#""k{key}":1"#))).join(","));
    assert!(has_schema(fields(10_000)) && !has_schema(fields(10_001)));
    let levels = |count| r#"{"a":"#.repeat(count) + "1" + &"}".repeat(count);
    assert!(has_schema(levels(200)) && !has_schema(levels(201)));
    let padded = |objects| format!(r#"[{{"{}":1}}{}]"#, "k".repeat(1000), ",{}".repeat(objects));
    assert!(has_schema(padded(60)) && !has_schema(padded(70)));
    assert!(has_schema(format!(r#"{{"t":"{}","l":[{{"a":1}},{{"b":1}}]}}"#, "😀".repeat(17_000))));
}
