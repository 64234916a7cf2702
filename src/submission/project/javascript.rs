//! JavaScript and TypeScript. A file needs what it imports or requires.

use super::{Facts, File, Project, Start, paths};
use crate::build::{Modules, tokens};
use crate::files::{NamedFile, extension};
use crate::submission::names::{self, Aside};

/// What a path in an import may leave out, in the order in which it is tried.
const ENDINGS: [&str; 7] = ["", ".ts", ".js", ".cjs", ".mjs", "/index.ts", "/index.js"];

const TSCONFIG_FOR_MODULES: &str = r#"{"compilerOptions": {"noCheck": true, "target": "es2022",
 "module": "es2022", "inlineSourceMap": true, "strict": false, "types": [], "lib": ["es5"]}}"#;

pub fn study(project: &Project<'_>, at: usize) -> Facts {
    let file = &project.files[at];
    let text = file.text();
    let mut facts = Facts {
        start: start(text),
        ..Facts::default()
    };
    for range in paths::quoted(text) {
        let written = &text[range.clone()];
        let before = paths::line_before(text, &range);
        let is_import = ["from", "import", "import(", "require("]
            .iter()
            .any(|word| before.ends_with(word));
        let is_beside = before.contains("__dirname") || before.ends_with("URL(");
        if (is_import || is_beside)
            && !before.starts_with("//")
            && let Some(found) =
                resolve(project, at, written).or_else(|| resolve_alias(project, at, written))
        {
            facts.imports.push(found);
            if is_import
                && mended(
                    file,
                    &paths::relative(file.folder(), &project.files[found].path),
                ) != written
            {
                facts.misleads.push((range, found));
            }
        }
    }
    facts
}

/// How `file` must write the relative `path` for Node to find it, once TypeScript is compiled.
pub fn mended(file: &File<'_>, path: &str) -> String {
    let start = if path.starts_with("../") { "" } else { "./" };
    match path.strip_suffix(".ts").filter(|_| is_typescript(file)) {
        Some(stem) => format!("{start}{stem}.js"),
        None => format!("{start}{path}"),
    }
}

fn is_typescript(file: &File<'_>) -> bool {
    extension(file.path.as_ref()) == "ts"
}

fn resolve(project: &Project<'_>, at: usize, written: &str) -> Option<usize> {
    let user = &project.files[at];
    // `tsconfig.json` may give folders names such as `@/`, which only the compiler knows.
    let is_alias = is_typescript(user) && written.contains('/') && !written.starts_with("node:");
    if !written.starts_with('.') && !is_alias && names::stem(written) == written {
        return None;
    }
    let fits = |file: &File<'_>| {
        file.is_in(Modules::Javascript) && (is_typescript(user) || !is_typescript(file))
    };
    let stem = written
        .strip_suffix(".js")
        .filter(|_| is_typescript(user))
        .unwrap_or(written);
    let spellings = ENDINGS.map(|ending| format!("{}{ending}", stem.trim_end_matches('/')));
    let exact = spellings.iter().find_map(|path| {
        project
            .at(&paths::join(user.folder(), path)?)
            .filter(|&found| fits(&project.files[found]))
    });
    // A lone `index` would fit any folder.
    let has_its_folder = |path: &str, found: &usize| {
        let folder = |path| names::file_name(names::folder(path)).to_lowercase();
        names::stem(path) != "index" || folder(path) == folder(&project.files[*found].path)
    };
    let nearest = |path: &String| {
        project
            .find_path(at, path, fits)
            .filter(|found| has_its_folder(path, found))
    };
    exact.or_else(|| spellings.iter().find_map(nearest))
}

/// The file that a name stands for in a `package.json` or a `tsconfig.json`. Those may have
/// comments, so only their quoted texts are read.
fn resolve_alias(project: &Project<'_>, at: usize, written: &str) -> Option<usize> {
    let is_manifest = |file: &&File<'_>| {
        let name = names::file_name(&file.path);
        name == "package.json" || (name.starts_with("tsconfig") && name.ends_with(".json"))
    };
    if !written.starts_with(['#', '@', '~']) {
        return None;
    }
    let from = project.files[at].folder();
    for manifest in project.files.iter().filter(is_manifest) {
        let text = manifest.manifest().unwrap_or_default();
        let texts: Vec<_> = paths::quoted(&text).map(|range| &text[range]).collect();
        for pair in texts.windows(2) {
            let rest = pair[0]
                .strip_suffix('*')
                .and_then(|start| written.strip_prefix(start));
            let meant = match (pair, rest) {
                (["name", name], _) if *name == written => {
                    vec!["src/index".to_owned(), "index".to_owned()]
                }
                ([key, path], _) if *key == written => vec![(*path).to_owned()],
                ([_, path], Some(rest)) => vec![path.replace('*', rest)],
                _ => Vec::new(),
            };
            let meant = meant
                .iter()
                .filter_map(|path| paths::join(manifest.folder(), path));
            let mut written = meant.map(|path| format!("./{}", paths::relative(from, &path)));
            if let Some(found) = written.find_map(|path| resolve(project, at, &path)) {
                return Some(found);
            }
        }
    }
    None
}

/// A file that exports nothing is there to be run, and so is one that asks whether it is being run.
fn start(text: &str) -> Start {
    let asks = ["require.main", "import.meta.main", "process.argv[1]"]
        .iter()
        .any(|sign| text.contains(sign));
    let exports = |word: &&str| {
        *word == "export" || word.starts_with("module.exports") || word.starts_with("exports.")
    };
    if asks || !tokens(text).iter().any(exports) {
        Start::Yes
    } else {
        Start::Maybe
    }
}

/// Marks what a compiler has made of a TypeScript file, and what only declares types.
pub fn mark_compiled(project: &mut Project<'_>) {
    let sources = project.files.iter().filter(|file| is_typescript(file));
    let stems: Vec<_> = sources
        .map(|file| names::stem(&file.path).to_owned())
        .collect();
    for file in project
        .files
        .iter_mut()
        .filter(|file| file.is_in(Modules::Javascript))
    {
        let is_compiled =
            !is_typescript(file) && stems.iter().any(|stem| stem == names::stem(&file.path));
        if is_compiled || file.path.ends_with(".d.ts") {
            file.aside = Some(Aside::Output);
        }
    }
}

/// The files that make Node and the compiler take the program in `folder` for ES modules, if it is
/// written as those.
pub fn module_settings(project: &Project<'_>, gathered: &[usize], folder: &str) -> Vec<NamedFile> {
    let files = || gathered.iter().map(|&at| &project.files[at]);
    let package = NamedFile::new(&format!("{folder}/package.json"), r#"{"type": "module"}"#);
    if is_typescript(&project.files[gathered[0]]) {
        // The compiler turns every other kind of module into CommonJS.
        let needs_modules = files()
            .any(|file| file.text().contains("import.meta") || awaits_at_top_level(file.text()));
        if needs_modules && files().all(|file| !file.text().contains("require(")) {
            return vec![
                package,
                NamedFile::new("tsconfig.json", TSCONFIG_FOR_MODULES),
            ];
        }
    } else if gathered.len() > 1 && files().any(is_module) {
        return vec![package];
    }
    Vec::new()
}

fn is_module(file: &File<'_>) -> bool {
    let is_statement = |line: &str| {
        ["import ", "import{", "export "]
            .iter()
            .any(|word| line.starts_with(word))
    };
    extension(file.path.as_ref()) == "js" && file.text().lines().any(is_statement)
}

fn awaits_at_top_level(text: &str) -> bool {
    let mut depth = 0_usize;
    // Whether the statement at the top level has had an `async` so far.
    let mut is_in_async = false;
    for token in tokens(text) {
        match token {
            "async" => is_in_async = true,
            "await" if !is_in_async => return true,
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            ";" if depth == 0 => is_in_async = false,
            _ => {}
        }
    }
    false
}
