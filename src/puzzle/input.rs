//! An input, how it is run, and why a puzzle may have no answer to it.

use crate::base::digest::Digest;
use crate::base::files::NamedFile;
use crate::base::text::Diagnostic;
use crate::program::sandbox::Extras;
use crate::puzzle::manifest::ValidatorArgs;
use std::sync::{Arc, LazyLock};

/// An input that its puzzle does not refuse.
#[derive(Clone, Default)]
pub struct Input {
    /// What a program receives, unless it was read as [`InputForm::AsWritten`].
    pub text: String,
    /// What the puzzle's solution prints, if it has one. An interactor gets this as its answer file.
    pub solution_output: Option<String>,
    pub options: Option<Arc<CaseOptions>>,
}

impl Input {
    pub fn new(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    pub fn solved(text: String, output: String) -> Self {
        Self {
            solution_output: Some(output),
            ..Self::new(text)
        }
    }

    /// Another input, which is run and judged as this one is.
    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self {
            options: self.options.clone(),
            ..Self::new(text.into())
        }
    }

    /// Its options, or the empty ones.
    pub fn options(&self) -> &CaseOptions {
        static NONE: LazyLock<CaseOptions> = LazyLock::new(CaseOptions::default);
        self.options.as_deref().unwrap_or(&NONE)
    }

    /// The arguments and the files that a program gets with it.
    pub fn extras(&self) -> Extras<'_> {
        let options = self.options();
        Extras {
            args: options.args.clone(),
            files: options.files.iter().map(NamedFile::as_pair).collect(),
            ..Extras::default()
        }
    }

    /// What the solution prints, which is nothing if there is none.
    pub fn expected(&self) -> &str {
        self.solution_output.as_deref().unwrap_or_default()
    }
}

/// The form in which an input's text is kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputForm {
    /// As the puzzle's solution writes it. Programs, reports and hashes get this form.
    Canonical,
    /// As in its file. This is quicker, and enough for judging the solution itself.
    AsWritten,
    /// As programs receive it, without running any of the puzzle's own programs on it.
    Unchecked,
}

/// Why an input has no answer.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// By a built-in puzzle's rules it has no clear one.
    Unclear(Diagnostic),
    /// A validator rejects it, with this explanation.
    Illegal(String),
    /// One of the puzzle's own programs failed on it, in this way.
    Failed(String),
}

impl Refusal {
    /// The whole error, for an input that is called `name`.
    pub fn render(&self, name: &str) -> String {
        match self {
            Self::Unclear(diagnostic) => diagnostic.render(name),
            Self::Illegal(reason) => format!("{name} is not a legal input: {reason}"),
            Self::Failed(reason) => format!("on {name}, {reason}"),
        }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Unclear(diagnostic)
    }
}

/// What a Kattis package says of one case.
#[derive(Clone, Debug, Default)]
pub struct CaseOptions {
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
        Digest::of([
            Digest::of(&self.args),
            NamedFile::digest(&self.files),
            Digest::of(self.checker_args.words()),
            Digest::of([format!("{:?}", self.checker_score)]),
        ])
    }
}
