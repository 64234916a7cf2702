//! Filling in a gradebook, on any bytes. No cell outside the grades' column changes.

#![cfg_attr(not(test), no_main)]

use arbitrary::Arbitrary;
use std::fmt;
use tilejudge::internals::base::text::visible;
use tilejudge::internals::course::gradebook::{Assignment, Gradebook};
use tilejudge::internals::course::sheet::{Excerpt, Row, Sheet};
use tilejudge::internals::record::{
    ProgramFile, PuzzleId, Run, RunKind, Score, Settings, Submission,
};

#[derive(Arbitrary)]
pub struct Input<'a> {
    /// A Canvas export or a Moodle worksheet.
    file: &'a [u8],
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(input: Input<'_>) {
    let Ok(book) = Gradebook::read(input.file) else {
        return;
    };
    let puzzle = PuzzleId::from_name("mean");
    let run = run_that_grades_everyone(&book, &puzzle);
    let assignment = Assignment {
        puzzles: vec![&puzzle],
        attempted: None,
        choices: &[book.layout.columns[0].title.clone()],
    };
    let Ok(form) = book.form(&assignment) else {
        return;
    };
    let filled = form.fill(&run).expect("the points have a bound");

    let Gradebook { sheet, layout } = &form.book;
    let written = Sheet::read(&filled.file, sheet.separator).expect("it is still text");
    let (before, after) = (&sheet.rows, written.rows);
    let grades = filled.summary.columns[0].grades;
    match &layout.excerpt {
        // Canvas's file has no other assignment, and no student who gets no grade.
        Some(Excerpt {
            head_rows,
            identity,
        }) => {
            assert!(after.len() <= head_rows.len() + grades);
            for row in &after {
                assert_eq!(row.width(), identity.len() + 1);
                let is_its_source = |old: &Row| {
                    let mut cells = identity.iter().zip(row.texts());
                    cells.all(|(&at, text)| old.get(at) == text)
                };
                assert!(before.iter().any(is_its_source));
            }
        }
        // A worksheet keeps all of its rows.
        None => {
            assert_eq!(before.len(), after.len());
            let mut changed = 0;
            for (before, after) in before.iter().zip(&after) {
                let columns = 0..before.width().max(after.width());
                for at in columns.filter(|&at| before.get(at) != after.get(at)) {
                    assert_eq!(at, layout.columns[0].at);
                    changed += 1;
                }
            }
            assert!(changed <= grades);
        }
    }
}

fn run_that_grades_everyone(book: &Gradebook, puzzle: &PuzzleId) -> Run {
    let mut run = Run::new(RunKind::Programs, Settings::default());
    for student in &book.layout.students {
        let name = format!("{} ({})", student.name, student.id);
        run.scores.push(Score {
            submission: name.as_str().into(),
            puzzle: puzzle.clone(),
            points: Some(1.0),
            max: Some(3.0),
            passed: 1,
            total: 3,
            groups: Vec::new(),
        });
        run.submissions.push(Submission {
            name: name.into(),
            lms: Some(book.layout.lms),
            lms_id: Some(student.id.clone()),
            programs: vec![ProgramFile::new(puzzle.clone(), String::new(), None)],
            ..Submission::default()
        });
    }
    run
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(self.file))
    }
}
