//! Hands a program's outcomes to `search::diagnose` as evidence, and records what that concludes.
//! It serves `grade` and `stress` alike.

use crate::base::compare::Comparison;
use crate::base::digest::Digest;
use crate::puzzle::Puzzle;
use crate::record::{Cause, Conclusion, HouseRules, Outcome, Verdict};
use crate::search::{
    Attempt, Attribution, Behaviour, CaseMaker, Diagnoser, Mistake, Observation, Parts, Rule,
    RuleKind, Sample, attribute,
};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::sync::Arc;

/// An input as diagnosis sees it. Any number of programs share it.
pub struct Subject {
    pub input: String,
    expected: String,
    sample: Option<Sample>,
    pub parts: Option<Parts>,
    house_rules: HouseRules,
}

/// What a program did on one input.
pub struct Seen {
    pub subject: Arc<Subject>,
    pub behaviour: Behaviour,
    output: Option<String>,
    is_misprinted: bool,
}

/// What both tiers make of one program.
pub struct Explained<'a> {
    mistakes: Vec<&'a Mistake>,
    pub attribution: Attribution,
    compared: usize,
}

/// There is none where no mistake could say what happens, as at a limit.
pub fn behaviour(outcome: &Outcome) -> Option<Behaviour> {
    // A checker that is a program gives no digest.
    let digest = || {
        outcome
            .output_digest
            .unwrap_or_else(|| Digest::of(outcome.actual.as_deref()))
    };
    match outcome.verdict {
        Verdict::Accepted => Some(Behaviour::Right),
        Verdict::WrongAnswer => Some(Behaviour::Printed(digest())),
        Verdict::RuntimeError => Some(Behaviour::Crashed),
        _ => None,
    }
}

impl Subject {
    /// Solves and examines the input, as far as the puzzle can.
    pub fn new(puzzle: &Puzzle, input: &str, expected: &str, house_rules: HouseRules) -> Self {
        Self {
            parts: puzzle.parts(input),
            ..Self::without_parts(puzzle, input, expected, house_rules)
        }
    }

    /// As `new`, for an input that is only to test the catalogue's mistakes.
    pub fn without_parts(
        puzzle: &Puzzle,
        input: &str,
        expected: &str,
        house_rules: HouseRules,
    ) -> Self {
        // The models of faulty programs all keep the house rule.
        let has_model = house_rules == HouseRules::Judge || !puzzle.needs_house_rule(input);
        Self {
            input: input.to_owned(),
            expected: expected.to_owned(),
            sample: puzzle.sample(input).filter(|_| has_model),
            parts: None,
            house_rules,
        }
    }
}

impl Seen {
    /// `None` for an outcome that has no [`behaviour`], and for a dialogue, which has no one output.
    pub fn new(puzzle: &Puzzle, subject: Arc<Subject>, outcome: &Outcome) -> Option<Self> {
        if outcome.transcript.is_some() {
            return None;
        }
        let mut output = outcome.actual.as_deref().and_then(Outcome::plain_output);
        if subject.house_rules == HouseRules::Ignore
            && let Some(text) = &output
            && let Some(ordered) = puzzle.in_house_order(&subject.input, text.as_bytes())
        {
            output = String::from_utf8(ordered).ok();
        }
        Some(Self {
            subject,
            behaviour: behaviour(outcome)?,
            is_misprinted: outcome.difference.is_some(),
            output,
        })
    }

    pub fn forget_output(&mut self) {
        self.output = None;
    }

    /// What would have been seen if outputs were compared by their words alone.
    fn by_words(&self) -> Self {
        let expected = &self.subject.expected;
        let output = self.output.as_deref().map(|text| tidied(text, expected));
        let behaviour = match (self.behaviour, &output) {
            (Behaviour::Printed(_), Some(text)) => {
                match Comparison::Tokens.accepts(expected.as_bytes(), text.as_bytes()) {
                    true => Behaviour::Right,
                    false => Behaviour::Printed(Comparison::Tokens.digest(text.as_bytes())),
                }
            }
            (behaviour, _) => behaviour,
        };
        Self {
            subject: self.subject.clone(),
            behaviour,
            output,
            is_misprinted: self.is_misprinted,
        }
    }

    fn observation(&self) -> Option<Observation<'_>> {
        let (sample, behaviour) = (self.subject.sample.as_ref()?, self.behaviour);
        Some(Observation { sample, behaviour })
    }
}

/// A stored output with one space between the words of each line.
fn tidied(output: &str, expected: &str) -> String {
    let mut text = output.to_owned();
    for (escape, blank) in [("\\t", " "), ("\\x0c", " "), ("\\r", "\n")] {
        // A backslash may be a tile.
        if !expected.contains(escape) {
            text = text.replace(escape, blank);
        }
    }
    let tidy = |line: &str| line.split_ascii_whitespace().join(" ") + "\n";
    text.lines().map(tidy).collect()
}

/// What the catalogue's mistakes are tested against.
pub fn observations(seen: &[Seen]) -> Vec<Observation<'_>> {
    seen.iter().filter_map(Seen::observation).collect()
}

/// The mistakes that reproduce what was seen, as far as `mode` tells outputs apart, whatever
/// comparison judged them. An output that was too long to keep is left out.
fn mistakes_in<'a>(puzzle: &'a Puzzle, seen: &[Seen], mode: Comparison) -> Vec<&'a Mistake> {
    let observations = Vec::from_iter(seen.iter().filter_map(|seen| {
        let mut observation = seen.observation()?;
        if let Behaviour::Printed(digest) = &mut observation.behaviour {
            *digest = mode.digest(seen.output.as_ref()?.as_bytes());
        }
        Some(observation)
    }));
    let catalogue = puzzle.mistakes();
    let diagnoser = Diagnoser { catalogue, mode };
    diagnoser.conclude(&diagnoser.theories(&observations), &observations)
}

impl<'a> Explained<'a> {
    /// `mistakes` are those that the catalogue has named, if any.
    pub fn new(puzzle: &Puzzle, mistakes: Vec<&'a Mistake>, seen: &[Seen]) -> Self {
        let attempts: Vec<_> = (seen.iter())
            .map(|seen| Attempt {
                expected: &seen.subject.expected,
                behaviour: seen.behaviour,
                output: seen.output.as_deref(),
                is_misprinted: seen.is_misprinted,
                parts: seen.subject.parts.as_ref(),
            })
            .collect();
        let mut attribution = attribute(puzzle.rules(), &attempts);
        let mut compared = seen.len();
        if !mistakes.is_empty() {
            let is_named = |rule: &Rule| mistakes.iter().any(|mistake| mistake.rule == rule);
            attribution
                .causes
                .retain(|cause| cause.rule.is_some_and(is_named));
            compared = observations(seen).len();
        }
        Self {
            mistakes,
            attribution,
            compared,
        }
    }

    /// Explains a program's outcomes on cases.
    ///
    /// The words are explained first, and the spacing apart from them. So the comparison decides only
    /// whether spacing is a fault, and a looser one can never break another rule.
    pub fn of_cases(puzzle: &'a Puzzle, seen: &[Seen]) -> Self {
        let mut rules = puzzle.rules().iter();
        let Some(&layout) = rules.find(|rule| rule.kind == RuleKind::Layout) else {
            return Self::new(puzzle, Vec::new(), seen);
        };
        let words: Vec<_> = seen.iter().map(Seen::by_words).collect();
        let mistakes = mistakes_in(puzzle, &words, Comparison::Tokens);
        let mut explained = Self::new(puzzle, mistakes, &words);

        let is_right = |one: &Seen| one.behaviour == Behaviour::Right;
        let is_misspaced = |&place: &usize| is_right(&words[place]) && !is_right(&seen[place]);
        let misspaced: BTreeSet<_> = (0..seen.len()).filter(is_misspaced).collect();
        if !misspaced.is_empty() {
            let attribution = &mut explained.attribution;
            attribution.add_spacing(layout, misspaced, seen.len());
            if words.iter().all(is_right) {
                explained.mistakes = mistakes_in(puzzle, seen, Comparison::Lines);
                explained.mistakes.retain(|mistake| mistake.rule == layout);
            }
        }
        explained
    }

    /// The rules that the failure at `place` among those seen is put down to.
    pub fn blamed(&self, place: usize) -> Vec<&'static Rule> {
        let causes = self.attribution.causes.iter();
        let own = causes.filter(|cause| cause.failures.contains(&place));
        let of_mistakes = self.mistakes.iter().map(|mistake| mistake.rule);
        of_mistakes
            .chain(own.filter_map(|cause| cause.rule))
            .collect()
    }

    pub fn names_house_rule(&self) -> bool {
        self.rules().any(Rule::is_house_rule)
    }

    /// Forgets all that is not about a house rule.
    pub fn keep_house_rules(&mut self) {
        let causes = &mut self.attribution.causes;
        causes.retain(|cause| cause.rule.is_some_and(Rule::is_house_rule));
        // Half of a pair does not reproduce the outputs.
        if !self.mistakes.iter().all(|one| one.rule.is_house_rule()) {
            self.mistakes.clear();
        }
    }

    fn rules(&self) -> impl Iterator<Item = &'static Rule> {
        let of_causes = self.attribution.causes.iter().filter_map(|one| one.rule);
        self.mistakes.iter().map(|one| one.rule).chain(of_causes)
    }

    /// What is stored. `placed` says of a cause where it shows, given the places of its failures
    /// among those seen.
    pub fn conclusion(&self, placed: impl Fn(&BTreeSet<usize>) -> Cause) -> Conclusion {
        let causes = self.attribution.causes.iter().map(|cause| Cause {
            rule: cause.rule.map(|rule| rule.id.to_owned()),
            summary: cause.summary.to_owned(),
            evidence: Some(cause.fact.clone()),
            ..placed(&cause.failures)
        });
        Conclusion {
            compared: self.compared,
            mistakes: self.mistakes.iter().map(|one| one.id.into()).collect(),
            rules: self.rules().map(|rule| rule.id.into()).unique().collect(),
            causes: causes.collect(),
        }
    }
}
