//! The seccomp filter: system calls that would reach past the other walls.

use itertools::Itertools;
use libc::{c_int, c_long};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
    sock_filter,
};
use std::collections::BTreeMap;

/// Too new for the `libc` crate; they have one number on every architecture.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
const FS_IOC_FSSETXATTR: u64 = 0x401c_5820;

#[rustfmt::skip]
const ALWAYS: &[c_long] = &[
    // It makes system calls that the filter would not see.
    libc::SYS_io_uring_setup,
    // Other processes.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_setpriority, libc::SYS_ioprio_set,
    // Memory that is not counted as resident, and state that would outlive the run.
    libc::SYS_memfd_create, libc::SYS_memfd_secret, libc::SYS_shmget, libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl,
    libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl, libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, SETXATTRAT,
    // New namespaces. The flags of clone3 cannot be inspected; libraries fall back to clone.
    libc::SYS_unshare, libc::SYS_setns, libc::SYS_clone3,
    // Large parts of the kernel that no solution needs.
    libc::SYS_bpf, libc::SYS_perf_event_open, libc::SYS_userfaultfd, libc::SYS_syslog,
];

/// These would reach the network and other processes' sockets, where no namespace hides them.
const SOCKETS: &[c_long] = &[libc::SYS_socket, libc::SYS_connect, libc::SYS_bind];

/// The calls that open a file, each with the place of its flags.
#[cfg(target_arch = "x86_64")]
const OPENS: &[(c_long, u8)] = &[(libc::SYS_open, 1), (libc::SYS_openat, 2)];
#[cfg(not(target_arch = "x86_64"))]
const OPENS: &[(c_long, u8)] = &[(libc::SYS_openat, 2)];

/// Landlock does not cover these, so they are barred where no read-only mount does it.
#[rustfmt::skip]
const METADATA: &[c_long] = &[
    libc::SYS_fchmod, libc::SYS_fchmodat, FCHMODAT2, libc::SYS_fchown, libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr, REMOVEXATTRAT,
    FILE_SETATTR,
    libc::SYS_truncate, libc::SYS_inotify_add_watch, libc::SYS_fanotify_init,
];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[c_long] = &[];

/// Allowed only with a first argument of 0, which means the caller.
const SELF_ONLY: &[c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
];

/// Holds if the argument in this place passes the test against the value.
type Condition = (u8, SeccompCmpOp, u64);

/// The calls that are barred, and with which arguments.
#[derive(Default)]
pub struct Barred(BTreeMap<c_long, Vec<Vec<Condition>>>);

impl Barred {
    pub fn always(&mut self, calls: &[c_long]) {
        self.when(calls, &[]);
    }

    /// Bars the calls also when all of `conditions` hold.
    pub fn when(&mut self, calls: &[c_long], conditions: &[Condition]) {
        for &call in calls {
            self.0.entry(call).or_default().push(conditions.to_vec());
        }
    }

    /// The filter that answers each barred call with `action`.
    pub fn compile(self, action: SeccompAction) -> anyhow::Result<BpfProgram> {
        let condition =
            |(at, test, value)| SeccompCondition::new(at, SeccompCmpArgLen::Dword, test, value);
        let rule = |all: Vec<_>| SeccompRule::new(all.into_iter().map(condition).try_collect()?);
        let mut rules = BTreeMap::new();
        for (call, mut own) in self.0 {
            // seccompiler takes a call without rules to be barred with any arguments.
            if own.iter().any(Vec::is_empty) {
                own.clear();
            }
            rules.insert(call, own.into_iter().map(rule).try_collect()?);
        }
        let arch = std::env::consts::ARCH.try_into()?;
        Ok(SeccompFilter::new(rules, SeccompAction::Allow, action, arch)?.try_into()?)
    }
}

/// Holds if the bits of `mask` in an argument are those of `value`.
fn bits(argument: u8, mask: c_int, value: c_int) -> Condition {
    (argument, MaskedEq(mask as u64), value as u64)
}

/// Filters this process and all that it starts. A barred call fails with `ENOSYS`.
pub fn filter(has_namespaces: bool) -> anyhow::Result<()> {
    let mut barred = Barred::default();
    barred.always(ALWAYS);
    barred.when(SELF_ONLY, &[(0, Ne, 0)]);
    let new_user = libc::CLONE_NEWUSER;
    barred.when(&[libc::SYS_clone], &[bits(0, new_user, new_user)]);
    barred.when(&[libc::SYS_ioctl], &[(1, Eq, libc::FS_IOC_SETFLAGS as _)]);
    barred.when(&[libc::SYS_ioctl], &[(1, Eq, FS_IOC_FSSETXATTR)]);
    // Python's multiprocessing talks to itself through local stream sockets. A datagram socket
    // could send to any named one, and SOCK_RAW is another name for it here.
    let makers = [libc::SYS_socket, libc::SYS_socketpair];
    barred.when(&makers, &[(0, Ne, libc::AF_UNIX as u64)]);
    barred.when(&makers, &[bits(1, 0xf, libc::SOCK_DGRAM)]);
    barred.when(&makers, &[bits(1, 0xf, libc::SOCK_RAW)]);
    if !has_namespaces {
        stand_in_for_namespaces(&mut barred);
    }

    let action = SeccompAction::Errno(libc::ENOSYS as u32);
    let first = without_x32(action.clone().into());
    let program = [&first[..], &barred.compile(action)?].concat();
    Ok(seccompiler::apply_filter(&program)?)
}

/// Bars what a read-only root and a network of its own would otherwise keep from a program.
fn stand_in_for_namespaces(barred: &mut Barred) {
    // Landlock checks an open by its access mode. Before its version 3, it lets a file be emptied
    // by an open that does not ask to write. An open that asks for neither reading nor writing is
    // not checked at all.
    let (mode, empties) = (libc::O_ACCMODE, libc::O_TRUNC);
    for &(call, flags) in OPENS {
        barred.when(
            &[call],
            &[bits(flags, mode | empties, libc::O_RDONLY | empties)],
        );
        barred.when(&[call], &[bits(flags, mode, mode)]);
    }
    // Its flags cannot be inspected.
    barred.always(&[libc::SYS_openat2]);
    barred.always(&[SOCKETS, METADATA, OLD_METADATA].concat());
}

/// x32 calls carry the x86-64 architecture mark but other numbers, and would slip past a list.
fn without_x32(action: u32) -> [sock_filter; 3] {
    const X32_BIT: u32 = 0x4000_0000;
    let step = |code: u32, k, jf| sock_filter {
        code: code as u16,
        jt: 0,
        jf,
        k,
    };
    [
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, X32_BIT, 1),
        step(libc::BPF_RET | libc::BPF_K, action, 0),
    ]
}
