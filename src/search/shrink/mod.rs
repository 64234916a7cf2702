//! Makes a failing input smaller.
//!
//! One [`Shrinker`] tests the candidates and keeps the best. [`Edits`] propose them: a built-in
//! puzzle's own [`Neighbours`], or for any other input those that go [`ByShape`].

mod by_shape;
mod neighbours;
mod patches;
mod shrinker;

pub use by_shape::ByShape;
pub use neighbours::{Complexity, Edit, Neighbours, Shrink, shrink};
pub use shrinker::{Edits, Reply, Shrinker};
