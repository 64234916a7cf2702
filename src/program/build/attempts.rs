//! The ways in which one program is given to its compiler, until one is taken.

use super::builder::Context;
use super::cache::{Build, Draft};
use super::compile::{self, Failed, with_one_retry};
use super::sanitized::WARNINGS_FILE;
use super::{BuildError, Builder, SCRIPTS, Source, Units};
use crate::base::digest::Digest;
use crate::base::limits::Mib;
use crate::program::sandbox::WorkingDir;
use std::path::Path;

/// A larger build is run, and then removed.
const MAX_CACHED_BUILD: Mib = Mib(64);
/// The archive of the helpers that the linker may take.
const HELPERS: &str = "main.helpers.a";

/// One way to compile a source.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    source: &'a Source,
    units: &'a Units,
    optimises: bool,
}

impl Attempt<'_> {
    /// The language's commands. A course that gives flags gets its compiler's own strictness.
    fn commands(&self, context: &Context<'_>) -> Vec<Vec<String>> {
        let mut commands = context.language.compile.clone();
        if let Some(first) = commands.first_mut() {
            let lenient = &context.language.lenient;
            first.retain(|word| self.source.flags.is_empty() || !lenient.contains(word));
            first.retain(|word| self.optimises || !word.starts_with("-O"));
            first.splice(1..1, context.first_args.iter().cloned());
            if !first.iter().any(|word| word == "{flags}") {
                first.push("{flags}".to_owned());
            }
        }
        commands
    }
}

impl Builder {
    /// Compiles `source`. `library_choices` are the values that `{library_args}` is tried with.
    pub(super) fn compile_any(
        &self,
        key: Digest,
        source: &Source,
        context: &Context<'_>,
        library_choices: &[Vec<String>],
    ) -> Result<Build, BuildError> {
        let all_units = source.attempts(context.language);
        let mut attempts = Vec::new();
        // The optimiser has warnings of its own, which the course's command may never show.
        let is_strict = source.flags.iter().any(|flag| flag.starts_with("-Werror"));
        for optimises in [true].into_iter().chain(is_strict.then_some(false)) {
            attempts.extend(all_units.iter().map(|units| Attempt {
                source,
                units,
                optimises,
            }));
        }
        if let Some(faster) = self.with_precompiled(source, context)
            && let Ok(build) = self.compile(key, attempts[0], faster)
        {
            return Ok(build);
        }
        let mut messages = Vec::new();
        for args in library_choices {
            let mut context = context.clone();
            context.values.set_list("library_args", args.clone());
            let mut last = String::new();
            for &attempt in &attempts {
                match with_one_retry(|| self.compile(key, attempt, context.clone())) {
                    Err(BuildError::Rejected(message)) => last = message,
                    other => return other,
                }
            }
            messages.push(last);
        }
        // The compiler complains least with the libraries that the source was written for.
        let shortest = messages.into_iter().min_by_key(String::len);
        Err(BuildError::Rejected(shortest.unwrap_or_default()))
    }

    fn compile(
        &self,
        key: Digest,
        attempt: Attempt<'_>,
        mut context: Context<'_>,
    ) -> Result<Build, Failed> {
        let (language, source) = (context.language, attempt.source);
        let draft = self.cache()?.draft(key)?;
        context.values.set_path("dir", draft.path());
        put_files(source, &context, &draft)?;
        let job = Job {
            builder: self,
            source,
            draft: &draft,
        };
        if let (Some(layout), Some(parts)) = (&source.layout, &language.parts) {
            for (number, part) in layout.parts.iter().enumerate() {
                let own = context.for_part(part, number);
                job.run_all(&parts.compile, &own)?;
                let mut args = context.values.expand("{library_args}");
                args.extend(own.values.expand_all(&parts.args));
                context.values.set_list("library_args", args);
            }
        }
        let commands = attempt.commands(&context);
        let said = match (attempt.units, commands.is_empty()) {
            (Units::AsNeeded(helpers), false) => {
                job.link_as_needed(helpers, &commands, &context)?
            }
            (units, _) => {
                context.values.set_list("others", units.names().to_vec());
                job.run_all(&commands, &context)?
            }
        };
        if context.sanitizer.is_some() {
            draft.put(WARNINGS_FILE, said)?;
        }
        draft.make_executable(Path::new(&context.values.expand(&language.run[0]).concat()))?;
        Ok(self.cache()?.publish(draft, MAX_CACHED_BUILD)?)
    }
}

/// The layout's files, then the code, and then the language's own, each over what came before.
fn put_files(source: &Source, context: &Context<'_>, draft: &Draft) -> Result<(), Failed> {
    for (name, bytes) in source.layout.iter().flat_map(|layout| layout.files.iter()) {
        draft.put(name, bytes)?;
    }
    for file in &source.others {
        draft.put(&file.name, &file.bytes)?;
        if file.is_executable {
            draft.make_executable(&draft.path().join(&file.name))?;
        }
    }
    let name = context.values.expand("{source}").concat();
    draft.put(&name, source.bytes())?;
    if source.language == SCRIPTS {
        draft.make_executable(&draft.path().join(name))?;
    }
    for (name, text) in &context.language.files {
        // A layout keeps the contestant's code in a folder, so the code that it has here is ours.
        if source.layout.is_none() || source.others.iter().all(|file| file.name != *name) {
            draft.put(name, text)?;
        }
    }
    Ok(())
}

/// The commands of one build.
struct Job<'a> {
    builder: &'a Builder,
    source: &'a Source,
    draft: &'a Draft,
}

impl Job<'_> {
    /// Gives what the commands wrote to stderr.
    fn run_all(&self, commands: &[Vec<String>], context: &Context<'_>) -> Result<Vec<u8>, Failed> {
        let mut said = Vec::new();
        for command in commands {
            let folder = WorkingDir::Folder(self.draft.path().to_owned());
            let spec = (self.builder).spec(command, context, context.compiler_limits, folder)?;
            said.extend(compile::run(spec, self.source, self.draft)?);
        }
        Ok(said)
    }

    /// Compiles each helper by itself into an archive, so that one which is broken or repeats
    /// another does no harm unless it is needed.
    fn link_as_needed(
        &self,
        helpers: &[String],
        commands: &[Vec<String>],
        context: &Context<'_>,
    ) -> Result<Vec<u8>, Failed> {
        let mut context = context.clone();
        context.values.set_list("others", Vec::new());
        let is_called = |name: &str| self.source.others.iter().any(|file| file.name == name);
        let (mut objects, mut complaints) = (Vec::new(), Vec::new());
        let mut has_lost_one = false;
        for helper in helpers {
            // No other file may stand in for one that is called and does not compile.
            if has_lost_one && !is_called(helper) {
                continue;
            }
            let mut own = context.clone();
            own.values.set("source", helper);
            let (objects_before, mut complaint) = (objects.len(), None);
            // C in a C++ program is linked as whichever of the two its header says.
            let is_mixed = helper.ends_with(".c") && self.source.extension != "c";
            for as_c in [false].into_iter().chain(is_mixed.then_some(true)) {
                let object = format!("main.{}.o", objects.len());
                match self.run_all(&[object_command(&commands[0], &object, as_c)], &own) {
                    Ok(_) => objects.push(object),
                    Err(failed) => complaint = Some(failed.into_rejection()?),
                }
            }
            if objects.len() == objects_before {
                has_lost_one |= is_called(helper);
                complaints.extend(complaint.map(|text| (is_called(helper), text)));
            }
        }
        if !objects.is_empty() {
            let pack = ["ar", "rcs", HELPERS].map(String::from).into_iter();
            self.run_all(&[pack.chain(objects).collect()], &context)?;
            context.values.set("others", HELPERS);
        }
        self.run_all(commands, &context).or_else(|failed| {
            let (called, others): (Vec<_>, Vec<_>) = complaints.into_iter().partition(|one| one.0);
            let all = called.into_iter().chain([(true, failed.into_rejection()?)]);
            let texts: Vec<_> = all
                .chain(others.into_iter().take(1))
                .map(|one| one.1)
                .collect();
            Err(BuildError::Rejected(compile::shortened(texts.join("\n").as_bytes())).into())
        })
    }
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
