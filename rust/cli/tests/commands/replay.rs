//! The SQL's text. `ReplayTest` of the pipeline tests runs it on real databases.

use crate::support::{Desk, assert_has};

/// The literal for one value in a column of this type.
#[track_caller]
fn literal(dialect: &str, of: &str, value: &str) -> String {
    let desk = Desk::new().with_table(&format!("v {of}"));
    let sql = desk.pipe(&format!(r#"{{"v":{value}}}"#), &format!("replay --ddl t.sql --dialect {dialect} -")).success();
    sql.split_once("VALUES (").unwrap().1.strip_suffix(");\nCOMMIT;\n").unwrap().into()
}

#[test]
fn values_are_converted_back_for_postgresql() {
    for (of, value, expected) in [
        ("text", r#""it's""#, "'it''s'"),
        ("text", r#""\\'); DROP TABLE outbox; --\n\\! ls\u0001""#, r"E'\\''); DROP TABLE outbox; --\n\\! ls\x01'"),
        ("jsonb", r#""{\"a\": 1.50}""#, r#"'{"a": 1.50}'"#),
        ("jsonb", r#"{"a": 1.50}"#, r#"'{"a": 1.50}'"#),
        ("timestamp", "1785401135263905", "'2026-07-30 08:45:35.263905'"),
        ("timestamp", "-1", "'1969-12-31 23:59:59.999999'"),
        ("timestamp", "9223372036825200000", "'infinity'"),
        ("timestamp(3)", "1785401135263", "'2026-07-30 08:45:35.263'"),
        ("timestamptz", r#""2026-07-30T08:45:35.263905Z""#, "'2026-07-30T08:45:35.263905Z'"),
        ("date", "20664", "'2026-07-30'"),
        ("date", r#""2026-07-30Z""#, "'2026-07-30'"),
        ("time(3)", "3600000", "'01:00:00.000000'"),
        ("numeric(20, 2)", "12345678901234567.80", "12345678901234567.80"),
        ("numeric", r#"{"scale":2,"value":"B8Y="}"#, "19.90"),
        ("bigint", r#""1); --""#, "'1); --'"),
        ("double precision", r#""NaN""#, "'NaN'"),
        ("bytea", r#""AP8Q""#, "decode('00ff10', 'hex')"),
        ("bit(10)", r#""BQI=""#, "B'1000000101'"),
        ("text[]", r#"["a",null]"#, "ARRAY['a', NULL]::TEXT[]"),
    ] {
        assert_eq!(literal("postgres", of, value), expected);
    }
}

#[test]
fn values_are_converted_back_for_mysql() {
    for (of, value, expected) in [
        ("text", r#""\\' \u0000\r\n\u001a""#, r"'\\'' \0\r\n\Z'"),
        ("datetime", "1785401135000", "'2026-07-30 08:45:35'"),
        ("datetime(6)", r#""2026-07-30T08:45:35.263905Z""#, "'2026-07-30 08:45:35.263905'"),
        ("timestamp(6)", r#""2026-07-30T10:45:35.263905+02:00""#, "'2026-07-30 08:45:35.263905'"),
        ("time", "-90000000000", "'-25:00:00.000000'"),
        ("binary(16)", r#""00112233-4455-6677-8899-aabbccddeeff""#, "X'00112233445566778899aabbccddeeff'"),
    ] {
        assert_eq!(literal("mysql", of, value), expected);
    }
}

#[test]
fn a_row_replaces_itself_in_one_transaction_whichever_converter_wrote_it() {
    let ddl =
        "CREATE TABLE `out``box` (`id` int, n int AS (id + 1) STORED, PRIMARY KEY (`id`), KEY k (n)) ENGINE=InnoDB";
    let letters = r#"{"id":1,"n":2} "{\"id\":1}" {"schema":{"type":"string"},"payload":"{\"id\":1}"}"#;
    let sql = Desk::new().with("t.sql", ddl).pipe(letters, "replay --ddl t.sql -").success();
    let row = "DELETE FROM `out``box` WHERE `id` = 1;\nINSERT INTO `out``box` (`id`) VALUES (1);\n";
    assert!(sql.ends_with(&format!("START TRANSACTION;\n{}COMMIT;\n", row.repeat(3))), "{sql}");
}

#[test]
fn what_is_ambiguous_or_would_be_lost_rolls_all_back() {
    let desk = Desk::new().with_table("id int PRIMARY KEY, at timestamp, v text");
    for (letter, problem) in [
        (r#"{"id":2,"at":1785401135263}"#, "column 'at': it is either"),
        (r#"{"id":2,"at":1785401135263905000}"#, "column 'at': it is outside"),
        (r#"{"id":2,"v":"__debezium_unavailable_value"}"#, "column 'v': it is Debezium's placeholder"),
        (r#"{"id":2,"v":"\u0000"}"#, "column 'v': it has a NUL"),
        (r#"{"id":2,"gone":1}"#, "the row has the column 'gone'"),
        (r#"{"v":"x"}"#, "the row lacks 'id'"),
    ] {
        let ran = desk.pipe(&format!("{{\"id\":1}}\n{letter}"), "replay --ddl t.sql -");
        ran.fails_with(&format!("standard input:2: {problem}"));
        assert!(ran.out.ends_with("ROLLBACK;\n") && !ran.out.contains("COMMIT"), "{}", ran.out);
    }
}

#[test]
fn the_connector_tells_units_and_encodings() {
    let desk = Desk::new().with_table("at timestamp, b bytea");
    let desk = desk.with_connector(&["time.precision.mode=connect", "binary.handling.mode=hex"]);
    let sql = desk.pipe(r#"{"at":1785401135263,"b":"00ff"}"#, "replay --ddl t.sql --connector c.json -").success();
    assert_has(&sql, &["'2026-07-30 08:45:35.263', decode('00ff', 'hex')"]);
}

#[test]
fn a_dead_letter_opens_whole_past_the_routers_limits() {
    let deep = "[".repeat(5000) + &"]".repeat(5000);
    assert_eq!(literal("postgres", "json", &deep), format!("'{deep}'"));
}

#[test]
fn a_domain_is_the_type_under_it() {
    let ddl = "CREATE DOMAIN public.raw AS bytea CHECK (length(VALUE) > 0); CREATE DOMAIN Digest raw;
               CREATE TABLE outbox (v public.digest)";
    let sql = Desk::new().with("t.sql", ddl).pipe(r#"{"v":"AP8Q"}"#, "replay --ddl t.sql -").success();
    assert_has(&sql, &["VALUES (decode('00ff10', 'hex'))"]);
}
