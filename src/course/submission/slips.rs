//! Names that are not quite what their author meant.

use super::hand_in::HandedFile;
use super::puzzle_names::{is_for_another_exercise, named_by};
use super::{Wanted, lms, names};
use crate::base::files::extension;
use crate::base::text::{name_key, words_of};
use crate::program::build::{Languages, MAX_SOURCE, is_header};
use crate::puzzle::Puzzles;
use crate::record::PuzzleId;
use std::collections::{BTreeMap, BTreeSet};

/// A shorter name is one slip away from too many words.
const MIN_LETTERS: usize = 5;
/// From this length, a name may have two slips.
const LONG_NAME: usize = 9;

/// Takes off the `-1` that Canvas adds, unless another file refers to the name as it is. A data file
/// gets both names, as a program may put its name together when it runs.
pub fn drop_counters(files: &mut Vec<HandedFile>, languages: &Languages, wanted: &Wanted<'_>) {
    let has_counter = |file: &HandedFile| {
        let plain = lms::without_counter(&file.name).filter(|_| !file.name.contains('/'))?;
        // The number may be that of an exercise, as in `week-1.py`.
        let is_numbered = named_by(&plain, wanted.puzzles).is_none()
            && !is_for_another_exercise(&plain, &wanted.ids)
            && is_for_another_exercise(&file.name, &wanted.ids);
        (!is_numbered).then_some(plain)
    };
    if files.iter().all(|file| has_counter(file).is_none()) {
        return;
    }
    let code = files
        .iter()
        .filter(|file| is_code(&file.name, languages) && !file.name.contains('/'));
    let texts: Vec<_> = code
        .filter_map(|file| Some((file.name.clone(), file.content.read_text(MAX_SOURCE).ok()?)))
        .collect();
    let is_referred_to = |file: &HandedFile| {
        let import = format!("/{}", names::stem(&file.name));
        let mut others = texts.iter().filter(|(name, _)| *name != file.name);
        others.any(|(_, text)| text.contains(&file.name) || text.contains(&import))
    };
    let is_data = |file: &HandedFile| {
        let name = file.name.trim_end_matches(".txt");
        file.flaw.is_none() && !file.is_code(languages) && !is_code(name, languages)
    };
    let mut data = Vec::from_iter(files.iter().filter(|file| is_data(file)).cloned());
    let renamed = rename(files, |file| {
        has_counter(file).filter(|_| is_data(file) || !is_referred_to(file))
    });
    data.retain(|file| renamed.contains(&file.label));
    files.extend(data);
}

/// Takes off the `.txt` that an editor has put after a source's extension. Returns those files'
/// labels.
pub fn drop_txt(files: &mut [HandedFile], languages: &Languages) -> BTreeSet<String> {
    rename(files, |file| {
        let (rest, _) = file.name.rsplit_once('.')?;
        let is_slip = extension(file.name.as_ref()) == "txt" && is_code(rest, languages);
        is_slip.then(|| rest.to_owned())
    })
}

fn is_code(name: &str, languages: &Languages) -> bool {
    languages.for_file(name).is_some() || is_header(name)
}

/// Gives files the names that `mended` has for them, unless two would then have the same.
fn rename(
    files: &mut [HandedFile],
    mended: impl Fn(&HandedFile) -> Option<String>,
) -> BTreeSet<String> {
    let wishes: Vec<_> = files.iter().map(mended).collect();
    let mut bearers = BTreeMap::new();
    for (file, wish) in files.iter().zip(&wishes) {
        let name = wish.as_ref().unwrap_or(&file.name);
        *bearers
            .entry((file.lead.clone(), name.clone()))
            .or_insert(0) += 1;
    }
    let mut renamed = BTreeSet::new();
    for (file, wish) in files.iter_mut().zip(wishes) {
        if let Some(name) = wish.filter(|name| bearers[&(file.lead.clone(), name.clone())] == 1) {
            file.name = name;
            renamed.insert(file.label.clone());
        }
    }
    renamed
}

/// The one puzzle whose name the innermost part of `path` that comes near any has with a slip.
pub fn misspelt_in<'a>(path: &str, puzzles: &'a Puzzles) -> Option<&'a PuzzleId> {
    for part in path.rsplit('/') {
        let mut words = words_of(names::stem(part));
        words.push(words.concat());
        // `mean2` is a second try at `mean`.
        let unnumbered = words
            .iter()
            .map(|word| word.trim_end_matches(char::is_numeric).to_owned());
        words.extend(unnumbered.collect::<Vec<_>>());
        let ids = puzzles.named().iter().map(|puzzle| &puzzle.id);
        let near: Vec<_> = ids
            .filter(|id| words.iter().any(|word| is_near(word, id)))
            .collect();
        match near[..] {
            [] => {}
            [only] => return Some(only),
            _ => return None,
        }
    }
    None
}

/// Whether a word in lower case is a puzzle's name, or that with a slip.
pub fn is_near(word: &str, puzzle: &PuzzleId) -> bool {
    let name = name_key(puzzle.as_str());
    let slips = match name.chars().count() {
        ..MIN_LETTERS => 0,
        MIN_LETTERS..LONG_NAME => 1,
        _ => 2,
    };
    // `week1` and `week2` are two puzzles, and no slip.
    let digits = |text: &str| text.replace(|c: char| !c.is_numeric(), "");
    digits(word) == digits(&name) && strsim::damerau_levenshtein(word, &name) <= slips
}
