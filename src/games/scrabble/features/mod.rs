//! What may set the words and moves that a program gets wrong apart from the others.

mod scores;
mod words;

use super::bounds::order_depends_on_collation;
use super::catalogue::rule::*;
use super::grid::Axis;
use super::{Cell, Grid, NewWord, Place, RACK, SolvedMove, symptoms};
use crate::search::{Rule, Table};

const ANY: &str = "lLwW";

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
struct Word<'a> {
    solved: &'a SolvedMove,
    new: &'a NewWord,
    tiles: Vec<Laid>,
    /// The new tiles of the whole move.
    played: &'a [Place],
}

impl<'a> Word<'a> {
    fn all(solved: &'a SolvedMove, played: &'a [Place]) -> Vec<Self> {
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
            new,
            tiles: new.run.places().map(laid).collect(),
            played,
        };
        solved.words.iter().map(word).collect()
    }

    fn grid(&self) -> &Grid {
        &self.solved.play.grid
    }

    fn has(&self, test: impl Fn(&Laid) -> bool) -> bool {
        self.tiles.iter().any(test)
    }

    fn has_face(&self, test: fn(char) -> bool) -> bool {
        self.new.text.contains(test)
    }

    fn first(&self) -> Laid {
        self.tiles[0]
    }

    fn last(&self) -> Laid {
        self.tiles[self.tiles.len() - 1]
    }

    fn is_across(&self) -> bool {
        self.new.run.axis == Axis::Across
    }

    fn new_tiles(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.cell.is_new).count()
    }

    fn is_crossing(&self) -> bool {
        self.new_tiles() < self.played.len()
    }

    fn starts_at_edge(&self) -> bool {
        let before = self.grid().previous(self.first().place, self.new.run.axis);
        before.is_none()
    }

    fn ends_at_edge(&self) -> bool {
        let after = self.grid().next(self.last().place, self.new.run.axis);
        after.is_none()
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

    fn earns(&self, kinds: &str) -> bool {
        self.premiums(kinds, true) > 0
    }

    /// Whether its text stood on the board before the move, as a word or inside one.
    fn is_old_text(&self) -> bool {
        [self.grid().clone(), self.grid().transposed()]
            .iter()
            .any(|grid| {
                let before =
                    |row: &[Cell]| row.iter().map(|cell| cell.before()).collect::<String>();
                grid.rows().any(|row| before(row).contains(&*self.new.text))
            })
    }
}

/// A table for each symptom.
pub fn tables(solved: &SolvedMove) -> Vec<Table> {
    let played: Vec<_> = solved.play.grid.places(|cell| cell.is_new).collect();
    let words = Word::all(solved, &played);
    let whole = [&words[..]];
    let (set, grid) = (&solved.play.tiles, &solved.play.grid);
    let (width, height) = (grid.width, grid.height());
    let has_face = |test: fn(char) -> bool| set.iter().any(|tile| test(tile.face));
    let any = |test: fn(&Word<'_>) -> bool| move |words: &&[Word<'_>]| words.iter().any(test);
    let pairs = |test: fn(&str, &str) -> bool| {
        move |words: &&[Word<'_>]| {
            let mut pairs = words.windows(2);
            pairs.any(|pair| test(&pair[0].new.text, &pair[1].new.text))
        }
    };
    vec![
        words::table(&words),
        Table::of(&symptoms::WORD_ADDED, &whole)
            .flag(WORD, "with several new tiles", |_| played.len() > 1)
            .flag(WORD, "with a new tile that is in one word only", |words| {
                words.len() <= played.len()
            })
            .done(),
        scores::table(&words),
        Table::of(&symptoms::WRONG_BONUS, &whole)
            .flag(BONUS, "with seven new tiles", |_| solved.bonus)
            .flag(BONUS, "with six new tiles", |_| played.len() == RACK - 1)
            .flag(BONUS, "with fewer than seven new tiles", |_| !solved.bonus)
            .flag(
                BONUS,
                "with a new word of seven or more tiles",
                any(|word| word.tiles.len() >= RACK),
            )
            .done(),
        Table::of(&symptoms::WRONG_TOTAL, &whole)
            .count(ORDER, "with {} or more new words", |words| words.len())
            .flag(BONUS, "with seven new tiles", |_| solved.bonus)
            .flag(WORD, "with several new tiles", |_| played.len() > 1)
            .count(TILE_VALUE, "with a total of {} or more", |_| {
                magnitude(solved.total)
            })
            .count(TILE_VALUE, "with {} or more tiles in the set", |_| {
                set.len()
            })
            .flag(
                TILE_VALUE,
                "with a tile in the set that is no capital",
                |_| has_face(|face| !face.is_uppercase()),
            )
            .flag(
                TILE_VALUE,
                "with a tile in the set that is neither a capital nor a blank",
                |_| has_face(is_odd),
            )
            .flag(
                TILE_VALUE,
                "with a tile in the set whose code is below that of A",
                |_| has_face(|face| face < 'A'),
            )
            .count(
                TILE_VALUE,
                "with a tile in the set whose code is {} or more",
                |_| set.iter().map(|tile| tile.face as usize).max().unwrap_or(0),
            )
            .flag(BOARD, "with a board that is not square", |_| {
                width != height
            })
            .flag(BOARD, "with a board that is wider than high", |_| {
                width > height
            })
            .flag(BOARD, "with a board that is higher than wide", |_| {
                width < height
            })
            .count(BOARD, "with a board of {} or more columns", |_| width)
            .count(BOARD, "with a board of {} or more rows", |_| height)
            .count(BOARD, "with a board of {} or more rows or columns", |_| {
                width.max(height)
            })
            .done(),
        Table::of(&symptoms::WRONG_ORDER, &whole)
            .flag(ORDER, "with several new words", |words| words.len() > 1)
            .flag(
                ORDER,
                "with two words that start alike",
                pairs(|left, right| left.chars().next() == right.chars().next()),
            )
            .flag(
                ORDER,
                "with a word that is the start of another",
                pairs(|left, right| right.starts_with(left)),
            )
            .flag(
                HOUSE_ORDER,
                "where a locale or ignoring case may give another order",
                |_| order_depends_on_collation(solved),
            )
            .done(),
    ]
}

/// The rules that a program must keep to get this move right.
pub fn depends_on(solved: &SolvedMove) -> Vec<&'static Rule> {
    let words = Word::all(solved, &[]);
    let any = |test: fn(&Word<'_>) -> bool| words.iter().any(test);
    let all = [
        (PREMIUM_NEW, any(|word| word.premiums(ANY, false) > 0)),
        (PREMIUM_FACTOR, any(|word| word.earns(ANY))),
        (TILE_VALUE, any(|word| word.new.score != 0)),
        (WORD, true),
        (BOARD, true),
        (BONUS, solved.bonus),
        (ORDER, words.len() > 1),
        (HOUSE_ORDER, order_depends_on_collation(solved)),
    ];
    let needed = all.iter().filter(|pair| pair.1);
    needed.map(|pair| pair.0).collect()
}

fn magnitude(score: i64) -> usize {
    usize::try_from(score.unsigned_abs()).unwrap_or(usize::MAX)
}

fn is_odd(face: char) -> bool {
    !face.is_uppercase() && face != '_'
}
