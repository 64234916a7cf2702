//! The build of a program that stops at undefined behaviour.

use super::recipe::{Flags, Recipe};
use super::{BuildError, Builder, Executable, Source};
use crate::base::files;
use crate::base::limits::{Limits, Mib};
use crate::base::text::{clip, printable_line};

/// The file of such a build that has what the compiler said.
pub(super) const WARNINGS_FILE: &str = "main.warnings";
const MAX_WARNINGS: usize = 5;
const MAX_WARNING_CHARS: usize = 200;

impl Builder {
    /// Whether the language of `source` has sanitizers, be they installed or not.
    pub fn can_sanitize(&self, source: &Source) -> bool {
        self.languages.get(&source.language).sanitizer().is_some()
    }

    /// Builds a program with its language's sanitizers.
    pub fn build_sanitized(
        &self,
        source: &Source,
        limits: Limits,
        compiler_limits: Limits,
    ) -> Result<Executable, BuildError> {
        self.test_sanitizer(&source.language)?;
        let recipe = Recipe {
            flags: Flags::Sanitized,
            features: self.features_of(source),
            limits,
            compiler_limits,
        };
        self.build_source(source, &recipe)
    }

    /// Fails, and says what to install, unless they let an empty program run and stop a faulty one.
    pub fn test_sanitizer(&self, name: &str) -> Result<(), BuildError> {
        let language = self.languages.get(name);
        let Some(sanitizer) = language.sanitizer() else {
            return Ok(());
        };
        let runs = |text: &str| {
            let recipe = Recipe {
                flags: Flags::Sanitized,
                features: Vec::new(),
                limits: Limits::DEFAULT,
                compiler_limits: Limits::COMPILER,
            };
            match self.try_program(name, text, recipe) {
                Ok(()) => Ok(true),
                Err(BuildError::Rejected(_)) => Ok(false),
                Err(other) => Err(other),
            }
        };
        let test = || {
            let starts = language.empty_program.as_deref().map_or(Ok(true), runs)?;
            if starts && !runs(&sanitizer.test)? {
                return Ok(());
            }
            Err(BuildError::Unavailable(format!(
                "the sanitizers for {name} are missing or do not work here; install {}",
                sanitizer.install
            )))
        };
        self.state(name).sanitizer.get_or_init(test).clone()
    }

    /// The serious warnings about its own files that the sanitized build of `source` drew.
    pub fn warnings(&self, source: &Source, executable: &Executable) -> Vec<String> {
        let sanitizer = self.languages.get(&source.language).sanitizer();
        let (Some(sanitizer), Some(build)) = (sanitizer, &executable.build) else {
            return Vec::new();
        };
        let said = files::read(&build.folder.join(WARNINGS_FILE), Mib(1)).unwrap_or_default();
        let serious = |line: &str| {
            let (place, rest) = line.split_once(": warning: ")?;
            let (text, flag) = rest.strip_suffix(']')?.rsplit_once(" [")?;
            let flag = flag.trim_end_matches('=');
            sanitizer.warnings.iter().find(|listed| *listed == flag)?;
            let text = clip(text, MAX_WARNING_CHARS);
            let place = executable.locator.in_line(place)?;
            Some(format!("{place}: {}", printable_line(&text)))
        };
        let said = String::from_utf8_lossy(&said);
        let mut warnings: Vec<_> = said.lines().filter_map(serious).collect();
        warnings.dedup();
        warnings.truncate(MAX_WARNINGS);
        warnings
    }
}
