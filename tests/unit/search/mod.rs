//! Shrinking and diagnosis.

mod formats;
mod growth;
mod mistakes;
mod neighbours;
mod rules;
mod shapes;
mod strength;
