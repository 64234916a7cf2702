//! Go. A file needs the packages that it imports, and the files beside it that declare what it
//! names: two programs often share one folder.

use super::{Facts, File, Project, Start, paths};
use crate::build::{Modules, Part, tokens};
use crate::submission::names::{self, Aside};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// The first parts of the standard library's longer import paths.
const STANDARD: &str = "archive compress container crypto database debug encoding go hash html \
                        image index io log math mime net os path regexp runtime sync testing text \
                        time unicode";

pub fn study(project: &Project<'_>, at: usize) -> Facts {
    let file = &project.files[at];
    let mut facts = Facts::default();
    let mut is_in_group = false;
    for line in file.text().lines() {
        let words = tokens(line);
        match words[..] {
            ["package", name, ..] if facts.scope.is_empty() => name.clone_into(&mut facts.scope),
            [")"] if line.starts_with(')') => is_in_group = false,
            _ if is_in_group => facts.defines.extend(names_at_start(&words)),
            _ if line.starts_with(char::is_whitespace) => {}
            ["var" | "const" | "type", "(", ..] => is_in_group = !words.contains(&")"),
            ["func" | "var" | "const" | "type", ref rest @ ..] => {
                facts.defines.extend(names_at_start(rest))
            }
            _ => {}
        }
    }
    let has_main = facts.defines.remove("main") && facts.scope == "main";
    facts.start = if has_main { Start::Yes } else { Start::No };
    let words = tokens(file.text()).into_iter();
    let firsts = words.filter_map(|token| token.trim_start_matches("...").split('.').next());
    facts.mentions = firsts.map(str::to_owned).collect();
    facts.mentions.retain(|name| !facts.defines.contains(name));
    for (_, folder) in imports(project, at) {
        let own = (0..project.files.len()).filter(|&at| is_of_package(&project.files[at], &folder));
        facts.imports.extend(own);
    }
    facts
}

/// `a` and `b`, of `a, b = 1, 2`.
fn names_at_start(words: &[&str]) -> Vec<String> {
    let mut names = Vec::new();
    for pair in words
        .chunks(2)
        .take_while(|pair| pair[0].starts_with(char::is_alphabetic))
    {
        names.push(pair[0].to_owned());
        if pair.get(1) != Some(&",") {
            break;
        }
    }
    names
}

/// Whether `go build` would pass a file over.
pub fn is_ignored(file: &File<'_>) -> bool {
    let name = names::file_name(&file.path);
    let is_marked = || {
        file.text()
            .lines()
            .any(|line| line.trim_end() == "//go:build ignore")
    };
    file.is_in(Modules::Go) && (name.starts_with('_') || name.ends_with("_test.go") || is_marked())
}

fn is_of_package(file: &File<'_>, folder: &str) -> bool {
    let is_program = || tokens(file.text()).starts_with(&["package", "main"]);
    file.is_in(Modules::Go) && file.folder() == folder && !is_ignored(file) && !is_program()
}

/// The import path and the folder of each of the project's own packages that a file imports.
fn imports(project: &Project<'_>, at: usize) -> Vec<(String, String)> {
    let text = project.files[at].text();
    let heading = &text[..text.find("\nfunc ").unwrap_or(text.len())];
    // A `replace` line may lead to a module that lies elsewhere in the project.
    let mut manifests: Vec<_> = project
        .files
        .iter()
        .filter(|file| names::file_name(&file.path) == "go.mod")
        .collect();
    manifests.sort_by_key(|file| Reverse(paths::nearness(&project.files[at].path, &file.path)));
    let modules: Vec<_> = manifests
        .iter()
        .filter_map(|file| Some((file.folder(), file.manifest()?)))
        .collect();
    let in_module = |path: &str| {
        modules.iter().find_map(|(folder, manifest)| {
            let module = manifest
                .lines()
                .find_map(|line| line.trim().strip_prefix("module "))?;
            let module = module.trim().trim_matches('"');
            paths::lies_in(path, module).then(|| paths::join(folder, &path[module.len()..]))?
        })
    };
    // Without `go.mod`, it is the folder whose end is most like the path's.
    let by_name = |path: &str| {
        let (first, _) = path.split_once('/')?;
        let likeness = |file: &File<'_>| {
            let ends = file.folder().rsplit('/').zip(path.rsplit('/'));
            let same = ends.take_while(|(own, named)| own == named).count();
            (same, paths::nearness(&project.files[at].path, &file.path))
        };
        let packages = project
            .files
            .iter()
            .filter(|file| is_of_package(file, file.folder()));
        let best = packages
            .max_by_key(|file| likeness(file))
            .filter(|file| likeness(file).0 > 0)?;
        STANDARD
            .split(' ')
            .all(|name| name != first)
            .then(|| best.folder().to_owned())
    };
    let mut found = Vec::new();
    for path in paths::quoted(heading).map(|range| &heading[range]) {
        if let Some(folder) = in_module(path).or_else(|| by_name(path))
            && project
                .files
                .iter()
                .any(|file| is_of_package(file, &folder))
        {
            found.push((path.to_owned(), folder));
        }
    }
    found
}

/// Makes a type's file need the files beside it that have its methods, and a `main` those that have
/// an `init`.
pub fn join_methods(project: &mut Project<'_>) {
    let mut pairs = Vec::new();
    let is_helper = |file: &File<'_>| {
        file.is_in(Modules::Go)
            && file.start() != Start::Yes
            && !is_ignored(file)
            && file.aside != Some(Aside::OldCopy)
    };
    for (helper, file) in project
        .files
        .iter()
        .enumerate()
        .filter(|(_, file)| is_helper(file))
    {
        let methods = file
            .text()
            .lines()
            .filter_map(|line| line.strip_prefix("func ("));
        let receivers =
            methods.filter_map(|rest| rest.split([')', '[']).next()?.rsplit([' ', '*']).next());
        let receivers: BTreeSet<_> = receivers.collect();
        for (at, other) in project.files.iter().enumerate() {
            let has_type = receivers
                .iter()
                .any(|name| other.facts.defines.contains(*name));
            let runs_init = other.start() == Start::Yes && file.facts.defines.contains("init");
            if other.is_in(Modules::Go)
                && other.folder() == file.folder()
                && (has_type || runs_init)
            {
                pairs.push((at, helper));
            }
        }
    }
    for (at, helper) in pairs {
        project.files[at].facts.imports.push(helper);
    }
}

/// The packages among `gathered`, each after those that it imports. `saved` names a file.
pub fn parts(
    project: &Project<'_>,
    gathered: &[usize],
    saved: &dyn Fn(usize) -> String,
) -> Vec<Part> {
    let mut ordering = Ordering {
        project,
        seen: Vec::new(),
        packages: Vec::new(),
    };
    for &at in gathered {
        ordering.visit(at);
    }
    let part = |(name, files): (String, Vec<usize>)| Part {
        name,
        sources: files.into_iter().map(saved).collect(),
        edition: None,
    };
    ordering.packages.into_iter().map(part).collect()
}

struct Ordering<'p, 'a> {
    project: &'p Project<'a>,
    seen: Vec<String>,
    /// Each import path, with its files.
    packages: Vec<(String, Vec<usize>)>,
}

impl Ordering<'_, '_> {
    fn visit(&mut self, at: usize) {
        let all = &self.project.files;
        for (path, folder) in imports(self.project, at) {
            if !self.seen.contains(&path) {
                self.seen.push(path.clone());
                let files: Vec<_> = (0..all.len())
                    .filter(|&at| is_of_package(&all[at], &folder))
                    .collect();
                for &file in &files {
                    self.visit(file);
                }
                self.packages.push((path, files));
            }
        }
    }
}
