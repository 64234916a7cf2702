//! Decides whether an output is right.

use super::Input;
use crate::base::compare::{Answer, Comparison, Difference, Standard, TokenRules, diff};
use crate::base::digest::Digest;
use crate::record::Credit;

pub trait Checker: Send + Sync {
    /// Says whether `output` is right for `input`, whose case expects `answer`.
    fn check(
        &self,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Judgement, CheckerError>;

    /// Whether it is a program, which need not even accept the expected output itself.
    fn is_program(&self) -> bool {
        false
    }

    /// The mode, if it is a plain comparison.
    fn comparison(&self) -> Option<Comparison> {
        None
    }
}

/// What a checker makes of an output.
#[derive(Default)]
pub struct Judgement {
    pub is_accepted: bool,
    /// What is wrong, or whatever a program had to say.
    pub message: Option<String>,
    /// What the contestant is told in place of `message`, where that is for the judges alone.
    pub team_message: Option<String>,
    pub credit: Option<Credit>,
    pub diff: Option<String>,
    pub difference: Option<Difference>,
    /// For a rejected output. Two with the same are wrong in the same way.
    pub digest: Option<Digest>,
}

impl Judgement {
    pub fn accepted() -> Self {
        Self {
            is_accepted: true,
            ..Self::default()
        }
    }
}

/// The checker could not decide, which is never the contestant's fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CheckerError(pub String);

impl Checker for Comparison {
    fn check(
        &self,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Judgement, CheckerError> {
        let expected = answer.text.as_bytes();
        let fits = |expected: &[u8]| self.accepts(expected, output);
        if fits(expected) || answer.as_saved.as_deref().is_some_and(fits) {
            return Ok(Judgement::accepted());
        }
        let accepts =
            |expected: &str, text: &str| self.accepts(expected.as_bytes(), text.as_bytes());
        let difference = standard(input, answer, &accepts)
            .difference(output)
            .map(|difference| {
                let mut looser = [Self::Lines, Self::Tokens].into_iter();
                let accepted_by = looser.find(|mode| mode.accepts(expected, output));
                Difference {
                    accepted_by,
                    ..difference
                }
            });
        Ok(Judgement {
            difference,
            message: Some(self.describe(expected, output)),
            diff: Some(diff(*self, expected, output)),
            digest: Some(self.digest(output)),
            ..Judgement::default()
        })
    }

    fn comparison(&self) -> Option<Comparison> {
        Some(*self)
    }
}

impl Checker for TokenRules {
    fn check(
        &self,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Judgement, CheckerError> {
        let expected = answer.text.as_bytes();
        let fits_as_saved = |saved: &[u8]| self.compare(saved, output).is_ok();
        let message = match self.compare(expected, output) {
            Err(why) if !answer.as_saved.as_deref().is_some_and(fits_as_saved) => why.to_string(),
            _ => return Ok(Judgement::accepted()),
        };
        let aligned = self.aligned(expected, output);
        let mode = match Comparison::Lines.accepts(&aligned, output) {
            true => Comparison::Exact,
            false => Comparison::Tokens,
        };
        let accepts =
            |expected: &str, text: &str| self.compare(expected.as_bytes(), text.as_bytes()).is_ok();
        Ok(Judgement {
            difference: standard(input, answer, &accepts).difference(output),
            message: Some(message),
            diff: Some(diff(mode, &aligned, output)),
            digest: Some(Digest::of([output])),
            ..Judgement::default()
        })
    }
}

fn standard<'a>(
    input: &'a Input,
    answer: &'a Answer,
    accepts: &'a dyn Fn(&str, &str) -> bool,
) -> Standard<'a> {
    let (input, expected) = (&input.text, &answer.text);
    Standard {
        input,
        expected,
        accepts,
    }
}

/// Kattis's default validator, with the flags that each case gives it.
pub struct DefaultValidator;

impl DefaultValidator {
    /// The name under which a package may give it flags.
    pub const NAME: &str = "default_validator";
}

impl Checker for DefaultValidator {
    fn check(
        &self,
        input: &Input,
        answer: &Answer,
        output: &[u8],
    ) -> Result<Judgement, CheckerError> {
        let flags = input.options().checker_args.of(Self::NAME);
        let rules = TokenRules::from_flags(&flags).map_err(|why| CheckerError(why.to_string()))?;
        rules.check(input, answer, output)
    }
}
