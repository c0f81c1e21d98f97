//! Asks the core about the options. It refuses one at a time, so each is taken out and the rest are tried again.

use std::sync::Arc;

use outbox_router_core::text::quoted;
use outbox_router_core::{Config, Options, Refusal, Router};

use super::finding::Finding;
use super::review::Review;
use crate::connector::{Connector, RouterTransform, has_placeholder};

const DIRECTORY: &str = "contract.directory";
const REGISTRY: &str = "contract.registry.url";
/// Stands for contracts that cannot be had, so that the other options can be judged. `check` asks no registry.
const SOME_REGISTRY: &str = "https://registry.invalid";

/// A right value for each option that has a syntax of its own and no default.
const EXAMPLES: [(&str, &str); 11] = [
    ("fields.additional.placement", "type:header:eventType"),
    ("route.dead.letter.topic", "outbox.dead-letters"),
    ("route.max.message.bytes", "1000000"),
    ("route.partition.count", "12"),
    ("route.key", "${column:aggregatetype}:${column:aggregateid}"),
    ("route.type.include.list", "Order.*"),
    ("route.type.exclude.list", "Internal.*"),
    ("payload.redact", "customer.email:mask"),
    ("cloudevents.source", "/shop/orders"),
    ("contract.name", "${column:type}"),
    (REGISTRY, "https://registry.example.com"),
];

pub fn review<'a>(
    router: RouterTransform<'a>,
    worker: Option<&'a Connector>,
    findings: &mut Vec<Finding>,
) -> Option<Review<'a>> {
    let RouterTransform { transform, source, .. } = router;
    let (mut given, mut left_out) = (Vec::new(), Vec::new());
    for (name, value) in transform.options() {
        let setting = transform.setting(&name);
        if source.ignores(&name) {
            findings.push(renamed(router, Finding::error(&setting, unknown(router, &name)), &name, &value));
        } else if source.knows(&name) && has_placeholder(&value) {
            // No check looks at credentials or at where a registry is.
            if !name.starts_with("contract.registry.") {
                let text =
                    format!("{name} comes from a config provider, so it is not checked. --set gives it a value.");
                findings.push(Finding::note(setting, text));
            }
            leave_out(name, &mut given, &mut left_out);
        } else {
            given.push((name, value));
        }
    }
    loop {
        let options = Options::checked_for(source, given.iter().map(|(name, value)| (name, value)));
        let refusal = match options.and_then(|options| Ok((Config::new(&options)?, options))) {
            Ok((config, options)) => {
                let core = Arc::new(Router::new(config, Default::default()));
                let connector = transform.connector;
                return Some(Review {
                    connector,
                    worker,
                    transform: router,
                    options,
                    router: core,
                    unknown_values: left_out,
                });
            }
            Err(refusal) => refusal,
        };
        let index = given.iter().position(|(name, _)| *name == refusal.option);
        let follows_from_another = left_out.iter().any(|name| refusal.to_string().contains(name.as_str()));
        if !follows_from_another {
            findings.push(refused(router, &refusal, index.map_or("", |index| &given[index].1)));
        }
        leave_out(given.remove(index?).0, &mut given, &mut left_out);
    }
}

fn leave_out(name: String, given: &mut Vec<(String, String)>, left_out: &mut Vec<String>) {
    let is_source = |name: &str| name == DIRECTORY || name == REGISTRY;
    if is_source(&name) && !left_out.iter().any(|name| is_source(name)) {
        given.push((REGISTRY.into(), SOME_REGISTRY.into()));
        left_out.push(REGISTRY.into());
    }
    left_out.push(name);
}

fn unknown(router: RouterTransform<'_>, name: &str) -> String {
    let hint = router.source.meant(name).map(|meant| format!(" Did you mean '{meant}'?")).unwrap_or_default();
    format!("The router has no option {}, so it has no effect.{hint}", quoted(name))
}

/// Removes an option that the router lacks, and gives its value to the one that was meant.
fn renamed(router: RouterTransform<'_>, finding: Finding, name: &str, value: &str) -> Finding {
    let finding = finding.remove(router.transform.setting(name));
    match router.source.meant(name).filter(|meant| router.transform.get(meant).is_none()) {
        Some(meant) => finding.move_to(router.transform, &meant, router.transform.get(name).unwrap_or(value)),
        None => finding,
    }
}

fn refused(router: RouterTransform<'_>, refusal: &Refusal, value: &str) -> Finding {
    let Refusal { option, problem } = refusal;
    let setting = router.transform.setting(option);
    let finding = Finding::error(&setting, format!("The connector is refused. {refusal}"));
    if !router.source.knows(option) {
        return renamed(router, finding, option, value);
    }
    if option == DIRECTORY && !problem.contains("value.format") {
        let advice = "Mend that file. If the folder is elsewhere on this machine, name it with --set";
        return Finding::error(&setting, format!("The connector is refused. {refusal} {advice} {setting}=FOLDER."));
    }
    if Options::checked_for(router.source, [(option, value)]).is_ok() {
        // It is wrong only beside the others, and the problem names the one that is missing or in the way.
        let needed = [(DIRECTORY, "/etc/outbox/contracts"), ("route.partition.count", "12"), ("value.format", "json")];
        let is_needed = |name: &str| name != option && problem.contains(name) && router.transform.get(name).is_none();
        if let Some((name, example)) = needed.into_iter().find(|(name, _)| is_needed(name)) {
            return finding.set(router.transform.setting(name), example);
        }
        if !problem.contains(&quoted(value)) && !option.starts_with("route.topic.") {
            return finding.remove(setting);
        }
    }
    let (choices, default) = router.source.values_of(option);
    let nearest = choices.iter().min_by_key(|choice| strsim::osa_distance(choice, &value.to_lowercase()));
    let example = EXAMPLES.iter().find(|(name, _)| option.ends_with(name)).map(|(_, example)| *example);
    match nearest.copied().or(example).or(default) {
        Some(value) => finding.set_to(value),
        None => finding.remove(setting),
    }
}
