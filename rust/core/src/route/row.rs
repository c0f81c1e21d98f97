//! The cells of one record, by slot.

use crate::boundary::Cell;
use crate::plan::Slot;

#[derive(Clone, Copy, Default)]
pub struct Row<'a> {
    words: &'a [u64],
    starts: &'a [u32],
}

impl<'a> Row<'a> {
    /// `starts` is a buffer with room for each cell.
    #[inline]
    pub fn new(words: &'a [u64], starts: &'a mut [u32]) -> Self {
        let (mut start, mut count) = (0, 0);
        while let Some(&header) = words.get(start) {
            starts[count] = start as u32;
            start += Cell::width(header);
            count += 1;
        }
        Self { words, starts: &starts[..count] }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// [`Cell::Absent`] for a slot that was not sent.
    #[inline(always)]
    pub fn cell(&self, slot: Slot) -> Cell<'a> {
        match self.starts.get(slot) {
            Some(&start) => Cell::first(&self.words[start as usize..]),
            None => Cell::Absent,
        }
    }

    /// The words of the first cells, which are equal exactly when their values are.
    #[inline]
    pub fn words_before(&self, slot: Slot) -> &'a [u64] {
        self.starts.get(slot).map_or(self.words, |&end| &self.words[..end as usize])
    }
}
