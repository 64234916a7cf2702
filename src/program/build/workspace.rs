//! Commands that the user vouches for, which get limits but no sandbox.

use super::BuildError;
use crate::base::digest::Digest;
use crate::base::limits::{Limits, Mib};
use crate::program::sandbox::{Spec, WorkingDir};
use std::collections::BTreeMap;
use std::ffi::OsString;

/// Environment variables, by name.
pub type Variables = BTreeMap<OsString, OsString>;

const MAX_NAMED_FILE: Mib = Mib(1024);

/// How to run the value of `--cmd`. A line that needs a shell gets one.
pub fn users_own(line: &str, limits: Limits) -> Result<Spec, BuildError> {
    let Some(mut words) = shlex::split(line).filter(|words| !words.is_empty()) else {
        return Err(BuildError::Unavailable(
            "--cmd is empty, or has an open quote".to_owned(),
        ));
    };
    if line.contains(['|', '&', ';', '<', '>', '$', '`', '*', '~', '\n']) || words[0].contains('=')
    {
        words = ["/bin/sh", "-c", line].map(String::from).into();
    }
    trusted(words, &Variables::new(), limits, WorkingDir::Inherited)
}

/// A hash of a command line and of the files that it names.
pub fn fingerprint(line: &str) -> Digest {
    let read = |word: String| crate::base::files::read(word.as_ref(), MAX_NAMED_FILE).ok();
    let named_files = shlex::split(line).into_iter().flatten().filter_map(read);
    Digest::of([line.as_bytes().to_owned()].into_iter().chain(named_files))
}

/// How to run `words` unconfined, in the user's environment with `extra` laid over it.
pub fn trusted(
    words: Vec<String>,
    extra: &Variables,
    limits: Limits,
    working_dir: WorkingDir,
) -> Result<Spec, BuildError> {
    let mut argv: Vec<OsString> = words.into_iter().map(Into::into).collect();
    if let Some(program) = argv.first_mut()
        && !program.as_encoded_bytes().contains(&b'/')
    {
        // The user's own command is looked up as their shell would do it.
        let found = match working_dir {
            WorkingDir::Inherited => which::which(&*program).ok(),
            _ => super::toolchain::on_path(program).next(),
        };
        let advice = format!(
            "{} was not found on the PATH; for a file here, start with ./",
            program.display()
        );
        *program = found.ok_or(BuildError::Unavailable(advice))?.into();
    }
    let mut env: Variables = std::env::vars_os().collect();
    env.extend(extra.clone());
    Ok(Spec {
        argv,
        env: env.into_iter().collect(),
        limits,
        working_dir,
        confinement: None,
        warm: None,
    })
}
