//! Rust.

use super::Assembly;
use crate::program::build::Part;

const RUST_EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

impl Assembly<'_> {
    pub(super) fn for_rust(&mut self) {
        let project = self.project;
        let edition = |at: usize| {
            project
                .above(&project.files[at], "Cargo.toml")
                .into_iter()
                .find_map(|file| {
                    let keys: toml::Table = file.manifest()?.parse().ok()?;
                    let of_workspace = keys.get("workspace").and_then(|table| table.get("package"));
                    let mut tables = keys.get("package").into_iter().chain(of_workspace);
                    let edition = tables.find_map(|table| table.get("edition")?.as_str())?;
                    RUST_EDITIONS.contains(&edition).then(|| edition.to_owned())
                })
        };
        self.layout.edition = edition(self.gathered[0]);
        let mut used = project.rust_libraries();
        used.retain(|(_, root)| self.gathered[1..].contains(root));
        // A library's files are those of each library that it uses, and more.
        used.sort_by_cached_key(|(_, root)| project.gather(*root).len());
        for (name, root) in used {
            self.layout.parts.push(Part {
                name,
                sources: vec![self.saved(root)],
                edition: edition(root),
            });
        }
    }
}
