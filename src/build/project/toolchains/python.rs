//! Python.

use super::{Assembly, names, paths};
use crate::build::Modules;
use crate::build::project::Project;
use serde_json::json;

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
        let level = |path: &str| path.len() - path.trim_start_matches('.').len();
        let is_in_package = written(self.gathered[0]).any(|path| level(path) > 0);
        // As `statistics.py` does that imports the standard module.
        let hides_a_module = written(self.gathered[0]).any(|path| path == names::stem(&entry.path));
        if !is_in_package && !hides_a_module && roots.iter().all(|root| *root == entry.folder()) {
            return None;
        }
        let path = self.saved(self.gathered[0]);
        let above = roots
            .iter()
            .find(|root| **root != entry.folder() && paths::lies_in(&entry.path, root));
        let top = above.map(|root| self.in_build(root));
        let (first, run) = if is_in_package {
            let top = top.unwrap_or_default();
            let module = paths::below(&top, &path)
                .trim_end_matches(".py")
                .replace('/', ".");
            (
                vec![top],
                format!("run_module({}, alter_sys=True", json!(module)),
            )
        } else {
            let own = roots.contains(&entry.folder()) && !hides_a_module;
            let first = own
                .then(|| self.layout.folder.clone())
                .into_iter()
                .chain(top);
            (
                first.collect(),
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
            json!(first),
            json!(last.collect::<Vec<_>>())
        ))
    }
}

impl Project<'_> {
    /// The folders that the absolute imports of the `gathered` files start from.
    pub(in crate::build::project) fn python_roots(&self, gathered: &[usize]) -> Vec<&str> {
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
