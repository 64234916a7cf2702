//! Lays a puzzle's own files over a program: a word list, a header, or a driver that calls it.

use super::project::names::{ENTRY_STEMS, file_name, stem};
use super::syntax::{Outline, Runnable, java};
use super::{Layout, Source, SourceError};
use crate::base::files::NamedFile;
use crate::program::languages::{Languages, Modules};
use serde_json::json;

/// What a driver may import a contestant's file as, whatever that is called.
const USUAL_STEM: &str = "solution";

impl Source {
    /// This program with `included` in place of its files of the same names. It starts at the driver
    /// among them, if there is one.
    pub fn including(
        &self,
        included: &[NamedFile],
        languages: &Languages,
    ) -> Result<Self, SourceError> {
        let language = languages.get(&self.language);
        let folder = self.layout.as_ref().map(|one| format!("{}/", one.folder));
        let beside = |file: &NamedFile| NamedFile {
            name: folder.clone().unwrap_or_default() + &file.name,
            ..file.clone()
        };
        let added: Vec<_> = included.iter().map(beside).collect();
        let added_code = || added.iter().filter(|file| language.takes(file));
        // Beside a driver, its first file needs a name that the compiler takes from a helper.
        let own = match language.modules {
            Some(Modules::Java) => java::required_path(&self.name, &self.text),
            _ => self.name.clone(),
        };
        let own = NamedFile::new(&own, self.bytes());
        let namesake = |of: &NamedFile| {
            (added.iter()).find(|file| file_name(&file.name) == file_name(&of.name))
        };
        let is_replaced = |own: &NamedFile| match self.layout {
            Some(_) => namesake(own).is_some(),
            None => added.iter().any(|file| file.name == own.name),
        };
        let kept = self.others.iter().chain([&own]);
        let mut files: Vec<_> = kept.filter(|one| !is_replaced(one)).cloned().collect();
        files.extend_from_slice(&added);

        let outline = Outline::of(self, languages);
        let driver = added_code().find(|file| self.is_driven_by(file, &outline, languages));
        let alias = format!("{USUAL_STEM}.{}", self.extension);
        let alias = beside(&NamedFile::new(&alias, self.bytes()));
        let is_free = files.iter().all(|file| file.name != alias.name);
        files.extend((driver.is_some() && !language.takes_flags() && is_free).then_some(alias));

        let entry = &driver.or(namesake(&own)).unwrap_or(&own).name;
        tracing::debug!(
            "{:?} gets the puzzle's files, and starts at {entry:?}",
            self.path
        );
        let mut source = Self::of_files(files, entry, &self.language, languages)?;
        source.path.clone_from(&self.path);
        source.included = included.to_vec();
        source.layout = self.layout.clone().map(|mut layout| {
            // Beside a driver, a file with a `main` of its own is its author's test.
            let is_test = outline.runnable == Runnable::Yes && language.modules == Some(Modules::C);
            let own = (!is_test && !is_replaced(&own)).then_some(&own);
            let units = added_code().chain(own).filter(|file| file.name != *entry);
            layout.include(included, &Vec::from_iter(units));
            let [before, after] = [&self.name, entry].map(|name| json!(name).to_string());
            layout.starter = layout
                .starter
                .take()
                .map(|one| one.replace(&before, &after));
            layout
        });
        Ok(source)
    }

    /// Whether `file` is surely a driver, or runs while this program does not, or imports it.
    fn is_driven_by(&self, file: &NamedFile, own: &Outline, languages: &Languages) -> bool {
        let other = Outline::of_file(file, &self.language, languages);
        let imports_it =
            other.refers_to(self.name.as_ref()) || other.refers_to(USUAL_STEM.as_ref());
        Self::is_surely_a_driver(file, &self.language, languages)
            || (other.runnable == Runnable::Yes && own.runnable != Runnable::Yes)
            || (other.runnable != Runnable::No && imports_it && !own.refers_to(file.name.as_ref()))
    }

    /// Whether any program in `language` that gets `file` starts at it.
    pub fn is_surely_a_driver(file: &NamedFile, language: &str, languages: &Languages) -> bool {
        let table = languages.get(language);
        // A Java or a Python helper may have a `main` to test itself.
        let has_one_main = table.takes_flags()
            && !matches!(table.modules, Some(Modules::Java | Modules::Javascript));
        let runs = || Outline::of_file(file, language, languages).runnable == Runnable::Yes;
        let is_named_so = ENTRY_STEMS.contains(&&*stem(&file.name).to_lowercase());
        table.takes(file) && (is_named_so || (has_one_main && runs()))
    }
}

impl Layout {
    /// Puts `included` wherever the program's own data lies, and gives the compiler `units` too.
    fn include(&mut self, included: &[NamedFile], units: &[&NamedFile]) {
        for file in included {
            self.replace_all(file_name(&file.name), Some(&file.bytes));
        }
        for file in included {
            let working = format!("{}/{}", self.working_folder, file.name);
            (self.scratch).add(working.trim_start_matches('/'), &file.bytes);
            if !units.iter().any(|unit| unit.bytes == file.bytes) {
                self.files.add(&file.name, &file.bytes);
            }
        }
        for names in &mut self.attempts {
            names.retain(|own| (included.iter()).all(|one| file_name(&one.name) != file_name(own)));
            names.splice(..0, units.iter().map(|file| file.name.clone()));
        }
    }
}
