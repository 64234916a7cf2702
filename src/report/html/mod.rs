//! `report.html` and the feedback pages: one file each, with their style, script and data inside.

mod data;

use super::view::{Common, Item, Standing, View};
use crate::record::{Containment, Verdict};
use crate::text::{counted, printable_line};
use askama::Template;
use std::io::{self, Write};
use std::path::PathBuf;

const REPORT_DETAIL_BYTES: usize = 10_000_000;
const FEEDBACK_DETAIL_BYTES: usize = 300_000;
const MAX_MISTAKES: usize = 10;
const MAX_HARDEST: usize = 8;
const MAX_LISTED: usize = 100;

struct Hard {
    case: String,
    failed: usize,
    of: usize,
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'v, 'a> {
    view: &'v View<'a>,
    title: String,
    summary: String,
    /// A contestant's own page, which shows nothing of the others.
    is_feedback: bool,
    standings: &'v [Standing<'a>],
    /// The feedback pages' file names, in the order of `standings`.
    links: Vec<String>,
    notices: Vec<String>,
    mistakes: Vec<Common<'a>>,
    hardest: Vec<Hard>,
    /// Titled lists of sentences.
    lists: Vec<(String, Vec<String>)>,
    terms: String,
    json: String,
}

impl<'v, 'a> Page<'v, 'a> {
    fn new(
        view: &'v View<'a>,
        standings: &'v [Standing<'a>],
        is_feedback: bool,
    ) -> io::Result<Self> {
        let data = data::collect(
            view,
            standings,
            is_feedback,
            if is_feedback {
                FEEDBACK_DETAIL_BYTES
            } else {
                REPORT_DETAIL_BYTES
            },
        );
        let mut notices = view.caveats();
        if data.left_out > 0 {
            let left_out = counted(data.left_out, "failure");
            notices.push(format!("To keep this page small, it leaves out the details of {left_out}. Each program's smallest failures come first; report.json has all."));
        }
        let skipped = standings
            .iter()
            .flat_map(|standing| &standing.submission.skipped);
        let skipped = skipped.map(|file| format!("{}: {}", file.file, file.reason));
        let mut page = Self {
            view,
            title: String::new(),
            summary: String::new(),
            is_feedback,
            standings,
            links: Vec::new(),
            notices,
            mistakes: Vec::new(),
            hardest: Vec::new(),
            lists: Vec::new(),
            terms: terms(view),
            // Inside a script element only `<` can end the data early.
            json: serde_json::to_string(&data)?.replace('<', "\\u003c"),
        };
        page.list("Files that were not graded", skipped);
        Ok(page)
    }

    fn list(&mut self, title: &str, mut entries: impl Iterator<Item = String>) {
        let mut shown: Vec<_> = entries
            .by_ref()
            .take(MAX_LISTED)
            .map(|entry| crate::text::printable(&entry).into_owned())
            .collect();
        let more = entries.count();
        let title = format!("{title} ({})", shown.len() + more);
        shown.extend((more > 0).then(|| format!("… and {more} more in report.json")));
        self.lists
            .extend((!shown.is_empty()).then_some((title, shown)));
    }

    fn mark(verdict: Option<Verdict>) -> data::Mark {
        data::Mark::of(verdict)
    }
}

fn terms(view: &View<'_>) -> String {
    let settings = &view.run.settings;
    let limits = settings.limits.map(|limits| {
        format!(
            "Limits: {} of CPU time, {} of memory, {} of output.",
            limits.time_ms, limits.memory_mib, limits.output_mib
        )
    });
    let seed = settings.seed.map(|seed| format!("Seed {}.", seed.0));
    limits
        .into_iter()
        .chain(seed)
        .chain([format!(
            "Made by tilejudge {}.",
            printable_line(&view.run.tilejudge)
        )])
        .collect::<Vec<_>>()
        .join(" ")
}

/// The cases that the most programs ran and failed.
fn hardest(view: &View<'_>) -> Vec<Hard> {
    let mut counts: std::collections::BTreeMap<&str, (usize, usize)> =
        std::collections::BTreeMap::new();
    let ran = |item: &&Item<'_>| item.outcome.verdict < Verdict::CompileError;
    for item in view.items().filter(ran) {
        let (failed, of) = counts.entry(item.case).or_default();
        (*failed, *of) = (
            *failed + usize::from(item.outcome.verdict.is_failure()),
            *of + 1,
        );
    }
    let mut hardest: Vec<_> = counts
        .into_iter()
        .filter(|(_, (failed, _))| *failed > 0)
        .collect();
    hardest.sort_by_key(|(_, (failed, _))| std::cmp::Reverse(*failed));
    hardest
        .into_iter()
        .take(MAX_HARDEST)
        .map(|(case, (failed, of))| Hard {
            case: printable_line(case).into_owned(),
            failed,
            of,
        })
        .collect()
}

pub fn write_report(view: &View<'_>, feedback: &[PathBuf], mut file: impl Write) -> io::Result<()> {
    let mut page = Page::new(view, &view.standings, false)?;
    page.title = if view.is_stress() {
        "Stress report"
    } else {
        "Grading report"
    }
    .to_owned();
    page.summary = view.summary();
    page.links = feedback
        .iter()
        .filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
        .collect();
    page.notices.extend(
        view.run
            .sandbox
            .as_ref()
            .and_then(Containment::caveat)
            .map(|caveat| format!("Note: {caveat}.")),
    );
    if view.standings.len() > 1 {
        page.mistakes = view.common_mistakes();
        page.hardest = if view.is_stress() {
            Vec::new()
        } else {
            hardest(view)
        };
    }
    page.list(
        "Could not be judged",
        view.obstacles()
            .into_iter()
            .map(|item| format!("{}: {}", item.culprit(), view.evidence(item))),
    );
    for (title, changes) in view
        .run
        .baseline
        .iter()
        .flat_map(crate::record::Changes::groups)
    {
        page.list(
            &format!("Since the baseline: {title}"),
            changes.iter().map(|change| {
                format!("{}, {}: {}", change.submission, change.case, change.verdict)
            }),
        );
    }
    page.write_into(&mut file)
}

pub fn write_feedback<'a>(
    view: &View<'a>,
    standing: &Standing<'a>,
    mut file: impl Write,
) -> io::Result<()> {
    let mut page = Page::new(view, std::slice::from_ref(standing), true)?;
    page.title = format!("Feedback for {}", standing.name());
    let total: usize = standing.scores.iter().map(|score| score.total).sum();
    let noun = if view.is_stress() { "puzzle" } else { "case" };
    page.summary = match total {
        0 => "Not graded".to_owned(),
        _ => format!("{} of {} passed", standing.passed(), counted(total, noun)),
    };
    if !standing.is_final() {
        page.notices.push(
            "Part of this work could not be graded. That part is not counted against it."
                .to_owned(),
        );
    }
    page.write_into(&mut file)
}
