//! What may set the words and moves that a program gets wrong apart from the others.

use super::bounds::{MAX_VALUE, order_depends_on_collation};
use super::catalogue::rule::*;
use super::grid::Axis;
use super::{Cell, Grid, NewWord, Place, Premium, RACK, SolvedMove, symptoms};
use crate::analysis::{Rule, Table};

/// The phrase for a word that earns one of these premiums.
const EARNED: [(&str, &str); 9] = [
    ("l", "earning an l"),
    ("L", "earning an L"),
    ("w", "earning a w"),
    ("W", "earning a W"),
    ("lL", "earning an l or L"),
    ("wW", "earning a w or W"),
    ("lw", "earning an l or w"),
    ("LW", "earning an L or W"),
    (ANY, "earning a premium"),
];
/// The phrase for a word with an old tile on one of these premiums.
const SPENT: [(&str, &str); 3] = [
    ("lL", "with an old tile on an l or L"),
    ("wW", "with an old tile on a w or W"),
    (ANY, "with an old tile on a premium"),
];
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
    let any = |test: fn(&Word<'_>) -> bool| move |words: &&[Word<'_>]| words.iter().any(test);
    let pairs = |test: fn(&str, &str) -> bool| {
        move |words: &&[Word<'_>]| {
            let mut pairs = words.windows(2);
            pairs.any(|pair| test(&pair[0].new.text, &pair[1].new.text))
        }
    };
    vec![
        words_missing(&words),
        Table::of(&symptoms::WORD_ADDED, &whole)
            .flag(WORD, "with several new tiles", |_| played.len() > 1)
            .flag(WORD, "with a new tile that is in one word only", |words| {
                words.len() <= played.len()
            })
            .done(),
        scores(&words),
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

fn words_missing(words: &[Word<'_>]) -> Table {
    let in_last_row = |word: &Word<'_>| word.last().row + 1 == word.grid().height();
    let in_last_column = |word: &Word<'_>| word.last().column + 1 == word.grid().width;
    let is_old_at = |word: &Word<'_>, at: usize| word.tiles[at].cell.is_old();
    Table::of(&symptoms::WORD_MISSING, words)
        .flag(WORD, "running across", Word::is_across)
        .flag(WORD, "running down", |word| !word.is_across())
        .flag(WORD, "crossing the move", Word::is_crossing)
        .flag(WORD, "along the move", |word| !word.is_crossing())
        .flag(WORD, "with just one new tile", |word| word.new_tiles() == 1)
        .flag(WORD, "in a move of one tile", |word| word.played.len() == 1)
        .flag(WORD, "missing the move's first tile", |word| {
            !word.has(|tile| Some(&tile.place) == word.played.first())
        })
        .flag(WORD, "crossing the move's last tile", |word| {
            word.is_crossing() && word.has(|tile| Some(&tile.place) == word.played.last())
        })
        .flag(WORD, "of two tiles", |word| word.tiles.len() == 2)
        .flag(WORD, "with an old tile", |word| {
            word.has(|tile| tile.cell.is_old())
        })
        .flag(WORD, "without an old tile", |word| {
            word.new_tiles() == word.tiles.len()
        })
        .flag(WORD, "starting with an old tile", |word| is_old_at(word, 0))
        .flag(WORD, "starting with a new tile", |word| !is_old_at(word, 0))
        .flag(WORD, "ending with an old tile", |word| {
            word.last().cell.is_old()
        })
        .flag(WORD, "starting with two old tiles", |word| {
            is_old_at(word, 0) && is_old_at(word, 1)
        })
        .flag(WORD, "with an old tile between new ones", |word| {
            let runs = word
                .tiles
                .chunk_by(|left, right| left.cell.is_new == right.cell.is_new);
            runs.filter(|run| run[0].cell.is_new).count() > 1
        })
        .flag(
            WORD,
            "spelled like something already on the board",
            Word::is_old_text,
        )
        .flag(WORD, "inside another new word", |word| {
            let mut others = word
                .solved
                .words
                .iter()
                .filter(|other| other.run != word.new.run);
            others.any(|other| other.text.contains(&*word.new.text))
        })
        .flag(WORD, "starting on the same cell as another", |word| {
            let mut others = word
                .solved
                .words
                .iter()
                .filter(|other| other.run != word.new.run);
            others.any(|other| other.run.start == word.new.run.start)
        })
        .flag(WORD, "worth 0", |word| word.new.score == 0)
        .flag(TILE_VALUE, "with a blank", |word| {
            word.new.text.contains('_')
        })
        .flag(TILE_VALUE, "with a tile that is no letter", |word| {
            word.has_face(|face| !face.is_alphabetic())
        })
        .flag(TILE_VALUE, "with a tile that is no capital", |word| {
            word.has_face(|face| !face.is_uppercase())
        })
        .flag(
            TILE_VALUE,
            "with a tile that is neither a capital nor a blank",
            |word| word.has_face(is_odd),
        )
        .flag(TILE_VALUE, "with a tile worth 0", |word| {
            word.has(|tile| tile.value == 0)
        })
        .flag(BOARD, "ending at the right edge", |word| {
            word.is_across() && word.ends_at_edge()
        })
        .flag(BOARD, "ending at the bottom edge", |word| {
            !word.is_across() && word.ends_at_edge()
        })
        .flag(BOARD, "ending at an edge", Word::ends_at_edge)
        .flag(BOARD, "starting at the left edge", |word| {
            word.is_across() && word.starts_at_edge()
        })
        .flag(BOARD, "starting at the top edge", |word| {
            !word.is_across() && word.starts_at_edge()
        })
        .flag(BOARD, "starting at an edge", Word::starts_at_edge)
        .flag(BOARD, "starting or ending at an edge", |word| {
            word.starts_at_edge() || word.ends_at_edge()
        })
        .flag(BOARD, "reaching the first row", |word| {
            word.first().row == 0
        })
        .flag(BOARD, "reaching the first column", |word| {
            word.first().column == 0
        })
        .flag(BOARD, "reaching the last row", in_last_row)
        .flag(BOARD, "reaching the last column", in_last_column)
        .flag(BOARD, "reaching the first row or column", |word| {
            word.first().row.min(word.first().column) == 0
        })
        .flag(BOARD, "reaching the last row or column", |word| {
            in_last_row(word) || in_last_column(word)
        })
        .flag(
            BOARD,
            "reaching a row or column beyond the board's shorter side",
            |word| {
                word.last().row >= word.grid().width || word.last().column >= word.grid().height()
            },
        )
        .flag(BOARD, "on a board that is not square", |word| {
            word.grid().width != word.grid().height()
        })
        .count(BOARD, "reaching row {} or a later one", |word| {
            word.last().row + 1
        })
        .count(BOARD, "reaching column {} or a later one", |word| {
            word.last().column + 1
        })
        .count(BOARD, "reaching row or column {} or a later one", |word| {
            word.last().row.max(word.last().column) + 1
        })
        .count(BOARD, "of {} or more tiles", |word| word.tiles.len())
        .done()
}

fn is_odd(face: char) -> bool {
    !face.is_uppercase() && face != '_'
}

fn scores(words: &[Word<'_>]) -> Table {
    let mut table = Table::of(&symptoms::WRONG_SCORE, words);
    for (kinds, phrase) in EARNED {
        table = table.flag(PREMIUM_FACTOR, phrase, |word| word.earns(kinds));
    }
    for (kinds, phrase) in SPENT {
        table = table.flag(PREMIUM_NEW, phrase, |word| word.premiums(kinds, false) > 0);
    }
    let with_factor = words
        .iter()
        .filter(|word| word.has(|tile| tile.cell.earned().word_factor() > 1))
        .count();
    let has_premium = |grid: &Grid, place: Place| grid.cells[place].premium != Premium::None;
    table
        .flag(PREMIUM_FACTOR, "earning several word premiums", |word| {
            word.premiums("wW", true) > 1
        })
        .flag(
            PREMIUM_FACTOR,
            "earning both a letter and a word premium",
            |word| word.earns("lL") && word.earns("wW"),
        )
        .flag(
            PREMIUM_FACTOR,
            "with an old tile and a word premium",
            |word| word.earns("wW") && word.has(|tile| tile.cell.is_old()),
        )
        .flag(
            PREMIUM_FACTOR,
            "in a move where another word earns a w or W",
            |word| with_factor > usize::from(word.has(|tile| tile.cell.earned().word_factor() > 1)),
        )
        .flag(PREMIUM_FACTOR, "in a move that earns a premium", |word| {
            word.played
                .iter()
                .any(|&place| has_premium(word.grid(), place))
        })
        .flag(PREMIUM_NEW, "with any tile on a premium", |word| {
            word.earns(ANY) || word.premiums(ANY, false) > 0
        })
        .flag(PREMIUM_NEW, "crossing the move on a premium", |word| {
            word.is_crossing() && word.earns(ANY)
        })
        .flag(
            PREMIUM_NEW,
            "earning a premium that another word earns too",
            |word| {
                word.has(|tile| {
                    let is_in_word = |axis| word.grid().run(tile.place, axis).len > 1;
                    tile.cell.earned() != Premium::None && Axis::BOTH.into_iter().all(is_in_word)
                })
            },
        )
        .flag(PREMIUM_NEW, "with a new tile worth 0 on a w or W", |word| {
            word.has(|tile| tile.value == 0 && tile.cell.earned().word_factor() > 1)
        })
        .flag(TILE_VALUE, "with an old tile", |word| {
            word.has(|tile| tile.cell.is_old() && tile.value != 0)
        })
        .flag(TILE_VALUE, "with a blank", |word| {
            word.new.text.contains('_')
        })
        .flag(TILE_VALUE, "with a tile that is no capital", |word| {
            word.has_face(|face| !face.is_uppercase())
        })
        .flag(
            TILE_VALUE,
            "with a tile that is neither a capital nor a blank",
            |word| word.has_face(is_odd),
        )
        .flag(TILE_VALUE, "with a tile worth 0", |word| {
            word.has(|tile| tile.value == 0)
        })
        .flag(TILE_VALUE, "with a tile worth 10 or more", |word| {
            word.has(|tile| tile.value >= MAX_VALUE)
        })
        .flag(TILE_VALUE, "with the first tile of the set", |word| {
            word.has(|tile| tile.rank == 0)
        })
        .flag(TILE_VALUE, "with the last tile of the set", |word| {
            word.has(|tile| tile.rank + 1 == word.solved.play.tiles.len())
        })
        .count(
            TILE_VALUE,
            "with tile {} of the set or a later one",
            |word| {
                word.tiles
                    .iter()
                    .map(|tile| tile.rank + 1)
                    .max()
                    .unwrap_or(0)
            },
        )
        .count(TILE_VALUE, "worth {} or more", |word| {
            magnitude(word.new.score)
        })
        .flag(BONUS, "in a move of seven tiles", |word| word.solved.bonus)
        .flag(
            BOARD,
            "whose premiums differ if row and column are swapped",
            |word| {
                let grid = word.grid();
                word.has(|tile| {
                    let swapped = grid
                        .rows()
                        .nth(tile.column)
                        .and_then(|row| row.get(tile.row));
                    tile.cell.is_new && swapped.is_none_or(|cell| cell.premium != tile.cell.premium)
                })
            },
        )
        .flag(BOARD, "on or beside a premium", |word| {
            word.has(|tile| {
                let mut around = word.grid().beside(tile.place).chain([tile.place]);
                around.any(|place| has_premium(word.grid(), place))
            })
        })
        .done()
}
