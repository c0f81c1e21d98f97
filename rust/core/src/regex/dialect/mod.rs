//! Translates the dialect of `java.util.regex.Pattern` for `fancy-regex`. Nothing is handed through
//! unread: a construct is rewritten so that it matches as in Java, or it is refused.

mod class;
mod part;
mod scanner;

use class::Escape;
use part::{MAX_NESTING, Part};
use scanner::Scanner;

const MAX_CHARS: usize = 10_000;
const NOT_LINE_END: &str = r"[^\n\r\x{85}\x{2028}\x{2029}]";
const ANYTHING: &str = r"[\x{0}-\x{10ffff}]";
const NOTHING: &str = r"[^\x{0}-\x{10ffff}]";
/// Java's `$` also matches before a last line end, though not between CR and LF.
const END: &str = r"(?:\z|(?=\r\n\z)|(?<!\r)(?=\n\z)|(?=[\r\x{85}\x{2028}\x{2029}]\z))";

pub struct Translation {
    pub pattern: String,
    pub groups: Groups,
    /// Whether matching needs the backtracking engine.
    pub backtracks: bool,
}

/// The names of the capturing groups, in order.
#[derive(Default)]
pub struct Groups(Vec<Option<String>>);

impl Groups {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|known| known.as_deref() == Some(name)).map(|index| index + 1)
    }

    pub fn is_name(name: &str) -> bool {
        name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.chars().all(|c| c.is_ascii_alphanumeric())
    }
}

pub fn translate(java: &str) -> Result<Translation, String> {
    if java.chars().nth(MAX_CHARS).is_some() {
        return Err(format!("it is longer than {MAX_CHARS} characters. Shorten it"));
    }
    let mut translator = Translator { scanner: Scanner::new(java), ..Translator::default() };
    let whole = translator.alternatives()?;
    if translator.scanner.eat(')') {
        return Err(translator.scanner.malformed("a ')' closes no group"));
    }
    Ok(Translation { pattern: whole.text, groups: translator.groups, backtracks: translator.backtracks })
}

#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    dot_all: bool,
    looking_behind: bool,
}

#[derive(Default)]
struct Translator {
    scanner: Scanner,
    flags: Flags,
    groups: Groups,
    closed_groups: Vec<usize>,
    nesting: usize,
    backtracks: bool,
}

impl Translator {
    fn alternatives(&mut self) -> Result<Part, String> {
        let mut all = self.sequence()?;
        let mut several = false;
        while self.scanner.eat('|') {
            let next = self.sequence()?;
            all.text.push('|');
            all.absorb(&next);
            (all.min, all.max) = (all.min.min(next.min), all.max.max(next.max));
            several = true;
        }
        if several {
            all.text = self.opaque(all.text);
        }
        Ok(all)
    }

    /// Adds an alternative that never matches. It keeps the engines' optimisers from factoring
    /// alternatives and merging repetitions, which changes what matches first.
    fn opaque(&self, text: String) -> String {
        if self.flags.looking_behind { text } else { format!("(?:{text}|{NOTHING})") }
    }

    fn sequence(&mut self) -> Result<Part, String> {
        let mut all = Part::new("", 0, true);
        while !self.scanner.at_end() && !self.scanner.at('|') && !self.scanner.at(')') {
            if let Some(atom) = self.atom()? {
                let next = self.repetition(atom)?;
                all.absorb(&next);
                (all.min, all.max) = (all.min.saturating_add(next.min), all.max.saturating_add(next.max));
            }
        }
        Ok(all)
    }

    /// Nothing for a group that only sets flags.
    fn atom(&mut self) -> Result<Option<Part>, String> {
        let part = match self.scanner.take()? {
            (literal, true) => self.literal(literal),
            ('(', _) => return self.group(),
            ('[', _) => class::bracketed(&mut self.scanner, self.flags.ignore_case, self.nesting)?,
            ('.', _) => Part::new(if self.flags.dot_all { ANYTHING } else { NOT_LINE_END }, 1, false),
            ('^', _) => Part::new(r"\A", 0, true),
            ('$', _) => self.end(),
            ('*' | '+' | '?' | '{', _) => return Err(self.scanner.malformed("a quantifier has nothing to repeat")),
            ('\\', _) => self.escape()?,
            (literal, _) => self.literal(literal),
        };
        Ok(Some(part))
    }

    fn literal(&self, c: char) -> Part {
        Part::new(format!("[{}]", class::range(c, c, self.flags.ignore_case)), 1, c.is_ascii())
    }

    fn end(&mut self) -> Part {
        self.backtracks = true;
        Part::new(END, 0, true)
    }

    fn escape(&mut self) -> Result<Part, String> {
        if self.scanner.eat('A') {
            return Ok(Part::new(r"\A", 0, true));
        } else if self.scanner.eat('z') {
            return Ok(Part::new(r"\z", 0, true));
        } else if self.scanner.eat('Z') {
            return Ok(self.end());
        } else if self.scanner.eat('k') {
            let name = if self.scanner.eat('<') { self.scanner.until('>')? } else { String::new() };
            return self.back_reference(self.groups.number(&name).unwrap_or(0));
        } else if let Some(mut number) = self.scanner.digit_if(10, |digit| digit > 0) {
            while let Some(digit) = self.scanner.digit_if(10, |digit| number * 10 + digit <= self.groups.count()) {
                number = number * 10 + digit;
            }
            return self.back_reference(number);
        }
        Ok(match class::escape(&mut self.scanner, self.flags.ignore_case)? {
            Escape::Char(c) => self.literal(c),
            Escape::Class(class) => class,
        })
    }

    fn back_reference(&mut self, number: usize) -> Result<Part, String> {
        if !self.closed_groups.contains(&number) {
            return Err(self.scanner.unsupported("a back reference to a group that has not ended before it"));
        }
        if self.flags.ignore_case {
            return Err(self.scanner.unsupported("a back reference under the flag i"));
        }
        self.backtracks = true;
        Ok(Part { max: usize::MAX, ..Part::new(format!(r"(?:\{number})"), 0, false) })
    }

    fn group(&mut self) -> Result<Option<Part>, String> {
        let outer = self.flags;
        let part = if !self.scanner.eat('?') {
            self.capture(None)?
        } else if let Some(opening) = ["=", "!", "<=", "<!", ">"].into_iter().find(|kind| self.scanner.eat_all(kind)) {
            self.committed_group(opening)?
        } else if self.scanner.eat('<') {
            let name = self.scanner.until('>')?;
            if !Groups::is_name(&name) || self.groups.number(&name).is_some() {
                return Err(self.scanner.malformed("a group's name must be unique: a letter, then letters and digits"));
            }
            self.capture(Some(name))?
        } else {
            self.read_flags()?;
            if self.scanner.eat(')') {
                return Ok(None);
            }
            if !self.scanner.eat(':') {
                return Err(self.scanner.malformed("a '(?' opens no known kind of group"));
            }
            self.body("(?:")?
        };
        self.flags = outer;
        Ok(Some(part))
    }

    fn read_flags(&mut self) -> Result<(), String> {
        let mut on = true;
        loop {
            if self.scanner.eat('i') {
                self.flags.ignore_case = on;
            } else if self.scanner.eat('s') {
                self.flags.dot_all = on;
            } else if on && self.scanner.eat('-') {
                on = false;
            } else if "dmuxUc".chars().any(|flag| self.scanner.eat(flag)) {
                return Err(self.scanner.unsupported("a flag other than i and s"));
            } else {
                return Ok(());
            }
        }
    }

    fn capture(&mut self, name: Option<String>) -> Result<Part, String> {
        self.groups.0.push(name);
        let number = self.groups.count();
        let body = self.body("(")?;
        self.closed_groups.push(number);
        Ok(Part { is_capture: true, ..body })
    }

    /// Lookaround and atomic groups. Java keeps what they captured even after it backtracks past them.
    fn committed_group(&mut self, opening: &str) -> Result<Part, String> {
        let behind = opening.starts_with('<');
        self.backtracks = true;
        self.flags.looking_behind |= behind;
        let body = self.body(&format!("(?{opening}"))?;
        if body.has_captures() {
            return Err(self.scanner.unsupported("a capturing group inside lookaround or an atomic group"));
        }
        // Java steps back by UTF-16 units, not by characters.
        if behind && (body.min != body.max || !body.ascii) {
            return Err(self.scanner.unsupported("lookbehind for anything but ASCII text of one length"));
        }
        Ok(if opening == ">" { body } else { Part::new(body.text, 0, true) })
    }

    fn body(&mut self, opening: &str) -> Result<Part, String> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            return Err(self.scanner.unsupported("nesting this deep"));
        }
        let body = self.alternatives()?;
        self.nesting -= 1;
        if !self.scanner.eat(')') {
            return Err(self.scanner.malformed("a group is never closed"));
        }
        Ok(Part { text: format!("{opening}{})", body.text), ..body })
    }

    fn repetition(&mut self, atom: Part) -> Result<Part, String> {
        let Some((min, max)) = self.scanner.quantifier()? else {
            return Ok(atom);
        };
        // The engines differ on when an empty round ends a loop.
        if atom.max == 0 || atom.min == 0 && max > 1 {
            return Err(self.scanner.unsupported("repeating what can match nothing"));
        }
        // Java does not restore these groups when it gives a round back.
        if atom.inner_captures && atom.min == atom.max && (min, max) != (0, 1) || atom.has_captures() && max == 0 {
            return Err(self.scanner.unsupported("a capturing group inside a repeated group of one length"));
        }
        if atom.repeats_capture && max > 1 {
            return Err(self.scanner.unsupported("a repeated capturing group of one length inside a repeated group"));
        }
        let repeats_capture = atom.repeats_capture || atom.is_capture && atom.min == atom.max && max > 1;
        let count = if max == usize::MAX { format!("{{{min},}}") } else { format!("{{{min},{max}}}") };
        let text = if self.scanner.eat('+') {
            if atom.has_captures() {
                return Err(self.scanner.unsupported("a capturing group under a possessive quantifier"));
            }
            self.backtracks = true;
            format!("(?>(?>{}){count})", atom.text)
        } else {
            format!("{}{count}{}", atom.text, if self.scanner.eat('?') { "?" } else { "" })
        };
        let text = self.opaque(text);
        Ok(Part { text, repeats_capture, min: atom.min.saturating_mul(min), max: atom.max.saturating_mul(max), ..atom })
    }
}
