//! What a puzzle lays down besides its cases' text: how each is run, and what a source may be.

use crate::base::digest::Digest;
use crate::base::files::NamedFile;
use crate::base::limits::{Kib, Limits};
use crate::puzzle::manifest::ValidatorArgs;
use std::collections::BTreeMap;

/// What a Kattis package says of one case.
#[derive(Clone, Debug, Default)]
pub struct CaseOptions {
    /// The program's command-line arguments.
    pub args: Vec<String>,
    /// Files for the program's working folder.
    pub files: Vec<NamedFile>,
    pub checker_args: ValidatorArgs,
    pub validator_args: ValidatorArgs,
    pub checker_score: CheckerScore,
    /// Whether a contestant who fails the case may see it, if the package says so.
    pub full_feedback: Option<bool>,
    /// For a contestant who fails the case, and may see it.
    pub hint: Option<String>,
}

/// What a checker's points mean for a case.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CheckerScore {
    #[default]
    Ignored,
    /// The case is only passed or failed, so points are the checker's mistake.
    Forbidden,
    /// They are a part of this many.
    OutOf(f64),
    /// They are the case's points, if there are any.
    Optional,
    /// They are the case's points, and a right output must get some.
    Required,
}

impl CaseOptions {
    /// A hash of all that bears on a result.
    pub fn digest(&self) -> Digest {
        let (kind, most) = match self.checker_score {
            CheckerScore::Ignored => (0, 0.0),
            CheckerScore::Forbidden => (1, 0.0),
            CheckerScore::OutOf(most) => (2, most),
            CheckerScore::Optional => (3, 0.0),
            CheckerScore::Required => (4, 0.0),
        };
        Digest::of([
            Digest::of(&self.args),
            NamedFile::digest(&self.files),
            Digest::of(self.checker_args.words()),
            Digest::of([[kind].as_slice(), &f64::to_le_bytes(most)]),
        ])
    }
}

/// What a puzzle demands of its contestants' sources, and adds to them.
#[derive(Clone, Debug)]
pub struct SourceRules {
    /// The names of the languages that are allowed, unless all are.
    pub languages: Option<Vec<String>>,
    pub max_size: Option<Kib>,
    /// Files to lay over a source, by its language's name or else under `default`.
    pub included: BTreeMap<String, Vec<NamedFile>>,
    /// Words to add to the compiler's command, by the language's name.
    pub flags: BTreeMap<String, Vec<String>>,
    pub compiler_limits: Limits,
}

impl Default for SourceRules {
    fn default() -> Self {
        Self {
            languages: None,
            max_size: None,
            included: BTreeMap::new(),
            flags: BTreeMap::new(),
            compiler_limits: Limits::COMPILER,
        }
    }
}

impl SourceRules {
    /// The files to lay over a source in `language`.
    pub fn included_in(&self, language: &str) -> &[NamedFile] {
        let files = self.included.get(language).or(self.included.get("default"));
        files.map_or(&[], Vec::as_slice)
    }

    /// A hash of all that bears on a result.
    pub fn digest(&self) -> Digest {
        let included = self.included.iter();
        let included =
            included.flat_map(|(name, files)| [Digest::of([name]), NamedFile::digest(files)]);
        let flags = self.flags.iter();
        let flags = flags.flat_map(|(name, words)| [Digest::of([name]), Digest::of(words)]);
        Digest::of([
            Digest::of(self.languages.iter().flatten()),
            Digest::of(self.max_size.map(|size| size.0.to_le_bytes())),
            Digest::of(included),
            Digest::of(flags),
            Digest::of(self.compiler_limits.numbers().map(u32::to_le_bytes)),
        ])
    }
}
