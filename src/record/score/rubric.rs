//! Points for the rules that a program keeps, so that one slip costs one rule.

use crate::record::{RuleMark, RuleState};
use crate::search::Rule;

/// What one case says of a program.
pub struct CaseFacts<'a> {
    /// The rules that a program must keep to pass it.
    pub depends_on: &'a [&'static Rule],
    pub is_passed: bool,
    /// It is passed, or its answer is right and only printed wrongly.
    pub has_right_answer: bool,
    /// The rules that its failure is put down to.
    pub blamed: Vec<&'static Rule>,
}

/// A rubric that has been filled in.
pub struct Marks {
    pub rules: Vec<RuleMark>,
    pub unexplained: usize,
    pub share: f64,
}

/// Marks those of `rules` that some case depends on. `None` if there is none.
pub fn mark(rules: &[&'static Rule], cases: &[CaseFacts<'_>]) -> Option<Marks> {
    let mut rules = rules.to_vec();
    rules.retain(|rule| cases.iter().any(|case| case.depends_on.contains(rule)));
    if rules.is_empty() {
        return None;
    }
    let state = |rule: &&'static Rule| {
        let shows_it =
            |case: &CaseFacts<'_>| case.has_right_answer && case.depends_on.contains(rule);
        if cases.iter().any(|case| case.blamed.contains(rule)) {
            RuleState::Broken
        } else if cases.iter().any(shows_it) {
            RuleState::Earned
        } else {
            RuleState::NotShown
        }
    };
    let states: Vec<_> = rules.iter().map(state).collect();
    let count = |wanted| states.iter().filter(|&&state| state == wanted).count();
    let is_unexplained = |case: &&CaseFacts<'_>| {
        !case.is_passed && !case.blamed.iter().any(|one| rules.contains(one))
    };
    let unexplained = cases.iter().filter(is_unexplained).count();

    let mut earned = count(RuleState::Earned) as f64;
    if unexplained > 0 {
        // They cost their share of the cases, and at least what one more broken rule would.
        let with_one_more = rules.len().saturating_sub(count(RuleState::Broken) + 1);
        earned *= 1.0 - unexplained as f64 / cases.len() as f64;
        earned = earned.min(with_one_more as f64);
    }
    let line = |(rule, &state): (&&Rule, _)| RuleMark {
        rule: rule.id.to_owned(),
        state,
    };
    Some(Marks {
        share: earned / rules.len() as f64,
        rules: rules.iter().zip(&states).map(line).collect(),
        unexplained,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::RuleKind;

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
        mark(&RULES, &cases).unwrap().share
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
}
