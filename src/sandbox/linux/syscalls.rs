//! The seccomp filter: system calls that would reach past the other walls.

use libc::c_long;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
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
    // The network, and other processes' sockets.
    libc::SYS_socket, libc::SYS_connect, libc::SYS_bind, libc::SYS_io_uring_setup,
    // Other processes.
    libc::SYS_ptrace, libc::SYS_process_vm_readv, libc::SYS_process_vm_writev, libc::SYS_pidfd_getfd,
    libc::SYS_setpriority, libc::SYS_ioprio_set,
    // Memory that is not counted as resident, and state that would outlive the run.
    libc::SYS_memfd_create, libc::SYS_memfd_secret, libc::SYS_shmget, libc::SYS_shmat, libc::SYS_shmctl,
    libc::SYS_semget, libc::SYS_semop, libc::SYS_semtimedop, libc::SYS_semctl,
    libc::SYS_msgget, libc::SYS_msgsnd, libc::SYS_msgrcv, libc::SYS_msgctl, libc::SYS_mq_open, libc::SYS_mq_unlink,
    libc::SYS_add_key, libc::SYS_request_key, libc::SYS_keyctl,
    libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, SETXATTRAT,
    // New namespaces. The flags of clone3 cannot be inspected; libraries fall back to clone.
    libc::SYS_unshare, libc::SYS_setns, libc::SYS_clone3,
    // Large parts of the kernel that no solution needs.
    libc::SYS_bpf, libc::SYS_perf_event_open, libc::SYS_userfaultfd, libc::SYS_syslog,
];

/// Landlock does not cover these, so they are barred where no read-only mount does it.
#[rustfmt::skip]
const METADATA: &[c_long] = &[
    libc::SYS_fchmod, libc::SYS_fchmodat, FCHMODAT2, libc::SYS_fchown, libc::SYS_fchownat, libc::SYS_utimensat,
    libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr, REMOVEXATTRAT, FILE_SETATTR,
    libc::SYS_truncate, libc::SYS_inotify_add_watch, libc::SYS_fanotify_init,
];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[c_long] =
    &[libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat];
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

/// Filters this process and all that it starts. A barred call fails with `ENOSYS`.
pub fn filter(has_namespaces: bool) -> anyhow::Result<()> {
    let condition = |argument, test, value| SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value);
    let when = |argument, test, value| SeccompRule::new(vec![condition(argument, test, value)?]);
    let metadata = METADATA.iter().chain(OLD_METADATA).filter(|_| !has_namespaces);
    let mut rules: BTreeMap<_, _> = ALWAYS.iter().chain(metadata).map(|&call| (call, Vec::new())).collect();
    for &call in SELF_ONLY {
        rules.insert(call, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    }
    let new_user = libc::CLONE_NEWUSER as u64;
    rules.insert(libc::SYS_clone, vec![when(0, SeccompCmpOp::MaskedEq(new_user), new_user)?]);
    // A datagram pair could send to any named socket. SOCK_RAW is another name for it here.
    let of_kind = |kind| when(1, SeccompCmpOp::MaskedEq(0xf), kind as u64);
    let not_local = when(0, SeccompCmpOp::Ne, libc::AF_UNIX as u64)?;
    rules.insert(libc::SYS_socketpair, vec![of_kind(libc::SOCK_DGRAM)?, of_kind(libc::SOCK_RAW)?, not_local]);
    let request = |code| when(1, SeccompCmpOp::Eq, code);
    rules.insert(libc::SYS_ioctl, vec![request(libc::FS_IOC_SETFLAGS as _)?, request(FS_IOC_FSSETXATTR)?]);

    let barred = SeccompAction::Errno(libc::ENOSYS as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, barred.clone(), std::env::consts::ARCH.try_into()?)?;
    let program = [&without_x32(barred.into())[..], &BpfProgram::try_from(filter)?].concat();
    Ok(seccompiler::apply_filter(&program)?)
}

/// x32 calls carry the x86-64 architecture mark but other numbers, and would slip past a list.
fn without_x32(action: u32) -> [sock_filter; 3] {
    const X32_BIT: u32 = 0x4000_0000;
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    [
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, X32_BIT, 1),
        step(libc::BPF_RET | libc::BPF_K, action, 0),
    ]
}
