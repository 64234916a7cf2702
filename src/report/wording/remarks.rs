//! The lists that go with the results in each of the teacher's formats.

use super::failure::would_accept;
use crate::base::text::{counted, listed, rounded};
use crate::record::{Changes, FilledColumn, GradebookSummary, Run};
use crate::report::view::View;
use crate::report::view::groups::{Group, groups};
use itertools::Itertools;

/// A list of things for the teacher to know. Its lines are not yet safe to print.
pub struct List {
    pub title: String,
    pub lines: Vec<String>,
    /// The teacher has something to do about them.
    pub is_urgent: bool,
}

impl List {
    /// There is none without lines.
    pub fn of(title: &str, lines: impl IntoIterator<Item = impl ToString>) -> Option<Self> {
        let lines = lines.into_iter().map(|line| line.to_string()).collect_vec();
        (!lines.is_empty()).then(|| Self {
            title: format!("{title} ({})", lines.len()),
            lines,
            is_urgent: false,
        })
    }

    pub fn urgent(title: &str, lines: impl IntoIterator<Item = impl ToString>) -> Option<Self> {
        let mut list = Self::of(title, lines)?;
        list.is_urgent = true;
        Some(list)
    }
}

/// The groups of a class's failures, for a format that has no layout for them.
pub fn mistakes(view: &View<'_>) -> Option<List> {
    let line = |group: Group<'_>| {
        let share = format!(
            "{} of {} in {}",
            group.members.len(),
            group.of,
            group.example.puzzle
        );
        let names = listed(group.members.iter().map(|item| item.submission));
        let case = group
            .case()
            .map_or(String::new(), |case| format!("; see {case}"));
        let advice = group
            .accepted_by
            .map_or(String::new(), |mode| format!(". {}", would_accept(mode)));
        format!("{share}: {} ({names}){case}{advice}", group.text)
    };
    List::of("Mistakes in the class", groups(view).into_iter().map(line))
}

pub fn lists(run: &Run) -> Vec<List> {
    let contestants = || run.submissions.iter();
    let skipped = contestants().flat_map(|one| &one.skipped);
    let other_files = skipped.filter(|file| !file.needs_attention);
    let notes =
        contestants().flat_map(|one| one.notes.iter().map(|note| format!("{}: {note}", one.name)));
    let late = contestants().filter(|one| one.late).map(|one| &one.name);
    let appeals = (run.appeals.iter()).map(|one| format!("{}: {one}", one.submission));
    let reasons = run.scores.iter().flat_map(|score| {
        let line = move |why| format!("{}, {}: {why}", score.submission, score.puzzle);
        score.reasons().map(line)
    });
    let withheld = "Points that the cases earn and their group does not give";
    let unmatched = &run.unmatched;
    let programs = (unmatched.programs.iter()).map(|one| format!("{}: {}", one.file, one.reason));
    let if_strict = |list| List {
        is_urgent: run.settings.strict,
        ..list
    };
    let identical =
        (run.identical.iter()).map(|set| format!("{}: {}", set.puzzle, set.submissions.join(", ")));
    let mut lists = vec![
        List::urgent("Could not be graded", run.lost_files()),
        List::of("Other files, not graded", other_files),
        List::of("Appeals", appeals),
        List::of(withheld, reasons),
        List::of("Programs without cases", programs).map(if_strict),
        List::of("Puzzles without a program", &unmatched.puzzles).map(if_strict),
        List::of("How the files were read", notes),
        List::of("Late, with no points taken off", late),
        List::urgent("Identical programs, but for whitespace", identical),
    ];
    lists.extend(run.gradebook.iter().flat_map(|book| gradebook(run, book)));
    lists.push(run.baseline.as_ref().map(baseline));
    lists.into_iter().flatten().collect()
}

fn gradebook(run: &Run, book: &GradebookSummary) -> Vec<Option<List>> {
    let filled = book.columns.iter().map(|column| describe(run, column));
    let drafts = "graded, though it is a draft that was never submitted";
    let groups = "this may be a group's work, whose grade Canvas gives to every member";
    let members =
        "perhaps in one of those groups; a 0 for a member would replace the group's grade";
    let no_work = "on the list with no work, and left as it was";
    let not_listed =
        "work that is not on the list; download the list again, or enter its grade by hand";
    let locked = "Moodle will skip these, as their grades cannot be changed; \
        unlock them in its gradebook first";
    let no_column = "graded, but given no column; add --gradebook-column PUZZLE=COLUMN";
    let mut lists = vec![
        List::of("filled", filled),
        List::of("grades that have changed", &book.changed),
        List::of("excused, and left so", &book.excused),
        List::urgent(drafts, &book.drafts),
        List::urgent(groups, &book.groups),
        List::urgent(members, &book.maybe_in_a_group),
        List::urgent(no_work, &book.no_work),
        List::urgent("not graded, and left as it was", &book.not_graded),
        List::urgent(not_listed, &book.not_listed),
        List::urgent(locked, &book.locked),
        List::urgent(no_column, &book.without_column),
    ];
    for list in lists.iter_mut().flatten() {
        list.title.insert_str(0, "Gradebook: ");
    }
    lists
}

/// `"Homework 3 (4711)": 24 grades out of 20, for boggle and scrabble`
fn describe(run: &Run, column: &FilledColumn) -> String {
    let scale = match column.out_of {
        Some(points) => format!("out of {}", rounded(points)),
        None => "(the file gives no maximum to scale to)".to_owned(),
    };
    let grades = counted(column.grades, "grade");
    let puzzles = column.puzzles.iter().join(" and ");
    let mut line = format!("\"{}\": {grades} {scale}, for {puzzles}", column.title);
    for puzzle in &column.puzzles {
        let is_untried = (run.submissions.iter()).all(|one| one.program(puzzle).is_none());
        if is_untried && run.settings.only.is_empty() {
            line += &format!(
                "; nobody has a program for {puzzle}, so if it was not set, leave its cases out"
            );
        }
    }
    line
}

fn baseline(changes: &Changes) -> List {
    let (mut counts, mut lines) = (Vec::new(), Vec::new());
    for (kind, changes) in changes.groups() {
        counts.push(format!("{} {kind}", changes.len()));
        for one in changes {
            let (name, label) = (&one.submission, one.label());
            lines.push(format!("{kind}: {name}  {}  ({label})", one.case));
        }
    }
    List {
        title: format!("Since the baseline: {}", counts.join(", ")),
        lines,
        is_urgent: !changes.newly_failing.is_empty(),
    }
}
