//! Commands that run outside the sandbox.

use super::{BuildError, Result};
use crate::base::limits::Limits;
use crate::program::languages::{Texts, on_path};
use crate::program::sandbox::{Spec, WorkingDir};
use std::collections::BTreeMap;

/// How to run the value of `--cmd`, which the user vouches for. A line that needs a shell gets one.
pub fn users_own(line: &str, limits: Limits) -> Result<Spec> {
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
) -> Result<Spec> {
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
    for (name, value) in extra {
        env.insert(name.into(), value.into());
    }
    Ok(Spec {
        argv,
        env: env.into_iter().collect(),
        limits,
        working_dir,
        confinement: None,
        warm: None,
    })
}
