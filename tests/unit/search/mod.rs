//! Shrinking and diagnosis.

mod growth;
mod mistakes;
mod neighbours;
mod rules;
mod shapes;
mod strength;
