//! Text, comparison and units.
