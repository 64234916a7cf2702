//! `junit.xml`: a suite for each program, and a test for each case.

use super::view::{Item, View};
use crate::record::{Status, Verdict};
use crate::text::{clip, printable_line};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::io::{self, Write};

/// GitLab takes files under 30 MB.
const MAX_BYTES: usize = 28_000_000;
/// More than the markup of a test takes, and than a failure without evidence adds.
const TEST_BYTES: usize = 100;
const FAILURE_BYTES: usize = 120;

fn escaped_len(text: &str) -> usize {
    text.len() + 5 * text.matches(['<', '>', '&', '"', '\'']).count()
}

pub fn write(view: &View<'_>, file: impl Write) -> io::Result<()> {
    let bare_size = |item: &Item<'_>| {
        let failure = if item.outcome.verdict == Verdict::Accepted {
            0
        } else {
            FAILURE_BYTES
        };
        TEST_BYTES
            + failure
            + escaped_len(&printable_line(item.submission))
            + escaped_len(&printable_line(item.case))
    };
    let all_tests: usize = view.items().map(bare_size).sum();
    let lists_every_case = all_tests < MAX_BYTES;
    let mut room = if lists_every_case {
        MAX_BYTES - all_tests
    } else {
        MAX_BYTES / 2
    };

    let mut report = Report::new("tilejudge");
    for standing in &view.standings {
        for items in standing
            .scores
            .iter()
            .map(|score| &score.items)
            .chain([&standing.strays])
        {
            let Some(worst) = items.iter().max_by_key(|item| item.outcome.verdict) else {
                continue;
            };
            // Jenkins splits the class name at its last dot, which must be the one before the puzzle.
            let class = format!(
                "{}.{}",
                standing.name().replace('.', "\u{2024}"),
                worst.puzzle
            );
            let mut suite = TestSuite::new(class.as_str());
            if lists_every_case {
                suite.add_test_cases(
                    items.iter().map(|item| {
                        test(view, &class, &printable_line(item.case), item, &mut room)
                    }),
                );
            } else {
                suite.add_test_case(test(
                    view,
                    &class,
                    &format!("the worst of {} cases", items.len()),
                    worst,
                    &mut room,
                ));
            }
            report.add_test_suite(suite);
        }
    }
    // A dashboard must not show green for a run that left work undone.
    let lost = view
        .run
        .submissions
        .iter()
        .flat_map(|submission| &submission.skipped)
        .filter(|file| file.needs_attention);
    let interrupted = view
        .run
        .partial
        .then(|| ("the run".to_owned(), "it was interrupted".to_owned()));
    let mut undone = TestSuite::new("not graded");
    for (name, reason) in lost
        .map(|file| (file.file.clone(), file.reason.clone()))
        .chain(interrupted)
    {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status
            .set_message(&*printable_line(&reason))
            .set_description(&*printable_line(&reason));
        let mut test = TestCase::new(&*printable_line(&name), status);
        test.set_classname("not graded");
        undone.add_test_case(test);
    }
    report.add_test_suites((undone.tests > 0).then_some(undone));
    report.serialize(file).map_err(io::Error::other)
}

/// `room` is how many bytes of evidence the file can still take.
fn test(view: &View<'_>, class: &str, name: &str, item: &Item<'_>, room: &mut usize) -> TestCase {
    let verdict = item.outcome.verdict;
    let mut status = match verdict.status() {
        Status::Success => TestCaseStatus::success(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Unjudged => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    if verdict != Verdict::Accepted {
        let evidence = view.evidence(item);
        let headline = format!(
            "{}: {}",
            view.label(verdict),
            clip(evidence.lines().next().unwrap_or_default(), 120)
        );
        status.set_type(verdict.label());
        match room.checked_sub(escaped_len(&evidence) + escaped_len(&headline)) {
            Some(left) => {
                *room = left;
                status.set_message(headline).set_description(evidence)
            }
            None => status
                .set_message(verdict.label())
                .set_description("see report.json"),
        };
    }
    let mut test = TestCase::new(name, status);
    test.set_classname(class);
    if let Some(time) = item.outcome.time_ms {
        test.set_time(time.duration());
    }
    test
}
