//! One contestant's files, before any is chosen as a program.

use super::names::{self, Aside};
use super::reason::Reason;
use crate::base::archive::Content;
use crate::base::digest::Digest;
use crate::base::files::shown;
use crate::base::limits::Mib;
use crate::base::text::printable_line;
use crate::program::project::File;
use crate::program::syntax::Outline;
use crate::program::{Languages, MAX_SOURCE, Source, is_header, source_extension};
use crate::record::{Skipped, Submission};
use itertools::Itertools;
use std::path::Path;

/// A larger file counts by its name alone.
const MAX_HASHED: Mib = Mib(256);

/// All that one contestant handed in.
pub struct HandIn {
    /// Who that is. It has no programs yet.
    pub submission: Submission,
    pub files: Vec<HandedFile>,
}

/// One file below `--submissions`. Each path here has `/`.
#[derive(Clone)]
pub struct HandedFile {
    pub content: Content,
    /// The path below `--submissions`, for messages.
    pub label: String,
    /// The folders that lead to the hand-in, each with its `/`. They may name a puzzle.
    pub lead: String,
    /// The path as its author had it. Until it is known whose it is, that is all of it.
    pub name: String,
    /// It is larger for a later attempt.
    pub attempt: u64,
    /// Why it cannot be a program, whatever its name.
    pub flaw: Option<Reason>,
}

impl HandIn {
    /// A hash of its files' names and contents, wherever the download lies. Hidden files do not count.
    pub fn digest(&self) -> Digest {
        let is_hidden = |file: &HandedFile| file.name.split('/').any(|part| part.starts_with('.'));
        let files = (self.files.iter()).filter(|file| file.flaw.is_none() && !is_hidden(file));
        let digests = files.map(|file| {
            let bytes = file.content.read(MAX_HASHED).unwrap_or_default();
            Digest::of([file.name.as_bytes(), &bytes])
        });
        Digest::of(digests.sorted_by(|left, right| left.as_ref().cmp(right.as_ref())))
    }
}

impl HandedFile {
    pub fn new(name: String, content: Content) -> Self {
        Self {
            content,
            label: printable_line(&name).into_owned(),
            lead: String::new(),
            name,
            attempt: 0,
            flaw: None,
        }
    }

    /// Its name, with the folders that lead to it. No other file of its hand-in has the same.
    pub fn path(&self) -> String {
        format!("{}{}", self.lead, self.name)
    }

    /// Where it lies on disk. For a packed file, that is an empty path.
    pub fn location(&self) -> &Path {
        match &self.content {
            Content::OnDisk(path) => path,
            _ => Path::new(""),
        }
    }

    /// Whether it is code in any language, or an archive that may hold some.
    pub fn is_code(&self, languages: &Languages) -> bool {
        languages.for_file(&self.name).is_some()
            || names::is_other_code(&self.name)
            || names::is_any_archive(&self.name)
    }

    /// The source in it, or why it has none.
    pub fn source(&self, languages: &Languages) -> Result<Source, Reason> {
        if let Some(flaw) = &self.flaw {
            return Err(flaw.clone());
        }
        let (name, extension) = (&self.name, source_extension(self.name.as_ref()));
        let of_header = languages.for_extension("cpp").filter(|_| is_header(name));
        let language = match languages.for_extension(&extension).or(of_header) {
            Some(language) => language,
            None if names::is_clutter(name) => return Err(Reason::NotCode),
            None if names::is_any_archive(name) => return Err(Reason::Archive),
            None if extension.is_empty() => return Err(Reason::NoExtension),
            None => return Err(Reason::UnknownExtension(extension)),
        };
        let bytes = self.content.read(MAX_SOURCE).map_err(Reason::unreadable)?;
        let path = self.location().to_owned();
        let source = Source::decode(path, language, extension, bytes, languages);
        let mut source = source.map_err(Reason::unreadable)?;
        names::file_name(name).clone_into(&mut source.name);
        Ok(source)
    }

    /// Itself as a file of a project, with its code read.
    pub fn to_file(&self, languages: &Languages) -> File {
        // What we cannot unpack, such as `words.gz`, a program may still read.
        let is_readable = self.flaw.is_none() || names::is_any_archive(&self.name);
        let content = is_readable.then(|| self.content.clone());
        let source = self.source(languages).ok();
        File::new(self.path(), Aside::of(&self.name), source, content)
    }

    /// The files beside it that its code names. A file that is graded by itself does not get them, as
    /// they may be another's.
    pub fn neighbours_named_in(&self, outline: &Outline) -> Vec<String> {
        let path = self.location();
        let beside = path.parent().and_then(|up| up.join(".").read_dir().ok());
        (beside.into_iter().flatten().flatten())
            .map(|entry| entry.file_name())
            .filter(|name| Some(&**name) != path.file_name() && outline.refers_to(name.as_ref()))
            .map(|name| shown(name.as_ref()))
            .sorted()
            .collect()
    }
}

/// What the report says of a file that is not graded.
pub fn skipped(label: &str, reason: impl ToString, needs_attention: bool) -> Skipped {
    Skipped {
        file: label.to_owned(),
        reason: reason.to_string(),
        needs_attention,
    }
}
