"""Stands between Clew and a student's program on POSIX, as a process of its own, so it goes on when Clew is paused.

It keeps the run within its allowance, and confines it if it is given grants such as `read=/usr/lib`. The lifeline is a
socket to Clew, which the program cannot reach. When the program ends, or the lifeline closes because Clew shut it or
died, the warden kills whatever the program started. It sends these lines on the lifeline:

    spent SECONDS        the run's own time so far
    ended CODE [LIMIT]   the program's exit code, or 128 plus the signal that ended it
    failed ERRNO [WHAT]  the computer could not run it
"""

import errno
import os
import resource
import select
import signal
import sys
import time
from collections.abc import Callable

from game.students.process.census import Census, read_proc
from game.students.process.usage import TICK, Allowance, Meter

PR_SET_CHILD_SUBREAPER = 36
MOST_FILE_BYTES = 64 * 2**20
SPARE_TASKS = 4096
LAST_WORDS = 0.3  # seconds from the warning that a program has waited too long until it is killed
NOT_A_PROGRAM = (errno.ENOENT, errno.EACCES, errno.ENOEXEC)

if sys.platform == "linux":
    from game.students.process import landlock, seccomp
    from game.students.process.linux import drop_privileges, prctl


def set_limits(allowance: Allowance) -> None:
    """Sets the kernel's limits, which apply even between the warden's checks."""
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: MOST_FILE_BYTES}
    if sys.platform == "linux":
        # Runtimes such as Java reserve far more address space than they use.
        limits[resource.RLIMIT_DATA] = int(allowance.memory)
        # This counts all of the user's threads, so it is only a backstop.
        if tasks := read_proc("/proc/loadavg").partition("/")[2].split():
            limits[resource.RLIMIT_NPROC] = int(tasks[0]) + SPARE_TASKS
    else:
        limits[resource.RLIMIT_CPU] = int(allowance.seconds) + 1
    for kind, most in limits.items():
        hard = resource.getrlimit(kind)[1]
        if hard == resource.RLIM_INFINITY or most < hard:
            resource.setrlimit(kind, (most, most + (kind == resource.RLIMIT_CPU)))


def kill(process: int) -> None:
    for send in (os.killpg, os.kill):
        try:  # noqa: SIM105
            send(process, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):
            pass


def kill_all(child: int, census: Census) -> None:
    kill(child)
    try:  # noqa: SIM105
        os.waitpid(child, 0)  # usually this is the only process, and searching for others takes time
    except ChildProcessError:
        pass
    try:
        while True:
            while os.waitpid(-1, os.WNOHANG)[0]:  # raises once nothing is left
                pass
            for process in census.descendants():
                kill(process.pid)
            os.wait()
    except ChildProcessError:
        pass


def oom_kills() -> str:
    """Changes whenever Linux kills a process for lack of memory."""
    return read_proc("/proc/vmstat").partition("\noom_kill ")[2].partition("\n")[0]


def watch(child: int, lifeline: int, woken: int, meter: Meter, census: Census, guard: "seccomp.Guard | None") -> str:
    """Waits for the program to end, and gives the words after `ended`."""
    next_look, reaped_seconds, kills = time.monotonic() + TICK, 0.0, oom_kills()
    patience = meter.allowance.patience
    meter.allowance.patience += LAST_WORDS
    sources = [lifeline, woken, *([guard.listener] if guard else [])]
    while True:
        ready = select.select(sources, [], [], max(0, next_look - time.monotonic()))[0]
        if lifeline in ready:
            return "0"
        if woken in ready:
            os.read(woken, 512)
        while (reaped := os.wait4(-1, os.WNOHANG))[0]:
            ended, status, used = reaped
            reaped_seconds += used.ru_utime + used.ru_stime
            if ended == child:
                code = os.waitstatus_to_exitcode(status)
                code = code if code >= 0 else 128 - code
                if code == 128 + signal.SIGKILL and oom_kills() != kills:
                    raise OSError(errno.ENOMEM, "")
                return f"{code} {'time' if code == 128 + signal.SIGXCPU else 'disk' if meter.is_folder_full() else ''}"
        if guard and guard.listener in ready:
            guard.answer()
        if time.monotonic() >= next_look:
            usage = census.usage(meter.allowance.memory)
            usage.seconds += reaped_seconds
            usage.is_waiting &= len(select.select([], [1, 2], [], 0)[1]) == 2  # else it waits for Clew to read
            if limit := meter.limit_passed(usage):
                return f"0 {limit}"
            if meter.waited > patience:
                os.kill(child, signal.SIGURG)  # a Python solver says on what line it is; other programs ignore it
            if select.select([], [lifeline], [], 0)[1]:
                report(lifeline, f"spent {meter.worked + meter.waited}")
            next_look = time.monotonic() + TICK


def report(lifeline: int, line: str) -> None:
    try:  # noqa: SIM105
        os.write(lifeline, os.fsencode(line + "\n"))
    except OSError:
        pass  # Clew has gone


def report_failure(lifeline: int, error: OSError) -> None:
    report(lifeline, f"failed {error.errno or errno.EIO} {error.filename or ''}")


def main(lifeline: str, *words: str) -> None:
    end = words.index("--", words.index("--") + 1)
    supervise(lambda: execute(list(words[end + 1 :])), int(lifeline), list(words[:end]))
    os._exit(0)


def execute(command: list[str]) -> None:
    try:
        os.execvp(command[0], command)
    except OSError as error:
        if error.errno not in NOT_A_PROGRAM:
            raise
        print(f"{command[0]}: {error.strerror}", file=sys.stderr, flush=True)


def supervise(start: Callable[[], None], lifeline: int, words: list[str]) -> None:
    """Calls `start` in a child process that has the run's limits. `words` are the allowance, "--" and the grants."""
    try:
        report(lifeline, f"ended {_run(start, lifeline, words)}")
    except OSError as error:
        report_failure(lifeline, error)


def _run(start: Callable[[], None], lifeline: int, words: list[str]) -> str:
    first = words.index("--")
    allowance = Allowance(*map(float, words[:first]))
    grants = [word.split("=", 1) for word in words[first + 1 :]]
    woken, wake = os.pipe()
    os.set_inheritable(lifeline, False)
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    if sys.platform == "linux":
        prctl(PR_SET_CHILD_SUBREAPER, 1)  # orphans come here, even from other sessions
    guard = seccomp.Guard(os.getcwd()) if grants else None
    meter, census = Meter(allowance, os.getcwd()), Census()

    child = os.fork()
    if not child:
        try:
            os.setsid()
            signal.signal(signal.SIGPIPE, signal.SIG_DFL)
            set_limits(allowance)
            if guard:
                drop_privileges()
                landlock.restrict(grants)
                guard.install()
            start()
        except OSError as error:
            report_failure(lifeline, error)
        finally:
            os._exit(127)
    try:
        return watch(child, lifeline, woken, meter, census, guard if guard and guard.attach(child) else None)
    finally:
        kill_all(child, census)
        signal.set_wakeup_fd(-1)
        os.close(woken)
        os.close(wake)
        if guard:
            guard.close()
