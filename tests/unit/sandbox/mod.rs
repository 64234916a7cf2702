//! The sandbox, warm starts and the judge.
