//! The text format of `java.util.Properties.load`. The crate for it would bring a second regex
//! front end and every legacy encoding into a library that must stay small.

const BLANKS: [char; 3] = [' ', '\t', '\u{c}'];

/// Entries with a malformed escape are left out.
pub fn read(text: &str) -> Vec<(String, String)> {
    let mut entries = Vec::new();
    let mut lines = text.lines().flat_map(|line| line.split('\r')).map(|line| line.trim_start_matches(BLANKS));
    while let Some(first) = lines.next() {
        if first.is_empty() || first.starts_with(['#', '!']) {
            continue;
        }
        let mut line = std::borrow::Cow::from(first);
        let mut last = first;
        while last.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
            last = lines.next().unwrap_or_default();
            line.to_mut().pop();
            line.to_mut().push_str(last);
        }
        entries.extend(entry(&line));
    }
    entries
}

fn entry(line: &str) -> Option<(String, String)> {
    let mut escaped = false;
    let ends_key = |byte: u8| {
        let ends = !escaped && matches!(byte, b'=' | b':' | b' ' | b'\t' | 0xc);
        escaped = !escaped && byte == b'\\';
        ends
    };
    let (key, rest) = line.split_at(line.bytes().position(ends_key).unwrap_or(line.len()));
    let rest = rest.trim_start_matches(BLANKS);
    let value = rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start_matches(BLANKS);
    Some((unescape(key)?, unescape(value)?))
}

fn unescape(text: &str) -> Option<String> {
    if !text.contains('\\') {
        return Some(text.into());
    }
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
    Some(crate::text::string(&value))
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_what_java_stores_and_people_type() {
        let text = "#Thu Jul 30\r\n! note\n a = b\\=c\\u00e9\nd:e\\\n   f\rg h\ni\\ j\nbad=\\u12\n";
        let expected = [("a", "b=cé"), ("d", "ef"), ("g", "h"), ("i j", "")];
        assert_eq!(super::read(text), expected.map(|(name, value)| (name.to_owned(), value.to_owned())));
    }
}
