//! Files as people keep them give what the clean file gives, and a bad one is named with its line.

use crate::support::{COLUMNS, Desk, ROW, assert_has};

const BARE: &str = r#"{"transforms": " x ", "transforms.x.type": "dev.outboxrouter.OutboxRouter", "tasks.max": 1,
  "transforms.x.route.topic.regex": "(\\w)\\w+", "transforms.x.route.topic.replacement": "${env:STAGE}.$1",
  "transforms.x.table.expand.json.payload": true, "database.password": "${file:/a:b}"}"#;
const PROPERTIES: &str = "# The outbox\ntransforms = route\ntransforms.route.type : dev.outboxrouter.\\\n  OutboxRouter\n\
    transforms.route.route.topic.regex=(\\\\w)\\\\w+\ntransforms.route.route.topic.replacement=test.$1\n\
    transforms.route.table.expand.json.payload=TRUE \n";
const STRIMZI: &str = r"apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
spec:
  config:
    retention.ms: -1
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
spec:
  class: io.debezium.connector.postgresql.PostgresConnector
  config:
    transforms: r
    transforms.r.type: dev.outboxrouter.OutboxRouter
    transforms.r.route.topic.regex: (\w)\w+ # The initial
    transforms.r.route.topic.replacement: 'test.$1'
    transforms.r.table.expand.json.payload: true
";

fn as_windows_saves(text: &str) -> [Vec<u8>; 3] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [text.into(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into()]
}

#[test]
fn a_connector_is_read_in_each_form() {
    let body = format!(r#"{{"name": "outbox", "config": {BARE}}}"#);
    for (name, text) in [("c.json", BARE), ("c.json", &body), ("c.properties", PROPERTIES), ("c.yaml", STRIMZI)] {
        let of_files = as_windows_saves(text)
            .map(|bytes| Desk::new().with(name, bytes).pipe(ROW, &format!("preview {name} - --json")));
        for ran in of_files.into_iter().chain([Desk::new().with("rows", ROW).pipe(text, "preview - rows --json")]) {
            let line = ran.lines().remove(0);
            assert_eq!([&line["topic"], &line["value"]], ["test.O", r#"{"a":1.5}"#], "{name}");
        }
    }
}

#[test]
fn rows_are_read_in_each_layout() {
    let indented = ROW.replace(",\"", ",\n  \"");
    for text in [format!("{ROW}\n\n {ROW} \n"), format!("[{ROW}, \n {ROW}]"), format!("{indented}\n{indented}")] {
        for bytes in as_windows_saves(&text) {
            let lines = Desk::new().with_connector(&[]).with("rows", bytes).run("preview c.json rows --json").lines();
            assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["value"])), [r#"{"a": 1.50}"#; 2], "{text}");
        }
    }
}

#[test]
fn a_bad_file_is_named_with_its_line() {
    let desk = || Desk::new().with_connector(&[]).with_table(COLUMNS).with("rows", ROW);
    for bad in [&b"{\"id\": 1"[..], b"{\"id\": \"cut", b"id,type", b"7", b"{\"id\": \"\xe9\"}", b"{\"other\": 1}"] {
        let rows = [ROW.as_bytes(), b"\n\n", bad, b"\n", ROW.as_bytes()].concat();
        desk().with("rows", rows).run("preview c.json rows --ddl t.sql").fails_with("rows:3: ");
    }
    desk()
        .with("rows", format!("\n[{ROW}"))
        .run("preview c.json rows")
        .fails_with("rows:2: this array is never closed");
    desk().with("c.json", "{\n\"a\": 1,\n}").run("check c.json").fails_with("c.json:3: ");
    desk().with("c.yaml", "a: 1\nb: c: d\n").run("check c.yaml").fails_with("c.yaml:2: ");
    desk().with("t.sql", "\nCREATE TABLE outbox (id int,").run("check c.json --ddl t.sql").fails_with("t.sql:2: ");
    desk().run("preview c.json nothing").fails_with("nothing cannot be read");
}

#[test]
fn a_dump_and_its_migrations_give_the_table() {
    let dump = r#"\restrict abc
        SET statement_timeout = 0;
        CREATE FUNCTION f() RETURNS void AS $$ BEGIN CREATE TABLE decoy (id int); END $$ LANGUAGE plpgsql;
        CREATE UNLOGGED TABLE IF NOT EXISTS App."Outbox" (
            ID uuid NOT NULL, -- the event's id
            key character varying(255) COLLATE pg_catalog."C" DEFAULT ''::character varying,
            old integer, made timestamp(3) without time zone, seq bigint NOT NULL,
            CONSTRAINT positive CHECK (old IN (1, 2))
        ) WITH (autovacuum_enabled='true') TABLESPACE fast;
        ALTER TABLE app."Outbox" OWNER TO shop;
        ALTER TABLE app."Outbox" ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (SEQUENCE NAME app.s START WITH 1);
        ALTER TABLE ONLY app."Outbox" ADD CONSTRAINT pk PRIMARY KEY (id);
        ALTER TABLE app."Outbox" DROP COLUMN old, ADD COLUMN amount numeric(10, 2);
        ALTER TABLE app."Outbox" RENAME COLUMN made TO at;"#;
    let letter = r#"{"id":"e","key":"k","at":1785401135263,"seq":7,"amount":1.50}"#;
    assert_has(
        &Desk::new().with("t.sql", dump).pipe(letter, "replay --ddl t.sql -").success(),
        &[
            r#"DELETE FROM "app"."Outbox" WHERE "id" = 'e';"#,
            r#"("id", "key", "at", "seq", "amount") OVERRIDING SYSTEM VALUE VALUES ('e', 'k', '2026-07-30 08:45:35.263', 7, 1.50);"#,
        ],
    );
}

#[test]
fn only_the_statements_that_made_todays_table_count() {
    let replayed = |ddl: &str| Desk::new().with("t.sql", ddl).pipe(r#"{"id":1}"#, "replay --ddl t.sql -").success();
    for ddl in [
        "CREATE TABLE outbox (id int);\nCOPY outbox (id) FROM stdin;\nO'Brien `x` /*\n\\.\nALTER TABLE outbox ADD PRIMARY KEY (id);",
        "-- +goose Up\nCREATE TABLE outbox (id int PRIMARY KEY);\n-- +goose Down\nALTER TABLE outbox DROP COLUMN id;",
        "CREATE TABLE outbox (a int);\n-- migrate:down\nDROP TABLE outbox;\n-- migrate:up\nALTER TABLE outbox ADD id int PRIMARY KEY;",
        "CREATE TABLE outbox (id int); CREATE TABLE b (id int PRIMARY KEY); DROP TABLE outbox; ALTER TABLE b RENAME TO outbox;",
        "CREATE TABLE outbox (id int PRIMARY KEY, engine text, datetime timestamp, CONSTRAINT c CHECK (id > 0)); ALTER TABLE outbox DROP CONSTRAINT c;",
    ] {
        assert_has(&replayed(ddl), &[r#"DELETE FROM "outbox" WHERE "id" = 1;"#]);
    }
    let renamed = "CREATE TABLE b (id int, k int, PRIMARY KEY (id, k)) ENGINE=InnoDB; RENAME TABLE b TO outbox;
        ALTER TABLE outbox DROP COLUMN k;";
    assert_has(&replayed(renamed), &["DELETE FROM `outbox` WHERE `id` = 1;"]);
    // Other rows may have the same id by now.
    for ddl in [
        "CREATE TABLE outbox (id int PRIMARY KEY); ALTER TABLE outbox DROP CONSTRAINT outbox_pkey;",
        "CREATE TABLE outbox (id int, CONSTRAINT pk PRIMARY KEY (id)); ALTER TABLE outbox DROP CONSTRAINT pk;",
        "CREATE TABLE outbox (id int, k int, PRIMARY KEY (id, k)); ALTER TABLE outbox DROP COLUMN k;",
    ] {
        assert_has(&replayed(ddl), &["BEGIN;\nINSERT"]);
    }
}

#[test]
fn help_has_examples() {
    for command in ["check", "preview", "infer", "replay"] {
        assert_has(
            &Desk::new().run(&format!("{command} --help")).success(),
            &["Examples:", &format!("outbox-router {command} ")],
        );
    }
}
