//! The flags that name puzzles and cases.

use super::config::Config;
use crate::compare::Comparison;
use crate::puzzle::{Puzzle, Puzzles};
use crate::record::{PuzzleId, Settings};
use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use compact_str::CompactString;
use std::path::PathBuf;

/// Parses the name of a built-in puzzle.
pub fn built_in_puzzle() -> impl TypedValueParser<Value = PuzzleId> {
    one_of(&[])
}

/// Parses the name of a built-in puzzle, or `none`.
pub fn any_puzzle() -> impl TypedValueParser<Value = PuzzleId> {
    one_of(&[PuzzleId::NONE])
}

fn one_of(others: &[PuzzleId]) -> impl TypedValueParser<Value = PuzzleId> + use<> {
    let puzzles = Puzzles::built_in(&Settings::default());
    let ids = puzzles
        .named()
        .iter()
        .map(|puzzle| &puzzle.id)
        .chain(others);
    PossibleValuesParser::new(ids.map(PuzzleId::to_string))
        .try_map(|name| PuzzleId::try_from(CompactString::from(name)))
}

/// The puzzle that `--puzzle` has named.
pub fn chosen<'a>(puzzles: &'a Puzzles, id: &PuzzleId) -> anyhow::Result<&'a Puzzle> {
    puzzles
        .get(id)
        .with_context(|| format!("no puzzle is named {id}"))
}

/// The flags of the commands that look only at cases.
#[derive(clap::Args)]
pub struct CaseArgs {
    /// Folders of cases, or single case files
    #[arg(default_value = "cases")]
    pub cases: Vec<PathBuf>,
    /// The cases' puzzle, or none for any other [default: from each path, else from the content]
    #[arg(long, value_parser = any_puzzle(), ignore_case = true)]
    pub puzzle: Option<PuzzleId>,
    /// What counts as the same output [default: lines]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    compare: Option<Comparison>,
}

impl CaseArgs {
    /// The puzzles, with the comparison that the flag or `tilejudge.toml` gives.
    pub fn puzzles(&self) -> anyhow::Result<Puzzles> {
        let compare = self
            .compare
            .or(Config::load(None, None)?.compare)
            .unwrap_or_default();
        Ok(Puzzles::built_in(&Settings {
            compare,
            ..Settings::default()
        }))
    }
}
