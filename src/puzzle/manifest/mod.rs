//! The files that describe a puzzle, as data: `puzzle.toml`, and the YAML of a Kattis package.

mod document;
mod group_yaml;
mod problem_yaml;
mod puzzle_toml;
mod submissions_yaml;

mod values;

pub use document::{Document, MAX_MANIFEST};
pub use group_yaml::{GroupYaml, LegacyGroupYaml, ValidatorArgs};
pub use problem_yaml::{Constants, Edition, PassRules, Problem, Timing};
pub use puzzle_toml::{Protocol, PuzzleToml};
pub use submissions_yaml::{Rule, SubmissionsYaml, TimeUse};
pub use values::{Amount, LimitsTable, OneOrMany, Seconds, choice, number};

use globset::{GlobBuilder, GlobMatcher};

/// A glob over names with `/`. It also fits whatever lies in a folder that it fits.
#[derive(Clone, Debug)]
pub struct Pattern(GlobMatcher);

#[derive(Debug, thiserror::Error)]
pub enum BadGlob {
    #[error("the glob is too long; split it")]
    TooLong,
    #[error(transparent)]
    Syntax(#[from] globset::Error),
}

impl Pattern {
    const MAX_BYTES: usize = 1000;
    const MAX_CHOICES: usize = 16;

    /// Reads a glob with `*`, `**`, `?`, `[…]` and `{a,b}`.
    pub fn new(glob: &str) -> Result<Self, BadGlob> {
        // The crate panics on a glob whose regex would pass its own limits of size and nesting.
        if glob.len() > Self::MAX_BYTES || glob.matches('{').count() > Self::MAX_CHOICES {
            return Err(BadGlob::TooLong);
        }
        let mut builder = GlobBuilder::new(glob.trim_end_matches('/'));
        let glob = builder.literal_separator(true).build()?;
        Ok(Self(glob.compile_matcher()))
    }

    /// Whether it fits `name`, or a folder on the way to it.
    pub fn fits(&self, name: &str) -> bool {
        let mut folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        self.fits_exactly(name) || folders.any(|folder| self.fits_exactly(folder))
    }

    pub fn fits_exactly(&self, name: &str) -> bool {
        self.0.is_match(name)
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.glob().fmt(f)
    }
}
