//! Text, comparison and units.

mod compare;
mod text;
