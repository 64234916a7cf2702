//! The edits of a program's texts and numbers that an expected output suggests.

use itertools::{Itertools, chain, iproduct};
use similar::{DiffTag, TextDiff};
use std::time::Duration;

const MAX_RETYPINGS: usize = 6;
const MAX_PHRASE_BYTES: usize = 40;
const MAX_NUMBERS: usize = 12;
const MAX_COMPARED_BYTES: usize = 2000;
/// What is worth trying in any text.
const USUAL: [(&str, &str); 6] = [
    ("\\n", ""),
    (" ", ""),
    (" ", "\\t"),
    ("\\t", " "),
    (" ", "\\n"),
    ("\\n", " "),
];

#[derive(Default)]
pub struct Hints {
    /// Pieces of a text, as a source spells them, each with what may belong in its place.
    retypings: Vec<(String, String)>,
    /// What a constant may have to be.
    pub(super) numbers: Vec<String>,
}

impl Hints {
    /// `printed` is wrong. `solution` is the source of a right program, in any language.
    pub fn new(expected: &str, printed: &str, solution: &str) -> Self {
        let [expected, printed] =
            [expected, printed].map(|text| &text[..text.floor_char_boundary(MAX_COMPARED_BYTES)]);
        let spelt = |text: String| text.replace('\n', "\\n").replace('\t', "\\t");
        let diff = TextDiff::configure()
            .timeout(Duration::from_millis(200))
            .diff_words(printed, expected);
        let changes = diff
            .ops()
            .iter()
            .filter(|op| op.tag() != DiffTag::Equal)
            .map(|op| {
                // What is only missing goes after the word before it.
                let back = usize::from(op.tag() == DiffTag::Insert && op.old_range().start > 0);
                let (old, new) = (op.old_range(), op.new_range());
                let old = String::from_iter(
                    (old.start - back..old.end).filter_map(|at| diff.old_slice(at)),
                );
                let new = String::from_iter(
                    (new.start.saturating_sub(back)..new.end).filter_map(|at| diff.new_slice(at)),
                );
                (spelt(old), spelt(new))
            });
        // The numbers in a line come of variables, and only the text around them is typed.
        let around_numbers = |(old, new): (String, String)| {
            let parts = |text: &str| {
                text.split(|c: char| c.is_ascii_digit())
                    .filter(|part| !part.is_empty())
                    .map(str::to_owned)
                    .collect_vec()
            };
            let pairs = parts(&old).into_iter().zip(parts(&new)).collect_vec();
            chain([(old, new)], pairs)
        };
        let is_typable = |(old, new): &(String, String)| {
            old != new
                && !old.is_empty()
                && new.len() <= MAX_PHRASE_BYTES
                && !new.contains(['"', '\'', '`', '{', '}'])
        };
        let typed = changes
            .flat_map(around_numbers)
            .filter(is_typable)
            .unique()
            .take(MAX_RETYPINGS);
        let numbers = solution.split(|c: char| !c.is_alphanumeric() && c != '.');
        let is_number = |word: &&str| {
            word.starts_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok()
        };
        Self {
            retypings: typed.chain(formats(expected)).collect(),
            numbers: numbers
                .filter(is_number)
                .unique()
                .take(MAX_NUMBERS)
                .map(str::to_owned)
                .collect(),
        }
    }

    /// What may belong in place of a literal, which has its quotes.
    pub(super) fn texts(&self, literal: &str) -> Vec<String> {
        let Some((start, end)) = literal
            .find(['"', '\'', '`'])
            .zip(literal.len().checked_sub(1))
            .filter(|(start, end)| start < end)
        else {
            return Vec::new();
        };
        let (open, text, close) = (
            &literal[..=start],
            &literal[start + 1..end],
            &literal[end..],
        );
        let own = self.retypings.iter().map(|(old, new)| (&**old, &**new));
        let retyped = own.chain(USUAL).flat_map(|(old, new)| {
            let at_last = text
                .rsplit_once(old)
                .map(|(before, after)| [before, new, after].concat());
            chain(
                [text.replace(old, new), text.replacen(old, new, 1)],
                at_last,
            )
        });
        let others = [String::new(), format!("{text}\\n"), format!("{text} ")];
        retyped
            .chain(others)
            .unique()
            .map(|text| [open, &text, close].concat())
            .collect()
    }
}

/// Changes to a format that give a number as many digits as those in `expected` have.
fn formats(expected: &str) -> Vec<(String, String)> {
    let words = expected
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .collect_vec();
    let decimals = words
        .iter()
        .filter_map(|word| Some(word.split_once('.')?.1.len()))
        .filter(|&count| count > 0);
    let known = chain!(
        ["f".to_owned(), "lf".into(), "g".into()],
        (0..7).map(|count| format!(".{count}f")),
        (0..7).map(|count| format!(".{count}lf"))
    );
    let pairs = iproduct!(decimals.unique().take(2), ["%", ":"], known.collect_vec());
    let mut formats = pairs
        .map(|(count, sign, old)| (format!("{sign}{old}"), format!("{sign}.{count}f")))
        .collect_vec();
    let padded = words
        .iter()
        .find(|word| word.len() > 1 && word.starts_with('0') && !word.contains('.'));
    formats.extend(
        padded.into_iter().flat_map(|word| {
            ["%d", "%2d"].map(|old| (old.to_owned(), format!("%0{}d", word.len())))
        }),
    );
    formats
}
