//! Points for the rules that a program keeps.

use tilejudge::internals::record::PuzzleId;
use tilejudge::internals::record::score::rubric::{CaseFacts, mark};
use tilejudge::internals::search::{Rule, RuleKind};

const fn rule(id: &'static str) -> Rule {
    Rule {
        id,
        text: "",
        kind: RuleKind::Substance,
    }
}

static RULES: [&Rule; 5] = [&rule("a"), &rule("b"), &rule("c"), &rule("d"), &rule("e")];

/// Two cases depend on each of the first four rules. `+` passes, `~` is misprinted and put down
/// to `a`, `?` fails for no known reason, and a letter is the rule that a failure is put down to.
fn share(results: &str) -> f64 {
    let case = |(at, result): (usize, char)| CaseFacts {
        depends_on: &RULES[at / 2..][..1],
        is_passed: result == '+',
        has_right_answer: "+~".contains(result),
        blamed: (RULES.into_iter())
            .filter(|rule| {
                rule.id
                    .starts_with(if result == '~' { 'a' } else { result })
            })
            .collect(),
    };
    let cases: Vec<_> = results.chars().enumerate().map(case).collect();
    let rubric = mark(&"ada".into(), &PuzzleId::NONE, &RULES, &cases);
    rubric.unwrap().share
}

#[test]
fn a_broken_rule_costs_the_same_however_many_cases_it_fails() {
    let shares = ["++++++++", "a+++++++", "aaa+a+a+", "~~~~~~~~", "a+b+++++"].map(share);
    assert_eq!(shares, [1.0, 0.75, 0.75, 0.75, 0.5]);
}

#[test]
fn a_rule_is_not_earned_without_a_case_that_shows_it() {
    assert_eq!(["aaaa++++", "aaaaaaaa"].map(share), [0.5, 0.0]);
}

#[test]
fn a_failure_that_fits_no_rule_of_the_rubric_still_costs() {
    let shares = ["?+++++++", "e+++++++", "?+?+?+?+", "a+?+++++", "????????"].map(share);
    assert_eq!(shares, [0.75, 0.75, 0.5, 0.5, 0.0]);
}
