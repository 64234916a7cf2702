//! Go.

use super::{Assembly, paths};
use crate::base::files::NamedFile;
use crate::program::build::Part;
use crate::program::build::project::imports;
use serde_json::json;

impl Assembly<'_> {
    pub(super) fn for_go(&mut self) {
        let folder = self.entry().folder();
        self.compile_together(|file| file.folder() == folder && !imports::is_skipped_by_go(file));
        let files = &self.project.files;
        let own: Vec<_> = self
            .gathered
            .iter()
            .copied()
            .filter(|&at| files[at].folder() == folder)
            .collect();
        self.layout.args = Vec::from_iter(self.embed_for_go(&own));
        let mut packages: Vec<(&str, Vec<usize>)> = Vec::new();
        for user in self.gathered.iter().map(|&at| &files[at]) {
            for same in user.imports.chunk_by(|left, right| left.0 == right.0) {
                let path = &*user.outline.imports[same[0].0].path;
                if packages.iter().all(|(other, _)| *other != path) {
                    packages.push((path, same.iter().map(|&(_, at)| at).collect()));
                }
            }
        }
        // A package's files are those of each package that it imports, and more.
        packages.sort_by_cached_key(|(_, own)| {
            let all = own.iter().flat_map(|&at| self.project.gather(at));
            all.collect::<std::collections::BTreeSet<_>>().len()
        });
        for (path, own) in packages {
            let sources = self
                .embed_for_go(&own)
                .into_iter()
                .chain(self.all_saved(own))
                .collect();
            self.layout.parts.push(Part {
                name: path.to_owned(),
                sources,
                edition: None,
            });
        }
    }

    /// The flag that gives the `//go:embed` lines of one package their files, if it has any.
    fn embed_for_go(&mut self, package: &[usize]) -> Option<String> {
        let files = &self.project.files;
        let folder = files[package[0]].folder();
        let lines = package.iter().flat_map(|&at| files[at].text().lines());
        let written =
            lines.filter_map(|line| shlex::split(line.trim().strip_prefix("//go:embed ")?));
        let mut settings = json!({"Patterns": {}, "Files": {}});
        for written in written.flatten() {
            let pattern = glob::Pattern::new(written.trim_start_matches("all:")).ok()?;
            let mut found = Vec::new();
            for &at in self
                .rest
                .iter()
                .filter(|&&at| paths::lies_in(&files[at].path, folder))
            {
                let name = paths::below(folder, &files[at].path);
                if paths::folders_above(name)
                    .chain([name])
                    .any(|part| pattern.matches(part))
                {
                    settings["Files"][name] = self.saved(at).into();
                    found.push(name);
                }
            }
            settings["Patterns"][&written] = found.into();
        }
        let name = format!("main.embed-{}.json", package[0]);
        (settings["Patterns"] != json!({})).then(|| {
            self.added.push(NamedFile::new(&name, settings.to_string()));
            format!("-embedcfg={name}")
        })
    }
}
