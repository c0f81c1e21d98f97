//! Character classes and escapes of Java's dialect, where `\w`, `\d`, `\s` and letter case are ASCII.

use super::part::{MAX_NESTING, Part};
use super::scanner::Scanner;

const SPACE: &str = r"\x{20}\x{9}-\x{d}";
const PUNCTUATION: &str = r"\x{21}-\x{2f}\x{3a}-\x{40}\x{5b}-\x{60}\x{7b}-\x{7e}";
const HORIZONTAL_SPACE: &str = r"\x{20}\x{9}\x{a0}\x{1680}\x{180e}\x{2000}-\x{200a}\x{202f}\x{205f}\x{3000}";
const CATEGORIES: [&str; 24] = [
    "L", "Lu", "Ll", "Lt", "Lm", "Lo", "M", "N", "Nd", "Nl", "No", "P", "Pc", "Pd", "Ps", "Pe", "Po", "S", "Sc", "Sm",
    "So", "Z", "Zs", "Cc",
];

pub enum Escape {
    Char(char),
    Class(Part),
}

/// The items of a class for the characters from `low` to `high`.
pub fn range(low: char, high: char, ignore_case: bool) -> String {
    let item = |low: char, high: char| format!(r"\x{{{:x}}}-\x{{{:x}}}", u32::from(low), u32::from(high));
    let mut items = item(low, high);
    if ignore_case {
        for (first, last) in [('a', 'z'), ('A', 'Z')] {
            let (low, high) = (low.max(first), high.min(last));
            if low <= high {
                items += &item(char::from(low as u8 ^ 0x20), char::from(high as u8 ^ 0x20));
            }
        }
    }
    items
}

/// Reads on from a `[`.
pub fn bracketed(scanner: &mut Scanner, ignore_case: bool, nesting: usize) -> Result<Part, String> {
    if nesting > MAX_NESTING {
        return Err(scanner.unsupported("nesting this deep"));
    }
    let negated = scanner.eat('^');
    let mut items = Part::new("", 1, true);
    while items.text.is_empty() || !scanner.eat(']') {
        if scanner.eat_all("&&") {
            return Err(scanner.unsupported("the intersection of classes"));
        }
        if scanner.eat('[') {
            items.absorb(&bracketed(scanner, ignore_case, nesting + 1)?);
            continue;
        }
        match member(scanner, ignore_case)? {
            Escape::Class(class) => items.absorb(&class),
            Escape::Char(low) => {
                let is_range = !scanner.at_all("-]") && !scanner.at_all("-[") && scanner.eat('-');
                match if is_range { member(scanner, ignore_case)? } else { Escape::Char(low) } {
                    Escape::Char(high) if low <= high => {
                        items.absorb(&Part::new(range(low, high, ignore_case), 1, high.is_ascii()));
                    }
                    _ => return Err(scanner.malformed("a range must run from a character to a later one")),
                }
            }
        }
    }
    Ok(class(&items.text, negated, items.ascii))
}

fn member(scanner: &mut Scanner, ignore_case: bool) -> Result<Escape, String> {
    match scanner.take()? {
        // Java reads \v as one character at the start of a range.
        ('\\', false) if scanner.at_all("v-") => Err(scanner.unsupported(r"\v before a hyphen")),
        ('\\', false) => escape(scanner, ignore_case),
        (c, _) => Ok(Escape::Char(c)),
    }
}

fn class(items: &str, negated: bool, ascii: bool) -> Part {
    Part::new(format!("[{}{items}]", if negated { "^" } else { "" }), 1, ascii && !negated)
}

/// Reads on from a backslash.
pub fn escape(scanner: &mut Scanner, ignore_case: bool) -> Result<Escape, String> {
    let (letter, _) = scanner.take()?;
    let predefined = |items, ascii| Ok(Escape::Class(class(items, letter.is_ascii_uppercase(), ascii)));
    let code = match letter {
        'd' | 'D' => return predefined("0-9", true),
        'w' | 'W' => return predefined("0-9A-Za-z_", true),
        's' | 'S' => return predefined(SPACE, true),
        'h' | 'H' => return predefined(HORIZONTAL_SPACE, false),
        'v' | 'V' => return predefined(r"\x{a}-\x{d}\x{85}\x{2028}\x{2029}", false),
        'p' | 'P' => {
            let name = if scanner.eat('{') { scanner.until('}')? } else { scanner.take()?.0.to_string() };
            // What case means to these classes differs between Java releases.
            if ignore_case && ["Lower", "Upper", "Lu", "Ll", "Lt"].contains(&name.as_str()) {
                return Err(scanner.unsupported("a class of one letter case under the flag i"));
            }
            return match posix(&name) {
                Some(items) => predefined(items, true),
                None if CATEGORIES.contains(&name.as_str()) => predefined(&format!(r"\p{{{name}}}"), false),
                None => Err(scanner.unsupported("a property that is no POSIX class or common general category")),
            };
        }
        't' => Some(0x9),
        'n' => Some(0xa),
        'f' => Some(0xc),
        'r' => Some(0xd),
        'a' => Some(0x7),
        'e' => Some(0x1b),
        '0' => octal(scanner),
        'x' if scanner.eat('{') => {
            let digits = scanner.until('}')?;
            usize::from_str_radix(&digits, 16).ok().filter(|_| !digits.starts_with('+'))
        }
        'x' => hexadecimal(scanner, 2),
        'u' => hexadecimal(scanner, 4),
        'b' | 'B' | 'G' | 'X' | 'R' | 'N' | 'c' => return Err(scanner.unsupported(&format!(r"\{letter}"))),
        _ if letter.is_ascii_alphanumeric() => None,
        _ => Some(letter as usize),
    };
    let c = code.and_then(|code| char::from_u32(code.try_into().ok()?));
    c.map(Escape::Char).ok_or_else(|| scanner.malformed("an escape stands for no whole character"))
}

fn hexadecimal(scanner: &mut Scanner, digits: usize) -> Option<usize> {
    (0..digits).try_fold(0, |code, _| Some(code * 16 + scanner.digit_if(16, |_| true)?))
}

fn octal(scanner: &mut Scanner) -> Option<usize> {
    let mut code = scanner.digit_if(8, |_| true)?;
    for _ in 0..2 {
        if let Some(digit) = scanner.digit_if(8, |_| code < 0o40) {
            code = code * 8 + digit;
        }
    }
    Some(code)
}

fn posix(name: &str) -> Option<&'static str> {
    Some(match name {
        "Lower" => "a-z",
        "Upper" => "A-Z",
        "Alpha" => "A-Za-z",
        "Digit" => "0-9",
        "Alnum" => "0-9A-Za-z",
        "XDigit" => "0-9A-Fa-f",
        "Punct" => PUNCTUATION,
        "Space" => SPACE,
        "Blank" => r"\x{20}\x{9}",
        "Graph" => r"\x{21}-\x{7e}",
        "Print" => r"\x{20}-\x{7e}",
        "Cntrl" => r"\x{0}-\x{1f}\x{7f}",
        "ASCII" => r"\x{0}-\x{7f}",
        _ => return None,
    })
}
