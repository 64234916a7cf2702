//! One contestant's results, arranged by what they cost. Each contestant-facing format lays this
//! out.

use super::scoreboard::out_of;
use super::summary;
use crate::base::text::{counted, printable_line};
use crate::record::{EnteredGrade, Verdict};
use crate::report::disclosure::Disclosed;
use crate::report::view::{Entry, Item, Standing, View, count_verdicts};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// What one contestant is told.
pub struct Feedback<'a> {
    /// Of what is disclosed, and no more.
    pub view: View<'a>,
    disclosed: &'a Disclosed<'a>,
}

/// One group of a puzzle's cases, or all of them.
pub struct Section<'a> {
    pub entry: &'a Entry<'a>,
    pub title: String,
    /// `None` for cases in no group, and for work that is not graded.
    pub points: Option<f64>,
    pub max: Option<f64>,
    /// Its results, hidden ones too.
    items: Vec<&'a Item<'a>>,
    /// The failures that can be shown: the commonest verdict first, and then the smallest input.
    pub failures: Vec<&'a Item<'a>>,
}

impl<'a> Feedback<'a> {
    pub fn new(disclosed: &'a Disclosed<'a>) -> Self {
        let view = disclosed.view();
        Self { view, disclosed }
    }

    pub fn standing(&self) -> &Standing<'a> {
        &self.view.standings[0]
    }

    /// `65 of 100 points; 12 of 20 cases passed`
    pub fn summary(&self) -> String {
        let standing = self.standing();
        let total = standing.entries.iter().map(|entry| entry.score.total).sum();
        let passed = |noun| format!("{} of {} passed", standing.passed(), counted(total, noun));
        match standing.total() {
            _ if total == 0 => "Not graded".to_owned(),
            _ if self.view.is_stress() => passed("puzzle"),
            Some(points) => format!("{}; {}", out_of(points, standing.max()), passed("case")),
            None => format!("No grade; {}", passed("case")),
        }
    }

    /// `Grade for Homework 3: 18.89 of 20`, for each column of the gradebook.
    pub fn grades(&self) -> Vec<String> {
        let entered = (self.view.run).entered_grades(&self.standing().submission.name);
        let line = |one: &EnteredGrade| format!("Grade for {}: {one}", printable_line(&one.column));
        entered.iter().map(line).collect()
    }

    /// What the contestant should know of how their files were taken, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        let (run, submission) = (self.view.run, self.standing().submission);
        let mut notes = Vec::from_iter(self.why_no_grade().map(str::to_owned));
        notes.extend(summary::why_not_run(&self.view));
        notes.extend(run.appeals.iter().map(|one| format!("On appeal, {one}.")));
        if submission.late {
            notes.push("This work was handed in late. No points are taken off here.".to_owned());
        }
        notes.extend(submission.notes.iter().map(|one| format!("Note: {one}.")));
        notes.extend(run.lost_files().map(|file| format!("{file}.")));
        notes.iter().map(|one| printable_line(one).into()).collect()
    }

    fn why_no_grade(&self) -> Option<&'static str> {
        let why = if self.view.run.is_excerpt() {
            "Only some of the cases were run, so this is no grade."
        } else if self.view.run.partial {
            "Grading was stopped before all the cases were run, so this is no grade."
        } else if summary::is_stopped_at_failure(&self.view) {
            "The program was not run on the cases after its first failure, so this is no grade."
        } else {
            "Part of this work was not graded. That part is not counted against it."
        };
        (!self.standing().is_graded()).then_some(why)
    }

    /// Why groups give less than their own cases earn, a sentence each.
    pub fn reasons(&self) -> Vec<String> {
        let mut reasons = Vec::new();
        for score in &self.view.run.scores {
            let sentence = |why| format!("In {}, {}.", score.puzzle, printable_line(why));
            reasons.extend(score.reasons().map(sentence));
        }
        reasons
    }

    /// Every section, with the one that costs most first.
    pub fn sections(&self) -> Vec<Section<'_>> {
        let sections_of = |entry| sections_of(entry, self.disclosed);
        let mut sections: Vec<_> = self.view.entries().flat_map(sections_of).collect();
        sections.sort_by(|left, right| right.cost().total_cmp(&left.cost()));
        // A case may be in several groups, and a compile error is the same on every case.
        let mut shown = FxHashSet::default();
        for section in &mut sections {
            (section.failures).retain(|item| shown.insert((item.puzzle, failure_title(item))));
        }
        sections
    }
}

/// What a failure is listed under.
pub fn failure_title<'a>(item: &Item<'a>) -> &'a str {
    match item.is_unbuilt() {
        true => "every case",
        false => item.title,
    }
}

/// Whether there is more to say of it than its verdict.
fn is_open(item: &Item<'_>) -> bool {
    item.is_unbuilt() || !item.is_hidden()
}

fn sections_of<'a>(entry: &'a Entry<'a>, disclosed: &Disclosed<'_>) -> Vec<Section<'a>> {
    let (score, puzzle) = (entry.score, &entry.score.puzzle);
    let all_failures = entry.failures();
    let section = |title: &str, points, max, has: &dyn Fn(&Item<'_>) -> bool| {
        let mut failures = all_failures.clone();
        failures.retain(|item| has(item) && is_open(item));
        let counts = count_verdicts(failures.iter().copied());
        failures.sort_by_key(|item| (Reverse(counts[&item.verdict]), item.verdict));
        Section {
            entry,
            title: printable_line(title).into_owned(),
            points,
            max,
            items: entry.items.iter().filter(|item| has(item)).collect(),
            failures,
        }
    };
    if score.groups.len() <= 1 || !entry.has_program {
        return vec![section(puzzle.as_str(), score.points, score.max, &|_| true)];
    }

    let mut sections = Vec::new();
    for group in &score.groups {
        let title = format!("{puzzle}: {}", group.name);
        let has = |item: &Item<'_>| disclosed.is_in_group(item, &group.name);
        sections.push(section(&title, group.points, group.max, &has));
    }
    let names = || score.groups.iter().map(|group| &group.name);
    let is_in_none = |item: &Item<'_>| !names().any(|name| disclosed.is_in_group(item, name));
    let title = format!("{puzzle}: cases without points");
    let rest = section(&title, None, None, &is_in_none);
    sections.extend((!rest.items.is_empty()).then_some(rest));
    sections
}

impl Section<'_> {
    /// The points that were lost on it.
    pub fn cost(&self) -> f64 {
        (self.points.zip(self.max)).map_or(0.0, |(points, max)| (max - points).max(0.0))
    }

    /// Whether every one of its cases was judged and passed.
    pub fn is_passed(&self) -> bool {
        let is_fine =
            |item: &&Item<'_>| matches!(item.verdict, Verdict::Accepted | Verdict::CaseError);
        !self.items.is_empty() && self.items.iter().all(is_fine)
    }

    pub fn has_passed_any(&self) -> bool {
        self.items
            .iter()
            .any(|item| item.verdict == Verdict::Accepted)
    }

    pub fn hidden_cases(&self) -> usize {
        self.items.iter().filter(|item| item.is_hidden()).count()
    }

    /// Its open cases, without points, unless there is nothing to say of them.
    pub fn open_part(&self) -> Option<Self> {
        let mut items = self.items.clone();
        items.retain(|item| is_open(item));
        (!items.is_empty()).then(|| Self {
            entry: self.entry,
            title: format!("{} (open cases)", self.title),
            points: None,
            max: None,
            items,
            failures: self.failures.clone(),
        })
    }

    /// `35 of 70 points`, or why there are none.
    pub fn score(&self) -> String {
        match self.points {
            Some(points) => out_of(points, self.max),
            None if self.entry.is_graded() => "no points".to_owned(),
            None => "not graded".to_owned(),
        }
    }

    /// `3 of 5 cases passed, 2 wrong answer; it has 4 hidden cases`
    pub fn outcome(&self) -> String {
        let (all, hidden) = (self.items.len(), self.hidden_cases());
        if all == 0 || self.entry.trial.is_some() {
            return match hidden {
                0 => self.entry.state().to_owned(),
                _ => format!("{}, on a hidden input", self.entry.state()),
            };
        }
        let mut counts = count_verdicts(self.items.iter().copied());
        let passed = counts.remove(&Verdict::Accepted).unwrap_or(0);
        let broken = counts.remove(&Verdict::CaseError).unwrap_or(0);
        let mut text = format!("{passed} of {} passed", counted(all - broken, "case"));
        for (verdict, count) in counts {
            text += &format!(", {count} {verdict}");
        }
        match hidden {
            0 => {}
            _ if hidden == all => text += " (all hidden)",
            _ => text += &format!("; it has {}", counted(hidden, "hidden case")),
        }
        match broken {
            0 => text,
            _ if broken == all => "its cases are broken, and do not count".to_owned(),
            _ => format!("{text}; {} left out", counted(broken, "broken case")),
        }
    }
}
