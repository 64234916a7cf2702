//! A second, plain solver with switchable mistakes. With none, it agrees with the reference.

use super::catalogue::*;
use super::naive_words::{Scanner, Spot, Word};
use super::{Move, SolvedMove, Tile};
use crate::games::switches::{End, Switch, Switches};
use crate::search::{Predict, Prediction, Variant};
use std::cmp::Reverse;

const ENGLISH_VALUES: [i64; 26] = [
    1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10,
];

/// ASCII's symbols in the order of the Unicode collation, which puts them before digits and
/// letters.
const COLLATED_SYMBOLS: &str = "_-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";

impl Predict for SolvedMove {
    fn predict(&self, variants: &[Variant]) -> Prediction {
        Switches::predict(variants, |switches| solve(&self.play, switches))
    }
}

struct Scored {
    word: Word,
    score: i64,
    factor: i64,
    new_tiles: usize,
}

struct Scorer<'a> {
    tiles: &'a [Tile],
    scanner: &'a Scanner<'a>,
    switches: &'a Switches<'a>,
    /// The premiums that earlier words have used.
    spent: Vec<Spot>,
    last_factor: i64,
}

/// What a program with these mistakes prints, or `None` if it crashes.
fn solve(play: &Move, switches: &Switches<'_>) -> Option<String> {
    let scanner = Scanner::new(&play.grid, switches);
    let mut scorer = Scorer {
        tiles: &play.tiles[..switches.fit(TILES_LOST, play.tiles.len())],
        scanner: &scanner,
        switches,
        spent: Vec::new(),
        last_factor: 1,
    };
    let mut found = scanner.words()?;
    match switches.form(PREMIUM_USED_ONCE) {
        Some(ScoredFirst::Down) => found.sort_by_key(|word| word.is_across),
        Some(ScoredFirst::AlongTheMove) => found.sort_by_key(|word| !word.is_main),
        Some(ScoredFirst::Across) | None => {}
    }
    let mut words: Vec<_> = found.into_iter().map(|word| scorer.score(word)).collect();
    words.retain(|word| word.score != 0 || !switches.has(ZERO_WORDS_HIDDEN));
    let has_bonus = earns_bonus(&words, scanner.new_spots().len(), switches);
    let mut words = merge_twins(words, switches);
    sort(&mut words, switches);
    Some(print(&words, if has_bonus { 50 } else { 0 }, switches))
}

/// What a program does with identical words. A legal move has none, so any container is right.
#[derive(Clone, Copy)]
enum Container {
    List,
    SetOfLines,
    MapKeepingFirst,
    MapKeepingLast,
}

fn merge_twins(words: Vec<Scored>, switches: &Switches<'_>) -> Vec<Scored> {
    use Container::*;
    let choose = || switches.either(&[List, SetOfLines, MapKeepingFirst, MapKeepingLast]);
    let (mut kept, mut container) = (Vec::with_capacity(words.len()), None);
    for word in words {
        let is_twin = |other: &Scored| other.word.text == word.word.text;
        let is_same_line = |other: &Scored| is_twin(other) && other.score == word.score;
        let twin = kept.iter().position(is_twin);
        match twin.map(|at| (*container.get_or_insert_with(choose), at)) {
            Some((SetOfLines, _)) if kept.iter().any(is_same_line) => {}
            Some((MapKeepingFirst, _)) => {}
            Some((MapKeepingLast, at)) => kept[at] = word,
            _ => kept.push(word),
        }
    }
    kept
}

impl Scorer<'_> {
    fn value(&self, face: char) -> i64 {
        let switches = self.switches;
        let is_its_tile = |tile: &&Tile| {
            tile.face == face
                || (switches.has(CASE_FOLDED) && tile.face.eq_ignore_ascii_case(&face))
        };
        let tile = self.tiles.iter().rfind(is_its_tile);
        let value = tile.map_or(0, |tile| tile.value);
        if switches.has(STANDARD_VALUES) {
            let at = ('A'..='Z').position(|letter| letter == face);
            return at.map_or(0, |at| ENGLISH_VALUES[at]);
        }
        match switches.form(VALUE_IS_ONE_DIGIT) {
            _ if face == '_' && switches.has(BLANK_IS_ZERO) => 0,
            _ if !face.is_ascii_uppercase() && switches.has(LETTER_TABLE) => 0,
            Some(End::First) if value > 9 => value / 10,
            Some(_) => value % 10,
            None => value,
        }
    }

    fn premium(&self, spot @ (row, column): Spot, word: &Word) -> char {
        let (switches, scanner) = (self.switches, self.scanner);
        let symbol = match switches.form(PREMIUMS_TRANSPOSED) {
            Some(Transposed::InWordsDown) if word.is_across => scanner.premium(spot),
            Some(_) => scanner.premium((column, row)),
            None => scanner.premium(spot),
        };
        let under_old = match symbol {
            'l' | 'L' => LETTER_UNDER_OLD,
            'w' | 'W' => WORD_UNDER_OLD,
            _ => return '.',
        };
        let ignored = switches.form(PREMIUM_IGNORED).unwrap_or_default();
        let is_live =
            scanner.cell(spot).is_new || switches.has(UNDER_OLD) || switches.has(under_old);
        let counts = is_live && !ignored.contains(symbol) && !self.spent.contains(&spot);
        if counts { symbol } else { '.' }
    }

    /// The factor of `symbol` if it is `triple` or its lower case, which doubles. Otherwise 1.
    fn factor(&self, symbol: char, triple: char, swapped: Switch<()>) -> i64 {
        if !symbol.eq_ignore_ascii_case(&triple) {
            return 1;
        }
        let weakened = self.switches.form(TRIPLE_IS_DOUBLE).unwrap_or_default();
        let triples = (symbol == triple) != self.switches.has(swapped);
        2 + i64::from(triples && !weakened.contains(triple))
    }

    fn score(&mut self, word: Word) -> Scored {
        let switches = self.switches;
        let (mut sum, mut old_sum, mut new_tiles, mut factors) = (0, 0, 0, Vec::new());
        for &spot in &word.spots {
            let (cell, symbol) = (self.scanner.cell(spot), self.premium(spot, &word));
            let value = self.value(cell.after());
            let points = value * self.factor(symbol, 'L', LETTER_FACTORS_SWAPPED);
            new_tiles += usize::from(cell.is_new);
            match cell.is_new {
                false if switches.has(OLD_TILES_WORTHLESS) => {}
                false if switches.has(FACTOR_ON_NEW_ONLY) => old_sum += points,
                _ => sum = points.wrapping_add(sum),
            }
            match self.factor(symbol, 'W', WORD_FACTORS_SWAPPED) {
                1 => {}
                _ if value == 0 && switches.has(ZERO_TILE_SKIPS_PREMIUM) => {}
                factor if switches.has(FACTOR_TOO_EARLY) => sum = factor.wrapping_mul(sum),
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
        let score = factor.wrapping_mul(sum).wrapping_add(old_sum);
        Scored {
            word,
            score: switches.wrap(SCORE_OVERFLOWS, score),
            factor,
            new_tiles,
        }
    }
}

fn combine(factors: &[i64], switches: &Switches<'_>) -> i64 {
    let (Some(&first), Some(&last)) = (factors.first(), factors.last()) else {
        return 1;
    };
    let sum: i64 = factors.iter().sum();
    let once = |kind| if factors.contains(&kind) { kind } else { 1 };
    match (switches.form(FACTORS_ADDED), switches.form(ONE_FACTOR_ONLY)) {
        (Some(Added::Factors), _) => sum,
        (Some(Added::Extras), _) => sum + 1 - factors.len() as i64,
        (_, Some(Counted::Last)) => last,
        (_, Some(Counted::First)) => first,
        (_, Some(Counted::Largest)) => once(2).max(once(3)),
        (_, Some(Counted::OneOfEachKind)) => once(2) * once(3),
        (None, None) => factors.iter().copied().fold(1, i64::wrapping_mul),
    }
}

fn earns_bonus(words: &[Scored], played: usize, switches: &Switches<'_>) -> bool {
    let is_enough = |seven, count: usize| match seven {
        Seven::AtLeast => count >= 7,
        Seven::Exactly => count == 7,
    };
    if switches.has(BONUS_MISSING) {
        false
    } else if let Some(seven) = switches.form(BONUS_BY_LENGTH) {
        (words.iter()).any(|scored| is_enough(seven, scored.word.spots.len()))
    } else if let Some(seven) = switches.form(BONUS_COUNTS_TWICE) {
        is_enough(seven, words.iter().map(|scored| scored.new_tiles).sum())
    } else {
        played == 7 || (played == 6 && switches.has(BONUS_TOO_EARLY))
    }
}

/// Orders words as `localeCompare` does: symbols, digits, letters; then lower case before upper.
pub fn locale_key(word: &str) -> (Vec<usize>, Vec<bool>) {
    let of_others = |c: char| COLLATED_SYMBOLS.len() + c.to_ascii_lowercase() as usize;
    let rank = |c: char| COLLATED_SYMBOLS.find(c).unwrap_or(of_others(c));
    let cases = word.chars().map(char::is_uppercase).collect();
    (word.chars().map(rank).collect(), cases)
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
    words.sort_by(|one, other| (&one.word.text, one.score).cmp(&(&other.word.text, other.score)));
    match switches.form(SORTED_BY_LOCALE) {
        Some(Collation::Locale) => words.sort_by_cached_key(|one| locale_key(&one.word.text)),
        Some(Collation::LowerCase) => words.sort_by_cached_key(|one| one.word.text.to_lowercase()),
        Some(Collation::UpperCase) => words.sort_by_cached_key(|one| one.word.text.to_uppercase()),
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
    let repeated = switches.form(WORD_PER_TILE);
    let copies = |scored: &Scored| repeated.map_or(1, |_| scored.new_tiles);
    let worth = |scored: &Scored| i128::from(scored.score) * copies(scored) as i128;
    let sum: i128 = words.iter().map(worth).sum();
    // No legal score needs more than 32 bits, but one with premiums that should not count can.
    // A program may then print it in full, or wrap around.
    let wraps = sum > i32::MAX.into() && switches.either(&[false, true]);
    let narrow = |number: i64| {
        if wraps {
            (number as i32).into()
        } else {
            number
        }
    };

    let mut lines = Vec::new();
    for scored in words {
        let line = format!("{} {}\n", scored.word.text, narrow(scored.score));
        match repeated {
            Some(Repeated::InListAndTotal) => lines.extend(vec![line; copies(scored)]),
            _ => lines.push(line),
        }
    }
    let end = lines.len();

    let largest_factor = words.iter().map(|scored| scored.factor).max();
    let added = match largest_factor {
        _ if switches.has(BONUS_NOT_IN_TOTAL) => 0,
        Some(factor) if switches.has(BONUS_MULTIPLIED) => bonus.wrapping_mul(factor),
        _ => bonus,
    };
    let total = switches.wrap(SCORE_OVERFLOWS, narrow(added.wrapping_add(sum as i64)));
    lines.push(format!("Total {total}\n"));

    if (bonus > 0 && !switches.has(BONUS_LINE_MISSING)) || switches.has(BONUS_ALWAYS_PRINTED) {
        let line = format!("Bonus {bonus}\n");
        let earlier = lines[..end].iter().filter(|other| **other < line);
        let at = match switches.form(BONUS_SORTED_IN) {
            Some(BonusLine::First) => 0,
            Some(BonusLine::SortedAmongWords) => earlier.count(),
            Some(BonusLine::AfterTotal) => end + 1,
            None => end,
        };
        lines.insert(at, line);
    }
    lines.concat()
}
