//! The choices that go into one build, and the values that they give its commands.

use super::Source;
use super::language::{Feature, Language, Sanitizer};
use super::syntax::java;
use super::toolchain::{Placeholders, Toolchain};
use crate::base::limits::{Limits, Mib};
use std::path::Path;

/// Which of the language's optional flags are passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flags {
    Faster,
    Plain,
    Sanitized,
}

/// The choices that go into one build.
pub(super) struct Recipe<'a> {
    pub flags: Flags,
    /// Those whose arguments the compiler gets.
    pub features: Vec<&'a Feature>,
    /// Those that the program will run under.
    pub limits: Limits,
    pub compiler_limits: Limits,
}

impl Recipe<'_> {
    /// The language's sanitizers, if this build has them.
    pub fn sanitizer<'l>(&self, language: &'l Language) -> Option<&'l Sanitizer> {
        language
            .sanitizer()
            .filter(|_| self.flags == Flags::Sanitized)
    }

    /// The values that the commands for `source` are filled in with.
    pub fn placeholders(
        &self,
        language: &Language,
        toolchain: &Toolchain,
        source: &Source,
    ) -> Placeholders {
        let mut values = toolchain.placeholders.clone();
        let mut file_name = match &language.source {
            Some(name) => name.clone(),
            None => format!("main.{}", source.extension),
        };
        if !file_name.contains("{java_") && source.needs_own_name(&file_name) {
            file_name = as_argument(&source.name);
        }
        let mut templates = language.run.iter().chain([&file_name]);
        if templates.any(|template| template.contains("{java_")) {
            let names = java::names(&source.text);
            values.set("java_file", names.file);
            values.set("java_main", names.main);
        }
        let file_name = values.expand(&file_name).concat();
        values.set_path("stem", &Path::new(&file_name).with_extension(""));
        values.set("source", file_name);
        let layout = source.layout.as_deref();
        values.set("project", layout.map_or(".", |layout| &layout.project));
        let mut flags = layout.map_or_else(Vec::new, |layout| layout.args.clone());
        // That build has warnings of its own, which must not stop it.
        let is_fit =
            |flag: &&String| self.flags != Flags::Sanitized || !flag.starts_with("-Werror");
        flags.extend(source.flags.iter().filter(is_fit).cloned());
        values.set_list("flags", flags);
        let asked = layout.and_then(|layout| layout.edition.as_ref());
        if let Some(edition) = asked.or(language.edition.as_ref()) {
            values.set("edition", edition);
        }
        let memory = self.limits.memory_mib;
        values.set("memory", memory.0.to_string());
        values.set("heap", heap(memory).0.to_string());
        values.set("stack_kib", (memory.bytes() / 1024 / 4).to_string());
        let faster = match self.flags {
            Flags::Faster => language.faster.clone(),
            Flags::Plain => Vec::new(),
            Flags::Sanitized => (self.sanitizer(language).iter())
                .flat_map(|sanitizer| [&*sanitizer.args, &sanitizer.warnings].concat())
                .collect(),
        };
        values.set_list("faster", faster);
        values
    }
}

/// A file's name in a form that no compiler takes for a flag.
pub(super) fn as_argument(name: &str) -> String {
    if name.starts_with(['-', '@']) {
        format!("./{name}")
    } else {
        name.to_owned()
    }
}

/// What a garbage collector may fill. The rest of the memory limit is for the runtime itself.
fn heap(memory: Mib) -> Mib {
    let headroom = (memory.0 / 10).max(64).min(memory.0 / 2);
    Mib(memory.0 - headroom)
}
