//! The manual's tables of options are written from `options.tsv`.

use outbox_router_testkit::keep_current;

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
