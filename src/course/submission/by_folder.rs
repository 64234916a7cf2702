//! A repository of solutions: each source file is a program, for the puzzle that its path names.

use super::entries::{self, Entry};
use super::hand_in::HandedFile;
use super::{Listing, Program, Roster, Search, Wanted};
use crate::base::files::{FileError, failed, shown};
use crate::base::text::{listed, name_key, nearest};
use crate::program::build::syntax::Outline;
use crate::program::build::{Code, Languages, Source};
use crate::puzzle::cases::folder_name;
use crate::puzzle::{Puzzle, Puzzles};
use crate::record::{ProgramFile, PuzzleId, Submission, UnmatchedProgram};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

/// The names of files and folders that any puzzle's solution may have.
const GENERAL_NAMES: &str = "answer app code index lib main program sol solution solutions solve \
                             source sources src";
/// What a package manager or a build leaves in a repository.
const NOT_THE_AUTHORS: [&str; 4] = ["node_modules", "target", "vendor", "venv"];

/// A file, and where it lies on disk.
struct SourceFile {
    handed: HandedFile,
    path: PathBuf,
    code: Result<(Source, Outline), String>,
}

impl SourceFile {
    fn new(handed: HandedFile, languages: &Languages) -> Self {
        let with_outline = |source| {
            let outline = Outline::of(&source, languages);
            (source, outline)
        };
        Self {
            code: handed.read(languages).map(with_outline),
            path: handed.location(),
            handed,
        }
    }
}

/// A part of a source's path that names a puzzle.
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
        let Search {
            root,
            languages,
            wanted,
            ..
        } = *search;
        let mut found = if root.metadata().map_err(failed("read", root))?.is_dir() {
            entries::of_folder(root, search.out)?
        } else {
            vec![Entry::of_file(root)]
        };
        found.retain(|entry| (!entry.is_folder || entry.flaw.is_some()) && !entry.is_hidden());
        let private: FxHashSet<_> = private
            .iter()
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let is_solution = |file: &HandedFile| {
            let real = || file.location().canonicalize().unwrap_or_default();
            file.is_code(languages)
                && !file
                    .label
                    .split('/')
                    .any(|part| NOT_THE_AUTHORS.contains(&part))
                && !real().ancestors().any(|path| private.contains(path))
        };
        let solutions = found.par_iter().map(HandedFile::new).filter(is_solution);
        let mut files: Vec<_> = solutions
            .map(|file| SourceFile::new(file, languages))
            .collect();
        files.sort_by(|left, right| {
            alphanumeric_sort::compare_str(&left.handed.label, &right.handed.label)
        });

        let matches: Vec<_> = files
            .iter()
            .map(|file| find(file, languages, wanted.puzzles))
            .collect();
        let near = matches.iter().flatten().filter(|found| !found.is_distant);
        let has_own_program: FxHashSet<_> = near.map(|found| found.path).collect();
        let mut roster = Self::default();
        for (file, found) in files.iter().zip(&matches) {
            // `Maze/Other puzzle/code.py` is no program for a puzzle that has `Maze/code.py`.
            let found = found
                .as_ref()
                .filter(|found| !found.is_distant || !has_own_program.contains(found.path));
            match choose(file, found, wanted) {
                Ok(puzzle) => roster.add(file, puzzle, &files),
                Err(reason) => roster.unmatched.programs.push(UnmatchedProgram {
                    file: file.handed.label.clone(),
                    reason,
                }),
            }
        }
        Ok(roster)
    }

    fn add(&mut self, file: &SourceFile, puzzle: &Puzzle, all: &[SourceFile]) {
        let (source, outline) = match &file.code {
            Ok((source, outline)) => (source.clone(), outline),
            Err(reason) => {
                let (file, reason) = (file.handed.label.clone(), reason.clone());
                return (self.unmatched.programs).push(UnmatchedProgram { file, reason });
            }
        };
        let uses_it = |other: &&SourceFile| {
            let is_beside = other.path != file.path && other.path.parent() == file.path.parent();
            let code = other.code.as_ref().ok().filter(|_| is_beside);
            code.is_some_and(|(own, outline)| {
                own.language == source.language && outline.refers_to(&file.path)
            })
        };
        let users = all
            .iter()
            .filter(uses_it)
            .map(|other| other.handed.label.clone());
        let companions = neighbours_named(outline, &file.path)
            .into_iter()
            .chain(users);
        let submission = Submission {
            name: file.handed.label.as_str().into(),
            programs: vec![ProgramFile {
                companions: companions.collect(),
                ..ProgramFile::new(
                    puzzle.id.clone(),
                    file.handed.label.clone(),
                    Some(source.language.clone()),
                )
            }],
            ..Submission::default()
        };
        self.programs.push(Program {
            submission: submission.name.clone(),
            puzzle: puzzle.id.clone(),
            listings: vec![Listing {
                file: file.handed.label.clone(),
                text: source.text.clone(),
            }],
            code: Code::Source(source),
        });
        self.submissions.push(submission);
    }
}

/// The files beside `path` that its code names. A program of one file does not get them, as they may
/// be another's.
pub fn neighbours_named(outline: &Outline, path: &Path) -> Vec<String> {
    let beside = path
        .parent()
        .and_then(|folder| folder.join(".").read_dir().ok());
    let names = beside
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name());
    let named =
        names.filter(|name| Some(&**name) != path.file_name() && outline.refers_to(name.as_ref()));
    let mut named: Vec<_> = named.map(|name| shown(name.as_ref())).collect();
    named.sort_unstable();
    named
}

/// The parts of a file's path from the inside out, each with its name. The last is the root.
fn parts(file: &SourceFile) -> impl Iterator<Item = (&Path, String)> {
    let depth = Path::new(&file.handed.label).components().count();
    file.path.ancestors().take(depth + 1).map(|path| {
        let name = match path
            .file_name()
            .filter(|_| path != file.path)
            .or(path.file_stem())
        {
            Some(name) => name.to_string_lossy().into_owned(),
            None => folder_name(path).unwrap_or_default(),
        };
        (path, name)
    })
}

fn is_general(name: &str, languages: &Languages) -> bool {
    let key = name_key(name);
    let language = key.trim_end_matches(|c: char| c.is_ascii_digit());
    GENERAL_NAMES.split(' ').any(|general| general == key)
        || languages.for_extension(language).is_some()
        || languages.names().any(|name| name == language)
}

/// The innermost part of a file's path that is a puzzle's name, perhaps after a number.
fn find<'a>(
    file: &'a SourceFile,
    languages: &Languages,
    puzzles: &'a Puzzles,
) -> Option<Match<'a>> {
    let mut is_distant = false;
    let mut by_general_name = None;
    for (path, name) in parts(file) {
        let mut called = puzzles.called(&name);
        let without_number = name.trim_start_matches(|c: char| c.is_ascii_digit());
        if called.is_empty() && without_number.starts_with(['-', '_', '.']) {
            called = puzzles.called(without_number);
        }
        let found = (!called.is_empty()).then_some(Match {
            puzzles: called,
            path,
            is_distant,
        });
        if is_general(&name, languages) {
            by_general_name = by_general_name.or(found);
        } else if found.is_some() {
            return found;
        } else {
            is_distant |= path != file.path;
        }
    }
    by_general_name.filter(|_| !is_distant)
}

/// The file's puzzle, or why it has none.
fn choose<'a>(
    file: &SourceFile,
    found: Option<&Match<'a>>,
    wanted: &Wanted<'a>,
) -> Result<&'a Puzzle, String> {
    let Some(Match { puzzles, .. }) = found else {
        let ids = || wanted.ids.iter().map(|id| id.as_str());
        let below_root = parts(file).take(Path::new(&file.handed.label).components().count());
        let mut names = below_root.map(|(_, name)| PuzzleId::from_name(&name));
        return Err(match names.find_map(|name| nearest(name.as_str(), ids())) {
            Some(near) => format!("its path names no puzzle; the nearest is {near}"),
            None => "its path names no puzzle".to_owned(),
        });
    };
    let mut puzzles = puzzles.clone();
    if puzzles.len() > 1 {
        // Namesakes have the name of the folder above before their own.
        let keys: Vec<_> = parts(file).map(|(_, name)| name_key(&name)).collect();
        let is_meant = |puzzle: &&Puzzle| {
            let own = name_key(&puzzle.folder_name);
            keys.iter()
                .any(|above| name_key(puzzle.id.as_str()) == format!("{above}{own}"))
        };
        if puzzles.iter().any(is_meant) {
            puzzles.retain(is_meant);
        }
    }
    match puzzles[..] {
        [puzzle] if wanted.ids.contains(&&puzzle.id) => Ok(puzzle),
        [puzzle] => Err(format!("{} has no cases", puzzle.id)),
        _ => {
            let ids = listed(puzzles.iter().map(|puzzle| puzzle.id.as_str()));
            Err(format!("its name fits {ids}; name it after one"))
        }
    }
}
