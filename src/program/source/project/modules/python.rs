//! Python.

use super::{Assembly, File, Modules, Project, names, paths};
use itertools::Itertools;
use serde_json::json;

/// Standard modules that others import, and that a solution is likely to be named like.
const STANDARD: &str = "array calendar code copy enum fractions heapq keyword numbers operator queue \
                        random select string token types";

/// The module that `dotted` names, after each package on the way to it.
pub fn imported<'p>(project: &'p Project<'_>, user: &File, dotted: &str) -> Vec<&'p File> {
    let Some((module, root)) = module(project, user, dotted) else {
        return Vec::new();
    };
    let packages = paths::folders_above(&module.path).filter(|one| one.len() > root.len());
    let first_files = packages.filter_map(|folder| project.file_at(folder, "__init__.py"));
    first_files.chain([module]).collect()
}

/// The module that `dotted` names, and the folder from which it has that name.
fn module<'p>(project: &'p Project<'_>, user: &File, dotted: &str) -> Option<(&'p File, &'p str)> {
    let path = dotted.trim_start_matches('.').replace('.', "/");
    let path = match level(dotted) {
        0 => path,
        level => paths::join(user.folder(), &("../".repeat(level - 1) + &path))?,
    };
    let named = project.named(&format!("{}.py", names::file_name(&path)));
    let found = named
        .chain(project.named("__init__.py"))
        .filter_map(|file| {
            let module =
                (file.path.strip_suffix("/__init__.py")).or(file.path.strip_suffix(".py"))?;
            let root = paths::leading_to(module, &path)?;
            (file != user && (level(dotted) == 0 || root.is_empty())).then_some((file, root))
        });
    found.max_by_key(|(file, root)| {
        let rank = (paths::lies_in(&user.path, root), file.aside.is_none());
        (
            rank,
            root.len(),
            paths::nearness(&user.path, &file.path),
            file.at,
        )
    })
}

/// How many dots an import starts with.
fn level(path: &str) -> usize {
    path.len() - path.trim_start_matches('.').len()
}

/// The folders that a program's absolute imports start from.
pub fn roots<'a>(program: &Assembly<'a>) -> Vec<&'a str> {
    let users = program.code.iter().filter(|one| one.is_in(Modules::Python));
    let found = users.flat_map(|user| {
        let absolute = user.written_imports().filter(|path| level(path) == 0);
        absolute.filter_map(move |path| module(program.project, user, path))
    });
    found.map(|(_, root)| root).unique().collect()
}

/// Code that starts a program as its author's tools did, unless `python FILE` does that.
pub fn starter(program: &Assembly<'_>) -> Option<String> {
    let (entry, roots) = (program.entry, roots(program));
    let is_in_package = entry.written_imports().any(|path| level(path) > 0);
    let hides_a_module =
        names::has(STANDARD, entry.stem()) || entry.written_imports().contains(&entry.stem());
    if !is_in_package && !hides_a_module && roots.iter().all(|root| *root == entry.folder()) {
        return None;
    }
    let path = program.saved(entry);
    let (first, run) = if is_in_package {
        let top = above_package(program, &roots);
        let module = paths::below(top, &path)?.trim_end_matches(".py");
        let module = json!(module.replace('/', "."));
        (Some(top), format!("run_module({module}, alter_sys=True"))
    } else {
        let is_first = roots.contains(&entry.folder()) && !hides_a_module;
        let run = format!("run_path(os.path.join(here, {})", json!(path));
        (is_first.then_some(&*program.layout.folder), run)
    };
    // No file in these hides a standard module.
    let last = [entry.folder()].into_iter().chain(roots);
    Some(format!(
        "import os, runpy, sys\n\
         here = os.path.dirname(os.path.abspath(__file__))\n\
         sys.path[:1] = [os.path.join(here, folder) for folder in {}]\n\
         sys.path += [os.path.join(here, folder) for folder in {}]\n\
         runpy.{run}, run_name='__main__')\n",
        json!(first.as_slice()),
        json!(last.map(|root| program.in_build(root)).collect_vec())
    ))
}

/// The folder of the build from which `python -m` reaches all that the program imports.
fn above_package<'p>(program: &'p Assembly<'_>, roots: &[&str]) -> &'p str {
    let own = &program.layout.folder;
    let reached = program.code.iter().filter_map(|file| {
        let most = (file.written_imports().map(level).max()).filter(|&most| most > 0)?;
        let path = program.in_build(&file.path);
        paths::folders_above(&path).nth(most).map(str::len)
    });
    let roots = roots.iter().map(|root| program.in_build(root));
    let roots = roots.filter(|root| paths::lies_in(own, root));
    let shortest = reached.chain(roots.map(|root| root.len())).min();
    let found = paths::folders_above(own).find(|folder| Some(folder.len()) <= shortest);
    found.unwrap_or_default()
}
