//! A folder of cases, with or without a `puzzle.toml`.

use super::examples::Examples;
use super::groups::mark_hidden;
use super::homes::Home;
use super::layers::{Layer, Layers};
use super::listing::Bounds;
use super::{BadPuzzle, Definition, Judging, Purpose, Request};
use crate::program::build::Source;
use crate::puzzle::Puzzles;
use crate::puzzle::jury::ProgramReader;
use crate::puzzle::manifest::{Edition, PuzzleToml};
use crate::record::PuzzleId;
use std::path::{Path, PathBuf};

/// Reads the puzzle in `home`, and takes out of its cases what only looks like one.
pub fn read(
    home: &mut Home,
    request: &Request<'_>,
    built_in: &Puzzles,
) -> Result<Definition, BadPuzzle> {
    let folder = &home.folder;
    let layers = Layers::read(folder, request)?;
    let mut definition = Definition::plain(&home.name(), Some(&folder.path));
    let mut base = built_in.named_in(&folder.name());
    if let Some(name) = &layers.own().keys.name {
        definition.id = PuzzleId::from_name(name);
        base = built_in.get(&definition.id);
    }
    if let Some(base) = base.filter(|_| !layers.any(PuzzleToml::has_own_inputs)) {
        definition.id = base.id.clone();
        definition.built_in = Some(base.id.clone());
    }

    let reader = ProgramReader {
        languages: request.languages,
        constants: None,
    };
    for layer in layers.iter() {
        definition.apply(&layer.keys, &|key, path| layer.program(key, path, reader))?;
    }
    definition.limits = layers.limits();
    definition.examples =
        Examples::read(&folder.path, Bounds(&folder.real), reader, Edition::Current)?;
    if definition.solutions.is_empty() && definition.built_in.is_none() {
        definition.solutions = definition.examples.solutions();
    }

    for cases in std::iter::once(&mut home.cases).chain(&mut home.all) {
        layers.sift(cases);
        mark_hidden(cases, &layers);
    }
    definition.note_if_partial(&home.cases, home.all.take());
    if let Some(layer) = layers.with_groups() {
        definition.add_groups(layer, &home.cases, request)?;
    }
    definition.apply_course_rules(&layers, request.languages)?;

    let Layer { keys, manifest, .. } = layers.own();
    let has_checker = !definition.checkers().is_empty() || request.flags.checker.is_some();
    if !has_checker && (keys.checker_protocol.is_some() || keys.checker_points.is_some()) {
        let message = "it says how to call a checker, and names none";
        // A plain comparison would fail the other right answers.
        if request.purpose == Purpose::Grade {
            let fix = "add `checker`, or remove this key";
            return Err(manifest.error(&["checker_protocol", "checker_points"], message, fix));
        }
        definition.warnings.push(message.to_owned());
    }
    Ok(definition)
}

impl Layer {
    /// The program at the path that `key` gives.
    fn program(
        &self,
        key: &str,
        written: &Path,
        reader: ProgramReader<'_>,
    ) -> Result<Source, BadPuzzle> {
        let path = self.path_at(key, written)?;
        // All the files of a folder are handed to its program, and the puzzle may be a stranger's.
        let is_inside = |real: PathBuf| real.starts_with(&self.real) && real != self.real;
        if path.is_dir() && !path.canonicalize().is_ok_and(is_inside) {
            let message = "a program's folder must lie inside the puzzle's";
            return Err(self
                .manifest
                .error(&[key], message, "move it there, or name one file"));
        }
        reader.read_jury(&path).map_err(|error| {
            let fix = match error.is_in_another_language() {
                true => "name a source file, or a folder with a `run` script",
                false => "name a file or a folder, as seen from this file's folder",
            };
            self.manifest
                .error(&[key], format!("cannot use the {key}: {error}"), fix)
        })
    }
}

impl Definition {
    /// Takes in the keys that say how to judge. `read` gives the program that a key names.
    pub(super) fn apply<E>(
        &mut self,
        keys: &PuzzleToml,
        read: &dyn Fn(&str, &Path) -> Result<Source, E>,
    ) -> Result<(), E> {
        if let Some(path) = &keys.solution {
            self.solutions = vec![read("solution", path)?];
            self.names_its_solution = true;
        }
        if let Some(path) = &keys.validator {
            self.validators = vec![read("validator", path)?];
        }
        if let Some(path) = &keys.generator {
            self.generator = Some(read("generator", path)?);
        }
        if let Some(path) = &keys.checker {
            self.judging = Judging::Checkers(vec![read("checker", path)?]);
        } else if let Some(tolerance) = keys.tolerance {
            self.judging = Judging::Within(tolerance);
        } else if let Some(mode) = keys.compare {
            self.judging = Judging::Mode(mode);
        }
        self.protocol = keys.checker_protocol.unwrap_or(self.protocol);
        self.checker_points = keys
            .checker_points
            .map_or(self.checker_points, |points| points.0);
        Ok(())
    }
}
