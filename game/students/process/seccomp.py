"""Refuses, with Linux's seccomp, what Landlock leaves open: sockets, signals, and changes to a file's mode or owner.

A filter in the kernel sees only a call's numbers. Where those do not settle it, the kernel asks the `Guard` in the
warden: a linker must be able to chmod its own output, and a program to signal its own children.
"""

import _socket  # socket takes several times as long to import, and this is paid on every run
import ctypes
import errno
import os
import select
import struct
from functools import cache

from game.students.process.linux import call

# Each call's number on x86-64 and on ARM64, which lacks the older ones.
NUMBERS: dict[str, tuple[int, int | None]] = {
    "seccomp": (317, 277), "open": (2, None), "openat": (257, 56), "openat2": (437, 437), "truncate": (76, 45),
    "ioctl": (16, 29), "fcntl": (72, 25), "io_uring_setup": (425, 425),
    "socket": (41, 198), "socketpair": (53, 199), "connect": (42, 203), "bind": (49, 200),
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53),
    "chown": (92, None), "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54),
    "utime": (132, None), "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88),
    "setxattr": (188, 5), "lsetxattr": (189, 6), "fsetxattr": (190, 7),
    "removexattr": (197, 14), "lremovexattr": (198, 15), "fremovexattr": (199, 16),
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131), "pidfd_send_signal": (424, 424),
    "rt_sigqueueinfo": (129, 138), "rt_tgsigqueueinfo": (297, 240), "prlimit64": (302, 261),
    "sched_setparam": (142, 118), "sched_setscheduler": (144, 119), "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274), "setpriority": (141, 140), "ioprio_set": (251, 30),
    "shmget": (29, 194), "shmat": (30, 196), "shmctl": (31, 195), "mq_open": (240, 180), "mq_unlink": (241, 181),
    "semget": (64, 190), "semop": (65, 193), "semctl": (66, 191), "semtimedop": (220, 192),
    "msgget": (68, 186), "msgsnd": (69, 189), "msgrcv": (70, 188), "msgctl": (71, 187),
    "add_key": (248, 217), "request_key": (249, 218), "keyctl": (250, 219),
    "unshare": (272, 97), "bpf": (321, 280), "perf_event_open": (298, 241),
}  # fmt: skip
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}  # the column above, and the kernel's name for it
FIRST_UNKNOWN = 452  # newer calls, such as fchmodat2, look absent, so that libraries use the older ones

ALLOW, ASK, FAIL = 0x7FFF0000, 0x7FC00000, 0x00050000
REFUSE, ABSENT, IGNORE = FAIL | errno.EPERM, FAIL | errno.ENOSYS, FAIL
CHMODS = ("chmod", "fchmod", "fchmodat")
ON_A_PROCESS = (
    "kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "prlimit64",
    "sched_setparam", "sched_setscheduler", "sched_setaffinity", "sched_setattr",
)  # fmt: skip
WHOLE = 0xFFFFFFFF
ACCESS_MODE, NOT_WRITING = 3, (os.O_RDONLY, 3)
F_SETOWN, F_SETOWN_EX = 8, 15
# Typing into a terminal or stopping it, having a socket signal its "owner", and setting a file's flags.
REFUSED_IOCTLS = (0x5412, 0x540A, 0x8901, 0x8902, 0x40086602, 0x401C5820)

# A call in NUMBERS is refused, unless it is here: its usual answer, and exceptions (argument, mask, value, answer).
RULES: dict[str, tuple[int, list[tuple[int, int, int, int]]]] = {
    "seccomp": (ALLOW, []),
    # Before Linux 6.2, Landlock let a file that may only be read be emptied as it is opened.
    "open": (ALLOW, [(1, os.O_TRUNC | ACCESS_MODE, os.O_TRUNC | mode, REFUSE) for mode in NOT_WRITING]),
    "openat": (ALLOW, [(2, os.O_TRUNC | ACCESS_MODE, os.O_TRUNC | mode, REFUSE) for mode in NOT_WRITING]),
    "ioctl": (ALLOW, [(1, WHOLE, request, REFUSE) for request in REFUSED_IOCTLS]),
    "fcntl": (ALLOW, [(1, WHOLE, command, REFUSE) for command in (F_SETOWN, F_SETOWN_EX)]),
    # A connected pair is a pipe. A pair for datagrams could also send to others.
    "socketpair": (REFUSE, [(1, 0xF, kind, ALLOW) for kind in (_socket.SOCK_STREAM, _socket.SOCK_SEQPACKET)]),
    **{name: (ABSENT, []) for name in ("openat2", "io_uring_setup")},
    **{name: (IGNORE, []) for name in ("utime", "utimes", "futimesat", "utimensat")},  # touch and cp -p still succeed
    **{name: (ASK, []) for name in CHMODS},
    **{name: (ASK, [(0, WHOLE, 0, ALLOW)]) for name in ON_A_PROCESS},  # process 0 is the caller
}

LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
NUMBER_AT, MACHINE_AT, ARGUMENTS_AT = 0, 4, 16
SET_FILTER, NEW_LISTENER = 1, 8
RECEIVE, SEND, CONTINUE = 0xC0502100, 0xC0182101, 1
QUESTION = struct.Struct("QIIiIQ6Q")  # id, thread, flags, call, machine, address, arguments
AT_FDCWD = -100


def _instruction(code: int, value: int, skip_if_not: int = 0) -> bytes:
    return struct.pack("HBBI", code, 0, skip_if_not, value)


@cache
def _numbers() -> dict[str, int]:
    column = MACHINES[os.uname().machine][0]
    return {name: number for name, pair in NUMBERS.items() if (number := pair[column]) is not None}


@cache
def program() -> bytes:
    machine = MACHINES[os.uname().machine][1]
    steps = [
        _instruction(LOAD, MACHINE_AT),
        struct.pack("HBBI", IF_EQUAL, 1, 0, machine),
        _instruction(RETURN, ABSENT),
        _instruction(LOAD, NUMBER_AT),
        _instruction(IF_AT_LEAST, FIRST_UNKNOWN, 1),
        _instruction(RETURN, ABSENT),
    ]
    for name, number in _numbers().items():
        usual, exceptions = RULES.get(name, (REFUSE, []))
        body = []
        for argument, mask, value, answer in exceptions:
            body += [_instruction(LOAD, ARGUMENTS_AT + 8 * argument), _instruction(AND, mask)]
            body += [_instruction(IF_EQUAL, value, 1), _instruction(RETURN, answer)]
        steps += [_instruction(IF_EQUAL, number, len(body) + 1), *body, _instruction(RETURN, usual)]
    return b"".join([*steps, _instruction(RETURN, ALLOW)])


class Guard:
    """Made before a fork. The child calls `install`; the parent `attach`, then `answer` when `listener` is ready."""

    def __init__(self, folder: str) -> None:
        self.listener = self._session = -1
        self._folder = os.path.join(folder, "")
        self._parent_end, self._child_end = _socket.socketpair()

    def install(self) -> None:
        code = ctypes.create_string_buffer(program())
        header = struct.pack("HP", len(program()) // len(_instruction(RETURN, ALLOW)), ctypes.addressof(code))
        listener = call("syscall", _numbers()["seccomp"], SET_FILTER, NEW_LISTENER, header, name="seccomp")
        self._child_end.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("i", listener))])
        os.close(listener)

    def attach(self, child: int) -> bool:
        """False if the child could not be confined, in which case it has said why and runs nothing."""
        self._session = child
        self._child_end.close()
        for _, _, data in self._parent_end.recvmsg(1, _socket.CMSG_SPACE(4))[1]:
            (self.listener,) = struct.unpack("i", data)
        return self.listener >= 0

    def close(self) -> None:
        self._parent_end.close()
        if self.listener >= 0:
            os.close(self.listener)

    def answer(self) -> None:
        waiting = select.poll()
        waiting.register(self.listener, select.POLLIN)
        if not any(events & select.POLLIN for _, events in waiting.poll(0)):
            return  # it is also ready when the last process has gone
        question = ctypes.create_string_buffer(QUESTION.size)
        try:
            call("ioctl", self.listener, RECEIVE, question)
            ticket, thread, _, number, _, _, *arguments = QUESTION.unpack(question)
            name = next(name for name, known in _numbers().items() if known == number)
            try:
                flags, failure = self._decide(thread, name, arguments), 0
            except OSError as error:
                flags, failure = 0, -(error.errno or errno.EPERM)
            call("ioctl", self.listener, SEND, struct.pack("QqiI", ticket, 0, failure, flags))
        except (FileNotFoundError, InterruptedError):
            pass  # the caller was interrupted, and asks again if it lives

    def _decide(self, thread: int, name: str, arguments: list[int]) -> int:
        first = ctypes.c_int(arguments[0]).value
        if name in ON_A_PROCESS:
            if first == -1 or os.getsid(min(abs(first), 2**31 - 1)) not in (self._session, os.getsid(thread)):
                raise PermissionError
            return CONTINUE
        start = f"/proc/{thread}/" + ("cwd" if name == "chmod" or first == AT_FDCWD else f"fd/{first}")
        if name == "fchmod":
            self._chmod(start, arguments[1])
        else:
            address, mode = arguments[:2] if name == "chmod" else arguments[1:3]
            path = _read_string(thread, address).replace("/proc/self/", f"/proc/{thread}/")
            self._chmod(os.path.join(start, path), mode)
        return 0

    def _chmod(self, path: str, mode: int) -> None:
        """Changes the mode of the exact file that was checked, since the caller could swap the file at that path."""
        target = os.open(path, os.O_PATH)
        try:
            link = f"/proc/self/fd/{target}"
            if not os.readlink(link).startswith(self._folder):
                raise PermissionError
            os.chmod(link, mode & 0o777 | (0o700 if os.path.isdir(link) else 0))  # a folder must stay removable
        finally:
            os.close(target)


def _read_string(thread: int, address: int) -> str:
    with open(f"/proc/{thread}/mem", "rb", buffering=0) as memory:
        return os.fsdecode(os.pread(memory.fileno(), 4096, address % 2**62).partition(b"\0")[0])
