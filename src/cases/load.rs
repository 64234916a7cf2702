//! Reads a case, tells its puzzle and solves it.

use super::{CaseFiles, Location};
use crate::compare::{Answer, Comparison};
use crate::files::{self, MAX_CASE, shown};
use crate::games::{Problem, Puzzle, Subject};
use crate::record::{Outcome, Verdict};
use crate::text::decode;
use std::path::Path;

/// An input that is not refused.
pub enum Input {
    Solved(Box<dyn Problem>),
    /// Of a puzzle that tilejudge does not know.
    Plain(String),
}

impl Input {
    /// What a program receives.
    pub fn text(&self) -> String {
        match self {
            Self::Solved(problem) => problem.input(),
            Self::Plain(text) => text.clone(),
        }
    }
}

/// A case with its files read. The errors are messages for a `case_error`.
pub struct Case {
    pub subject: Subject,
    pub input: Result<Input, String>,
    /// The input was read, and its puzzle refuses it.
    pub is_refused: bool,
    /// `None` if there is no expected file.
    pub expected: Option<Result<Answer, String>>,
    pub warnings: Vec<String>,
}

impl Case {
    /// `None` for a case that `forced` leaves out: one whose path and content both say that it is another puzzle's.
    pub fn load(files: &CaseFiles, forced: Option<Subject>) -> Option<Self> {
        let mut subject = forced
            .or(files.named.map(Subject::Known))
            .unwrap_or(Subject::Unknown);
        let mut warnings = Vec::new();
        let (text, expected) = match &files.location {
            Location::Files { input, expected } => (
                read_text(input, &mut warnings).map(|file| (file.text, input)),
                expected.as_deref(),
            ),
            Location::Broken(message) => (Err(message.clone()), None),
        };
        let content = || Puzzle::recognise(&text.as_ref().ok()?.0);
        if let (Some(Subject::Known(wanted)), Some(named)) = (forced, files.named)
            && named != wanted
            && content() != Some(wanted)
        {
            return None;
        }
        if subject == Subject::Unknown {
            subject = content().map_or(subject, Subject::Known);
        }
        let was_read = text.is_ok();
        let input = text.and_then(|(text, path)| match subject {
            Subject::Known(puzzle) => {
                puzzle.rules().load(&text).map(Input::Solved).map_err(|error| error.render(&shown(path)))
            }
            Subject::Other => Ok(Input::Plain(text)),
            Subject::Unknown => {
                let advice = "for any other puzzle, write the expected files yourself and run `tilejudge grade --puzzle none` with your programs";
                Err(format!("{}; {advice}", Puzzle::unrecognised(&shown(path), &text)))
            }
        });
        let expected = expected.map(|path| read_text(path, &mut warnings));
        Some(Self {
            is_refused: was_read && input.is_err() && subject.puzzle().is_some(),
            subject,
            input,
            expected,
            warnings,
        })
    }

    /// The input and the expected output, or the case error that stands in for every result on it.
    pub fn pair(self, files: &CaseFiles) -> Result<(Input, Answer), Outcome> {
        let missing = || {
            let input = shown(files.location.input().unwrap_or(Path::new("")));
            let remedy = if self.subject.puzzle().is_some() {
                ", or let `tilejudge bless` write it"
            } else {
                ""
            };
            format!("{input} has no expected file; add it{remedy}")
        };
        let pair = self
            .input
            .and_then(|input| Ok((input, self.expected.ok_or_else(missing)??)));
        pair.map_err(|message| Outcome::error(Verdict::CaseError, message))
    }
}

/// The case error for an expected file that the reference disagrees with.
pub fn contradiction(
    mode: Comparison,
    expected: &Answer,
    problem: &dyn Problem,
) -> Option<Outcome> {
    let compared = Outcome::compare(mode, expected.text.as_bytes(), problem.output().as_bytes());
    let message = format!(
        "the reference solver contradicts the expected file: {}; correct the file, or run `tilejudge bless --force`",
        compared.message?
    );
    Some(Outcome {
        diff: compared.diff,
        ..Outcome::error(Verdict::CaseError, message)
    })
}

fn read_text(path: &Path, warnings: &mut Vec<String>) -> Result<Answer, String> {
    let bytes = files::read(path, MAX_CASE).map_err(|error| error.to_string())?;
    let decoded = decode(&bytes).map_err(|error| error.render(&shown(path)))?;
    warnings.extend(decoded.encoding.warning(|| shown(path)));
    let text = decoded.text.into_owned();
    let as_saved = (text.as_bytes() != bytes).then_some(bytes);
    Ok(Answer { text, as_saved })
}
