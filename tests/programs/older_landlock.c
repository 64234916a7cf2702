/* Runs a command to which Landlock reports version 2, so that it asks for no more than Linux 6.1 offers.
   Usage: older_landlock COMMAND... */
#define _GNU_SOURCE
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { QUERY_VERSION = 1, VERSION = 2 };

int main(int argc, char **argv) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[2])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, QUERY_VERSION, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    if (argc < 2 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)) return 125;
    int queries = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter);
    if (queries < 0) return 125;

    int command = fork(), status;
    if (command == 0) {
        execvp(argv[1], argv + 1);
        return 127;
    }
    while (waitpid(command, &status, WNOHANG) == 0) {
        struct pollfd ready = {queries, POLLIN};
        struct seccomp_notif query = {0};
        if (poll(&ready, 1, 20) < 1 || ioctl(queries, SECCOMP_IOCTL_NOTIF_RECV, &query)) continue;
        struct seccomp_notif_resp answer = {.id = query.id, .val = VERSION};
        ioctl(queries, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 126;
}
