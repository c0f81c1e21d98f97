//! What the tool adds around the core. `PreviewTest` of the contract tests compares it with the jar on every case.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

use crate::support::{COLUMNS, Desk, ROW, assert_has};

const AVRO: &str = r#"{"type":"record","name":"OrderPlaced","fields":[
  {"name":"a","type":{"type":"bytes","logicalType":"decimal","precision":5,"scale":3}},
  {"name":"at","type":{"type":"long","logicalType":"timestamp-millis"},"default":1785401135263},
  {"name":"tags","type":{"type":"map","values":{"type":"array","items":["null","int"]}},"default":{"x":[null,null]}}]}"#;

fn row_with(members: &str) -> String {
    format!("{},{members}}}", &ROW[..ROW.len() - 1])
}

fn preview(desk: &Desk, rows: &str) -> Vec<Value> {
    desk.pipe(rows, "preview c.json - --json").lines()
}

#[test]
fn each_fate_is_shown_to_people() {
    let desk = Desk::new().with_connector(&["~route.dead.letter.topic=dead", "~table.field.event.timestamp=at"]);
    let delete = r#"{"before":{"id":"e1"},"after":null,"source":{},"op":"d"}"#;
    let rows = [
        &row_with(r#""at":"2026-07-30T10:45:35+02:00""#).replace("k1", r"\u001b[2J"),
        &row_with(r#""at":"soon""#),
        delete,
        ROW,
    ];
    let shown = desk.pipe(&rows.join("\n"), "preview c.json -").success();
    let first = "line 1 message to outbox.event.Order\n  key        \\u{1b}[2J\n  timestamp  2026-07-30T08:45:35Z\n  \
                 header     id: e1\n  value      {\"a\": 1.50}\n\n";
    assert_has(
        &shown,
        &[first, "line 2 dead letter to dead (invalid_time)", "line 3 dropped (delete)", "line 4 fails the task"],
    );
    assert!(shown.ends_with("1 message, 1 dead letter, 1 dropped record, 1 failure\n") && !shown.contains('\x1b'));
}

#[test]
fn json_has_one_line_for_each_row() {
    let desk = Desk::new()
        .with_connector(&["~table.field.event.timestamp=at", "~table.fields.additional.placement=p:partition"]);
    let lines = preview(
        &desk,
        &format!("{}\nnull\n{}", row_with(r#""at":1785401135263,"p":3"#), row_with(r#""at":null,"p":-1"#)),
    );
    let message = json!({"line": 1, "topic": "outbox.event.Order", "key": "k1", "partition": 3, "timestamp": 1785401135263_i64,
        "headers": {"id": "e1"}, "value": r#"{"a": 1.50}"#});
    assert_eq!(lines[..2], [message, json!({"line": 2, "dropped": "tombstone"})]);
    assert_has(lines[2]["error"].as_str().unwrap(), &["'e1'", "invalid_partition"]);
}

#[test]
fn ddl_gives_each_column_the_type_that_debezium_emits() {
    let types = "tz timestamptz, t6 timestamp, t3 timestamp(3), d date, n numeric(6, 2), b bytea, l int[]";
    let row = row_with(
        r#""tz":"2026-07-30T10:45:35.2639+02:00","t6":"2026-07-30T08:45:35.263905","t3":"2026-07-30 08:45:35.264","d":"2026-07-30","n":19.9,"b":"\\x00ff","l":[1.0,null]"#,
    );
    let placements =
        "~table.fields.additional.placement=tz:header,t6:header,t3:header,d:header,n:header,b:header,l:header";
    let headers = |mode| {
        let desk = Desk::new().with_connector(&[placements, mode]).with_table(&format!("{COLUMNS}, {types}"));
        desk.pipe(&row, "preview c.json - --ddl t.sql --json").lines()[0]["headers"].take()
    };
    let expected = json!({"id": "e1", "tz": "2026-07-30T08:45:35.263900Z", "t6": "1785401135263905", "t3": "1785401135264",
        "d": "20664", "n": "19.90", "b": "AP8=", "l": "[1,null]"});
    assert_eq!(headers("time.precision.mode=adaptive"), expected);
    assert_eq!(headers("time.precision.mode=isostring")["t3"], "2026-07-30T08:45:35.264Z");
    assert_eq!(headers("time.precision.mode=connect")["d"], "2026-07-30");
    assert_eq!(headers("binary.handling.mode=hex")["b"], "00ff");
}

#[test]
fn a_row_is_a_logical_message_where_the_router_takes_those() {
    let desk = Desk::new().with_connector(&["~route.message.prefix=outbox"]);
    let lines = preview(&desk, &format!("{ROW}\n{{\"id\":\"e2\"}}"));
    assert_eq!(lines[0]["value"], r#"{"a": 1.50}"#);
    assert_has(lines[1]["error"].as_str().unwrap(), &["invalid_message"]);
}

#[test]
fn a_row_of_mongoexport_is_a_document() {
    let desk = Desk::new().with_connector(&["~type=dev.outboxrouter.MongoOutboxRouter", "~value.format=json"]);
    let document = r#"{"_id":{"$oid":"65a000000000000000000001"},"aggregatetype":"Order","aggregateid":7,"payload":{"total":{"$numberDecimal":"19.90"},"at":{"$date":"2026-07-30T08:45:35.263Z"}}}"#;
    let line = preview(&desk, document).remove(0);
    assert_eq!([&line["key"], &line["headers"]["id"]], ["7", "65a000000000000000000001"]);
    assert_eq!(line["value"], r#"{"total":19.90,"at":"2026-07-30T08:45:35.263Z"}"#);
}

#[test]
fn avro_and_protobuf_are_shown_decoded() {
    let decoded = r#"{"a":1.500,"at":"2026-07-30T08:45:35.263Z","tags":{"x":[null,null]}}"#;
    for (format, value) in [("avro", decoded), ("protobuf", r#"{"a":1.5}"#)] {
        let desk = Desk::new().with_connector(&[&format!("~value.format={format}"), "~contract.directory=contracts"]);
        let desk = desk.with("contracts/OrderPlaced.avsc", AVRO);
        let desk = desk.with("contracts/shop.proto", "syntax = \"proto3\"; message OrderPlaced { double a = 1; }");
        let line = preview(&desk, ROW).remove(0);
        assert_eq!([&line["valueEncoding"], &line["value"]], [format, value]);
    }
}

/// A registry that gives one answer to all, with its URL and the requests that it got.
fn registry(status: &str, body: String) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let answer = format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    let (heard, requests) = channel();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let head = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
            heard.send(head.collect::<Vec<_>>().join("\n")).unwrap();
            stream.write_all(answer.as_bytes()).unwrap();
        }
    });
    (url, requests)
}

fn with_registry(url: &str) -> Desk {
    let url = format!("~contract.registry.url={url}");
    let credentials = "~contract.registry.bearer.auth.token=token-${env:STAGE}";
    Desk::new().with_connector(&["~value.format=avro", &url, credentials, "~contract.registry.timeout.ms=0"])
}

#[test]
fn a_registry_is_asked_once_for_a_subject() {
    let (url, requests) = registry("200 OK", json!({"id": 7, "version": 1, "schema": AVRO}).to_string());
    let lines = preview(&with_registry(&url), &[ROW, &ROW.replace("1.50", "true"), ROW].join("\n"));
    assert!(lines[2]["valueBytes"].as_str().unwrap().starts_with("AAAAAAc"), "{lines:?}");
    assert_has(lines[1]["error"].as_str().unwrap(), &["contract_violation", "$.a"]);
    let requests: Vec<_> = requests.try_iter().collect();
    assert_eq!(requests.len(), 1);
    assert_has(&requests[0], &["GET /subjects/OrderPlaced/versions/latest ", "Bearer token-test"]);
}

#[test]
fn a_redirect_is_not_followed_and_ends_the_preview() {
    let (elsewhere, requests) = registry("200 OK", String::new());
    let (url, _asked) = registry(&format!("302 Found\r\nLocation: {elsewhere}"), String::new());
    let ran = with_registry(&url).pipe(ROW, "preview c.json - --json");
    ran.fails_with("need the registry");
    assert_has(&ran.out, &["status 302"]);
    assert_eq!(requests.try_iter().count(), 0);
}

#[test]
fn a_provider_that_matters_is_asked_for() {
    let desk = Desk::new().with_connector(&["~route.topic.replacement=${env:UNSET}.events"]);
    desk.pipe(ROW, "preview c.json -").fails_with("--set transforms.out.route.topic.replacement=");
    assert_eq!(
        desk.pipe(ROW, "preview c.json - --json --set transforms.out.route.topic.replacement=x").lines()[0]["topic"],
        "x"
    );
}

#[test]
fn rows_may_differ_without_end() {
    let rows: Vec<_> =
        (0..600).map(|number| row_with(&format!("\"c{number}\":1")).replace("k1", &number.to_string())).collect();
    let lines = preview(&Desk::new().with_connector(&[]), &rows.join("\n"));
    assert!(lines.iter().map(|line| line["key"].as_str().unwrap().parse::<i32>().unwrap()).eq(0..600));
}
