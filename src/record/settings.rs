//! What a run was asked to do, and how its programs were contained.

use super::PuzzleId;
use crate::base::compare::Comparison;
use crate::base::digest::Digest;
use crate::base::limits::Limits;
use crate::base::random::Seed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::num::NonZeroU16;

/// Whether a program must exit with code 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum ExitCodes {
    /// Any code but 0 is a runtime error
    #[default]
    Judge,
    /// Only the output counts, unless a signal ends the program
    Ignore,
}

/// Whether a program must keep the rules that are this judge's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum HouseRules {
    /// Scrabble's words must be ordered by code point
    #[default]
    Judge,
    /// Where the statement leaves their order open, any is right
    Ignore,
}

/// What points are given for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum ScoreBy {
    /// The cases that are passed, weighted by their groups
    #[default]
    Cases,
    /// The rules of Boggle or Scrabble that are kept, each worth the same
    Rules,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The settings that a run's verdicts depend on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Settings {
    pub compare: Comparison,
    pub exit_code: ExitCodes,
    #[serde(skip_serializing_if = "is_default")]
    pub house_rules: HouseRules,
    #[serde(skip_serializing_if = "is_default")]
    pub score: ScoreBy,
    /// Undefined behaviour in C and C++ is a runtime error.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sanitize: bool,
    /// No program was started warm, on request.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cold: bool,
    /// The value of `--puzzle`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<PuzzleId>,
    /// Absent when only the built-in solvers ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<Limits>,
    /// Each folder of cases is a puzzle, and each program a submission.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_folder: bool,
    /// A program without cases, or a puzzle without a program, gives exit code 2.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    /// The values of `--only`: the run has just these contestants.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub only: Vec<String>,
    /// The values of `--case`: the run has just the cases that fit one of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<String>,
    /// The arguments name only some of the cases in a puzzle's folder.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub part_of_a_puzzle: bool,
    /// Each program was stopped at its first failure.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fail_fast: bool,
    /// Each program was stopped after this many time-outs in a row.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_timeouts: Option<NonZeroU16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Seed>,
    /// The most inputs that `stress` tries on a program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub runs: Option<usize>,
}

impl Settings {
    /// Whether some of the cases were left out for every program.
    pub fn has_some_cases(&self) -> bool {
        self.part_of_a_puzzle || !self.cases.is_empty()
    }

    /// Whether any program may have been run on only some of its cases.
    pub fn skips_cases(&self) -> bool {
        self.fail_fast || self.has_some_cases()
    }

    /// Whether any contestant or case was left out on request.
    pub fn is_selective(&self) -> bool {
        self.skips_cases() || !self.only.is_empty()
    }

    /// A hash of what bears on a verdict.
    pub fn digest(&self) -> Digest {
        let judging = (
            self.compare,
            self.exit_code,
            self.house_rules,
            self.sanitize,
        );
        Digest::of([format!("{:?} {judging:?}", self.limits)])
    }
}

/// How programs were contained.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Containment {
    /// False for `--cmd` and `--no-sandbox`, and for merged shards of which any had that.
    pub enabled: bool,
    /// The protections that the kernel did not offer.
    pub missing: Vec<Gap>,
    /// The portable launcher ran the programs, and it cannot hold every limit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub portable: bool,
}

/// A protection that the kernel did not offer.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    UserNamespaces,
    /// Only in stored reports.
    SignalScoping,
    Seccomp,
    Landlock,
}

impl Gap {
    /// What is missing, and what programs can do because of it.
    fn consequence(self) -> &'static str {
        match self {
            Self::UserNamespaces => {
                "no user namespaces, so scratch space is capped per file only, \
                 and programs can see which files and processes exist"
            }
            Self::SignalScoping => {
                "no Landlock signal scoping, so programs can signal your other processes"
            }
            Self::Seccomp => "no seccomp, so system calls are not filtered",
            Self::Landlock => {
                "no Landlock, so each program runs as a user of its own, \
                 and can read and write whatever every user may"
            }
        }
    }
}

impl Containment {
    /// One line on what is missing, if anything is.
    pub fn caveat(&self) -> Option<String> {
        if self.portable {
            let caveat = "this system cannot hold every limit: memory is checked only when a \
                program ends, processes are not counted, and CPU time is that of each process and \
                of the children it waits for";
            return Some(caveat.to_owned());
        }
        if self.missing.is_empty() {
            return None;
        }
        let gaps: Vec<_> = self.missing.iter().map(|gap| gap.consequence()).collect();
        Some(format!("the sandbox is reduced: {}", gaps.join("; ")))
    }
}
