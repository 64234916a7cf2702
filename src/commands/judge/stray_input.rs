//! Some programs read a file such as `input.txt` in place of stdin, if it is there. No name tells
//! such a file from one that is needed, so the program's behaviour must.

use super::{Attempt, Judge};
use crate::program::execute::{Executor, Owner, Start};
use crate::program::sandbox::{Execution, Failure};
use crate::program::{BuildError, Code, Executable, Options, Source};
use crate::puzzle::Input;
use crate::puzzle::cases::Pair;
use crate::record::{PuzzleId, Verdict};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How many of a program's files are tried.
const MAX_SUSPECTS: usize = 8;

/// What has been tried of each program, by its puzzle and its build.
#[derive(Default)]
pub struct StrayInputs(Mutex<FxHashMap<(PuzzleId, PathBuf), Arc<Tried>>>);

#[derive(Default)]
struct Tried {
    on_no_input: OnceLock<Result<Execution, Failure>>,
    /// The program without each of its suspect files, and last without all of them.
    variants: [OnceLock<Result<Option<Variant>, Failure>>; MAX_SUSPECTS + 1],
}

struct Variant {
    executor: Executable,
    on_no_input: Execution,
}

impl Judge {
    /// `first`, unless that failed much as it does on no input at all, and the program heeds its
    /// input once one of its files is gone.
    pub(super) fn without_stray_input(
        &self,
        first: Attempt,
        executor: &dyn Executor,
        case: &Pair<'_>,
    ) -> Result<Attempt, Failure> {
        let profile = executor.profile();
        let (Some(source), Some(build)) = (profile.source, profile.build) else {
            return Ok(first);
        };
        let suspects = source
            .layout
            .as_ref()
            .map_or(&[][..], |layout| &layout.data);
        if suspects.is_empty() || !first.outcome.verdict.is_failure() {
            return Ok(first);
        }
        let all = self.stray_inputs.0.lock();
        let key = (case.puzzle.id.clone(), build.folder.clone());
        let tried = (all
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_default())
        .clone();
        let on_no_input = tried.on_no_input.get_or_init(|| self.on_no_input(executor));
        let on_no_input = on_no_input.as_ref().map_err(Clone::clone)?;
        let ignores_input = is_alike(on_no_input, &first.execution);
        // It may go on to print how long it took, or print to a file as well as read from one.
        let first_line = |one: &Execution| {
            one.stdout
                .split(|&byte| byte == b'\n')
                .next()
                .map(<[u8]>::to_vec)
        };
        let starts_alike =
            on_no_input.succeeded() && first_line(on_no_input) == first_line(&first.execution);
        let may_ignore_it =
            first.execution.succeeded() && (starts_alike || first.execution.stdout.is_empty());
        if !ignores_input && !may_ignore_it {
            return Ok(first);
        }

        let each = suspects.chunks(1).take(MAX_SUSPECTS);
        let trials = each.chain((suspects.len() > 1).then_some(suspects));
        for (names, variant) in trials.zip(&tried.variants) {
            let variant = variant.get_or_init(|| self.variant(source, names, executor, case));
            if let Some(variant) = variant.as_ref().map_err(Clone::clone)? {
                let attempt = self.fair_attempt(&variant.executor, case, Start::Cold)?;
                let is_accepted = attempt.outcome.verdict == Verdict::Accepted;
                if is_accepted
                    || (ignores_input && !is_alike(&variant.on_no_input, &attempt.execution))
                {
                    return Ok(attempt);
                }
            }
        }
        Ok(first)
    }

    /// The program without the files of these names, unless it needs one to be built.
    fn variant(
        &self,
        source: &Source,
        names: &[String],
        whole: &dyn Executor,
        case: &Pair<'_>,
    ) -> Result<Option<Variant>, Failure> {
        let mut source = source.clone();
        if let Some(layout) = &mut source.layout {
            names.iter().for_each(|name| layout.replace_all(name, None));
        }
        let options = Options {
            compiler_limits: case.puzzle.source_rules.compiler_limits,
            ..Options::new(Owner::Contestant, whole.profile().limits)
        };
        let executor = match self.builder.prepare(Code::Source(source), options) {
            Ok(executable) => executable,
            Err(BuildError::Rejected(_)) => return Ok(None),
            Err(BuildError::Interrupted) => return Err(Failure::Interrupted),
            Err(other) => return Err(Failure::Machine(other.to_string())),
        };
        let on_no_input = self.on_no_input(&executor)?;
        Ok(Some(Variant {
            executor,
            on_no_input,
        }))
    }

    fn on_no_input(&self, executor: &dyn Executor) -> Result<Execution, Failure> {
        let _shared = self.launchers.exclusive.read();
        executor.execute(&Input::new(String::new()), Start::Cold)
    }
}

/// How much a program prints before it is stopped is a matter of chance.
fn is_alike(one: &Execution, other: &Execution) -> bool {
    match (one.breach, other.breach) {
        (None, None) => one.end == other.end && one.stdout == other.stdout,
        (one, other) => one.is_some() && other.is_some(),
    }
}
