//! Lays the keys of `puzzle.toml` that were given as flags over a puzzle.

use super::{BadPuzzle, Definition, Judging};
use crate::base::compare::Comparison;
use crate::program::build::Languages;
use crate::puzzle::jury::ProgramReader;
use crate::puzzle::manifest::{Protocol, PuzzleToml};
use std::path::Path;

impl Definition {
    /// The flags' paths are relative to the current folder.
    pub(super) fn apply_flags(
        &mut self,
        flags: &PuzzleToml,
        languages: &Languages,
    ) -> Result<(), BadPuzzle> {
        let mut flags = flags.clone();
        if flags.checker.is_some() {
            self.protocol = Protocol::default();
        } else if let Judging::Checkers(_) = self.judging {
            // No comparison can stand in for a checker: it would fail the other right answers.
            (flags.compare, flags.tolerance) = (None, None);
        }
        match self.judging {
            // The run's settings have it already.
            Judging::Usual => flags.compare = None,
            Judging::Within(_) | Judging::KattisDefault
                if flags.compare == Some(Comparison::Tokens) =>
            {
                flags.compare = None
            }
            _ => {}
        }
        if flags.has_own_inputs() {
            self.built_in = None;
        }
        let reader = ProgramReader {
            languages,
            constants: None,
        };
        self.apply(&flags, &|key: &str, path: &Path| {
            let source = reader.read_jury(path);
            source.map_err(|error| BadPuzzle(format!("cannot use --{key}: {error}")))
        })
    }
}
