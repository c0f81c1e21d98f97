//! Whether values, keys and headers reach Kafka as the router made them.

use outbox_router_core::ValueType;
use outbox_router_core::input::Type;
use outbox_router_core::text::quoted;

use super::converter::{Converter, Kind, OUTBOX_CONVERTER};
use super::finding::{Finding, Severity};
use super::review::{Emitted, Outbox, Review};
use crate::connector::{Database, simple_name};
use crate::table::SqlType;

const UUID_FORMAT: &str = "table.binary.uuid.format";
/// The options that decide the value's type.
const OF_THE_VALUE: [&str; 3] = ["value.format", "expand.json.payload", "cloudevents.mode"];

pub fn check(review: &Review<'_>, outbox: Option<&Outbox>) -> Vec<Finding> {
    let converter = |setting| Converter::find(setting, review.connector, review.worker);
    let is_type_known = !review.unknown_values.iter().any(|name| OF_THE_VALUE.iter().any(|it| name.ends_with(it)));
    let mut findings =
        Vec::from_iter(["key.converter", "value.converter"].into_iter().flat_map(|it| orphans(review, it)));
    match converter("value.converter") {
        None => {
            let text = "The worker's converter writes the values, and a wrong one garbles them while the task shows \
                        RUNNING. Pass --worker to check it, or set one here.";
            findings.push(Finding::warning("value.converter", text).set_to(OUTBOX_CONVERTER));
        }
        Some(converter) if is_type_known => {
            let value = value(review, &converter, outbox);
            let is_garbled = value.as_ref().is_some_and(|finding| finding.severity == Severity::Error);
            findings.extend(value);
            findings.extend(other_records(review, &converter).filter(|_| !is_garbled));
        }
        Some(_) => {}
    }
    let key_column = outbox.and_then(|outbox| outbox.key.as_ref());
    findings.extend(key(review, converter("key.converter").as_ref(), key_column));
    findings.extend(outbox.and_then(|outbox| binary_header(review, outbox)));
    findings.extend(quoted_headers(review, converter("header.converter").as_ref()));
    findings
}

/// A converter's options count only beside the converter itself.
fn orphans(review: &Review<'_>, setting: &str) -> Option<Finding> {
    let option = review.connector.names().find(|name| name.starts_with(&format!("{setting}.")))?;
    let class = Converter::find(setting, review.connector, review.worker).map_or(OUTBOX_CONVERTER, |it| it.class);
    let text = format!("Connect ignores {option}, since the connector does not set {setting} itself.");
    review.connector.get(setting).is_none().then(|| Finding::warning(option, text).set(setting, class))
}

fn value(review: &Review<'_>, converter: &Converter<'_>, outbox: Option<&Outbox>) -> Option<Finding> {
    // Without DDL, a converter for bytes tells that the payload is binary.
    let is_for_bytes = matches!(converter.kind(), Kind::ByteArray | Kind::BinaryData);
    let is_stored = review.router.value_type(false) == ValueType::Text;
    let of = review.router.value_type(outbox.map_or(is_for_bytes && is_stored, |outbox| outbox.payload_is_binary));
    let (writer, setting) = (converter.for_type(of), "value.converter");
    let name = writer.name();
    if let Some(harm) = writer.harm(of) {
        // Debezium's router does the same, so consumers may have come to expect it.
        let is_habit = of == ValueType::Text && matches!(writer.kind(), Kind::Json | Kind::Registry);
        let what = match of {
            ValueType::Text => "The value is the payload's text",
            ValueType::Json => "The value is JSON text",
            ValueType::Bytes => "The value is bytes",
            ValueType::Struct => "The value is a struct",
        };
        let severity = if is_habit { Severity::Warning } else { Severity::Error };
        let finding = Finding::new(severity, setting, format!("{what}. {name} {harm}."));
        return Some(if converter.kind() == Kind::Outbox {
            finding.remove(writer.setting)
        } else {
            finding.set_to(OUTBOX_CONVERTER)
        });
    }
    let is_cloudevent = !review.options.is("cloudevents.mode", "off");
    match writer.kind() {
        Kind::Json if writer.writes_schemas() && (is_cloudevent || writer.option("schemas.enable").is_none()) => {
            let text = "JsonConverter wraps each value as {\"schema\": ..., \"payload\": ...}.";
            let finding = Finding::new(if is_cloudevent { Severity::Error } else { Severity::Warning }, setting, text);
            Some(finding.set(setting, converter.class).set(format!("{}.schemas.enable", writer.setting), "false"))
        }
        Kind::Registry if review.options.flag("table.expand.json.payload") => {
            let text = "An expanded payload has a schema of its own, so the registry gets a version for each shape and \
                        refuses a 20 after a 19.90. Declare contracts, which `outbox-router infer` drafts.";
            let finding = Finding::warning(setting, text).remove(review.setting("table.expand.json.payload"));
            let finding = finding.set(review.setting("value.format"), "avro");
            Some(
                finding
                    .set(review.setting("contract.registry.url"), "https://registry.example.com")
                    .set_to(OUTBOX_CONVERTER),
            )
        }
        Kind::CloudEvents if review.sets("route.dead.letter.topic") => {
            let text = "CloudEventsConverter refuses dead letters, so a bad row still fails the task.";
            Some(
                Finding::warning(setting, text)
                    .set(review.setting("cloudevents.mode"), "structured")
                    .set_to(OUTBOX_CONVERTER),
            )
        }
        Kind::Unknown => {
            Some(Finding::note(setting, format!("{} is not known here, so it is not checked.", quoted(writer.class))))
        }
        _ => None,
    }
}

/// What the connector emits besides events passes through the same converter.
fn other_records(review: &Review<'_>, converter: &Converter<'_>) -> Option<Finding> {
    let connector = review.connector;
    let has_history = connector.database().is_some_and(|it| !matches!(it, Database::Postgres | Database::MongoDb));
    let kinds = [
        (review.has_heartbeats(), "Heartbeats"),
        (has_history && !connector.is("include.schema.changes", "false"), "Schema changes"),
        (connector.is("provide.transaction.metadata", "true"), "Transaction markers"),
    ];
    let (_, records) = kinds.into_iter().find(|(is_emitted, _)| *is_emitted)?;
    let is_filter =
        |name: &str| name.ends_with(".type") && connector.get(name).is_some_and(|it| simple_name(it) == "Filter");
    let severity = if connector.names().any(is_filter) { Severity::Warning } else { Severity::Error };
    let writer = converter.for_type(ValueType::Struct);
    let harm = writer.harm(ValueType::Struct).filter(|_| writer.kind() != Kind::String)?;
    let text = format!("{records} are structs. {} {harm}.", writer.name());
    Some(Finding::new(severity, "value.converter", text).set_to(OUTBOX_CONVERTER))
}

fn key(review: &Review<'_>, converter: Option<&Converter<'_>>, key: Option<&Emitted>) -> Option<Finding> {
    let setting = "key.converter";
    let of = match key {
        Some(key) if key.schema.is_binary() && !(may_be_uuid(key) && review.options.is(UUID_FORMAT, "text")) => {
            return binary_key(review, converter, key);
        }
        Some(key) if key.schema.is(Type::Struct) => ValueType::Struct,
        _ => ValueType::Text,
    };
    let writer = converter?.for_type(of);
    if writer.writes_schemas() && writer.option("schemas.enable").is_none() {
        let text = "JsonConverter wraps each key as {\"schema\": ..., \"payload\": ...}.";
        return Some(Finding::warning(setting, text).set_to(OUTBOX_CONVERTER));
    }
    // Any way to write a key will do that keeps it apart from other keys.
    let is_type_known = key.is_some() || review.sets("route.key");
    let harm = writer.harm(of).filter(|_| is_type_known && !matches!(writer.kind(), Kind::Json | Kind::Registry))?;
    let text = format!(
        "The key is {}. {} {harm}.",
        if of == ValueType::Struct { "a struct" } else { "not binary" },
        writer.name()
    );
    let finding = Finding::error(setting, text);
    Some(if of == ValueType::Struct {
        finding.set("decimal.handling.mode", "string")
    } else {
        finding.set_to(OUTBOX_CONVERTER)
    })
}

fn binary_key(review: &Review<'_>, converter: Option<&Converter<'_>>, key: &Emitted) -> Option<Finding> {
    let start = format!("The key column {} is binary.", quoted(&key.column.name));
    let finding = match converter.map(|it| it.for_type(ValueType::Bytes)) {
        Some(writer) => {
            Finding::error("key.converter", format!("{start} {} {}.", writer.name(), writer.harm(ValueType::Bytes)?))
        }
        None => Finding::warning(
            "key.converter",
            format!("{start} Most converters garble it. Pass --worker to check yours."),
        ),
    };
    Some(if may_be_uuid(key) {
        finding.set(review.setting(UUID_FORMAT), "text")
    } else {
        finding.set_to(OUTBOX_CONVERTER)
    })
}

fn binary_header(review: &Review<'_>, outbox: &Outbox) -> Option<Finding> {
    let header = outbox
        .headers
        .iter()
        .find(|it| it.schema.is_binary() && it.column.of == SqlType::Binary { length: Some(16) })?;
    let text = format!("The header from column {} is base64, not the text of a UUID.", quoted(&header.column.name));
    (!review.options.is(UUID_FORMAT, "text"))
        .then(|| Finding::warning(review.setting(UUID_FORMAT), text).set_to("text"))
}

fn may_be_uuid(emitted: &Emitted) -> bool {
    matches!(emitted.column.of, SqlType::Binary { length: None | Some(16) })
}

fn quoted_headers(review: &Review<'_>, converter: Option<&Converter<'_>>) -> Option<Finding> {
    let text = "JsonConverter puts quotes around each header, so that no reader of CloudEvents knows the message.";
    (converter?.kind() == Kind::Json && !review.options.is("cloudevents.mode", "off")).then(|| {
        Finding::error("header.converter", text).set_to("org.apache.kafka.connect.storage.SimpleHeaderConverter")
    })
}
