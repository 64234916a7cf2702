//! Reads one of a puzzle's programs: a file, or a folder.

use super::checktestdata;
use super::listing::Bounds;
use super::python2::is_python2;
use crate::base::files::{self, NamedFile, extension, shown};
use crate::base::text::listed;
use crate::program::build::{Languages, MAX_SOURCE, SCRIPTS, Source, is_header};
use crate::puzzle::manifest::Constants;
use std::collections::BTreeSet;
use std::path::Path;

/// Why a file or a folder is no program.
#[derive(Debug, thiserror::Error)]
pub enum NoProgram {
    /// It may be a sound one for another judge.
    #[error("{0}")]
    UnknownLanguage(String),
    #[error("{0}")]
    Unusable(String),
}

/// What is known of a program besides its files.
#[derive(Clone, Copy, Default)]
pub struct Hints<'a> {
    /// Kattis's code for its language.
    pub language: Option<&'a str>,
    pub entry: Option<&'a str>,
    /// It is no submission, so it may bring `build` and `run` scripts.
    pub may_have_scripts: bool,
}

/// Reads the programs of one puzzle.
#[derive(Clone, Copy)]
pub struct ProgramReader<'a> {
    pub languages: &'a Languages,
    /// Those of a Kattis package, whose file names follow that format's table of languages.
    pub constants: Option<&'a Constants>,
}

/// The name that the table of languages has for one of Kattis's codes.
pub fn language_for_code(code: &str) -> &str {
    match code {
        "python3" | "python3numpy" => "python",
        "cgmp" => "c",
        "cppgmp" => "cpp",
        "javaalgs4" => "java",
        other => other,
    }
}

impl ProgramReader<'_> {
    /// Reads a checker, a solution, a validator or a generator.
    pub fn read_jury(self, path: &Path) -> Result<Source, NoProgram> {
        let hints = Hints {
            may_have_scripts: true,
            ..Hints::default()
        };
        self.read(path, hints)
    }

    /// Reads the program at `path`.
    pub fn read(self, path: &Path, hints: Hints<'_>) -> Result<Source, NoProgram> {
        let mut files = read_files(path).map_err(NoProgram::Unusable)?;
        self.fill_constants(&mut files);
        if let [only] = &mut files[..]
            && extension(only.name.as_ref()) == "ctd"
            && hints.may_have_scripts
        {
            *only = checktestdata::to_python(&only.bytes)?;
        }
        let has_scripts = files
            .iter()
            .any(|file| ["build", "run"].contains(&&*file.name));
        let language = match hints.language.map(language_for_code) {
            _ if has_scripts && hints.may_have_scripts => {
                for script in files
                    .iter_mut()
                    .filter(|file| file.bytes.starts_with(b"#!"))
                {
                    script.is_executable = true;
                }
                SCRIPTS
            }
            Some(name) => self
                .languages
                .names()
                .find(|&own| own == name)
                .ok_or_else(|| {
                    NoProgram::UnknownLanguage(format!("tilejudge has no language {name}"))
                })?,
            None => self.language_of_all(&files)?,
        };
        let only_file = files.first().map(|file| file.name.clone());
        let entry = only_file
            .as_deref()
            .filter(|_| !path.is_dir())
            .or(hints.entry);
        Source::of_files(path.to_owned(), language, files, entry, self.languages)
            .map_err(NoProgram::Unusable)
    }

    /// Puts the package's constants into each file that is text.
    pub fn fill_constants(self, files: &mut [NamedFile]) {
        for file in files {
            if let (Some(constants), Ok(text)) = (self.constants, std::str::from_utf8(&file.bytes))
            {
                file.bytes = constants.fill(text).into_bytes().into();
            }
        }
    }

    fn language_of_all(&self, files: &[NamedFile]) -> Result<&str, NoProgram> {
        let extensions: BTreeSet<_> = files.iter().map(|file| self.extension_of(file)).collect();
        let known = |extension: &String| self.languages.for_extension(extension);
        let mut languages: BTreeSet<_> = extensions.iter().filter_map(known).collect();
        // A program is in Python 2 if any of its files is.
        if extensions.contains("py2") {
            languages.remove("python");
        }
        // A helper script, or a part in C, does not change what a program is written in.
        for (lesser, greater) in [("c", Some("cpp")), ("bash", None)] {
            if languages.len() > 1 && greater.is_none_or(|greater| languages.contains(greater)) {
                languages.remove(lesser);
            }
        }
        match Vec::from_iter(languages)[..] {
            [language] => Ok(language),
            [] if files.is_empty() => Err(NoProgram::Unusable("it is empty".to_owned())),
            [] if extensions.contains("py2") => Err(NoProgram::UnknownLanguage(
                "it is Python 2, which tilejudge does not have".to_owned(),
            )),
            [] => {
                let named = extensions.iter().map(|extension| format!(".{extension}"));
                let reason = format!("no language has the extension {}", listed(named));
                Err(NoProgram::UnknownLanguage(reason))
            }
            ref several => Err(NoProgram::Unusable(format!(
                "it has files in {}; keep one language, or add a `run` script",
                several.join(" and ")
            ))),
        }
    }

    /// The extension that tells a file's language, which is not always its own.
    fn extension_of(&self, file: &NamedFile) -> String {
        let first_line = file.bytes.split(|&byte| byte == b'\n').next();
        let shebang = first_line.and_then(|line| line.strip_prefix(b"#!"));
        let shebang = String::from_utf8_lossy(shebang.unwrap_or_default());
        let is_of_package = self.constants.is_some();
        match extension(file.name.as_ref()).as_str() {
            "py" if shebang.contains("python2") => "py2",
            "py" if is_of_package && !shebang.contains("python3") && is_python2(&file.bytes) => {
                "py2"
            }
            "pl" if is_of_package && !shebang.contains("perl") => "prolog",
            "c" if file.name.ends_with(".C") => "cpp",
            other => other,
        }
        .to_owned()
    }
}

/// A folder's files or else the one file, first, with the headers beside it that it includes.
fn read_files(path: &Path) -> Result<Vec<NamedFile>, String> {
    let real = path.canonicalize();
    let real = real.map_err(|error| format!("cannot read {}: {error}", shown(path)))?;
    if real.is_dir() {
        return Bounds(&real).read_all(path).map_err(|error| error.0);
    }
    let read = |name: &str| -> Result<NamedFile, String> {
        let bytes = files::read(&path.with_file_name(name), MAX_SOURCE);
        Ok(NamedFile::new(
            name,
            bytes.map_err(|error| error.to_string())?,
        ))
    };
    let mut files = vec![read(
        &path.file_name().unwrap_or_default().to_string_lossy(),
    )?];
    let mut next = 0;
    while let Some(file) = files.get(next) {
        for header in included_headers(&String::from_utf8_lossy(&file.bytes)) {
            let beside = path.with_file_name(&header).symlink_metadata();
            if beside.is_ok_and(|found| found.is_file())
                && files.iter().all(|file| file.name != header)
            {
                files.push(read(&header)?);
            }
        }
        next += 1;
    }
    Ok(files)
}

/// The names in its `#include "NAME.h"` lines.
fn included_headers(text: &str) -> Vec<String> {
    let directives = text
        .lines()
        .filter(|line| line.trim_start().starts_with('#'));
    let quoted = directives.filter_map(|line| line.split('"').nth(1));
    let beside = quoted.filter(|name| !name.contains('/') && is_header(name));
    beside.map(String::from).collect()
}
