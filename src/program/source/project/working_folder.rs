//! Puts a hand-in's files wherever its program may look for them.
//!
//! Nothing says in which folder its author ran it. So the working folder has what each of the likely
//! ones has, and so do the folders above it, if the code looks there.

use super::assemble::Assembly;
use super::names::{self, Aside};
use super::{File, paths};
use crate::program::build::{Layout, Modules};

/// How many folders up a path such as `../../data` may lead.
const MAX_DEPTH: usize = 3;
/// The name of the working folder and of those above it, where there are any.
const LEVEL: &str = ".work";
/// What the copies of one program's files may come to.
const MAX_COPIES: usize = 5000;
const MAX_COPIED_BYTES: usize = 128 << 20;
/// How many strings are searched for a part of a file's name.
const MAX_HINTS: usize = 5000;
/// Words with which code reaches the folder above its working folder.
const CLIMBS: [&str; 3] = ["cwd", "getcwd", "pardir"];

/// A path under which a program may open a file of its hand-in.
struct Place {
    path: String,
    file: usize,
}

impl<'a> Assembly<'a> {
    /// Returns the data files that the code names. Those for which there is no room are `left_out`.
    pub fn place_data(&mut self, left_out: &mut Vec<usize>) -> Vec<usize> {
        let project = self.project;
        let (mut places, mut in_build, mut named) =
            (self.places_from_roots(), Vec::new(), Vec::new());
        // A file is also wherever a string says that it is, in whichever letter case.
        for (user, text) in self
            .strings()
            .filter(|(_, text)| names::could_be_path(text))
        {
            let found = project.find_path(user, text, |file| file.source.is_err());
            let Some(file) = found.filter(|file| self.rest.binary_search(file).is_ok()) else {
                continue;
            };
            let place = |path| Place { path, file };
            // Windows's path is just a name here, and Unix's is one in each of the folders above too.
            let below = if text.contains('\\') {
                text
            } else {
                text.trim_start_matches(['.', '/'])
            };
            places.extend(paths::join("", below).map(place));
            let beside = paths::join(&self.in_build(project.files[user].folder()), text);
            in_build.extend(
                beside
                    .filter(|path| paths::lies_in(path, Layout::FOLDER))
                    .map(place),
            );
            named.push(file);
        }
        named.sort_unstable();
        named.dedup();

        // Build tools put data beside what they build, and an interpreter seeks libraries there.
        let is_for_the_top = |Place { path, file }: &&Place| {
            let is_data = project.files[*file].source.is_err();
            (is_data || self.entry().is_opaque()) && !self.is_reserved(path)
        };
        let at_top = places.iter().filter(is_for_the_top);
        let depth = if places.is_empty() { 0 } else { self.depth() };
        let levels = (0..=depth)
            .rev()
            .map(|level| Some(format!("{LEVEL}/").repeat(level)));
        let copies =
            levels.flat_map(|level| places.iter().map(move |place| (level.clone(), place)));
        let copies: Vec<_> = copies
            .chain(in_build.iter().chain(at_top).map(|place| (None, place)))
            .collect();
        let (mut count, mut size) = (0, 0);
        for (level, Place { path, file }) in copies {
            let Some(bytes) = project.bytes_of(*file) else {
                continue;
            };
            (count, size) = (count + 1 + path.matches('/').count(), size + bytes.len());
            match level {
                _ if count > MAX_COPIES || size > MAX_COPIED_BYTES => left_out.push(*file),
                Some(level) => self.layout.scratch.add(&(level + path), bytes),
                None => self.layout.files.add(path, bytes),
            }
        }
        if self.layout.scratch.iter().next().is_some() {
            self.layout.working_folder = vec![LEVEL; depth].join("/");
        }
        self.layout.data = self.files_it_may_open(&named);
        named
    }

    /// The strings in its code, each with its file.
    fn strings(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let files = &self.project.files;
        let of_file = move |&at: &usize| {
            files[at]
                .outline
                .strings
                .iter()
                .map(move |text| (at, &**text))
        };
        self.gathered.iter().flat_map(of_file)
    }

    /// How many folders up its code seems to look.
    fn depth(&self) -> usize {
        let climbs = |(_, text): (_, &str)| match text {
            ".." => MAX_DEPTH,
            _ => text.matches("../").count().min(MAX_DEPTH),
        };
        let has_word = |&at: &usize| {
            CLIMBS
                .iter()
                .any(|word| self.project.files[at].outline.has_word(word))
        };
        let by_word = self.gathered.iter().any(has_word).then_some(MAX_DEPTH);
        self.strings()
            .map(climbs)
            .chain(by_word)
            .max()
            .unwrap_or_default()
    }

    /// Whether the build needs this path at its top for itself.
    fn is_reserved(&self, path: &str) -> bool {
        let is_built = match self.entry().modules {
            Some(Modules::Java) => self.entry().outline.scope.split('.').next() == Some(path),
            _ => paths::lies_in(path, "main"),
        };
        is_built || paths::lies_in(path, Layout::FOLDER) || path == "package.json"
    }

    /// Each file's path from each folder in which the program may have been run, the likeliest first.
    fn places_from_roots(&self) -> Vec<Place> {
        let files = &self.project.files;
        let all = || self.rest.iter().chain(&self.gathered[1..]).copied();
        let mut roots: Vec<_> = paths::folders_above(&self.entry().path).collect();
        for file in all()
            .map(|at| &files[at])
            .filter(|file| file.aside.is_none())
        {
            for folder in paths::folders_above(&file.path) {
                if names::is_on_search_path(names::file_name(folder)) && !roots.contains(&folder) {
                    roots.push(folder);
                }
            }
        }
        // A compiled program has no use for its code.
        let is_compiled = self.project.is_compiled(self.gathered[0]);
        let mut places = Vec::new();
        for root in roots {
            let is_below = |file: &File| file.path != root && paths::lies_in(&file.path, root);
            let wanted = all()
                .filter(|&at| is_below(&files[at]) && (files[at].source.is_err() || !is_compiled));
            places.extend(wanted.map(|file| Place {
                path: paths::below(root, &files[file].path).to_owned(),
                file,
            }));
        }
        places
    }

    /// The names of the `named` files, and of those whose stem or extension stands in a string.
    fn files_it_may_open(&self, named: &[usize]) -> Vec<String> {
        let files = &self.project.files;
        let strings = self
            .strings()
            .map(|(_, text)| text)
            .filter(|text| names::could_be_path(text));
        let short_strings = strings.take(MAX_HINTS).collect::<Vec<_>>().join("\n");
        let is_hinted = |file: &&File| {
            let (stem, extension) = file.name().split_at(names::stem(&file.path).len());
            let has = |part: &str| !part.is_empty() && short_strings.contains(part);
            file.source.is_err()
                && file.aside != Some(Aside::Leftover)
                && (has(stem) || has(extension))
        };
        let hinted = self.rest.iter().map(|&at| &files[at]).filter(is_hinted);
        let mut names = Vec::new();
        for file in named.iter().map(|&at| &files[at]).chain(hinted) {
            if !names.iter().any(|name| name == file.name()) {
                names.push(file.name().to_owned());
            }
        }
        names
    }
}
