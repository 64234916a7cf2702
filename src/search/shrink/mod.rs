//! Makes a failing input smaller.

mod by_shape;
pub(super) mod neighbours;
mod nesting;
#[cfg(test)]
mod tests;
mod values;

pub use by_shape::{Reply, reduce};
pub use neighbours::{Complexity, Edit, Shrink, shrink};
