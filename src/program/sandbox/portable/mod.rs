//! Runs trusted programs with what any Unix has: for macOS, and for Linux before 5.3.
//!
//! Without `/proc`, a running program cannot be measured. [`Containment::caveat`] says what that
//! loses.
//!
//! [`Containment::caveat`]: crate::record::Containment::caveat

mod process;

use super::both_ends::BothEnds;
use super::launcher::Backend;
use super::pipes::through_pipes;
use super::{Breach, Execution, Extras, Failure, Spec, WorkingDir, delivery, outbox};
use crate::base::interrupt;
use crate::base::limits::{Kib, Limits, Millis};
use anyhow::Context;
use process::{Group, Usage};
use std::fs::File;
use std::io::{Read, Seek};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::process::Command;
use std::time::{Duration, Instant};

/// The program is looked at ever less often, from the first of these to the second.
const PAUSES: [Duration; 2] = [Duration::from_micros(100), Duration::from_millis(5)];
/// A program that had this part of the wall limit as CPU time was working, and not waiting.
const WORKING_DIVISOR: u32 = 10;

/// Starts a fresh process for each input, straight from the grader.
pub struct Portable {
    spec: Spec,
}

impl Backend for Portable {
    fn run_with(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        let attempt = || {
            let (stdin, mut stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
            stdin.write_all_at(input, 0)?;
            let mut execution = self.run_on([stdin.into(), stdout.try_clone()?.into()], extras)?;
            stdout.rewind()?;
            let most_bytes = self.spec.most_output_bytes(&execution);
            stdout.take(most_bytes).read_to_end(&mut execution.stdout)?;
            Ok(execution)
        };
        attempt().map_err(failure)
    }

    fn run_piped(&mut self, input: &[u8], extras: &Extras<'_>) -> Result<Execution, Failure> {
        let run = |pipes| self.run_on(pipes, extras).map_err(failure);
        through_pipes(input, &self.spec.limits, run).map_err(|error| failure(error.into()))?
    }
}

impl Portable {
    /// `spec` must ask for no confinement and no warm host.
    pub fn new(spec: Spec) -> Self {
        Self { spec }
    }

    fn run_on(
        &self,
        [stdin, stdout]: [OwnedFd; 2],
        extras: &Extras<'_>,
    ) -> anyhow::Result<Execution> {
        let Spec {
            argv, env, limits, ..
        } = &self.spec;
        let (program, args) = argv.split_first().context("the command is empty")?;
        let mut command = Command::new(program);
        command.args(args).args(&extras.args).env_clear();
        let mut scratch = None;
        if self.spec.working_dir != WorkingDir::Inherited {
            let made = tempfile::Builder::new().prefix("tilejudge-").tempdir();
            let folder = scratch.insert(made.context("cannot make a scratch folder")?);
            delivery::deliver(extras.files.iter().copied(), extras.outbox, folder.path())
                .context("cannot write a case's files")?;
            let start = folder.path().join(extras.folder.unwrap_or_default());
            command.current_dir(self.spec.working_dir.kept().unwrap_or(&start));
            command.envs(["HOME", "TMPDIR"].map(|name| (name, folder.path())));
        } else if !extras.files.is_empty() {
            anyhow::bail!("a case's files cannot be given to --cmd; use --submissions");
        }
        command.envs(env.iter().cloned());

        let output = File::from(stdout.try_clone()?);
        command.stdin(stdin).stdout(stdout);
        let group = Group::start(command, limits)
            .with_context(|| format!("cannot start {}", program.display()))?;
        let mut execution = watch(group, &output, limits)?;
        if let (Some(scratch), Some(name)) = (&scratch, extras.outbox) {
            let folder = scratch.path().join(name);
            outbox::collect(&folder, limits.output_mib, &mut execution);
        }
        Ok(execution)
    }
}

/// Waits until the program ends or passes a limit that can be seen from outside.
fn watch(mut group: Group, stdout: &File, limits: &Limits) -> anyhow::Result<Execution> {
    let is_flooded =
        || (stdout.metadata()).is_ok_and(|file| file.len() > limits.output_mib.bytes());
    let started = Instant::now();
    let [mut pause, longest_pause] = PAUSES;
    let mut stderr = BothEnds::default();
    let mut is_overdue = false;
    while !group.has_ended()? && !is_overdue && !is_flooded() {
        if interrupt::requested() {
            return Err(Failure::Interrupted.into());
        }
        group.read_stderr(&mut stderr, pause);
        pause = (pause * 2).min(longest_pause);
        // It may have ended in time while the grader was suspended.
        is_overdue = started.elapsed() > limits.wall() && !group.has_ended()?;
    }
    let Usage { end, cpu, peak } = group.finish(&mut stderr)?;

    let breach = if is_flooded() {
        Some(Breach::Output)
    } else if peak > Kib::from_bytes(limits.memory_mib.bytes()) {
        Some(Breach::Memory)
    } else if cpu >= limits.cutoff() || (is_overdue && cpu > limits.time_ms.duration()) {
        Some(Breach::Cpu)
    } else if is_overdue && cpu > limits.wall() / WORKING_DIVISOR {
        let (cpu, wall) = (Millis::from(cpu), Millis::from(limits.wall()));
        return Err(Failure::Machine(format!(
            "the program had only {cpu} of CPU time in {wall}; either it then waited for \
             something, or the machine is too busy"
        ))
        .into());
    } else {
        is_overdue.then_some(Breach::Wall)
    };
    Ok(Execution {
        end,
        breach,
        cpu,
        peak,
        stderr: stderr.into(),
        ..Execution::that_printed("")
    })
}

fn failure(error: anyhow::Error) -> Failure {
    (error.downcast()).unwrap_or_else(|error| Failure::Sandbox(format!("{error:#}")))
}
