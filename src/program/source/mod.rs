//! A program's source, as its compiler will see it.

use super::{Languages, Layout};
use crate::base::digest::Digest;
use crate::base::files::{NamedFile, extension};
use crate::base::limits::Mib;
use crate::base::text::{Diagnostic, decode};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The largest source file.
pub const MAX_SOURCE: Mib = Mib(4);

/// Whether a file is one of those that C and C++ include.
pub fn is_header(path: impl AsRef<Path>) -> bool {
    ["h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tpp"].contains(&&*extension(path.as_ref()))
}

/// The extension that tells a file's language: in lower case, but `.C` is C++, as it is for gcc.
pub fn source_extension(path: &Path) -> String {
    match path.extension().is_some_and(|own| own == "C") {
        true => "cpp".to_owned(),
        false => extension(path),
    }
}

/// The file at which a program starts, in a known language, and any files that go with it.
#[derive(Clone)]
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
    /// What its puzzle adds to the compiler's command.
    pub flags: Vec<String>,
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
        let mut text = decode(&bytes)?.text.into_owned();
        let mut verbatim = None;
        if languages.get(language).declares_encoding
            && let Some(declared) = declared_encoding(&text)
        {
            let is_utf8 = text[declared.clone()]
                .to_lowercase()
                .replace(['-', '_'], "")
                .starts_with("utf8");
            // An editor writes the byte order mark, so that is more to be believed than a comment.
            if is_utf8 || encoding_rs::Encoding::for_bom(&bytes).is_some() {
                text.replace_range(declared, "utf-8");
            } else {
                verbatim = Some(bytes);
            }
        }
        Ok(Self {
            name: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            others: Vec::new(),
            layout: None,
            flags: Vec::new(),
            path,
            language: language.to_owned(),
            extension,
            text,
            verbatim,
        })
    }

    /// This program, started by a file of tilejudge's own.
    pub fn started_by(mut self, name: &str, text: String) -> Self {
        self.others.push(NamedFile::new(&self.name, self.bytes()));
        Self {
            name: name.to_owned(),
            text,
            verbatim: None,
            ..self
        }
    }

    /// A program from the table of languages.
    pub(super) fn built_in(language: &str, text: &str, languages: &Languages) -> Self {
        Self {
            path: PathBuf::new(),
            name: String::new(),
            others: Vec::new(),
            layout: None,
            flags: Vec::new(),
            language: language.to_owned(),
            extension: languages
                .get(language)
                .extensions
                .first()
                .cloned()
                .unwrap_or_default(),
            text: text.to_owned(),
            verbatim: None,
        }
    }

    /// What is saved for the compiler.
    pub fn bytes(&self) -> &[u8] {
        self.verbatim.as_deref().unwrap_or(self.text.as_bytes())
    }

    /// The extension counts, as Node treats `.js` and `.mjs` differently.
    pub(super) fn fingerprint(&self) -> Digest {
        let own = Digest::of([self.extension.as_bytes(), self.bytes()]);
        if self.others.is_empty() && self.layout.is_none() && self.flags.is_empty() {
            return own;
        }
        let others = NamedFile::digest(&self.others);
        let layout = self.layout.as_deref().map(Layout::fingerprint);
        let flags = Digest::of(&self.flags);
        let parts = [
            own.as_ref(),
            self.name.as_bytes(),
            others.as_ref(),
            flags.as_ref(),
        ];
        Digest::of(parts.into_iter().chain(layout.as_ref().map(Digest::as_ref)))
    }

    /// Whether any of the texts stands anywhere in the source.
    pub fn mentions(&self, texts: &[impl AsRef<str>]) -> bool {
        let others = self.others.iter();
        let mut files = others.filter_map(|file| std::str::from_utf8(&file.bytes).ok());
        let has_any = |file: &str| texts.iter().any(|text| file.contains(text.as_ref()));
        has_any(&self.text) || files.any(has_any)
    }
}

/// Where `NAME` stands in a `# coding: NAME` comment on one of the first two lines.
fn declared_encoding(text: &str) -> Option<Range<usize>> {
    let mut line_start = 0;
    for line in text.split_inclusive('\n').take(2) {
        let after_key = line.split_once("coding:").or(line.split_once("coding="));
        if let Some((_, rest)) = after_key.filter(|_| line.trim_start().starts_with('#')) {
            let rest = rest.trim_start_matches([' ', '\t']);
            let length = rest
                .find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c))
                .unwrap_or(rest.len());
            let start = line_start + line.len() - rest.len();
            return (length > 0).then_some(start..start + length);
        }
        line_start += line.len();
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(language: &str, bytes: &[u8]) -> Vec<u8> {
        let languages = Languages::new(toml::Table::new()).unwrap();
        Source::decode(
            PathBuf::new(),
            language,
            String::new(),
            bytes.to_vec(),
            &languages,
        )
        .unwrap()
        .bytes()
        .to_vec()
    }

    #[test]
    fn a_source_and_its_coding_line_always_agree() {
        let latin = b"#!/bin/python\r\n# -*- coding: latin-1 -*-\r\n'\xe9'";
        assert_eq!(saved("python", latin), latin);
        assert_eq!(
            saved("ruby", b"# encoding: cp1251\n'\xe9'"),
            b"# encoding: cp1251\n'\xe9'"
        );
        assert_eq!(
            saved("python", b"# coding=UTF8\n'\xe9'"),
            "# coding=utf-8\n'é'".as_bytes()
        );
        assert_eq!(
            saved("python", "\u{feff}# coding: latin-1\n'é'".as_bytes()),
            "# coding: utf-8\n'é'".as_bytes()
        );
        assert_eq!(
            saved("python", b"\n\n# coding: latin-1\n'\xe9'"),
            "\n\n# coding: latin-1\n'é'".as_bytes()
        );
        assert_eq!(
            saved("bash", b"# coding: latin-1\n'\xe9'"),
            "# coding: latin-1\n'é'".as_bytes()
        );
    }
}
