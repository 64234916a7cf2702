//! What a page's script draws the grid and the failures from.

use crate::games::{Picture, Subject};
use crate::record::{MistakeNote, Outcome, Verdict};
use crate::report::view::{Item, Standing, View};
use crate::text::{clip, printable, printable_line};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;

const MAX_DIFFERENCES: usize = 6;
const MAX_INPUT_CHARS: usize = 6000;
const MAX_PICTURE_CELLS: usize = 900;
/// More than a cell's entry in `Row::details` takes.
const REFERENCE_BYTES: usize = 40;

/// How a verdict is shown, so that colour is never the only sign of it.
#[derive(Clone, Copy, Serialize)]
pub struct Mark {
    pub glyph: char,
    pub label: &'static str,
    /// The CSS class.
    pub tone: &'static str,
}

impl Mark {
    /// The mark, with the verdict's name in this kind of run.
    pub fn in_view(view: &View<'_>, verdict: Option<Verdict>) -> Self {
        let mark = Self::of(verdict);
        Self {
            label: verdict.map_or(mark.label, |verdict| view.label(verdict)),
            ..mark
        }
    }

    pub fn of(verdict: Option<Verdict>) -> Self {
        let (glyph, tone) = match verdict {
            None => ('–', "none"),
            Some(Verdict::Accepted) => ('✓', "pass"),
            Some(Verdict::WrongAnswer) => ('✗', "fail"),
            Some(Verdict::TimeLimit) => ('T', "limit"),
            Some(Verdict::MemoryLimit) => ('M', "limit"),
            Some(Verdict::OutputLimit) => ('O', "limit"),
            Some(Verdict::RuntimeError) => ('R', "crash"),
            Some(Verdict::CompileError) => ('C', "crash"),
            Some(Verdict::CaseError) => ('?', "other"),
            Some(Verdict::JudgeError) => ('!', "other"),
        };
        Self {
            glyph,
            tone,
            label: verdict.map_or("no result", Verdict::label),
        }
    }
}

#[derive(Serialize)]
struct Column<'a> {
    puzzle: Subject,
    case: Cow<'a, str>,
}

#[derive(Serialize)]
struct Diagnosis<'a> {
    mistakes: Vec<MistakeNote<'a>>,
    compared: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    name: Cow<'a, str>,
    /// A glyph for each column.
    cells: String,
    /// By column: the place in `details`, then milliseconds and kibibytes.
    details: BTreeMap<usize, (usize, Option<u32>, Option<u32>)>,
    /// By puzzle: the columns that failed, smallest input first.
    failures: BTreeMap<&'static str, Vec<usize>>,
    diagnoses: BTreeMap<&'static str, Diagnosis<'a>>,
}

/// A failure's evidence. Programs with one mistake fail alike, so they share these.
#[derive(Serialize)]
struct Detail<'a> {
    message: Option<&'a str>,
    diff: Option<&'a str>,
    stderr: Option<&'a str>,
    differences: Vec<String>,
    picture: Option<Picture>,
    notes: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct Data<'a> {
    marks: BTreeMap<char, Mark>,
    columns: Vec<Column<'a>>,
    rows: Vec<Row<'a>>,
    details: Vec<Detail<'a>>,
    /// By column or, for stress findings, by place in `details`.
    inputs: BTreeMap<usize, String>,
    stress: bool,
    /// The built-in solvers were graded, so in a diff it is the expected file that is wrong.
    reference: bool,
    pub left_out: usize,
}

pub fn collect<'a>(
    view: &View<'a>,
    standings: &[Standing<'a>],
    is_feedback: bool,
    mut room: usize,
) -> Data<'a> {
    let mut data = Data {
        stress: view.is_stress(),
        reference: !view.has_programs(),
        ..Data::default()
    };
    let mut keys: Vec<_> = standings
        .iter()
        .flat_map(Standing::items)
        .map(|item| (item.puzzle, item.case))
        .collect::<rustc_hash::FxHashSet<_>>()
        .into_iter()
        .collect();
    keys.sort_by(|left, right| {
        left.0
            .cmp(&right.0)
            .then_with(|| alphanumeric_sort::compare_str(left.1, right.1))
            .then(left.cmp(right))
    });
    data.columns = keys
        .iter()
        .map(|&(puzzle, case)| Column {
            puzzle,
            case: printable_line(case),
        })
        .collect();
    let columns: FxHashMap<_, _> = keys.into_iter().zip(0..).collect();
    let column = |item: &Item<'a>| columns[&(item.puzzle, item.case)];

    // Each entry is its turn, its row and its item: every program's smallest failure goes first.
    let mut queue = Vec::new();
    for (at, standing) in standings.iter().enumerate() {
        let mut cells = vec![Mark::of(None); columns.len()];
        standing
            .items()
            .for_each(|item| cells[column(item)] = Mark::in_view(view, Some(item.outcome.verdict)));
        data.marks
            .extend(cells.iter().map(|mark| (mark.glyph, *mark)));
        let mut row = Row {
            name: standing.name(),
            cells: cells.iter().map(|mark| mark.glyph).collect(),
            details: BTreeMap::new(),
            failures: BTreeMap::new(),
            diagnoses: BTreeMap::new(),
        };
        for score in &standing.scores {
            let failures = view.failures(score);
            row.failures.insert(
                score.puzzle.name(),
                failures.iter().map(|item| column(item)).collect(),
            );
            row.diagnoses.insert(
                score.puzzle.name(),
                Diagnosis {
                    mistakes: score.mistakes.clone(),
                    compared: score.compared,
                },
            );
            queue.extend(
                failures
                    .into_iter()
                    .enumerate()
                    .map(|(turn, item)| (turn, at, item)),
            );
        }
        // Why something could not be judged is the teacher's business, and names the teacher's files.
        let unjudged = standing
            .items()
            .filter(|item| !is_feedback && item.outcome.verdict > Verdict::CompileError);
        queue.extend(unjudged.enumerate().map(|(turn, item)| (turn, at, item)));
        data.rows.push(row);
    }
    queue.sort_by_key(|&(turn, ..)| turn);

    let mut shared = FxHashMap::default();
    for (_, row, item) in queue {
        let Outcome {
            verdict,
            message,
            output_digest,
            stderr,
            time_ms,
            memory_kib,
            ..
        } = item.outcome;
        let case = (*verdict != Verdict::CompileError).then(|| column(item));
        let key = (
            case,
            message,
            output_digest,
            stderr,
            item.finding.map(|_| row),
        );
        if room < REFERENCE_BYTES || (room < MAX_INPUT_CHARS * 4 && !shared.contains_key(&key)) {
            data.left_out += 1;
            continue;
        }
        room -= REFERENCE_BYTES;
        let at = *shared.entry(key).or_insert_with(|| {
            let (at, detail) = (data.details.len(), detail(view, item, is_feedback));
            let input = view
                .input(item)
                .filter(|_| case.is_some())
                .map(|input| printable(&clip(input, MAX_INPUT_CHARS)).into_owned());
            let slot = if data.stress { at } else { column(item) };
            let input = input.filter(|_| !data.inputs.contains_key(&slot));
            let json = serde_json::to_string(&(&detail, &input)).unwrap_or_default();
            room = room.saturating_sub(json.len() + 5 * json.matches('<').count());
            data.inputs.extend(input.map(|input| (slot, input)));
            data.details.push(detail);
            at
        });
        data.rows[row].details.insert(
            column(item),
            (
                at,
                time_ms.map(|time| time.0),
                memory_kib.map(|memory| memory.0),
            ),
        );
    }
    data
}

fn detail<'a>(view: &View<'a>, item: &Item<'a>, is_feedback: bool) -> Detail<'a> {
    let outcome = item.outcome;
    let problem = view
        .problem(item)
        .filter(|_| outcome.verdict < Verdict::CompileError);
    let actual = outcome.whole_output().filter(|_| view.has_programs());
    let actual = actual.as_deref();
    let differences = problem
        .as_ref()
        .zip(actual)
        .map(|(problem, actual)| problem.differences(actual))
        .unwrap_or_default();
    let mut notes: Vec<_> = outcome
        .note
        .as_deref()
        .map(str::to_owned)
        .into_iter()
        .collect();
    if let Some(finding) = item.finding {
        notes.extend(
            finding
                .flaky
                .then(|| "The program answers differently on the same input.".to_owned()),
        );
        notes.extend(
            finding
                .mistakes
                .is_empty()
                .then(|| "The cause is unknown.".to_owned()),
        );
        notes.extend(
            finding
                .reproduce
                .as_ref()
                .filter(|_| !is_feedback)
                .map(|command| format!("Reproduce: {command}")),
        );
    }
    Detail {
        message: outcome.message.as_deref(),
        diff: outcome.diff.as_deref(),
        stderr: outcome.stderr.as_deref(),
        differences: differences
            .iter()
            .take(MAX_DIFFERENCES)
            .map(|sentence| clip(sentence, 300).into_owned())
            .collect(),
        picture: problem
            .map(|problem| problem.picture(actual.unwrap_or_default()))
            .filter(|picture| picture.faces.len() <= MAX_PICTURE_CELLS),
        notes,
    }
}
