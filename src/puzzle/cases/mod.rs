//! Case files: finding them, reading them and adding to them.

mod discover;
mod files;
pub mod folder_names;
mod folders;
mod layout;
mod misnamed;
mod pair;
mod read;
mod store;

pub use discover::{NoCases, PuzzleFiles, discover};
pub use files::{CaseFiles, Location, STRONG, places};
pub use folders::*;
pub use layout::expected_path_for;
pub use misnamed::Misnamed;
pub use pair::{PROPOSALS, PROPOSALS_MARK};
pub use pair::{is_part_of_a_pair, own_cases};
pub use read::{Case, CaseError, Pair, contradiction};
pub use store::{HOUSE_RULE_SUFFIX, PairPaths, Store, suffix_for};
