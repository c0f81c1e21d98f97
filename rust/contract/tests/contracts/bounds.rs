//! Deep and wide input, on a thread with as little stack as the JVM may leave. Where these could take
//! exponential time, a fault makes them run for ever.

use outbox_router_contract::Format;

use crate::{encode, files};

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(64 << 10).spawn(test).unwrap().join().unwrap();
}

fn nested(open: &str, innermost: &str, close: &str, levels: usize) -> String {
    format!("{}{innermost}{}", open.repeat(levels), close.repeat(levels))
}

#[test]
fn unions_of_recursive_records_take_a_thousand_levels() {
    on_small_stack(|| {
        // Each level goes all the way down as an A before its last field shows it to be a B.
        let schema = r#"{"type":"record","name":"A","fields":[{"name":"next","type":["null","A",
            {"type":"record","name":"B","fields":[{"name":"next","type":["null","A","B"]},{"name":"tag","type":"string"}]}]},
            {"name":"tag","type":"int"}]}"#;
        let contracts = files(Format::Avro, &[("T.avsc", schema)]).unwrap();
        let payload =
            |innermost| format!(r#"{{"tag":1,"next":{}}}"#, nested(r#"{"tag":"","next":"#, innermost, "}", 999));
        let expected = [vec![4; 999], vec![0; 1000], vec![2]].concat();
        assert_eq!(encode(contracts.only().unwrap(), &payload("null")).unwrap()[10..], expected);
        assert!(encode(contracts.only().unwrap(), &payload("1")).unwrap_err().starts_with("$.next"));
        assert_eq!(
            encode(contracts.only().unwrap(), &payload("{}")).unwrap_err(),
            "is nested more than 1000 levels deep"
        );
    });
}

#[test]
fn a_wide_union_finds_its_last_branch() {
    let branch = |n| format!(r#"{{"type":"record","name":"R{n}","fields":[{{"name":"f{n}","type":"int"}}]}}"#);
    let schema = format!(r#"{{"type":"array","items":[{}]}}"#, (0..1000).map(branch).collect::<Vec<_>>().join(","));
    let contracts = files(Format::Avro, &[("T.avsc", &schema)]).unwrap();
    let bytes = encode(contracts.only().unwrap(), &format!("[{}]", vec![r#"{"f999":1}"#; 50].join(","))).unwrap();
    assert_eq!(bytes[10..], [vec![100], [0xce, 0x0f, 2].repeat(50), vec![0]].concat());
}

#[test]
fn protobuf_goes_as_deep_as_its_readers() {
    on_small_stack(|| {
        let contracts = files(Format::Protobuf, &[("m.proto", "syntax = \"proto3\"; message M { M m = 1; }")]).unwrap();
        let encode = |levels| encode(contracts.only().unwrap(), &nested(r#"{"m":"#, "{}", "}", levels));
        assert!(encode(100).is_ok());
        for levels in [101, 999] {
            let violation = encode(levels).unwrap_err();
            assert!(violation.contains("at most 100 messages deep") && violation.len() < 200, "{violation}");
        }
    });
}

#[test]
fn json_schema_takes_a_thousand_levels() {
    on_small_stack(|| {
        let step = |n: usize| format!(r##""{n}":{{"allOf":[{{"$ref":"#/$defs/{}"}}]}}"##, n + 1);
        let chain = (0..20).map(step).collect::<Vec<_>>().join(",");
        let branches =
            r##"{"anyOf":[{"type":"array","items":{"$ref":"#"},"minItems":2},{"type":"array","items":{"$ref":"#"}}]}"##;
        for schema in [
            format!(r##"{{"$ref":"#/$defs/0","$defs":{{{chain},"20":{{"type":"array","items":{{"$ref":"#"}}}}}}}}"##),
            branches.into(),
            branches.replace("anyOf", "oneOf"),
            r##"{"type":"array","uniqueItems":true,"unevaluatedItems":false,"allOf":[{"items":{"$ref":"#"}}]}"##.into(),
        ] {
            let contracts = files(Format::JsonSchema, &[("T.json", &schema)]).unwrap();
            assert!(encode(contracts.only().unwrap(), &nested("[", "", "]", 1000)).is_ok(), "{schema}");
            assert!(encode(contracts.only().unwrap(), &nested("[", "1", "]", 1000)).is_err(), "{schema}");
        }
    });
}

#[test]
fn unique_items_take_many_long_numbers() {
    let contracts = files(Format::JsonSchema, &[("T.json", r#"{"uniqueItems":true}"#)]).unwrap();
    let numbers: Vec<_> = (0..20_000).map(|n| format!("1{n:030}")).collect();
    assert!(encode(contracts.only().unwrap(), &format!("[{}]", numbers.join(","))).is_ok());
}

#[test]
fn deep_schemas_compile_or_are_refused() {
    on_small_stack(|| {
        let avro = |levels| nested(r#"{"type":"array","items":"#, r#""int""#, "}", levels);
        assert!(files(Format::Avro, &[("T.avsc", &avro(120))]).is_ok());
        assert!(files(Format::Avro, &[("T.avsc", &avro(100_000))]).is_err());
        assert!(files(Format::JsonSchema, &[("T.json", &nested(r#"{"not":"#, "{}", "}", 120))]).is_ok());
        let links: Vec<_> =
            (0..2000).map(|n| format!(r##""{n}":{{"items":{{"$ref":"#/$defs/{}"}}}}"##, n + 1)).collect();
        let chain = format!(r##"{{"$ref":"#/$defs/0","$defs":{{{},"2000":true}}}}"##, links.join(","));
        assert!(files(Format::JsonSchema, &[("T.json", &chain)]).is_ok());
        assert!(files(Format::Protobuf, &[("m.proto", &nested("message M {", "", "}", 20_000))]).is_err());
        assert!(
            files(Format::Protobuf, &[("m.proto", &format!("option (a) = {};", nested("{a", "{}", "}", 20_000)))])
                .is_err()
        );
    });
}
