//! A second, plain solver with switchable mistakes. With none, it agrees with the reference.

use super::catalogue::*;
use super::forms::*;
use super::naive_words::{Scanner, Spot, Word};
use super::{Move, Tile};
use crate::games::switches::{End, Switch, Switches};
use std::cmp::Reverse;

const ENGLISH_VALUES: [i64; 26] = [
    1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10,
];

/// ASCII's symbols in the order of the Unicode collation, which puts them before digits and
/// letters.
const COLLATED_SYMBOLS: &str = "_-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";

struct Scored {
    word: Word,
    score: i64,
    factor: i64,
    /// How often the total counts it.
    copies: usize,
}

struct Scorer<'a> {
    play: &'a Move,
    tiles: &'a [Tile],
    scanner: &'a Scanner<'a>,
    switches: &'a Switches<'a>,
    /// The premiums that earlier words have used.
    spent: Vec<Spot>,
    last_factor: i64,
}

/// What a program with these mistakes prints, or `None` if it crashes.
pub fn solve(play: &Move, switches: &Switches<'_>) -> Option<String> {
    let scanner = Scanner::new(&play.grid, switches);
    let tiles = &play.tiles[..switches.fit(TILES_LOST, play.tiles.len())];
    let mut scorer = Scorer {
        play,
        tiles,
        scanner: &scanner,
        switches,
        spent: Vec::new(),
        last_factor: 1,
    };
    let mut found = scanner.words()?;
    match switches.form(PREMIUM_USED_ONCE) {
        Some(FirstWord::Down) => found.sort_by_key(|word| word.is_across),
        Some(FirstWord::Main) => found.sort_by_key(|word| !word.is_main),
        Some(FirstWord::Across) | None => {}
    }
    let mut words: Vec<_> = found.into_iter().map(|word| scorer.score(word)).collect();
    words.retain(|word| word.score != 0 || !switches.has(ZERO_WORDS_HIDDEN));
    let bonus = bonus(&words, &scanner, switches);
    merge_twins(&mut words, switches);
    sort(&mut words, switches);
    Some(print(&words, bonus, switches))
}

/// What a program does with identical words. A legal move has none, so any container is right.
#[derive(Clone, Copy)]
enum Container {
    List,
    SetOfLines,
    MapKeepingFirst,
    MapKeepingLast,
}

fn merge_twins(words: &mut Vec<Scored>, switches: &Switches<'_>) {
    let are_twins = |one: &Scored, other: &Scored| one.word.text == other.word.text;
    if !(0..words.len()).any(|at| {
        words[..at]
            .iter()
            .any(|earlier| are_twins(earlier, &words[at]))
    }) {
        return;
    }
    let container = switches.either(&[
        Container::List,
        Container::SetOfLines,
        Container::MapKeepingFirst,
        Container::MapKeepingLast,
    ]);
    for word in std::mem::take(words) {
        match (
            container,
            words.iter().position(|kept| are_twins(kept, &word)),
        ) {
            (Container::SetOfLines, _)
                if words
                    .iter()
                    .any(|kept| are_twins(kept, &word) && kept.score == word.score) => {}
            (Container::MapKeepingFirst, Some(_)) => {}
            (Container::MapKeepingLast, Some(at)) => words[at] = word,
            _ => words.push(word),
        }
    }
}

impl Scorer<'_> {
    fn value(&self, face: char) -> i64 {
        let switches = self.switches;
        let matches = |tile: &&Tile| {
            tile.face == face
                || (switches.has(CASE_FOLDED) && tile.face.eq_ignore_ascii_case(&face))
        };
        let value = self
            .tiles
            .iter()
            .rfind(matches)
            .map_or(0, |tile| tile.value);
        if switches.has(STANDARD_VALUES) {
            return ('A'..='Z')
                .position(|letter| letter == face)
                .map_or(0, |at| ENGLISH_VALUES[at]);
        }
        if (face == '_' && switches.has(BLANK_IS_ZERO))
            || (!face.is_ascii_uppercase() && switches.has(LETTER_TABLE))
        {
            return 0;
        }
        match switches.form(VALUE_IS_ONE_DIGIT) {
            Some(End::First) if value > 9 => value / 10,
            Some(_) => value % 10,
            None => value,
        }
    }

    fn premium(&self, spot: Spot, word: &Word) -> char {
        let (switches, grid) = (self.switches, &self.play.grid);
        let symbol = match switches.form(PREMIUMS_TRANSPOSED) {
            Some(form) if form == Transposed::Always || !word.is_across => {
                let inside = spot.1 < grid.height() && spot.0 < grid.width;
                if inside {
                    self.scanner.cell((spot.1, spot.0)).premium.symbol()
                } else {
                    '.'
                }
            }
            _ => self.scanner.cell(spot).premium.symbol(),
        };
        let is_letter_premium = match symbol {
            'l' | 'L' => true,
            'w' | 'W' => false,
            _ => return '.',
        };
        let under_old = switches.has(UNDER_OLD)
            || switches.has(if is_letter_premium {
                LETTER_UNDER_OLD
            } else {
                WORD_UNDER_OLD
            });
        let counts = (self.scanner.cell(spot).is_new || under_old)
            && switches
                .form(PREMIUM_IGNORED)
                .is_none_or(|ignored| !ignored.contains(symbol))
            && !self.spent.contains(&spot);
        if counts { symbol } else { '.' }
    }

    /// The factor of `symbol` if it is `double` or the capital of that, which triples. Otherwise 1.
    fn factor(&self, symbol: char, double: char, swapped: Switch<()>) -> i64 {
        if !symbol.eq_ignore_ascii_case(&double) {
            return 1;
        }
        let is_triple = (symbol != double) != self.switches.has(swapped);
        if is_triple
            && self
                .switches
                .form(TRIPLE_IS_DOUBLE)
                .is_none_or(|triples| !triples.contains(double.to_ascii_uppercase()))
        {
            3
        } else {
            2
        }
    }

    fn score(&mut self, word: Word) -> Scored {
        let switches = self.switches;
        let (mut sum, mut old_sum, mut factors) = (0, 0, Vec::new());
        for &spot in &word.spots {
            let (cell, symbol) = (self.scanner.cell(spot), self.premium(spot, &word));
            let value = self.value(cell.after());
            let points = value * self.factor(symbol, 'l', LETTER_FACTORS_SWAPPED);
            match cell.is_new {
                false if switches.has(OLD_TILES_WORTHLESS) => {}
                false if switches.has(FACTOR_ON_NEW_ONLY) => old_sum += points,
                _ => sum += points,
            }
            match self.factor(symbol, 'w', WORD_FACTORS_SWAPPED) {
                1 => {}
                _ if value == 0 && switches.has(ZERO_TILE_SKIPS_PREMIUM) => {}
                factor if switches.has(FACTOR_TOO_EARLY) => sum = sum.wrapping_mul(factor),
                factor => factors.push(factor),
            }
        }
        if switches.has(PREMIUM_USED_ONCE) {
            self.spent.extend(&word.spots);
        }
        let mut factor = combine(&factors, switches);
        if switches.has(FACTOR_CARRIES_OVER) {
            factor = factor.wrapping_mul(self.last_factor);
            self.last_factor = factor;
        }
        let played = word
            .spots
            .iter()
            .filter(|&&spot| self.scanner.cell(spot).is_new)
            .count();
        let score = switches.wrap(
            SCORE_OVERFLOWS,
            sum.wrapping_mul(factor).wrapping_add(old_sum),
        );
        Scored {
            word,
            score,
            factor,
            copies: if switches.has(WORD_PER_TILE) {
                played
            } else {
                1
            },
        }
    }
}

fn combine(factors: &[i64], switches: &Switches<'_>) -> i64 {
    let (Some(&first), Some(&last)) = (factors.first(), factors.last()) else {
        return 1;
    };
    let sum: i64 = factors.iter().sum();
    match (switches.form(FACTORS_ADDED), switches.form(ONE_FACTOR_ONLY)) {
        (Some(Added::Factors), _) => sum,
        (Some(Added::Extras), _) => sum + 1 - factors.len() as i64,
        (_, Some(Counted::Last)) => last,
        (_, Some(Counted::First)) => first,
        (_, Some(Counted::Largest)) => factors.iter().copied().fold(1, i64::max),
        (_, Some(Counted::OneOfEachKind)) => [2, 3]
            .into_iter()
            .filter(|kind| factors.contains(kind))
            .product(),
        (None, None) => factors.iter().product(),
    }
}

fn bonus(words: &[Scored], scanner: &Scanner<'_>, switches: &Switches<'_>) -> i64 {
    let played = scanner.new_spots().len();
    let spots = || words.iter().flat_map(|scored| &scored.word.spots);
    let mut lengths = words.iter().map(|scored| scored.word.spots.len());
    let earned = match (
        switches.form(BONUS_BY_LENGTH),
        switches.form(BONUS_COUNTS_TWICE),
    ) {
        (Some(seven), _) => lengths.any(|length| seven.is_met_by(length)),
        (_, Some(seven)) => {
            seven.is_met_by(spots().filter(|&&spot| scanner.cell(spot).is_new).count())
        }
        (None, None) => played == 7 || (played == 6 && switches.has(BONUS_TOO_EARLY)),
    };
    if earned && !switches.has(BONUS_MISSING) {
        50
    } else {
        0
    }
}

/// Orders words as `localeCompare` does: symbols, digits, letters; then lower case before upper.
pub fn locale_key(word: &str) -> (Vec<usize>, Vec<bool>) {
    let rank = |c: char| {
        COLLATED_SYMBOLS
            .find(c)
            .unwrap_or(COLLATED_SYMBOLS.len() + c.to_ascii_lowercase() as usize)
    };
    (
        word.chars().map(rank).collect(),
        word.chars().map(char::is_uppercase).collect(),
    )
}

fn sort(words: &mut [Scored], switches: &Switches<'_>) {
    if let Some(form) = switches.form(UNSORTED) {
        return words.sort_by_key(|scored| match form {
            Found::AcrossFirst => false,
            Found::MainFirst => !scored.word.is_main,
            Found::MainLast => scored.word.is_main,
        });
    }
    if switches.has(SORTED_BY_INITIAL) {
        return words.sort_by_key(|scored| scored.word.text.chars().next());
    }
    words
        .sort_by(|left, right| (&left.word.text, left.score).cmp(&(&right.word.text, right.score)));
    match switches.form(SORTED_BY_LOCALE) {
        Some(Collation::Locale) => words.sort_by_cached_key(|scored| locale_key(&scored.word.text)),
        Some(Collation::InLowerCase) => {
            words.sort_by_cached_key(|scored| scored.word.text.to_lowercase())
        }
        Some(Collation::InUpperCase) => {
            words.sort_by_cached_key(|scored| scored.word.text.to_uppercase())
        }
        None => {}
    }
    match switches.form(SORTED_BY_SCORE) {
        Some(ByScore::HighestFirst) => words.sort_by_key(|scored| Reverse(scored.score)),
        Some(ByScore::LowestFirst) => words.sort_by_key(|scored| scored.score),
        None => {}
    }
    if switches.has(SORTED_BY_LENGTH) {
        words.sort_by_key(|scored| scored.word.spots.len());
    }
    if switches.has(SORTED_IN_REVERSE) {
        words.reverse();
    }
}

fn print(words: &[Scored], bonus: i64, switches: &Switches<'_>) -> String {
    // No legal score needs more than 32 bits, but one with premiums that should not count can.
    let is_huge = words
        .iter()
        .map(|scored| i128::from(scored.score) * scored.copies as i128)
        .sum::<i128>()
        > i32::MAX.into();
    let has_32_bits = is_huge && switches.either(&[false, true]);
    let narrow = |number: i64| {
        if has_32_bits {
            (number as i32).into()
        } else {
            number
        }
    };
    let mut lines = Vec::new();
    let mut total = if switches.has(BONUS_NOT_IN_TOTAL) {
        0
    } else {
        bonus
    };
    if switches.has(BONUS_MULTIPLIED) {
        total = total.wrapping_mul(words.iter().map(|scored| scored.factor).max().unwrap_or(1));
    }
    for Scored {
        word,
        score,
        copies,
        ..
    } in words
    {
        let listed = if switches.form(WORD_PER_TILE) == Some(Repeated::InListAndTotal) {
            *copies
        } else {
            1
        };
        lines.extend(std::iter::repeat_n(
            format!("{} {}\n", word.text, narrow(*score)),
            listed,
        ));
        total = total.wrapping_add(score.wrapping_mul(*copies as i64));
    }
    let word_lines = lines.len();
    lines.push(format!(
        "Total {}\n",
        switches.wrap(SCORE_OVERFLOWS, narrow(total))
    ));
    if (bonus > 0 && !switches.has(BONUS_LINE_MISSING)) || switches.has(BONUS_ALWAYS_PRINTED) {
        let line = format!("Bonus {bonus}\n");
        let at = match switches.form(BONUS_SORTED_IN) {
            Some(BonusLine::First) => 0,
            Some(BonusLine::SortedAmongWords) => lines[..word_lines]
                .iter()
                .filter(|other| **other < line)
                .count(),
            Some(BonusLine::AfterTotal) => word_lines + 1,
            None => word_lines,
        };
        lines.insert(at, line);
    }
    lines.concat()
}
