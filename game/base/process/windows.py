"""A program and all that it starts, on Windows: a job object, whose processes end when it is closed or Clew dies."""

import ctypes
import os
import struct
import subprocess
import sys
from ctypes import wintypes
from typing import IO, cast

from game.base.process.launch import Launch
from game.text import N_, _

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
PROCESS_ALL_ACCESS = 0x1F0FFF
BASIC_ACCOUNTING, EXTENDED_LIMITS = 1, 9
DIE_ON_UNHANDLED_EXCEPTION, KILL_ON_JOB_CLOSE = 0x400, 0x2000
TICKS_A_SECOND = 10**7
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


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


class ProcessTree:
    def __init__(self, launch: Launch, stdin: IO[bytes]) -> None:
        if launch.confinement:
            raise NotImplementedError("a program cannot be confined on Windows")
        self._seconds = launch.seconds
        self._job = wintypes.HANDLE(_checked(kernel32.CreateJobObjectW(None, None)))
        limits = ExtendedLimits(BasicLimits(flags=KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION))
        _checked(
            kernel32.SetInformationJobObject(self._job, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        )
        command = launch.command
        if isinstance(command, str):  # /s takes off the outer quotes and leaves the rest as it was typed
            command = f'"{os.environ.get("COMSPEC", "cmd.exe")}" /d /s /c "{command}"'
        self.process = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=launch.folder,
            env={"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8", **launch.environment},
            creationflags=CREATE_SUSPENDED,  # so that it starts nothing before it is in the job
        )
        self.output = cast(IO[bytes], self.process.stdout)
        handle = wintypes.HANDLE(kernel32.OpenProcess(PROCESS_ALL_ACCESS, False, self.process.pid))
        try:
            _checked(kernel32.AssignProcessToJobObject(self._job, handle))
            ntdll.NtResumeProcess(handle)
        except OSError:
            self.process.kill()
            raise
        finally:
            kernel32.CloseHandle(handle)

    def seconds_used(self) -> float:
        if not self._job:
            return 0
        account = ctypes.create_string_buffer(48)
        _checked(kernel32.QueryInformationJobObject(self._job, BASIC_ACCOUNTING, account, len(account), None))
        user, kernel = struct.unpack_from("qq", account)
        return float((user + kernel) / TICKS_A_SECOND)

    def is_out_of_time(self) -> bool:
        return self.seconds_used() > self._seconds

    def crash(self) -> str:
        """What ended the program, unless it ended by itself."""
        code = self.process.returncode
        if code in CRASHES:
            return _(CRASHES[code])
        return _("exception {code:#x}", code=code) if code >> 28 == 0xC else ""

    def kill(self) -> None:
        if self._job:
            kernel32.TerminateJobObject(self._job, 1)
            kernel32.CloseHandle(self._job)
            self._job = wintypes.HANDLE()
