//! Names as people write them: `AddThem`, `add-them` and `Add them` are one.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// The words of a name, in lower case and without accents.
pub fn words_of(name: &str) -> Vec<String> {
    let is_silent = |c: char| unicode_normalization::char::is_combining_mark(c) || "'’".contains(c);
    let plain: String = name.nfkd().filter(|&c| !is_silent(c)).collect();
    let mut words = Vec::new();
    for run in plain.split(|c: char| !c.is_alphanumeric()) {
        let letters: Vec<char> = run.chars().collect();
        let mut word = String::new();
        for (at, &letter) in letters.iter().enumerate() {
            let follows = |fits: fn(char) -> bool| at > 0 && fits(letters[at - 1]);
            let precedes_small = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
            let starts_a_word = follows(char::is_lowercase) || (at > 0 && precedes_small);
            if letter.is_uppercase() && starts_a_word {
                words.push(std::mem::take(&mut word));
            }
            word.extend(letter.to_lowercase().filter(|c| c.is_alphanumeric()));
        }
        words.push(word);
    }
    words.retain(|word| !word.is_empty());
    words
}

/// The same for two names exactly when they have the same letters and digits.
pub fn name_key(name: &str) -> String {
    words_of(name).concat()
}

/// The [`name_key`] of each run of words in `text`, which are the names that it may mention.
pub fn runs_of(text: &str) -> Vec<String> {
    const MAX_WORDS: usize = 12;
    let words = words_of(text);
    let runs = (1..=MAX_WORDS).flat_map(|length| words.windows(length));
    runs.map(<[String]>::concat).collect()
}

/// The items that pass the first of their `tests` that any of them passes.
pub fn best_fits<T: Copy, const N: usize>(
    items: impl IntoIterator<Item = T>,
    tests: impl Fn(T) -> [bool; N],
) -> Vec<T> {
    let rank = |&item: &T| tests(item).iter().position(|&passes| passes);
    let fitting = items.into_iter().filter(|item| rank(item).is_some());
    fitting.min_set_by_key(rank)
}

/// The one of `names` that is most like `wanted`, if any is like it at all.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const ALIKE: f64 = 0.7;
    let rated = names.into_iter().map(|name| {
        let likeness = strsim::normalized_damerau_levenshtein(wanted, name);
        (likeness, name)
    });
    let (likeness, name) = rated.max_by(|left, right| left.0.total_cmp(&right.0))?;
    (likeness >= ALIKE).then_some(name)
}
