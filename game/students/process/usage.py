"""What a run uses, over all its processes and files, and which limit that is past."""

import os
import sys

MEMORY_MARGIN = 1.125  # lets a single process hit its own memory limit first, so that it can report the line
TICK = 0.05 if sys.platform == "linux" else 0.2  # seconds between two looks at a run; a look costs more elsewhere


class Allowance:
    """It is a plain class because the warden starts faster without dataclasses."""

    def __init__(
        self,
        seconds: float,
        patience: float,
        memory: float,
        processes: float,
        threads: float,
        disk: float,
        files: float,
    ) -> None:
        self.seconds, self.patience = seconds, patience
        self.memory, self.processes, self.threads = memory, processes, threads
        self.disk, self.files = disk, files  # limits for the run's own folder; infinite if it has none

    def words(self) -> list[str]:
        return list(map(str, vars(self).values()))


class Usage:
    def __init__(self) -> None:
        self.seconds = 0.0  # of CPU time
        self.memory = self.processes = self.threads = 0
        self.unnamed_bytes = 0  # in files that are deleted but still open
        self.is_waiting = True  # whether it waits by choice, and not for a core, the disk or Clew


class Meter:
    """Keeps a run's own time: what it spent working, and what it chose to spend waiting.

    Waiting is counted in ticks and not read from a clock, so time in which the computer was busy or asleep is left out.
    """

    def __init__(self, allowance: Allowance, folder: str) -> None:
        self.allowance = allowance
        self.worked = self.waited = 0.0
        self._folder = folder if allowance.disk < float("inf") else ""
        self._bytes, self._files = folder_size(self._folder) if self._folder else (0, 0)

    def limit_passed(self, usage: Usage) -> str:
        most = self.allowance
        self.worked = max(self.worked, usage.seconds)
        self.waited += TICK * usage.is_waiting
        if usage.processes > most.processes or usage.threads > most.threads:
            return "processes"
        if usage.memory > most.memory * MEMORY_MARGIN:
            return "memory"
        if self.is_folder_full(usage.unnamed_bytes):
            return "disk"
        return "time" if self.worked > most.seconds else "patience" if self.waited > most.patience else ""

    def is_folder_full(self, unnamed_bytes: int = 0) -> bool:
        if not self._folder:
            return False
        try:
            size, files = folder_size(self._folder)
        except OSError:
            return True  # a folder that is too deep to measure, or locked, could hold anything
        return size + unnamed_bytes - self._bytes > self.allowance.disk or files - self._files > self.allowance.files


def folder_size(top: str) -> tuple[int, int]:
    """Returns the bytes in a folder, and its number of files and folders. Files may change during the count."""
    size = count = 0
    folders = [top]
    gone = OSError if os.name == "nt" else (FileNotFoundError, NotADirectoryError)
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    count += 1
                    if is_real_folder(entry):
                        folders.append(entry.path)
                    else:
                        size += entry.stat(follow_symlinks=False).st_size
        except gone:
            continue
    return size, count


def is_real_folder(entry: os.DirEntry[str]) -> bool:
    """Whether the entry is a folder, and not a link to one or a Windows junction."""
    is_junction = sys.platform == "win32" and entry.stat(follow_symlinks=False).st_reparse_tag
    return entry.is_dir(follow_symlinks=False) and not is_junction
