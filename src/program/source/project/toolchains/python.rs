//! Python.

use super::{Assembly, File, names, paths};
use crate::program::build::Modules;
use crate::program::build::project::Project;
use serde_json::json;

/// Standard modules that others import, and that a solution is likely to be named like.
const STANDARD: &str = "array calendar code copy enum fractions heapq keyword numbers operator queue \
                        random select string token types";

impl Assembly<'_> {
    /// A file that starts a Python program as its author's tools did, unless `python FILE` does that.
    pub fn python_starter(&self) -> Option<String> {
        let entry = Some(self.entry()).filter(|entry| entry.is_in(Modules::Python))?;
        let roots = self.project.python_roots(self.gathered);
        let written = |at: usize| {
            self.project.files[at]
                .outline
                .imports
                .iter()
                .map(|one| &*one.path)
        };
        let is_in_package = written(self.gathered[0]).any(|path| level(path) > 0);
        let stem = names::stem(&entry.path);
        let hides_a_module =
            names::has(STANDARD, stem) || written(self.gathered[0]).any(|path| path == stem);
        if !is_in_package && !hides_a_module && roots.iter().all(|root| *root == entry.folder()) {
            return None;
        }
        let path = self.saved(self.gathered[0]);
        let (first, run) = if is_in_package {
            let top = self.above_package(&roots);
            let module = paths::below(top, &path)
                .trim_end_matches(".py")
                .replace('/', ".");
            (
                Some(top),
                format!("run_module({}, alter_sys=True", json!(module)),
            )
        } else {
            let is_first = roots.contains(&entry.folder()) && !hides_a_module;
            (
                is_first.then_some(&*self.layout.folder),
                format!("run_path(os.path.join(here, {})", json!(path)),
            )
        };
        // No file in these hides a standard module.
        let last = [entry.folder()]
            .into_iter()
            .chain(roots)
            .map(|root| self.in_build(root));
        Some(format!(
            "import os, runpy, sys\n\
             here = os.path.dirname(os.path.abspath(__file__))\n\
             sys.path[:1] = [os.path.join(here, folder) for folder in {}]\n\
             sys.path += [os.path.join(here, folder) for folder in {}]\n\
             runpy.{run}, run_name='__main__')\n",
            json!(Vec::from_iter(first)),
            json!(last.collect::<Vec<_>>())
        ))
    }

    /// The folder of the build from which `python -m` reaches all that the program imports.
    fn above_package(&self, roots: &[&str]) -> &str {
        let files = self.gathered.iter().map(|&at| &self.project.files[at]);
        let reached = |file: &File| {
            let most = file
                .outline
                .imports
                .iter()
                .map(|one| level(&one.path))
                .max();
            let path = self.in_build(&file.path);
            Some(
                paths::folders_above(&path)
                    .nth(most.filter(|&most| most > 0)?)?
                    .len(),
            )
        };
        let own = &self.layout.folder;
        let roots = roots
            .iter()
            .map(|root| self.in_build(root))
            .filter(|root| paths::lies_in(own, root));
        let length = files
            .filter_map(reached)
            .chain(roots.map(|root| root.len()))
            .min();
        let mut above = paths::folders_above(own);
        above
            .find(|folder| Some(folder.len()) <= length)
            .unwrap_or_default()
    }
}

/// How many dots an import starts with.
fn level(path: &str) -> usize {
    path.len() - path.trim_start_matches('.').len()
}

impl Project<'_> {
    /// The folders that the absolute imports of the `gathered` files start from.
    pub(in crate::program::build::project) fn python_roots(&self, gathered: &[usize]) -> Vec<&str> {
        let mut roots = Vec::new();
        for &at in gathered
            .iter()
            .filter(|&&at| self.files[at].is_in(Modules::Python))
        {
            let absolute = self.files[at]
                .outline
                .imports
                .iter()
                .filter(|one| !one.path.starts_with('.'));
            for (_, root) in absolute.filter_map(|one| self.python_module(at, &one.path)) {
                if !roots.contains(&root) {
                    roots.push(root);
                }
            }
        }
        roots
    }
}
