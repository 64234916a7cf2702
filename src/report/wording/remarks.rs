//! The lists that follow the results in each of the teacher's formats.

use crate::base::text::{counted, rounded};
use crate::record::{CaseResult, FilledColumn, GradebookSummary, PuzzleId, Run, UnmatchedProgram};

/// A list of things for the teacher to know.
pub struct Remarks {
    pub title: &'static str,
    pub lines: Vec<String>,
    /// The teacher has something to do about them.
    pub is_urgent: bool,
}

/// The lists of a run that are not empty.
pub fn remarks(run: &Run) -> Vec<Remarks> {
    let mut all = Vec::new();
    let mut add = |title, is_urgent, lines: Vec<String>| {
        if !lines.is_empty() {
            all.push(Remarks {
                title,
                lines,
                is_urgent,
            });
        }
    };
    let line = |program: &UnmatchedProgram| format!("{}: {}", program.file, program.reason);
    let strict = run.settings.strict;
    add(
        "Programs without cases",
        strict,
        run.unmatched.programs.iter().map(line).collect(),
    );
    add(
        "Puzzles without a program",
        strict,
        run.unmatched
            .puzzles
            .iter()
            .map(|id| id.to_string())
            .collect(),
    );

    let notes = run.submissions.iter().flat_map(|submission| {
        submission
            .notes
            .iter()
            .map(|note| format!("{}: {note}", submission.name))
    });
    add("How the files were read", false, notes.collect());
    let late = run.submissions.iter().filter(|submission| submission.late);
    add(
        "Late, with no points taken off",
        false,
        late.map(|one| one.name.to_string()).collect(),
    );
    let identical = run.identical.iter();
    let identical = identical.map(|set| format!("{}: {}", set.puzzle, set.submissions.join(", ")));
    add(
        "Identical programs, but for whitespace",
        true,
        identical.collect(),
    );
    add("Warm starts", false, Vec::from_iter(starts(run)));
    if let Some(book) = &run.gradebook {
        let filled = book.columns.iter().map(|column| describe(run, column));
        add("Gradebook: filled", false, filled.collect());
        for (title, is_urgent, lines) in gradebook_lists(book) {
            add(title, is_urgent, lines.clone());
        }
        add(
            "Gradebook: graded, but given no column; add --gradebook-column PUZZLE=COLUMN",
            true,
            book.without_column
                .iter()
                .map(PuzzleId::to_string)
                .collect(),
        );
    }
    all
}

/// Each list of students, with its title and whether it is urgent.
fn gradebook_lists(book: &GradebookSummary) -> [(&'static str, bool, &Vec<String>); 9] {
    [
        ("Gradebook: grades that have changed", false, &book.changed),
        ("Gradebook: excused, and left so", false, &book.excused),
        (
            "Gradebook: graded, though it is a draft that was never submitted",
            true,
            &book.drafts,
        ),
        (
            "Gradebook: this may be a group's work, whose grade Canvas gives to every member",
            true,
            &book.groups,
        ),
        (
            "Gradebook: perhaps in one of those groups; a 0 for a member would replace the group's grade",
            true,
            &book.maybe_in_a_group,
        ),
        (
            "Gradebook: on the list with no work, and left as it was",
            true,
            &book.no_work,
        ),
        (
            "Gradebook: not graded, and left as it was",
            true,
            &book.not_graded,
        ),
        (
            "Gradebook: work that is not on the list; download the list again, or enter its grade by hand",
            true,
            &book.not_listed,
        ),
        (
            "Gradebook: Moodle will skip these, as their grades cannot be changed; unlock them in its gradebook first",
            true,
            &book.locked,
        ),
    ]
}

/// How the programs were started, if any was warm or none might be.
fn starts(run: &Run) -> Option<String> {
    if run.settings.cold {
        return Some("off, as --cold asks".to_owned());
    }
    let programs = run.results.chunk_by(CaseResult::same_program);
    let graded = programs.filter(|results| results.iter().any(|result| result.outcome.warm));
    let warm = graded.count() + run.trials.iter().filter(|trial| trial.warm).count();
    let all = run.submissions.iter().map(|one| one.programs.len()).sum();
    (warm > 0).then(|| {
        let all = counted(all, "program");
        format!("{warm} of {all}; a warm run's time leaves out the start of its runtime")
    })
}

/// `"Homework 3 (4711)": 24 grades out of 20, for boggle and scrabble`
fn describe(run: &Run, column: &FilledColumn) -> String {
    let scale = match column.out_of {
        Some(points) => format!("out of {}", rounded(points)),
        None => "(the file gives no maximum to scale to)".to_owned(),
    };
    let puzzles: Vec<_> = column.puzzles.iter().map(PuzzleId::as_str).collect();
    let grades = counted(column.grades, "grade");
    let mut line = format!(
        "\"{}\": {grades} {scale}, for {}",
        column.title,
        puzzles.join(" and ")
    );
    let programs = || run.submissions.iter().flat_map(|one| &one.programs);
    for puzzle in &column.puzzles {
        if run.settings.only.is_empty() && programs().all(|program| program.puzzle != *puzzle) {
            line += &format!(
                "; nobody has a program for {puzzle}, so if it was not set, leave its cases out"
            );
        }
    }
    line
}
