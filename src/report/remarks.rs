//! The lists that follow the results in each of the teacher's formats.

use crate::record::{Run, UnmatchedProgram};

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
    all
}
