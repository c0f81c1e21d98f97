//! Whatever the Avro encoder writes, another library reads to its end.

#![no_main]

use std::cell::RefCell;

use apache_avro::Schema;
use apache_avro::reader::datum::GenericDatumReader;
use outbox_router_contract::Format;
use outbox_router_fuzz::contracts::Target;

const SCHEMA: &str = include_str!("../contracts/All.avsc");
const HEADER: usize = 10;

thread_local! {
    static TARGET: RefCell<Target> = Target::new(Format::Avro, SCHEMA).into();
    static READER: GenericDatumReader<'static> =
        GenericDatumReader::builder(Box::leak(Schema::parse_str(SCHEMA).unwrap().into())).build().unwrap();
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((_, Some(bytes))) = TARGET.with_borrow_mut(|target| target.encode(input)) else { return };
    let mut body = &bytes[HEADER..];
    READER.with(|reader| reader.read_value(&mut body)).unwrap();
    assert!(body.is_empty());
});
