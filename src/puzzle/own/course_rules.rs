//! The keys that a package takes too: `limits`, `points`, `languages`, `include` and `flags`.

use super::layers::{Layer, Layers, NAME_A_PATH};
use crate::base::files::{self, MAX_CASE, NamedFile, shown};
use crate::base::text::nearest;
use crate::program::Languages;
use crate::puzzle::cases::{PUZZLE_TOML, is_part_of_a_pair};
use crate::puzzle::jury::language_for_code;
use crate::puzzle::listing::Bounds;
use crate::puzzle::{PuzzleError, Spec};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

impl Layers {
    /// Gives `spec` the rules that it lacks. Its programs and its groups must be known.
    pub fn apply_course_rules(
        &self,
        spec: &mut Spec,
        languages: &Languages,
    ) -> Result<(), PuzzleError> {
        let secrets = Vec::from_iter(spec.program_paths().flat_map(|path| path.canonicalize()));
        let rules = &mut spec.source_rules;
        let (mut allowed, mut flags) = (None, BTreeMap::new());
        for layer in self.iter() {
            if let Some(names) = &layer.keys.languages {
                let known = |name: &String| layer.language("languages", name, languages);
                allowed = Some(names.0.iter().map(known).try_collect()?);
            }
            for (name, texts) in &layer.keys.flags {
                let language = layer.language("flags", name, languages)?;
                if !languages.get(&language).takes_flags() {
                    let cause = format!("{language} has no compiler to give flags to");
                    return layer.file.refuse(&["flags", name], &cause, "remove them");
                }
                let Some(words) = shlex::split(&texts.0.join(" ")) else {
                    let cause = "a quote in these flags is never closed";
                    return layer.file.refuse(&["flags", name], cause, "close it");
                };
                flags.insert(language, words);
            }
            for path in &layer.keys.include.0 {
                // Programs in every language get them, in place of any of their names.
                let new = layer.included(path, &secrets)?;
                rules.included.entry("default".to_owned()).or_default();
                for files in rules.included.values_mut() {
                    files.retain(|old| new.iter().all(|file| file.name != old.name));
                    files.extend_from_slice(&new);
                }
            }
        }
        rules.languages = rules.languages.take().or(allowed);
        for (language, words) in flags {
            rules.flags.entry(language).or_default().extend(words);
        }
        for layer in self.iter().rev() {
            spec.limits = spec.limits.or(&layer.keys.limits);
        }

        // The groups keep their proportions.
        let total: f64 = spec.groups.iter().filter_map(|group| group.points).sum();
        let is_scoring = spec.package.as_ref().is_some_and(|one| one.is_scoring);
        let points = self.iter().rev().find_map(|layer| layer.keys.points);
        if let Some(points) = points.filter(|_| total > 0.0 && !is_scoring) {
            for group in &mut spec.groups {
                group.points = group.points.map(|own| own * points.0 / total);
            }
        }
        Ok(())
    }
}

impl Layer {
    /// The name in the table of languages for one that is written under `key`.
    fn language(&self, key: &str, written: &str, table: &Languages) -> Result<String, PuzzleError> {
        let lower = written.trim().to_lowercase().replace("c#", "csharp");
        let name = language_for_code(&lower);
        let has_files = |name: &&str| !table.get(name).extensions.is_empty();
        let for_work = || table.names().filter(has_files);
        let known = for_work().find(|own| own.eq_ignore_ascii_case(name));
        if let Some(known) = known.or_else(|| table.for_extension(name)) {
            return Ok(known.to_owned());
        }
        let fix = match nearest(name, for_work()) {
            Some(meant) => format!("write `{meant}`"),
            None => format!("write one of {}", for_work().join(", ")),
        };
        let cause = format!("no language is named `{written}`");
        self.file.refuse(&[key, written], &cause, &fix)
    }

    /// The file at `written` under its bare name, or the files of a folder, under that of the
    /// folder. Contestants can read them, so none may be a case's or one of `secrets`.
    fn included(&self, written: &str, secrets: &[PathBuf]) -> Result<Vec<NamedFile>, PuzzleError> {
        let refuse = |cause: String, fix| self.file.refuse(&["include", written], &cause, fix);
        let path = self.path_at("include", Path::new(written))?;
        if let Err(error) = path.metadata() {
            return refuse(
                format!("cannot read {}: {error}", shown(&path)),
                NAME_A_PATH,
            );
        }
        let Some(name) = path.file_name().filter(|_| self.holds(&path)) else {
            let cause = format!("{written} does not lie inside this file's folder");
            return refuse(cause, "put a copy there");
        };
        let name = name.to_string_lossy();
        let mut files = Bounds(&self.folder.real).read_all(&path)?;
        files
            .iter_mut()
            .for_each(|file| file.name = format!("{name}/{}", file.name));
        if !path.is_dir() {
            files.push(NamedFile::new(&name, files::read(&path, MAX_CASE)?));
        }
        for path in files.iter().map(|file| path.with_file_name(&file.name)) {
            let real = path.canonicalize().unwrap_or(path.clone());
            let what = if is_part_of_a_pair(&real) || is_part_of_a_pair(&path) {
                "part of a case"
            } else if real.ends_with(PUZZLE_TOML) || secrets.iter().any(|one| real.starts_with(one))
            {
                "one of the puzzle's own files"
            } else {
                continue;
            };
            let cause = format!(
                "{} is {what}, and every program could read it",
                shown(&path)
            );
            return refuse(cause, "leave it out");
        }
        Ok(files)
    }
}
