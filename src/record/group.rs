//! How a puzzle's cases add up to points.

use super::{PuzzleId, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Cases, or further groups, that give some points together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Group {
    pub name: String,
    /// The most that it gives. Null if a checker's points have no bound.
    pub points: Option<f64>,
    #[serde(default)]
    pub scoring: Scoring,
    /// Absent for a group of all of the puzzle's cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub members: Option<Vec<Member>>,
    /// It gives nothing unless these earlier groups are passed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
}

/// A case's id, or a group within a group.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Member {
    Case(Arc<str>),
    Group(Group),
}

/// How a group's points follow from its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scoring {
    /// The members' points are added. Cases share the group's equally.
    #[default]
    Sum,
    /// All of the points or none.
    All,
    /// The lowest member counts. Each case is worth all of the group's points.
    Min,
    /// As by the grader of a legacy Kattis package.
    Grader(Grader),
}

/// The settings of a Kattis grader for one group.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Grader {
    /// The members after the first that fails do not count.
    pub stops_at_failure: bool,
    pub ignores_sample: bool,
    pub passes: Passes,
    pub aggregate: Aggregate,
    /// What a case that is passed gives, unless the checker says otherwise.
    pub accept_score: f64,
    pub reject_score: f64,
    /// The package's own program decides, in place of `passes` and `aggregate`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_custom: bool,
    /// The group has the verdict of its first failure, and not of its worst.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_first_error: bool,
}

/// What a package's own grader has made of one group for one program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct GradedGroup {
    pub submission: Arc<str>,
    pub puzzle: PuzzleId,
    pub group: String,
    pub verdict: Verdict,
    pub points: f64,
}

/// When a group is passed. One that is not gives no points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Passes {
    IfAllDo,
    IfAnyDoes,
    Always,
}

/// How the members' points become one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aggregate {
    Sum,
    Mean,
    Min,
    Max,
}

/// What a checker gave for an output, where that is more than a pass or a failure.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Credit {
    /// This part, from 0 to 1, of what the case is worth.
    Share(f64),
    Points(f64),
}

impl Credit {
    /// Whether an accepted output with this `credit` earns all that its case is worth.
    pub fn is_full(credit: Option<Self>) -> bool {
        matches!(credit, None | Some(Self::Share(1.0)))
    }
}

impl Group {
    /// The groups of a puzzle whose cases all count alike.
    pub fn all_alike() -> Vec<Self> {
        vec![Self {
            name: "all".to_owned(),
            points: Some(100.0),
            scoring: Scoring::Sum,
            members: None,
            requires: Vec::new(),
        }]
    }

    /// The groups that lie right in it.
    pub fn inner_groups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().flatten().filter_map(|one| match one {
            Member::Group(inner) => Some(inner),
            Member::Case(_) => None,
        })
    }

    /// Whether a package's own grader decides it, or a group within it.
    pub fn has_custom_grader(&self) -> bool {
        matches!(
            self.scoring,
            Scoring::Grader(Grader {
                is_custom: true,
                ..
            })
        ) || self.inner_groups().any(Self::has_custom_grader)
    }

    /// The cases that lie right in the group called `name`, which may be this one or one within it.
    pub fn cases_in(&self, name: &str) -> Vec<&str> {
        let mut cases = Vec::new();
        for member in self.members.iter().flatten() {
            match member {
                Member::Case(case) if self.name == name => cases.push(&**case),
                Member::Case(_) => {}
                Member::Group(inner) => cases.extend(inner.cases_in(name)),
            }
        }
        cases
    }
}
