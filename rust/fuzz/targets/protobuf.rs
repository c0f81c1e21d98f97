//! Whatever the Protobuf encoder writes, another library reads as fields of the message.

#![no_main]

use std::cell::RefCell;

use outbox_router_contract::Format;
use outbox_router_fuzz::contracts::Target;
use protox::prost_reflect::{DynamicMessage, MessageDescriptor};

thread_local! {
    static TARGET: RefCell<Target> = Target::new(Format::Protobuf, include_str!("../contracts/All.proto")).into();
    static MESSAGE: MessageDescriptor = {
        let mut compiler = protox::Compiler::new([concat!(env!("CARGO_MANIFEST_DIR"), "/contracts")]).unwrap();
        compiler.open_file("All.proto").unwrap().descriptor_pool().get_message_by_name("All").unwrap()
    };
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((_, Some(bytes))) = TARGET.with_borrow_mut(|target| target.encode(input)) else { return };
    let message = DynamicMessage::decode(MESSAGE.with(Clone::clone), &*bytes).unwrap();
    assert_eq!(message.unknown_fields().count(), 0);
});
