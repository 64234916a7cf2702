//! The libraries that are built once for a language, such as Rust's crates.

use super::cache::Build;
use super::language::Libraries;
use super::{BuildError, Builder, command, compile};
use crate::base::digest::Digest;
use crate::base::limits::{Limits, Mib, Millis};
use crate::program::sandbox::{Launcher, WorkingDir};
use std::path::Path;

const LIBRARY_LIMITS: Limits = Limits {
    time_ms: Millis(1_800_000),
    memory_mib: Mib(16_384),
    processes: 8192,
    ..Limits::COMPILER
};
const MAX_CACHED_LIBRARIES: Mib = Mib(u32::MAX);

impl Builder {
    /// The folder of a language's libraries, which are built on first need.
    pub(super) fn libraries(&self, name: &str, libraries: &Libraries) -> Result<&Path, BuildError> {
        let once = &self.state(name).libraries;
        match once.get_or_init(|| self.build_libraries(name, libraries)) {
            Ok(build) => Ok(&build.folder),
            Err(error) => Err(error.clone()),
        }
    }

    /// Whether the libraries that were built for a language, if any, are still all there.
    pub fn libraries_are_whole(&self, name: &str) -> bool {
        match self.state(name).libraries.get() {
            Some(Ok(build)) => build.is_whole(),
            _ => true,
        }
    }

    fn build_libraries(&self, name: &str, libraries: &Libraries) -> Result<Build, BuildError> {
        let toolchain = self.toolchain(name)?;
        let cache = self.cache()?;
        let key = Digest::of([toolchain.identity.as_ref(), b"libraries"]);
        if let Some(build) = cache.find(key) {
            return Ok(build);
        }
        let draft = cache.draft(key)?;
        for (name, text) in &libraries.files {
            draft.put(name, text)?;
        }
        let mut values = toolchain.placeholders.clone();
        values.set_path("libraries", draft.path());
        let spec = command::trusted(
            values.expand_all(&libraries.build),
            &values.variables(&libraries.env),
            LIBRARY_LIMITS,
            WorkingDir::Folder(draft.path().to_owned()),
        )?;
        let execution = Launcher::new(spec).run(b"")?;
        if !execution.succeeded() {
            let complaint = compile::complaint(&execution, None);
            return Err(BuildError::Unavailable(format!(
                "the libraries for {name} could not be built: {complaint}"
            )));
        }
        draft.put("stdout", execution.stdout)?;
        Ok(cache.publish(draft, MAX_CACHED_LIBRARIES)?)
    }
}
