"""Finds the processes below this one, and adds up what they use: from /proc on Linux, and from `ps` on macOS."""

import os
import stat
import sys

from game.students.process.usage import Usage

GONE = (FileNotFoundError, ProcessLookupError, PermissionError)  # a process may end while it is being read
TICKS_A_SECOND, PAGE = os.sysconf("SC_CLK_TCK"), os.sysconf("SC_PAGE_SIZE")


class Process:
    def __init__(self, pid: int, parent: int, state: str, seconds: float, memory: int, threads: int = 1) -> None:
        self.pid, self.parent, self.state = pid, parent, state
        self.seconds, self.memory, self.threads = seconds, memory, threads


class Census:
    def __init__(self) -> None:
        self._strangers: set[int] = set()  # processes that can never become descendants, so they are read only once

    def descendants(self) -> list[Process]:
        children: dict[int, list[Process]] = {}
        for process in self._from_proc() if sys.platform == "linux" else from_ps():
            children.setdefault(process.parent, []).append(process)
        found = children.pop(os.getpid(), [])
        for process in found:
            found += children.pop(process.pid, [])
        # A process whose parent ended during the count may soon be adopted by this process, so it is not a stranger.
        outside = [0, *self._strangers]
        for pid in outside:
            outside += [process.pid for process in children.pop(pid, [])]
        self._strangers = set(outside)
        return found

    def usage(self, most_memory: float) -> Usage:
        usage, processes = Usage(), self.descendants()
        parents = {process.parent for process in processes}
        for process in processes:
            usage.seconds += process.seconds
            usage.memory += process.memory
            usage.processes += 1
            usage.threads += process.threads
            # D and U are waits for the disk. But a parent is also in D while its child has yet to start a program.
            busy = "R" if process.pid in parents else "RDU"
            usage.is_waiting = usage.is_waiting and not any(state in busy for state in _states(process))
        if sys.platform == "linux":
            usage.unnamed_bytes = _unnamed_bytes(processes)
            if usage.memory > most_memory:
                usage.memory = sum(map(_share_of_memory, processes))
        return usage

    def _from_proc(self) -> list[Process]:
        listed = {int(name) for name in os.listdir("/proc") if name.isdecimal()}
        self._strangers &= listed
        processes = []
        for pid in listed - self._strangers:
            if fields := _status(f"/proc/{pid}"):
                seconds = sum(map(int, fields[11:15])) / TICKS_A_SECOND  # includes the time of its ended children
                processes.append(
                    Process(pid, int(fields[1]), fields[0], seconds, int(fields[21]) * PAGE, int(fields[17]))
                )
        return processes


def from_ps() -> list[Process]:
    import subprocess

    columns = [word for name in ("pid", "ppid", "state", "time", "rss") for word in ("-o", f"{name}=")]
    with subprocess.Popen(["/bin/ps", "-A", *columns], stdout=subprocess.PIPE, text=True, env={"LC_ALL": "C"}) as ps:
        rows = [line.split() for line in ps.communicate()[0].splitlines()]
    processes = []
    for pid, parent, state, time, kibibytes in (row for row in rows if len(row) == 5 and int(row[0]) != ps.pid):
        parts = time.rpartition("-")[2].split(":")[::-1]  # such as 1:02.50, or 00:01:02
        seconds = sum(float(part) * 60**place for place, part in enumerate(parts))
        processes.append(Process(int(pid), int(parent), state[0], seconds, int(kibibytes) * 1024))
    return processes


def read_proc(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall().decode(errors="replace")
    except GONE:
        return ""


def _names(folder: str) -> list[str]:
    try:
        return [f"{folder}/{name}" for name in os.listdir(folder)]
    except GONE:
        return []


def _status(folder: str) -> list[str]:
    """The fields after the program's name, as `man proc_pid_stat` lists them."""
    return read_proc(f"{folder}/stat").rpartition(")")[2].split()


def _states(process: Process) -> list[str]:
    if process.threads == 1:
        return [process.state]
    return [fields[0] for thread in _names(f"/proc/{process.pid}/task") if (fields := _status(thread))]


def _share_of_memory(process: Process) -> int:
    """Returns the process's share of memory. This is slower to read than its size, but counts shared pages once."""
    _, found, rest = read_proc(f"/proc/{process.pid}/smaps_rollup").partition("\nPss:")
    return int(rest.split()[0]) * 1024 if found else process.memory * bool(_names(f"/proc/{process.pid}/fd"))


def _unnamed_bytes(processes: list[Process]) -> int:
    sizes = {}
    for link in (link for process in processes for link in _names(f"/proc/{process.pid}/fd")):
        try:
            file = os.stat(link)
        except GONE:
            continue
        if stat.S_ISREG(file.st_mode) and not file.st_nlink:
            sizes[file.st_dev, file.st_ino] = file.st_size
    return sum(sizes.values())
