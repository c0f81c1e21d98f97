//! Keeps a panic from unwinding into the JVM, and its message, which may quote a payload, out of sight.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once, PoisonError};

static LAST_PLACE: Mutex<String> = Mutex::new(String::new());

/// The hook belongs to this library's own copy of `std`, so no other library in the JVM feels it.
pub fn install_hook() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        panic::set_hook(Box::new(|panic| {
            let place = panic.location().map(ToString::to_string).unwrap_or_default();
            *LAST_PLACE.lock().unwrap_or_else(PoisonError::into_inner) = place;
        }));
    });
}

pub fn last_place() -> String {
    LAST_PLACE.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// The shim frees an endpoint after a panic, so no broken state is seen again.
#[inline]
pub fn caught<T>(after_panic: T, work: impl FnOnce() -> T) -> T {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or(after_panic)
}
