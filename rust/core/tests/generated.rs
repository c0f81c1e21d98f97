//! Files that are written from the source. A test fails if one is stale; `make generate` writes them anew.

use std::path::Path;

use outbox_router_core::boundary::CODES;

fn keep_current(path: &str, write: impl FnOnce(&str) -> String) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
    let old = std::fs::read_to_string(&file).unwrap_or_default();
    let new = write(&old);
    if std::env::var_os("GENERATE").is_some() {
        std::fs::write(&file, new).unwrap();
    } else {
        assert!(old == new, "{path} is stale: run `make generate`");
    }
}

#[test]
fn the_shim_has_the_codes_of_the_boundary() {
    let constant = |name: &str| {
        let words =
            name.char_indices().map(|(at, c)| if at > 0 && c.is_uppercase() { format!("_{c}") } else { c.into() });
        words.collect::<String>().to_uppercase()
    };
    let mut java = String::from(
        "package dev.outboxrouter.bridge;\n\n\
         /** Written by {@code make generate} from rust/boundary, which describes each code. */\n\
         final class Codes {\n  private Codes() {}\n",
    );
    for set in CODES.chunk_by(|a, b| a.0 == b.0) {
        java += &format!("\n  static final class {} {{\n", set[0].0);
        for (_, name, code) in set {
            java += &format!("    static final int {} = {code};\n", constant(name));
        }
        java += &format!("\n    private {}() {{}}\n  }}\n", set[0].0);
    }
    keep_current("java-shim/src/main/java/dev/outboxrouter/bridge/Codes.java", |_| java + "}\n");
}

#[test]
fn the_manual_lists_every_option() {
    const START: &str =
        "<!-- From here to the end mark, `make generate` writes this page from rust/core/options.tsv. -->\n";
    const END: &str = "<!-- End mark. -->\n";
    let rows = include_str!("../options.tsv").lines().skip(1);
    let options: Vec<Vec<&str>> = rows.map(|row| row.split('\t').collect()).collect();
    let mut tables = String::new();
    for group in options.chunk_by(|a, b| a[4] == b[4]) {
        tables += &format!("\n## {}\n\n| Option | Default | Meaning |\n|---|---|---|\n", group[0][4]);
        for option in group {
            let default = if option[2].is_empty() { "none".into() } else { format!("`{}`", option[2]) };
            let choices =
                if option[5].is_empty() { String::new() } else { format!("`{}`. ", option[5].replace('|', "`, `")) };
            tables += &format!("| `{}` | {default} | {choices}{} |\n", option[0], option[6].replace('$', "\\$"));
        }
    }
    keep_current("docs/configuration.md", |page| {
        let (before, rest) = page.split_once(START).expect("the page has its start mark");
        let (_, after) = rest.split_once(END).expect("the page has its end mark");
        format!("{before}{START}{tables}\n{END}{after}")
    });
}
