//! What `wait4` says of a process that has ended.

use super::End;
use std::time::Duration;

impl End {
    /// The end that a wait status stands for.
    pub(super) fn of_status(status: libc::c_int) -> Self {
        if libc::WIFEXITED(status) {
            Self::Exited(libc::WEXITSTATUS(status))
        } else {
            Self::Signalled(libc::WTERMSIG(status))
        }
    }
}

/// Its time in user and in kernel mode together.
pub fn cpu_time(usage: &libc::rusage) -> Duration {
    let span = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    span(usage.ru_utime) + span(usage.ru_stime)
}
