"""Stands between Clew and a student's program on POSIX: warden.py LIFELINE MEMORY PROGRAM ARGUMENT...

It limits the program's memory. When the program ends, or Clew closes the lifeline (as dying does too), it kills
whatever the program started. It exits with the program's code, or 128 plus the signal that ended it.
"""

import os
import resource
import select
import signal
import sys

PR_SET_CHILD_SUBREAPER = 36
MOST_FILE_BYTES = 64 * 2**20


def start(memory: int, command: list[str]) -> int:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # orphans come here, even from other sessions
    child = os.fork()
    if child:
        return child
    try:
        os.setsid()
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        limits = [(resource.RLIMIT_FSIZE, MOST_FILE_BYTES)]
        # Runtimes such as Java reserve far more address space than they use, so the limit is on data.
        for kind, most in limits + [(resource.RLIMIT_DATA, memory)] * (sys.platform == "linux"):
            hard = resource.getrlimit(kind)[1]
            if hard == resource.RLIM_INFINITY or most < hard:
                resource.setrlimit(kind, (most, most))
        os.execvp(command[0], command)
    except OSError as error:
        print(f"{command[0]}: {error.strerror}", file=sys.stderr, flush=True)
    os._exit(127)


def kill(process: int) -> None:
    for send in (os.kill, os.killpg):
        try:  # noqa: SIM105
            send(process, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):
            pass


def orphans() -> list[int]:
    """This process's children, from the parent field of each /proc/PID/stat."""
    found = []
    for name in filter(str.isdecimal, os.listdir("/proc") if sys.platform == "linux" else []):
        try:
            with open(f"/proc/{name}/stat", "rb") as stat:
                if int(stat.read().rpartition(b")")[2].split()[1]) == os.getpid():
                    found.append(int(name))
        except (OSError, IndexError):
            continue
    return found


def main() -> int:
    lifeline, (woken, wake) = int(sys.argv[1]), os.pipe()
    os.set_inheritable(lifeline, False)
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    child = start(int(sys.argv[2]), sys.argv[3:])
    ended = status = 0
    while not ended and lifeline not in select.select([lifeline, woken], [], [])[0]:
        os.read(woken, 512)
        ended, status = os.waitpid(child, os.WNOHANG)
    kill(child)
    try:
        while True:
            os.waitpid(-1, os.WNOHANG)  # raises once nothing is left
            for orphan in orphans():
                kill(orphan)
            os.wait()
    except ChildProcessError:
        code = os.waitstatus_to_exitcode(status)
        return code if code >= 0 else 128 - code


if __name__ == "__main__":
    sys.exit(main())
