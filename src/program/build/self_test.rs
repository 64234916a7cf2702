//! What is found out about a language on this machine, by building and running small programs in
//! it.

use super::compile::complaint;
use super::language::Feature;
use super::recipe::{Flags, Recipe};
use super::{BuildError, Builder, Source};
use crate::base::limits::Limits;
use crate::program::sandbox::Launcher;

impl Builder {
    /// Fails if not even an empty program works in this language.
    pub fn test_language(&self, name: &str) -> Result<(), BuildError> {
        self.working_flags(name).map(drop)
    }

    /// The flags with which an empty program builds and runs.
    pub(super) fn working_flags(&self, name: &str) -> Result<Flags, BuildError> {
        let language = self.languages.get(name);
        let test = || {
            let Some(empty) = &language.empty_program else {
                return Ok(Flags::Faster);
            };
            let passes = |flags| {
                self.try_program(
                    name,
                    empty,
                    Recipe {
                        flags,
                        features: Vec::new(),
                        limits: self.limits,
                        compiler_limits: Limits::COMPILER,
                    },
                )
            };
            if !language.faster.is_empty() && passes(Flags::Faster).is_ok() {
                return Ok(Flags::Faster);
            }
            match passes(Flags::Plain) {
                Ok(()) => Ok(Flags::Plain),
                Err(BuildError::Rejected(message)) => Err(BuildError::Unavailable(format!(
                    "even an empty {name} program fails here; \
                     mend the toolchain or raise the limits, \
                     and try `tilejudge doctor`: {message}"
                ))),
                Err(other) => Err(other),
            }
        };
        self.state(name).working_flags.get_or_init(test).clone()
    }

    /// Fails, and says what to install, if this machine lacks a library that CodinGame has.
    pub fn test_feature(&self, language: &str, name: &str) -> Result<(), BuildError> {
        let feature: &Feature = &self.languages.get(language).features[name];
        let test = || {
            let recipe = Recipe {
                flags: Flags::Plain,
                features: vec![feature],
                limits: self.limits,
                compiler_limits: Limits::COMPILER,
            };
            match self.try_program(language, &feature.test, recipe) {
                Err(BuildError::Rejected(_)) => Err(BuildError::Unavailable(format!(
                    "CodinGame has {name}, and this machine's {language} lacks it; install {}",
                    feature.install
                ))),
                other => other,
            }
        };
        self.state(language).features[name]
            .get_or_init(test)
            .clone()
    }

    /// The libraries that `source` mentions, and this machine has.
    pub(super) fn features_of(&self, source: &Source) -> Vec<&Feature> {
        let mut features = Vec::new();
        for (name, feature) in &self.languages.get(&source.language).features {
            if source.mentions(&feature.when) && self.test_feature(&source.language, name).is_ok() {
                features.push(feature);
            }
        }
        features
    }

    /// Builds the language's libraries, if it has any and they are not built yet.
    pub fn test_libraries(&self, language: &str) -> Result<(), BuildError> {
        match &self.languages.get(language).libraries {
            Some(libraries) => self.libraries(language, libraries).map(drop),
            None => Ok(()),
        }
    }

    /// The version of the language's toolchain, if the table says how to ask for it.
    pub fn version(&self, name: &str) -> Option<&str> {
        let ask = || {
            self.toolchain(name)
                .ok()?
                .version(&self.languages.get(name).version)
        };
        self.state(name).version.get_or_init(ask).as_deref()
    }

    /// CodinGame's version of the language, if this machine has another.
    pub fn differing_version(&self, name: &str) -> Option<&str> {
        let theirs = self.languages.get(name).codingame.as_deref()?;
        let mut pairs = self.version(name)?.split('.').zip(theirs.split('.'));
        pairs.any(|(ours, theirs)| ours != theirs).then_some(theirs)
    }

    /// Builds and runs a program of the table. Its failure is a rejection.
    pub(super) fn try_program(
        &self,
        language: &str,
        text: &str,
        recipe: Recipe<'_>,
    ) -> Result<(), BuildError> {
        let source = Source::built_in(language, text, &self.languages);
        let mut executable = self.build_source(&source, &recipe)?;
        // This asks whether it works at all, so a tight time limit must not fail it.
        let limits = &mut executable.spec.limits;
        limits.time_ms = limits.time_ms.max(Limits::default().time_ms);
        let execution = Launcher::new(executable.spec.clone()).run(b"")?;
        if execution.succeeded() {
            Ok(())
        } else {
            Err(BuildError::Rejected(complaint(&execution, None)))
        }
    }
}
