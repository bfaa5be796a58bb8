"""The sandbox that needs no namespaces: `python confine.py FOLDER READABLE... -- COMMAND...`.

Landlock confines files. It leaves open UDP, named sockets, a file's mode and, on older kernels,
signals and truncation, so a seccomp filter allows only the system calls that computing needs.
"""

import errno
import os
import socket
import sys
import termios
from contextlib import suppress
from pathlib import Path

import pyseccomp as seccomp
from landlockpy import AccessFS, Ruleset, Scope

_FACTS = "/proc/self /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/fs/cgroup"
_ALLOWED = """
access alarm arch_prctl brk chdir clock_getres clock_gettime clock_nanosleep clone clone3 close
close_range copy_file_range dup dup2 dup3 epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2
execve exit exit_group faccessat faccessat2 fadvise64 fchdir fdatasync flock fork fstat fstatfs
fsync ftruncate futex getcpu getcwd getdents64 getegid geteuid getgid getgroups getitimer getpgid
getpgrp getpid getppid getrandom getrlimit getrusage getsockname getsockopt gettid gettimeofday
getuid link linkat lseek lstat madvise mbind mkdir mkdirat mmap mprotect mremap msync munmap
nanosleep newfstatat pause pipe pipe2 poll ppoll pread64 pselect6 pwrite64 read readlink readlinkat
readv recvfrom rename renameat renameat2 restart_syscall rmdir rseq rt_sigaction rt_sigprocmask
rt_sigreturn rt_sigsuspend sched_getaffinity sched_yield select sendfile sendto set_robust_list
set_tid_address setitimer setpgid setsid sigaltstack stat statfs statx symlink symlinkat sysinfo
times umask uname unlink unlinkat vfork wait4 waitid write writev
"""
# Copying a file makes these calls. They report success, and do nothing.
_IGNORED = "chmod fchmod fchmodat fchmodat2 utimensat listxattr llistxattr"


def confine(folder: str, readable: list[str]) -> None:
    calls, read = seccomp.SyscallFilter(seccomp.ERRNO(errno.ENOSYS)), AccessFS.READ_FILE

    def rule(names: str, *condition: int, action: int = seccomp.ALLOW) -> None:
        for name in names.split():
            with suppress(OSError, ValueError):  # a call that this libseccomp does not know
                calls.add_rule(action, name, *[seccomp.Arg(*condition)] if condition else [])

    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        for path in filter(os.path.exists, [*readable, *_FACTS.split(), "/dev/urandom"]):
            listing = AccessFS.READ_DIR if os.path.isdir(path) else AccessFS.NONE
            rules.allow_path(path, read | listing | AccessFS.EXECUTE)
        rules.allow_path(Path(__file__).parents[3], AccessFS.READ_DIR)  # to find our packages
        rules.allow_path(os.devnull, read | AccessFS.WRITE_FILE)
        rules.allow_path(folder, rules.handled_fs)
        rules.restrict()
    rule(_ALLOWED)
    rule(_IGNORED, action=seccomp.ERRNO(0))
    rule("socket", action=seccomp.ERRNO(errno.EACCES))
    rule("socketpair", 1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM)
    rule("prlimit64", 0, seccomp.EQ, 0)
    rule("kill tgkill", *() if rules.scoped else (0, seccomp.EQ, os.getpid()))
    for name, flags in (("open", 1), ("openat", 2)):  # no truncation without writing
        for mask, value in ((os.O_TRUNC, 0), (3, os.O_WRONLY), (3, os.O_RDWR)):
            rule(name, flags, seccomp.MASKED_EQ, mask, value)
    for request in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO, termios.FIONREAD):
        rule("ioctl", 1, seccomp.EQ, request)
    for command in (*range(8), 1030):  # descriptors, flags and locks, but no signal to an owner
        rule("fcntl", 1, seccomp.EQ, command)
    calls.load()


if __name__ == "__main__":
    end = sys.argv.index("--")
    confine(sys.argv[1], sys.argv[2:end])
    os.execv(sys.argv[end + 1], sys.argv[end + 1 :])
