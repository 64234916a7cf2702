//! A contestant's own page. It has no script, as an LMS's preview runs none.

use super::parts::{self, Html, Mark};
use crate::base::text::printable_line;
use crate::record::Skipped;
use crate::report::view::Item;
use crate::report::wording::feedback::{Feedback, Section, failure_title};
use askama::Template;
use rustc_hash::FxHashSet;
use std::io::{self, Write};

/// How many bytes the details of failures may take.
const ROOM: usize = 1_000_000;

#[derive(Template)]
#[template(path = "feedback.html")]
struct Page<'a> {
    feedback: &'a Feedback<'a>,
    title: String,
    has_cost: bool,
    parts: Vec<Part<'a>>,
    other_files: Vec<&'a Skipped>,
}

/// A section, with its failures laid out.
struct Part<'a> {
    section: &'a Section<'a>,
    failures: Vec<Failure<'a>>,
}

struct Failure<'a> {
    item: &'a Item<'a>,
    mark: Mark,
    /// It is the first of its verdict in its section.
    is_open: bool,
    /// It is empty where there is no room for it.
    body: Html,
}

impl<'a> Part<'a> {
    fn new(section: &'a Section<'a>) -> Self {
        let mut verdicts = FxHashSet::default();
        let failure = |&item: &&'a Item<'a>| Failure {
            item,
            mark: Mark::of(item.run, Some(item.verdict)),
            is_open: verdicts.insert(item.verdict),
            body: Html::default(),
        };
        let failures = section.failures.iter().map(failure).collect();
        Self { section, failures }
    }

    fn is_shortened(&self) -> bool {
        self.failures.iter().any(|one| one.body.0.is_empty())
    }
}

pub fn write(feedback: &Feedback<'_>, file: &mut impl Write) -> io::Result<()> {
    let (standing, sections) = (feedback.standing(), feedback.sections());
    let mut parts: Vec<_> = sections.iter().map(Part::new).collect();
    add_bodies(&mut parts);
    let skipped = standing.submission.skipped.iter();
    let page = Page {
        feedback,
        title: format!("Feedback for {}", standing.name()),
        has_cost: !feedback.view.is_stress() && sections.iter().any(|one| one.cost() > 0.0),
        parts,
        other_files: skipped.filter(|file| !file.needs_attention).collect(),
    };
    page.write_into(file)
}

/// Gives each open failure its details, and then the others for as long as there is room.
fn add_bodies(all: &mut [Part<'_>]) {
    let mut queue = Vec::new();
    for part in all {
        let entry = part.section.entry;
        let failures = part.failures.iter_mut().enumerate();
        queue.extend(failures.map(|(turn, failure)| (turn, entry, failure)));
    }
    queue.sort_by_key(|(turn, _, failure)| if failure.is_open { 0 } else { *turn });

    let (mut size, mut diagnosed) = (0, FxHashSet::default());
    for (_, entry, Failure { item, body, .. }) in queue {
        if size >= ROOM {
            break;
        }
        if diagnosed.insert((item.puzzle, item.diagnosis())) {
            *body = parts::diagnosis(item);
        }
        body.0.extend([
            parts::card(item).0,
            parts::case(item).0,
            parts::more_findings(entry).0,
        ]);
        size += body.0.len();
    }
}
