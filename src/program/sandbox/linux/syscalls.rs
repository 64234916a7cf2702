//! The seccomp filter: system calls that would reach past the other walls.

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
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

/// For each barred call, the arguments with which it is barred. An empty list bars it with any.
pub type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// Filters this process and all that it starts. A barred call fails with `ENOSYS`.
pub fn filter(has_namespaces: bool) -> anyhow::Result<()> {
    let mut rules: Rules = ALWAYS.iter().map(|&call| (call, Vec::new())).collect();
    for &call in SELF_ONLY {
        rules.insert(call, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    }
    rules.insert(
        libc::SYS_clone,
        vec![when_bits(0, libc::CLONE_NEWUSER, libc::CLONE_NEWUSER)?],
    );
    rules.insert(libc::SYS_socketpair, all_but_local_streams()?);
    let request = |code| when(1, SeccompCmpOp::Eq, code);
    rules.insert(
        libc::SYS_ioctl,
        vec![
            request(libc::FS_IOC_SETFLAGS as _)?,
            request(FS_IOC_FSSETXATTR)?,
        ],
    );
    if has_namespaces {
        // Python's multiprocessing talks to itself through a named socket.
        rules.insert(libc::SYS_socket, all_but_local_streams()?);
    } else {
        stand_in_for_namespaces(&mut rules)?;
    }

    let barred = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter = SeccompFilter::new(
        rules,
        SeccompAction::Allow,
        barred.clone(),
        std::env::consts::ARCH.try_into()?,
    )?;
    let program = [
        &without_x32(barred.into())[..],
        &BpfProgram::try_from(filter)?,
    ]
    .concat();
    Ok(seccompiler::apply_filter(&program)?)
}

/// Bars what a read-only root and a network of its own would otherwise keep from a program.
fn stand_in_for_namespaces(rules: &mut Rules) -> anyhow::Result<()> {
    for &call in [SOCKETS, METADATA, OLD_METADATA].into_iter().flatten() {
        rules.insert(call, Vec::new());
    }
    // Landlock checks an open by its access mode. Before its version 3, it lets a file be emptied
    // by an open that does not ask to write. An open that asks for neither reading nor writing is
    // not checked at all.
    for &(call, flags) in OPENS {
        let empties_unchecked = when_bits(
            flags,
            libc::O_ACCMODE | libc::O_TRUNC,
            libc::O_RDONLY | libc::O_TRUNC,
        )?;
        let asks_for_nothing = when_bits(flags, libc::O_ACCMODE, libc::O_ACCMODE)?;
        rules.insert(call, vec![empties_unchecked, asks_for_nothing]);
    }
    // Its flags cannot be inspected.
    rules.insert(libc::SYS_openat2, Vec::new());
    Ok(())
}

/// A datagram socket could send to any named socket. SOCK_RAW is another name for it here.
fn all_but_local_streams() -> anyhow::Result<Vec<SeccompRule>> {
    let of_kind = |kind| when_bits(1, 0xf, kind);
    Ok(vec![
        of_kind(libc::SOCK_DGRAM)?,
        of_kind(libc::SOCK_RAW)?,
        when(0, SeccompCmpOp::Ne, libc::AF_UNIX as u64)?,
    ])
}

/// Matches when an argument passes `test` against `value`.
pub fn when(argument: u8, test: SeccompCmpOp, value: u64) -> anyhow::Result<SeccompRule> {
    Ok(SeccompRule::new(vec![SeccompCondition::new(
        argument,
        SeccompCmpArgLen::Dword,
        test,
        value,
    )?])?)
}

/// Matches when the bits of `mask` in an argument are those of `value`.
fn when_bits(argument: u8, mask: libc::c_int, value: libc::c_int) -> anyhow::Result<SeccompRule> {
    when(argument, SeccompCmpOp::MaskedEq(mask as u64), value as u64)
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
