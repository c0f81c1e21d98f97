//! The text format of `java.util.Properties.load`. The crate for it would bring a second regex
//! front end and every legacy encoding.

/// Entries with a malformed escape are left out.
pub fn read(mut text: &str) -> Vec<(String, String)> {
    let mut entries = Vec::new();
    while !text.is_empty() {
        let first = next_line(&mut text);
        if matches!(first.as_bytes(), [] | [b'#' | b'!', ..]) {
            continue;
        }
        let (mut line, mut last) = (first.to_owned(), first);
        while continues(last) {
            last = next_line(&mut text);
            line.pop();
            line.push_str(last);
        }
        entries.extend(entry(&line));
    }
    entries
}

fn next_line<'a>(text: &mut &'a str) -> &'a str {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    *text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
    after_blanks(line)
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0xc)
}

fn after_blanks(text: &str) -> &str {
    &text[text.bytes().position(|byte| !is_blank(byte)).unwrap_or(text.len())..]
}

fn continues(line: &str) -> bool {
    line.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}

fn entry(line: &str) -> Option<(String, String)> {
    let mut escaped = false;
    let ends_key = |byte: u8| {
        let ends = !escaped && (matches!(byte, b'=' | b':') || is_blank(byte));
        escaped = !escaped && byte == b'\\';
        ends
    };
    let (key, rest) = line.split_at(line.bytes().position(ends_key).unwrap_or(line.len()));
    let rest = after_blanks(rest);
    let value = after_blanks(&rest[usize::from(matches!(rest.as_bytes(), [b'=' | b':', ..]))..]);
    match memchr::memchr(b'\\', line.as_bytes()) {
        None => Some((key.into(), value.into())),
        Some(_) => Some((unescape(key)?, unescape(value)?)),
    }
}

fn unescape(text: &str) -> Option<String> {
    let mut value = Vec::with_capacity(text.len());
    let mut units = text.encode_utf16();
    while let Some(unit) = units.next() {
        let escape = if unit == u16::from(b'\\') { units.next() } else { None };
        value.push(match escape.map(|letter| (u8::try_from(letter), letter)) {
            None => unit,
            Some((Ok(b't'), _)) => 0x9,
            Some((Ok(b'n'), _)) => 0xa,
            Some((Ok(b'f'), _)) => 0xc,
            Some((Ok(b'r'), _)) => 0xd,
            Some((Ok(b'u'), _)) => (0..4)
                .try_fold(0, |code, _| Some(code << 4 | char::from_u32(units.next()?.into())?.to_digit(16)? as u16))?,
            Some((_, letter)) => letter,
        });
    }
    Some(outbox_router_json::text::string(&value))
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_what_java_stores_and_people_type() {
        let text = "#Thu Jul 30\r\n! note\n a = b\\=c\\u00e9\nd:e\\\n   f\rg h\ni\\ j\nbad=\\u12\n";
        let expected = [("a", "b=cé"), ("d", "ef"), ("g", "h"), ("i j", "")];
        assert_eq!(super::read(text)[..], expected.map(|(name, value)| (name.into(), value.into())));
    }
}
