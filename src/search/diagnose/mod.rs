//! Why a program fails, from its outputs alone. Its source text plays no part.
//!
//! There are two tiers. `mistakes` names an entry of the puzzle's `catalogue`, if that reproduces
//! every output. Failing that, `rules` names the rule that the wrong outputs point to:
//!
//! 1. The puzzle cuts each input into *parts*, such as its words, and says which *features* each
//!    has. It reads a wrong output as *symptoms* of those parts (`parts`).
//! 2. Some symptoms show a rule by themselves. For the others, the rule is that of the feature that
//!    best sets the wrong parts apart from the right ones, by a G-test (`split`, `blame`).
//! 3. If the wrong parts share no feature, the symptom's usual rule is presumed.
//!
//! Of a puzzle that has neither mistakes nor rules, only a program's `habits` can be told.

mod blame;
mod catalogue;
mod habits;
mod mistakes;
mod outputs;
mod parts;
mod rules;
mod split;

pub use catalogue::{Mistake, Predict, Prediction, Rule, RuleKind, Variant};
pub use mistakes::{Diagnoser, Observation, Sample, Theory};
pub use outputs::{Attempt, Behaviour};
pub use parts::{Blame, Examine, Parts, Reading, Row, Symptom, Table};
pub use rules::{Attribution, attribute};
