//! Some programs read a file such as `input.txt` in place of stdin, if it is there. No name tells
//! such a file from one that is needed, so the program's behaviour must.

use super::attempts::Attempt;
use super::blame::Doubt;
use super::{Executor, Judge, Program, options_for};
use crate::program::sandbox::Execution;
use crate::program::{BuildError, Code, Options, Source, Start};
use crate::puzzle::Input;
use crate::puzzle::cases::Pair;
use crate::record::Verdict;
use std::sync::OnceLock;

/// How many of a program's files are tried.
const MAX_SUSPECTS: usize = 8;

/// What has been tried of one program.
#[derive(Default)]
pub struct Variants {
    on_no_input: OnceLock<Result<Execution, Doubt>>,
    /// The program without each of its suspect files, and last without all of them.
    without: [OnceLock<Result<Option<Program>, Doubt>>; MAX_SUSPECTS + 1],
}

impl Judge {
    /// `first`, unless that failed much as it does on no input at all, and the program heeds its
    /// input once one of its files is gone.
    pub(super) fn without_stray_input(
        &self,
        first: Attempt,
        executor: &dyn Executor,
        case: &Pair<'_>,
    ) -> Result<Attempt, Doubt> {
        let program = executor.program();
        let source = program
            .plain
            .source()
            .filter(|_| first.outcome.verdict.is_failure() && case.puzzle.interactor.is_none());
        let suspects = source.and_then(|one| Some(&one.layout.as_ref()?.data[..]));
        let (Some(source), Some(suspects @ [_, ..])) = (source, suspects) else {
            return Ok(first);
        };
        let (failed, on_no_input) = (&first.execution, self.on_no_input(program)?);
        let ignores_input = is_alike(on_no_input, failed);
        // It may go on to print how long it took, or print to a file as well as read from one.
        let starts_alike = on_no_input.succeeded() && first_line(on_no_input) == first_line(failed);
        let may_ignore_it = failed.succeeded() && (starts_alike || failed.stdout.is_empty());
        if !ignores_input && !may_ignore_it {
            return Ok(first);
        }

        let options = options_for(case.puzzle, program.limits());
        let each = suspects.chunks(1).take(MAX_SUSPECTS);
        let choices = each.chain((suspects.len() > 1).then_some(suspects));
        for (names, variant) in choices.zip(&program.variants.without) {
            let variant = variant.get_or_init(|| self.without(names, source.clone(), options));
            let Some(variant) = variant.as_ref().map_err(Clone::clone)? else {
                continue;
            };
            tracing::debug!("running it again without {names:?}, as it may read that for stdin");
            let attempt = self.fair_attempt(variant, case, Start::Cold)?;
            if attempt.outcome.verdict == Verdict::Accepted
                || (ignores_input && !is_alike(self.on_no_input(variant)?, &attempt.execution))
            {
                return Ok(attempt);
            }
        }
        Ok(first)
    }

    /// The program without the files of these names, unless it needs one to be built.
    fn without(
        &self,
        names: &[String],
        mut source: Source,
        options: Options,
    ) -> Result<Option<Program>, Doubt> {
        if let Some(layout) = &mut source.layout {
            names.iter().for_each(|name| layout.replace_all(name, None));
        }
        match self.builder.prepare(Code::Source(source), options) {
            Err(BuildError::Rejected(_)) => Ok(None),
            built => Ok(Some(Program::new(built?))),
        }
    }

    fn on_no_input<'a>(&self, program: &'a Program) -> Result<&'a Execution, Doubt> {
        let known = program.variants.on_no_input.get_or_init(|| {
            tracing::debug!("running it on no input, to see whether it reads stdin at all");
            let _shared = self.builder.launchers.exclusive.read();
            program.execute(&Input::default(), Start::Cold)
        });
        known.as_ref().map_err(Clone::clone)
    }
}

fn first_line(execution: &Execution) -> Option<&[u8]> {
    execution.stdout.split(|&byte| byte == b'\n').next()
}

/// How much a program prints before it is stopped is a matter of chance.
fn is_alike(one: &Execution, other: &Execution) -> bool {
    match (one.breach, other.breach) {
        (None, None) => one.end == other.end && one.stdout == other.stdout,
        (one, other) => one.is_some() && other.is_some(),
    }
}
