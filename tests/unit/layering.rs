//! The layers that `docs/architecture.md` lists are those of the code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const ARCHITECTURE: &str = include_str!("../docs/architecture.md");

/// Each module's layer, from the table rows that read "| 3 | `module` | job |".
fn documented_layers() -> BTreeMap<String, u32> {
    let mut layers = BTreeMap::new();
    for row in ARCHITECTURE.lines() {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        if let ["", layer, module, ..] = cells[..]
            && let Ok(layer) = layer.parse()
        {
            layers.insert(module.trim_matches('`').to_owned(), layer);
        }
    }
    layers
}

/// The source text of each top-level module.
fn modules() -> BTreeMap<String, String> {
    let mut modules = BTreeMap::new();
    for path in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name != "lib" && name != "main" {
            modules.insert(name.to_owned(), rust_text(&path));
        }
    }
    modules
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// All the Rust at or below `path`.
fn rust_text(path: &Path) -> String {
    if path.is_dir() {
        entries(path).iter().map(|path| rust_text(path)).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        fs::read_to_string(path).unwrap()
    } else {
        String::new()
    }
}

/// The word after each `crate::`. It is empty for `crate::{`, which would hide what is imported.
fn imports(text: &str) -> BTreeSet<&str> {
    let is_outside_a_name = |c: char| !c.is_alphanumeric() && c != '_';
    let paths = text.split("crate::").skip(1);
    paths
        .filter_map(|path| path.split(is_outside_a_name).next())
        .collect()
}

#[test]
fn each_module_imports_only_from_lower_layers() {
    let (layers, modules) = (documented_layers(), modules());
    assert_eq!(
        Vec::from_iter(layers.keys()),
        Vec::from_iter(modules.keys()),
        "the table must list every module"
    );
    for (module, text) in &modules {
        for import in imports(text) {
            let is_lower = layers
                .get(import)
                .is_some_and(|layer| *layer < layers[module]);
            assert!(
                import == module || is_lower,
                "`{module}` uses `crate::{import}`"
            );
        }
    }
}

#[test]
fn only_the_registry_of_puzzles_and_the_properties_reach_the_built_in_puzzles() {
    let mut users = modules();
    users.retain(|module, text| module != "games" && imports(text).contains("games"));
    assert_eq!(Vec::from_iter(users.keys()), ["properties", "puzzle"]);
}
