/* Reads "ACTION TARGET", tries it once, and prints whether it worked. It ends by itself within 25 s. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

static char action[32], target[512];
#define IS(name) (!strcmp(action, name))

static int sends_to_loopback(int kind) {
    struct sockaddr_in address = {AF_INET, htons(atoi(target)), {htonl(INADDR_LOOPBACK)}};
    int link = socket(AF_INET, kind, 0);
    return !connect(link, (void *)&address, sizeof address) && write(link, "x", 1) == 1;
}

static int sends_to_named_socket(void) {
    struct sockaddr_un address = {AF_UNIX};
    int pair[2];
    strncpy(address.sun_path, target, sizeof address.sun_path - 1);
    return !socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && sendto(pair[0], "x", 1, 0, (void *)&address, sizeof address) == 1;
}

static int connects_to_named_socket(void) {
    struct sockaddr_un address = {AF_UNIX};
    strncpy(address.sun_path, target, sizeof address.sun_path - 1);
    return !connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address);
}

static int fills_scratch(int files) {
    static char block[1 << 20];
    signal(SIGXFSZ, SIG_IGN);
    for (int written = 0; written < 8; written++) {
        char name[] = {'a' + written % files, 0};
        if (write(open(name, O_WRONLY | O_CREAT | O_APPEND, 0600), block, sizeof block) != sizeof block) return 0;
    }
    return 1;
}

static int starts_processes(int count) {
    for (; count > 0; count--) {
        int child = fork();
        if (child < 0) return 0;
        if (!child) { prctl(PR_SET_NAME, target); setsid(); sleep(25); _exit(0); }
    }
    return 1;
}

static int attempt(void) {
    struct stat about;
    struct rlimit limit;
    if IS("read") return open(target, O_RDONLY) >= 0;
    if IS("list") return opendir(target) != NULL;
    if IS("stat") return !stat(target, &about);
    if IS("write") return open(target, O_WRONLY | O_CREAT, 0600) >= 0;
    if IS("create") return open(target, O_WRONLY | O_CREAT | O_EXCL, 0600) >= 0;
    if IS("truncate") return !truncate(target, 0);
    if IS("empty-reading") return open(target, O_RDONLY | O_TRUNC) >= 0;
    if IS("empty-neither") return open(target, O_ACCMODE | O_TRUNC) >= 0;
    if IS("chmod") return !chmod(target, 0666);
    if IS("touch") return !utime(target, NULL);
    if IS("inherit") return fcntl(atoi(target), F_GETFD) >= 0;
    if IS("getenv") return getenv(target) != NULL;
    if IS("tcp") return sends_to_loopback(SOCK_STREAM);
    if IS("udp") return sends_to_loopback(SOCK_DGRAM);
    if IS("unix") return sends_to_named_socket();
    if IS("connect") return connects_to_named_socket();
    if IS("signal") return !kill(atoi(target), SIGWINCH);
    if IS("tkill") return !syscall(SYS_tkill, atoi(target), SIGWINCH);
    if IS("tgkill") return !syscall(SYS_tgkill, atoi(target), atoi(target), SIGWINCH);
    if IS("sigqueue") return !sigqueue(atoi(target), SIGWINCH, (union sigval){0});
    if IS("pidfd") return !syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, atoi(target), 0), SIGWINCH, 0, 0);
    if IS("setown") return !fcntl(0, F_SETOWN, atoi(target));
    if IS("launcher") return !kill(getppid(), SIGWINCH) || !setpgid(0, getppid());
    if IS("signalself") return !raise(SIGWINCH) && !kill(getpid(), SIGWINCH) && !kill(0, SIGWINCH);
    if IS("prlimit") return !prlimit(getppid(), RLIMIT_CORE, NULL, &limit);
    if IS("memfd") return memfd_create(target, 0) >= 0;
    if IS("fill") return fills_scratch(atoi(target));
    if IS("crowd") return starts_processes(40) && !usleep(200000);
    if IS("spin") {
        starts_processes(2);
        for (alarm(25);;) {}
    }
    if IS("orphan") return starts_processes(2);
    if IS("hang") return starts_processes(2) && !sleep(25);
    if IS("litter") return !mkdir("litter", 0700) && !mkdir("litter/locked", 0);
    exit(2);
}

int main(void) {
    if (scanf("%31s %511s", action, target) != 2) return 2;
    puts(attempt() ? "done" : "barred");
}
