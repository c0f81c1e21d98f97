//! Whether the right records reach the router, and what happens to those that fail.

use outbox_router_core::Source;
use outbox_router_core::text::quoted;

use super::finding::Finding;
use super::review::Review;
use crate::connector::{Connector, Database, RouterTransform, Transform, has_placeholder, simple_name};

pub fn of_connector(connector: &Connector) -> Vec<Finding> {
    let mut findings = Vec::new();
    if connector.is("errors.tolerance", "all") {
        let text = "With errors.tolerance=all, Connect discards each event that the router, the converter or the \
                    producer refuses, and goes on. For bad rows, use route.dead.letter.topic.";
        findings.push(Finding::error("errors.tolerance", text).set_to("none"));
    }
    let listed = connector.list("transforms");
    let aliases = connector.names().filter_map(|name| name.strip_prefix("transforms.")?.strip_suffix(".type"));
    let unlisted = aliases.filter(|alias| !listed.contains(alias)).map(|alias| Transform { connector, alias });
    let forgotten = unlisted.filter_map(Transform::as_router).next();
    match (RouterTransform::all(connector).next(), forgotten) {
        (Some(router), _) => findings.extend(misplaced_options(router)),
        (None, Some(RouterTransform { transform, .. })) => {
            let defined = Transform::all(connector).filter(|it| !it.class().is_empty()).map(|it| it.alias);
            let text = format!("The router {} is not listed in transforms, so it never runs.", quoted(transform.alias));
            findings.push(
                Finding::error("transforms", text).set_to(Vec::from_iter(defined.chain([transform.alias])).join(",")),
            );
        }
        (None, None) => findings.push(no_router(connector)),
    }
    findings
}

fn no_router(connector: &Connector) -> Finding {
    let is_mongodb = connector.database() == Some(Database::MongoDb);
    let class = if is_mongodb { Source::Collections } else { Source::Tables }.class();
    let is_meant = |it: &Transform<'_>| it.class().is_empty() || it.class().to_lowercase().contains("outbox");
    match Transform::all(connector).find(is_meant) {
        Some(meant) => {
            let text = format!("The type {} is no outbox router, so no row is routed.", quoted(meant.class()));
            Finding::error(meant.setting("type"), text).set_to(class)
        }
        None => Finding::error("transforms", "No transform is an outbox router, so no row is routed.")
            .set_to([connector.list("transforms"), vec!["outbox"]].concat().join(","))
            .set("transforms.outbox.type", class),
    }
}

/// Options without the transform's prefix, or with that of a transform that does not exist.
fn misplaced_options(RouterTransform { transform, source, .. }: RouterTransform<'_>) -> Vec<Finding> {
    let connector = transform.connector;
    let has_owner = |name: &str| Transform::all(connector).any(|it| name.starts_with(&it.setting("")));
    let misplaced = |name: &str| {
        let option = match name.split_once('.') {
            Some(("transforms" | "transform", rest)) if !source.knows(rest) => {
                rest.split_once('.')
                    .filter(|(alias, _)| {
                        Transform { connector, alias }.class().is_empty() || name.starts_with("transform.")
                    })?
                    .1
            }
            Some(("transforms", rest)) => rest,
            // Connectors have an option of this name too.
            _ if name == "field.name.adjustment.mode" => return None,
            _ => name,
        };
        let text = format!("{name} never reaches the router, whose options start with {}", transform.setting(""));
        let value = connector.get(name)?;
        source.knows(option).then(|| Finding::error(name, text).remove(name).move_to(transform, option, value))
    };
    connector.names().filter(|name| !has_owner(name)).filter_map(misplaced).collect()
}

pub fn around_router(review: &Review<'_>) -> Vec<Finding> {
    [sink, wrong_class, unwrapped_rows, undefined_predicate, encoded_messages, other_tables, signal_table]
        .iter()
        .filter_map(|check| check(review))
        .collect()
}

fn sink(review: &Review<'_>) -> Option<Finding> {
    let text =
        "This is a sink connector, where the router fails the task. Move it to the connector that reads the outbox.";
    (simple_name(review.connector.get("connector.class")?).contains("Sink"))
        .then(|| Finding::error("connector.class", text).remove(review.setting("type")))
}

fn wrong_class(review: &Review<'_>) -> Option<Finding> {
    let right = if review.connector.database()? == Database::MongoDb { Source::Collections } else { Source::Tables };
    let text = "MongoDB and tables have a router each, and this one fails the task on the connector's first event.";
    (right != review.transform.source).then(|| Finding::error(review.setting("type"), text).set_to(right.class()))
}

fn unwrapped_rows(review: &Review<'_>) -> Option<Finding> {
    let connector = review.connector;
    let mut earlier = Transform::all(connector).take_while(|it| it.alias != review.transform.transform.alias);
    // With a predicate, it may be for other tables.
    let unwrap = earlier.find(|it| it.class().ends_with("ExtractNewRecordState") && it.get("predicate").is_none());
    let is_polling = connector.get("connector.class").is_some_and(|class| class.ends_with("JdbcSourceConnector"));
    if !review.options.is("table.input.format", "row") {
        let text = "The router gets rows without Debezium's envelope, and passes each on unrouted.";
        let is_unrouted =
            (unwrap.is_some() || is_polling) && !review.unknown_values.contains(&"table.input.format".into());
        return is_unrouted.then(|| Finding::error(review.setting("table.input.format"), text).set_to("row"));
    }
    let setting = unwrap?.setting("add.fields");
    let fields = connector.list(&setting);
    let text = "ExtractNewRecordState leaves the operation out, so each update of a row publishes its event again.";
    (!fields.contains(&"op") && !connector.list("skipped.operations").contains(&"u"))
        .then(|| Finding::warning(&setting, text).set_to([fields, vec!["op"]].concat().join(",")))
}

fn undefined_predicate(review: &Review<'_>) -> Option<Finding> {
    let name = review.transform.transform.get("predicate").filter(|name| !has_placeholder(name))?;
    let listed = review.connector.list("predicates");
    let text = format!("The connector is refused, since predicates does not list {}.", quoted(name));
    (!listed.contains(&name)).then(|| {
        Finding::error(review.setting("predicate"), text).set("predicates", [listed, vec![name]].concat().join(","))
    })
}

fn encoded_messages(review: &Review<'_>) -> Option<Finding> {
    let mode = review.connector.get("binary.handling.mode").filter(|mode| !has_placeholder(mode))?;
    let text = "The content of logical messages arrives encoded, which fails the task.";
    (review.sets("route.message.prefix") && !mode.eq_ignore_ascii_case("bytes"))
        .then(|| Finding::error("binary.handling.mode", text).set_to("bytes"))
}

fn other_tables(review: &Review<'_>) -> Option<Finding> {
    let (noun, example) = match review.connector.database()? {
        Database::MongoDb => ("collection", "shop\\.outbox"),
        Database::MySql => ("table", "shop\\.outbox"),
        _ => ("table", "public\\.outbox"),
    };
    let list = format!("{noun}.include.list");
    let is_bounded = [&list, "table.whitelist"].iter().any(|name| review.connector.get(name).is_some())
        || review.connector.is("publication.autocreate.mode", "disabled");
    let text =
        format!("The connector captures every {noun}, and the router refuses the changes of all but the outbox.");
    (!is_bounded && !review.has_predicate()).then(|| Finding::warning(list, text).set_to(example))
}

fn signal_table(review: &Review<'_>) -> Option<Finding> {
    review.connector.get("signal.data.collection")?;
    let text = "Debezium captures its signal table whatever the include list says, and the router refuses its rows.";
    (!review.has_predicate()).then(|| review.with_predicate(Finding::warning("signal.data.collection", text), "outbox"))
}
