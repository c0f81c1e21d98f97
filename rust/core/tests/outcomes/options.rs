//! Options, as users write them.

use outbox_router_testkit::TestRouter;

use crate::{EXPAND, PLACEMENT};

#[test]
fn a_refusal_names_its_option() {
    for (option, value) in [("route.topic.regex", "(a"), ("route.topic.replacement", "$2"), (PLACEMENT, "type:body")] {
        assert_eq!(TestRouter::configure(&[(option, value)]).err().expect(value).option, option);
    }
}

/// A choice without a meaning panics. Some are refused without further options, which is an answer too.
#[test]
fn every_choice_has_a_meaning_in_any_letter_case() {
    for row in include_str!("../../options.tsv").lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))) {
        for (choice, others) in row[5].split_terminator('|').flat_map(|choice| [(choice, &[][..]), (choice, &[EXPAND])])
        {
            let refusal = |value: &str| {
                TestRouter::configure(&[&[(row[0], value)], others].concat()).err().map(|refusal| refusal.problem)
            };
            assert_eq!(refusal(&format!(" {} ", choice.to_uppercase())), refusal(choice));
        }
    }
}
