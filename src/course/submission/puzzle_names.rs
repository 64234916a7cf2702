//! Which puzzle a path in a hand-in is for.

use super::names;
use crate::base::text::{name_key, runs_of, words_of};
use crate::puzzle::{Puzzle, Puzzles};
use crate::record::PuzzleId;
use itertools::Itertools;

/// No exercise's name has more.
const MAX_WORDS: usize = 8;

/// The puzzle that the innermost part of a path names. Namesakes, such as `week1/sum` and
/// `week2/sum`, are told apart by the folders above that part.
pub fn named_by<'a>(path: &str, puzzles: &'a Puzzles) -> Option<&'a PuzzleId> {
    let only = |fits: &dyn Fn(&Puzzle) -> bool| {
        (puzzles.named().iter().filter(|one| fits(one)).exactly_one()).ok()
    };
    let parts = path.split('/').collect_vec();
    let puzzle = (0..parts.len()).rev().find_map(|at| {
        let (runs, above) = (runs_of(parts[at]), runs_of(&parts[..at].join(" ")));
        only(&|puzzle| runs.contains(&name_key(&puzzle.folder_name)) && lies_below(puzzle, &above))
            .or_else(|| puzzles.named_in(parts[at]))
            .or_else(|| only(&|puzzle| spells_out(&runs, &puzzle.id)))
    });
    Some(&puzzle?.id)
}

/// Whether a puzzle has namesakes, and one of `keys` is the name of the folder that sets it apart.
pub fn lies_below(puzzle: &Puzzle, keys: &[String]) -> bool {
    let (id, own) = (name_key(puzzle.id.as_str()), name_key(&puzzle.folder_name));
    let above = id.strip_suffix(&own).filter(|above| !above.is_empty());
    above.is_some_and(|above| keys.iter().any(|key| key == above))
}

/// Whether a path is plainly for an exercise that is none of `wanted`, as `ex03.c` is beside `ex01`
/// and `ex02`, and `task_c.py` beside `task-a`.
pub fn is_for_another_exercise(path: &str, wanted: &[&PuzzleId]) -> bool {
    let series = |name: &str| {
        let words = words_of(name);
        let (last, rest) = words.split_last()?;
        let start = match last.trim_end_matches(char::is_numeric) {
            letter if letter == last && letter.chars().count() == 1 => "?",
            // A longer number is a student's or a date.
            start if (1..=2).contains(&(last.len() - start.len())) => &format!("{start}#"),
            _ => return None,
        };
        Some(rest.concat() + start)
    };
    let known: Vec<_> = wanted.iter().filter_map(|id| series(id.as_str())).collect();
    let mut parts = path.split('/').map(names::stem);
    parts.any(|part| {
        let words = words_of(part);
        let starts =
            (1..=words.len().min(MAX_WORDS)).filter_map(|end| series(&words[..end].join(" ")));
        // A name of just a letter or a number is too common to say much, unless it is all of it.
        let mut starts = starts.filter(|own| own.len() > 1 || words.len() == 1);
        starts.any(|own| known.contains(&own))
    })
}

/// Whether one of a name's `runs` of words is a puzzle's name. None of `scrabblefan` is.
pub fn spells_out(runs: &[String], puzzle: &PuzzleId) -> bool {
    let name = without_zeros(&name_key(puzzle.as_str()));
    runs.iter().any(|run| without_zeros(run) == name)
}

/// `ex1`, of `ex01`.
fn without_zeros(key: &str) -> String {
    let mut kept = String::new();
    for letter in key.chars() {
        if letter != '0' || kept.ends_with(char::is_numeric) {
            kept.push(letter);
        }
    }
    kept
}

/// The one puzzle whose name the innermost part of `path` that comes near any has with a slip.
pub fn misspelt_in<'a>(path: &str, puzzles: &'a Puzzles) -> Option<&'a PuzzleId> {
    let mut near = path.rsplit('/').map(|part| {
        let mut words = words_of(names::stem(part));
        words.push(words.concat());
        let ids = puzzles.named().iter().map(|puzzle| &puzzle.id);
        // `mean2` is a second try at `mean`.
        let forms = (words.iter()).flat_map(|word| [word, word.trim_end_matches(char::is_numeric)]);
        Vec::from_iter(ids.filter(|id| forms.clone().any(|word| names::is_near(word, id.as_str()))))
    });
    let ids = near.find(|ids| !ids.is_empty())?;
    ids.into_iter().exactly_one().ok()
}
