//! Who shares a way of failing, so that a teacher knows what to go over.
//!
//! A program is grouped by the first of these that it has: a compiler's error, a named mistake or a
//! broken rule, a matter of form that explains all its failures, or else all that it does on the
//! cases that it fails. Programs with two named mistakes are in two groups.

use super::alike::gather;
use super::{Entry, Item, View};
use crate::base::compare::{Comparison, DifferenceKind};
use crate::base::digest::Digest;
use crate::base::text::clip;
use crate::record::{FailureGroup, Outcome, Run, Verdict};
use itertools::Itertools;

const MAX_QUOTED_CHARS: usize = 60;
const MAX_ERROR_CHARS: usize = 160;

pub struct Group<'a> {
    /// The failure that shows it best, for each of its programs.
    pub members: Vec<&'a Item<'a>>,
    /// The smallest of those.
    pub example: &'a Item<'a>,
    /// How many contestants have a program for the puzzle.
    pub of: usize,
    /// It is not yet safe to print.
    pub text: String,
    /// The strictest value of `compare` that would accept them all.
    pub accepted_by: Option<Comparison>,
}

/// What the programs of one group have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Bond<'a> {
    CompileError(String),
    /// With what it does.
    Mistake(&'a str),
    Form(DifferenceKind),
    /// The hash of what they do on each case that they fail.
    Conduct(Digest),
}

/// The groups as `report.json` has them. `run` must have its scores.
pub fn failure_groups(run: &Run) -> Vec<FailureGroup> {
    // A view of one program on very many cases is costly, and would give none.
    if !is_of_a_class(run) {
        return Vec::new();
    }
    let view = View::new(run);
    let stored = |group: Group<'_>| FailureGroup {
        puzzle: group.example.puzzle.clone(),
        submissions: group
            .members
            .iter()
            .map(|item| item.submission.to_owned())
            .collect(),
        case: group.case().map(str::to_owned),
        text: group.text,
    };
    groups(&view).into_iter().map(stored).collect()
}

/// The largest comes first. There are none unless the run is of a class.
pub fn groups<'a>(view: &'a View<'a>) -> Vec<Group<'a>> {
    if !is_of_a_class(view.run) {
        return Vec::new();
    }
    let with_program = view.entries().filter(|entry| entry.has_program);
    let programs = with_program.counts_by(|entry| &entry.score.puzzle);
    let all = gather(view.entries().flat_map(bonds), |(bond, item)| {
        (item.puzzle, bond.clone())
    });
    let group = |bonded: Vec<(Bond<'a>, &'a Item<'a>)>| {
        let (bond, members) = (
            &bonded[0].0,
            bonded.iter().map(|(_, item)| *item).collect_vec(),
        );
        let example = *members.iter().min_by_key(|item| item.effort())?;
        let modes = members.iter().map(|item| item.sole_fault?.accepted_by);
        // One program's outputs say nothing that its own failure does not.
        let is_shared = members.len() > 1 || matches!(bond, Bond::Mistake(_) | Bond::Form(_));
        is_shared.then(|| Group {
            text: bond.text(example),
            accepted_by: Comparison::loosest(modes),
            of: programs[example.puzzle],
            members: members.clone(),
            example,
        })
    };
    all.filter_map(group).collect()
}

fn is_of_a_class(run: &Run) -> bool {
    run.submissions.len() > 1 && !run.settings.by_folder
}

impl<'a> Group<'a> {
    pub fn case(&self) -> Option<&'a str> {
        let item = self.example;
        (item.finding.is_none() && !item.is_unbuilt()).then_some(item.title)
    }
}

/// What a program has to share, each with its smallest failure that shows it.
fn bonds<'a>(entry: &'a Entry<'a>) -> Vec<(Bond<'a>, &'a Item<'a>)> {
    let mut failures = entry.failures();
    failures.extend(
        entry
            .more_findings
            .iter()
            .filter(|item| !item.is_proposal()),
    );
    let Some(&smallest) = failures.first() else {
        return Vec::new();
    };
    if smallest.is_unbuilt() {
        let error = first_error(smallest.message.unwrap_or_default());
        return vec![(Bond::CompileError(error), smallest)];
    }
    let named = |&item: &&'a Item<'a>| {
        mistakes(item)
            .into_iter()
            .map(move |one| (Bond::Mistake(one), item))
    };
    let named = failures
        .iter()
        .flat_map(named)
        .unique_by(|(bond, _)| bond.clone())
        .collect_vec();
    if !named.is_empty() {
        return named;
    }
    let form = |item: &'a Item<'a>| Some((item.outcome.difference.as_ref()?.kind, item));
    let gravest = failures
        .iter()
        .copied()
        .filter_map(form)
        .min_by_key(|(kind, _)| *kind);
    failures.retain(|item| item.outcome.difference.is_none());
    match failures.first() {
        Some(&smallest) => {
            let conduct = failures
                .into_iter()
                .sorted_by_key(|item| item.title)
                .map(conduct);
            vec![(Bond::Conduct(Digest::of(conduct)), smallest)]
        }
        None => Vec::from_iter(gravest.map(|(kind, item)| (Bond::Form(kind), item))),
    }
}

/// What each named mistake does that explains a failure or, where none is named, each broken rule.
fn mistakes<'a>(item: &Item<'a>) -> Vec<&'a str> {
    match item.mistake_ids() {
        [] => (item.causes().into_iter())
            .filter(|cause| cause.rule.is_some())
            .map(|cause| &*cause.summary)
            .collect(),
        ids => (ids.iter())
            .map(|id| item.mistake(id).map_or(&**id, |mistake| mistake.summary))
            .collect(),
    }
}

/// What a program does on one input, however it spaces its output.
fn conduct(item: &Item<'_>) -> Digest {
    let input = item.finding.map_or(item.title, |finding| &finding.input);
    let sign = match item.verdict {
        Verdict::WrongAnswer => match item
            .outcome
            .actual
            .as_deref()
            .and_then(Outcome::plain_output)
        {
            Some(output) => output.split_whitespace().join(" "),
            None => format!("{:?}", (item.outcome.output_digest, &item.outcome.actual)),
        },
        Verdict::RuntimeError => crash(item),
        _ if item.outcome.deadlock => "deadlock".to_owned(),
        _ => String::new(),
    };
    Digest::of([input, item.verdict.label(), &sign])
}

/// The name of the exception, or else how the program ended.
fn crash(item: &Item<'_>) -> String {
    let stderr = item.outcome.stderr.as_deref().unwrap_or_default();
    let is_exception = |word: &&str| {
        ["Error", "Exception"]
            .iter()
            .any(|end| word.len() > end.len() && word.ends_with(end))
    };
    let words = stderr
        .lines()
        .filter(|line| !line.starts_with(' '))
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    match words.rev().find(is_exception) {
        Some(name) => name.to_owned(),
        None => item.message.unwrap_or_default().to_owned(),
    }
}

/// A compiler's first complaint, without its place.
fn first_error(message: &str) -> String {
    let after_place = |line: &str| {
        let at = line.to_ascii_lowercase().find("error")?;
        let start = line[..at].rfind(' ').map_or(0, |space| space + 1);
        line[at..].contains(": ").then(|| line[start..].to_owned())
    };
    let mut lines = message.lines().filter(|line| !line.starts_with(' '));
    // The linker says what is missing before it says that it has failed.
    let undefined = message
        .lines()
        .find_map(|line| Some(line[line.find("undefined reference")?..].to_owned()));
    undefined
        .or_else(|| lines.find_map(after_place))
        .unwrap_or_else(|| message.to_owned())
}

impl Bond<'_> {
    fn text(&self, example: &Item<'_>) -> String {
        match self {
            Self::CompileError(error) => {
                format!("the same compile error: {}", clip(error, MAX_ERROR_CHARS))
            }
            Self::Mistake(summary) => (*summary).to_owned(),
            Self::Form(kind) => {
                let own = example
                    .outcome
                    .difference
                    .as_ref()
                    .map_or("", |one| one.advice());
                format!("{}; for example, {own}", kind.summary())
            }
            Self::Conduct(_) => match example.verdict {
                _ if example.outcome.deadlock => {
                    "it and the judge wait for each other, as when it does not flush".to_owned()
                }
                Verdict::WrongAnswer if example.outcome.transcript.is_some() => {
                    let last_words = example.message.and_then(|text| text.lines().last());
                    format!(
                        "the same objection: {}",
                        clip(last_words.unwrap_or_default(), MAX_ERROR_CHARS)
                    )
                }
                Verdict::WrongAnswer => {
                    format!("the same wrong outputs{}", first_difference(example))
                }
                Verdict::RuntimeError => format!("the same crash: {}", crash(example)),
                verdict => format!("{verdict} on the same cases"),
            },
        }
    }
}

/// `: "2" for "2.5"`, if there is a diff.
fn first_difference(item: &Item<'_>) -> String {
    let diff = item.outcome.diff.as_deref().unwrap_or_default();
    let changed = diff.lines().skip_while(|row| !row.starts_with(['-', '+']));
    let hunk = changed.take_while(|row| row.starts_with(['-', '+']));
    let first = |sign| {
        Some(format!(
            "\"{}\"",
            clip(
                hunk.clone().find_map(|row| row.strip_prefix(sign))?,
                MAX_QUOTED_CHARS
            )
        ))
    };
    match (first("+ "), first("- ")) {
        (Some(own), Some(wanted)) => format!(": {own} for {wanted}"),
        (Some(own), None) => format!(", with the extra line {own}"),
        (None, Some(wanted)) => format!(", without the line {wanted}"),
        (None, None) => String::new(),
    }
}
