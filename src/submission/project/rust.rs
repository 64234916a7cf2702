//! Rust. A file needs its modules, and the project's own libraries that it names.

use super::{Facts, File, Project, Start, paths};
use crate::build::{Modules, Part, tokens};
use crate::submission::names;
use std::collections::BTreeSet;

const MANIFEST: &str = "Cargo.toml";
const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

/// The libraries of a Cargo project: each one's name, and its first file.
pub struct Crates(BTreeSet<(String, usize)>);

impl Crates {
    pub fn find(project: &Project<'_>) -> Self {
        let manifests = project
            .files
            .iter()
            .filter(|file| names::file_name(&file.path) == MANIFEST);
        let manifests: Vec<(&str, toml::Table)> = manifests
            .filter_map(|file| Some((file.folder(), file.manifest()?.parse().ok()?)))
            .collect();
        let text = |keys: &toml::Table, table: &str, key: &str| {
            Some(keys.get(table)?.get(key)?.as_str()?.to_owned())
        };
        let root_in = |folder: &str| {
            let (_, keys) = manifests.iter().find(|(own, _)| *own == folder)?;
            let path = text(keys, "lib", "path").unwrap_or("src/lib.rs".to_owned());
            project.at(&paths::join(folder, &path)?)
        };
        let mut crates = BTreeSet::new();
        for (folder, keys) in &manifests {
            let name = text(keys, "lib", "name").or(text(keys, "package", "name"));
            crates.extend(name.zip(root_in(folder)));
            // A dependency may go by another name than its own.
            let of_workspace = keys
                .get("workspace")
                .and_then(|table| table.get("dependencies"));
            let tables = keys.get("dependencies").into_iter().chain(of_workspace);
            for (name, keys) in tables.filter_map(toml::Value::as_table).flatten() {
                let path = keys
                    .get("path")
                    .and_then(|path| paths::join(folder, path.as_str()?));
                crates.extend(path.and_then(|path| Some((name.clone(), root_in(&path)?))));
            }
        }
        let named = crates
            .into_iter()
            .map(|(name, root)| (name.replace('-', "_"), root));
        let is_plain = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
        Self(named.filter(|(name, _)| is_plain(name)).collect())
    }
}

pub fn study(project: &Project<'_>, at: usize, crates: &Crates) -> Facts {
    let file = &project.files[at];
    let text = file.text();
    // A lifetime's quote would hide the rest of its line.
    let unquoted = text
        .replace("'\"'", "")
        .replace("'\\\"'", "")
        .replace('\'', " ");
    let words = tokens(&unquoted);
    let has_main = words.windows(3).any(|three| three == ["fn", "main", "("]);
    let mut facts = Facts {
        // A macro may write `main`.
        start: match has_main {
            true => Start::Yes,
            false if names::stem(&file.path) == "main" => Start::Maybe,
            false => Start::No,
        },
        ..Facts::default()
    };
    let is_rust = |file: &File<'_>| file.is_in(Modules::Rust);
    for three in words.windows(3) {
        if let ["mod", name, ";"] = three {
            let inner = format!("{}/{name}", names::stem(&file.path));
            let spellings =
                [&*inner, name].map(|path| [format!("{path}.rs"), format!("{path}/mod.rs")]);
            let exact = spellings
                .as_flattened()
                .iter()
                .filter_map(|path| project.at(&paths::join(file.folder(), path)?));
            let exact: Vec<_> = exact.collect();
            if exact.is_empty() {
                facts
                    .imports
                    .extend(project.find_path(at, &format!("{name}.rs"), is_rust));
            }
            facts.imports.extend(exact);
        }
    }
    // As in `#[path = "…"]` and `include!("…")`.
    for range in paths::quoted(text).filter(|range| text[range.clone()].ends_with(".rs")) {
        if let Some(found) = project.find_path(at, &text[range.clone()], is_rust) {
            facts.imports.push(found);
            facts.misleads.push((range, found));
        }
    }
    for (name, root) in &crates.0 {
        let names_it = |three: &[&str]| match three {
            [before, word, after] if word == name => {
                *before != ":" && (*after == ":" || ["use", "crate"].contains(before))
            }
            _ => false,
        };
        let is_own_module = words.windows(2).any(|pair| pair == ["mod", name]);
        if !is_own_module && words.windows(3).any(names_it) {
            facts.imports.push(*root);
        }
    }
    facts
}

/// The edition that the nearest `Cargo.toml`, or its workspace's, gives the file at `at`.
pub fn edition(project: &Project<'_>, at: usize) -> Option<String> {
    let manifests = project.manifests_above(at, |name| name == MANIFEST);
    manifests.into_iter().find_map(|(_, text)| {
        let keys: toml::Table = text.parse().ok()?;
        let of_workspace = keys.get("workspace").and_then(|table| table.get("package"));
        let mut tables = keys.get("package").into_iter().chain(of_workspace);
        let edition = tables.find_map(|table| table.get("edition")?.as_str())?;
        EDITIONS.contains(&edition).then(|| edition.to_owned())
    })
}

/// The libraries among `gathered`, each after those that it uses. `saved` names a file.
pub fn parts(
    project: &Project<'_>,
    gathered: &[usize],
    saved: &dyn Fn(usize) -> String,
) -> Vec<Part> {
    let mut used = Vec::from_iter(Crates::find(project).0);
    used.retain(|(_, root)| gathered[1..].contains(root));
    // A library's files are those of each library that it uses, and more.
    used.sort_by_cached_key(|(_, root)| project.gather(*root).len());
    let mut seen = BTreeSet::new();
    used.retain(|(name, _)| seen.insert(name.clone()));
    let part = |(name, root): (String, usize)| Part {
        name,
        sources: vec![saved(root)],
        edition: edition(project, root),
    };
    used.into_iter().map(part).collect()
}
