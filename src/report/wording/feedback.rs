//! One contestant's results, arranged by what they cost. Each contestant-facing format lays this
//! out.

use crate::base::text::{counted, printable_line, rounded};
use crate::puzzle::Puzzles;
use crate::record::{EnteredGrade, Group, GroupScore, Member, Verdict};
use crate::report::disclosure::Disclosed;
use crate::report::view::View;
use crate::report::view::item::Item;
use crate::report::view::standing::{Entry, Standing};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// What one contestant is told.
pub struct Feedback<'a> {
    /// Of what is disclosed, and no more.
    pub view: View<'a>,
}

/// One group of a puzzle's cases, or all of them.
pub struct Section<'v, 'a> {
    pub entry: &'v Entry<'a>,
    pub title: String,
    /// `None` for cases in no group, and for work that is not graded.
    pub points: Option<f64>,
    pub max: Option<f64>,
    /// Its results, hidden ones too.
    items: Vec<Item<'a>>,
    /// The failures that can be shown: the commonest verdict first, and then the smallest input.
    pub failures: Vec<Item<'a>>,
}

impl<'a> Feedback<'a> {
    /// The feedback on what is disclosed of a run.
    pub fn new(own: &'a Disclosed, puzzles: &'a Puzzles) -> Self {
        Self {
            view: View::new(own.run(), puzzles),
        }
    }

    /// The contestant.
    pub fn standing(&self) -> &Standing<'a> {
        &self.view.standings[0]
    }

    /// `65 of 100 points; 12 of 20 cases passed`
    pub fn summary(&self) -> String {
        let standing = self.standing();
        let noun = if self.view.is_stress() {
            "puzzle"
        } else {
            "case"
        };
        let passed = match standing.entries.iter().map(|entry| entry.score.total).sum() {
            0 => return "Not graded".to_owned(),
            total => format!("{} of {} passed", standing.passed(), counted(total, noun)),
        };
        match standing.total() {
            _ if self.view.is_stress() => passed,
            Some(total) => format!("{}; {passed}", out_of(total, standing.max())),
            None => format!("No grade; {passed}"),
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
        let standing = self.standing();
        let mut notes = Vec::new();
        notes.extend(self.why_no_grade().map(str::to_owned));
        notes.extend(self.view.why_not_run());
        for appeal in &self.view.run.appeals {
            notes.push(format!("On appeal, {appeal}."));
        }
        if standing.submission.late {
            notes.push("This work was handed in late. No points are taken off here.".to_owned());
        }
        notes.extend(
            standing
                .submission
                .notes
                .iter()
                .map(|note| format!("Note: {note}.")),
        );
        let lost = standing.submission.skipped.iter();
        for file in lost.filter(|file| file.needs_attention) {
            notes.push(format!("{}: {}.", file.file, file.reason));
        }
        notes
            .iter()
            .map(|note| printable_line(note).into_owned())
            .collect()
    }

    fn why_no_grade(&self) -> Option<&'static str> {
        let run = self.view.run;
        let is_stopped = run.settings.fail_fast
            && (self.standing().items()).any(|item| item.verdict().is_failure());
        match self.standing().is_graded() {
            true => None,
            _ if run.is_excerpt() => Some("Only some of the cases were run, so this is no grade."),
            _ if run.partial => {
                Some("Grading was stopped before all the cases were run, so this is no grade.")
            }
            _ if is_stopped => Some(
                "The program was not run on the cases after its first failure, so this is no grade.",
            ),
            _ => Some("Part of this work was not graded. That part is not counted against it."),
        }
    }

    /// Why groups give less than their own cases earn, a sentence each.
    pub fn reasons(&self) -> Vec<String> {
        let mut reasons = Vec::new();
        for Entry { score, .. } in &self.standing().entries {
            for reason in score.reasons() {
                reasons
                    .push(printable_line(&format!("In {}, {reason}.", score.puzzle)).into_owned());
            }
        }
        reasons
    }

    /// Every section, with the one that costs most first.
    pub fn sections(&self) -> Vec<Section<'_, 'a>> {
        let entries = self.standing().entries.iter();
        let mut sections: Vec<_> = entries.flat_map(|entry| self.sections_of(entry)).collect();
        sections.sort_by(|left, right| right.cost().total_cmp(&left.cost()));
        // A case may be in several groups, and a compile error is the same on every case.
        let mut shown = FxHashSet::default();
        for section in &mut sections {
            section.failures.retain(|item| {
                let case = Some(item.title()).filter(|_| item.verdict() != Verdict::CompileError);
                shown.insert((item.puzzle(), case))
            });
        }
        sections
    }

    fn sections_of<'v>(&'v self, entry: &'v Entry<'a>) -> Vec<Section<'v, 'a>> {
        let score = entry.score;
        let mut failures = self.view.failures(entry);
        failures
            .retain(|&item| item.verdict() == Verdict::CompileError || !self.view.is_hidden(item));
        let section = |title: String, points, max, has: &dyn Fn(&str) -> bool| {
            let own = |items: &[Item<'a>]| -> Vec<_> {
                items
                    .iter()
                    .copied()
                    .filter(|item| has(item.title()))
                    .collect()
            };
            let mut failures = own(&failures);
            let counts = count_verdicts(failures.iter().copied());
            failures.sort_by_key(|item| (Reverse(counts[&item.verdict()]), item.verdict()));
            Section {
                entry,
                title: printable_line(&title).into_owned(),
                points,
                max,
                items: own(&entry.items),
                failures,
            }
        };
        if score.groups.len() <= 1 || !entry.has_program {
            return vec![section(
                score.puzzle.to_string(),
                score.points,
                score.max,
                &|_| true,
            )];
        }

        let mut sizes = self.view.run.puzzles.iter();
        let size = sizes.find(|size| size.puzzle == score.puzzle);
        let mut sections = Vec::new();
        let mut grouped = FxHashSet::default();
        for GroupScore {
            name, points, max, ..
        } in &score.groups
        {
            let cases = size
                .map(|size| cases_of(&size.groups, name))
                .unwrap_or_default();
            let title = format!("{}: {name}", score.puzzle);
            sections.push(section(title, *points, *max, &|case| cases.contains(case)));
            grouped.extend(cases);
        }
        let title = format!("{}: cases without points", score.puzzle);
        let rest = section(title, None, None, &|case| !grouped.contains(case));
        if !rest.items.is_empty() {
            sections.push(rest);
        }
        sections
    }
}

impl<'a> Section<'_, 'a> {
    /// The points that were lost on it.
    pub fn cost(&self) -> f64 {
        match (self.points, self.max) {
            (Some(points), Some(max)) => (max - points).max(0.0),
            _ => 0.0,
        }
    }

    /// Whether every one of its cases was judged and passed.
    pub fn is_passed(&self) -> bool {
        let is_accepted = |item: &Item<'_>| item.verdict() == Verdict::Accepted;
        let mut judged = self
            .items
            .iter()
            .filter(|item| item.verdict() != Verdict::CaseError);
        !self.items.is_empty() && judged.all(is_accepted)
    }

    /// Whether its points tell anything of a hidden case.
    pub fn has_hidden_cases(&self, view: &View<'a>) -> bool {
        self.items.iter().any(|&item| view.is_hidden(item))
    }

    /// Its open cases, without points, unless there is nothing to say of them.
    pub fn open_part(&self, view: &View<'a>) -> Option<Self> {
        let mut items = self.items.clone();
        items.retain(|&item| !view.is_hidden(item) || item.verdict() == Verdict::CompileError);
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

    /// `3 of 5 passed; 2 wrong answer. 4 are hidden.`
    pub fn outcome(&self, view: &View<'a>) -> String {
        if let [Item::Trial(..)] | [] = self.items[..] {
            let state = view.state(self.entry);
            return match self.items.first() {
                Some(&item) if view.is_hidden(item) => format!("{state}, on a hidden input"),
                _ => state.to_owned(),
            };
        }
        let mut counts = count_verdicts(self.items.iter().copied());
        let passed = counts.remove(&Verdict::Accepted).unwrap_or(0);
        let mut parts = vec![format!(
            "{passed} of {} passed",
            counted(self.items.len(), "case")
        )];
        parts.extend(
            counts
                .iter()
                .map(|(verdict, count)| format!("{count} {verdict}")),
        );
        let text = parts.join(", ");
        match self
            .items
            .iter()
            .filter(|&&item| view.is_hidden(item))
            .count()
        {
            0 => text,
            hidden if hidden == self.items.len() => format!("{text} (all hidden)"),
            hidden => format!("{text} ({hidden} hidden)"),
        }
    }
}

fn out_of(points: f64, max: Option<f64>) -> String {
    let max = max.map(|max| format!(" of {}", rounded(max)));
    format!("{}{} points", rounded(points), max.unwrap_or_default())
}

fn count_verdicts<'a>(items: impl Iterator<Item = Item<'a>>) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item.verdict()).or_default() += 1;
    }
    counts
}

/// The cases that lie right in the group called `name`, which is among `groups` at any depth.
fn cases_of<'a>(groups: impl IntoIterator<Item = &'a Group>, name: &str) -> FxHashSet<&'a str> {
    let mut cases = FxHashSet::default();
    for group in groups {
        for member in group.members.iter().flatten() {
            match member {
                Member::Case(case) if group.name == name => drop(cases.insert(&**case)),
                Member::Case(_) => {}
                Member::Group(inner) => cases.extend(cases_of([inner], name)),
            }
        }
    }
    cases
}
