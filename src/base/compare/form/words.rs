//! Words that are the expected ones in another spelling.

use super::{Change, DifferenceKind, Pieces, Standard, quoted};
use crate::base::text::counted;
use itertools::Itertools;

/// A shorter word that is one letter off is more likely another word.
const MIN_MISSPELT: usize = 4;
/// A label is followed by its number within so many words.
const MAX_LABEL_WORDS: usize = 8;
/// So much of the input is searched for each word of an output.
const SEARCHED_BYTES: usize = 4 << 10;

/// How a printed word stands to the expected one.
#[derive(PartialEq)]
pub enum Likeness {
    Same,
    Respelt(DifferenceKind),
    Different,
}

/// A change for each kind of respelling, unless some word is not the expected one at all.
pub fn changes(
    standard: Standard<'_>,
    expected: &Pieces<'_>,
    printed: &Pieces<'_>,
) -> Option<Vec<Change>> {
    let mut changes: Vec<Change> = Vec::new();
    for (at, (&wanted, &own)) in expected.words.iter().zip(&printed.words).enumerate() {
        let is_misspelt = || {
            wanted.len() >= MIN_MISSPELT
                && strsim::osa_distance(&wanted.to_lowercase(), &own.to_lowercase()) == 1
        };
        let kind = match likeness(standard, wanted, own) {
            Likeness::Same => continue,
            Likeness::Respelt(kind) => kind,
            Likeness::Different
                if is_label(standard, expected, at)
                    && own.len() <= wanted.len() + 4
                    && is_misspelt() =>
            {
                DifferenceKind::Label
            }
            Likeness::Different => return None,
        };
        if changes.iter().all(|(known, _)| *known != kind) {
            // To respell a word of the input is the very task.
            let is_given =
                |word: &str| standard.input.split_whitespace().any(|given| given == word);
            let is_task = matches!(
                kind,
                DifferenceKind::LetterCase | DifferenceKind::LeadingZeros
            );
            if is_task && own.len() >= wanted.len() && is_given(own) && !is_given(wanted) {
                return None;
            }
            let (decimals, wanted) = (
                wanted.split_once('.').map_or(0, |(_, rest)| rest.len()),
                quoted(wanted),
            );
            changes.push((
                kind,
                match kind {
                    DifferenceKind::Decimals => {
                        format!("print {}, as in {wanted}", counted(decimals, "decimal"))
                    }
                    _ => format!("write {wanted} for {}", quoted(own)),
                },
            ));
        }
    }
    Some(changes)
}

pub fn likeness(standard: Standard<'_>, wanted: &str, own: &str) -> Likeness {
    if wanted == own || (standard.accepts)(wanted, own) {
        return Likeness::Same;
    }
    let kind = match Decimal::of(wanted).zip(Decimal::of(own)) {
        Some((wanted, own)) => wanted.respelling(&own),
        None => (wanted.to_lowercase() == own.to_lowercase()).then_some(DifferenceKind::LetterCase),
    };
    kind.map_or(Likeness::Different, Likeness::Respelt)
}

/// Whether a word stands before a number on its line, and is none of the input's, as a name is.
pub fn is_label(standard: Standard<'_>, expected: &Pieces<'_>, at: usize) -> bool {
    const MAX_LETTERS: usize = 30;
    let (word, later) = (expected.words[at], at + 1..expected.words.len());
    let mut on_its_line = later
        .take(MAX_LABEL_WORDS)
        .take_while(|&at| !expected.gaps[at].contains('\n'));
    word.len() <= MAX_LETTERS
        && word.chars().all(char::is_alphabetic)
        && on_its_line.any(|at| is_number(expected.words[at]))
        && !standard.input[..standard.input.floor_char_boundary(SEARCHED_BYTES)].contains(word)
}

pub fn is_number(word: &str) -> bool {
    Decimal::of(word).is_some()
}

/// A number as it is written.
struct Decimal<'a> {
    is_negative: bool,
    whole: &'a str,
    fraction: &'a str,
}

impl<'a> Decimal<'a> {
    fn of(word: &'a str) -> Option<Self> {
        let digits = word.strip_prefix('-').unwrap_or(word);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let are_digits = whole
            .bytes()
            .chain(fraction.bytes())
            .all(|byte| byte.is_ascii_digit());
        let is_negative = digits != word;
        (are_digits && !whole.is_empty()).then_some(Self {
            is_negative,
            whole,
            fraction,
        })
    }

    /// What makes `other` look different, if it is the same number.
    fn respelling(&self, other: &Self) -> Option<DifferenceKind> {
        let [short, long] = [self, other]
            .into_iter()
            .sorted_by_key(|one| one.fraction.len())
            .next_array()?;
        let places = short.fraction.len();
        let digits = |one: &Self| {
            [one.whole, &one.fraction[..places]]
                .concat()
                .parse::<u128>()
                .ok()
        };
        let rest = &long.fraction[places..];
        // A whole number for a fraction comes of dividing integers, which is no matter of form.
        let is_rounded = places > 0 || rest.bytes().all(|digit| digit == b'0');
        let rounded = digits(long)?.checked_add(u128::from(rest >= "5"))?;
        let kind = match rest {
            "" => DifferenceKind::LeadingZeros,
            _ => DifferenceKind::Decimals,
        };
        (is_rounded && self.is_negative == other.is_negative && rounded == digits(short)?)
            .then_some(kind)
    }
}
