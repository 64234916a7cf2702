//! `report.html`: the whole run.

use super::data::{Data, script_json};
use super::parts::{self, Mark};
use crate::base::text::{counted, printable, printable_line};
use crate::record::{Change, Containment, RunKind, Verdict};
use crate::report::view::alike::{self, Alike};
use crate::report::view::groups::{Group, groups};
use crate::report::view::{Entry, Item, View, label};
use crate::report::wording::failure::{FailureCard, would_accept};
use crate::report::wording::remarks::{self, List};
use crate::report::wording::{scoreboard, summary};
use askama::Template;
use itertools::Itertools;
use std::cmp::Reverse;
use std::io::{self, Write};

/// How many entries of a ranking, and how many names, show before "more" is opened.
const MAX_MISTAKES: usize = 6;
const MAX_NAMES: usize = 12;
const MAX_HARDEST: usize = 8;
const MAX_LISTED: usize = 1000;
const MAX_PROPOSALS: usize = 100;

#[derive(Template)]
#[template(path = "teacher.html")]
struct Page<'a> {
    view: &'a View<'a>,
    title: &'static str,
    /// The feedback pages' file names, in the order of the standings.
    links: &'a [String],
    notices: Vec<String>,
    /// `None` without a baseline.
    new_failures: Option<Vec<&'a Change>>,
    groups: Vec<Group<'a>>,
    hardest: Vec<(&'a str, Tally)>,
    lists: Vec<List>,
    proposals: Vec<&'a Item<'a>>,
    json: String,
}

/// How many programs did not pass a case.
struct Tally {
    failed: usize,
    of: usize,
}

/// `links` are the names of the feedback pages, in the order of the standings.
pub fn write(view: &View<'_>, links: &[String], file: &mut impl Write) -> io::Result<()> {
    let (run, data) = (view.run, Data::new(view));
    let obstacles = alike::obstacles(view);
    let obstacles = List::urgent("Could not be judged", obstacles.iter().map(obstacle));
    let mut page = Page {
        view,
        title: match view.is_stress() {
            true => "Stress report",
            false => "Grading report",
        },
        links,
        notices: notices(view, data.left_out),
        new_failures: run
            .baseline
            .as_ref()
            .map(|all| distinct(&all.newly_failing)),
        groups: groups(view),
        hardest: Vec::new(),
        lists: obstacles.into_iter().chain(remarks::lists(run)).collect(),
        proposals: (view.entries().filter_map(Entry::proposal))
            .take(MAX_PROPOSALS)
            .collect(),
        json: script_json(&data)?,
    };
    if view.standings.len() > 1 && !view.is_by_folder() && !view.is_stress() {
        page.hardest = hardest(view);
    }
    page.write_into(file)
}

fn notices(view: &View<'_>, left_out: usize) -> Vec<String> {
    let mut notices = summary::caveats(view);
    if left_out > 0 {
        notices.push(format!(
            "To keep this page small, it leaves out the details of {}. \
             Each program's smallest failures come first; report.json has all.",
            counted(left_out, "failure")
        ));
    }
    let caveat = view.run.sandbox.as_ref().and_then(Containment::caveat);
    notices.extend(caveat.map(|caveat| format!("Note: {caveat}.")));
    if !view.run.hidden_cases.is_empty() {
        let notice = "This page shows the hidden cases. Give contestants their own pages only.";
        notices.push(notice.to_owned());
    }
    notices
}

fn obstacle(alike: &Alike<'_>) -> String {
    let evidence = FailureCard::new(alike.items[0]).plain_text();
    format!("{}: {evidence}", printable_line(&alike.subject()))
}

/// What the page's address calls the case of a failure.
fn address_of<'a>(item: &Item<'a>) -> &'a str {
    match item.run.kind {
        RunKind::Stress => item.puzzle.as_str(),
        _ => item.title,
    }
}

fn has_new_failure(entry: &Entry<'_>) -> bool {
    entry.items.iter().any(|item| item.is_new)
}

/// A compile error fails every case, and is listed once.
fn distinct(changes: &[Change]) -> Vec<&Change> {
    let key = |change: &&Change| {
        (
            change.submission.clone(),
            (change.verdict != Verdict::CompileError).then(|| change.case.clone()),
        )
    };
    changes.iter().unique_by(key).collect()
}

/// The cases that the most programs fail. Of those that the same programs fail, it has the smallest.
fn hardest<'a>(view: &'a View<'a>) -> Vec<(&'a str, Tally)> {
    let usable = view
        .items()
        .filter(|item| item.verdict != Verdict::CaseError);
    let tally = |(case, items): (&'a str, Vec<&'a Item<'a>>)| {
        let failed = items
            .iter()
            .filter(|item| item.verdict != Verdict::Accepted)
            .collect_vec();
        let ran = failed
            .iter()
            .find(|item| item.verdict.is_of_an_execution())?;
        let who = failed
            .iter()
            .map(|item| (item.puzzle, item.submission))
            .collect_vec();
        Some(((Reverse(who.len()), ran.effort(), case), who, items.len()))
    };
    let tallies = usable
        .into_group_map_by(|item| item.title)
        .into_iter()
        .filter_map(tally);
    let distinct = tallies.sorted().unique_by(|(_, who, _)| who.clone());
    let hardest = distinct.map(|((.., case), who, of)| {
        (
            case,
            Tally {
                failed: who.len(),
                of,
            },
        )
    });
    hardest.take(MAX_HARDEST).collect()
}
