//! `junit.xml`: a suite for each program, and a test for each case.

use crate::base::text::{clip, printable_line};
use crate::record::{Run, Status, Verdict};
use crate::report::view::View;
use crate::report::view::item::Item;
use crate::report::wording::failure::FailureCard;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::io::{self, Write};

/// GitLab takes files under 30 MB.
const MAX_BYTES: usize = 28_000_000;
/// More than the markup of a test takes, and than a failure without evidence adds.
const TEST_BYTES: usize = 100;
const FAILURE_BYTES: usize = 120;
const MAX_HEADLINE_CHARS: usize = 120;
const NOT_GRADED: &str = "not graded";

struct Writer<'v, 'a> {
    view: &'v View<'a>,
    /// If there are too many results for that, each program is one test.
    lists_every_case: bool,
    /// How many bytes of evidence the file can still take.
    room: usize,
}

/// Writes the run as JUnit XML.
pub fn write(view: &View<'_>, file: impl Write) -> io::Result<()> {
    let all_tests: usize = view.items().map(size_without_evidence).sum();
    let lists_every_case = all_tests < MAX_BYTES;
    let room = if lists_every_case {
        MAX_BYTES - all_tests
    } else {
        MAX_BYTES / 2
    };
    let mut writer = Writer {
        view,
        lists_every_case,
        room,
    };

    let mut report = Report::new("tilejudge");
    for standing in &view.standings {
        for items in standing
            .entries
            .iter()
            .map(|entry| &entry.items)
            .chain([&standing.strays])
        {
            report.add_test_suites(writer.suite(&standing.name(), items));
        }
    }
    report.add_test_suites(work_left_undone(view.run));
    report.serialize(file).map_err(io::Error::other)
}

impl<'a> Writer<'_, 'a> {
    fn suite(&mut self, contestant: &str, items: &[Item<'a>]) -> Option<TestSuite> {
        let worst = *items.iter().max_by_key(|item| item.verdict())?;
        // Jenkins splits the class name at its last dot, which must be the one before the puzzle.
        let class = format!("{}.{}", contestant.replace('.', "\u{2024}"), worst.puzzle());
        let mut suite = TestSuite::new(class.as_str());
        if self.lists_every_case {
            for &item in items {
                suite.add_test_case(self.test(&class, &printable_line(item.title()), item));
            }
        } else {
            suite.add_test_case(self.test(
                &class,
                &format!("the worst of {} cases", items.len()),
                worst,
            ));
        }
        Some(suite)
    }

    fn test(&mut self, class: &str, name: &str, item: Item<'a>) -> TestCase {
        let status = match item.verdict().status() {
            Status::Success => TestCaseStatus::success(),
            Status::Failed => self.failure(NonSuccessKind::Failure, item),
            Status::Unjudged => self.failure(NonSuccessKind::Error, item),
        };
        let mut test = TestCase::new(name, status);
        test.set_classname(class);
        if let Some(time) = item.outcome().and_then(|outcome| outcome.time_ms) {
            test.set_time(time.duration());
        }
        test
    }

    fn failure(&mut self, kind: NonSuccessKind, item: Item<'a>) -> TestCaseStatus {
        let label = self.view.label(item.verdict());
        let evidence = FailureCard::new(self.view, item).plain_text();
        let headline = format!(
            "{label}: {}",
            clip(
                evidence.lines().next().unwrap_or_default(),
                MAX_HEADLINE_CHARS
            )
        );
        let mut status = TestCaseStatus::non_success(kind);
        status.set_type(item.verdict().label());
        if let Some(left) = self
            .room
            .checked_sub(escaped_size(&evidence) + escaped_size(&headline))
        {
            self.room = left;
            status.set_message(headline).set_description(evidence);
        } else {
            status.set_message(label).set_description("see report.json");
        }
        status
    }
}

/// A dashboard must not show green for a run that left work undone.
fn work_left_undone(run: &Run) -> Option<TestSuite> {
    let mut suite = TestSuite::new(NOT_GRADED);
    let mut add = |name: &str, reason: &str| {
        let reason = printable_line(reason);
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(&*reason).set_description(&*reason);
        let mut test = TestCase::new(&*printable_line(name), status);
        test.set_classname(NOT_GRADED);
        suite.add_test_case(test);
    };
    for file in run.lost_files() {
        add(&file.file, &file.reason);
    }
    if run.settings.strict {
        for program in &run.unmatched.programs {
            add(&program.file, &program.reason);
        }
        for puzzle in &run.unmatched.puzzles {
            add(puzzle.as_str(), "it has no program");
        }
    }
    let new_failures = run.baseline.iter().flat_map(|all| &all.newly_failing);
    for change in new_failures.filter(|change| change.program_is_gone) {
        let name = format!("{}: {}", change.submission, change.case);
        add(&name, change.label());
    }
    if run.partial {
        add("the run", "it was interrupted");
    }
    (suite.tests > 0).then_some(suite)
}

fn size_without_evidence(item: Item<'_>) -> usize {
    let failure = if item.verdict() == Verdict::Accepted {
        0
    } else {
        FAILURE_BYTES
    };
    TEST_BYTES
        + failure
        + escaped_size(&printable_line(item.submission()))
        + escaped_size(&printable_line(item.title()))
}

/// At least the size of the text in XML.
fn escaped_size(text: &str) -> usize {
    text.len() + 5 * text.matches(['<', '>', '&', '"', '\'']).count()
}
