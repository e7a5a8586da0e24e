"""A program and all that it starts, on Windows: a job object, whose processes end when it is closed or Clew dies."""

import ctypes
import os
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from ctypes import wintypes
from typing import IO, cast

from game.students.process.launch import Launch
from game.students.process.usage import TICK, Meter, Usage
from game.text import N_, _

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
PROCESS_ALL_ACCESS = 0x1F0FFF
QUERY_LIMITED_INFORMATION = 0x1000
BASIC_ACCOUNTING, PROCESS_LIST, EXTENDED_LIMITS = 1, 3, 9
ACTIVE_PROCESSES, DIE_ON_UNHANDLED_EXCEPTION, KILL_ON_JOB_CLOSE = 0x8, 0x400, 0x2000
TICKS_A_SECOND = 10**7
MOST_PROCESSES = 512  # a hard limit, which applies even between Clew's checks
STARVED_AT_MOST = 5  # seconds: Windows gives a turn to any thread that has been ready for four
CRASHES = {
    0xC0000005: N_("access violation"),
    0xC000001D: N_("illegal instruction"),
    0xC0000094: N_("division by zero"),
    0xC00000FD: N_("stack overflow"),
    0xC0000374: N_("heap corruption"),
    0xC0000409: N_("aborted"),
}

kernel32 = ctypes.WinDLL("kernel32", use_last_error=True)
kernel32.CreateJobObjectW.restype = kernel32.OpenProcess.restype = wintypes.HANDLE
ntdll = ctypes.WinDLL("ntdll")


class BasicLimits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priority", wintypes.DWORD * 2),
    )


class ExtendedLimits(ctypes.Structure):
    _fields_ = (("basic", BasicLimits), ("io", ctypes.c_uint64 * 6), ("memory", ctypes.c_size_t * 4))


class ProcessList(ctypes.Structure):
    _fields_ = (("assigned", wintypes.DWORD), ("listed", wintypes.DWORD), ("ids", ctypes.c_size_t * MOST_PROCESSES))


class MemoryCounters(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("faults", wintypes.DWORD),
        ("peak", ctypes.c_size_t),
        ("working_set", ctypes.c_size_t),
        ("others", ctypes.c_size_t * 6),
    )


def _resident_bytes(pid: int) -> int:
    counters = MemoryCounters(size=ctypes.sizeof(MemoryCounters))
    if handle := wintypes.HANDLE(kernel32.OpenProcess(QUERY_LIMITED_INFORMATION, False, pid)):
        kernel32.K32GetProcessMemoryInfo(handle, ctypes.byref(counters), counters.size)
        kernel32.CloseHandle(handle)
    return int(counters.working_set)


def _idle_seconds() -> float:
    """Returns the total idle time of all the computer's cores since it started."""
    idle = ctypes.c_uint64()
    kernel32.GetSystemTimes(ctypes.byref(idle), None, None)
    return idle.value / TICKS_A_SECOND


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


class ProcessTree:
    def __init__(self, launch: Launch, stdin: IO[bytes]) -> None:
        if launch.confinement:
            raise NotImplementedError("a program cannot be confined on Windows")
        self.exit_code, self.limit = 0, ""
        self._meter = Meter(launch.allowance(), launch.own_folder)
        self._job = wintypes.HANDLE(_checked(kernel32.CreateJobObjectW(None, None)))
        flags = KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION | ACTIVE_PROCESSES
        limits = ExtendedLimits(BasicLimits(flags=flags, processes=MOST_PROCESSES))
        _checked(
            kernel32.SetInformationJobObject(self._job, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        )
        command = launch.command
        if isinstance(command, str):  # /s takes off the outer quotes and leaves the rest as it was typed
            command = f'"{os.environ.get("COMSPEC", "cmd.exe")}" /d /s /c "{command}"'
        self._process = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=launch.folder,
            env={"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", **launch.environment},
            creationflags=CREATE_SUSPENDED,  # so that it starts nothing before it is in the job
        )
        self.output = cast(IO[bytes], self._process.stdout)
        self.errors = cast(IO[bytes], self._process.stderr)
        handle = wintypes.HANDLE(kernel32.OpenProcess(PROCESS_ALL_ACCESS, False, self._process.pid))
        try:
            _checked(kernel32.AssignProcessToJobObject(self._job, handle))
            ntdll.NtResumeProcess(handle)
        except OSError:
            self._process.kill()
            raise
        finally:
            kernel32.CloseHandle(handle)

    def watch(self) -> Iterator[float]:
        """Yields the run's own time regularly, until all its processes end. An OSError is the computer's failure."""
        meter, idle, unmoved = self._meter, _idle_seconds(), 0.0
        try:
            while not self.limit and not self._ends_within(TICK):
                usage, idle_before, idle = self._usage(), idle, _idle_seconds()
                worked = usage.seconds - meter.worked
                unmoved = 0 if worked else unmoved + TICK
                # It chose to wait if it left a core idle, or has not run for longer than load can explain.
                usage.is_waiting = worked < TICK / 2 < idle - idle_before or unmoved > STARVED_AT_MOST
                self.limit = meter.limit_passed(usage)
                yield meter.worked + meter.waited
        finally:
            self.kill()
            self.exit_code = self._process.wait()
        self.limit = self.limit or ("disk" if meter.is_folder_full() else "")

    def _ends_within(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode is not None

    def _usage(self) -> Usage:
        usage, account, members = Usage(), ctypes.create_string_buffer(48), ProcessList()
        _checked(kernel32.QueryInformationJobObject(self._job, BASIC_ACCOUNTING, account, len(account), None))
        kernel32.QueryInformationJobObject(self._job, PROCESS_LIST, ctypes.byref(members), ctypes.sizeof(members), None)
        usage.seconds = sum(struct.unpack_from("qq", account)) / TICKS_A_SECOND
        usage.processes = members.assigned
        usage.memory = sum(map(_resident_bytes, members.ids[: members.listed]))
        return usage

    def crash(self) -> str:
        """What ended the program, unless it ended by itself."""
        code = self.exit_code
        if code in CRASHES:
            return _(CRASHES[code])
        return _("exception {code:#x}", code=code) if code >> 28 == 0xC else ""

    def kill(self) -> None:
        kernel32.TerminateJobObject(self._job, 1)

    def close(self) -> None:
        kernel32.CloseHandle(self._job)
