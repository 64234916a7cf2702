//! Runs a compiler, and tells a source that it refuses from a compiler that could not do its work.

use super::BuildError::{self, NotRun, Rejected};
use super::recipe::{Recipe, STARTER};
use super::{Result, Variant};
use crate::base::digest::Digest;
use crate::base::files::{self, has_room};
use crate::base::limits::Mib;
use crate::base::text::{clip, excerpt, printable_line, tool_output};
use crate::program::cache::{Build, Draft};
use crate::program::languages::{SCRIPTS, Sanitizer};
use crate::program::sandbox::{End, Execution, Failure, WorkingDir};
use crate::program::source::Locator;
use itertools::{Itertools, iproduct};
use std::path::Path;

/// A larger build is run, and then removed.
const MAX_CACHED_BUILD: Mib = Mib(64);
const MAX_MESSAGE_CHARS: usize = 2000;
const MAX_WARNINGS: usize = 5;
const MAX_WARNING_CHARS: usize = 200;
/// The file of a sanitized build that has what the compiler said.
const WARNINGS: &str = "main.warnings";
/// The archive of the helpers that the linker may take.
const HELPERS: &str = "main.helpers.a";

/// What gcc, clang, collect2 and rustc say when one of their own processes is killed.
const KILLED_MESSAGES: [&str; 8] = [
    "Killed signal terminated program",
    "Terminated signal terminated program",
    "unable to execute command: Killed",
    "unable to execute command: Terminated",
    "terminated with signal 9 ",
    "terminated with signal 15 ",
    "signal: 9 (SIGKILL)",
    "signal: 15 (SIGTERM)",
];
/// The codes of a shell or a JVM after SIGHUP, SIGINT, SIGKILL and SIGTERM.
const KILLED_CODES: [i32; 4] = [129, 130, 137, 143];

/// Makes the build for `key`. It tries the precompiled files, and then each of the `choices` for
/// `{library_args}`.
pub fn compile(key: Digest, recipe: &Recipe<'_>, choices: &[Vec<String>]) -> Result<Build> {
    let mut compiler = Compiler {
        key,
        has_hit_a_limit: false,
    };
    if let Some(quicker) = recipe.with_precompiled()
        && let Ok(build) = compiler.attempt(quicker, 0)
    {
        return Ok(build);
    }
    let (mut recipe, mut messages) = (recipe.clone(), Vec::new());
    for args in choices {
        recipe.values.set_list("library_args", args);
        match compiler.try_each_attempt(&recipe) {
            Err(Rejected(message)) => messages.push(message),
            other => return other,
        }
    }
    // The compiler complains least with the libraries that the source was written for.
    let shortest = messages.into_iter().min_by_key(String::len);
    Err(Rejected(shortest.unwrap_or_default()))
}

struct Compiler {
    key: Digest,
    /// The last attempt was stopped at a limit, as another would be.
    has_hit_a_limit: bool,
}

impl Compiler {
    /// Tries each set of the source's files until one compiles.
    fn try_each_attempt(&mut self, recipe: &Recipe<'_>) -> Result<Build> {
        // The optimiser has warnings of its own, which the course's command may never show.
        let is_strict = (recipe.source.flags.iter()).any(|flag| flag.starts_with("-Werror"));
        let unoptimised = is_strict.then(|| {
            let mut recipe = recipe.clone();
            for first in recipe.compile.iter_mut().take(1) {
                first.retain(|word| !word.starts_with("-O"));
            }
            recipe
        });
        let mut result = Err(Rejected(String::new()));
        let recipes = [recipe].into_iter().chain(&unoptimised);
        for (recipe, number) in iproduct!(recipes, 0..recipe.attempts().len()) {
            result = match self.attempt(recipe.clone(), number) {
                interrupted @ Err(NotRun(Failure::Interrupted)) => interrupted,
                // No message is proof that a failure was not an accident.
                Err(error) if !self.has_hit_a_limit && recipe.options.variant != Variant::Woven => {
                    tracing::debug!("trying once more after {:?}", error.to_string());
                    self.attempt(recipe.clone(), number)
                }
                first => first,
            };
            if !matches!(result, Err(Rejected(_))) {
                break;
            }
        }
        result
    }

    /// Compiles the set of files of this number once, in a new folder.
    fn attempt(&mut self, mut recipe: Recipe<'_>, number: usize) -> Result<Build> {
        self.has_hit_a_limit = false;
        let (language, cache) = (recipe.language, recipe.builder.cache()?);
        let (layout, others) = (&recipe.source.layout, &recipe.attempts()[number]);
        let draft = cache.draft(self.key)?;
        recipe.values.set_path("dir", draft.path());
        put_files(&recipe, &draft)?;
        if let (Some(layout), Some(rules)) = (layout, &language.parts) {
            for (number, part) in layout.parts.iter().enumerate() {
                let mut own = recipe.clone();
                own.values.set("part", &part.name);
                own.values.set("part_number", number);
                own.values.set_list("part_sources", &part.sources);
                if let Some(edition) = &part.edition {
                    own.values.set("edition", edition);
                }
                self.run(&rules.compile, &own, &draft)?;
                let mut args = own.values.expand("{library_args}");
                args.extend(own.values.expand_all(&rules.args));
                recipe.values.set_list("library_args", &args);
            }
        }
        let is_as_needed = number > 0 && layout.as_ref().is_some_and(|one| one.links_as_needed);
        let said = if is_as_needed && !recipe.compile.is_empty() {
            self.link_as_needed(others, recipe.clone(), &draft)?
        } else {
            recipe.values.set_list("others", others);
            self.run(&recipe.compile, &recipe, &draft)?
        };
        if recipe.sanitizer.is_some() {
            draft.put(WARNINGS, said)?;
        }
        draft.make_executable(&recipe.values.expand(&language.run[0]).concat())?;
        Ok(cache.publish(draft, MAX_CACHED_BUILD)?)
    }

    /// Compiles each helper by itself into an archive, so that one which is broken or repeats
    /// another does no harm unless it is needed.
    fn link_as_needed(
        &mut self,
        helpers: &[String],
        mut recipe: Recipe<'_>,
        draft: &Draft,
    ) -> Result<Vec<u8>> {
        recipe.values.set_list("others", &[]);
        let source = recipe.source;
        let mut objects = Vec::new();
        // What the compiler said of the helpers that the program seems to call, and of the others.
        let (mut of_called, mut of_others) = (Vec::new(), Vec::new());
        for helper in helpers {
            let is_called = source.others.iter().any(|file| file.name == *helper);
            // No other file may stand in for one that is called and does not compile.
            if !is_called && !of_called.is_empty() {
                continue;
            }
            let mut own = recipe.clone();
            own.values.set("source", helper);
            let (objects_before, mut complaint) = (objects.len(), None);
            // C in a C++ program is linked as whichever of the two its header says.
            let is_mixed = helper.ends_with(".c") && source.extension != "c";
            for as_c in [false].into_iter().chain(is_mixed.then_some(true)) {
                let object = format!("main.{}.o", objects.len());
                let command = object_command(&recipe.compile[0], &object, as_c);
                match self.run(&[command], &own, draft) {
                    Ok(_) => objects.push(object),
                    Err(Rejected(message)) => complaint = Some(message),
                    Err(error) => return Err(error),
                }
            }
            let complaint = complaint.filter(|_| objects.len() == objects_before);
            match is_called {
                true => of_called.extend(complaint),
                false => of_others.extend(complaint),
            }
        }
        if !objects.is_empty() {
            objects.splice(..0, ["ar", "rcs", HELPERS].map(String::from));
            self.run(&[objects], &recipe, draft)?;
            recipe.values.set("others", HELPERS);
        }
        self.run(&recipe.compile, &recipe, draft).map_err(|error| {
            error.if_rejected(|message| {
                let mut all = of_called.iter().chain([&message]).chain(of_others.first());
                Rejected(excerpt(all.join("\n").as_bytes(), MAX_MESSAGE_CHARS))
            })
        })
    }

    /// Runs commands in `draft`, and gives what they wrote to stderr.
    fn run(&mut self, commands: &[Vec<String>], recipe: &Recipe, draft: &Draft) -> Result<Vec<u8>> {
        let (limits, folder) = (recipe.options.compiler_limits, draft.path());
        let mut said = Vec::new();
        for command in commands {
            let spec = recipe.spec(command, limits, WorkingDir::Folder(folder.to_owned()))?;
            let execution = spec.run_once()?;
            let most = limits.scratch_mib;
            let is_too_large = draft.bytes()? > most.bytes() || execution.end.is_file_too_large();
            self.has_hit_a_limit = is_too_large || execution.breach.is_some();
            if is_too_large {
                return Err(Rejected(format!("the build is larger than {most}")));
            } else if !execution.succeeded() {
                return Err(reason_for(&execution, recipe, folder));
            }
            said.extend(tool_output(&execution.stderr, Some(folder)));
        }
        Ok(said)
    }
}

/// The layout's files, then the code, and then the language's own, each over what came before.
fn put_files(recipe: &Recipe<'_>, draft: &Draft) -> Result<()> {
    let (source, layout) = (recipe.source, recipe.source.layout.as_deref());
    for (name, bytes) in layout.iter().flat_map(|layout| &layout.files.0) {
        draft.put(name, bytes)?;
    }
    for file in &source.others {
        draft.put(&file.name, &file.bytes)?;
        if file.is_executable {
            draft.make_executable(&file.name)?;
        }
    }
    draft.put(&recipe.saved_as, source.bytes())?;
    if source.language == SCRIPTS {
        draft.make_executable(&recipe.saved_as)?;
    }
    if let Some(starter) = layout.and_then(|layout| layout.starter.as_ref()) {
        draft.put(STARTER, starter)?;
    }
    for (name, text) in &recipe.language.files {
        // A layout keeps the contestant's code in a folder, so the code that it has here is ours.
        if layout.is_none() || source.others.iter().all(|file| file.name != *name) {
            draft.put(name, text)?;
        }
    }
    Ok(())
}

/// A command of gcc's kind that builds a program, changed to make only an object of `{source}`.
fn object_command(command: &[String], object: &str, as_c: bool) -> Vec<String> {
    let mut words = command.to_vec();
    if let Some(at) = words.iter().position(|word| word == "-o") {
        words.drain(at..words.len().min(at + 2));
    }
    words.retain(|word| !word.starts_with("-l") && word != "{library_args}");
    if as_c {
        words.retain(|word| !word.starts_with("-std="));
        words.insert(1, "-xc".to_owned());
    }
    words.extend(["-c", "-o", object].map(String::from));
    words
}

/// Why a compiler that worked in `folder` has failed.
fn reason_for(execution: &Execution, recipe: &Recipe<'_>, folder: &Path) -> BuildError {
    let (message, cache) = (complaint(execution, Some(folder)), folder.parent());
    let stderr = String::from_utf8_lossy(&execution.stderr);
    let says = |text: &&str| stderr.contains(text) && !recipe.source.mentions(&[text]);
    let was_killed = match execution.end {
        End::Exited(code) => KILLED_CODES.contains(&code) || KILLED_MESSAGES.iter().any(says),
        End::Signalled(_) => true,
    };
    match cache {
        _ if execution.breach.is_some() => Rejected(message),
        // Each compiler has its own words for a full disk, and a source can make it print any.
        Some(cache) if !has_room(cache) => BuildError::CacheFull(cache.to_owned()),
        _ if was_killed => BuildError::CompilerKilled(message),
        // Each error in it names a mutant to leave out.
        _ if recipe.options.variant == Variant::Woven => {
            Rejected(String::from_utf8_lossy(&tool_output(&execution.stderr, Some(folder))).into())
        }
        _ => Rejected(message),
    }
}

/// What a compiler or another tool said when it failed, without `folder` in its paths.
pub fn complaint(execution: &Execution, folder: Option<&Path>) -> String {
    let both = [&execution.stderr[..], &execution.stdout].concat();
    let printed = excerpt(&tool_output(&both, folder), MAX_MESSAGE_CHARS);
    match execution.breach.map(|breach| breach.resource()) {
        Some(resource) => {
            let message = format!("it was stopped at its limit on {resource}\n{printed}");
            message.trim_end().to_owned()
        }
        None if printed.is_empty() => format!("it {}", execution.end),
        None => printed,
    }
}

/// The serious warnings about a program's own files that its sanitized build drew.
pub fn warnings(build: &Build, sanitizer: &Sanitizer, locator: &Locator) -> Vec<String> {
    let serious = |line: &str| {
        let (place, rest) = line.split_once(": warning: ")?;
        let (text, flag) = rest.strip_suffix(']')?.rsplit_once(" [")?;
        let flag = flag.trim_end_matches('=');
        sanitizer.warnings.iter().find(|listed| *listed == flag)?;
        let (place, text) = (locator.in_line(place)?, clip(text, MAX_WARNING_CHARS));
        Some(format!("{place}: {}", printable_line(&text)))
    };
    let said = files::read(&build.folder.join(WARNINGS), Mib(1)).unwrap_or_default();
    let said = String::from_utf8_lossy(&said);
    let warnings = said.lines().filter_map(serious);
    warnings.dedup().take(MAX_WARNINGS).collect()
}
