//! What holds for any gradebook.

use super::layout::System;
use super::sheet::Row;
use super::{Assignment, Gradebook};
use crate::record::{ProgramFile, PuzzleId, Run, RunKind, Score, Settings, Submission};

/// Filling a column changes no cell outside it. A worksheet keeps all its rows, and a file for Canvas
/// has no other assignment, and no student who gets no grade.
pub fn only_the_grades_change(file: &[u8]) {
    let Ok(book) = Gradebook::read(file) else {
        return;
    };
    let puzzle = PuzzleId::fixed("mean");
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
            lms: Some(book.layout.lms()),
            lms_id: Some(student.id.clone()),
            programs: vec![ProgramFile::new(puzzle.clone(), String::new(), None)],
            ..Submission::default()
        });
    }
    let assignment = Assignment {
        puzzles: vec![&puzzle],
        attempted: None,
        choices: &[book.layout.columns[0].title.clone()],
    };
    let Ok(form) = book.form(&assignment) else {
        return;
    };
    let filled = form.fill(&run).expect("the points have a bound");

    let sheet = super::Sheet::new(&filled.file).expect("it is still text");
    let (before, after) = (&form.book.rows, sheet.rows(form.book.separator));
    if let System::Canvas {
        head_rows,
        identity,
    } = &form.book.layout.system
    {
        assert!(after.len() <= head_rows.len() + filled.summary.columns[0].grades);
        for row in &after {
            assert_eq!(row.width(), identity.len() + 1);
            let is_its_source = |old: &Row| {
                identity
                    .iter()
                    .zip(row.texts())
                    .all(|(&at, text)| old.get(at) == text)
            };
            assert!(before.iter().any(is_its_source));
        }
        return;
    }
    assert_eq!(before.len(), after.len());
    let mut changed = 0;
    for (before, after) in before.iter().zip(&after) {
        for at in
            (0..before.width().max(after.width())).filter(|&at| before.get(at) != after.get(at))
        {
            assert_eq!(at, form.targets[0].column.at);
            changed += 1;
        }
    }
    assert!(changed <= filled.summary.columns[0].grades);
}
