//! A folder with a `puzzle.toml`.

use super::examples::Examples;
use super::listing::Bounds;
use super::program::{NoProgram, ProgramReader};
use super::{BadPuzzle, Definition, Judging, Manifest, Purpose, Request};
use crate::build::Source;
use crate::cases::{CaseFiles, PUZZLE_TOML, PuzzleFolder, SUBMISSIONS};
use crate::manifest::{Edition, PuzzleToml};
use crate::puzzle::Puzzles;
use crate::record::{Group, Member, PuzzleId};
use crate::text::{counted, listed};
use std::path::{Path, PathBuf};

/// Reads the puzzle in `folder`, and takes out of `cases` what is none of its cases.
pub fn read(
    folder: &PuzzleFolder,
    cases: &mut Vec<CaseFiles>,
    request: &Request<'_>,
    built_in: &Puzzles,
) -> Result<Definition, BadPuzzle> {
    let manifest = Manifest::read_if_there(folder.path.join(PUZZLE_TOML))?;
    let keys = manifest.parse(PuzzleToml::parse)?;
    let mut definition = Definition::plain(&folder.name(), Some(&folder.path));
    let mut base = built_in.named_in(&definition.folder_name);
    if let Some(name) = &keys.name {
        definition.id = PuzzleId::from_name(name);
        base = built_in.get(&definition.id);
    }
    if let Some(base) = base.filter(|_| !keys.has_own_inputs()) {
        definition.id = base.id.clone();
        definition.built_in = Some(base.id.clone());
    }

    let reader = ProgramReader {
        languages: request.languages,
        constants: None,
    };
    let read = |key: &str, path: &Path| {
        let path = folder.path.join(path);
        // All the files of a folder are handed to its program, and the puzzle may be a stranger's.
        let is_inside = |real: PathBuf| real.starts_with(&folder.real) && real != folder.real;
        if path.is_dir() && !path.canonicalize().is_ok_and(is_inside) {
            let message = "a program's folder must lie inside the puzzle's";
            return Err(manifest.error(&[key], message, "move it there, or name one file"));
        }
        reader.read_jury(&path).map_err(|error| {
            let fix = match error {
                NoProgram::UnknownLanguage(_) => {
                    "name a source file, or a folder with a `run` script"
                }
                NoProgram::Unusable(_) => {
                    "name a file or a folder, as seen from this file's folder"
                }
            };
            manifest.error(&[key], format!("cannot use the {key}: {error}"), fix)
        })
    };
    definition.apply(&keys, &read)?;
    definition.limits = keys.limits;
    definition.examples =
        Examples::read(&folder.path, Bounds(&folder.real), reader, Edition::Current)?;
    if definition.solutions.is_empty() && definition.built_in.is_none() {
        definition.solutions = definition.examples.solutions();
    }

    let programs = [
        &keys.solution,
        &keys.checker,
        &keys.validator,
        &keys.generator,
    ];
    let is_in_a_program = |name: &Path| {
        name.starts_with(SUBMISSIONS)
            || programs
                .into_iter()
                .flatten()
                .any(|path| name.starts_with(path))
    };
    let sift = |cases: &mut Vec<CaseFiles>| {
        cases.retain(|case| !Path::new(case.name()).parent().is_some_and(is_in_a_program));
    };
    sift(cases);
    mark_hidden(cases, &keys);
    definition.note_if_partial(folder, cases, request, sift);
    // The other commands may be about to give a group its first case.
    let needs_groups = matches!(request.purpose, Purpose::Grade | Purpose::Check);
    if !keys.groups.is_empty() && !cases.is_empty() && definition.can_weigh() {
        add_groups(&mut definition, &keys, cases, needs_groups, &manifest)?;
    }
    let has_checker = keys.checker.is_some() || request.flags.checker.is_some();
    if !has_checker && (keys.checker_protocol.is_some() || keys.checker_points.is_some()) {
        definition
            .warnings
            .push("it says how to call a checker, and names none".to_owned());
    }
    Ok(definition)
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

/// A case is hidden if any of its groups is, even in a run that leaves the groups' points out.
fn mark_hidden(cases: &mut [CaseFiles], keys: &PuzzleToml) {
    let hidden = keys.groups.iter().filter(|(_, table)| table.hidden);
    let patterns: Vec<_> = hidden
        .flat_map(|(name, table)| table.patterns(name).unwrap_or_default())
        .collect();
    for place in cases.iter_mut().filter_map(|case| case.place.as_mut()) {
        place.is_hidden = patterns.iter().any(|pattern| pattern.fits(&place.name));
    }
}

fn add_groups(
    definition: &mut Definition,
    keys: &PuzzleToml,
    cases: &[CaseFiles],
    needs_groups: bool,
    manifest: &Manifest,
) -> Result<(), BadPuzzle> {
    definition.groups.clear();
    let mut is_grouped = vec![false; cases.len()];
    for (name, table) in &keys.groups {
        let patterns = table.patterns(name).unwrap_or_default();
        let mut members = Vec::new();
        for (case, is_grouped) in cases.iter().zip(&mut is_grouped) {
            if patterns.iter().any(|pattern| pattern.fits(case.name())) {
                members.push(Member::Case(case.id.clone()));
                *is_grouped = true;
            }
        }
        if !members.is_empty() {
            definition.groups.push(Group {
                name: name.clone(),
                points: table.points.map(|points| points.0),
                scoring: table.scoring(),
                members: Some(members),
                requires: Vec::new(),
            });
        } else if needs_groups {
            let fix = format!(
                "put its cases in {name}/, or give `cases` a glob that fits a name such as {}",
                cases[0].name()
            );
            return Err(manifest.error(&["groups", name], "this group has no case", fix));
        }
    }
    let loose = cases
        .iter()
        .zip(is_grouped)
        .filter(|(_, is_grouped)| !is_grouped);
    let loose: Vec<_> = loose.map(|(case, _)| case.name()).collect();
    if !loose.is_empty() {
        let count = counted(loose.len(), "case");
        let warning = format!(
            "{count} in no group, and so worth no points: {}",
            listed(loose)
        );
        definition.warnings.push(warning);
    }
    Ok(())
}
