//! A language's commands, filled in for one source.

use super::workspace::{Workspace, unconfined};
use super::{BuildError, Options, Variant};
use crate::base::limits::{Limits, Mib};
use crate::program::languages::{Language, Placeholders, SCRIPTS, Sanitizer, Toolchain};
use crate::program::sandbox::{Spec, WorkingDir};
use crate::program::source::project::names::stem;
use crate::program::source::syntax::java;
use crate::program::source::{Source, Units};
use std::path::{Path, PathBuf};

/// What a layout's starter is saved as.
pub const STARTER: &str = "main.py";

/// One way to compile and run a source.
#[derive(Clone)]
pub struct Recipe<'a> {
    pub workspace: &'a Workspace,
    pub language: &'a Language,
    pub source: &'a Source,
    /// The name in the build of the file at which it starts.
    pub saved_as: String,
    pub sanitizer: Option<&'a Sanitizer>,
    pub compile: Vec<Vec<String>>,
    pub compiler_limits: Limits,
    pub values: Placeholders,
    pub readable: Vec<PathBuf>,
}

impl<'a> Recipe<'a> {
    pub fn new(
        workspace: &'a Workspace,
        language: &'a Language,
        toolchain: &Toolchain,
        source: &'a Source,
        options: Options,
    ) -> Self {
        let mut values = toolchain.placeholders.clone();
        let layout = source.layout.as_deref();
        let saved_as = name_in_build(source, language, &mut values);
        let has_starter = layout.is_some_and(|layout| layout.starter.is_some());
        let first = if has_starter { STARTER } else { &saved_as };
        values.set("source", first);
        values.set_path("stem", &Path::new(first).with_extension(""));
        values.set("project", layout.map_or(".", |layout| &layout.project));
        let asked = layout.and_then(|layout| layout.edition.as_ref());
        if let Some(edition) = asked.or(language.edition.as_ref()) {
            values.set("edition", edition);
        }
        let memory = options.limits.memory_mib;
        values.set("memory", memory.0);
        values.set("heap", heap(memory).0);
        values.set("stack_kib", memory.bytes() / 1024 / 4);

        let sanitizer = (language.sanitizer()).filter(|_| options.variant == Variant::Sanitized);
        let args = sanitizer.map_or(Vec::new(), |one| [&*one.args, &one.warnings].concat());
        values.set_list("sanitizer_args", &args);
        // That is its name in stored tables.
        values.set_list("faster", &args);
        let mut flags = layout.map_or(Vec::new(), |layout| layout.args.clone());
        flags.extend_from_slice(&source.flags);
        // A sanitized build has warnings of its own, which must not stop it.
        flags.retain(|flag| sanitizer.is_none() || !flag.starts_with("-Werror"));
        values.set_list("flags", &flags);

        let mut compile = language.compile.clone();
        if let Some(first) = compile.first_mut() {
            // A course that gives flags gets its compiler's own strictness.
            first.retain(|word| source.flags.is_empty() || !language.lenient.contains(word));
            if !first.iter().any(|word| word == "{flags}") {
                first.push("{flags}".to_owned());
            }
        }
        Self {
            workspace,
            language,
            source,
            saved_as,
            sanitizer,
            compile,
            compiler_limits: options.compiler_limits,
            values,
            readable: toolchain.readable.clone(),
        }
    }

    /// Lets its commands read a folder, which they call `{name}`.
    pub fn add_folder(&mut self, name: &str, folder: &Path) {
        self.values.set_path(name, folder);
        self.readable.push(folder.to_owned());
    }

    /// The sets of files that the compiler is tried with. There is at least one.
    pub fn units(&self) -> Vec<Units> {
        if let Some(layout) = &self.source.layout {
            return layout.attempts.clone();
        }
        let code = (self.source.others.iter()).filter(|file| self.language.takes(file));
        vec![Units::all(code.map(|one| as_argument(&one.name)).collect())]
    }

    /// How to run one of its commands, contained.
    pub fn spec(
        &self,
        command: &[String],
        limits: Limits,
        working_dir: WorkingDir,
    ) -> Result<Spec, BuildError> {
        let mut env = self.values.variables(&self.language.env);
        env.entry("LC_ALL".into()).or_insert("C.UTF-8".into());
        env.entry("ONLINE_JUDGE".into()).or_insert("true".into());
        let mut command = command.to_vec();
        if let Some(sanitizer) = self.sanitizer {
            command.retain(|word| !sanitizer.without.contains(word));
            env.extend(self.values.variables(&sanitizer.env));
        }
        let spec = unconfined(&self.values.expand_all(&command), &env, limits, working_dir)?;
        self.workspace.confine(spec, env, &self.readable)
    }
}

/// The language's usual name hides no module, as `heapq.py` would. A file keeps its own where
/// others may refer to it.
fn name_in_build(source: &Source, language: &Language, values: &mut Placeholders) -> String {
    let usual = (language.source.clone()).unwrap_or(format!("main.{}", source.extension));
    let is_for_java = |word: &String| word.contains("{java_");
    if language.run.iter().chain([&usual]).any(is_for_java) {
        let names = java::names(&source.text);
        values.set("java_file", names.file);
        values.set("java_main", names.main);
    }
    let is_needed = source.others.iter().any(|other| {
        other.name == usual || String::from_utf8_lossy(&other.bytes).contains(stem(&source.name))
    });
    if !is_for_java(&usual) && (is_needed || language.name == SCRIPTS || source.name.contains('/'))
    {
        return as_argument(&source.name);
    }
    values.expand(&usual).concat()
}

/// A file's name in a form that no compiler takes for a flag.
fn as_argument(name: &str) -> String {
    let lead = if name.starts_with(['-', '@']) {
        "./"
    } else {
        ""
    };
    format!("{lead}{name}")
}

/// What a garbage collector may fill. The rest of the memory limit is for the runtime itself.
fn heap(memory: Mib) -> Mib {
    let headroom = (memory.0 / 10).max(64).min(memory.0 / 2);
    Mib(memory.0 - headroom)
}
