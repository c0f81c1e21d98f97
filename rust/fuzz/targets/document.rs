//! MongoDB's Extended JSON: a document's fields, and its canonical and plain texts.

#![no_main]

use outbox_router_json::{Reader, extended, text};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (document, reader) = (text::utf16(input), &mut Reader::default());
    let fields = extended::fields(&document, reader);
    let Ok(canonical) = extended::canonical(&document, usize::MAX, reader) else {
        assert!(extended::plain(&document, reader).is_err());
        return assert!(serde_json::from_str::<serde_json::Value>(input).is_err(), "JSON is Extended JSON");
    };
    let plain = extended::plain(&document, reader).expect("it was read before");
    reader.check(&canonical).expect("the canonical text is JSON");
    reader.check(&plain).expect("the plain text is JSON");
    for field in fields.expect("it was read before").into_iter().flatten() {
        extended::plain(&document[field.span], reader).expect("a field's span holds one value");
    }

    assert_eq!(extended::canonical(&canonical, usize::MAX, reader).ok().as_ref(), Some(&canonical));
    if !input.contains('$') {
        let value = |json: &str| serde_json::from_str::<serde_json::Value>(json).ok();
        assert!(value(input).is_none_or(|original| value(&text::string(&plain)) == Some(original)));
    }
});
