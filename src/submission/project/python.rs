//! Python. A file needs the modules that it imports, wherever its author's tools found them.

use super::{Facts, Project, Start, paths};
use crate::build::Modules;
use crate::submission::names;
use std::collections::BTreeSet;

/// The standard modules that a file of the contestant's is likely to be named like. Such a file
/// hides one only from the files beside it.
const STANDARD: &str = "abc array bisect cmd code collections copy dataclasses decimal enum \
                        fractions functools heapq io itertools json logging math numbers operator \
                        os parser pprint profile queue random re select statistics string struct \
                        sys test time token tokenize trace types typing unittest";

/// One module that an import may name.
struct Import {
    /// How many dots it starts with.
    level: usize,
    /// Its names, with `/` between them.
    path: String,
}

pub fn study(project: &Project<'_>, at: usize) -> Facts {
    let file = &project.files[at];
    let mut facts = Facts {
        start: start(&file.path, file.text()),
        ..Facts::default()
    };
    for Import { level, path } in imports(file.text()) {
        let found = match level {
            0 => find_absolute(project, at, &path),
            _ => find_relative(project, at, level, &path),
        };
        if let Some((root, module)) = found {
            // Each package on the way to a module is run before it.
            let mut folder = project.files[module].folder();
            while folder.len() > root.len() {
                facts
                    .imports
                    .extend(project.at(&format!("{folder}/__init__.py")));
                folder = names::folder(folder);
            }
            facts.imports.push(module);
            if level == 0 {
                facts.roots.insert(root);
            }
        }
    }
    facts
}

fn find_relative(
    project: &Project<'_>,
    at: usize,
    level: usize,
    path: &str,
) -> Option<(String, usize)> {
    let package = paths::join(project.files[at].folder(), &"../".repeat(level - 1))?;
    let module = paths::join(&package, path)?;
    let spellings = [format!("{module}.py"), paths::join(&module, "__init__.py")?];
    let found = spellings.iter().find_map(|path| project.at(path))?;
    Some((names::folder(&package).to_owned(), found))
}

/// The module that `path` names, and the folder from which it has that name.
fn find_absolute(project: &Project<'_>, at: usize, path: &str) -> Option<(String, usize)> {
    let user = &project.files[at];
    let first = path.split('/').next().unwrap_or_default();
    let is_standard = STANDARD.split(' ').any(|name| name == first);
    let mut found = Vec::new();
    for (other, file) in project.files.iter().enumerate() {
        let module = file
            .path
            .strip_suffix("/__init__.py")
            .or(file.path.strip_suffix(".py"));
        let root = module.and_then(|module| module.strip_suffix(path));
        let root = root.and_then(|root| root.strip_suffix('/').or(root.is_empty().then_some("")));
        if let Some(root) = root.filter(|root| !is_standard || *root == user.folder())
            && other != at
            && file.is_in(Modules::Python)
        {
            let rank = (
                paths::lies_in(&user.path, root),
                file.aside.is_none(),
                paths::nearness(&user.path, root),
            );
            found.push((rank, root, other));
        }
    }
    let (_, root, module) = found.into_iter().max()?;
    Some((root.to_owned(), module))
}

/// The statements of a source, without comments, and with each in brackets on one line.
fn statements(text: &str) -> Vec<String> {
    let mut statements = Vec::new();
    let mut is_continued = false;
    for line in text
        .lines()
        .map(|line| line.split('#').next().unwrap_or_default())
    {
        match statements.last_mut().filter(|_| is_continued) {
            Some(last) => *last += line,
            None => statements.extend(line.split(';').map(|one| one.trim().to_owned())),
        }
        let last: &str = statements.last().map_or("", String::as_str);
        let is_open = last.contains('(') && !last.contains(')');
        is_continued = last.starts_with("from ") && (is_open || last.trim_end().ends_with('\\'));
    }
    statements
}

fn imports(text: &str) -> Vec<Import> {
    let mut found = Vec::new();
    let mut add = |dotted: &str| {
        let name = dotted.trim_start_matches('.');
        found.push(Import {
            level: dotted.len() - name.len(),
            path: name.replace('.', "/"),
        });
    };
    let firsts = |list: &str| -> Vec<String> {
        let list = list.replace(['(', ')', '\\'], " ");
        list.split(',')
            .filter_map(|one| Some(one.split_whitespace().next()?.to_owned()))
            .collect()
    };
    for statement in statements(text) {
        // It may follow `try:` or `else:` on one line.
        let statement = statement.rsplit(": ").next().unwrap_or_default();
        if let Some(list) = statement.strip_prefix("import ") {
            firsts(list).iter().for_each(|module| add(module));
        } else if let Some((module, list)) = statement
            .strip_prefix("from ")
            .and_then(|rest| rest.split_once(" import"))
        {
            let module = module.trim();
            add(module);
            let dot = if module.ends_with('.') { "" } else { "." };
            firsts(list)
                .iter()
                .for_each(|name| add(&format!("{module}{dot}{name}")));
        } else if statement.contains("import_module(") || statement.contains("__import__(") {
            paths::quoted(statement).for_each(|range| add(&statement[range]));
        }
    }
    found
}

/// Whether a source does anything at its top level but define and assign.
fn start(path: &str, text: &str) -> Start {
    const ACTS: [&str; 5] = ["if __name__", "for ", "while ", "with ", "print"];
    let is_call = |line: &str| {
        let callee = line.split_once('(').map_or("", |(callee, _)| callee);
        let is_name = !callee.is_empty()
            && callee
                .chars()
                .all(|c| c.is_alphanumeric() || "_.".contains(c));
        is_name && !callee.starts_with("sys.path") && !callee.starts_with("sys.set")
    };
    let acts = |line: &str| ACTS.iter().any(|word| line.starts_with(word)) || is_call(line);
    if text.lines().any(acts) {
        Start::Yes
    } else if names::file_name(path) == "__init__.py" {
        Start::No
    } else {
        Start::Maybe
    }
}

/// The folders that the gathered files' imports start from.
pub fn roots<'p>(project: &'p Project<'_>, gathered: &[usize]) -> BTreeSet<&'p str> {
    let roots = gathered
        .iter()
        .flat_map(|&at| &project.files[at].facts.roots);
    roots.map(String::as_str).collect()
}

/// A file that starts the program as its author's tools did, unless `python FILE` does that. `saved`
/// gives a folder's or a file's path in the build.
pub fn starter(
    project: &Project<'_>,
    gathered: &[usize],
    saved: &dyn Fn(&str) -> String,
) -> Option<String> {
    let entry = &project.files[gathered[0]];
    let roots = roots(project, gathered);
    let runs_as_module = imports(entry.text()).iter().any(|import| import.level > 0);
    if !runs_as_module && roots.iter().all(|root| *root == entry.folder()) {
        return None;
    }
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let mut folders: Vec<_> = roots.iter().rev().map(|root| saved(root)).collect();
    let path = saved(&entry.path);
    let run = if runs_as_module {
        let above = roots
            .iter()
            .find(|root| **root != entry.folder() && paths::lies_in(&entry.path, root));
        let root = above.map_or_else(String::new, |root| saved(root));
        let module = path[root.len()..]
            .trim_start_matches('/')
            .trim_end_matches(".py")
            .replace('/', ".");
        folders.push(root);
        format!(
            "runpy.run_module({}, run_name='__main__', alter_sys=True)",
            quoted(&module)
        )
    } else {
        format!(
            "runpy.run_path(os.path.join(here, {}), run_name='__main__')",
            quoted(&path)
        )
    };
    let folders: Vec<_> = folders.iter().map(|folder| quoted(folder)).collect();
    Some(format!(
        "import os, runpy, sys\n\
         here = os.path.dirname(os.path.abspath(__file__))\n\
         sys.path[:1] = [os.path.join(here, folder) for folder in [{}]]\n\
         {run}\n",
        folders.join(", ")
    ))
}
