//! Case files: finding them, reading them and adding to them.

mod discover;
mod layout;
mod load;
mod store;

pub use discover::{NoCases, discover};
pub use layout::expected_path_for;
pub use load::{Case, Input, contradiction};
pub use store::{Store, pair_paths, write_pair};

use crate::puzzle::Puzzle;
use std::path::PathBuf;
use std::sync::Arc;

/// A case as it was found, before anything is read.
#[derive(Debug)]
pub struct CaseFiles {
    pub id: Arc<str>,
    /// The puzzle that the path names.
    pub named: Option<Puzzle>,
    pub found: Found,
}

#[derive(Debug)]
pub enum Found {
    Files { input: PathBuf, expected: Option<PathBuf> },
    Broken(String),
}
