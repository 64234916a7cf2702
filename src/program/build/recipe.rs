//! A language's commands, filled in for one source.

use super::trusted::unconfined;
use super::{BuildError, Builder, Options, Result, Variant, compile};
use crate::base::digest::Digest;
use crate::base::limits::{Limits, Mib};
use crate::program::cache::Build;
use crate::program::languages::{Language, Placeholders, SCRIPTS, Sanitizer, Toolchain};
use crate::program::sandbox::{Confinement, SYSTEM_PATHS, Spec, WorkingDir, check_modes};
use crate::program::source::project::names::stem;
use crate::program::source::syntax::java;
use crate::program::source::{Locator, Source};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a layout's starter is saved as.
pub const STARTER: &str = "main.py";

/// One way to compile and run a source.
#[derive(Clone)]
pub struct Recipe<'a> {
    pub builder: &'a Builder,
    pub language: &'a Language,
    pub toolchain: Arc<Toolchain>,
    pub source: &'a Source,
    /// The name in the build of the file at which it starts.
    pub saved_as: String,
    pub sanitizer: Option<&'a Sanitizer>,
    pub compile: Vec<Vec<String>>,
    pub options: Options,
    pub values: Placeholders,
    readable: Vec<PathBuf>,
}

impl<'a> Recipe<'a> {
    pub fn new(builder: &'a Builder, source: &'a Source, options: Options) -> Result<Self> {
        let language = builder.languages.get(&source.language);
        let toolchain = builder.toolchain(&language.name)?;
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

        let is_sanitized = options.variant == Variant::Sanitized;
        let sanitizer = language.sanitizer.as_ref().filter(|_| is_sanitized);
        let args = sanitizer.map_or(Vec::new(), |one| [&*one.args, &one.warnings].concat());
        values.set_list("sanitizer_args", &args);
        // That is its name in stored tables.
        values.set_list("faster", &args);
        let mut flags = layout.map_or(Vec::new(), |layout| layout.args.clone());
        flags.extend_from_slice(&source.flags);
        // The other variants have warnings of their own, which must not stop them.
        flags.retain(|flag| options.variant == Variant::Plain || !flag.starts_with("-Werror"));
        values.set_list("flags", &flags);

        let mut compile = language.compile.clone();
        if let Some(first) = compile.first_mut() {
            // A course that gives flags gets its compiler's own strictness.
            first.retain(|word| source.flags.is_empty() || !language.lenient.contains(word));
            first.retain(|word| options.variant != Variant::Woven || !word.starts_with("-O"));
            if !first.iter().any(|word| word == "{flags}") {
                first.push("{flags}".to_owned());
            }
        }
        let mut readable = Vec::from(SYSTEM_PATHS.map(PathBuf::from));
        readable.extend_from_slice(&toolchain.readable);
        Ok(Self {
            builder,
            language,
            toolchain,
            source,
            saved_as,
            sanitizer,
            compile,
            options,
            values,
            readable,
        })
    }

    /// Takes its build from the cache, or makes it. That is then its `{dir}`. `feature_args` go to
    /// the compiler with the arguments for the language's libraries.
    pub fn build(&mut self, feature_args: &[String]) -> Result<Build> {
        let (source, builder, variant) = (self.source, self.builder, self.options.variant);
        let what = match source.path.as_os_str().is_empty() {
            true => "a test of the toolchain".into(),
            false => format!("{:?} ({})", source.path, source.name),
        };
        tracing::debug!("building {what} as {}, {variant:?}", source.language);

        // A source that only seems to need the libraries must not fail for want of them.
        let (mut choices, mut no_libraries) = (vec![Vec::new()], None);
        if let Some(libraries) = &self.language.libraries
            && (libraries.when.is_empty() || source.mentions(&libraries.when))
        {
            match builder.libraries(&source.language) {
                Ok(Some(build)) => {
                    self.add_folder("libraries", &build.folder);
                    let all = [&libraries.args].into_iter().chain(&libraries.other_args);
                    choices = all.map(|args| self.values.expand_all(args)).collect();
                }
                unbuilt => no_libraries = unbuilt.err(),
            }
        }
        for args in &mut choices {
            args.extend_from_slice(feature_args);
        }
        self.values.set_list("library_args", &choices[0]);

        // A build made without the sandbox may have read anything, so it is kept apart.
        let switches = (builder.protections.is_some(), no_libraries.is_some());
        let modes = Vec::from_iter(source.others.iter().map(|file| file.is_executable));
        let terms = (variant, switches, feature_args, &self.saved_as, modes);
        let terms = Digest::of([format!("{terms:?}")]);
        let key = Digest::of([self.toolchain.identity, terms, source.fingerprint()]);
        let found = builder.cache()?.find(key);
        let build = found.map_or_else(|| compile::compile(key, self, &choices), Ok);
        let rename = |text: String| BuildError::Rejected(self.locator().with_own_names(&text));
        let build = build.map_err(|error| no_libraries.unwrap_or(error).if_rejected(rename))?;
        self.add_folder("dir", &build.folder);
        Ok(build)
    }

    pub fn locator(&self) -> Locator {
        let traceback = self.language.traceback.as_ref();
        Locator::new(self.source, &self.saved_as, traceback)
    }

    /// Lets its commands read a folder, which they call `{name}`.
    pub fn add_folder(&mut self, name: &str, folder: &Path) {
        self.values.set_path(name, folder);
        self.readable.push(folder.to_owned());
    }

    /// The sets of files that the compiler is tried with. There is at least one.
    pub fn attempts(&self) -> Vec<Vec<String>> {
        if let Some(layout) = &self.source.layout {
            return layout.attempts.clone();
        }
        let code = (self.source.others.iter()).filter(|file| self.language.takes(file));
        vec![code.map(|file| as_argument(&file.name)).collect()]
    }

    /// How to run what was built, with `args` before the last word of the language's command.
    pub fn run_spec(&self, args: &[String]) -> Result<Spec> {
        let (start, last) = self.language.run.split_at(self.language.run.len() - 1);
        // Its own files take nothing from the room that it has to write.
        let own_bytes = (self.source.layout.as_ref()).map_or(0, |one| one.scratch.size());
        let own_mib = own_bytes.div_ceil(Mib(1).bytes()) as u32;
        let mut limits = self.options.limits;
        limits.scratch_mib.0 = limits.scratch_mib.0.saturating_add(own_mib);
        self.spec(&[start, args, last].concat(), limits, WorkingDir::Scratch)
    }

    /// How to run one of its commands, contained. Fails if that could read something private, or the
    /// cache with everyone's sources.
    pub fn spec(&self, command: &[String], limits: Limits, folder: WorkingDir) -> Result<Spec> {
        let mut env = self.values.variables(&self.language.env);
        env.entry("LC_ALL".into()).or_insert("C.UTF-8".into());
        env.entry("ONLINE_JUDGE".into()).or_insert("true".into());
        if self.options.variant == Variant::Woven {
            env.insert("TILEJUDGE_WOVEN".into(), "true".into());
        }
        let mut command = command.to_vec();
        if let Some(sanitizer) = self.sanitizer {
            command.retain(|word| !sanitizer.without.contains(word));
            env.extend(self.values.variables(&sanitizer.env));
        }
        let mut spec = unconfined(&self.values.expand_all(&command), &env, limits, folder)?;
        let Some(protections) = self.builder.protections else {
            return Ok(spec);
        };
        let (private, cache) = (&self.builder.private, &self.builder.cache()?.root);
        for open in self.readable.iter().flat_map(|path| path.canonicalize()) {
            let mut hidden = private.iter().chain([cache]);
            if let Some(exposed) = hidden.find(|path| path.starts_with(&open)) {
                return Err(BuildError::Exposed(exposed.clone(), open));
            }
        }
        if protections.has_own_users() {
            check_modes(private, &self.readable, cache)?;
        }
        (env.entry("PATH".into())).or_insert("/usr/local/bin:/usr/bin:/bin".into());
        spec.env = Vec::from_iter(env.iter().map(|(name, value)| (name.into(), value.into())));
        spec.confinement = Some(Confinement {
            protections,
            readable: self.readable.clone(),
            cache: Some(cache.clone()),
        });
        Ok(spec)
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
    match name.starts_with(['-', '@']) {
        true => format!("./{name}"),
        false => name.to_owned(),
    }
}

/// What a garbage collector may fill. The rest of the memory limit is for the runtime itself.
fn heap(memory: Mib) -> Mib {
    let headroom = (memory.0 / 10).max(64).min(memory.0 / 2);
    Mib(memory.0 - headroom)
}
