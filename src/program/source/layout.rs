//! How a contestant's files are put together, where their names alone do not say.

use crate::base::digest::Digest;
use crate::base::files::NamedFile;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What is known of a program besides its code.
#[derive(Clone, Default)]
pub struct Layout {
    /// All that lies in the build before it is compiled. The program's code is laid over it.
    pub files: Folder,
    /// The folder of the build in which the program starts, and that of its project.
    pub folder: String,
    pub project: String,
    /// Python code of ours that starts the program, where `python FILE` would not do.
    pub starter: Option<String>,
    /// What the compiler is given besides the first file. Each is tried until one compiles.
    pub attempts: Vec<Vec<String>>,
    /// After the first attempt, the linker takes only the files that it needs, the earlier first.
    pub links_as_needed: bool,
    /// Further words for the compiler, such as where headers lie.
    pub args: Vec<String>,
    /// The program's own libraries, each after those that it uses.
    pub parts: Vec<Part>,
    /// The version of the language, if the program asks for one.
    pub edition: Option<String>,
    /// What each run finds in its scratch folder, and the folder of that in which it starts.
    pub scratch: Folder,
    pub working_folder: String,
    /// The names of the files without code that the program may open, the likeliest first.
    pub data: Vec<String>,
}

/// A Go package or a Rust crate of the contestant's own.
#[derive(Clone, Debug)]
pub struct Part {
    /// What it is imported as.
    pub name: String,
    /// The files that the compiler is given.
    pub sources: Vec<String>,
    pub edition: Option<String>,
}

/// Files by their paths, of which none is the folder of another.
#[derive(Clone, Default)]
pub struct Folder(pub BTreeMap<String, Arc<[u8]>>);

impl Layout {
    /// The folder of the build that the contestant's files lie in, clear of the build's own.
    pub const FOLDER: &str = "program";

    pub(super) fn fingerprint(&self) -> Digest {
        let compiling = (&self.attempts, &self.args, &self.parts, &self.edition);
        let running = (&self.project, &self.starter, &self.working_folder);
        Digest::of([
            NamedFile::digest(&self.files.to_files()),
            NamedFile::digest(&self.scratch.to_files()),
            Digest::of([format!("{compiling:?} {running:?}")]),
        ])
    }

    /// Gives each file that has this name, in any folder and letter case, other bytes or none.
    pub fn replace_all(&mut self, name: &str, bytes: Option<&Arc<[u8]>>) {
        let has_name = |path: &str| {
            let last = path.rsplit(['/', '\\']).next();
            last.is_some_and(|last| last.eq_ignore_ascii_case(name))
        };
        for Folder(files) in [&mut self.files, &mut self.scratch] {
            let old: Vec<_> = files.extract_if(.., |path, _| has_name(path)).collect();
            files.extend(
                old.into_iter()
                    .filter_map(|one| Some((one.0, bytes?.clone()))),
            );
        }
        self.data.retain(|own| !has_name(own));
    }
}

impl Folder {
    /// Adds a file, unless its place is taken by a file or a folder.
    pub fn add(&mut self, path: &str, bytes: &Arc<[u8]>) {
        let inside = format!("{path}/");
        let next = self.0.range(inside.clone()..).next();
        let is_folder = next.is_some_and(|(other, _)| other.starts_with(&inside));
        let mut on_the_way = inside.match_indices('/').map(|(end, _)| &inside[..end]);
        if !is_folder && !on_the_way.any(|start| self.0.contains_key(start)) {
            self.0.insert(path.to_owned(), bytes.clone());
        }
    }

    pub(super) fn to_files(&self) -> Vec<NamedFile> {
        let file = |(name, bytes): (&String, &Arc<[u8]>)| NamedFile {
            name: name.clone(),
            bytes: bytes.clone(),
            is_executable: false,
        };
        self.0.iter().map(file).collect()
    }

    /// The room that it takes on a file system, in bytes.
    pub fn size(&self) -> u64 {
        const PAGE: u64 = 4096;
        let sizes = self.0.values().map(|bytes| bytes.len() as u64);
        sizes.map(|size| size.next_multiple_of(PAGE)).sum()
    }
}
