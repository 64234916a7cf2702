//! Programs of several files.

use super::{Languages, SCRIPTS, Source, is_header};
use crate::files::{NamedFile, extension};
use crate::text::listed;
use std::path::{Path, PathBuf};

/// The stems, in lower case, that mark the file at which a program starts. The first is surest.
const ENTRY_STEMS: [&str; 2] = ["__main__", "main"];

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
        let NamedFile { name, bytes, .. } = files.remove(at);
        let mut source = Self::decode(path, language, extension(name.as_ref()), bytes, languages)
            .map_err(|error| format!("{name}:{error}"))?;
        source.name = name;
        source.others = files;
        Ok(source)
    }

    /// This program with `included` laid over it. An included `main` becomes its start.
    pub fn including(&self, included: &[NamedFile], languages: &Languages) -> Result<Self, String> {
        let mut files = self.others.clone();
        files.push(NamedFile::new(&self.name, self.bytes()));
        files.retain(|own| included.iter().all(|file| file.name != own.name));
        files.extend_from_slice(included);
        let language = languages.get(&self.language);
        let is_driver = |file: &&NamedFile| {
            language.takes(file) && ENTRY_STEMS.contains(&stem(&file.name).to_lowercase().as_str())
        };
        let driver = included.iter().find(is_driver);
        let entry = driver.map_or(&self.name, |driver| &driver.name);
        let path = self.path.clone();
        let mut source = Self::of_files(path, &self.language, files, Some(entry), languages)?;
        if let Some(mut layout) = self.layout.clone() {
            let code = included.iter().filter(|file| language.takes(file));
            layout.units.extend(code.map(|file| file.name.clone()));
            layout.units.push(self.name.clone());
            layout.units.retain(|name| *name != source.name);
            let data = included
                .iter()
                .filter(|file| !language.takes(file) && !is_header(&file.name));
            layout.working_files.extend(data.cloned());
            source.layout = Some(layout);
        }
        Ok(source)
    }

    /// The files that are not code, which the program may want to find in its working folder.
    pub fn data_files(&self, languages: &Languages) -> Vec<NamedFile> {
        if let Some(layout) = &self.layout {
            return layout.working_files.clone();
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

fn stem(name: &str) -> &str {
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
    let text = |at: usize| String::from_utf8_lossy(&files[at].bytes);
    let only = |fits: &dyn Fn(usize) -> bool| {
        let mut fitting = code.iter().copied().filter(|&at| fits(at));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let is_named = |at: usize, wanted: &str| stem(&files[at].name).eq_ignore_ascii_case(wanted);
    let has_main = |at: usize| {
        let text = text(at);
        let tokens = super::tokens::tokens(&text);
        let is_main = |pair: &[&str]| pair[0].eq_ignore_ascii_case("main") && pair[1] == "(";
        tokens.windows(2).any(is_main)
    };
    let is_unused = |at: usize| {
        let mut others = code.iter().filter(|&&other| other != at);
        others.all(|&other| !text(other).contains(stem(&files[at].name)))
    };
    let by_name = |wanted: &&str| only(&|at| is_named(at, wanted));
    ENTRY_STEMS
        .iter()
        .chain((language == SCRIPTS).then_some(&"run"))
        .find_map(by_name)
        .or_else(|| only(&has_main))
        .or_else(|| only(&is_unused))
        .ok_or_else(|| {
            let names = listed(code.iter().map(|&at| &files[at].name));
            format!("it is unclear at which of {names} it starts; name that file `main`")
        })
}
