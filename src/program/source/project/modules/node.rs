//! JavaScript and TypeScript.

use super::names::{self, Aside};
use super::{Assembly, File, Modules, Project, paths};
use crate::base::files::NamedFile;
use itertools::Itertools;
use serde_json::{Value, json};

/// What a path in an import may leave out, in the order in which it is tried.
const ENDINGS: [&str; 7] = ["", ".ts", ".js", ".cjs", ".mjs", "/index.ts", "/index.js"];

/// The file of code that `user` imports as `written`.
pub fn required<'p>(project: &'p Project<'_>, user: &File, written: &str) -> Option<&'p File> {
    let as_json = project.file_at(user.folder(), &format!("{written}.json"));
    if as_json.is_some() {
        return None;
    }
    let fits = |file: &File| {
        file.is_in(Modules::Javascript) && (user.is_typescript() || !file.is_typescript())
    };
    let folder = |path: &str| names::file_name(names::folder(path)).to_lowercase();
    let find = |written: &str| {
        let stem = written.strip_suffix(".js").filter(|_| user.is_typescript());
        let stem = stem.unwrap_or(written).trim_end_matches('/');
        let spellings = ENDINGS.map(|ending| format!("{stem}{ending}"));
        let exact = (spellings.iter()).filter_map(|path| project.file_at(user.folder(), path));
        let nearest = spellings.iter().filter_map(|path| {
            // A lone `index` would fit any folder.
            let is_meant =
                |one: &&File| names::stem(path) != "index" || folder(path) == folder(&one.path);
            project.find_path(user, path, fits).filter(is_meant)
        });
        exact.chain(nearest).find(|file| fits(file))
    };
    // `tsconfig.json` may give folders names such as `@/`, which only the compiler knows.
    let may_be_path = written.starts_with('.')
        || names::stem(written) != names::file_name(written)
        || (user.is_typescript() && written.contains('/') && !written.starts_with("node:"));
    (aliases(project, written).iter())
        .find_map(|path| find(&paths::relative(user.folder(), path)))
        .or_else(|| find(written).filter(|_| may_be_path))
}

/// The paths that a name may stand for in a `package.json` or a `tsconfig.json`. Those may have
/// comments, so only their quoted texts are read.
fn aliases(project: &Project<'_>, written: &str) -> Vec<String> {
    let manifests = project.files.iter().filter(|file| {
        let is_tsconfig = file.name().starts_with("tsconfig") && file.name().ends_with(".json");
        written.starts_with(['#', '@', '~']) && (is_tsconfig || file.name() == "package.json")
    });
    let mut found = Vec::new();
    for manifest in manifests {
        let text = manifest.manifest().unwrap_or_default();
        for (key, value) in text.split('"').skip(1).step_by(2).tuple_windows() {
            let meant = match key
                .strip_suffix('*')
                .and_then(|one| written.strip_prefix(one))
            {
                _ if (key, value) == ("name", written) => vec!["src/index".into(), "index".into()],
                _ if key == written => vec![value.to_owned()],
                rest => Vec::from_iter(rest.map(|rest| value.replace('*', rest))),
            };
            found.extend((meant.iter()).filter_map(|path| paths::join(manifest.folder(), path)));
        }
    }
    found
}

/// Node takes a file for a module or not as the nearest `package.json` says.
pub fn instruct(program: &mut Assembly<'_>) {
    let (project, entry, code) = (program.project, program.entry, &program.code);
    let is_module = if entry.is_typescript() {
        // The compiler turns every other kind of module into CommonJS.
        code.iter().any(|file| file.outline.needs_es_module)
            && code.iter().all(|file| !file.text().contains("require("))
    } else {
        (code.iter()).any(|file| file.path.ends_with(".js") && file.outline.has_module_syntax)
    };
    if code.len() == 1 && program.rest.is_empty() && !(is_module && entry.is_typescript()) {
        return;
    }
    let manifest = project.above(entry, "package.json").next();
    let mut settings = object(manifest.and_then(File::manifest).as_ref());
    settings["type"] = if is_module { "module" } else { "commonjs" }.into();
    let path = program.in_build(manifest.map_or("", File::folder)) + "/package.json";
    (program.layout.files).add(&path, &settings.to_string().into_bytes().into());
    if entry.is_typescript() {
        (program.rest).retain(|one| one.aside != Some(Aside::Output) || !one.path.ends_with(".js"));
        let ours = &project.languages.get(entry.language()).files;
        let mut settings = object(ours.get("tsconfig.json"));
        // The compiler still takes one of these if it is imported.
        let unused = program.rest.iter().filter(|file| file.is_typescript());
        settings["exclude"] = unused.map(|file| program.saved(file)).collect();
        if let (true, Some(options)) = (is_module, settings["compilerOptions"].as_object_mut()) {
            options.insert("module".to_owned(), "es2022".into());
        }
        (program.added).push(NamedFile::new("tsconfig.json", settings.to_string()));
    }
}

/// The JSON object in a text, or else an empty one.
fn object(text: Option<&String>) -> Value {
    let value = text.and_then(|text| serde_json::from_str(text).ok());
    value.filter(Value::is_object).unwrap_or(json!({}))
}
