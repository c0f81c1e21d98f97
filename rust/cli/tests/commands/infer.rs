use outbox_router_contract::{Contracts, Encoder, Format, Source};
use outbox_router_core::text::utf16;

use crate::support::{Desk, assert_has};

const FORMATS: [(&str, Format); 3] =
    [("avro", Format::Avro), ("protobuf", Format::Protobuf), ("json", Format::JsonSchema)];
const ORDERS: [&str; 2] = [
    r#"{"orderId":"o-1","total":20,"note":null,"items":[{"sku":"A","qty":1}],"stock":{"SKU-1":5},"+1":2}"#,
    r#"{"orderId":"o-2","total":19.90,"note":"x","items":[],"stock":{"SKU-2":7},"+1":0,"shipTo":{"city":"Oslo"}}"#,
];

fn draft(format: &str, name: &str, samples: &[&str]) -> String {
    Desk::new().pipe(&samples.join("\n"), &format!("infer {format} --name {name} -")).success()
}

/// Beside a second draft with the same nested types, as in a folder.
fn assert_accepted(samples: &[&str]) {
    for (word, format) in FORMATS {
        let files =
            ["A", "B"].map(|name| Source::new(format!("{name}.{}", format.ending()), &draft(word, name, samples)));
        let contracts = Contracts::of_files(format, &files).unwrap();
        for sample in samples {
            let refusal = Encoder::default().encode(contracts.find("A").unwrap(), &utf16(sample)).err();
            assert!(refusal.is_none(), "{refusal:?} of {sample} by\n{}", files[0].text);
        }
    }
}

#[test]
fn an_avro_draft_reads_as_written_by_hand() {
    assert_eq!(draft("avro", "shop.OrderPlaced", &ORDERS), include_str!("drafts/OrderPlaced.avsc"));
}

#[test]
fn a_protobuf_draft_reads_as_written_by_hand() {
    assert_eq!(draft("protobuf", "shop.OrderPlaced", &ORDERS), include_str!("drafts/OrderPlaced.proto"));
}

#[test]
fn a_json_schema_draft_reads_as_written_by_hand() {
    assert_eq!(draft("json", "shop.OrderPlaced", &ORDERS), include_str!("drafts/OrderPlaced.json"));
}

#[test]
fn a_draft_accepts_its_samples() {
    assert_accepted(&ORDERS);
    assert_accepted(&[
        r#"{"a_b":1,"aB":"x","a-b":true,"A B":[1],"ab":{},"名":1,"1":2,"%":3,"\"\\\n":4,"_id":5,"message":6}"#,
    ]);
    assert_accepted(&[r#"{"v":1,"w":[[1],[null]],"x":[1,null,"a"],"y":{"":1,"[a]":2}}"#, r#"{"v":{"a":[]},"w":null}"#]);
    assert_accepted(&[
        r#"{"n":18446744073709551616,"m":0.10000000000000000001,"e":-1.5e-7}"#,
        r#"{"n":-1,"m":1e3,"e":0}"#,
    ]);
    assert_accepted(&[r#"{"log":{"1":[1]},"log_entry":{"google":{"a":[[1]]}},"a":{"a":{"a":1}},"string":{"x":1}}"#]);
}

#[test]
fn numbers_that_a_double_would_round_are_decimals() {
    let schema = draft(
        "avro",
        "A",
        &[r#"{"exact":12345678901234567.89,"printed":0.30000000000000004,"padded":19.9900000000000000}"#],
    );
    assert_has(
        &schema,
        &[r#""precision": 19, "scale": 2"#, r#""printed", "type": "double""#, r#""padded", "type": "double""#],
    );
}

#[test]
fn keys_that_rarely_repeat_make_a_map() {
    let samples: Vec<_> =
        ('a'..='z').map(|key| format!(r#"{{"votes":{{"{key}":1}},"address":{{"line1":"","line2":""}}}}"#)).collect();
    let schema = draft("protobuf", "A", &Vec::from_iter(samples.iter().map(String::as_str)));
    assert_has(&schema, &["map<string, int64> votes = 1;", "Address address = 2;"]);
}

#[test]
fn what_no_contract_holds_is_refused() {
    let infer = |samples: &str, format| Desk::new().pipe(samples, &format!("infer {format} --name A -"));
    infer("{}\n{\"a\":\"\\ud83d\"}", "avro").fails_with("standard input:2: the payload has half of a surrogate pair");
    infer("{\"a\":1e999}", "protobuf").fails_with("beyond any double");
    infer("[1]\n[2]", "protobuf").fails_with("all objects");
    infer("\n", "json").fails_with("holds no payload");
}
