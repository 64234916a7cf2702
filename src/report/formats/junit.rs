//! `junit.xml`: a suite for each program, and a test for each case.

use super::File;
use crate::base::text::{clip, printable_line};
use crate::record::{Run, Status, Verdict};
use crate::report::view::{Item, View};
use crate::report::wording::failure::FailureCard;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::io;

/// GitLab takes files under 30 MB.
const MAX_BYTES: usize = 28_000_000;
/// More than the markup of a test takes, and than a failure without evidence adds.
const TEST_BYTES: usize = 100;
const FAILURE_BYTES: usize = 120;
const MAX_HEADLINE_CHARS: usize = 120;
const NOT_GRADED: &str = "not graded";

pub fn write(view: &View<'_>, file: &mut File<'_>) -> io::Result<()> {
    // If there are too many results for a test each, each program is one test.
    let room_beside_tests = MAX_BYTES.checked_sub(view.items().map(size_without_evidence).sum());
    let mut room = room_beside_tests.unwrap_or(MAX_BYTES / 2);
    let mut report = Report::new("tilejudge");
    for standing in &view.standings {
        // Jenkins splits the class name at its last dot, which must be the one before the puzzle.
        let contestant = standing.name().replace('.', "\u{2024}");
        let programs = standing.entries.iter().map(|entry| &entry.items);
        for items in programs.chain([&standing.strays]) {
            let Some(worst) = items.iter().max_by_key(|item| item.verdict) else {
                continue;
            };
            let class = format!("{contestant}.{}", worst.puzzle);
            let mut suite = TestSuite::new(class.as_str());
            let mut test = |name: &str, item| test(&class, name, item, &mut room);
            if room_beside_tests.is_some() {
                suite.add_test_cases(items.iter().map(|item| test(item.title, item)));
            } else {
                suite.add_test_case(test(&format!("the worst of {} cases", items.len()), worst));
            }
            report.add_test_suite(suite);
        }
    }
    report.add_test_suites(work_left_undone(view.run));
    report.serialize(file).map_err(io::Error::other)
}

/// `room` is how many bytes of evidence the file can still take.
fn test(class: &str, name: &str, item: &Item<'_>, room: &mut usize) -> TestCase {
    let status = match item.verdict.status() {
        Status::Success => TestCaseStatus::success(),
        Status::Failed => failure(NonSuccessKind::Failure, item, room),
        Status::Unjudged => failure(NonSuccessKind::Error, item, room),
    };
    let mut test = TestCase::new(&*printable_line(name), status);
    test.set_classname(class);
    test.time = item.outcome.time_ms.map(|time| time.duration());
    test
}

fn failure(kind: NonSuccessKind, item: &Item<'_>, room: &mut usize) -> TestCaseStatus {
    let evidence = FailureCard::new(item).plain_text();
    let first_line = evidence.lines().next().unwrap_or_default();
    let headline = format!("{}: {}", item.label(), clip(first_line, MAX_HEADLINE_CHARS));
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(item.verdict.label());
    if let Some(left) = room.checked_sub(escaped_size(&evidence) + escaped_size(&headline)) {
        *room = left;
        status.set_message(headline).set_description(evidence);
    } else {
        status.set_message(item.label());
        status.set_description("see report.json");
    }
    status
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

fn size_without_evidence(item: &Item<'_>) -> usize {
    let names = [item.submission, item.title].map(|name| escaped_size(&printable_line(name)));
    let failures = usize::from(item.verdict != Verdict::Accepted);
    TEST_BYTES + failures * FAILURE_BYTES + names[0] + names[1]
}

/// At least the size of the text in XML.
fn escaped_size(text: &str) -> usize {
    text.len() + 5 * text.matches(['<', '>', '&', '"', '\'']).count()
}
