//! Who handed in what. Every file ends up as a program or is named with a reason.

use super::{Program, lms};
use crate::build::{Code, Languages, Source};
use crate::files::{self, FileError, failed, shown};
use crate::puzzle::{Puzzle, Subject};
use crate::record::{Mib, ProgramFile, Skipped, Submission};
use crate::text::listed;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MAX_SOURCE: Mib = Mib(4);
/// Stems of files that a teacher may keep beside the submissions.
const PAPERWORK: [&str; 3] = ["readme", "license", "tilejudge"];

/// The puzzles that programs are sought for.
pub struct Wanted {
    /// The value of `--puzzle`.
    pub forced: Option<Subject>,
    /// The puzzles that there are inputs for.
    pub subjects: Vec<Subject>,
}

#[derive(Default)]
pub struct Roster {
    pub submissions: Vec<Submission>,
    pub programs: Vec<Program>,
    /// The teacher's own files, which belong to nobody.
    pub paperwork: Vec<String>,
}

/// A file that somebody handed in.
struct Handed {
    path: PathBuf,
    /// The path below `--submissions`.
    label: String,
    named: Option<Puzzle>,
    upload: Option<u64>,
    /// Why it cannot be a program, whatever its name.
    flaw: Option<String>,
}

/// A name and an LMS id.
type Owner = (String, Option<String>);

fn name_in(path: &Path) -> Option<Puzzle> {
    Puzzle::named_in_path(&path.to_string_lossy())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Roster {
    /// The user's own command. Unless it names a puzzle, it is given every case.
    pub fn of_command(command: &str, wanted: &Wanted) -> Self {
        let words = shlex::split(command).unwrap_or_default();
        let script = words.iter().rfind(|word| Path::new(word).is_file()).or(words.first());
        let name = script
            .map(|word| stem(word.as_ref()))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| "command".to_owned());
        let named = words
            .iter()
            .rev()
            .find_map(|word| name_in(word.as_ref()))
            .map(Subject::Known)
            .filter(|named| wanted.subjects.contains(named));
        let subjects = wanted.forced.or(named).map_or_else(|| wanted.subjects.clone(), |subject| vec![subject]);
        let programs =
            subjects.iter().map(|&puzzle| ProgramFile { puzzle, file: command.to_owned(), language: None }).collect();
        let submission = Submission { name: name.into(), programs, ..Submission::default() };
        let program =
            |subject| Program { submission: submission.name.clone(), subject, code: Code::Command(command.to_owned()) };
        Self {
            programs: subjects.into_iter().map(program).collect(),
            submissions: vec![submission],
            paperwork: Vec::new(),
        }
    }

    pub fn discover(root: &Path, languages: &Languages, wanted: &Wanted) -> Result<Self, FileError> {
        let mut roster = Self::default();
        let by_owner = if root.metadata().map_err(failed("read", root))?.is_dir() {
            roster.walk(root)?
        } else {
            let label = PathBuf::from(root.file_name().unwrap_or_default());
            let (owner, upload) = owner_of(&label, false);
            let named = name_in(&label).filter(|_| wanted.forced.is_none());
            BTreeMap::from([(
                owner,
                vec![Handed { path: root.to_owned(), label: shown(&label), named, upload, flaw: None }],
            )])
        };
        let only_subject = Some(&wanted.subjects).filter(|subjects| subjects.len() == 1).map(|subjects| subjects[0]);
        let default = wanted.forced.or(name_in(root).map(Subject::Known)).or(only_subject);

        let names: Vec<_> = by_owner.keys().map(|(name, _)| name.clone()).collect();
        let display_name = |(name, id): &Owner| match id {
            Some(id) if names.iter().filter(|other| *other == name).count() > 1 => format!("{name} ({id})"),
            _ => name.clone(),
        };
        let mut owners: Vec<_> =
            by_owner.into_iter().map(|(owner, files)| (display_name(&owner), owner.1, files)).collect();
        owners.sort_by(|left, right| alphanumeric_sort::compare_str(&left.0, &right.0));
        for (name, lms_id, files) in owners {
            let submission = Submission { name: name.into(), lms_id, ..Submission::default() };
            roster.enrol(submission, files, languages, wanted, default);
        }
        Ok(roster)
    }

    fn walk(&mut self, root: &Path) -> Result<BTreeMap<Owner, Vec<Handed>>, FileError> {
        std::fs::read_dir(root).map_err(failed("read", root))?;
        let mut by_owner: BTreeMap<Owner, Vec<Handed>> = BTreeMap::new();
        // The final `.` lets the root itself be a symlink.
        let start = root.join(".");
        let is_junk = |entry: &walkdir::DirEntry| {
            entry.is_hidden() || ["__MACOSX", "__pycache__"].iter().any(|junk| entry.file_name() == *junk)
        };
        for step in walkdir::WalkDir::new(&start)
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_junk(entry))
        {
            let (path, is_dir, flaw) = match &step {
                Ok(entry) => {
                    let flaw = entry.path_is_symlink().then(|| "it is a symlink, which is not followed".to_owned());
                    (entry.path(), entry.file_type().is_dir(), flaw)
                }
                Err(error) => (
                    error.path().unwrap_or(root),
                    true,
                    Some(error.io_error().map_or_else(|| error.to_string(), ToString::to_string)),
                ),
            };
            let below = path.strip_prefix(&start).unwrap_or(path);
            // A top folder that is named exactly after a puzzle holds contestants, and is not one.
            let own = Puzzle::ALL.iter().find_map(|puzzle| below.strip_prefix(puzzle.name()).ok()).unwrap_or(below);
            let Some(first) = own.iter().next().map(Path::new) else { continue };
            let in_folder = is_dir || first != own;
            if !in_folder && flaw.is_none() && PAPERWORK.contains(&stem(first).to_lowercase().as_str()) {
                self.paperwork.push(shown(below));
                continue;
            }
            let (owner, upload) = owner_of(first, in_folder);
            let files = by_owner.entry(owner).or_default();
            if !is_dir || flaw.is_some() {
                files.push(Handed { path: root.join(below), label: shown(below), named: name_in(below), upload, flaw });
            }
        }
        self.paperwork.sort_unstable();
        // A folder of nothing but `boggle.py` and its like is one contestant's own.
        if !by_owner.is_empty()
            && by_owner.keys().all(|(name, _)| name.parse().is_ok_and(|subject: Subject| subject.puzzle().is_some()))
        {
            let folder = root.canonicalize().map_err(failed("read", root))?;
            let (owner, _) = owner_of(folder.file_name().unwrap_or_default().as_ref(), true);
            return Ok(BTreeMap::from([(owner, by_owner.into_values().flatten().collect())]));
        }
        Ok(by_owner)
    }

    fn enrol(
        &mut self,
        mut submission: Submission,
        mut files: Vec<Handed>,
        languages: &Languages,
        wanted: &Wanted,
        default: Option<Subject>,
    ) {
        files.sort_by(|left, right| left.label.cmp(&right.label));
        // Each comes with whether it could be the program that the contestant lacks.
        let mut passed_over: Vec<(String, String, bool)> = Vec::new();
        let mut pools: BTreeMap<Subject, Vec<(Handed, Source)>> = BTreeMap::new();
        for file in files {
            let named = file.named.map(Subject::Known).filter(|_| wanted.forced != Some(Subject::Other));
            let (reason, is_suspect) = match (read_source(&file, languages), named.or(default)) {
                (_, Some(subject)) if !wanted.subjects.contains(&subject) => {
                    (format!("it is for {subject}, which is not being graded"), false)
                }
                (Err(reason), _) => (reason, true),
                (Ok(_), None) => {
                    (format!("its path names none of {}; rename it, or pass --puzzle", Puzzle::names()), true)
                }
                (Ok(source), Some(subject)) => {
                    pools.entry(subject).or_default().push((file, source));
                    continue;
                }
            };
            passed_over.push((file.label, reason, is_suspect));
        }

        for (subject, pool) in pools {
            let claim = |file: &Handed| (file.named.map(Subject::Known) == Some(subject), file.upload);
            let best = pool.iter().map(|(file, _)| claim(file)).max();
            let (mut chosen, others): (Vec<_>, Vec<_>) =
                pool.into_iter().partition(|(file, _)| Some(claim(file)) == best);
            let labels = listed(chosen.iter().map(|(file, _)| &file.label));
            passed_over.extend(
                others.into_iter().map(|(file, _)| (file.label, format!("{labels} is used in its place"), false)),
            );
            if chosen.len() > 1 {
                let reason = format!("it is unclear which of {labels} is the program for {subject}; keep one");
                passed_over.extend(chosen.drain(..).map(|(file, _)| (file.label, reason.clone(), true)));
            }
            for (file, source) in chosen {
                submission.programs.push(ProgramFile {
                    puzzle: subject,
                    file: file.label,
                    language: Some(source.language.clone()),
                });
                self.programs.push(Program {
                    submission: submission.name.clone(),
                    subject,
                    code: Code::Source(source),
                });
            }
        }

        let lacks_one = submission.programs.len() < wanted.subjects.len();
        let skipped = |(file, reason, is_suspect): (String, String, bool)| {
            let is_notes = !submission.programs.is_empty()
                && [".md", ".txt", ".pdf"].iter().any(|notes| file.to_lowercase().ends_with(notes));
            Skipped { needs_attention: is_suspect && lacks_one && !is_notes, file, reason }
        };
        submission.skipped = passed_over.into_iter().map(skipped).collect();
        self.submissions.push(submission);
    }
}

/// Whose a top-level file or folder is, and its upload number.
fn owner_of(first: &Path, is_folder: bool) -> (Owner, Option<u64>) {
    let whole = first.to_string_lossy();
    match lms::moodle(&whole).or_else(|| lms::canvas(&whole)) {
        Some(download) => ((download.name.to_owned(), Some(download.id.to_owned())), download.upload),
        None => ((if is_folder { whole.into_owned() } else { stem(first) }, None), None),
    }
}

fn read_source(file: &Handed, languages: &Languages) -> Result<Source, String> {
    if let Some(flaw) = &file.flaw {
        return Err(flaw.clone());
    }
    let extension = file.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let language = languages.for_extension(&extension).ok_or_else(|| match extension.as_str() {
        "" => "it has no extension to tell its language by".to_owned(),
        "zip" | "gz" | "tgz" | "7z" | "rar" => "it is an archive; unpack it".to_owned(),
        _ => format!("no language has the extension .{extension}; tilejudge.toml can add one"),
    })?;
    let bytes = files::read(&file.path, MAX_SOURCE).map_err(|error| error.cause.to_string())?;
    Source::decode(file.path.clone(), language, extension, bytes, languages).map_err(|error| error.to_string())
}
