//! Lays the files of one program out for its compiler.

use super::{File, Project, c, classes, go, javascript, paths, python, rust};
use crate::build::{Layout, MAX_SOURCE, Modules, Source, java};
use crate::files::NamedFile;
use crate::submission::names;

/// The most data files that a program gets.
const MAX_DATA_FILES: usize = 16;

impl Project<'_> {
    /// The program that the `gathered` files make up. The first must have a source.
    pub fn assemble(&self, gathered: &[usize]) -> Result<Source, String> {
        let entry = &self.files[gathered[0]];
        let data = self.data_of(gathered);
        let mut places: Vec<_> = gathered
            .iter()
            .chain(&data)
            .map(|&at| self.files[at].folder())
            .collect();
        places.extend(python::roots(self, gathered));
        let base = common_folder(&places);
        let in_build = |path: &str| {
            let below = path[base.len()..].trim_start_matches('/');
            format!("{}/{below}", Layout::FOLDER)
                .trim_end_matches('/')
                .to_owned()
        };
        let saved = |at: usize| in_build(&self.files[at].saved_path());

        let mut layout = Layout::default();
        let mut added = Vec::new();
        match entry.modules {
            Some(Modules::Csharp) => {
                added.extend(classes::implicit_usings(self, gathered));
                layout
                    .units
                    .extend(added.iter().map(|file| file.name.clone()));
            }
            Some(Modules::Javascript) => {
                added = javascript::module_settings(self, gathered, Layout::FOLDER)
            }
            Some(Modules::Go) => layout.parts = go::parts(self, gathered, &saved),
            Some(Modules::Rust) => {
                layout.parts = rust::parts(self, gathered, &saved);
                layout.edition = rust::edition(self, gathered[0]);
            }
            _ => {}
        }
        let mut source = self.mended_source(gathered[0])?;
        if gathered.len() == 1 && data.is_empty() && added.is_empty() && layout.edition.is_none() {
            return Ok(source);
        }

        source.name = saved(gathered[0]);
        source.others = added;
        for &at in &gathered[1..] {
            let name = saved(at);
            let is_in_part = layout.parts.iter().any(|part| part.sources.contains(&name));
            let is_included = entry.is_in(Modules::C) && c::is_included(self, at, gathered);
            if self.files[at].is_unit() && !is_in_part && !is_included {
                layout.units.push(name.clone());
            }
            source
                .others
                .push(NamedFile::new(&name, self.mended_source(at)?.bytes()));
        }
        for &at in data.iter().take(MAX_DATA_FILES) {
            let handed = self.files[at].handed;
            let bytes = handed
                .content
                .read(MAX_SOURCE)
                .map_err(|error| format!("{}: {error}", handed.label))?;
            layout
                .working_files
                .extend(self.working_files(gathered, at, &bytes));
            source.others.push(NamedFile::new(&saved(at), bytes));
        }
        source.layout = Some(layout.into());
        if entry.is_in(Modules::Python)
            && let Some(starter) = python::starter(self, gathered, &in_build)
        {
            source = source.started_by("main.py", starter);
        }
        Ok(source)
    }

    /// A file's source, in which each path leads to the file that it means. No line moves.
    fn mended_source(&self, at: usize) -> Result<Source, String> {
        let file = &self.files[at];
        let mut source = file.source.clone()?;
        for (range, meant) in file.facts.misleads.iter().rev() {
            let path = paths::relative(file.folder(), &self.files[*meant].path);
            let written = match file.modules {
                Some(Modules::C) => c::mended(&path),
                Some(Modules::Javascript) => javascript::mended(file, &path),
                _ => path,
            };
            source.text.replace_range(range.clone(), &written);
        }
        Ok(source)
    }

    /// The data file at `data` under each name by which the code would open it in its working folder.
    fn working_files(&self, gathered: &[usize], data: usize, bytes: &[u8]) -> Vec<NamedFile> {
        let named = gathered.iter().flat_map(|&at| &self.files[at].facts.data);
        let written = named.filter(|(written, at)| *at == data && !written.starts_with('/'));
        let mut paths: Vec<_> = written
            .filter_map(|(written, _)| paths::join("", written))
            .collect();
        paths.sort_unstable();
        paths.dedup();
        paths
            .iter()
            .map(|path| NamedFile::new(path, bytes))
            .collect()
    }
}

impl File<'_> {
    /// Its path, with the name that its compiler insists on.
    fn saved_path(&self) -> String {
        let public = self
            .is_in(Modules::Java)
            .then(|| java::public_type(self.text()));
        match public.flatten() {
            Some(name) => paths::join(self.folder(), &format!("{name}.java")).unwrap_or_default(),
            None => self.path.clone(),
        }
    }
}

/// The deepest folder that holds all of `folders`.
fn common_folder<'p>(folders: &[&'p str]) -> &'p str {
    let mut common = folders[0];
    while !folders.iter().all(|folder| paths::lies_in(folder, common)) {
        common = names::folder(common);
    }
    common
}
