//! A second, plain solver with switchable mistakes. With none, it agrees with the reference.

use super::catalogue::Slip;
use super::naive_words::{Scanner, Spot, Word};
use super::{Move, Tile};
use crate::games::mistake::Switches;
use std::cmp::Reverse;

const ENGLISH_VALUES: [i64; 26] = [
    1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10,
];

/// ASCII's symbols in the order of the Unicode collation, which puts them before digits and letters.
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
    slips: &'a Switches<'a>,
    /// The premiums that earlier words have used.
    spent: Vec<Spot>,
    last_factor: i64,
}

/// `None` for a crash.
pub fn solve(play: &Move, slips: &Switches<'_>) -> Option<String> {
    let scanner = Scanner::new(&play.grid, slips);
    let tiles = &play.tiles[..slips.fit(Slip::TilesLost, play.tiles.len())];
    let mut scorer = Scorer {
        play,
        tiles,
        scanner: &scanner,
        slips,
        spent: Vec::new(),
        last_factor: 1,
    };
    let mut found = scanner.words()?;
    match slips.value(Slip::PremiumUsedOnce) {
        Some(1) => found.sort_by_key(|word| word.is_across),
        Some(2) => found.sort_by_key(|word| !word.is_main),
        _ => {}
    }
    let mut words: Vec<_> = found.into_iter().map(|word| scorer.score(word)).collect();
    words.retain(|word| word.score != 0 || !slips.has(Slip::ZeroWordsHidden));
    let bonus = bonus(&words, &scanner, slips);
    merge_twins(&mut words, slips);
    sort(&mut words, slips);
    Some(print(&words, bonus, slips))
}

/// What a program does with identical words. A legal move has none, so any container is right.
#[derive(Clone, Copy)]
enum Container {
    List,
    SetOfLines,
    MapKeepingFirst,
    MapKeepingLast,
}

fn merge_twins(words: &mut Vec<Scored>, slips: &Switches<'_>) {
    let are_twins = |one: &Scored, other: &Scored| one.word.text == other.word.text;
    if !(0..words.len()).any(|at| {
        words[..at]
            .iter()
            .any(|earlier| are_twins(earlier, &words[at]))
    }) {
        return;
    }
    let container = slips.either(&[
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
        let slips = self.slips;
        let matches = |tile: &&Tile| {
            tile.face == face
                || (slips.has(Slip::CaseFolded) && tile.face.eq_ignore_ascii_case(&face))
        };
        let value = self
            .tiles
            .iter()
            .rfind(matches)
            .map_or(0, |tile| tile.value);
        if slips.has(Slip::StandardValues) {
            return ('A'..='Z')
                .position(|letter| letter == face)
                .map_or(0, |at| ENGLISH_VALUES[at]);
        }
        if (face == '_' && slips.has(Slip::BlankIsZero))
            || (!face.is_ascii_uppercase() && slips.has(Slip::LetterTable))
        {
            return 0;
        }
        match slips.value(Slip::ValueIsOneDigit) {
            Some(0) if value > 9 => value / 10,
            Some(_) => value % 10,
            None => value,
        }
    }

    fn premium(&self, spot: Spot, word: &Word) -> char {
        let (slips, grid) = (self.slips, &self.play.grid);
        let symbol = match slips.value(Slip::PremiumsTransposed) {
            Some(form) if form == 0 || !word.is_across => {
                let inside = spot.1 < grid.height() && spot.0 < grid.width;
                if inside {
                    self.scanner.cell((spot.1, spot.0)).premium.symbol()
                } else {
                    '.'
                }
            }
            _ => self.scanner.cell(spot).premium.symbol(),
        };
        let Some(kind) = "lLwW".find(symbol) else {
            return '.';
        };
        let under_old = slips.has(Slip::UnderOld)
            || slips.has(if kind < 2 {
                Slip::LetterUnderOld
            } else {
                Slip::WordUnderOld
            });
        let counts = (self.scanner.cell(spot).is_new || under_old)
            && slips
                .value(Slip::PremiumIgnored)
                .is_none_or(|kinds| kinds & 1 << kind == 0)
            && !self.spent.contains(&spot);
        if counts { symbol } else { '.' }
    }

    /// The factor of `symbol`, if it is the double or the triple of one family.
    fn factor(&self, symbol: char, double: char, swapped: Slip, family: usize) -> i64 {
        if !symbol.eq_ignore_ascii_case(&double) {
            return 1;
        }
        let is_triple = (symbol != double) != self.slips.has(swapped);
        if is_triple
            && self
                .slips
                .value(Slip::TripleIsDouble)
                .is_none_or(|families| families & family == 0)
        {
            3
        } else {
            2
        }
    }

    fn score(&mut self, word: Word) -> Scored {
        let slips = self.slips;
        let (mut sum, mut old_sum, mut factors) = (0, 0, Vec::new());
        for &spot in &word.spots {
            let (cell, symbol) = (self.scanner.cell(spot), self.premium(spot, &word));
            let value = self.value(cell.after());
            let points = value * self.factor(symbol, 'l', Slip::LetterFactorsSwapped, 1);
            match cell.is_new {
                false if slips.has(Slip::OldTilesWorthless) => {}
                false if slips.has(Slip::FactorOnNewOnly) => old_sum += points,
                _ => sum += points,
            }
            match self.factor(symbol, 'w', Slip::WordFactorsSwapped, 2) {
                1 => {}
                _ if value == 0 && slips.has(Slip::ZeroTileSkipsPremium) => {}
                factor if slips.has(Slip::FactorTooEarly) => sum = sum.wrapping_mul(factor),
                factor => factors.push(factor),
            }
        }
        if slips.has(Slip::PremiumUsedOnce) {
            self.spent.extend(&word.spots);
        }
        let mut factor = combine(&factors, slips);
        if slips.has(Slip::FactorCarriesOver) {
            factor = factor.wrapping_mul(self.last_factor);
            self.last_factor = factor;
        }
        let played = word
            .spots
            .iter()
            .filter(|&&spot| self.scanner.cell(spot).is_new)
            .count();
        let score = slips.wrap(
            Slip::ScoreOverflows,
            sum.wrapping_mul(factor).wrapping_add(old_sum),
        );
        Scored {
            word,
            score,
            factor,
            copies: if slips.has(Slip::WordPerTile) {
                played
            } else {
                1
            },
        }
    }
}

fn combine(factors: &[i64], slips: &Switches<'_>) -> i64 {
    let (Some(&first), Some(&last)) = (factors.first(), factors.last()) else {
        return 1;
    };
    let sum: i64 = factors.iter().sum();
    match (
        slips.value(Slip::FactorsAdded),
        slips.value(Slip::OneFactorOnly),
    ) {
        (Some(0), _) => sum,
        (Some(_), _) => sum + 1 - factors.len() as i64,
        (_, Some(0)) => last,
        (_, Some(1)) => first,
        (_, Some(2)) => factors.iter().copied().fold(1, i64::max),
        (_, Some(_)) => [2, 3]
            .into_iter()
            .filter(|kind| factors.contains(kind))
            .product(),
        (None, None) => factors.iter().product(),
    }
}

fn bonus(words: &[Scored], scanner: &Scanner<'_>, slips: &Switches<'_>) -> i64 {
    let played = scanner.new_spots().len();
    let spots = || words.iter().flat_map(|scored| &scored.word.spots);
    let mut lengths = words.iter().map(|scored| scored.word.spots.len());
    let earned = match (
        slips.value(Slip::BonusByLength),
        slips.value(Slip::BonusCountsTwice),
    ) {
        (Some(0), _) => lengths.any(|length| length >= 7),
        (Some(_), _) => lengths.any(|length| length == 7),
        (_, Some(form)) => {
            let counted = spots().filter(|&&spot| scanner.cell(spot).is_new).count();
            counted == 7 || (form == 1 && counted > 7)
        }
        (None, None) => played == 7 || (played == 6 && slips.has(Slip::BonusTooEarly)),
    };
    if earned && !slips.has(Slip::BonusMissing) {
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

fn sort(words: &mut [Scored], slips: &Switches<'_>) {
    if let Some(form) = slips.value(Slip::Unsorted) {
        return words
            .sort_by_key(|scored| [false, !scored.word.is_main, scored.word.is_main][form]);
    }
    if slips.has(Slip::SortedByInitial) {
        return words.sort_by_key(|scored| scored.word.text.chars().next());
    }
    words
        .sort_by(|left, right| (&left.word.text, left.score).cmp(&(&right.word.text, right.score)));
    match slips.value(Slip::SortedByLocale) {
        Some(0) => words.sort_by_cached_key(|scored| locale_key(&scored.word.text)),
        Some(1) => words.sort_by_cached_key(|scored| scored.word.text.to_lowercase()),
        Some(_) => words.sort_by_cached_key(|scored| scored.word.text.to_uppercase()),
        None => {}
    }
    match slips.value(Slip::SortedByScore) {
        Some(0) => words.sort_by_key(|scored| Reverse(scored.score)),
        Some(_) => words.sort_by_key(|scored| scored.score),
        None => {}
    }
    if slips.has(Slip::SortedByLength) {
        words.sort_by_key(|scored| scored.word.spots.len());
    }
    if slips.has(Slip::SortedInReverse) {
        words.reverse();
    }
}

fn print(words: &[Scored], bonus: i64, slips: &Switches<'_>) -> String {
    // No legal score needs more than 32 bits, but one with premiums that should not count can.
    let is_huge = words
        .iter()
        .map(|scored| i128::from(scored.score) * scored.copies as i128)
        .sum::<i128>()
        > i32::MAX.into();
    let has_32_bits = is_huge && slips.either(&[false, true]);
    let narrow = |number: i64| {
        if has_32_bits {
            (number as i32).into()
        } else {
            number
        }
    };
    let mut lines = Vec::new();
    let mut total = if slips.has(Slip::BonusNotInTotal) {
        0
    } else {
        bonus
    };
    if slips.has(Slip::BonusMultiplied) {
        total = total.wrapping_mul(words.iter().map(|scored| scored.factor).max().unwrap_or(1));
    }
    for Scored {
        word,
        score,
        copies,
        ..
    } in words
    {
        let listed = if slips.value(Slip::WordPerTile) == Some(0) {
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
        slips.wrap(Slip::ScoreOverflows, narrow(total))
    ));
    if (bonus > 0 && !slips.has(Slip::BonusLineMissing)) || slips.has(Slip::BonusAlwaysPrinted) {
        let line = format!("Bonus {bonus}\n");
        let at = match slips.value(Slip::BonusSortedIn) {
            Some(0) => 0,
            Some(1) => lines[..word_lines]
                .iter()
                .filter(|other| **other < line)
                .count(),
            Some(_) => word_lines + 1,
            None => word_lines,
        };
        lines.insert(at, line);
    }
    lines.concat()
}
