//! Runs and their scores.
