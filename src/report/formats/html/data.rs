//! What the script of `report.html` draws the grid and the failures from, kept within a size limit.

use super::mark::Mark;
use super::parts::{self, Html};
use crate::base::digest::Digest;
use crate::base::limits::{Kib, Millis};
use crate::base::text::printable_line;
use crate::record::{Inspection, Location, PuzzleId, Verdict};
use crate::report::view::View;
use crate::report::view::item::Item;
use crate::report::view::standing::{Entry, Standing};
use crate::report::wording::diagnosis::DiagnosisCard;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// How many bytes the details of failures may take, and how many the sources.
const ROOM_FOR_CARDS: usize = 10_000_000;
const ROOM_FOR_SOURCES: usize = 6_000_000;
/// More than a [`CardLink`] takes.
const LINK_BYTES: usize = 40;
/// With less room than this, no new card is added.
const CARD_BYTES: usize = 24_000;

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
    /// How many failures have no card, for want of room.
    #[serde(skip)]
    pub left_out: usize,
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
    diagnoses: BTreeMap<&'a PuzzleId, Diagnosis>,
    sources: BTreeMap<&'a PuzzleId, Html>,
}

#[derive(Serialize)]
struct Diagnosis {
    html: Html,
    /// Those of the failures that it is about.
    glyphs: BTreeSet<char>,
}

/// A cell's card, time and memory. Without field names it takes half the room, and there can be
/// 100,000.
#[derive(Serialize)]
struct CardLink(usize, Option<Millis>, Option<Kib>);

/// A failure that is waiting for its card.
struct Waiting<'a> {
    /// 0 for a program's smallest failure, 1 for its next, and so on.
    turn: usize,
    row: usize,
    item: Item<'a>,
}

/// Two failures with the same key have the same card.
#[derive(PartialEq, Eq, Hash)]
struct CardKey<'a> {
    /// `None` for a compile error, which is the same on every case.
    column: Option<usize>,
    message: Option<&'a str>,
    output_digest: Option<Digest>,
    /// An output that has no digest, as after a crash.
    output: Option<&'a str>,
    stderr: Option<&'a str>,
    note: Option<&'a str>,
    location: Option<&'a Location>,
    inspection: Option<&'a Inspection>,
    /// The row of a finding, whose input is its own.
    owner: Option<usize>,
}

struct Collector<'v, 'a> {
    view: &'v View<'a>,
    data: Data<'a>,
    columns: FxHashMap<(&'a PuzzleId, &'a str), usize>,
    cards: FxHashMap<CardKey<'a>, usize>,
    /// How many bytes the cards may still take, and how many the sources.
    room: usize,
    room_for_sources: usize,
}

/// The data for the page of a run.
pub fn collect<'a>(view: &View<'a>) -> Data<'a> {
    let mut collector = Collector {
        view,
        data: Data {
            stress: view.is_stress(),
            by_folder: view.is_by_folder(),
            ..Data::default()
        },
        columns: FxHashMap::default(),
        cards: FxHashMap::default(),
        room: ROOM_FOR_CARDS,
        room_for_sources: ROOM_FOR_SOURCES,
    };
    collector.add_columns();
    let mut queue = Vec::new();
    for standing in &view.standings {
        collector.add_row(standing, &mut queue);
    }
    // If room runs out, every program has had its smallest failures shown.
    queue.sort_by_key(|waiting| waiting.turn);
    for waiting in queue {
        collector.link_card(waiting.row, waiting.item);
    }
    collector.data
}

impl<'a> Collector<'_, 'a> {
    fn add_columns(&mut self) {
        let items = self.view.items();
        let distinct: FxHashSet<_> = items.map(|item| (item.puzzle(), item.title())).collect();
        let mut cases = Vec::from_iter(distinct);
        cases.sort_by(|&(puzzle, case), &(other_puzzle, other_case)| {
            let by_case =
                alphanumeric_sort::compare_str(case, other_case).then(case.cmp(other_case));
            puzzle.cmp(other_puzzle).then(by_case)
        });
        for (puzzle, case) in cases {
            self.columns.insert((puzzle, case), self.data.columns.len());
            self.data.columns.push(Column {
                puzzle,
                case: printable_line(case),
                hidden: self.view.run.hidden_cases.contains(case),
            });
        }
    }

    fn column(&self, item: Item<'a>) -> usize {
        self.columns[&(item.puzzle(), item.title())]
    }

    /// Adds a contestant's row, and puts each item that is due a card in `queue`.
    fn add_row(&mut self, standing: &Standing<'a>, queue: &mut Vec<Waiting<'a>>) {
        let mut span = 0..self.columns.len();
        if self.view.is_by_folder() {
            let own = || standing.items().map(|item| self.column(item));
            span = own().min().unwrap_or(0)..own().max().map_or(0, |last| last + 1);
        }
        let mut marks = vec![Mark::of(self.view, None); span.len()];
        for item in standing.items() {
            marks[self.column(item) - span.start] = Mark::of(self.view, Some(item.verdict()));
        }
        self.data
            .marks
            .extend(marks.iter().map(|&mark| (mark.glyph, mark)));
        let mut row = Row {
            name: standing.name(),
            first: span.start,
            cells: marks.iter().map(|mark| mark.glyph).collect(),
            ..Row::default()
        };
        let new = standing.items().filter(|&item| self.view.is_new(item));
        row.new = new.map(|item| self.column(item)).collect();

        let mut troubles: Vec<_> = (standing.entries.iter())
            .map(|entry| (self.view.failures(entry), &entry.items))
            .collect();
        troubles.push((Vec::new(), &standing.strays));
        for (mut items, all) in troubles {
            items.extend(all.iter().filter(|item| item.verdict().is_unjudged()));
            for (turn, item) in items.into_iter().enumerate() {
                let columns = row.troubles.entry(item.puzzle()).or_default();
                columns.push(self.column(item));
                let row = self.data.rows.len();
                queue.push(Waiting { turn, row, item });
            }
        }
        for entry in &standing.entries {
            self.add_program(&mut row, entry);
        }
        self.data.rows.push(row);
    }

    /// Adds what all of a program's failures share: its diagnosis and its source.
    fn add_program(&mut self, row: &mut Row<'a>, entry: &Entry<'a>) {
        let puzzle = &entry.score.puzzle;
        if entry
            .worst
            .is_none_or(|verdict| verdict == Verdict::Accepted)
        {
            return;
        }
        if let Some(html) = parts::diagnosis(self.view, entry) {
            let verdicts: BTreeSet<_> = entry.items.iter().map(|item| item.verdict()).collect();
            let glyphs = (verdicts.into_iter())
                .filter(|&one| one.is_failure() && DiagnosisCard::belongs_to(entry, one))
                .map(|verdict| Mark::of(self.view, Some(verdict)).glyph);
            let diagnosis = Diagnosis {
                html,
                glyphs: glyphs.collect(),
            };
            row.diagnoses.insert(puzzle, diagnosis);
        }
        let sources = parts::sources(self.view.sources(entry));
        match self.room_for_sources.checked_sub(size_in_script(&sources)) {
            _ if sources.bytes() == 0 => {}
            Some(left) => {
                self.room_for_sources = left;
                row.sources.insert(puzzle, sources);
            }
            None => drop(row.sources.insert(puzzle, parts::sources_left_out())),
        }
    }

    /// Links a cell to its card, and makes the card if it is new, as long as there is room.
    fn link_card(&mut self, row: usize, item: Item<'a>) {
        let column = self.column(item);
        let outcome = item.outcome();
        let key = CardKey {
            column: (item.verdict() != Verdict::CompileError).then_some(column),
            message: item.message(),
            output_digest: outcome.and_then(|outcome| outcome.output_digest),
            output: outcome
                .filter(|outcome| outcome.output_digest.is_none())
                .and_then(|outcome| outcome.actual.as_deref()),
            stderr: outcome.and_then(|outcome| outcome.stderr.as_deref()),
            note: outcome.and_then(|outcome| outcome.note.as_deref()),
            location: outcome.and_then(|outcome| outcome.location.as_deref()),
            inspection: outcome.and_then(|outcome| outcome.inspection.as_deref()),
            owner: item.finding().map(|_| row),
        };
        let known = self.cards.get(&key).copied();
        let needed = if known.is_some() {
            LINK_BYTES
        } else {
            CARD_BYTES
        };
        if self.room < needed {
            self.data.left_out += 1;
            return;
        }
        self.room -= LINK_BYTES;
        let card = known.unwrap_or_else(|| self.add_card(key, item));
        let time = outcome.and_then(|outcome| outcome.time_ms);
        let memory = outcome.and_then(|outcome| outcome.memory_kib);
        self.data.rows[row]
            .links
            .insert(column, CardLink(card, time, memory));
    }

    fn add_card(&mut self, key: CardKey<'a>, item: Item<'a>) -> usize {
        let card = parts::card(self.view, item);
        self.room = self.room.saturating_sub(size_in_script(&card));
        let index = self.data.cards.len();
        self.data.cards.push(card);

        let slot = if self.data.stress {
            index
        } else {
            self.column(item)
        };
        if item.verdict() != Verdict::CompileError && !self.data.cases.contains_key(&slot) {
            let case = parts::case(self.view, item, item.has_diff());
            self.room = self.room.saturating_sub(size_in_script(&case));
            self.data.cases.insert(slot, case);
        }
        self.cards.insert(key, index);
        index
    }
}

fn size_in_script(html: &Html) -> usize {
    script_json(html).map_or(0, |json| json.len())
}

/// JSON that is safe inside a script element, where only `<` can end it early.
pub fn script_json(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
