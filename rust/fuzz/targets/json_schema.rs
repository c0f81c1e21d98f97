//! The validator judges a payload's tokens as it judges the payload's tree.

#![no_main]

use std::cell::RefCell;

use jsonschema::Validator;
use outbox_router_contract::Format;
use outbox_router_fuzz::contracts::Target;

const SCHEMA: &str = include_str!("../contracts/All.json");

thread_local! {
    static TARGET: RefCell<Target> = Target::new(Format::JsonSchema, SCHEMA).into();
    static ON_TREES: Validator = Validator::new(&serde_json::from_str(SCHEMA).unwrap()).unwrap();
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((payload, bytes)) = TARGET.with_borrow_mut(|target| target.encode(input)) else { return };
    // The tree has no form for lone surrogates and great depth.
    let Some(tree) = String::from_utf16(&payload).ok().and_then(|text| serde_json::from_str(&text).ok()) else {
        return;
    };
    assert_eq!(bytes.is_some(), ON_TREES.with(|validator| validator.is_valid(&tree)));
});
