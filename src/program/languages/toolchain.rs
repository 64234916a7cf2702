//! Finds a language's tools on this machine, and fills in its placeholders.

use super::language::{Language, Tool};
use crate::base::digest::Digest;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// The folders beside a tool's `bin` that it may read. The prefix itself could be a home folder.
const PREFIX_FOLDERS: [&str; 4] = ["lib", "lib64", "libexec", "include"];

/// Values for `{name}`. An argument is repeated for each value of a list, so an empty list removes
/// it.
#[derive(Clone, Default)]
pub struct Placeholders(BTreeMap<String, Vec<String>>);

impl Placeholders {
    /// Gives `{name}` one value.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.set_list(name, vec![value.into()]);
    }

    /// Gives `{name}` a path as its value.
    pub fn set_path(&mut self, name: &str, path: &Path) {
        self.set(name, path.to_string_lossy());
    }

    /// Gives `{name}` any number of values.
    pub fn set_list(&mut self, name: &str, values: Vec<String>) {
        self.0.insert(format!("{{{name}}}"), values);
    }

    /// Fills in one argument, which gives several or none if it uses a list.
    pub fn expand(&self, template: &str) -> Vec<String> {
        let mut texts = vec![template.to_owned()];
        for (name, values) in self.0.iter().filter(|(name, _)| template.contains(*name)) {
            let mut filled = Vec::new();
            for text in &texts {
                filled.extend(values.iter().map(|value| text.replace(name, value)));
            }
            texts = filled;
        }
        texts
    }

    /// Fills in a whole command.
    pub fn expand_all(&self, templates: &[String]) -> Vec<String> {
        templates
            .iter()
            .flat_map(|template| self.expand(template))
            .collect()
    }

    /// Fills in the values of environment variables.
    pub fn variables(&self, templates: &BTreeMap<String, String>) -> super::command::Variables {
        templates
            .iter()
            .map(|(name, value)| (name.into(), self.expand(value).concat().into()))
            .collect()
    }

    /// The paths that match a pattern, in natural order.
    fn matches(&self, pattern: &str) -> Vec<String> {
        let escaped = self.0.iter().map(|(name, values)| {
            (
                name.clone(),
                values
                    .iter()
                    .map(|value| glob::Pattern::escape(value))
                    .collect(),
            )
        });
        let patterns = Self(escaped.collect()).expand(pattern);
        let paths = patterns
            .iter()
            .filter_map(|pattern| glob::glob(pattern).ok())
            .flatten()
            .flatten();
        let mut paths: Vec<_> = paths
            .map(|path| path.to_string_lossy().into_owned())
            .collect();
        alphanumeric_sort::sort_str_slice(&mut paths);
        paths
    }
}

/// The tools of one language, as they were found on this machine.
pub struct Toolchain {
    pub placeholders: Placeholders,
    /// The programs that were found.
    pub tools: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// Changes when a tool is replaced.
    pub identity: Digest,
}

impl Toolchain {
    /// The error says what to install.
    pub fn find(language: &Language) -> Result<Self, String> {
        let missing = |what: &str| match &language.install {
            Some(install) => format!("{what} was not found; install {install}"),
            None => format!("{what} was not found; install it, or put it on the PATH"),
        };
        let mut found = Self {
            placeholders: Placeholders::default(),
            tools: Vec::new(),
            readable: Vec::new(),
            identity: language.fingerprint(),
        };
        for (name, tool) in &language.tools {
            let path = locate(tool).ok_or_else(|| missing(&tool.names.join(" or ")))?;
            found.add_tool(name, path);
        }
        let programs = language
            .compile
            .iter()
            .chain([&language.run])
            .map(|command| &command[0]);
        for program in
            programs.filter(|program| !program.contains('{') && !program.starts_with('.'))
        {
            found.add_tool(
                program,
                on_path(program.as_ref())
                    .next()
                    .ok_or_else(|| missing(program))?,
            );
        }
        for (name, patterns) in &language.newest {
            let values = &mut found.placeholders;
            let newest = |pattern: &String| values.matches(pattern).pop();
            let Some(path) = patterns.0.iter().find_map(newest) else {
                return Err(missing(&values.expand_all(&patterns.0).join(" or ")));
            };
            found.identity = Digest::of([found.identity.as_ref(), path.as_bytes()]);
            let folder = Path::new(&path).parent().unwrap_or(Path::new("/"));
            values.set_path(&format!("{name}.dir"), folder);
            values.set(name, path);
        }
        for (name, pattern) in &language.every {
            found
                .placeholders
                .set_list(name, found.placeholders.matches(pattern));
        }
        found.readable.extend(
            language
                .reads
                .iter()
                .flat_map(|pattern| found.placeholders.matches(pattern))
                .map(PathBuf::from),
        );
        Ok(found)
    }

    /// The first version number that `command` prints.
    pub fn version(&self, command: &[String]) -> Option<String> {
        let words = self.placeholders.expand_all(command);
        let (program, arguments) = words.split_first()?;
        let answer = ask(program.as_ref(), arguments)?;
        let printed = String::from_utf8([answer.stdout, answer.stderr].concat()).ok()?;
        let mut numbers = printed
            .split(|c: char| !c.is_ascii_digit() && c != '.')
            .map(|number| number.trim_matches('.'));
        numbers.find(|number| !number.is_empty()).map(str::to_owned)
    }

    fn add_tool(&mut self, name: &str, path: PathBuf) {
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        let folder = real.parent().unwrap_or(&real);
        let prefix = folder.parent().unwrap_or(folder);
        // It is started by the name that was found, as some compilers go by their name.
        self.placeholders.set_path(name, &path);
        self.placeholders.set_path(&format!("{name}.dir"), folder);
        self.placeholders
            .set_path(&format!("{name}.prefix"), prefix);
        self.readable.extend(
            PREFIX_FOLDERS
                .map(|folder| prefix.join(folder))
                .into_iter()
                .chain([path.clone()]),
        );
        let stamp = real
            .metadata()
            .map(|metadata| (metadata.len(), metadata.modified().ok()))
            .ok();
        self.identity = Digest::of([
            self.identity.as_ref(),
            format!("{real:?} {stamp:?}").as_bytes(),
        ]);
        self.tools.push(path);
    }
}

/// Each program of this name on the `PATH`. Relative entries are left out, as they could lead to a
/// contestant's files.
pub fn on_path(name: &OsStr) -> impl Iterator<Item = PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders =
        std::env::join_paths(std::env::split_paths(&path).filter(|folder| folder.is_absolute()))
            .ok();
    let here = std::env::current_dir().unwrap_or_default();
    which::which_in_all(name, folders, here)
        .into_iter()
        .flatten()
}

/// What a tool prints, if it succeeds. It is asked from the root, so that no file among the
/// submissions has a say.
fn ask(tool: &Path, arguments: &[String]) -> Option<Output> {
    let answer = Command::new(tool)
        .args(arguments)
        .current_dir("/")
        .stdin(Stdio::null())
        .output()
        .ok()?;
    answer.status.success().then_some(answer)
}

/// The real program behind any shim, which would be slow and could not be contained.
fn locate(tool: &Tool) -> Option<PathBuf> {
    let is_wrapper = |path: &PathBuf| {
        path.canonicalize()
            .is_ok_and(|real| real.ends_with("ccache"))
    };
    let candidates = tool.names.iter().flat_map(|name| on_path(name.as_ref()));
    candidates
        .filter(|path| !is_wrapper(path))
        .find_map(|path| {
            if tool.locate.is_empty() {
                return std::path::absolute(path).ok();
            }
            let answer = ask(&path, &tool.locate)?;
            let mut real = PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim());
            real.extend(&tool.suffix);
            real.is_file().then_some(real)
        })
}
