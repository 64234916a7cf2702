//! The lists that follow the results in each of the teacher's formats.

use crate::record::{CaseResult, FilledColumn, PuzzleId, Run, UnmatchedProgram};
use crate::text::{counted, rounded};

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
    if let Some(gradebook) = &run.gradebook {
        let filled = gradebook.columns.iter().map(|column| describe(run, column));
        add("Gradebook: filled", false, filled.collect());
        add(
            "Gradebook: grades that have changed",
            false,
            gradebook.changed.clone(),
        );
        add(
            "Gradebook: excused, and left so",
            false,
            gradebook.excused.clone(),
        );
        add(
            "Gradebook: on the list with no work, and left as it was",
            true,
            gradebook.no_work.clone(),
        );
        add(
            "Gradebook: not graded, and left as it was",
            true,
            gradebook.not_graded.clone(),
        );
        add(
            "Gradebook: work that is not on the list",
            true,
            gradebook.not_listed.clone(),
        );
    }
    all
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
