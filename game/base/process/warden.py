"""Stands between Clew and a student's program on POSIX, as a process of its own.

It limits the program's memory and CPU time, and confines it if it is given grants such as `read=/usr/lib`. When the
program ends, or Clew closes the lifeline (as dying does too), it kills whatever the program started. It exits with the
program's code, or 128 plus the signal that ended it, which is SIGXCPU if it ran out of time.
"""

import os
import resource
import select
import signal
import sys
import time
from collections.abc import Callable

PR_SET_CHILD_SUBREAPER = 36
MOST_FILE_BYTES = 64 * 2**20
CHECK_EVERY = 0.1  # seconds

if sys.platform == "linux":
    from game.base.process import landlock, seccomp
    from game.base.process.linux import drop_privileges, prctl


def set_limits(memory: int, seconds: float) -> None:
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: MOST_FILE_BYTES}
    if sys.platform == "linux":
        limits[resource.RLIMIT_DATA] = memory  # runtimes such as Java reserve far more address space than they use
    else:
        limits[resource.RLIMIT_CPU] = int(seconds) + 1  # a process at a time: there is no /proc to add them up from
    for kind, most in limits.items():
        hard = resource.getrlimit(kind)[1]
        if hard == resource.RLIM_INFINITY or most < hard:
            resource.setrlimit(kind, (most, most + (kind == resource.RLIMIT_CPU)))


def kill(process: int) -> None:
    for send in (os.kill, os.killpg):
        try:  # noqa: SIM105
            send(process, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):
            pass


def descendants(ancestor: int) -> dict[int, float]:
    """The processes below that one, each with the CPU time that it and its ended children have used."""
    children: dict[int, list[tuple[int, int]]] = {}
    for name in filter(str.isdecimal, os.listdir("/proc") if sys.platform == "linux" else []):
        try:
            with open(f"/proc/{name}/stat", "rb") as stat:
                fields = stat.read().rpartition(b")")[2].split()
            children.setdefault(int(fields[1]), []).append((int(name), sum(map(int, fields[11:15]))))
        except (OSError, IndexError):
            continue
    found, parents = {}, [ancestor]
    while parents:
        for process, ticks in children.pop(parents.pop(), []):
            found[process] = ticks / os.sysconf("SC_CLK_TCK")
            parents.append(process)
    return found


def kill_all(child: int) -> None:
    kill(child)
    try:
        while True:
            os.waitpid(-1, os.WNOHANG)  # raises once nothing is left
            for process in descendants(os.getpid()):
                kill(process)
            os.wait()
    except ChildProcessError:
        pass


def watch(child: int, lifeline: int, woken: int, seconds: float, guard: "seccomp.Guard | None") -> int:
    """Waits for the program to end, and gives the exit code."""
    # No program is stopped sooner than this on the clock, however many cores it uses.
    next_check = time.monotonic() + seconds
    sources = [lifeline, woken, *([guard.listener] if guard else [])]
    while True:
        ready = select.select(sources, [], [], max(0, next_check - time.monotonic()))[0]
        if lifeline in ready:
            return 0
        if woken in ready:
            os.read(woken, 512)
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended:
            code = os.waitstatus_to_exitcode(status)
            return code if code >= 0 else 128 - code
        if guard and guard.listener in ready:
            guard.answer()
        if time.monotonic() >= next_check:
            if sum(descendants(os.getpid()).values()) > seconds:
                return 128 + signal.SIGXCPU
            next_check = time.monotonic() + CHECK_EVERY


def main(*words: str) -> None:
    os._exit(supervise(execute, *words))


def execute(command: list[str]) -> None:
    os.execvp(command[0], command)


def supervise(start: Callable[[list[str]], None], lifeline: str, memory: str, seconds: str, *words: str) -> int:
    """`start` becomes the program, in a child that has its limits."""
    grants = [word.split("=", 1) for word in words[: words.index("--")]]
    command = words[len(grants) + 1 :]
    woken, wake = os.pipe()
    os.set_inheritable(int(lifeline), False)
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    if sys.platform == "linux":
        prctl(PR_SET_CHILD_SUBREAPER, 1)  # orphans come here, even from other sessions
    guard = seccomp.Guard(os.getcwd()) if grants else None

    child = os.fork()
    if not child:
        try:
            os.setsid()
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            set_limits(int(memory), float(seconds))
            if guard:
                drop_privileges()
                landlock.restrict(grants)
                guard.install()
            start(list(command))
        except OSError as error:
            print(f"{error.filename or command[0]}: {error.strerror}", file=sys.stderr, flush=True)
        finally:
            os._exit(127)
    try:
        return watch(child, int(lifeline), woken, float(seconds), guard if guard and guard.attach(child) else None)
    finally:
        kill_all(child)
