//! The options against the DDL. The core binds the columns, as it does for a table's first record.

use anyhow::Result;
use outbox_router_core::input::{Misfit, Roles};
use outbox_router_core::text::quoted;
use outbox_router_core::{Session, Source};

use super::finding::Finding;
use super::review::{Emitted, Outbox, Review};
use crate::table::outbox::{self, envelope_schema, row_schema};
use crate::table::{Column, Ddl, Modes, SqlType, Table};

const PLACEMENT: &str = "table.fields.additional.placement";
const TIME: &str = "table.field.event.timestamp";
const TYPE: &str = "table.field.event.type";
const PAYLOAD: &str = "table.field.event.payload";
const VERSION: &str = "table.field.event.schema.version";

/// Words in the names that people give to each column.
const LIKELY_NAMES: [(&str, &[&str]); 5] = [
    ("table.field.event.id", &["eventid", "uuid", "messageid"]),
    ("table.field.event.key", &["aggregateid", "key", "entityid"]),
    (TYPE, &["eventtype", "eventname"]),
    (PAYLOAD, &["payload", "body", "data", "content"]),
    ("route.by.field", &["aggregatetype", "topic", "destination", "entitytype"]),
];

pub fn check(review: &Review<'_>, ddl: &Ddl, findings: &mut Vec<Finding>) -> Result<Option<Outbox>> {
    let has_no_table = review.transform.source == Source::Collections;
    let names_column = |option: &String| option.starts_with("table.field.event.") || option == "route.by.field";
    if has_no_table || ddl.tables.is_empty() && review.sets("route.message.prefix") {
        return Ok(None);
    }
    if let Some(option) = review.unknown_values.iter().find(|option| names_column(option)) {
        findings.push(Finding::note(review.setting(option), format!("Without {option}, the DDL is not checked.")));
        return Ok(None);
    }
    let (connector, mut session) = (review.connector, Session::new(review.router.clone()));
    let modes = Modes::of(connector, ddl.database).unwrap_or_else(|unknown| {
        findings
            .push(Finding::note("connector.class", format!("{unknown}. Columns are checked with the default types.")));
        Modes::by_default(ddl.database)
    });
    let table = outbox::find(ddl, connector, &modes, &mut session)?;
    let mut plan = |table| session.plan(&envelope_schema("outbox.Envelope", ("after", row_schema(table, &modes))));
    let is_included = |table: &Table| connector.includes_table(table.qualifier.as_deref(), &table.name);
    let others = ddl.tables.iter().filter(|other| !std::ptr::eq(*other, table) && is_included(other));
    let others: Vec<_> = others.filter(|_| !review.has_predicate()).map(|other| (other, plan(other))).collect();
    let plan = plan(table);

    if connector.get("table.include.list").is_some() && !is_included(table) {
        let text = format!("The list does not take {}, so its events are never read.", quoted(&table.full_name()));
        let name = format!("{}\\.{}", table.qualifier.as_deref().unwrap_or(".*"), regex_lite::escape(&table.name));
        findings.push(Finding::warning("table.include.list", text).set_to(name));
    }
    for (other, _) in others.into_iter().filter(|(_, plan)| session.roles(*plan).is_err()) {
        let text = format!("Table {} is no outbox, and its first change fails the task.", quoted(&other.full_name()));
        findings.push(review.with_predicate(Finding::error("table.include.list", text), &table.name));
    }
    let roles = match session.roles(plan) {
        Ok(roles) => roles,
        Err(misfit) => {
            findings.push(unbound(review, table, misfit));
            return Ok(None);
        }
    };
    findings.extend(missing_type(review, table, roles));
    findings.extend(wrong_types(review, table, roles));
    let emitted = |index: usize| {
        let column = table.columns[index].clone();
        Emitted { schema: modes.schema(&column.of), column }
    };
    Ok(Some(Outbox {
        table: table.clone(),
        payload_is_binary: emitted(roles.payload).schema.is_binary(),
        key: roles.key.filter(|_| !review.sets("route.key")).map(emitted),
        headers: roles.headers.iter().map(|(_, column)| emitted(*column)).collect(),
    }))
}

fn unbound(review: &Review<'_>, table: &Table, misfit: &Misfit) -> Finding {
    let text = format!("Each row of {} fails the task: {misfit}.", quoted(&table.full_name()));
    with_other_column(Finding::error(review.setting(misfit.option), text), review, table, misfit.option, &misfit.column)
}

fn missing_type(review: &Review<'_>, table: &Table, roles: &Roles) -> Option<Finding> {
    let misfit = roles.event_type.as_ref().err()?;
    let has_contracts = review.sets("contract.directory") || review.sets("contract.registry.url");
    let has_lists = review.sets("route.type.include.list") || review.sets("route.type.exclude.list");
    if has_contracts && !review.sets("contract.name") || has_lists {
        return Some(unbound(review, table, misfit));
    }
    let text = format!("A payload that is no CloudEvent already fails the task: {misfit}.");
    let finding = Finding::warning(review.setting(TYPE), text);
    (!review.options.is("cloudevents.mode", "off"))
        .then(|| with_other_column(finding, review, table, TYPE, &misfit.column))
}

/// Types that the core binds, since it goes by each value, but of which no value can be right.
fn wrong_types(review: &Review<'_>, table: &Table, roles: &Roles) -> Vec<Finding> {
    let mut uses = vec![(PAYLOAD, roles.payload, "text, JSON or bytes", holds_text as fn(&SqlType) -> bool)];
    uses.extend(roles.time.map(|(column, _)| (TIME, column, "a time", holds_time as _)));
    uses.extend(roles.partition.map(|column| (PLACEMENT, column, "a partition", holds_integer as _)));
    uses.extend(roles.schema_version.map(|column| (VERSION, column, "a version", holds_integer as _)));
    uses.extend(roles.header_objects.iter().map(|column| (PLACEMENT, *column, "a JSON object", holds_text as _)));
    let wrong = uses.into_iter().filter(|(_, column, _, holds)| !holds(&table.columns[*column].of));
    let finding = |(option, column, what, _): (_, usize, _, _)| {
        let Column { name, declared, .. } = &table.columns[column];
        let text =
            format!("Column {}, which {option} names, has the type {declared} and cannot hold {what}.", quoted(name));
        with_other_column(Finding::error(review.setting(option), text), review, table, option, name)
    };
    wrong.map(finding).collect()
}

fn holds_text(of: &SqlType) -> bool {
    matches!(of, SqlType::Text | SqlType::Json | SqlType::Binary { .. })
}

fn holds_time(of: &SqlType) -> bool {
    is_timestamp(of)
        || matches!(of, SqlType::Text | SqlType::Integer { bits: 64 } | SqlType::Decimal { .. } | SqlType::Double)
}

fn is_timestamp(of: &SqlType) -> bool {
    matches!(of, SqlType::Timestamp { .. } | SqlType::ZonedTimestamp { .. })
}

fn holds_integer(of: &SqlType) -> bool {
    matches!(of, SqlType::Integer { .. } | SqlType::Decimal { .. })
}

/// Mends an option that names the `wrong` column, with the likeliest other one.
fn with_other_column(finding: Finding, review: &Review<'_>, table: &Table, option: &str, wrong: &str) -> Finding {
    let letters = |name: &str| name.to_lowercase().replace('_', "");
    let others = || table.columns.iter().filter(|column| column.name != wrong);
    let words = LIKELY_NAMES.iter().filter(|(name, _)| *name == option).flat_map(|(_, words)| *words);
    let distance = |column: &&Column| strsim::osa_distance(&letters(&column.name), &letters(wrong));
    let likeliest = (others().filter(|it| table.position(wrong).is_none() && distance(it) <= 2.min(wrong.len() / 3)))
        .min_by_key(distance)
        .or_else(|| words.into_iter().find_map(|word| others().find(|it| letters(&it.name).contains(word))))
        .or_else(|| {
            others().find(|it| option == TIME && is_timestamp(&it.of) || option == PAYLOAD && it.of == SqlType::Json)
        })
        .map(|column| column.name.as_str());
    let given = review.options.text(option);
    if option == PLACEMENT {
        let mended = review.options.list(option).into_iter().filter_map(|entry| match entry.split_once(':') {
            Some((column, rest)) if letters(column.trim()) == letters(wrong) => Some(format!("{}:{rest}", likeliest?)),
            _ => Some(entry),
        });
        finding.set_to(mended.collect::<Vec<_>>().join(","))
    } else if given.contains("${column:") {
        finding.set_to(given.replace(&format!("column:{wrong}"), &format!("column:{}", likeliest.unwrap_or("COLUMN"))))
    } else if likeliest.is_none() && [TIME, VERSION].contains(&option) {
        finding.remove(review.setting(option))
    } else {
        finding.set_to(likeliest.unwrap_or("COLUMN"))
    }
}
