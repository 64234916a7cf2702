//! What may set the new words that a program gets wrong apart from the others.

use super::{is_no_capital, is_odd, magnitude};
use crate::games::scrabble::bounds::MAX_VALUE;
use crate::games::scrabble::catalogue::rule::*;
use crate::games::scrabble::grid::{Axis, Cell, Grid, Place, Premium};
use crate::games::scrabble::{NewWord, SolvedMove};
use crate::search::Row;

/// Every kind of premium.
pub const ANY: &str = "lLwW";

/// One tile of a new word.
#[derive(Clone, Copy)]
struct Laid {
    cell: Cell,
    place: Place,
    row: usize,
    column: usize,
    value: i64,
    /// Its face's place in the tile set.
    rank: usize,
}

/// A new word, with its tiles.
pub struct Word<'a> {
    solved: &'a SolvedMove,
    grid: &'a Grid,
    new: &'a NewWord,
    tiles: Vec<Laid>,
    /// The new tiles of the whole move.
    played: Vec<Place>,
}

impl<'a> Word<'a> {
    pub fn all(solved: &'a SolvedMove) -> Vec<Self> {
        let (grid, set) = (&solved.play.grid, &solved.play.tiles);
        let laid = |place: Place| {
            let cell = grid.cells[place];
            let rank = set.iter().position(|tile| tile.face == cell.after());
            Laid {
                cell,
                place,
                row: place / grid.width,
                column: place % grid.width,
                value: rank.map_or(0, |rank| set[rank].value),
                rank: rank.unwrap_or(0),
            }
        };
        let word = |new: &'a NewWord| Self {
            solved,
            grid,
            new,
            tiles: new.run.places().map(laid).collect(),
            played: grid.played().collect(),
        };
        solved.words.iter().map(word).collect()
    }

    fn has(&self, test: impl Fn(&Laid) -> bool) -> bool {
        self.tiles.iter().any(test)
    }

    fn new_tiles(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.cell.is_new).count()
    }

    fn is_crossing(&self) -> bool {
        self.new_tiles() < self.played.len()
    }

    /// The move's other words.
    fn others(&self) -> impl Iterator<Item = &NewWord> {
        let words = self.solved.words.iter();
        words.filter(|other| other.run != self.new.run)
    }

    /// How many of the premiums under its new or its old tiles are of `kinds`, and would matter.
    fn premiums(&self, kinds: &str, is_new: bool) -> usize {
        let counts = |tile: &&Laid| {
            let premium = tile.cell.premium;
            let at_stake = match premium.word_factor() {
                1 => tile.value,
                _ => self.new.score,
            };
            tile.cell.is_new == is_new && kinds.contains(premium.symbol()) && at_stake != 0
        };
        self.tiles.iter().filter(counts).count()
    }

    pub fn earns(&self, kinds: &str) -> bool {
        self.premiums(kinds, true) > 0
    }

    pub fn has_spent(&self, kinds: &str) -> bool {
        self.premiums(kinds, false) > 0
    }

    /// Whether its text stood on the board before the move, as a word or inside one.
    fn is_old_text(&self) -> bool {
        let before = |row: &[Cell]| String::from_iter(row.iter().map(|cell| cell.before()));
        let transposed = self.grid.transposed();
        let mut lines = self.grid.rows().chain(transposed.rows());
        lines.any(|line| before(line).contains(&*self.new.text))
    }

    /// Whether a word on another cell has the same key, if that is row and column joined as text.
    fn has_key_of_another(&self) -> bool {
        let (start, width) = (self.new.run.start, self.grid.width);
        let key =
            |place: Place, first| format!("{}{}", place / width + first, place % width + first);
        let is_twin = |other| (0..=1).any(|first: usize| key(other, first) == key(start, first));
        (self.others()).any(|other| other.run.start != start && is_twin(other.run.start))
    }

    pub fn missing(&self, row: &mut Row) {
        self.shape(row);
        let text = &self.new.text;
        let has_no_letter = text.contains(|face: char| !face.is_alphabetic());
        row.about(TILE_VALUE)
            .flag("with a blank", text.contains('_'))
            .flag("with a tile that is no letter", has_no_letter);
        self.odd_tiles(row);
        self.position(row);
    }

    fn odd_tiles(&self, row: &mut Row) {
        let text = &self.new.text;
        let (not_capitals, odd) = (text.contains(is_no_capital), text.contains(is_odd));
        row.about(TILE_VALUE)
            .flag("with a tile that is no capital", not_capitals)
            .flag("with a tile that is neither a capital nor a blank", odd)
            .flag("with a tile worth 0", self.has(|tile| tile.value == 0));
    }

    /// How it lies in the move, and among the old tiles.
    fn shape(&self, row: &mut Row) {
        let NewWord { text, run, score } = self.new;
        let (is_crossing, played) = (self.is_crossing(), &self.played);
        let holds = |place: Option<&Place>| self.has(|tile| Some(&tile.place) == place);
        let crosses_last = is_crossing && holds(played.last());
        let is_old: Vec<_> = self.tiles.iter().map(|tile| tile.cell.is_old()).collect();
        let stretches = is_old.chunk_by(PartialEq::eq);
        let new_stretches = stretches.filter(|stretch| !stretch[0]).count();
        let is_old_text = self.is_old_text();
        let is_inside = self.others().any(|other| other.text.contains(&**text));
        let shares_start = self.others().any(|other| other.run.start == run.start);
        row.about(WORD)
            .flag("running across", run.axis == Axis::Across)
            .flag("running down", run.axis == Axis::Down)
            .flag("crossing the move", is_crossing)
            .flag("along the move", !is_crossing)
            .flag("with just one new tile", self.new_tiles() == 1)
            .flag("in a move of one tile", played.len() == 1)
            .flag("missing the move's first tile", !holds(played.first()))
            .flag("crossing the move's last tile", crosses_last)
            .flag("of two tiles", run.len == 2)
            .flag("with an old tile", is_old.contains(&true))
            .flag("without an old tile", !is_old.contains(&true))
            .flag("starting with an old tile", is_old[0])
            .flag("starting with a new tile", !is_old[0])
            .flag("ending with an old tile", is_old[run.len - 1])
            .flag("starting with two old tiles", is_old[0] && is_old[1])
            .flag("with an old tile between new ones", new_stretches > 1)
            .flag("spelled like something already on the board", is_old_text)
            .flag("inside another new word", is_inside)
            .flag("starting on the same cell as another", shares_start)
            .flag(
                "starting where row and column, joined, read as another word's do",
                self.has_key_of_another(),
            )
            .flag("worth 0", *score == 0);
    }

    /// Where it lies on the board.
    fn position(&self, row: &mut Row) {
        let (grid, run, words) = (self.grid, self.new.run, self.solved.words.len());
        let (width, height) = (grid.width, grid.height());
        let (first, last) = (self.tiles[0], self.tiles[run.len - 1]);
        let is_across = run.axis == Axis::Across;
        let edge_before = grid.previous(first.place, run.axis).is_none();
        let edge_after = grid.next(last.place, run.axis).is_none();
        let old_at_start = edge_before && first.cell.is_old();
        let old_at_end = edge_after && last.cell.is_old();
        let (at_top, at_left) = (first.row == 0, first.column == 0);
        let (at_bottom, at_right) = (last.row + 1 == height, last.column + 1 == width);
        let farthest = last.row.max(last.column) + 1;
        row.about(BOARD)
            .flag("ending at the right edge", is_across && edge_after)
            .flag("ending at the bottom edge", !is_across && edge_after)
            .flag("ending at an edge", edge_after)
            .flag("starting at the left edge", is_across && edge_before)
            .flag("starting at the top edge", !is_across && edge_before)
            .flag("starting at an edge", edge_before)
            .flag("starting with an old tile at an edge", old_at_start)
            .flag("ending with an old tile at an edge", old_at_end)
            .flag("starting or ending at an edge", edge_before || edge_after)
            .flag("reaching the first row", at_top)
            .flag("reaching the first column", at_left)
            .flag("reaching the last row", at_bottom)
            .flag("reaching the last column", at_right)
            .flag("reaching the first row or column", at_top || at_left)
            .flag("reaching the last row or column", at_bottom || at_right)
            .flag(
                "reaching a row or column beyond the board's shorter side",
                last.row >= width || last.column >= height,
            )
            .flag("on a board that is not square", width != height)
            .count("reaching row {} or a later one", last.row + 1)
            .count("reaching column {} or a later one", last.column + 1)
            .count("reaching row or column {} or a later one", farthest)
            .count("of {} or more tiles", run.len)
            .count("in a move that forms {} or more words", words);
    }

    pub fn wrong_score(&self, row: &mut Row) {
        self.premiums_under(row);

        let has_old = self.has(|tile| tile.cell.is_old() && tile.value != 0);
        row.about(TILE_VALUE)
            .flag("with an old tile", has_old)
            .flag("with a blank", self.new.text.contains('_'));
        self.odd_tiles(row);
        let has_top_value = self.has(|tile| tile.value >= MAX_VALUE);
        let has_first = self.has(|tile| tile.rank == 0);
        let latest = (self.tiles.iter()).fold(0, |latest, tile| latest.max(tile.rank + 1));
        let set_size = self.solved.play.tiles.len();
        row.about(TILE_VALUE)
            .flag("with a tile worth 10 or more", has_top_value)
            .flag("with the first tile of the set", has_first)
            .flag("with the last tile of the set", latest == set_size)
            .count("with tile {} of the set or a later one", latest)
            .count("worth {} or more", magnitude(self.new.score));
        row.about(BONUS)
            .flag("in a move of seven tiles", self.solved.bonus);

        let grid = self.grid;
        let moves = self.has(|tile| {
            let swapped = (grid.rows().nth(tile.column)).and_then(|row| row.get(tile.row));
            tile.cell.is_new && swapped.is_none_or(|cell| cell.premium != tile.cell.premium)
        });
        let is_near_premium = self.has(|tile| {
            let mut around = grid.beside(tile.place).chain([tile.place]);
            around.any(|place| grid.cells[place].premium != Premium::None)
        });
        row.about(BOARD)
            .flag("whose premiums differ if row and column are swapped", moves)
            .flag("on or beside a premium", is_near_premium);
    }

    fn premiums_under(&self, row: &mut Row) {
        let (grid, earns) = (self.grid, self.earns(ANY));
        row.about(PREMIUM_FACTOR)
            .flag("earning an l", self.earns("l"))
            .flag("earning an L", self.earns("L"))
            .flag("earning a w", self.earns("w"))
            .flag("earning a W", self.earns("W"))
            .flag("earning an l or L", self.earns("lL"))
            .flag("earning a w or W", self.earns("wW"))
            .flag("earning an l or w", self.earns("lw"))
            .flag("earning an L or W", self.earns("LW"))
            .flag("earning a premium", earns);
        row.about(PREMIUM_NEW)
            .flag("with an old tile on an l or L", self.has_spent("lL"))
            .flag("with an old tile on a w or W", self.has_spent("wW"))
            .flag("with an old tile on a premium", self.has_spent(ANY));

        let is_earned = |place: Place| grid.cells[place].earned() != Premium::None;
        let multiplies = |place: Place| grid.cells[place].earned().word_factor() > 1;
        let word_premiums = self.premiums("wW", true);
        let earns_both = word_premiums > 0 && self.earns("lL");
        let multiplies_old = word_premiums > 0 && self.has(|tile| tile.cell.is_old());
        let other_earns = self.others().any(|word| word.run.places().any(multiplies));
        let move_earns = self.played.iter().copied().any(is_earned);
        row.about(PREMIUM_FACTOR)
            .flag("earning several word premiums", word_premiums > 1)
            .flag("earning both a letter and a word premium", earns_both)
            .flag("with an old tile and a word premium", multiplies_old)
            .flag("in a move where another word earns a w or W", other_earns)
            .flag("in a move that earns a premium", move_earns);

        // A program must guess which way a move of one tile runs, so either word may be crossing.
        let lone_earns = earns && self.new_tiles() == 1;
        let in_two_words = |place| Axis::BOTH.iter().all(|&axis| grid.run(place, axis).len > 1);
        let shares = self.has(|tile| is_earned(tile.place) && in_two_words(tile.place));
        let zero_multiplies = self.has(|tile| tile.value == 0 && multiplies(tile.place));
        row.about(PREMIUM_NEW)
            .flag("with any tile on a premium", earns || self.has_spent(ANY))
            .flag(
                "crossing the move on a premium",
                earns && self.is_crossing(),
            )
            .flag("earning a premium with just one new tile", lone_earns)
            .flag("earning a premium that another word earns too", shares)
            .flag("with a new tile worth 0 on a w or W", zero_multiplies);
    }
}
