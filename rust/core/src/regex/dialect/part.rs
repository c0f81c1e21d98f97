//! What the translation knows about each part of a pattern.

/// For groups and for classes.
pub const MAX_NESTING: usize = 16;

/// A translated part of the pattern, with the lengths that it can match.
pub struct Part {
    pub text: String,
    pub min: usize,
    pub max: usize,
    /// Whether it holds a capturing group, not counting itself.
    pub inner_captures: bool,
    pub is_capture: bool,
    /// Whether it holds a repeated capturing group of one length.
    pub repeats_capture: bool,
    /// Whether it matches only ASCII.
    pub ascii: bool,
}

impl Part {
    pub fn new(text: impl Into<String>, length: usize, ascii: bool) -> Self {
        Self {
            text: text.into(),
            min: length,
            max: length,
            inner_captures: false,
            is_capture: false,
            repeats_capture: false,
            ascii,
        }
    }

    pub fn has_captures(&self) -> bool {
        self.inner_captures || self.is_capture
    }

    pub fn absorb(&mut self, other: &Self) {
        self.text.push_str(&other.text);
        self.inner_captures |= other.has_captures();
        self.repeats_capture |= other.repeats_capture;
        self.ascii &= other.ascii;
    }
}
