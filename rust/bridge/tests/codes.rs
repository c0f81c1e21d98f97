//! The shim's `Codes.java` is written from this crate's codes.

use heck::ToShoutySnakeCase;
use outbox_router_bridge::CODES;
use outbox_router_testkit::keep_current;

#[test]
fn the_shim_has_the_codes_of_the_wire_format() {
    let mut java = String::from(
        "package dev.outboxrouter;\n\n\
         /** Written by {@code make generate} from rust/bridge, which describes each code. */\n\
         final class Codes {\n  private Codes() {}\n",
    );
    for set in CODES.chunk_by(|a, b| a.0 == b.0) {
        java += &format!("\n  interface {} {{\n", set[0].0);
        for (_, name, code) in set {
            java += &format!("    int {} = {code};\n", name.to_shouty_snake_case());
        }
        java += "  }\n";
    }
    keep_current("java-shim/src/main/java/dev/outboxrouter/Codes.java", |_| java + "}\n");
}
