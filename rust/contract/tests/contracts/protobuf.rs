use outbox_router_contract::{Contracts, Format, Framing, NoContract, Source};
use prost::Message;

use crate::{encode, files, hex, refusal};

const IMPORTS: &str = r#"import "google/protobuf/any.proto"; import "google/protobuf/duration.proto";
    import "google/protobuf/field_mask.proto"; import "google/protobuf/struct.proto";
    import "google/protobuf/timestamp.proto"; import "google/protobuf/wrappers.proto";"#;

#[track_caller]
fn check_in(syntax: &str, fields: &str, cases: &[(&str, &str)]) {
    let file = format!("syntax = \"{syntax}\"; {IMPORTS} message M {{ {fields} }} enum E {{ A = 0; B = 1; }}");
    let contracts = files(Format::Protobuf, &[("m.proto", &file)]).unwrap();
    for (payload, expected) in cases {
        let written =
            encode(contracts.find("M").unwrap(), payload).map_or_else(|violation| violation, |bytes| hex(&bytes));
        let is_violation = expected.starts_with('$') && written.starts_with(expected);
        assert!(written == *expected || is_violation, "{payload} gave {written}, not {expected}");
    }
}

#[track_caller]
fn check(fields: &str, cases: &[(&str, &str)]) {
    check_in("proto3", fields, cases);
}

#[test]
fn scalars_follow_the_mapping() {
    check(
        "int32 a_b = 1; double d = 2; optional bool o = 3; E e = 4;",
        &[
            (r#"{"a_b":-1}"#, "08ffffffffffffffffff01"),
            (r#"{"aB":"1e2","d":0,"o":false,"e":"A"}"#, "08641800"),
            (r#"{"d":-0,"aB":null,"e":7}"#, "1100000000000000802007"),
            (r#"{"d":"-Infinity"}"#, "11000000000000f0ff"),
            (r#"{"d":"inf"}"#, "$.d must"),
            (r#"{"aB":1,"a_b":2}"#, "$.a_b has different values"),
            (r#"{"e":"C"}"#, "$.e must be one of A, B"),
            ("null", "$ must be an object for the message M"),
        ],
    );
}

#[test]
fn lists_maps_and_oneofs() {
    check(
        "repeated sint32 l = 1; map<bool, M> m = 2; oneof pay { string card = 3; string iban = 4; }",
        &[
            (r#"{"l":[-1,1],"m":{"false":{}}}"#, "0a020102120408001200"),
            (r#"{"l":[],"card":null,"iban":""}"#, "2200"),
            (r#"{"l":[1,null]}"#, "$.l[1] must"),
            (r#"{"m":{"secret":{}}}"#, "$.m.* must be under a key that is true or false"),
            (r#"{"card":"","iban":""}"#, "$ must have at most one field of the oneof 'pay'"),
        ],
    );
}

#[test]
fn proto2_has_required_fields_closed_enums_and_groups() {
    check_in(
        "proto2",
        "required int32 a = 1; repeated E e = 2; optional group G = 3 { optional int32 x = 1; }",
        &[
            (r#"{"a":0,"e":[1,"A"],"g":{"x":1}}"#, "0800100110001b08011c"),
            (r#"{"a":null}"#, "$.a is missing"),
            (r#"{"a":1,"e":[7]}"#, "$.e[0] must"),
        ],
    );
}

#[test]
fn well_known_types_have_their_forms() {
    let fields = "google.protobuf.Timestamp t = 1; google.protobuf.Duration d = 2; google.protobuf.FieldMask m = 3;
        google.protobuf.Value v = 4; google.protobuf.Any a = 5; google.protobuf.Int32Value w = 6;";
    check(
        fields,
        &[
            (r#"{"t":"1970-01-01T02:00:01.000000002+02:00"}"#, "0a0408011002"),
            (r#"{"t":"1970-01-01T00:00:00"}"#, "$.t must"),
            (r#"{"d":"1.000000002s","w":0}"#, "1204080110023200"),
            (r#"{"d":"1.0000000001s"}"#, "$.d must"),
            (r#"{"m":"aB,c"}"#, "1a080a03615f620a0163"),
            (r#"{"v":null}"#, "22020800"),
            (r#"{"v":{"k":[true]}}"#, "220f2a0d0a0b0a016b120632040a022001"),
            (r#"{"a":{"w":1,"@type":"x/M"}}"#, "2a0b0a03782f4d120432020801"),
            (r#"{"a":{"@type":"x/Secret"}}"#, "$.a['@type'] must be the URL of a message that the contract knows"),
        ],
    );
}

#[test]
fn framing_gives_the_place_of_the_message() {
    let text = "syntax = \"proto3\"; message A {} message B { map<string, string> m = 1; message C {} } message D {}";
    let descriptor =
        protox::file::File::from_source("other.proto", text).unwrap().file_descriptor_proto().encode_to_vec();
    for schema in [text.to_owned(), base64::Engine::encode(&base64::prelude::BASE64_STANDARD, descriptor)] {
        let contracts =
            Contracts::of_subject(Format::Protobuf, "s", &[Source::new("s", &schema)], Framing::Confluent { id: 5 })
                .unwrap();
        let prefixes = ["A", "D", "B.C"].map(|name| hex(&encode(contracts.find(name).unwrap(), "{}").unwrap()));
        assert_eq!(prefixes, ["000000000500", "00000000050204", "0000000005040200"]);
        assert!(contracts.only().is_none());
    }
}

#[test]
fn a_simple_name_must_be_clear() {
    let file = |package| format!("syntax = \"proto3\"; package {package}; message Order {{ message Paid {{}} }}");
    let paid = "syntax = \"proto3\"; package shop; message Paid {}";
    let contracts =
        files(Format::Protobuf, &[("1.proto", &file("v1")), ("2.proto", &file("v2")), ("3.proto", paid)]).unwrap();
    assert_eq!(contracts.find("Order").err(), Some(NoContract::Ambiguous("Order".into())));
    assert_eq!(contracts.find("v2.Order").unwrap().name(), "v2.Order");
    assert_eq!(contracts.find("Paid").unwrap().name(), "shop.Paid");
    assert!(contracts.find("Timestamp").is_err());
}

#[test]
fn broken_files_are_named() {
    assert!(
        refusal(Format::Protobuf, &[("e.proto", "edition = \"2023\";")])
            .starts_with("'e.proto' uses Protobuf editions")
    );
    let missing = refusal(Format::Protobuf, &[("a.proto", "syntax = \"proto3\";\nimport \"../b.proto\";")]);
    assert!(missing.starts_with("'a.proto' is no Protobuf schema: a.proto:2:"), "{missing}");
}
