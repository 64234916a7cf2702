//! `report.html` and the feedback pages: one file each, with their style, script and data inside.

mod data;
mod mark;

use super::card::FailureCard;
use super::standing::{Entry, Standing};
use super::view::{CommonMistake, View};
use crate::limits::Limits;
use crate::record::{Changes, Containment};
use crate::text::{counted, printable, printable_line};
use askama::Template;
use mark::Mark;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

const MAX_MISTAKES: usize = 10;
const MAX_HARDEST: usize = 8;
const MAX_LISTED: usize = 100;
const MAX_OWN_LIMITS: usize = 20;

/// Whom a page is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Teacher,
    /// The page shows nothing of the others, and none of the teacher's files.
    Contestant,
}

impl Audience {
    /// How many bytes the details of failures may take.
    fn room_for_cards(self) -> usize {
        match self {
            Self::Teacher => 10_000_000,
            Self::Contestant => 300_000,
        }
    }
}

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
#[template(path = "page.html")]
struct Page<'v, 'a> {
    view: &'v View<'a>,
    title: String,
    summary: String,
    is_feedback: bool,
    standings: &'v [Standing<'a>],
    /// The feedback pages' file names, in the order of `standings`.
    links: &'v [String],
    notices: Vec<String>,
    mistakes: Vec<CommonMistake<'a>>,
    hardest: Vec<HardCase>,
    lists: Vec<List>,
    footer: String,
    json: String,
}

impl<'v, 'a> Page<'v, 'a> {
    fn new(
        view: &'v View<'a>,
        standings: &'v [Standing<'a>],
        audience: Audience,
    ) -> io::Result<Self> {
        let data = data::collect(view, standings, audience);
        let mut notices = view.caveats();
        if data.left_out > 0 {
            notices.push(format!(
                "To keep this page small, it leaves out the details of {}. \
                 Each program's smallest failures come first; report.json has all.",
                counted(data.left_out, "failure")
            ));
        }
        let mut page = Self {
            view,
            title: String::new(),
            summary: String::new(),
            is_feedback: audience == Audience::Contestant,
            standings,
            links: &[],
            notices,
            mistakes: Vec::new(),
            hardest: Vec::new(),
            lists: Vec::new(),
            footer: footer(view),
            json: data::script_json(&data)?,
        };
        let skipped = standings
            .iter()
            .flat_map(|standing| &standing.submission.skipped);
        page.add_list(
            "Files that were not graded",
            skipped.map(|file| format!("{}: {}", file.file, file.reason)),
        );
        Ok(page)
    }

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

    fn mark(&self, entry: &Entry<'_>) -> Mark {
        Mark::of(self.view, entry.worst)
    }
}

/// Writes `report.html`. `links` are the names of the feedback pages, in the order of the
/// standings.
pub fn write_report(view: &View<'_>, links: &[String], mut file: impl Write) -> io::Result<()> {
    let mut page = Page::new(view, &view.standings, Audience::Teacher)?;
    page.title = if view.is_stress() {
        "Stress report"
    } else {
        "Grading report"
    }
    .to_owned();
    page.summary = view.summary();
    if let Some(programs) = view.programs_summary() {
        page.summary = format!("{programs}. {}", page.summary);
    }
    page.links = links;
    if let Some(caveat) = view.run.sandbox.as_ref().and_then(Containment::caveat) {
        page.notices.push(format!("Note: {caveat}."));
    }
    if view.standings.len() > 1 && !view.is_by_folder() {
        page.mistakes = view.common_mistakes();
        if !view.is_stress() {
            page.hardest = hardest(view);
        }
    }
    let obstacles = view.obstacles().into_iter();
    let sentences = obstacles.map(|item| {
        format!(
            "{}: {}",
            item.culprit(),
            FailureCard::new(view, item).plain_text()
        )
    });
    page.add_list("Could not be judged", sentences);
    for (title, lines) in view.unmatched() {
        page.add_list(title, lines.into_iter());
    }
    for (title, changes) in view.run.baseline.iter().flat_map(Changes::groups) {
        let sentences = changes
            .iter()
            .map(|change| format!("{}, {}: {}", change.submission, change.case, change.verdict));
        page.add_list(&format!("Since the baseline: {title}"), sentences);
    }
    page.write_into(&mut file)
}

/// Writes one contestant's own page.
pub fn write_feedback(
    own: &super::disclosure::Disclosed,
    puzzles: &crate::puzzle::Puzzles,
    mut file: impl Write,
) -> io::Result<()> {
    let view = &View::new(own.run(), puzzles);
    let standing = &view.standings[0];
    let mut page = Page::new(view, std::slice::from_ref(standing), Audience::Contestant)?;
    page.title = format!("Feedback for {}", standing.name());
    let noun = if view.is_stress() { "puzzle" } else { "case" };
    page.summary = match standing.entries.iter().map(|entry| entry.score.total).sum() {
        0 => "Not graded".to_owned(),
        total => format!("{} of {} passed", standing.passed(), counted(total, noun)),
    };
    if !standing.is_graded() {
        page.notices.push(
            "Part of this work could not be graded. That part is not counted against it."
                .to_owned(),
        );
    }
    page.write_into(&mut file)
}

fn footer(view: &View<'_>) -> String {
    let settings = &view.run.settings;
    let mut text = String::new();
    let mut add = |scope: &str, limits: Limits| {
        text += &format!(
            "Limits{scope}: {} of CPU time, {} of memory, {} of output. ",
            limits.time_ms, limits.memory_mib, limits.output_mib
        );
    };
    let puzzles = &view.run.puzzles;
    let has_usual = puzzles.is_empty() || puzzles.iter().any(|size| size.limits.is_none());
    if let Some(limits) = settings.limits.filter(|_| has_usual) {
        add("", limits);
    }
    let own = puzzles
        .iter()
        .filter_map(|size| Some((&size.puzzle, size.limits?)));
    for (puzzle, limits) in own.take(MAX_OWN_LIMITS) {
        add(&format!(" for {puzzle}"), limits);
    }
    if let Some(seed) = settings.seed {
        text += &format!("Seed {}. ", seed.0);
    }
    text + &format!("Made by tilejudge {}.", printable_line(&view.run.tilejudge))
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
