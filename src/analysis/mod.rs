//! Shrinking a failure, naming a mistake, and measuring what cases catch. None of it knows a
//! puzzle.

mod diagnose;
mod mistake;
mod reduce;
mod shrink;
mod strength;

pub use diagnose::{Behaviour, Diagnoser, Observation, Theory};
pub use mistake::{Mistake, Predict, Prediction, Sample, Variant};
pub use reduce::{Reply, mutate, reduce};
pub use shrink::{Complexity, Edit, Shrink, shrink};
pub use strength::{CaseMaker, Survivors};
