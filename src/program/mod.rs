//! From what was handed in to something that can be run.

mod cache;
mod java;
mod language;
mod lms;
mod submissions;
mod toolchain;
mod workshop;

pub use cache::Cache;
pub use language::Languages;
pub use submissions::{Roster, Wanted};
pub use workshop::{BuildError, Runnable, Workshop, without_folder};

use crate::digest::Digest;
use crate::puzzle::Subject;
use std::path::PathBuf;
use std::sync::Arc;

/// One contestant's program for one puzzle.
pub struct Program {
    pub submission: Arc<str>,
    pub subject: Subject,
    pub code: Code,
}

pub enum Code {
    Source(Source),
    /// The user's own command line.
    Command(String),
}

pub struct Source {
    pub path: PathBuf,
    pub language: String,
    /// In lower case.
    pub extension: String,
    /// UTF-8 with LF line ends, as CodinGame's editor would have sent it.
    pub text: String,
}

/// A command's words. One that needs a shell gets it.
fn command_words(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(command).filter(|words| !words.is_empty())?;
    let needs_shell = command.contains(['|', '&', ';', '<', '>', '$', '`', '*', '~', '\n']) || words[0].contains('=');
    Some(if needs_shell { ["/bin/sh", "-c", command].map(String::from).into() } else { words })
}

impl Program {
    /// Changes when the program does. For a command, that takes in the files that it names.
    pub fn fingerprint(&self, languages: &Languages) -> Digest {
        match &self.code {
            Code::Source(source) => {
                Digest::of([languages.get(&source.language).fingerprint().as_ref(), source.text.as_bytes()])
            }
            Code::Command(command) => {
                let read = |word: String| crate::files::read(word.as_ref(), crate::record::Mib(1024)).ok();
                let named_files = shlex::split(command).into_iter().flatten().filter_map(read);
                Digest::of([command.clone().into_bytes()].into_iter().chain(named_files))
            }
        }
    }
}
