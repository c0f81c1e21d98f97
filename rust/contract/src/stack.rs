//! Stacks for code that recurses. The thread is the JVM's, and may have next to nothing left of its own.

use corosensei::stack::DefaultStack;

/// A stack is address space: only the pages that get used take memory.
const SMALLEST: usize = 1 << 20;
const LARGEST: usize = 1 << 30;

/// A stack that is kept from one call to the next, so that moving to it costs a few instructions.
#[derive(Default)]
pub struct Stack(Option<(DefaultStack, usize)>);

impl Stack {
    /// Runs `work` with `bytes` of stack for its recursion. Nothing if that much cannot be had.
    pub fn run<T>(&mut self, bytes: usize, work: impl FnOnce() -> T) -> Option<T> {
        if bytes > LARGEST {
            return None;
        }
        if self.0.as_ref().is_none_or(|(_, room)| *room < bytes) {
            let room = bytes.next_power_of_two().max(SMALLEST);
            self.0 = Some((DefaultStack::new(room + SMALLEST).ok()?, room));
        }
        Some(corosensei::on_stack(&mut self.0.as_mut()?.0, work))
    }
}
