//! What the script of `report.html` draws the grid and the failures from, kept within a size limit.

use super::parts::{self, Html, Mark};
use crate::base::limits::{Kib, Millis};
use crate::base::text::printable_line;
use crate::record::{PuzzleId, Verdict};
use crate::report::view::{Entry, Item, Standing, View};
use crate::report::wording::summary;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// How many bytes the details of failures may take, and how many the sources.
const ROOM_FOR_CARDS: usize = 10_000_000;
const ROOM_FOR_SOURCES: usize = 6_000_000;
/// More than a [`CardLink`] takes.
const LINK_BYTES: usize = 40;
/// With less room than this, no new card is added.
const CARD_BYTES: usize = 24_000;
const SOURCE_LEFT_OUT: &str =
    "<p>The source is left out to keep this page small; report.json has it.</p>";

/// The page's data. Columns and cards are referred to by their place in these lists.
#[derive(Default, Serialize)]
pub struct Data<'a> {
    /// By glyph.
    marks: BTreeMap<char, Mark>,
    columns: Vec<Column<'a>>,
    rows: Vec<Row<'a>>,
    /// Programs with one mistake fail alike, so they share these.
    cards: Vec<Html>,
    /// The expected outputs and the inputs: by column or, for a stress run, by card.
    cases: BTreeMap<usize, Html>,
    stress: bool,
    by_folder: bool,
    why_not_run: Option<String>,
    /// How many failures have no card, for want of room.
    #[serde(skip)]
    pub left_out: usize,
    /// The place of each case in `columns`.
    #[serde(skip)]
    places: FxHashMap<(&'a PuzzleId, &'a str), usize>,
    #[serde(skip)]
    source_bytes: usize,
}

/// One case.
#[derive(Serialize)]
struct Column<'a> {
    puzzle: &'a PuzzleId,
    case: Cow<'a, str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
}

/// One contestant.
#[derive(Default, Serialize)]
struct Row<'a> {
    name: Cow<'a, str>,
    /// With `--by-folder`, the first column of its own puzzle.
    first: usize,
    /// A glyph for each column, or for each of its own puzzle's.
    cells: String,
    /// By column.
    links: BTreeMap<usize, CardLink>,
    /// By puzzle, the columns that failed, in the order in which to read them, and then those that
    /// could not be judged.
    troubles: BTreeMap<&'a PuzzleId, Vec<usize>>,
    /// The columns that did not fail in the baseline.
    new: Vec<usize>,
    /// The puzzles for which it has no program, or none that was graded.
    absent: Vec<&'a PuzzleId>,
    diagnoses: Vec<Diagnosis>,
    /// What goes below each of a program's failures.
    sources: BTreeMap<&'a PuzzleId, Html>,
}

#[derive(Serialize)]
struct Diagnosis {
    html: Html,
    /// Those of the failures that it explains.
    columns: Vec<usize>,
}

/// A cell's card, time and memory. Without field names it takes half the room, and there can be
/// 100,000.
#[derive(Serialize)]
struct CardLink(usize, Option<Millis>, Option<Kib>);

impl<'a> Data<'a> {
    pub fn new(view: &'a View<'a>) -> Self {
        let mut data = Self {
            stress: view.is_stress(),
            by_folder: view.is_by_folder(),
            why_not_run: summary::why_not_run(view),
            ..Self::default()
        };
        data.add_columns(view);
        let mut queue = Vec::new();
        for standing in &view.standings {
            let mut row = data.row(view, standing);
            let failures = standing.entries.iter().flat_map(Entry::failures);
            let unjudged = standing.items().filter(|item| item.verdict.is_unjudged());
            for item in failures.chain(unjudged) {
                let troubles = row.troubles.entry(item.puzzle).or_default();
                queue.push((troubles.len(), (data.rows.len(), item)));
                troubles.push(data.column(item));
            }
            data.rows.push(row);
        }
        // If room runs out, every program has had its smallest failures shown.
        queue.sort_by_key(|&(turn, _)| turn);
        data.add_cards(queue.into_iter().map(|(_, failure)| failure));
        data
    }

    fn add_columns(&mut self, view: &View<'a>) {
        let cases: FxHashSet<_> = view.items().map(|item| (item.puzzle, item.title)).collect();
        let sorted = cases.into_iter().sorted_by(|left, right| {
            let by_case = alphanumeric_sort::compare_str(left.1, right.1);
            left.0.cmp(right.0).then(by_case).then(left.1.cmp(right.1))
        });
        for (puzzle, case) in sorted {
            self.places.insert((puzzle, case), self.columns.len());
            self.columns.push(Column {
                puzzle,
                case: printable_line(case),
                hidden: view.run.hidden_cases.contains(case),
            });
        }
    }

    fn column(&self, item: &Item<'a>) -> usize {
        self.places[&(item.puzzle, item.title)]
    }

    fn row(&mut self, view: &View<'a>, standing: &Standing<'a>) -> Row<'a> {
        let mut span = 0..self.columns.len();
        if view.is_by_folder() {
            let own = standing.items().map(|item| self.column(item)).minmax();
            span = (own.into_option()).map_or(0..0, |(first, last)| first..last + 1);
        }
        let mut marks = vec![Mark::of(view.run, None); span.len()];
        for item in standing.items() {
            marks[self.column(item) - span.start] = Mark::of(view.run, Some(item.verdict));
        }
        (self.marks).extend(marks.iter().map(|&mark| (mark.glyph, mark)));
        let new = standing.items().filter(|item| item.is_new);
        let mut row = Row {
            name: standing.name(),
            first: span.start,
            cells: marks.iter().map(|mark| mark.glyph).collect(),
            new: new.map(|item| self.column(item)).collect(),
            ..Row::default()
        };
        for entry in &standing.entries {
            if entry.worst > Some(Verdict::Accepted) {
                self.add_program(&mut row, entry);
            } else if entry.worst.is_none() {
                row.absent.push(&entry.score.puzzle);
            }
        }
        row
    }

    /// Adds what several of a program's failures share: the diagnoses, the rubric and the source.
    fn add_program(&mut self, row: &mut Row<'a>, entry: &Entry<'a>) {
        let failures = entry
            .failures()
            .into_iter()
            .into_group_map_by(|item| item.diagnosis());
        let diagnoses = failures.into_values().map(|items| Diagnosis {
            html: parts::diagnosis(items[0]),
            columns: items.iter().map(|item| self.column(item)).collect(),
        });
        let said = diagnoses.filter(|one| !one.html.0.is_empty());
        row.diagnoses
            .extend(said.sorted_by_key(|one| one.columns[0]));

        let mut sources = parts::sources(entry);
        match self.source_bytes + size_in_script(&sources) {
            bytes @ ..=ROOM_FOR_SOURCES => self.source_bytes = bytes,
            _ => sources = Html(SOURCE_LEFT_OUT.to_owned()),
        }
        let all = [
            parts::more_findings(entry).0,
            parts::rubric(entry).0,
            sources.0,
        ]
        .concat();
        row.sources.insert(&entry.score.puzzle, Html(all));
    }

    /// Links each row's failure to its card, and makes the card if it is new, while there is room.
    fn add_cards(&mut self, failures: impl Iterator<Item = (usize, &'a Item<'a>)>) {
        let (mut known, mut bytes) = (FxHashMap::default(), 0);
        for (row, item) in failures {
            // A finding's card is its row's own, as it has the command that reproduces it.
            let key = (item.evidence(), item.finding.map(|_| row));
            if bytes + known.get(&key).map_or(CARD_BYTES, |_| LINK_BYTES) > ROOM_FOR_CARDS {
                self.left_out += 1;
                continue;
            }
            let card = *known.entry(key).or_insert_with(|| {
                bytes += self.add_card(item);
                self.cards.len() - 1
            });
            bytes += LINK_BYTES;
            let column = self.column(item);
            let link = CardLink(card, item.outcome.time_ms, item.outcome.memory_kib);
            self.rows[row].links.insert(column, link);
        }
    }

    /// Returns how many bytes that takes.
    fn add_card(&mut self, item: &Item<'a>) -> usize {
        let card = parts::card(item);
        let mut bytes = size_in_script(&card);
        let slot = match self.stress {
            true => self.cards.len(),
            false => self.column(item),
        };
        self.cards.push(card);
        if !item.is_unbuilt() {
            self.cases.entry(slot).or_insert_with(|| {
                let case = parts::case(item);
                bytes += size_in_script(&case);
                case
            });
        }
        bytes
    }
}

fn size_in_script(html: &Html) -> usize {
    script_json(html).map_or(0, |json| json.len())
}

/// JSON that is safe inside a script element, where only `<` can end it early.
pub fn script_json(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
