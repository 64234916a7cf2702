//! Lays a puzzle's own files over a program: a word list, a header, or a driver that calls it.

use super::several_files::{ENTRY_STEMS, stem};
use super::syntax::{Outline, Runnable, java};
use super::{Languages, Layout, Modules, Source, Units};
use crate::base::files::NamedFile;

/// What a driver may import a contestant's file as, whatever that is called.
const USUAL_STEM: &str = "solution";

impl Source {
    /// This program with `included` in place of its files of the same names. It starts at the driver
    /// among them, if there is one.
    pub fn including(&self, included: &[NamedFile], languages: &Languages) -> Result<Self, String> {
        if let Some(inner) = self
            .layout
            .as_ref()
            .and_then(|one| one.behind_starter.as_ref())
        {
            return self.including_behind_starter(inner, included, languages);
        }
        let language = languages.get(&self.language);
        let folder = self.layout.as_ref().map(|one| format!("{}/", one.folder));
        let beside = |file: &NamedFile| NamedFile {
            name: folder.clone().unwrap_or_default() + &file.name,
            ..file.clone()
        };
        let added: Vec<_> = included.iter().map(beside).collect();
        let own = self.as_helper(language.modules);
        let mut files = [&self.others[..], std::slice::from_ref(&own)].concat();
        let last_part = |file: &NamedFile| file.name.rsplit('/').next().map(str::to_owned);
        let is_replaced = |own: &NamedFile| match self.layout {
            Some(_) => added.iter().any(|file| last_part(file) == last_part(own)),
            None => added.iter().any(|file| file.name == own.name),
        };
        files.retain(|own| !is_replaced(own));

        let outline = Outline::of(self, languages);
        let mut code = added.iter().filter(|file| language.takes(file));
        let driver = code.find(|file| self.is_driven_by(file, &outline, languages));
        let usual = beside(&NamedFile {
            name: format!("{USUAL_STEM}.{}", self.extension),
            ..own.clone()
        });
        if driver.is_some()
            && !language.takes_flags()
            && files
                .iter()
                .chain(&added)
                .all(|file| file.name != usual.name)
        {
            files.push(usual);
        }
        files.extend_from_slice(&added);
        let namesake = added.iter().find(|file| last_part(file) == last_part(&own));
        let entry = &driver.or(namesake).unwrap_or(&own).name;

        let path = self.path.clone();
        let mut source = Self::of_files(path, &self.language, files, Some(entry), languages)?;
        source.layout = self.layout.clone().map(|mut layout| {
            // Beside a driver, a file with a `main` of its own is its author's test.
            let is_test = outline.runnable == Runnable::Yes && language.modules == Some(Modules::C);
            let mut units: Vec<_> = added.iter().filter(|file| language.takes(file)).collect();
            units.extend((!is_test && !is_replaced(&own)).then_some(&own));
            units.retain(|file| file.name != source.name);
            layout.include(included, &units);
            layout
        });
        Ok(source)
    }

    /// The same for a program that starts at `inner`, by way of a file of ours.
    fn including_behind_starter(
        &self,
        inner: &str,
        included: &[NamedFile],
        languages: &Languages,
    ) -> Result<Self, String> {
        let (path, files) = (self.path.clone(), self.others.clone());
        let mut own = Self::of_files(path, &self.language, files, Some(inner), languages)?;
        own.layout.clone_from(&self.layout);
        own.layout
            .iter_mut()
            .for_each(|layout| layout.behind_starter = None);
        let whole = own.including(included, languages)?;
        let quoted = |name: &str| serde_json::Value::from(name).to_string();
        let starter = self.text.replace(&quoted(inner), &quoted(&whole.name));
        Ok(whole.started_by(&self.name, starter))
    }

    /// Its first file, under a name that the compiler takes from any file but the first.
    fn as_helper(&self, modules: Option<Modules>) -> NamedFile {
        match modules {
            Some(Modules::Java) => {
                NamedFile::new(&java::required_path(&self.name, &self.text), self.bytes())
            }
            _ => NamedFile::new(&self.name, self.bytes()),
        }
    }

    /// Whether any program in `language` that gets `file` starts at it.
    pub fn is_surely_a_driver(file: &NamedFile, language: &str, languages: &Languages) -> bool {
        let table = languages.get(language);
        // A Java or a Python helper may have a `main` to test itself.
        let has_one_main = table.takes_flags()
            && !matches!(table.modules, Some(Modules::Java | Modules::Javascript));
        let runs = |one: Self| Outline::of(&one, languages).runnable == Runnable::Yes;
        table.takes(file)
            && (ENTRY_STEMS.contains(&stem(&file.name).to_lowercase().as_str())
                || (has_one_main && Self::of_file(file, language, languages).is_ok_and(runs)))
    }

    /// Whether `file` is named `main`, or runs while this program does not, or imports it.
    fn is_driven_by(&self, file: &NamedFile, own: &Outline, languages: &Languages) -> bool {
        let Ok(other) = Self::of_file(file, &self.language, languages) else {
            return false;
        };
        let other = Outline::of(&other, languages);
        let imports_it = [&*self.name, USUAL_STEM]
            .iter()
            .any(|name| other.refers_to(name.as_ref()));
        Self::is_surely_a_driver(file, &self.language, languages)
            || (other.runnable == Runnable::Yes && own.runnable != Runnable::Yes)
            || (other.runnable != Runnable::No && imports_it && !own.refers_to(file.name.as_ref()))
    }
}

impl Layout {
    /// Puts `included` wherever the program's own data lies, and gives the compiler `units` too.
    fn include(&mut self, included: &[NamedFile], units: &[&NamedFile]) {
        if self.attempts.is_empty() {
            self.attempts.push(Units::All(Vec::new()));
        }
        for file in included {
            let name = file.name.rsplit('/').next().unwrap_or_default();
            self.replace_all(name, Some(&file.bytes));
            for attempt in &mut self.attempts {
                (attempt.names_mut()).retain(|unit| unit.rsplit('/').next() != Some(name));
            }
        }
        for file in included {
            let working = format!("{}/{}", self.working_folder, file.name);
            (self.scratch).add(working.trim_start_matches('/'), &file.bytes);
            if !units.iter().any(|unit| unit.bytes == file.bytes) {
                self.files.add(&file.name, &file.bytes);
            }
        }
        for attempt in &mut self.attempts {
            let names = units.iter().map(|file| file.name.clone());
            attempt.names_mut().splice(..0, names);
        }
    }
}
