//! A grade depends on the work and the puzzle alone.
