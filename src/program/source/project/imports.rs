//! The files that each language's imports lead to.

use super::names;
use super::{File, Project, paths};
use crate::program::build::syntax::Runnable;
use crate::program::build::{Modules, is_header};

/// What a path in a JavaScript import may leave out, in the order in which it is tried.
const ENDINGS: [&str; 7] = ["", ".ts", ".js", ".cjs", ".mjs", "/index.ts", "/index.js"];
/// The first parts of the import paths of Go's standard library.
const GO_STANDARD: &str = "archive bufio bytes cmp compress container context crypto database debug \
                           embed encoding errors flag fmt go hash html image index io iter log maps \
                           math mime net os path reflect regexp runtime slices sort strconv strings \
                           sync syscall testing text time unicode unique unsafe";
/// The ends of the names of Go's tests, and of its files for other systems.
const SKIPPED_BY_GO: [&str; 3] = ["_test.go", "_windows.go", "_darwin.go"];

impl Project<'_> {
    /// Each import's place in the outline of the file at `at`, with a file that it leads to.
    pub(super) fn resolve_imports(&self, at: usize) -> Vec<(usize, usize)> {
        let user = &self.files[at];
        let mut found = Vec::new();
        for (place, import) in user.outline.imports.iter().enumerate() {
            let path = &*import.path;
            let files = match user.modules {
                Some(Modules::C) => Vec::from_iter(self.included(at, path)),
                Some(Modules::Go) => self.go_package(user, path),
                Some(Modules::Javascript) => Vec::from_iter(self.required(at, path)),
                Some(Modules::Python) => self.python_modules(at, path),
                Some(Modules::Rust) => self.rust_modules(at, path),
                _ => {
                    let name = format!(
                        "{path}.{}",
                        user.name().rsplit('.').next().unwrap_or_default()
                    );
                    // A script that starts a program often has the name of its library.
                    let library = self.find_path(at, &name, |file| {
                        file.is_unit() && !file.text().starts_with("#!")
                    });
                    let names = [name, format!("{path}.pm")];
                    let any = || {
                        names
                            .iter()
                            .find_map(|name| self.find_path(at, name, |file| file.is_unit()))
                    };
                    Vec::from_iter(library.or_else(any))
                }
            };
            found.extend(files.into_iter().map(|file| (place, file)));
        }
        if user.is_in(Modules::Rust) {
            // Its own libraries need no import.
            let names_it = |name: &str| {
                let is_module = user.outline.imports.iter().any(|one| one.path == name);
                let signs = [
                    format!("{name}::"),
                    format!("use {name}"),
                    format!("crate {name}"),
                ];
                !is_module
                    && user.outline.has_word(name)
                    && signs.iter().any(|sign| user.text().contains(sign))
            };
            let used = self
                .rust_libraries()
                .into_iter()
                .filter(|(name, _)| names_it(name));
            found.extend(used.map(|(_, root)| (user.outline.imports.len(), root)));
        }
        found
    }

    /// A name in angle brackets is the system's, unless its author has a folder of headers for it.
    fn included(&self, at: usize, path: &str) -> Option<usize> {
        let (written, is_quoted) = (path.trim_start_matches('<'), !path.starts_with('<'));
        self.find_path(at, written, |file| {
            let folder = paths::leading_to(&file.path, written);
            file.is_in(Modules::C) && (is_quoted || folder.is_some_and(names::holds_headers))
        })
    }

    /// The nearest source that has a header's name, and is no program itself.
    pub(super) fn partner_of(&self, header: usize) -> Option<usize> {
        let own = Some(&self.files[header].path).filter(|path| is_header(path))?;
        let is_partner = |&at: &usize| {
            let file = &self.files[at];
            file.is_in(Modules::C)
                && file.is_unit()
                && names::stem(&file.path).eq_ignore_ascii_case(names::stem(own))
                && file.runnable() != Runnable::Yes
                && (file.aside.is_none() || file.aside == self.files[header].aside)
        };
        (0..self.files.len()).filter(is_partner).max_by_key(|&at| {
            let file = &self.files[at];
            (file.aside.is_none(), paths::nearness(own, &file.path))
        })
    }

    fn go_package(&self, user: &File, path: &str) -> Vec<usize> {
        let is_packaged = |file: &File| {
            file.is_in(Modules::Go) && file.outline.scope != "main" && !is_skipped_by_go(file)
        };
        let in_module = |manifest: &File| {
            let text = manifest
                .manifest()
                .filter(|_| manifest.name() == "go.mod")?;
            let module = text
                .lines()
                .find_map(|line| line.trim().strip_prefix("module "))?;
            let module = module.trim().trim_matches('"');
            let below = paths::lies_in(path, module).then(|| paths::below(module, path))?;
            Some((
                paths::nearness(&user.path, &manifest.path),
                paths::join(manifest.folder(), below)?,
            ))
        };
        // Without `go.mod`, it is the folder whose end is most like the path's.
        let likeness = |file: &File| {
            let ends = file.folder().rsplit('/').zip(path.rsplit('/'));
            let same = ends.take_while(|(own, named)| own == named).count();
            (same > 0 && is_packaged(file)).then(|| {
                (
                    same,
                    paths::nearness(&user.path, &file.path),
                    file.folder().to_owned(),
                )
            })
        };
        let is_own = !names::has(GO_STANDARD, path.split('/').next().unwrap_or_default());
        let folder = match self
            .named("go.mod")
            .map(|(_, file)| file)
            .filter_map(in_module)
            .max()
        {
            Some((_, folder)) => Some(folder),
            None => self
                .files
                .iter()
                .filter(|_| is_own)
                .filter_map(likeness)
                .max()
                .map(|best| best.2),
        };
        let is_inside = |file: &File| Some(file.folder()) == folder.as_deref() && is_packaged(file);
        (0..self.files.len())
            .filter(|&at| is_inside(&self.files[at]))
            .collect()
    }

    fn required(&self, at: usize, written: &str) -> Option<usize> {
        let user = &self.files[at];
        let as_json = paths::join(user.folder(), &format!("{written}.json"));
        if as_json.is_some_and(|path| self.at(&path).is_some()) {
            return None;
        }
        let fits = |file: &File| {
            file.is_in(Modules::Javascript) && (user.is_typescript() || !file.is_typescript())
        };
        let find = |written: &str| {
            let stem = written.strip_suffix(".js").filter(|_| user.is_typescript());
            let stem = stem.unwrap_or(written).trim_end_matches('/');
            let spellings = ENDINGS.map(|ending| format!("{stem}{ending}"));
            let exact = spellings
                .iter()
                .filter_map(|path| self.at(&paths::join(user.folder(), path)?));
            // A lone `index` would fit any folder.
            let folder = |path| names::file_name(names::folder(path)).to_lowercase();
            let nearest = spellings.iter().filter_map(|path| {
                let found = self.find_path(at, path, fits)?;
                (names::stem(path) != "index" || folder(path) == folder(&self.files[found].path))
                    .then_some(found)
            });
            exact.chain(nearest).find(|&found| fits(&self.files[found]))
        };
        // `tsconfig.json` may give folders names such as `@/`, which only the compiler knows.
        let may_be_path = written.starts_with('.')
            || names::stem(written) != names::file_name(written)
            || (user.is_typescript() && written.contains('/') && !written.starts_with("node:"));
        let aliased = self.aliases(written).into_iter();
        let mut paths = aliased.map(|path| paths::relative(user.folder(), &path));
        paths
            .find_map(|path| find(&path))
            .or_else(|| find(written).filter(|_| may_be_path))
    }

    /// The paths that a name may stand for in a `package.json` or a `tsconfig.json`. Those may have
    /// comments, so only their quoted texts are read.
    fn aliases(&self, written: &str) -> Vec<String> {
        let is_manifest = |file: &&File| {
            let name = file.name();
            written.starts_with(['#', '@', '~'])
                && (name == "package.json"
                    || (name.starts_with("tsconfig") && name.ends_with(".json")))
        };
        let mut found = Vec::new();
        for manifest in self.files.iter().filter(is_manifest) {
            let text = manifest.manifest().unwrap_or_default();
            let texts: Vec<_> = text.split('"').skip(1).step_by(2).collect();
            for pair in texts.windows(2) {
                let rest = pair[0]
                    .strip_suffix('*')
                    .and_then(|start| written.strip_prefix(start));
                let meant = match (pair, rest) {
                    (["name", name], _) if *name == written => {
                        vec!["src/index".into(), "index".into()]
                    }
                    ([key, path], _) if *key == written => vec![(*path).to_owned()],
                    ([_, path], Some(rest)) => vec![path.replace('*', rest)],
                    _ => Vec::new(),
                };
                found.extend(
                    meant
                        .iter()
                        .filter_map(|path| paths::join(manifest.folder(), path)),
                );
            }
        }
        found
    }

    /// The module that `dotted` names, and the folder from which it has that name.
    pub(super) fn python_module(&self, at: usize, dotted: &str) -> Option<(usize, &str)> {
        let user = &self.files[at];
        let name = dotted.trim_start_matches('.');
        let path = match dotted.len() - name.len() {
            0 => name.replace('.', "/"),
            level => paths::join(
                user.folder(),
                &("../".repeat(level - 1) + &name.replace('.', "/")),
            )?,
        };
        let rank = |(other, file): (usize, &File)| {
            let module = file
                .path
                .strip_suffix("/__init__.py")
                .or(file.path.strip_suffix(".py"))?;
            let root = paths::leading_to(module, &path)
                .filter(|root| name == dotted || root.is_empty())?;
            let rank = (
                paths::lies_in(&user.path, root),
                file.aside.is_none(),
                root.len(),
            );
            (other != at).then_some((rank, paths::nearness(&user.path, &file.path), other))
        };
        let ((.., root_length), _, found) = self
            .named(&format!("{}.py", names::file_name(&path)))
            .chain(self.named("__init__.py"))
            .filter_map(rank)
            .max()?;
        Some((found, &self.files[found].path[..root_length]))
    }

    /// Each package on the way to a module is run before it.
    fn python_modules(&self, at: usize, dotted: &str) -> Vec<usize> {
        let Some((module, root)) = self.python_module(at, dotted) else {
            return Vec::new();
        };
        let packages =
            paths::folders_above(&self.files[module].path).filter(|one| one.len() > root.len());
        let first_files = packages.filter_map(|folder| self.at(&format!("{folder}/__init__.py")));
        first_files.chain([module]).collect()
    }

    fn rust_modules(&self, at: usize, name: &str) -> Vec<usize> {
        let user = &self.files[at];
        let inner = format!("{}/{name}", names::stem(&user.path));
        let spellings =
            [&*inner, name].map(|path| [format!("{path}.rs"), format!("{path}/mod.rs")]);
        let mut exact = spellings.as_flattened().iter();
        let exact = exact.find_map(|path| self.at(&paths::join(user.folder(), path)?));
        Vec::from_iter(
            exact.or_else(|| self.find_path(at, &spellings[1][0], |file| file.is_unit())),
        )
    }

    /// The libraries of a Cargo project: each one's name, and its first file.
    pub(super) fn rust_libraries(&self) -> Vec<(String, usize)> {
        let manifests = self.files.iter().filter(|file| file.name() == "Cargo.toml");
        let manifests: Vec<(&str, toml::Table)> = manifests
            .filter_map(|file| Some((file.folder(), file.manifest()?.parse().ok()?)))
            .collect();
        let text = |keys: &toml::Table, table: &str, key: &str| {
            Some(keys.get(table)?.get(key)?.as_str()?.to_owned())
        };
        let root_in = |folder: &str| {
            let (_, keys) = manifests.iter().find(|(own, _)| *own == folder)?;
            let path = text(keys, "lib", "path").unwrap_or("src/lib.rs".to_owned());
            self.at(&paths::join(folder, &path)?)
        };
        let mut crates = Vec::new();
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
        crates
            .iter_mut()
            .for_each(|(name, _)| *name = name.replace('-', "_"));
        crates.retain(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'));
        crates.sort_unstable();
        crates.dedup_by(|later, first| later.0 == first.0);
        crates
    }
}

/// Whether `go build` would pass a file over.
pub fn is_skipped_by_go(file: &File) -> bool {
    let mut lines = file
        .text()
        .lines()
        .take_while(|line| !line.starts_with("package "));
    file.name().starts_with('_')
        || names::file_name(file.folder()).starts_with('_')
        || SKIPPED_BY_GO.iter().any(|end| file.name().ends_with(end))
        || lines.any(|line| ["//go:build ignore", "//go:build windows"].contains(&line.trim_end()))
}
