//! Points in time as text. JSON has no type for them, so they come as databases and programs print them.

use jiff::SignedDuration;
use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

/// The time since 1970 of a date and time, in UTC unless it has an offset. Nothing for a text that is
/// no such time or is ambiguous, such as one that only names its zone.
pub fn parse(text: &str) -> Option<SignedDuration> {
    let text = text.trim_start_matches('\u{feff}').trim();
    match Pieces::parse(text) {
        Ok(pieces) => of_pieces(&pieces),
        Err(_) => of_pieces(&Pieces::parse(&as_iso(text)?).ok()?),
    }
}

/// Not a `Timestamp`, whose range ends before 9999-12-31.
pub fn since_1970(time: DateTime, offset_seconds: i32) -> SignedDuration {
    time.duration_since(jiff::civil::date(1970, 1, 1).at(0, 0, 0, 0)) - SignedDuration::from_secs(offset_seconds.into())
}

fn of_pieces(pieces: &Pieces<'_>) -> Option<SignedDuration> {
    let offset = pieces.to_numeric_offset().or(pieces.time_zone_annotation().is_none().then_some(Offset::UTC))?;
    Some(since_1970(pieces.date().to_datetime(pieces.time()?), offset.seconds()))
}

/// Mends "08:45:35 +0200", "08:45:35 UTC", and both, as SQL clients and Go print them.
fn as_iso(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    let words: Vec<_> = text.split_whitespace().collect();
    let (time, zone) = words.split_at(words.len().min(if words.first()?.contains(':') { 1 } else { 2 }));
    let offset = match zone {
        [] => "",
        ["utc" | "gmt" | "z"] => "z",
        [offset] | [offset, _] if offset.starts_with(['+', '-']) => offset,
        _ => return None,
    };
    Some(format!("{}{offset}", time.join("t")))
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn spellings_of_one_instant_agree() {
        for text in [
            "2026-07-30T08:45:35.263905Z",
            "2026-07-30t08:45:35.263z",
            "\u{feff} 2026-07-30 08:45:35.263 ",
            "2026-07-30 10:45:35.263+02",
            "2026-07-30 10:45:35,263 +0200",
            "2026-07-30 10:45:35.263 +0200 CEST",
            "2026-07-30  08:45:35.263 UTC",
            "2026-07-30T10:45:35.263+02:00[Europe/Oslo]",
            "20260730T084535.263Z",
        ] {
            assert_eq!(parse(text).map(|time| time.as_millis()), Some(1_785_401_135_263), "{text}");
        }
    }

    #[test]
    fn ambiguous_times_are_not_guessed() {
        for text in ["", "01/02/2026 08:45", "2026-07-30", "2026-07-30 08:45:35 CST", "2026-07-30T08:45[Europe/Oslo]"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
