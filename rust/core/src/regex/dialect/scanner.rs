//! The characters of a Java pattern, with `\Q...\E` resolved.

#[derive(Default)]
pub struct Scanner {
    /// Each character, and whether it was quoted.
    chars: Vec<(char, bool)>,
    position: usize,
}

impl Scanner {
    pub fn new(pattern: &str) -> Self {
        let mut chars = Vec::new();
        let mut source = pattern.chars().peekable();
        let mut quoting = false;
        while let Some(c) = source.next() {
            if c == '\\' && source.next_if_eq(if quoting { &'E' } else { &'Q' }).is_some() {
                quoting = !quoting;
                continue;
            }
            chars.push((c, quoting));
            if c == '\\' && !quoting {
                chars.extend(source.next().map(|escaped| (escaped, false)));
            }
        }
        Self { chars, position: 0 }
    }

    pub fn at_end(&self) -> bool {
        self.position == self.chars.len()
    }

    pub fn at(&self, c: char) -> bool {
        self.chars.get(self.position) == Some(&(c, false))
    }

    pub fn at_all(&self, text: &str) -> bool {
        text.chars().enumerate().all(|(offset, c)| self.chars.get(self.position + offset) == Some(&(c, false)))
    }

    pub fn eat(&mut self, c: char) -> bool {
        let found = self.at(c);
        self.position += usize::from(found);
        found
    }

    pub fn eat_all(&mut self, ascii: &str) -> bool {
        let found = self.at_all(ascii);
        self.position += if found { ascii.len() } else { 0 };
        found
    }

    pub fn take(&mut self) -> Result<(char, bool), String> {
        let next = *self.chars.get(self.position).ok_or_else(|| self.malformed("it ends too early"))?;
        self.position += 1;
        Ok(next)
    }

    pub fn until(&mut self, end: char) -> Result<String, String> {
        let mut text = String::new();
        while !self.eat(end) {
            match self.take()? {
                (c, false) => text.push(c),
                _ => return Err(self.unsupported("quoting inside a name or number")),
            }
        }
        Ok(text)
    }

    pub fn digit_if(&mut self, radix: u32, wanted: impl FnOnce(usize) -> bool) -> Option<usize> {
        let &(c, quoted) = self.chars.get(self.position)?;
        let digit = c.to_digit(radix).map(|digit| digit as usize).filter(|&digit| !quoted && wanted(digit))?;
        self.position += 1;
        Some(digit)
    }

    /// The least and most rounds, if a quantifier stands here.
    pub fn quantifier(&mut self) -> Result<Option<(usize, usize)>, String> {
        for (sign, rounds) in [('?', (0, 1)), ('*', (0, usize::MAX)), ('+', (1, usize::MAX))] {
            if self.eat(sign) {
                return Ok(Some(rounds));
            }
        }
        if !self.eat('{') {
            return Ok(None);
        }
        let counts = self.until('}')?;
        let count = |digits: &str| digits.parse::<u16>().ok().filter(|_| !digits.starts_with('+')).map(usize::from);
        let rounds = match counts.split_once(',') {
            None => count(&counts).zip(count(&counts)),
            Some((min, "")) => count(min).zip(Some(usize::MAX)),
            Some((min, max)) => count(min).zip(count(max)),
        };
        match rounds {
            Some((min, max)) if min <= max => Ok(Some((min, max))),
            _ => Err(self.malformed("a '{' must open {n}, {n,} or {n,m} with n up to m up to 65535")),
        }
    }

    pub fn malformed(&self, problem: &str) -> String {
        format!("near character {}, {problem}. Correct the regular expression", self.position)
    }

    pub fn unsupported(&self, construct: &str) -> String {
        format!(
            "near character {}, {construct} cannot be matched exactly as Java would. Write the regular expression without it",
            self.position
        )
    }
}
