/* Runs a command as it would run on a kernel that lacks the features that are named.
   Usage: older_kernel [no-namespaces,no-landlock,no-mount-setattr,no-locks,no-pidfd,no-memfd,no-seccomp] COMMAND... */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stddef.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define FAILS_IF(name, error) (strstr(argv[1], name) ? SECCOMP_RET_ERRNO | (error) : SECCOMP_RET_ALLOW)
#define ANSWER(call, action) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)

int main(int argc, char **argv) {
    if (argc < 3) return 125;
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        ANSWER(SYS_landlock_create_ruleset, FAILS_IF("no-landlock", ENOSYS)),
        ANSWER(SYS_mount_setattr, FAILS_IF("no-mount-setattr", ENOSYS)),
        ANSWER(SYS_pidfd_open, FAILS_IF("no-pidfd", ENOSYS)),
        ANSWER(SYS_memfd_create, FAILS_IF("no-memfd", ENOSYS)),
        ANSWER(SYS_seccomp, FAILS_IF("no-seccomp", ENOSYS)),
        ANSWER(SYS_flock, FAILS_IF("no-locks", ENOSYS)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_unshare, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clone, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_NEWUSER, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, FAILS_IF("no-namespaces", EPERM)),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 125;
    execvp(argv[2], argv + 2);
    return 127;
}
