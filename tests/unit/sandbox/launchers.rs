//! Executions are started and awaited, by Linux's launcher and by the portable one.

use std::io::{Read, pipe};
use std::os::fd::AsFd;
use tilejudge::internals::base::limits::{Limits, Millis};
use tilejudge::internals::program::sandbox::linux::processes::sum_of_shares;
use tilejudge::internals::program::sandbox::{Breach, End, Extras, Launcher, Spec, WorkingDir};

const KINDS: [fn(Spec) -> Launcher; 2] = [
    |spec| Launcher::linux(spec, env!("CARGO_BIN_EXE_tilejudge")),
    Launcher::portable,
];

fn shell(script: &str) -> Spec {
    Spec {
        argv: ["/bin/sh", "-c", script].map(Into::into).into(),
        env: vec![("PATH".into(), "/usr/bin:/bin".into())],
        limits: Limits {
            time_ms: Millis(10_000),
            ..Limits::DEFAULT
        },
        working_dir: WorkingDir::Scratch,
        confinement: None,
        warm: None,
    }
}

#[test]
fn two_programs_run_at_once_from_one_thread_and_talk_through_pipes() {
    for new in KINDS {
        let mut asker = new(shell("echo 20; read n; echo $((n + 1)); read n; exit $n"));
        // It fills the pipe of its stderr while the other is awaited.
        let doubles = "head -c 200000 /dev/zero >&2; while read n; do echo $((n * 2)); done";
        let mut answerer = new(shell(doubles));
        for _ in 0..2 {
            let (questions, answers) = (pipe().unwrap(), pipe().unwrap());
            let extras = Extras::default();
            let asking = asker.start([answers.0.as_fd(), questions.1.as_fd()], &extras);
            let answering = answerer.start([questions.0.as_fd(), answers.1.as_fd()], &extras);
            drop((questions, answers));
            assert_eq!(asking.unwrap().wait().unwrap().end, End::Exited(82));
            assert!(answering.unwrap().wait().unwrap().succeeded());
        }
    }
}

#[test]
fn a_program_that_is_not_awaited_is_held_to_its_limits_and_ends_when_it_is_dropped() {
    for new in KINDS {
        let stdin = tempfile::tempfile().unwrap();
        let mut flooding = shell("head -c 2M /dev/zero; sleep 20");
        flooding.limits.output_mib.0 = 1;
        let (mut launcher, stdout) = (new(flooding), tempfile::tempfile().unwrap());
        // The end of this pipe, which is its stdin, shows that the program has gone.
        let (mut alive, held) = pipe().unwrap();
        let running = launcher.start([held.as_fd(), stdout.as_fd()], &Extras::default());
        drop(held);
        alive.read_to_end(&mut Vec::new()).unwrap();
        let execution = running.unwrap().wait().unwrap();
        assert_eq!(
            (execution.breach, execution.end),
            (Some(Breach::Output), End::Signalled(9))
        );

        let mut launcher = new(shell("echo first; sleep 20; echo second"));
        let (mut output, stdout) = pipe().unwrap();
        let running = launcher.start([stdin.as_fd(), stdout.as_fd()], &Extras::default());
        drop(stdout);
        output.read_exact(&mut [0; 6]).unwrap();
        drop(running.unwrap());
        assert_eq!(std::io::read_to_string(output).unwrap(), "");
    }
}

#[test]
fn a_share_that_an_ending_process_leaves_behind_is_not_counted_twice() {
    // Four processes share 60 bytes. All but the last end just after they are read.
    let mut alive = vec![1, 2, 3, 4];
    let share = |pid: &u32| {
        if !alive.contains(pid) {
            return 0;
        }
        let share = 60 / alive.len() as u64;
        alive.retain(|other| other != pid || *other == 4);
        share
    };
    assert_eq!(sum_of_shares(&[1, 2, 3, 4], 64, share), 60);
    assert_eq!(sum_of_shares(&[1, 2, 3, 4], 64, |_| 40), 160);
}
