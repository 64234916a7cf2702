//! `report.html`: the whole run.

use super::data;
use super::mark::Mark;
use crate::base::text::{counted, printable, printable_line};
use crate::record::{Change, Containment};
use crate::report::view::standing::Entry;
use crate::report::view::{CommonMistake, View};
use crate::report::wording::failure::FailureCard;
use crate::report::wording::remarks::Remarks;
use crate::report::wording::scoreboard::PointsColumn;
use askama::Template;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// How many entries of a ranking, and how many names, show before "more" is opened.
const MAX_MISTAKES: usize = 10;
const MAX_NAMES: usize = 6;
const MAX_HARDEST: usize = 8;
const MAX_LISTED: usize = 1000;

/// A case, and how many of the programs that were run on it failed.
#[derive(Default)]
struct HardCase {
    case: String,
    failed: usize,
    of: usize,
}

/// A list of sentences that can be folded away.
struct List {
    title: String,
    entries: Vec<String>,
}

#[derive(Template)]
#[template(path = "teacher.html")]
struct Page<'v, 'a> {
    view: &'v View<'a>,
    title: &'static str,
    summary: String,
    /// The feedback pages' file names, in the order of the standings.
    links: &'v [String],
    notices: Vec<String>,
    /// `None` without a baseline.
    new_failures: Option<&'a [Change]>,
    points: Vec<PointsColumn<'a>>,
    mistakes: Vec<CommonMistake<'a>>,
    hardest: Vec<HardCase>,
    lists: Vec<List>,
    footer: String,
    json: String,
}

impl<'a> Page<'_, 'a> {
    fn add_list(&mut self, title: &str, mut all: impl Iterator<Item = String>) {
        let mut entries: Vec<_> = all
            .by_ref()
            .take(MAX_LISTED)
            .map(|entry| printable(&entry).into_owned())
            .collect();
        if entries.is_empty() {
            return;
        }
        let more = all.count();
        let title = format!("{title} ({})", entries.len() + more);
        if more > 0 {
            entries.push(format!("… and {more} more in report.json"));
        }
        self.lists.push(List { title, entries });
    }

    fn add_lists(&mut self) {
        let view = self.view;
        let submissions = view.run.submissions.iter();
        let skipped = submissions.flat_map(|submission| &submission.skipped);
        for (title, is_lost) in [
            ("Could not be graded", true),
            ("Other files, not graded", false),
        ] {
            let files = skipped
                .clone()
                .filter(|file| file.needs_attention == is_lost);
            self.add_list(
                title,
                files.map(|file| format!("{}: {}", file.file, file.reason)),
            );
        }
        let obstacles = view.obstacles().into_iter().map(|item| {
            let evidence = FailureCard::new(view, item).plain_text();
            format!("{}: {evidence}", item.culprit())
        });
        self.add_list("Could not be judged", obstacles);
        for Remarks { title, lines, .. } in view.remarks() {
            self.add_list(title, lines.into_iter());
        }
        // The new failures have a place of their own.
        let baseline = view.run.baseline.iter();
        for (title, changes) in baseline.flat_map(|changes| changes.groups().into_iter().skip(1)) {
            let sentences = changes.iter().map(|change| {
                format!("{}, {}: {}", change.submission, change.case, change.verdict)
            });
            self.add_list(&format!("Since the baseline: {title}"), sentences);
        }
    }

    fn mark(&self, entry: &Entry<'_>) -> Mark {
        Mark::of(self.view, entry.worst)
    }

    fn has_new_failure(&self, entry: &Entry<'a>) -> bool {
        self.new_failures.is_some() && entry.items.iter().any(|&item| self.view.is_new(item))
    }
}

/// Writes `report.html`. `links` are the names of the feedback pages, in the order of the
/// standings.
pub fn write(view: &View<'_>, links: &[String], mut file: impl Write) -> io::Result<()> {
    let data = data::collect(view);
    let baseline = view.run.baseline.as_ref();
    let mut page = Page {
        view,
        title: if view.is_stress() {
            "Stress report"
        } else {
            "Grading report"
        },
        summary: view.summary(),
        links,
        notices: view.caveats(),
        new_failures: baseline.map(|changes| &*changes.newly_failing),
        points: PointsColumn::for_table(view),
        mistakes: Vec::new(),
        hardest: Vec::new(),
        lists: Vec::new(),
        footer: super::footer(view),
        json: data::script_json(&data)?,
    };
    if let Some(programs) = view.programs_summary() {
        page.summary = format!("{programs}. {}", page.summary);
    }
    if data.left_out > 0 {
        page.notices.push(format!(
            "To keep this page small, it leaves out the details of {}. \
             Each program's smallest failures come first; report.json has all.",
            counted(data.left_out, "failure")
        ));
    }
    if let Some(caveat) = view.run.sandbox.as_ref().and_then(Containment::caveat) {
        page.notices.push(format!("Note: {caveat}."));
    }
    if !view.run.hidden_cases.is_empty() {
        let notice = "This page shows the hidden cases. Give contestants their own pages only.";
        page.notices.push(notice.to_owned());
    }
    if view.standings.len() > 1 && !view.is_by_folder() {
        page.mistakes = view.common_mistakes();
        if !view.is_stress() {
            page.hardest = hardest(view);
        }
    }
    page.add_lists();
    page.write_into(&mut file)
}

/// The cases that the most programs were run on and failed.
fn hardest(view: &View<'_>) -> Vec<HardCase> {
    let mut by_case: BTreeMap<&str, HardCase> = BTreeMap::new();
    for item in view
        .items()
        .filter(|item| item.verdict().is_of_an_execution())
    {
        let new = || HardCase {
            case: printable_line(item.title()).into_owned(),
            ..HardCase::default()
        };
        let counts = by_case.entry(item.title()).or_insert_with(new);
        counts.failed += usize::from(item.verdict().is_failure());
        counts.of += 1;
    }
    let mut hardest: Vec<_> = by_case
        .into_values()
        .filter(|case| case.failed > 0)
        .collect();
    hardest.sort_by_key(|case| Reverse(case.failed));
    hardest.truncate(MAX_HARDEST);
    hardest
}
