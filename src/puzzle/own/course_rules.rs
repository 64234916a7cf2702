//! A course's own rules: `points`, `languages`, `include` and `flags`.

use super::layers::{Layer, Layers};
use super::listing::Bounds;
use super::{BadPuzzle, Definition};
use crate::base::files::{self, MAX_CASE, NamedFile, shown};
use crate::base::text::nearest;
use crate::program::build::Languages;
use crate::puzzle::SourceRules;
use crate::puzzle::cases::{PUZZLE_TOML, is_part_of_a_pair};
use crate::puzzle::jury::language_for_code;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

impl Definition {
    /// Takes in the rules of each file. Its programs and its groups must be known.
    pub(super) fn apply_course_rules(
        &mut self,
        layers: &Layers,
        languages: &Languages,
    ) -> Result<(), BadPuzzle> {
        let examples = self.examples.programs.iter().map(|example| &example.source);
        let secrets: Vec<_> = (self.programs().chain(examples))
            .filter_map(|source| source.path.canonicalize().ok())
            .collect();
        let rules = &mut self.source_rules;
        let of_package = rules.languages.take();
        let mut flags = BTreeMap::new();
        for layer in layers.iter() {
            if let Some(names) = &layer.keys.languages {
                let known = names
                    .0
                    .iter()
                    .map(|name| layer.language("languages", name, languages));
                rules.languages = Some(known.collect::<Result<_, _>>()?);
            }
            for (name, texts) in &layer.keys.flags {
                let language = layer.language("flags", name, languages)?;
                if !languages.get(&language).takes_flags() {
                    let message = format!("{language} has no compiler to give flags to");
                    return Err(layer
                        .manifest
                        .error(&["flags", name], message, "remove them"));
                }
                let Some(words) = shlex::split(&texts.0.join(" ")) else {
                    let message = "a quote in these flags is never closed";
                    return Err(layer.manifest.error(&["flags", name], message, "close it"));
                };
                flags.insert(language, words);
            }
            for path in &layer.keys.include.0 {
                for file in layer.included(path, &secrets)? {
                    include(rules, file);
                }
            }
        }
        for (language, words) in flags {
            rules.flags.entry(language).or_default().extend(words);
        }
        rules.languages = of_package.or(rules.languages.take());

        let has_own_points = self
            .package
            .as_ref()
            .is_some_and(|package| package.is_scoring);
        if let Some(points) = layers.iter().rev().find_map(|layer| layer.keys.points)
            && !has_own_points
        {
            self.share_out(points.0);
        }
        Ok(())
    }

    /// Makes the groups worth `points` together. They keep their proportions.
    fn share_out(&mut self, points: f64) {
        let total: f64 = self.groups.iter().filter_map(|group| group.points).sum();
        for group in self.groups.iter_mut().filter(|_| total > 0.0) {
            group.points = group.points.map(|own| own * points / total);
        }
    }
}

/// Gives a file to programs in every language, in place of any of its name.
fn include(rules: &mut SourceRules, file: NamedFile) {
    rules.included.entry("default".to_owned()).or_default();
    for files in rules.included.values_mut() {
        files.retain(|other| other.name != file.name);
        files.push(file.clone());
    }
}

impl Layer {
    /// The name in the table of languages for one that is written under `key`.
    fn language(
        &self,
        key: &str,
        written: &str,
        languages: &Languages,
    ) -> Result<String, BadPuzzle> {
        let lower = written.trim().to_lowercase().replace("c#", "csharp");
        let name = language_for_code(&lower);
        let for_work = || {
            languages
                .names()
                .filter(|name| !languages.get(name).extensions.is_empty())
        };
        let known = for_work().find(|own| own.eq_ignore_ascii_case(name));
        if let Some(known) = known.or_else(|| languages.for_extension(name)) {
            return Ok(known.to_owned());
        }
        let fix = match nearest(name, for_work()) {
            Some(meant) => format!("write `{meant}`"),
            None => format!("write one of {}", Vec::from_iter(for_work()).join(", ")),
        };
        let message = format!("no language is named `{written}`");
        Err(self.manifest.error(&[key, written], message, fix))
    }

    /// The file at `written` under its bare name, or the files of a folder, under that of the
    /// folder. Contestants can read them, so none may be a case's or one of `secrets`.
    fn included(&self, written: &str, secrets: &[PathBuf]) -> Result<Vec<NamedFile>, BadPuzzle> {
        let refuse =
            |message: String, fix| self.manifest.error(&["include", written], message, fix);
        let path = self.path_at("include", Path::new(written))?;
        let real = path.canonicalize().map_err(|error| {
            let fix = "name a file or a folder, as seen from this file's folder";
            refuse(format!("cannot read {}: {error}", shown(&path)), fix)
        })?;
        let Some(name) = path
            .file_name()
            .filter(|_| real.starts_with(&self.real) && real != self.real)
        else {
            let message = format!("{written} does not lie inside this file's folder");
            return Err(refuse(message, "put a copy there"));
        };
        let name = name.to_string_lossy();
        let mut files = Vec::new();
        if real.is_dir() {
            files = Bounds(&self.real).read_all(&path)?;
            for file in &mut files {
                file.name = format!("{name}/{}", file.name);
            }
        } else {
            files.push(NamedFile::new(&name, files::read(&path, MAX_CASE)?));
        }
        for file in &files {
            let path = path.with_file_name(&file.name);
            let real = path.canonicalize().unwrap_or(path.clone());
            let is_secret = real.ends_with(PUZZLE_TOML)
                || secrets.iter().any(|secret| real.starts_with(secret));
            let what = if is_part_of_a_pair(&real) || is_part_of_a_pair(&path) {
                "part of a case"
            } else if is_secret {
                "one of the puzzle's own files"
            } else {
                continue;
            };
            let message = format!(
                "{} is {what}, and every program could read it",
                shown(&path)
            );
            return Err(refuse(message, "leave it out"));
        }
        Ok(files)
    }
}
