//! Which option an unknown one was meant to be. A wrong hint is worse than none.

use super::catalog;

/// What people write, by its letters alone, where that is no slip of the finger.
const MISNOMERS: [(&str, &str); 8] = [
    ("tablefieldeventpayloadid", "table.field.event.key"),
    ("tablefieldeventaggregateid", "table.field.event.key"),
    ("tablefieldaggregateid", "table.field.event.key"),
    ("tablefieldeventaggregatetype", "route.by.field"),
    ("tablefieldaggregatetype", "route.by.field"),
    ("tablefieldeventtime", "table.field.event.timestamp"),
    ("tablefieldpayload", "table.field.event.payload"),
    ("tablefieldeventadditionalplacement", catalog::PLACEMENT_OPTION),
];
/// No option is near so long a name.
const MAX_CHARS: usize = 200;

pub fn meant(unknown: &str) -> Option<&'static str> {
    let name: String = unknown.to_lowercase().chars().take(MAX_CHARS).collect();
    let letters = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "");
    let ends_with = |long: &str, short: &str| {
        short.contains('.') && long.strip_suffix(short).is_some_and(|start| start.ends_with('.'))
    };
    let misnomer = MISNOMERS.iter().find(|(wrong, _)| *wrong == letters(&name));
    misnomer
        .map(|&(_, right)| right)
        .or_else(|| the_only(|known| letters(known) == letters(&name)))
        .or_else(|| the_only(|known| is_slip(known, &name)))
        .or_else(|| the_only(|known| ends_with(known, &name) || ends_with(&name, known)))
}

fn the_only(fits: impl Fn(&str) -> bool) -> Option<&'static str> {
    let mut fitting = catalog::names().filter(|known| fits(known));
    fitting.next().filter(|_| fitting.next().is_none())
}

/// The same words, but for a letter or two. A short word that differs is another word, as `min` is to `max`.
fn is_slip(known: &str, name: &str) -> bool {
    let slips = known.split('.').zip(name.split('.')).map(|(right, written)| {
        let distance = strsim::osa_distance(right, written);
        if distance <= (right.len() + 1) / 4 { distance } else { usize::from(u8::MAX) }
    });
    known.split('.').count() == name.split('.').count() && slips.sum::<usize>() <= 2
}

#[cfg(test)]
mod tests {
    use super::meant;

    #[test]
    fn a_hint_is_right() {
        for (written, right) in [
            ("table.expand.json.paylod", "table.expand.json.payload"),
            ("table.field.additional.placement", "table.fields.additional.placement"),
            ("Route_By_Field", "route.by.field"),
            ("table.field.event.payload.id", "table.field.event.key"),
            ("table.field.event.aggregate_id", "table.field.event.key"),
            ("table.field.event.aggregatetype", "route.by.field"),
            ("additional.placement", "table.fields.additional.placement"),
            ("transforms.outbox.route.topic.regex", "route.topic.regex"),
        ] {
            assert_eq!(meant(written), Some(right), "{written}");
        }
    }

    #[test]
    fn or_absent() {
        for written in ["table.field.event.ts", "route.min.message.bytes", "behavior", "topic.prefix", "table.name", ""]
        {
            assert_eq!(meant(written), None, "{written}");
        }
    }
}
