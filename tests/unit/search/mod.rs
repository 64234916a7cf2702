//! Shrinking and diagnosis.
