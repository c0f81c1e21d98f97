//! The redactor, against a model that works on parsed values. The first line is the rules, the rest the payload.

#![no_main]

use outbox_router_json::redact::{Rule, redact};
use outbox_router_json::{Dialect, Reader, text};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((written, json)) = input.split_once('\n') else { return };
    let Ok(rules) = written.split(',').map(str::parse).collect::<Result<Vec<Rule>, _>>() else { return };
    let (units, mut reader) = (text::utf16(json), Reader::default());
    let redacted = redact(&units, Dialect::Json, &rules, &mut reader);
    assert_eq!(redacted.is_ok(), reader.check(&units).is_ok());
    let Ok(redacted) = redacted else { return };
    let redacted = redacted.unwrap_or(units);
    reader.check(&redacted).expect("what is left is JSON");
    let again = redact(&redacted, Dialect::Json, &rules, &mut reader).expect("what is left is JSON");
    assert!(again.is_none_or(|again| again == redacted), "nothing is left to redact");

    let Ok(mut expected) = serde_json::from_str(json) else { return };
    for rule in written.split(',') {
        let (path, action) = rule.rsplit_once(':').expect("the rule was read");
        let path: Vec<_> = path.split('.').map(str::trim).collect();
        model(&mut expected, &path, action.trim().eq_ignore_ascii_case("remove"));
    }
    assert_eq!(serde_json::from_str::<Value>(&text::string(&redacted)).expect("what is left is JSON"), expected);
});

fn model(value: &mut Value, path: &[&str], removes: bool) {
    match value {
        Value::Array(elements) => elements.iter_mut().for_each(|element| model(element, path, removes)),
        Value::Object(members) => members.retain(|key, member| {
            let steps: Vec<_> = if path[0] == "*" { vec!["*"] } else { key.split('.').collect() };
            match path.strip_prefix(&steps[..]) {
                Some([]) if removes => return false,
                Some([]) if !member.is_null() => *member = "***".into(),
                Some([]) | None => {}
                Some(rest) => model(member, rest, removes),
            }
            true
        }),
        _ => {}
    }
}
