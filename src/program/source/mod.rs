//! A program's source, as its compiler will see it.

mod included;
mod layout;
mod locator;
mod mutants;
pub mod project;
pub mod syntax;

pub use layout::{Layout, Part};
pub use locator::Locator;
pub use mutants::{CRASHED, Hints, LANGUAGES_WITH_MUTANTS, Mutant, Mutants, TIMED_OUT, Woven};

use crate::base::digest::Digest;
use crate::base::files::{self, NamedFile, extension};
use crate::base::limits::Mib;
use crate::base::text::{Diagnostic, decode};
use crate::program::languages::{Language, Languages, SCRIPTS, source_extension};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The largest source file.
pub const MAX_SOURCE: Mib = Mib(4);
/// The largest file on a command line that is part of its fingerprint.
const MAX_NAMED_FILE: Mib = Mib(1024);

/// What a program is made from.
#[derive(Clone)]
pub enum Code {
    Source(Source),
    /// The user's own command line.
    Command(String),
}

/// The file at which a program starts, in a known language, and any files that go with it.
#[derive(Clone, Default)]
pub struct Source {
    /// The file or the folder that it was read from.
    pub path: PathBuf,
    /// The file's name among the `others`.
    pub name: String,
    /// A name in the table of languages.
    pub language: String,
    /// In lower case.
    pub extension: String,
    /// UTF-8 with LF line ends, as CodinGame's editor would have sent it.
    pub text: String,
    /// The file as it was saved, if it names its own encoding to its interpreter.
    verbatim: Option<Vec<u8>>,
    /// The rest of its code, and for a puzzle's own program all of its files.
    pub others: Vec<NamedFile>,
    /// Without one, each other file in its language is compiled, and the rest are data.
    pub layout: Option<Box<Layout>>,
    /// What its puzzle adds to the compiler's command, and the puzzle's files that those may name.
    pub flags: Vec<String>,
    pub included: Vec<NamedFile>,
}

/// Why some files make no program.
#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("{0}:{1}")]
    NotText(String, Diagnostic),
    #[error("it has no file {0} to start at")]
    NoSuchEntry(String),
    #[error("it is unclear at which of {0} it starts; name that file `main`")]
    UnclearEntry(String),
    #[error("it has over {0} files")]
    TooManyFiles(usize),
    #[error("it has over {0} source files or {1} of code")]
    TooMuchCode(usize, Mib),
}

impl Code {
    /// A hash that changes when the program does, or a file that a command names.
    pub fn fingerprint(&self, languages: &Languages) -> Digest {
        match self {
            Self::Source(source) => {
                let language = languages.get(&source.language);
                Digest::of([language.fingerprint(), source.fingerprint()])
            }
            Self::Command(line) => {
                let read = |word: String| files::read(word.as_ref(), MAX_NAMED_FILE).ok();
                let named = shlex::split(line).into_iter().flatten().filter_map(read);
                Digest::of(named.chain([line.clone().into_bytes()]))
            }
        }
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            Self::Command(_) => None,
        }
    }
}

impl Source {
    /// Decodes a file that was handed in.
    pub fn decode(
        path: PathBuf,
        language: &str,
        extension: String,
        bytes: Vec<u8>,
        languages: &Languages,
    ) -> Result<Self, Diagnostic> {
        let name = path.file_name().unwrap_or_default();
        let mut source = Self {
            name: name.to_string_lossy().into(),
            language: language.to_owned(),
            text: decode(&bytes)?.text.into_owned(),
            path,
            extension,
            ..Self::default()
        };
        if languages.get(language).declares_encoding
            && let Some(place) = declared_encoding(&source.text)
        {
            let declared = source.text[place.clone()].replace(['-', '_'], "");
            // An editor writes the byte order mark, so that is more to be believed than a comment.
            let has_mark = encoding_rs::Encoding::for_bom(&bytes).is_some();
            if has_mark || declared.to_lowercase().starts_with("utf8") {
                source.text.replace_range(place, "utf-8");
            } else {
                source.verbatim = Some(bytes);
            }
        }
        Ok(source)
    }

    /// The program that is just `file`.
    pub fn of_file(
        file: &NamedFile,
        language: &str,
        languages: &Languages,
    ) -> Result<Self, SourceError> {
        let (name, bytes) = (file.name.clone(), file.bytes.to_vec());
        let extension = source_extension(name.as_ref());
        match Self::decode(PathBuf::new(), language, extension, bytes, languages) {
            Ok(source) => Ok(Self { name, ..source }),
            Err(error) => Err(SourceError::NotText(name, error)),
        }
    }

    /// The program that `files` make up, which starts at the one whose name or stem is `entry`.
    pub fn of_files(
        mut files: Vec<NamedFile>,
        entry: &str,
        language: &str,
        languages: &Languages,
    ) -> Result<Self, SourceError> {
        let place =
            |name_of: fn(&str) -> &str| files.iter().position(|one| name_of(&one.name) == entry);
        let at = place(|name| name).or(place(project::names::stem));
        let at = at.ok_or_else(|| SourceError::NoSuchEntry(entry.to_owned()))?;
        let mut source = Self::of_file(&files.remove(at), language, languages)?;
        source.others = files;
        Ok(source)
    }

    /// A program of tilejudge's own.
    pub fn built_in(language: &Language, text: &str) -> Self {
        let extension = language.extensions.first().cloned().unwrap_or_default();
        Self {
            name: format!("main.{extension}"),
            language: language.name.clone(),
            text: text.to_owned(),
            extension,
            ..Self::default()
        }
    }

    /// The same program, with another text in the file at which it starts.
    pub fn with_text(&self, text: String) -> Self {
        Self {
            text,
            verbatim: None,
            ..self.clone()
        }
    }

    /// What its author calls one of its files. What a layout has outside its folder is not theirs.
    pub fn own_name(&self, name: &str) -> Option<String> {
        let folder = self.layout.as_ref().map(|_| format!("{}/", Layout::FOLDER));
        let own = name.strip_prefix(folder.as_deref().unwrap_or_default())?;
        Some(crate::base::text::printable_line(own).into_owned())
    }

    /// What is saved for the compiler.
    pub fn bytes(&self) -> &[u8] {
        self.verbatim.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// The size of all of its code.
    pub fn size_in_bytes(&self) -> usize {
        let others = self.others.iter().map(|file| file.bytes.len());
        self.bytes().len() + others.sum::<usize>()
    }

    /// Whether any of the texts stands anywhere in the source.
    pub fn mentions(&self, texts: &[impl AsRef<str>]) -> bool {
        let others = self
            .others
            .iter()
            .flat_map(|one| str::from_utf8(&one.bytes));
        let has_any = |file: &str| texts.iter().any(|text| file.contains(text.as_ref()));
        others.chain([&*self.text]).any(has_any)
    }

    /// A program of one file is saved under its language's name for it, so copies share a build.
    pub(super) fn fingerprint(&self) -> Digest {
        let is_alone = self.others.is_empty() && self.layout.is_none();
        let name = if is_alone {
            &self.extension
        } else {
            &self.name
        };
        Digest::of([
            Digest::of([name.as_bytes(), self.bytes()]),
            NamedFile::digest(&self.others),
            Digest::of(self.layout.as_deref().map(Layout::fingerprint)),
            Digest::of(&self.flags),
        ])
    }

    /// The files that the program finds in its scratch folder.
    pub(super) fn data_files(&self, language: &Language) -> Vec<NamedFile> {
        if let Some(layout) = &self.layout {
            return layout.scratch.to_files();
        }
        let mut files = self.others.clone();
        files.retain(|file| !language.takes(file) && !is_header(&file.name));
        // A script's own programs lie in its build, and would not be executable here.
        files.retain(|file| self.language != SCRIPTS || !file.is_executable);
        files
    }

    /// The folder of its scratch folder in which it starts, if it looks for files above that.
    pub fn working_folder(&self) -> Option<&str> {
        Some(&*self.layout.as_ref()?.working_folder).filter(|folder| !folder.is_empty())
    }
}

/// Whether a file is one of those that C and C++ include.
pub fn is_header(path: impl AsRef<Path>) -> bool {
    ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tpp"].contains(&&*extension(path.as_ref()))
}

/// Where `NAME` stands in a `# coding: NAME` comment on one of the first two lines.
fn declared_encoding(text: &str) -> Option<Range<usize>> {
    let mut line_end = 0;
    let rest = text.split_inclusive('\n').take(2).find_map(|line| {
        line_end += line.len();
        let comment = line.trim_start().strip_prefix('#')?;
        let (_, rest) = (comment.split_once("coding:")).or(comment.split_once("coding="))?;
        Some(rest.trim_start_matches([' ', '\t']))
    })?;
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_.".contains(c));
    Some(line_end - rest.len()..line_end - after.len()).filter(|place| !place.is_empty())
}
