//! Where builds are kept, and what their commands may see.

use super::BuildError;
use crate::base::limits::Limits;
use crate::program::cache::Cache;
use crate::program::languages::{Texts, on_path};
use crate::program::sandbox::{self, Confinement, Protections, Spec, WorkingDir};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

pub struct Workspace {
    /// `None` without a sandbox.
    pub protections: Option<Protections>,
    /// What no program may be able to read, as real paths.
    pub private: Vec<PathBuf>,
    cache: OnceLock<Result<Cache, BuildError>>,
}

impl Workspace {
    pub fn new(protections: Option<Protections>, private: &[PathBuf]) -> Self {
        // The reports' folder may not be there yet.
        let real = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path));
        let mut private: Vec<_> = private.iter().flat_map(real).collect();
        // Without namespaces, the other runs' scratch folders lie there, under the same user.
        if protections.is_some_and(|one| !one.namespaces && !one.has_own_users()) {
            private.extend(std::env::temp_dir().canonicalize());
        }
        Self {
            protections,
            private,
            cache: OnceLock::new(),
        }
    }

    /// It is opened on first need.
    pub fn cache(&self) -> Result<&Cache, BuildError> {
        let cache = self
            .cache
            .get_or_init(|| Ok(Cache::open(self.protections)?));
        cache.as_ref().map_err(Clone::clone)
    }

    /// Puts a command into the sandbox, where it has only `env`, and can read only `readable` and
    /// the system. Fails if something private, or the cache with everyone's sources, lies there.
    pub fn confine(
        &self,
        mut spec: Spec,
        mut env: Texts,
        readable: &[PathBuf],
    ) -> Result<Spec, BuildError> {
        let Some(protections) = self.protections else {
            return Ok(spec);
        };
        let readable = [&sandbox::system_paths(), readable].concat();
        let cache = self.cache()?.root().to_owned();
        for open in readable.iter().flat_map(|path| path.canonicalize()) {
            let mut private = self.private.iter().chain([&cache]);
            if let Some(exposed) = private.find(|private| private.starts_with(&open)) {
                return Err(BuildError::Exposed(exposed.clone(), open));
            }
        }
        if protections.has_own_users() {
            sandbox::check_modes(&self.private, &readable, &cache)?;
        }
        (env.entry("PATH".into())).or_insert("/usr/local/bin:/usr/bin:/bin".into());
        spec.env = Vec::from_iter(env.iter().map(|(name, value)| (name.into(), value.into())));
        spec.confinement = Some(Confinement {
            protections,
            readable,
            cache: Some(cache),
        });
        Ok(spec)
    }
}

/// How to run the value of `--cmd`, which the user vouches for. A line that needs a shell gets one.
pub fn users_own(line: &str, limits: Limits) -> Result<Spec, BuildError> {
    let words = shlex::split(line).filter(|words| !words.is_empty());
    let mut words = words.ok_or(BuildError::BadCommand)?;
    let has_syntax = line.contains(['|', '&', ';', '<', '>', '$', '`', '*', '~', '\n']);
    if has_syntax || words[0].contains('=') {
        words = ["/bin/sh", "-c", line].map(String::from).into();
    }
    unconfined(&words, &Texts::new(), limits, WorkingDir::Inherited)
}

/// How to run `words` in the user's environment, with `extra` laid over it.
pub fn unconfined(
    words: &[String],
    extra: &Texts,
    limits: Limits,
    working_dir: WorkingDir,
) -> Result<Spec, BuildError> {
    let mut argv: Vec<_> = words.iter().map(Into::into).collect();
    if let Some(program) = words.first().filter(|program| !program.contains('/')) {
        // The user's own command is looked up as their shell would do it.
        let found = match working_dir {
            WorkingDir::Inherited => which::which(program).ok(),
            _ => on_path(program).next(),
        };
        argv[0] = found.ok_or(BuildError::NotOnPath(program.clone()))?.into();
    }
    let mut env: BTreeMap<_, _> = std::env::vars_os().collect();
    env.extend(
        extra
            .iter()
            .map(|(name, value)| (name.into(), value.into())),
    );
    Ok(Spec {
        argv,
        env: env.into_iter().collect(),
        limits,
        working_dir,
        confinement: None,
        warm: None,
    })
}
