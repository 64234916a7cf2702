//! Rust.

use super::{Assembly, File, Part, Project, paths};
use itertools::Itertools;
use serde_json::Value;

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

/// The file that `mod name;` in `user` means.
pub fn module<'p>(project: &'p Project<'_>, user: &File, name: &str) -> Option<&'p File> {
    let places = [format!("{}/{name}", user.stem()), name.to_owned()];
    let spellings = places.map(|path| [format!("{path}.rs"), format!("{path}/mod.rs")]);
    (spellings.as_flattened().iter())
        .find_map(|path| project.file_at(user.folder(), path))
        .or_else(|| project.find_path(user, &format!("{name}.rs"), File::is_unit))
}

/// The first files of the project's own libraries that `user` has the names of.
pub fn libraries_named_by<'p>(project: &'p Project<'_>, user: &File) -> Vec<&'p File> {
    let named = libraries(project).into_iter().filter(|(name, _)| {
        let signs = [
            format!("{name}::"),
            format!("use {name}"),
            format!("crate {name}"),
        ];
        !user.written_imports().contains(&&**name)
            && user.outline.has_word(name)
            && signs.iter().any(|sign| user.text().contains(sign))
    });
    named.map(|(_, root)| root).collect()
}

pub fn instruct(program: &mut Assembly<'_>) {
    let project = program.project;
    let edition = |file| {
        project.above(file, "Cargo.toml").find_map(|manifest| {
            let keys = keys(manifest)?;
            let own = keys["package"]["edition"].as_str();
            let edition = own.or(keys["workspace"]["package"]["edition"].as_str())?;
            EDITIONS.contains(&edition).then(|| edition.to_owned())
        })
    };
    program.layout.edition = edition(program.entry);
    let mut used = libraries(project);
    used.retain(|(_, root)| program.code[1..].contains(root));
    // A library's files are those of each library that it uses, and more.
    used.sort_by_cached_key(|(_, root)| project.gather(root.at).len());
    for (name, root) in used {
        program.layout.parts.push(Part {
            name,
            sources: vec![program.saved(root)],
            edition: edition(root),
        });
    }
}

/// The libraries of a Cargo project: each one's name, and its first file.
fn libraries<'p>(project: &'p Project<'_>) -> Vec<(String, &'p File)> {
    let manifests = project.named("Cargo.toml");
    let manifests = Vec::from_iter(manifests.filter_map(|one| Some((one.folder(), keys(one)?))));
    let mut crates = Vec::new();
    for (folder, keys) in &manifests {
        let own = (keys["lib"]["name"].as_str()).or(keys["package"]["name"].as_str());
        crates.extend(own.zip(Some(folder.to_string())));
        // A dependency may go by another name than its own.
        let tables = [&keys["dependencies"], &keys["workspace"]["dependencies"]];
        for (name, keys) in tables.into_iter().filter_map(Value::as_object).flatten() {
            let path = (keys["path"].as_str()).and_then(|path| paths::join(folder, path));
            crates.extend(Some(&**name).zip(path));
        }
    }
    let found = crates.into_iter().filter_map(|(name, folder)| {
        let (_, keys) = manifests.iter().find(|(own, _)| *own == folder)?;
        let root = keys["lib"]["path"].as_str().unwrap_or("src/lib.rs");
        let root = project.file_at(&folder, root)?;
        let is_word = name
            .chars()
            .all(|c| c.is_alphanumeric() || "-_".contains(c));
        is_word.then(|| (name.replace('-', "_"), root))
    });
    let found = found.sorted_by_key(|(name, root)| (name.clone(), root.at));
    found.dedup_by(|one, next| one.0 == next.0).collect()
}

/// As JSON, where a missing key is null at any depth.
fn keys(manifest: &File) -> Option<Value> {
    toml::from_str(&manifest.manifest()?).ok()
}
