//! The choices that go into one build, and the values that they give its commands.

use super::language::{Feature, Language};
use super::toolchain::{Placeholders, Toolchain};
use super::{Source, java};
use crate::limits::{Limits, Mib};

/// Whether the language's `faster` flags are passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flags {
    Faster,
    Plain,
}

/// The choices that go into one build.
pub(super) struct Recipe<'a> {
    pub flags: Flags,
    /// Those whose arguments the compiler gets.
    pub features: Vec<&'a Feature>,
    /// Those that the program will run under.
    pub limits: Limits,
}

impl Recipe<'_> {
    /// The values that the commands for `source` are filled in with.
    pub fn placeholders(
        &self,
        language: &Language,
        toolchain: &Toolchain,
        source: &Source,
    ) -> Placeholders {
        let mut values = toolchain.placeholders.clone();
        let file_name = match &language.source {
            Some(name) => name.clone(),
            None => format!("main.{}", source.extension),
        };
        let mut templates = language.run.iter().chain([&file_name]);
        if templates.any(|template| template.contains("{java_")) {
            let names = java::names(&source.text);
            values.set("java_file", names.file);
            values.set("java_main", names.main);
        }
        values.set("source", values.expand(&file_name).concat());
        let memory = self.limits.memory_mib;
        values.set("memory", memory.0.to_string());
        values.set("heap", heap(memory).0.to_string());
        values.set("stack_kib", (memory.bytes() / 1024 / 4).to_string());
        let faster = match self.flags {
            Flags::Faster => language.faster.clone(),
            Flags::Plain => Vec::new(),
        };
        values.set_list("faster", faster);
        values
    }
}

/// What a garbage collector may fill. The rest of the memory limit is for the runtime itself.
fn heap(memory: Mib) -> Mib {
    let headroom = (memory.0 / 10).max(64).min(memory.0 / 2);
    Mib(memory.0 - headroom)
}
