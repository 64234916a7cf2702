//! Finds a language's tools on this machine.

use super::Placeholders;
use super::table::{Globs, Language, Tool};
use crate::base::digest::Digest;
use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// The folders beside a tool's `bin` that it may read. The prefix itself could be a home folder.
const PREFIX_FOLDERS: [&str; 4] = ["lib", "lib64", "libexec", "include"];

/// The tools of one language, as they were found on this machine.
pub struct Toolchain {
    pub placeholders: Placeholders,
    pub tools: Vec<PathBuf>,
    pub readable: Vec<PathBuf>,
    /// Changes when the language's table does, or a tool is replaced.
    pub identity: Digest,
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{} was not found; install {}", names.join(" or "), install.as_deref().unwrap_or("it, or put it on the PATH"))]
pub struct MissingTool {
    names: Vec<String>,
    install: Option<String>,
}

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self, MissingTool> {
        let missing = |names: &[String]| MissingTool {
            names: names.to_vec(),
            install: language.install.clone(),
        };
        let mut found = Self {
            placeholders: Placeholders::default(),
            tools: Vec::new(),
            readable: Vec::new(),
            identity: language.fingerprint(),
        };
        for (name, tool) in &language.tools {
            let find = |own: &String| on_path(own).find_map(|path| locate(tool, own, path));
            let path = tool.names.iter().find_map(find);
            found.add_tool(name, path.ok_or_else(|| missing(&tool.names))?);
        }
        for command in language.compile.iter().chain([&language.run]) {
            let name = &command[0];
            if !name.contains('{') && !name.starts_with('.') {
                let path = on_path(name).next();
                found.add_tool(name, path.ok_or_else(|| missing(&command[..1]))?);
            }
        }
        let values = &mut found.placeholders;
        for (name, globs) in &language.newest {
            let globs = match globs {
                Globs::One(glob) => std::slice::from_ref(glob),
                Globs::Several(globs) => globs,
            };
            let path = globs.iter().find_map(|glob| values.matches(glob).pop());
            let path = path.ok_or_else(|| missing(&values.expand_all(globs)))?;
            found.identity = Digest::of([found.identity.as_ref(), path.as_bytes()]);
            values.set_path(&format!("{name}.dir"), parent(path.as_ref()));
            values.set(name, path);
        }
        for (name, glob) in &language.every {
            values.set_list(name, &values.matches(glob));
        }
        let further = language.reads.iter().flat_map(|glob| values.matches(glob));
        found.readable.extend(further.map(PathBuf::from));
        tracing::debug!("the tools for {} are {:?}", language.name, found.tools);
        Ok(found)
    }

    /// The first version number that `command` prints.
    pub fn version(&self, command: &[String]) -> Option<String> {
        let words = self.placeholders.expand_all(command);
        let answer = ask(words.first()?.as_ref(), &words[1..])?;
        let printed = String::from_utf8([answer.stdout, answer.stderr].concat()).ok()?;
        let numbers = printed.split(|c: char| !c.is_ascii_digit() && c != '.');
        let mut numbers = numbers.map(|number| number.trim_matches('.'));
        numbers.find(|number| !number.is_empty()).map(str::to_owned)
    }

    fn add_tool(&mut self, name: &str, path: PathBuf) {
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        let (values, prefix) = (&mut self.placeholders, parent(parent(&real)));
        // It is started by the name that was found, as some compilers go by their name.
        values.set_path(name, &path);
        values.set_path(&format!("{name}.dir"), parent(&real));
        values.set_path(&format!("{name}.prefix"), prefix);
        self.readable
            .extend(PREFIX_FOLDERS.map(|one| prefix.join(one)));
        self.readable.push(path.clone());
        let stamp = real.metadata().ok();
        let stamp = stamp.map(|file| (file.len(), file.modified().ok()));
        self.identity = Digest::of([format!("{} {real:?} {stamp:?}", self.identity)]);
        self.tools.push(path);
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Each program of this name on the `PATH`. Relative entries are left out, as they could lead to a
/// contestant's files.
pub fn on_path(name: &str) -> impl Iterator<Item = PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::join_paths(env::split_paths(&path).filter(|folder| folder.is_absolute()));
    let found = which::which_in_all(name, folders.ok(), env::current_dir().unwrap_or_default());
    found.into_iter().flatten()
}

/// What a tool prints, if it succeeds. It is asked from the root, so that no file among the
/// submissions has a say.
fn ask(tool: &Path, arguments: &[String]) -> Option<Output> {
    let mut command = Command::new(tool);
    command.args(arguments).current_dir("/");
    tracing::debug!("asking {command:?}");
    let answer = command.stdin(Stdio::null()).output().ok()?;
    answer.status.success().then_some(answer)
}

/// The real program behind any shim, which would be slow and could not be contained.
fn locate(tool: &Tool, name: &str, path: PathBuf) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    if real.ends_with("ccache") {
        return None;
    } else if tool.locate.is_empty() {
        return Some(path);
    } else if tool.system_is_real && is_the_systems(&real, name) {
        return Some(real);
    }
    let answer = ask(&path, &tool.locate)?;
    let mut real = PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim());
    real.extend(&tool.suffix);
    real.is_file().then_some(real)
}

/// Whether it is a Linux distribution's own binary for `name`. That is no shim, so it need not be
/// started and asked, which takes Node a tenth of a second.
fn is_the_systems(real: &Path, name: &str) -> bool {
    let mut magic = [0; 4];
    let is_named_so = real
        .to_string_lossy()
        .starts_with(&format!("/usr/bin/{name}"));
    let read = File::open(real).and_then(|mut file| file.read_exact(&mut magic));
    is_named_so && read.is_ok() && magic == *b"\x7fELF"
}
