//! Which puzzle a path in a hand-in is for.

use super::names;
use crate::base::text::{name_key, words_of};
use crate::puzzle::{Puzzle, Puzzles};
use crate::record::PuzzleId;

/// No puzzle's name has more.
const MAX_WORDS: usize = 8;

/// The puzzle that the innermost part of a path names. Namesakes, such as `week1/sum` and
/// `week2/sum`, are told apart by the folders above that part.
pub fn named_by<'a>(path: &str, puzzles: &'a Puzzles) -> Option<&'a PuzzleId> {
    let parts: Vec<_> = path.split('/').collect();
    (0..parts.len()).rev().find_map(|at| {
        let is_meant = |puzzle: &&Puzzle| {
            let (id, own) = (name_key(puzzle.id.as_str()), name_key(&puzzle.folder_name));
            let above = id
                .strip_suffix(&own)
                .filter(|above| !above.is_empty() && !own.is_empty());
            above.is_some_and(|above| {
                runs_of(parts[at]).contains(&own)
                    && runs_of(&parts[..at].join(" "))
                        .iter()
                        .any(|run| run == above)
            })
        };
        let namesake = only(puzzles.named().iter().filter(is_meant));
        let by_number = || {
            let runs: Vec<_> = runs_of(parts[at])
                .iter()
                .map(|run| without_zeros(run))
                .collect();
            let has_it = |one: &&Puzzle| runs.contains(&without_zeros(&name_key(one.id.as_str())));
            only(puzzles.named().iter().filter(has_it))
        };
        Some(
            &namesake
                .or_else(|| puzzles.named_in(parts[at]))
                .or_else(by_number)?
                .id,
        )
    })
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

/// Whether a path has a puzzle's name in whole words, and not as `scrabblefan` has.
pub fn spells_out(path: &str, puzzle: &PuzzleId) -> bool {
    let name = without_zeros(&name_key(puzzle.as_str()));
    runs_of(path).iter().any(|run| without_zeros(run) == name)
}

/// Each run of a name's words, written together.
fn runs_of(name: &str) -> Vec<String> {
    let words = words_of(name);
    let runs = (1..=MAX_WORDS).flat_map(|length| words.windows(length));
    runs.map(<[String]>::concat).collect()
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

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}
