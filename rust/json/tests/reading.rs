//! Checking a text, and finding the members of an object.

use outbox_router_json::{Invalid, MAX_DEPTH, Members, Reader, strings, text, write};

fn check(json: &str) -> Result<(), Invalid> {
    Reader::default().check(&text::utf16(json))
}

#[test]
fn any_json_value_passes() {
    for json in ["7", "\u{feff} null ", r#""\ud83d""#, r#"{"a":[1e400,{}],"a":"é"}"#] {
        assert!(check(json).is_ok(), "{json}");
    }
}

#[test]
fn an_error_gives_the_place_and_nothing_of_the_text() {
    assert_eq!(check(r#"{"é":secret}"#).unwrap_err().to_string(), "is not JSON (expected value at character 6)");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |levels| "[".repeat(levels) + &"]".repeat(levels);
    assert!(check(&nested(MAX_DEPTH)).is_ok());
    assert!(matches!(check(&nested(MAX_DEPTH + 1)), Err(Invalid::TooDeep)));
}

#[test]
fn members_keep_their_text_and_the_last_of_two_wins() {
    let json = text::utf16(r#"{"a":1, "b" : {"c": [1.50]}, "\u0061":"x"}"#);
    let members = Members::of(&json, &mut Reader::default()).unwrap().unwrap().distinct();
    let members = Vec::from_iter(members.map(|member| [text::string(&member.key), text::string(&json[member.value])]));
    assert_eq!(members, [["a", r#""x""#], ["b", r#"{"c": [1.50]}"#]]);
    assert!(Members::of(&text::utf16("[]"), &mut Reader::default()).unwrap().is_none());
}

#[test]
fn a_written_string_reads_back_with_its_lone_surrogates() {
    let (value, mut json) = ([0x22, 0x5c, 0x0a, 0xd83d, 0xe9, 0xd83d, 0xde00], String::new());
    write::units(&mut json, &value);
    assert_eq!(*strings::unescape(strings::inside_quotes(&text::utf16(&json)).unwrap()), value);
}
