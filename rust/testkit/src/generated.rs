//! Files that are written from the source.

use std::path::Path;

/// Fails if the file is not what `write` makes of it. Under `make generate` it is written anew instead.
pub fn keep_current(path: &str, write: impl FnOnce(&str) -> String) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let old = std::fs::read_to_string(&file).unwrap_or_default();
    let new = write(&old);
    if std::env::var_os("GENERATE").is_some() {
        std::fs::write(&file, new).unwrap();
    } else {
        assert!(old == new, "{path} is stale: run `make generate`");
    }
}
