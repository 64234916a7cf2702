//! Puts a hand-in's files wherever its program may look for them.
//!
//! Nothing says in which folder its author ran it. So the working folder has what each of the likely
//! ones has, and so do the folders above it, if the code looks there.

use super::assemble::Assembly;
use super::names::{self, Aside};
use super::{File, paths};
use crate::program::languages::Modules;
use crate::program::source::Layout;
use itertools::{Itertools, iproduct};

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
type Place<'a> = (String, &'a File);

impl<'a> Assembly<'a> {
    /// Returns the data files that the code names. Those for which there is no room are left out.
    pub fn place_data(&mut self) -> Vec<&'a File> {
        let mut places = self.places_from_roots();
        let (mut in_build, mut named) = (Vec::new(), Vec::new());
        // A file is also wherever a string says that it is, in whichever letter case.
        for (user, text) in self.strings().filter(|one| names::could_be_path(one.1)) {
            let found = self.project.find_path(user, text, File::is_data);
            let Some(file) = found.filter(|file| self.rest.contains(file)) else {
                continue;
            };
            // Windows's path is just a name here, and Unix's is one in each of the folders above too.
            let below = match text.contains('\\') {
                true => text,
                false => text.trim_start_matches(['.', '/']),
            };
            places.extend(paths::join("", below).zip(Some(file)));
            let beside = paths::join(&self.in_build(user.folder()), text);
            in_build.extend(
                beside
                    .filter(|path| paths::lies_in(path, Layout::FOLDER))
                    .zip(Some(file)),
            );
            named.push(file);
        }
        named.sort_by_key(|file| file.at);
        // Build tools put data beside what they build, and an interpreter seeks libraries there.
        let at_top = places.iter().filter(|(path, file)| {
            (file.is_data() || self.entry.is_opaque()) && !self.is_reserved(path)
        });
        in_build.extend(at_top.cloned());

        let depth = if places.is_empty() { 0 } else { self.depth() };
        let in_scratch = iproduct!((0..=depth).rev().map(Some), &places);
        let (mut count, mut size) = (0, 0);
        for (level, (path, file)) in in_scratch.chain(iproduct!([None], &in_build)) {
            let Some(bytes) = self.project.bytes_of(file) else {
                continue;
            };
            (count, size) = (count + 1 + path.matches('/').count(), size + bytes.len());
            match level.map(|level| format!("{LEVEL}/").repeat(level)) {
                _ if count > MAX_COPIES || size > MAX_COPIED_BYTES => self.left_out.push(file),
                Some(folder) => self.layout.scratch.add(&(folder + path), bytes),
                None => self.layout.files.add(path, bytes),
            }
        }
        if !self.layout.scratch.0.is_empty() {
            self.layout.working_folder = vec![LEVEL; depth].join("/");
        }
        let may_open = named.iter().copied().chain(self.hinted_files());
        self.layout.data = may_open.map(|one| one.name().to_owned()).unique().collect();
        named
    }

    /// How many folders up its code seems to look.
    fn depth(&self) -> usize {
        if CLIMBS.iter().any(|word| self.has_word(word)) || self.strings().any(|one| one.1 == "..")
        {
            return MAX_DEPTH;
        }
        let climbs = self.strings().map(|(_, text)| text.matches("../").count());
        climbs.max().unwrap_or_default().min(MAX_DEPTH)
    }

    /// Whether the build needs this path at its top for itself.
    fn is_reserved(&self, path: &str) -> bool {
        let is_built = match self.entry.modules {
            Some(Modules::Java) => self.entry.outline.scope.split('.').next() == Some(path),
            _ => paths::lies_in(path, "main"),
        };
        is_built || paths::lies_in(path, Layout::FOLDER) || path == "package.json"
    }

    /// Each file's path from each folder in which the program may have been run, the likeliest first.
    fn places_from_roots(&self) -> Vec<Place<'a>> {
        let mut files = [&self.rest, &self.code[1..]].concat();
        let searched = (files.iter().filter(|file| file.aside.is_none()))
            .flat_map(|file| paths::folders_above(&file.path))
            .filter(|folder| names::is_on_search_path(names::file_name(folder)));
        let roots = paths::folders_above(&self.entry.path).chain(searched);
        let roots = roots.unique().collect_vec();
        // A compiled program has no use for its code.
        files.retain(|file| file.is_data() || !self.project.is_compiled(self.entry));
        let places = iproduct!(roots, files).filter_map(|(root, file)| {
            let path = paths::below(root, &file.path).filter(|path| !path.is_empty())?;
            Some((path.to_owned(), file))
        });
        places.collect()
    }

    /// The data files whose stem or extension stands in a string.
    fn hinted_files(&self) -> Vec<&'a File> {
        let strings = self.strings().map(|(_, text)| text);
        let strings = strings.filter(|text| names::could_be_path(text));
        let strings = strings.take(MAX_HINTS).join("\n");
        let has = |part: &str| !part.is_empty() && strings.contains(part);
        let mut files = self.rest.clone();
        files.retain(|file| {
            let (stem, extension) = file.name().split_at(file.stem().len());
            file.is_data() && file.aside != Some(Aside::Leftover) && (has(stem) || has(extension))
        });
        files
    }
}
