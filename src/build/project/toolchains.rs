//! Tells each toolchain where a program's files are, as its author's build tool would have.

use super::assemble::Assembly;
use super::names::{self, Aside};
use super::{File, Project, imports, paths};
use crate::build::syntax::Runnable;
use crate::build::{Modules, Part, Units, is_header};
use crate::files::NamedFile;
use serde_json::{Value, json};
use std::cmp::Reverse;

/// The most helpers that are compiled for the linker to choose from.
const MAX_HELPERS: usize = 100;
const RUST_EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];
/// What the .NET SDK's `ImplicitUsings` adds to those that every C# program has here.
const IMPLICIT_USINGS: &str = "global using System.IO; global using System.Threading; \
                               global using System.Threading.Tasks;";

impl Assembly<'_> {
    /// Fills in all of the layout but its files.
    pub fn instruct_toolchain(&mut self) {
        match self.entry().modules {
            Some(Modules::C) => self.for_c(),
            Some(Modules::Csharp) => self.for_csharp(),
            Some(Modules::Go) => self.for_go(),
            Some(Modules::Java) => {
                // It would make `javac` ask for a module's layout.
                self.rest
                    .retain(|&at| self.project.files[at].name() != "module-info.java");
                self.layout.args = vec!["-sourcepath".to_owned(), self.layout.project.clone()];
                self.compile_together(|_| true);
            }
            Some(Modules::Javascript) => self.for_node(),
            Some(Modules::Kotlin) => self.compile_together(|_| true),
            Some(Modules::Rust) => self.for_rust(),
            Some(Modules::Python) | None => {}
        }
    }

    fn all_saved(&self, files: impl IntoIterator<Item = usize>) -> Vec<String> {
        files.into_iter().map(|at| self.saved(at)).collect()
    }

    /// The other files in its language that are no programs.
    fn helpers(&self) -> impl Iterator<Item = usize> {
        self.rest.iter().copied().filter(|&at| {
            let file = &self.project.files[at];
            file.modules == self.entry().modules
                && file.is_unit()
                && file.runnable() != Runnable::Yes
        })
    }

    /// First all of its project, then all that was handed in, and if a stray file spoils those, only
    /// what it seems to use.
    fn compile_together(&mut self, fits: impl Fn(&File) -> bool) {
        let files = &self.project.files;
        let folder = self.project.project_folder(self.entry());
        let used = self.gathered[1..].iter().copied();
        let used: Vec<_> = used.filter(|&at| fits(&files[at])).collect();
        let unused = (self.helpers()).filter(|&at| files[at].aside.is_none() && fits(&files[at]));
        let all: Vec<_> = used.iter().copied().chain(unused).collect();
        let is_near = |&at: &usize| paths::lies_in(&files[at].path, folder);
        let near = all.iter().copied().filter(is_near).collect();
        let attempts = [near, all, used].map(|units| Units::All(self.all_saved(units)));
        self.layout.attempts = attempts.into();
        self.layout.attempts.dedup();
    }

    /// First the source of each header, as a Makefile has it, and then whatever the linker asks for.
    fn for_c(&mut self) {
        let (files, entry) = (&self.project.files, self.entry());
        let included = self.gathered.iter().flat_map(|&at| &files[at].imports);
        let included: Vec<_> = included.map(|&(_, at)| at).collect();
        let rank = |file: &File| {
            (
                file.aside.is_some(),
                Reverse(paths::nearness(&entry.path, &file.path)),
            )
        };
        let mut partners: Vec<_> = included
            .iter()
            .filter_map(|&at| self.project.partner_of(at))
            .collect();
        let mut unused: Vec<_> = self.helpers().collect();
        unused.sort_by_key(|&at| rank(&files[at]));
        let mut all = [&self.gathered[1..], &unused].concat();
        all.retain(|&at| files[at].is_unit() && !included.contains(&at));
        all.truncate(MAX_HELPERS);
        partners = all
            .iter()
            .copied()
            .filter(|at| partners.contains(at))
            .collect();
        self.layout.attempts = vec![Units::All(self.all_saved(partners))];
        if !all.is_empty() {
            self.layout
                .attempts
                .push(Units::AsNeeded(self.all_saved(all)));
        }

        let mut code: Vec<_> = self
            .gathered
            .iter()
            .chain(&self.rest)
            .map(|&at| &files[at])
            .collect();
        code.retain(|file| {
            file.is_in(Modules::C) && (is_header(&file.path) || file.runnable() != Runnable::Yes)
        });
        code.sort_by_key(|file| rank(file));
        let folders = code
            .iter()
            .flat_map(|file| paths::folders_above(&file.path));
        for folder in paths::folders_above(&entry.path).chain(folders) {
            // Only a folder that is meant for headers comes before the system's.
            let for_brackets = if names::holds_headers(folder) {
                "-I"
            } else {
                "-idirafter"
            };
            for flag in
                ["-iquote", for_brackets].map(|flag| format!("{flag}{}", self.in_build(folder)))
            {
                if !self.layout.args.contains(&flag) {
                    self.layout.args.push(flag);
                }
            }
        }
    }

    fn for_csharp(&mut self) {
        self.compile_together(|_| true);
        let files = &self.project.files;
        let manifest = self
            .project
            .above(self.entry(), ".csproj")
            .into_iter()
            .next();
        let settings = manifest.and_then(File::manifest).unwrap_or_default();
        let lacks_using = |&at: &usize| {
            let types = [
                "File",
                "Path",
                "StreamReader",
                "StreamWriter",
                "TextReader",
                "TextWriter",
            ];
            let is_used = |name: &&str| {
                files[at].outline.has_word(name) && !self.project.definers.contains_key(*name)
            };
            types.iter().any(is_used) && !files[at].text().contains("System.IO")
        };
        let is_asked_for = ["enable", "true"]
            .iter()
            .any(|on| settings.contains(&format!("<ImplicitUsings>{on}")));
        if is_asked_for || self.gathered.iter().any(lacks_using) {
            self.added
                .push(NamedFile::new("implicit-usings.cs", IMPLICIT_USINGS));
            self.layout.args.push("implicit-usings.cs".to_owned());
        }
        for line in settings
            .lines()
            .filter(|line| line.contains("<EmbeddedResource Include"))
        {
            let path = line
                .split('"')
                .nth(1)
                .unwrap_or_default()
                .replace('\\', "/");
            let namespace = settings
                .split_once("<RootNamespace>")
                .and_then(|(_, rest)| rest.split('<').next());
            let namespace = namespace
                .or(manifest.map(|file| names::stem(&file.path)))
                .unwrap_or_default();
            if let Some(at) = self.project.find_path(self.gathered[0], &path, |_| true) {
                self.layout.args.push(format!(
                    "-resource:{},{namespace}.{}",
                    self.saved(at),
                    path.replace('/', ".")
                ));
            }
        }
    }

    fn for_go(&mut self) {
        let folder = self.entry().folder();
        self.compile_together(|file| file.folder() == folder && !imports::is_skipped_by_go(file));
        let files = &self.project.files;
        let own: Vec<_> = self
            .gathered
            .iter()
            .copied()
            .filter(|&at| files[at].folder() == folder)
            .collect();
        self.layout.args = Vec::from_iter(self.embed_for_go(&own));
        let mut packages: Vec<(&str, Vec<usize>)> = Vec::new();
        for user in self.gathered.iter().map(|&at| &files[at]) {
            for same in user.imports.chunk_by(|left, right| left.0 == right.0) {
                let path = &*user.outline.imports[same[0].0].path;
                if packages.iter().all(|(other, _)| *other != path) {
                    packages.push((path, same.iter().map(|&(_, at)| at).collect()));
                }
            }
        }
        // A package's files are those of each package that it imports, and more.
        packages.sort_by_cached_key(|(_, own)| {
            let all = own.iter().flat_map(|&at| self.project.gather(at));
            all.collect::<std::collections::BTreeSet<_>>().len()
        });
        for (path, own) in packages {
            let sources = self
                .embed_for_go(&own)
                .into_iter()
                .chain(self.all_saved(own))
                .collect();
            self.layout.parts.push(Part {
                name: path.to_owned(),
                sources,
                edition: None,
            });
        }
    }

    /// The flag that gives the `//go:embed` lines of one package their files, if it has any.
    fn embed_for_go(&mut self, package: &[usize]) -> Option<String> {
        let files = &self.project.files;
        let folder = files[package[0]].folder();
        let lines = package.iter().flat_map(|&at| files[at].text().lines());
        let written =
            lines.filter_map(|line| shlex::split(line.trim().strip_prefix("//go:embed ")?));
        let mut settings = json!({"Patterns": {}, "Files": {}});
        for written in written.flatten() {
            let pattern = glob::Pattern::new(written.trim_start_matches("all:")).ok()?;
            let mut found = Vec::new();
            for &at in self
                .rest
                .iter()
                .filter(|&&at| paths::lies_in(&files[at].path, folder))
            {
                let name = paths::below(folder, &files[at].path);
                if paths::folders_above(name)
                    .chain([name])
                    .any(|part| pattern.matches(part))
                {
                    settings["Files"][name] = self.saved(at).into();
                    found.push(name);
                }
            }
            settings["Patterns"][&written] = found.into();
        }
        let name = format!("main.embed-{}.json", package[0]);
        (settings["Patterns"] != json!({})).then(|| {
            self.added.push(NamedFile::new(&name, settings.to_string()));
            format!("-embedcfg={name}")
        })
    }

    /// Node takes a file for a module or not as the nearest `package.json` says.
    fn for_node(&mut self) {
        let (files, entry) = (&self.project.files, self.entry());
        let code = || self.gathered.iter().map(|&at| &files[at]);
        let is_module = match entry.is_typescript() {
            // The compiler turns every other kind of module into CommonJS.
            true => {
                code().any(|file| file.outline.needs_es_module)
                    && code().all(|file| !file.text().contains("require("))
            }
            false => {
                code().any(|file| file.path.ends_with(".js") && file.outline.has_module_syntax)
            }
        };
        if self.gathered.len() == 1 && self.rest.is_empty() && !(is_module && entry.is_typescript())
        {
            return;
        }
        let manifest = self.project.above(entry, "package.json").into_iter().next();
        let settings = manifest.and_then(|file| serde_json::from_str(&file.manifest()?).ok());
        let mut settings = settings.filter(Value::is_object).unwrap_or(json!({}));
        settings["type"] = if is_module { "module" } else { "commonjs" }.into();
        let path = format!(
            "{}/package.json",
            self.in_build(manifest.map_or("", |file| file.folder()))
        );
        self.layout.files.replace(&path, &settings.to_string());
        if entry.is_typescript() {
            let is_replaced =
                |file: &File| file.aside == Some(Aside::Output) && file.path.ends_with(".js");
            self.rest.retain(|&at| !is_replaced(&files[at]));
            // The compiler still takes one of these if it is imported.
            let unused = self.all_saved(
                self.rest
                    .iter()
                    .copied()
                    .filter(|&at| files[at].is_typescript()),
            );
            let ours = self
                .project
                .languages
                .get(entry.language())
                .files
                .get("tsconfig.json");
            let ours = ours.and_then(|text| serde_json::from_str(text).ok());
            let mut settings: Value = ours.filter(Value::is_object).unwrap_or(json!({}));
            settings["exclude"] = unused.into();
            if let (true, Some(options)) = (is_module, settings["compilerOptions"].as_object_mut())
            {
                options.insert("module".to_owned(), "es2022".into());
            }
            self.added
                .push(NamedFile::new("tsconfig.json", settings.to_string()));
        }
    }

    fn for_rust(&mut self) {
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

    /// A file that starts a Python program as its author's tools did, unless `python FILE` does that.
    pub fn python_starter(&self) -> Option<String> {
        let entry = Some(self.entry()).filter(|entry| entry.is_in(Modules::Python))?;
        let roots = self.project.python_roots(self.gathered);
        let written = |at: usize| {
            self.project.files[at]
                .outline
                .imports
                .iter()
                .map(|one| &*one.path)
        };
        let level = |path: &str| path.len() - path.trim_start_matches('.').len();
        let is_in_package = written(self.gathered[0]).any(|path| level(path) > 0);
        // As `statistics.py` does that imports the standard module.
        let hides_a_module = written(self.gathered[0]).any(|path| path == names::stem(&entry.path));
        if !is_in_package && !hides_a_module && roots.iter().all(|root| *root == entry.folder()) {
            return None;
        }
        let path = self.saved(self.gathered[0]);
        let above = roots
            .iter()
            .find(|root| **root != entry.folder() && paths::lies_in(&entry.path, root));
        let top = above.map(|root| self.in_build(root));
        let (first, run) = if is_in_package {
            let top = top.unwrap_or_default();
            let module = paths::below(&top, &path)
                .trim_end_matches(".py")
                .replace('/', ".");
            (
                vec![top],
                format!("run_module({}, alter_sys=True", json!(module)),
            )
        } else {
            let own = roots.contains(&entry.folder()) && !hides_a_module;
            let first = own
                .then(|| self.layout.folder.clone())
                .into_iter()
                .chain(top);
            (
                first.collect(),
                format!("run_path(os.path.join(here, {})", json!(path)),
            )
        };
        // No file in these hides a standard module.
        let last = [entry.folder()]
            .into_iter()
            .chain(roots)
            .map(|root| self.in_build(root));
        Some(format!(
            "import os, runpy, sys\n\
             here = os.path.dirname(os.path.abspath(__file__))\n\
             sys.path[:1] = [os.path.join(here, folder) for folder in {}]\n\
             sys.path += [os.path.join(here, folder) for folder in {}]\n\
             runpy.{run}, run_name='__main__')\n",
            json!(first),
            json!(last.collect::<Vec<_>>())
        ))
    }
}

impl Project<'_> {
    /// The folders that the absolute imports of the `gathered` files start from.
    pub(super) fn python_roots(&self, gathered: &[usize]) -> Vec<&str> {
        let mut roots = Vec::new();
        for &at in gathered
            .iter()
            .filter(|&&at| self.files[at].is_in(Modules::Python))
        {
            let absolute = self.files[at]
                .outline
                .imports
                .iter()
                .filter(|one| !one.path.starts_with('.'));
            for (_, root) in absolute.filter_map(|one| self.python_module(at, &one.path)) {
                if !roots.contains(&root) {
                    roots.push(root);
                }
            }
        }
        roots
    }
}
