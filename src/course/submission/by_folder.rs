//! A repository of solutions: each source file is a program, for the puzzle that its path names.

use super::hand_in::HandedFile;
use super::puzzle_names::lies_below;
use super::reason::Reason;
use super::roster::Contestant;
use super::{Roster, Search, Wanted, listing, names};
use crate::base::files::{FileError, shown};
use crate::base::text::{listed, name_key, nearest};
use crate::program::syntax::Outline;
use crate::program::{Code, Languages, Source};
use crate::puzzle::cases::folder_name;
use crate::puzzle::{Puzzle, Puzzles};
use crate::record::{ProgramFile, PuzzleId, UnmatchedProgram};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use tracing::debug;

/// A file that may be a program.
struct Solution<'a> {
    file: &'a HandedFile,
    code: Result<(Source, Outline), Reason>,
    /// The parts of its path from the inside out, each with its name. The last is the root.
    parts: Vec<(&'a Path, String)>,
}

/// A part of a solution's path that names a puzzle.
struct Match<'a> {
    puzzles: Vec<&'a Puzzle>,
    /// The file or folder that has the name.
    path: &'a Path,
    /// A folder with a name of its own lies between that and the file.
    is_distant: bool,
}

impl Roster {
    /// Reads the value of `--submissions` for `--by-folder`. `private` are the puzzles' own
    /// programs.
    pub fn by_folder(search: &Search<'_>, private: &[PathBuf]) -> Result<Self, FileError> {
        let (languages, wanted) = (search.languages, search.wanted);
        let mut files = listing::of_path(search.root, search.out)?;
        files.sort_by(|left, right| alphanumeric_sort::compare_str(&left.label, &right.label));
        let private = FxHashSet::from_iter(private.iter().flat_map(|path| path.canonicalize()));
        let is_solution = |file: &&HandedFile| {
            let real = || file.location().canonicalize().unwrap_or_default();
            file.is_code(languages)
                && names::leftover_in(&file.name).is_none()
                && !real().ancestors().any(|path| private.contains(path))
        };
        let files = files.par_iter().filter(is_solution);
        let all: Vec<_> = files.map(|file| Solution::new(file, languages)).collect();

        let matches = Vec::from_iter(all.iter().map(|one| one.find(languages, wanted.puzzles)));
        let near = matches.iter().flatten().filter(|found| !found.is_distant);
        let has_own_program = FxHashSet::from_iter(near.map(|found| found.path));
        let (mut programs, mut unmatched) = (Vec::new(), Vec::new());
        for (one, found) in all.iter().zip(matches) {
            // `Maze/Other puzzle/code.py` is no program for a puzzle that has `Maze/code.py`.
            let found =
                found.filter(|part| !part.is_distant || !has_own_program.contains(part.path));
            match (one.puzzle(found, wanted)).and_then(|puzzle| one.for_puzzle(puzzle, &all)) {
                Ok(program) => programs.push(program),
                Err(reason) => {
                    let (file, reason) = (one.file.label.clone(), reason.to_string());
                    debug!("{file} is no program: {reason}");
                    unmatched.push(UnmatchedProgram { file, reason });
                }
            }
        }
        let mut roster = Self::of(programs);
        roster.unmatched.programs = unmatched;
        Ok(roster)
    }
}

impl<'a> Solution<'a> {
    fn new(file: &'a HandedFile, languages: &Languages) -> Self {
        let with_outline = |source: Source| {
            let outline = Outline::of(&source, languages);
            (source, outline)
        };
        let mut names = file.name.rsplit('/').map(str::to_owned).collect_vec();
        names[0] = names::stem(&file.name).to_owned();
        let root = file.location().ancestors().nth(names.len());
        let as_given = |root: &Path| Some(shown(root.file_name()?.as_ref()));
        names.extend(root.and_then(|root| as_given(root).or_else(|| folder_name(root))));
        Self {
            file,
            code: file.source(languages).map(with_outline),
            parts: file.location().ancestors().zip(names).collect(),
        }
    }

    /// The innermost part of its path that is a puzzle's name, perhaps after a number.
    fn find(&self, languages: &Languages, puzzles: &'a Puzzles) -> Option<Match<'a>> {
        let mut is_distant = false;
        let mut by_general_name = None;
        for (path, name) in &self.parts {
            let mut called = puzzles.called(name);
            let without_number = name.trim_start_matches(|c: char| c.is_ascii_digit());
            if called.is_empty() && without_number.starts_with(['-', '_', '.']) {
                called = puzzles.called(without_number);
            }
            let found = (!called.is_empty()).then_some(Match {
                puzzles: called,
                path,
                is_distant,
            });
            if is_general(name, languages) {
                by_general_name = by_general_name.or(found);
            } else if found.is_some() {
                return found;
            } else {
                is_distant |= *path != self.file.location();
            }
        }
        by_general_name.filter(|_| !is_distant)
    }

    /// Its puzzle, or why it has none.
    fn puzzle(
        &self,
        found: Option<Match<'a>>,
        wanted: &Wanted<'_>,
    ) -> Result<&'a PuzzleId, Reason> {
        let names = self.parts.iter().map(|(_, name)| name);
        let Some(Match { mut puzzles, .. }) = found else {
            let ids = || wanted.ids.iter().map(|id| id.as_str());
            let mut below_root = names
                .take(self.file.name.split('/').count())
                .map(|name| PuzzleId::from_name(name));
            let near = below_root.find_map(|name| nearest(name.as_str(), ids()));
            return Err(near.map_or(Reason::NamesNoPuzzle, |id| Reason::NearlyNames(id.into())));
        };
        let keys = names.map(|name| name_key(name)).collect_vec();
        if puzzles.iter().any(|puzzle| lies_below(puzzle, &keys)) {
            puzzles.retain(|puzzle| lies_below(puzzle, &keys));
        }
        let ids = puzzles.iter().map(|puzzle| puzzle.id.as_str());
        match puzzles[..] {
            [puzzle] if wanted.ids.contains(&&puzzle.id) => Ok(&puzzle.id),
            [puzzle] => Err(Reason::NoCases(puzzle.id.clone())),
            _ => Err(Reason::NamesSeveral(listed(ids))),
        }
    }

    /// Itself as a program with a row of its own.
    fn for_puzzle(&self, puzzle: &PuzzleId, all: &[Self]) -> Result<Contestant, Reason> {
        let (source, outline) = self.code.as_ref().map_err(Reason::clone)?;
        let (label, path) = (&self.file.label, self.file.location());
        debug!("{label} is a program for {puzzle}, which its path names");
        let uses_it = |other: &&Self| {
            let other_path = other.file.location();
            let is_beside = other_path != path && other_path.parent() == path.parent();
            let code = other.code.as_ref().ok().filter(|_| is_beside);
            code.is_some_and(|(own, code)| own.language == source.language && code.refers_to(path))
        };
        let users = all.iter().filter(uses_it).map(|one| one.file.label.clone());
        let mut file =
            ProgramFile::new(puzzle.clone(), label.clone(), Some(source.language.clone()));
        file.companions = self.file.neighbours_named_in(outline);
        file.companions.extend(users);
        let mut row = Contestant::named(label);
        let texts = vec![(label.clone(), source.text.clone())];
        row.add_program(file, Code::Source(source.clone()), texts);
        Ok(row)
    }
}

/// Whether a file or a folder of any puzzle's solution may have this name.
fn is_general(name: &str, languages: &Languages) -> bool {
    let key = name_key(name);
    let language = key.trim_end_matches(|c: char| c.is_ascii_digit());
    names::is_general(&key)
        || names::is_source_folder(&key)
        || key == "sources"
        || languages.for_extension(language).is_some()
        || languages.names().any(|name| name == language)
}
