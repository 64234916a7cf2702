//! What a page's script draws the grid and the failures from, kept within a size limit.

use super::Audience;
use super::mark::Mark;
use crate::digest::Digest;
use crate::limits::{Kib, Millis};
use crate::record::{PuzzleId, Verdict};
use crate::report::card::{DiagnosisCard, FailureCard};
use crate::report::item::Item;
use crate::report::standing::Standing;
use crate::report::view::View;
use crate::text::{clip, printable, printable_line};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use std::borrow::Cow;
use std::collections::BTreeMap;

const MAX_INPUT_CHARS: usize = 6000;
const MAX_DRAWING_CELLS: usize = 900;
/// More than a [`CardLink`] takes.
const LINK_BYTES: usize = 40;
/// With less room than this, no new card is added.
const CARD_BYTES: usize = MAX_INPUT_CHARS * 4;

/// The page's data. Columns and cards are referred to by their place in these lists.
#[derive(Default, Serialize)]
pub struct Data<'a> {
    /// By glyph.
    marks: BTreeMap<char, Mark>,
    columns: Vec<Column<'a>>,
    rows: Vec<Row<'a>>,
    /// Programs with one mistake fail alike, so they share these.
    cards: Vec<FailureCard<'a>>,
    /// By column or, for a stress run, by card.
    inputs: BTreeMap<usize, String>,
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
}

/// One contestant.
#[derive(Serialize)]
struct Row<'a> {
    name: Cow<'a, str>,
    /// With `--by-folder`, the first column of its own puzzle.
    first: usize,
    /// A glyph for each column, or for each of its own puzzle's.
    cells: String,
    /// By column.
    links: BTreeMap<usize, CardLink>,
    /// By puzzle, the columns that failed, with the smallest input first.
    failures: BTreeMap<&'a PuzzleId, Vec<usize>>,
    diagnoses: BTreeMap<&'a PuzzleId, DiagnosisCard>,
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
    output: Option<Digest>,
    stderr: Option<&'a str>,
    note: Option<&'a str>,
    /// The row of a finding, whose input is its own.
    owner: Option<usize>,
}

struct Collector<'v, 'a> {
    view: &'v View<'a>,
    audience: Audience,
    data: Data<'a>,
    columns: FxHashMap<(&'a PuzzleId, &'a str), usize>,
    cards: FxHashMap<CardKey<'a>, usize>,
    /// How many bytes the cards may still take.
    room: usize,
}

/// The data for a page that shows `standings`.
pub fn collect<'a>(view: &View<'a>, standings: &[Standing<'a>], audience: Audience) -> Data<'a> {
    let mut collector = Collector {
        view,
        audience,
        data: Data {
            stress: view.is_stress(),
            by_folder: view.is_by_folder(),
            ..Data::default()
        },
        columns: FxHashMap::default(),
        cards: FxHashMap::default(),
        room: audience.room_for_cards(),
    };
    collector.add_columns(standings);
    let mut queue = Vec::new();
    for standing in standings {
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
    fn add_columns(&mut self, standings: &[Standing<'a>]) {
        let items = standings.iter().flat_map(Standing::items);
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
            links: BTreeMap::new(),
            failures: BTreeMap::new(),
            diagnoses: BTreeMap::new(),
        };

        let mut enqueue = |items: Vec<Item<'a>>| {
            for (turn, item) in items.into_iter().enumerate() {
                queue.push(Waiting {
                    turn,
                    row: self.data.rows.len(),
                    item,
                });
            }
        };
        for entry in &standing.entries {
            let puzzle = &entry.score.puzzle;
            let failures = self.view.failures(entry);
            let columns = failures.iter().map(|&item| self.column(item));
            row.failures.insert(puzzle, columns.collect());
            if let Some(diagnosis) = DiagnosisCard::new(self.view, entry) {
                row.diagnoses.insert(puzzle, diagnosis);
            }
            enqueue(failures);
        }
        // Why something could not be judged is the teacher's business, and names the teacher's
        // files.
        if self.audience == Audience::Teacher {
            let unjudged = standing.items().filter(|item| item.verdict().is_unjudged());
            enqueue(unjudged.collect());
        }
        self.data.rows.push(row);
    }

    /// Links a cell to its card, and makes the card if it is new, as long as there is room.
    fn link_card(&mut self, row: usize, item: Item<'a>) {
        let column = self.column(item);
        let outcome = item.outcome();
        let key = CardKey {
            column: (item.verdict() != Verdict::CompileError).then_some(column),
            message: item.message(),
            output: outcome.and_then(|outcome| outcome.output_digest),
            stderr: outcome.and_then(|outcome| outcome.stderr.as_deref()),
            note: outcome.and_then(|outcome| outcome.note.as_deref()),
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
        let mut card = FailureCard::explained(self.view, item);
        card.drawing
            .take_if(|drawing| drawing.faces.len() > MAX_DRAWING_CELLS);
        if self.audience == Audience::Contestant {
            card.reproduce = None;
        }
        self.spend_room_on(&card);
        let index = self.data.cards.len();
        self.data.cards.push(card);

        let slot = if self.data.stress {
            index
        } else {
            self.column(item)
        };
        if let Some(input) = self.view.input(item)
            && item.verdict() != Verdict::CompileError
            && !self.data.inputs.contains_key(&slot)
        {
            let shown = printable(&clip(input, MAX_INPUT_CHARS)).into_owned();
            self.spend_room_on(&shown);
            self.data.inputs.insert(slot, shown);
        }
        self.cards.insert(key, index);
        index
    }

    fn spend_room_on(&mut self, value: &impl Serialize) {
        self.room = self
            .room
            .saturating_sub(script_json(value).map_or(0, |json| json.len()));
    }
}

/// JSON that is safe inside a script element, where only `<` can end it early.
pub fn script_json(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)?.replace('<', "\\u003c"))
}
