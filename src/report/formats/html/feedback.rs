//! A contestant's own page. It has no script, as an LMS's preview runs none.

use super::mark::Mark;
use super::parts::{self, Html};
use crate::base::text::printable_line;
use crate::record::Verdict;
use crate::report::view::item::Item;
use crate::report::wording::diagnosis::DiagnosisCard;
use crate::report::wording::feedback::{Feedback, Section};
use crate::report::wording::rubric::RubricCard;
use askama::Template;
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::io::{self, Write};

/// How many bytes the details of failures may take.
const ROOM: usize = 1_000_000;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'v, 'a> {
    feedback: &'v Feedback<'a>,
    title: String,
    has_cost: bool,
    parts: Vec<Part<'v, 'a>>,
    rubrics: Vec<RubricCard<'a>>,
    programs: Vec<Program>,
    other_files: Vec<String>,
    footer: String,
}

/// A section, with its failures laid out.
struct Part<'v, 'a> {
    section: Section<'v, 'a>,
    failures: Vec<Failure<'a>>,
}

struct Failure<'a> {
    item: Item<'a>,
    title: Cow<'a, str>,
    mark: Mark,
    /// It is the first of its verdict in its section.
    is_open: bool,
    /// `None` where there is no room for it.
    body: Option<Vec<Html>>,
}

struct Program {
    /// Which file was graded.
    sentence: String,
    sources: Html,
}

impl Part<'_, '_> {
    fn is_shortened(&self) -> bool {
        self.failures.iter().any(|failure| failure.body.is_none())
    }
}

/// Writes one contestant's page.
pub fn write(feedback: &Feedback<'_>, mut file: impl Write) -> io::Result<()> {
    let (view, standing) = (&feedback.view, feedback.standing());
    let sections = feedback.sections().into_iter();
    let mut parts: Vec<_> = sections.map(|section| outline(feedback, section)).collect();
    add_bodies(feedback, &mut parts);

    let mut programs = Vec::new();
    for program in &standing.submission.programs {
        let mut entries = standing.entries.iter();
        let entry = entries.find(|entry| entry.score.puzzle == program.puzzle);
        let file = printable_line(&program.file);
        programs.push(Program {
            sentence: format!("The program for {} starts at {file}.", program.puzzle),
            sources: parts::sources(entry.map(|entry| view.sources(entry)).unwrap_or_default()),
        });
    }
    let skipped = standing.submission.skipped.iter();
    let other_files = skipped
        .filter(|file| !file.needs_attention)
        .map(|file| printable_line(&format!("{}: {}", file.file, file.reason)).into_owned());
    let page = Page {
        feedback,
        title: format!("Feedback for {}", standing.name()),
        has_cost: !view.is_stress() && parts.iter().any(|part| part.section.cost() > 0.0),
        parts,
        rubrics: (standing.entries.iter())
            .filter_map(|entry| RubricCard::new(view, entry))
            .collect(),
        programs,
        other_files: other_files.collect(),
        footer: super::footer(view),
    };
    page.write_into(&mut file)
}

fn outline<'v, 'a>(feedback: &Feedback<'a>, section: Section<'v, 'a>) -> Part<'v, 'a> {
    let mut verdicts = FxHashSet::default();
    let failure = |&item: &Item<'a>| Failure {
        item,
        title: match item.verdict() {
            Verdict::CompileError => "every case".into(),
            _ => printable_line(item.title()),
        },
        mark: Mark::of(&feedback.view, Some(item.verdict())),
        is_open: verdicts.insert(item.verdict()),
        body: None,
    };
    Part {
        failures: section.failures.iter().map(failure).collect(),
        section,
    }
}

/// Gives each open failure its details, and then the others for as long as there is room.
fn add_bodies<'a>(feedback: &Feedback<'a>, all: &mut [Part<'_, 'a>]) {
    let view = &feedback.view;
    let mut queue = Vec::new();
    for part in all {
        let entry = part.section.entry;
        let failures = part.failures.iter_mut().enumerate();
        queue.extend(failures.map(|(turn, failure)| (turn, entry, failure)));
    }
    queue.sort_by_key(|(turn, _, failure)| if failure.is_open { 0 } else { *turn });

    let mut room = ROOM;
    let mut diagnosed = FxHashSet::default();
    for (_, entry, failure) in queue {
        if room == 0 {
            failure.is_open = false;
            continue;
        }
        let item = failure.item;
        let mut body = Vec::new();
        if DiagnosisCard::belongs_to(entry, item.verdict()) && diagnosed.insert(item.puzzle()) {
            body.extend(parts::diagnosis(view, entry));
        }
        body.push(parts::card(view, item));
        body.push(parts::case(view, item, item.has_diff()));
        room = room.saturating_sub(body.iter().map(Html::bytes).sum());
        failure.body = Some(body);
    }
}
