//! A program whose files are all its own, as those in a folder of a puzzle's are.

use super::language::Language;
use super::recipe::as_argument;
use super::syntax::{Outline, Runnable};
use super::{Languages, SCRIPTS, Source, Units, is_header, source_extension};
use crate::base::files::NamedFile;
use crate::base::text::listed;
use std::path::{Path, PathBuf};

/// The stems, in lower case, that mark the file at which a program starts. The first is surest.
pub(super) const ENTRY_STEMS: [&str; 2] = ["__main__", "main"];

impl Source {
    /// The program in `language` that `files` make up. It starts at `entry`, if that is given.
    pub fn of_files(
        path: PathBuf,
        language: &str,
        mut files: Vec<NamedFile>,
        entry: Option<&str>,
        languages: &Languages,
    ) -> Result<Self, String> {
        let at = match entry {
            Some(entry) => {
                let is_entry = |file: &NamedFile| file.name == entry || stem(&file.name) == entry;
                let found = files.iter().position(is_entry);
                found.ok_or_else(|| format!("it has no file {entry} to start at"))?
            }
            None => find_entry(&files, language, languages)?,
        };
        let mut source = Self::of_file(&files.remove(at), language, languages)?;
        source.path = path;
        source.others = files;
        Ok(source)
    }

    /// The program that is just `file`.
    pub(super) fn of_file(
        file: &NamedFile,
        language: &str,
        languages: &Languages,
    ) -> Result<Self, String> {
        let NamedFile { name, bytes, .. } = file;
        let extension = source_extension(name.as_ref());
        let mut source = Self::decode(
            PathBuf::new(),
            language,
            extension,
            bytes.to_vec(),
            languages,
        )
        .map_err(|error| format!("{name}:{error}"))?;
        source.name.clone_from(name);
        Ok(source)
    }

    /// What its compiler is tried with. There is at least one.
    pub(super) fn attempts(&self, language: &Language) -> Vec<Units> {
        let code = self.others.iter().filter(|file| language.takes(file));
        match &self.layout {
            Some(layout) if layout.attempts.is_empty() => vec![Units::All(Vec::new())],
            Some(layout) => layout.attempts.clone(),
            None => vec![Units::All(
                code.map(|file| as_argument(&file.name)).collect(),
            )],
        }
    }

    /// The files that are not code, which the program may want to find in its scratch folder.
    pub fn data_files(&self, languages: &Languages) -> Vec<NamedFile> {
        if let Some(layout) = &self.layout {
            return layout.scratch.to_files();
        }
        let language = languages.get(&self.language);
        let others = self.others.iter();
        others
            .filter(|file| !language.takes(file) && !is_header(&file.name))
            // A script's own programs lie in its build, and would not be executable here.
            .filter(|file| self.language != SCRIPTS || !file.is_executable)
            .cloned()
            .collect()
    }

    /// The folder of its scratch folder in which it starts, if it looks for files above that.
    pub fn working_folder(&self) -> Option<&str> {
        Some(&*self.layout.as_ref()?.working_folder).filter(|folder| !folder.is_empty())
    }

    /// Whether it cannot be saved as `usual`, a name that hides no module as `heapq.py` would.
    pub(super) fn needs_own_name(&self, usual: &str) -> bool {
        let needs_it = |other: &NamedFile| {
            other.name == usual || String::from_utf8_lossy(&other.bytes).contains(stem(&self.name))
        };
        self.language == SCRIPTS || self.name.contains('/') || self.others.iter().any(needs_it)
    }

    /// The size of all of its files.
    pub fn size_in_bytes(&self) -> usize {
        let others = self.others.iter().map(|file| file.bytes.len());
        self.bytes().len() + others.sum::<usize>()
    }
}

pub(super) fn stem(name: &str) -> &str {
    let stem = Path::new(name).file_stem();
    stem.and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// The place in `files` of the one at which the program starts.
fn find_entry(files: &[NamedFile], language: &str, languages: &Languages) -> Result<usize, String> {
    let is_code = |file: &NamedFile| match language {
        SCRIPTS => file.name == "build" || file.name == "run",
        _ => languages.get(language).takes(file),
    };
    let code: Vec<_> = (0..files.len()).filter(|&at| is_code(&files[at])).collect();
    if let [only] = code[..] {
        return Ok(only);
    }
    let outline = |at: usize| {
        let source = Source::of_file(&files[at], language, languages);
        source.map_or_else(|_| Outline::default(), |one| Outline::of(&one, languages))
    };
    let only = |fits: &dyn Fn(usize) -> bool| {
        let mut fitting = code.iter().copied().filter(|&at| fits(at));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let is_named = |at: usize, wanted: &str| stem(&files[at].name).eq_ignore_ascii_case(wanted);
    let is_runnable = |at: usize| outline(at).runnable == Runnable::Yes;
    let is_unused = |at: usize| {
        let mut others = code.iter().filter(|&&other| other != at);
        others.all(|&other| !outline(other).refers_to(files[at].name.as_ref()))
    };
    let by_name = |wanted: &&str| only(&|at| is_named(at, wanted));
    ENTRY_STEMS
        .iter()
        .chain((language == SCRIPTS).then_some(&"run"))
        .find_map(by_name)
        .or_else(|| only(&is_runnable))
        .or_else(|| only(&is_unused))
        .ok_or_else(|| {
            let names = listed(code.iter().map(|&at| &files[at].name));
            format!("it is unclear at which of {names} it starts; name that file `main`")
        })
}
