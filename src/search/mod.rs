//! Shrinking a failure, naming a mistake or a rule, and measuring what cases catch. None of it knows a
//! puzzle.

mod diagnose;
pub mod explanation;
mod growth;
mod mistake;
mod reduce;
mod rules;
mod shrink;
mod strength;

pub use diagnose::{Behaviour, Diagnoser, Observation, Theory};
pub use explanation::{Background, Drawing};
pub use growth::{Growth, Measure, Timing};
pub use mistake::{Mistake, Predict, Prediction, Sample, Variant};
pub use reduce::{Reply, mutate, reduce};
pub use rules::{
    Attempt, Attribution, Blame, Examine, Parts, Reading, Rule, RuleKind, Symptom, Table, attribute,
};
pub use shrink::{Complexity, Edit, Shrink, shrink};
pub use strength::{CaseMaker, Survivors};
