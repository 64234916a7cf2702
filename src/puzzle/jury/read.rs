//! Reads one of a puzzle's programs: a file, or a folder.

use super::checktestdata;
use crate::base::files::{self, FileError, NamedFile, extension, failed};
use crate::base::text::listed;
use crate::program::syntax::python::is_python2;
use crate::program::{
    Languages, MAX_SOURCE, SCRIPTS, Source, SourceError, is_header, project, source_extension,
};
use crate::puzzle::listing::{Bounds, ListingError};
use crate::puzzle::manifest::Constants;
use std::collections::BTreeSet;
use std::path::Path;

/// Why a file or a folder is no program.
#[derive(Debug, thiserror::Error)]
pub enum NoProgram {
    #[error("tilejudge has no language {0}")]
    UnknownLanguage(String),
    #[error("no language has the extension {0}")]
    UnknownExtension(String),
    #[error("it is Python 2, which tilejudge does not have")]
    Python2,
    #[error("a .ctd file needs pyctd; install it with `pipx install checktestdata`")]
    NoPyctd,
    #[error("pyctd cannot read it: {0}")]
    BadGrammar(std::io::Error),
    #[error("it is empty")]
    Empty,
    #[error("it has files in {0}; keep one language, or add a `run` script")]
    SeveralLanguages(String),
    #[error("its folder names no verdict")]
    NoVerdict,
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Folder(#[from] ListingError),
    #[error(transparent)]
    Source(#[from] SourceError),
}

impl NoProgram {
    /// Whether it may be a sound program for a judge that has more languages.
    pub fn is_in_another_language(&self) -> bool {
        use NoProgram::{NoPyctd, Python2, UnknownExtension, UnknownLanguage};
        matches!(
            self,
            UnknownLanguage(_) | UnknownExtension(_) | Python2 | NoPyctd
        )
    }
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

    pub fn read(self, path: &Path, hints: Hints<'_>) -> Result<Source, NoProgram> {
        let mut files = read_files(path)?;
        self.fill_constants(&mut files);
        if let [only] = &mut files[..]
            && extension(only.name.as_ref()) == "ctd"
            && hints.may_have_scripts
        {
            *only = checktestdata::to_python(&only.bytes)?;
        }
        let has = |name: &&str| hints.may_have_scripts && files.iter().any(|one| one.name == *name);
        let script = ["run", "build"].into_iter().find(has);
        let language = match hints.language.map(language_for_code) {
            _ if script.is_some() => SCRIPTS,
            Some(name) if self.languages.names().any(|own| own == name) => name,
            Some(name) => return Err(NoProgram::UnknownLanguage(name.to_owned())),
            None => self.language_of_all(&files)?,
        };
        let entry = match hints.entry.or(script) {
            _ if !path.is_dir() => files[0].name.clone(),
            Some(entry) => entry.to_owned(),
            None => project::entry_of(&files, language, self.languages)?,
        };
        for file in &mut files {
            file.is_executable |= script.is_some() && file.bytes.starts_with(b"#!");
        }
        tracing::debug!("{path:?} is read as {language}, and starts at {entry:?}");
        let mut source = Source::of_files(files, &entry, language, self.languages)?;
        source.path = path.to_owned();
        Ok(source)
    }

    /// Puts the package's constants into each file that is text.
    pub fn fill_constants(self, files: &mut [NamedFile]) {
        for file in files {
            if let (Some(constants), Ok(text)) = (self.constants, str::from_utf8(&file.bytes)) {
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
        // A part in C, or a helper script, does not change what a program is written in.
        if languages.contains("cpp") {
            languages.remove("c");
        }
        if languages.len() > 1 {
            languages.remove("bash");
        }
        let named = extensions.iter().map(|extension| format!(".{extension}"));
        match Vec::from_iter(languages)[..] {
            [language] => Ok(language),
            [] if files.is_empty() => Err(NoProgram::Empty),
            [] if extensions.contains("py2") => Err(NoProgram::Python2),
            [] => Err(NoProgram::UnknownExtension(listed(named))),
            ref several => Err(NoProgram::SeveralLanguages(several.join(" and "))),
        }
    }

    /// The extension that tells a file's language, which is not always its own.
    fn extension_of(&self, file: &NamedFile) -> String {
        let text = String::from_utf8_lossy(&file.bytes);
        let shebang = text.lines().next().filter(|line| line.starts_with("#!"));
        let names = |interpreter| shebang.is_some_and(|line| line.contains(interpreter));
        let is_of_package = self.constants.is_some();
        match source_extension(file.name.as_ref()).as_str() {
            "py" if names("python2") => "py2",
            // Old packages have it without a `#!` line.
            "py" if is_of_package && !names("python3") && is_python2(&text) => "py2",
            "pl" if is_of_package && !names("perl") => "prolog",
            other => other,
        }
        .to_owned()
    }
}

/// A folder's files or else the one file, first, with the headers beside it that it includes.
fn read_files(path: &Path) -> Result<Vec<NamedFile>, NoProgram> {
    let real = path.canonicalize().map_err(failed("read", path))?;
    if real.is_dir() {
        return Ok(Bounds(&real).read_all(path)?);
    }
    let mut names = vec![path.file_name().unwrap_or_default().display().to_string()];
    let mut files = Vec::new();
    while let Some(name) = names.get(files.len()) {
        let file = NamedFile::new(name, files::read(&path.with_file_name(name), MAX_SOURCE)?);
        let text = String::from_utf8_lossy(&file.bytes);
        let directives = text.lines().filter(|one| one.trim_start().starts_with('#'));
        for name in directives.filter_map(|line| line.split('"').nth(1)) {
            let lies_beside = || path.with_file_name(name).symlink_metadata();
            if is_header(name)
                && !name.contains('/')
                && !names.iter().any(|known| known == name)
                && lies_beside().is_ok_and(|found| found.is_file())
            {
                names.push(name.to_owned());
            }
        }
        files.push(file);
    }
    Ok(files)
}
