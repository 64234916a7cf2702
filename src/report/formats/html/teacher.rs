//! `report.html`: the whole run.

use super::data::{Data, script_json};
use super::parts::{self, Mark};
use crate::base::text::{counted, printable, printable_line};
use crate::record::{Change, Containment, Verdict};
use crate::report::view::alike::{self, Alike, Mistake};
use crate::report::view::{Entry, Item, View, label};
use crate::report::wording::failure::FailureCard;
use crate::report::wording::remarks::{self, List};
use crate::report::wording::{scoreboard, summary};
use askama::Template;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// How many entries of a ranking, and how many names, show before "more" is opened.
const MAX_MISTAKES: usize = 10;
const MAX_NAMES: usize = 6;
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
    new_failures: Option<&'a [Change]>,
    mistakes: Vec<Mistake<'a>>,
    hardest: Vec<(&'a str, Tally)>,
    lists: Vec<List>,
    proposals: Vec<&'a Item<'a>>,
    json: String,
}

/// How many of the programs that were run on a case failed it.
#[derive(Default)]
struct Tally {
    failed: usize,
    of: usize,
}

/// `links` are the names of the feedback pages, in the order of the standings.
pub fn write(view: &View<'_>, links: &[String], file: &mut impl Write) -> io::Result<()> {
    let (run, data) = (view.run, Data::new(view));
    let obstacles = alike::obstacles(view);
    let obstacles = List::of("Could not be judged", obstacles.iter().map(obstacle));
    let mut page = Page {
        view,
        title: match view.is_stress() {
            true => "Stress report",
            false => "Grading report",
        },
        links,
        notices: notices(view, data.left_out),
        new_failures: run.baseline.as_ref().map(|all| &*all.newly_failing),
        mistakes: Vec::new(),
        hardest: Vec::new(),
        lists: obstacles.into_iter().chain(remarks::lists(run)).collect(),
        proposals: (view.entries().filter_map(Entry::proposal))
            .take(MAX_PROPOSALS)
            .collect(),
        json: script_json(&data)?,
    };
    if view.standings.len() > 1 && !view.is_by_folder() {
        page.mistakes = alike::mistakes(view);
        if !view.is_stress() {
            page.hardest = hardest(view);
        }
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

fn has_new_failure(entry: &Entry<'_>) -> bool {
    entry.items.iter().any(|item| item.is_new)
}

/// The cases that the most programs were run on and failed.
fn hardest<'a>(view: &View<'a>) -> Vec<(&'a str, Tally)> {
    let mut by_case: BTreeMap<&str, Tally> = BTreeMap::new();
    for item in view.items().filter(|one| one.verdict.is_of_an_execution()) {
        let tally = by_case.entry(item.title).or_default();
        tally.failed += usize::from(item.verdict.is_failure());
        tally.of += 1;
    }
    let failed = by_case.into_iter().filter(|(_, tally)| tally.failed > 0);
    let ranked = failed.sorted_by_key(|(_, tally)| Reverse(tally.failed));
    ranked.take(MAX_HARDEST).collect()
}
