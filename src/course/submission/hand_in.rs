//! One contestant's files, before any is chosen as a program.

use super::entries::Entry;
use super::lms::Attempt;
use super::names::{self, Aside};
use crate::base::archive::Content;
use crate::base::digest::Digest;
use crate::base::files::{as_text, shown};
use crate::base::limits::Mib;
use crate::program::build::project::File;
use crate::program::build::{Languages, MAX_SOURCE, Source, is_header, source_extension};
use crate::record::Submission;
use std::path::PathBuf;

/// A larger file counts by its name alone.
const MAX_HASHED: Mib = Mib(256);

/// All that one contestant handed in.
pub struct HandIn {
    /// Who that is. It has no programs yet.
    pub submission: Submission,
    pub files: Vec<HandedFile>,
    /// It is one file that the user has named, so `--puzzle` overrides what its name says.
    pub is_lone_file: bool,
}

/// One file of a hand-in.
#[derive(Clone)]
pub struct HandedFile {
    pub content: Content,
    /// The path below `--submissions`.
    pub label: String,
    /// The folders that lead to the hand-in, each with its `/`. They may name a puzzle.
    pub lead: String,
    /// The path as its author had it.
    pub name: String,
    pub attempt: Attempt,
    /// Why it cannot be a program, whatever its name.
    pub flaw: Option<String>,
}

impl HandIn {
    /// A hash of its files' names and contents, wherever the download lies. Hidden files do not count.
    pub fn digest(&self) -> Digest {
        let of_file = |file: &HandedFile| {
            let bytes = file.content.read(MAX_HASHED).ok();
            Digest::of([file.name.as_bytes(), &bytes.unwrap_or_default()])
        };
        let is_shown = |file: &&HandedFile| !file.name.split('/').any(|part| part.starts_with('.'));
        let readable = (self.files.iter().filter(is_shown)).filter(|file| file.flaw.is_none());
        let mut digests: Vec<_> = readable.map(of_file).collect();
        digests.sort_by(|left, right| left.as_ref().cmp(right.as_ref()));
        Digest::of(digests)
    }
}

impl HandedFile {
    /// The file of an entry, whose whole path is its author's.
    pub fn new(entry: &Entry) -> Self {
        Self {
            content: entry.content.clone(),
            label: shown(&entry.below),
            lead: String::new(),
            name: as_text(&entry.below).replace(std::path::is_separator, "/"),
            attempt: Attempt::default(),
            flaw: entry.flaw.clone(),
        }
    }

    /// Its name, with the folders that lead to it. No other file of its hand-in has the same.
    pub fn path(&self) -> String {
        format!("{}{}", self.lead, self.name)
    }

    /// Where it lies on disk. For a packed file, that is an empty path.
    pub fn location(&self) -> PathBuf {
        match &self.content {
            Content::OnDisk(path) => path.clone(),
            Content::Packed(_) => PathBuf::new(),
        }
    }

    /// Whether it is code in any language, or an archive that may hold some.
    pub fn is_code(&self, languages: &Languages) -> bool {
        languages.for_file(&self.name).is_some()
            || names::is_other_code(&self.name)
            || names::is_any_archive(&self.name)
    }

    /// Gives a script without an extension that of the language on its `#!` line.
    pub fn name_after_interpreter(&mut self, languages: &Languages) {
        let is_bare = !names::file_name(&self.name).contains('.') && !names::is_clutter(&self.name);
        if is_bare
            && self.flaw.is_none()
            && let Ok(bytes) = self.content.read(MAX_SOURCE)
            && let Some(extension) = languages.extension_for_script(&bytes)
        {
            self.name = format!("{}.{extension}", self.name);
        }
    }

    /// The source in it, or why it has none.
    pub fn read(&self, languages: &Languages) -> Result<Source, String> {
        let extension = source_extension(self.name.as_ref());
        match languages.for_extension(&extension) {
            Some(language) => self.read_as(language, languages),
            None => Err(self.flaw.clone().unwrap_or_else(|| {
                if extension.is_empty() {
                    "it has no extension to tell its language by".to_owned()
                } else if names::is_any_archive(&self.name) {
                    "it is an archive; unpack it".to_owned()
                } else {
                    format!(
                        "no language has the extension .{extension}; tilejudge.toml can add one"
                    )
                }
            })),
        }
    }

    /// Itself as a file of a project, with its code read.
    pub fn to_file(&self, languages: &Languages) -> File {
        let source = match languages.for_extension("cpp") {
            Some(cpp) if is_header(&self.name) && languages.for_file(&self.name).is_none() => {
                self.read_as(cpp, languages)
            }
            _ => self.read(languages),
        };
        // What we cannot unpack, such as `words.gz`, a program may still read.
        let is_readable = self.flaw.is_none() || names::is_any_archive(&self.name);
        let content = is_readable.then(|| self.content.clone());
        File::new(self.path(), Aside::of(&self.name), source, content)
    }

    /// The source in it, whatever its extension is.
    fn read_as(&self, language: &str, languages: &Languages) -> Result<Source, String> {
        if let Some(flaw) = &self.flaw {
            return Err(flaw.clone());
        }
        let bytes = self
            .content
            .read(MAX_SOURCE)
            .map_err(|error| error.to_string())?;
        let extension = source_extension(self.name.as_ref());
        let mut source = Source::decode(self.location(), language, extension, bytes, languages)
            .map_err(|error| error.to_string())?;
        names::file_name(&self.name).clone_into(&mut source.name);
        Ok(source)
    }
}
