//! Text, comparison and units.

mod compare;
mod form;
mod text;
