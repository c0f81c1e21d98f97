//! Bounds the work of explaining a violation.
//!
//! Once an `anyOf` or a `oneOf` has failed, the validator lists every error of every branch, which for a recursive
//! schema takes exponential time. It has no option against that. So errors are counted, and after too many the payload's
//! containers are hidden from it. The verdict and the outermost error are settled by then.

use std::cell::Cell;

const MAX_ERRORS: u32 = 500;

thread_local! {
    static ERRORS: Cell<u32> = const { Cell::new(0) };
}

pub fn reset() {
    ERRORS.set(0);
}

pub fn count_error() {
    ERRORS.set(ERRORS.get().saturating_add(1));
}

#[inline]
pub fn is_spent() -> bool {
    ERRORS.get() > MAX_ERRORS
}
