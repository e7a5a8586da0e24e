"""Linux's system calls that Python does not wrap."""

import ctypes
import os
import struct

PR_SET_NO_NEW_PRIVS = 38
CAPABILITY_VERSION_3 = 0x20080522

Argument = int | bytes | ctypes.Array[ctypes.c_char] | None

_libc = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: Argument, name: str = "") -> int:
    """Calls the C library. A failure is an OSError with `name` for its file."""
    result: int = getattr(_libc, function)(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), name or function)
    return result


def prctl(option: int, value: int) -> None:
    _libc.prctl(*map(ctypes.c_long, (option, value, 0, 0, 0)))


def drop_privileges() -> None:
    """Drops all capabilities permanently, even for root or a program that is setuid root."""
    prctl(PR_SET_NO_NEW_PRIVS, 1)
    call("capset", struct.pack("Ii", CAPABILITY_VERSION_3, 0), bytes(24))
