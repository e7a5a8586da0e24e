"""A Python process that imports one module once, and then acts as the warden for each run of that module's `main`.

A run then costs only a fork. The module's `warm_up` is called once, beforehand. With no module, a run is a command.
A run's command and variables are read after the fork, so no run finds those of another in its memory.
"""

import _socket
import gc
import marshal
import os
import signal
import struct
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module

from game.students.process import seccomp, warden

FILES = struct.Struct("5i")  # standard input, output and error, the lifeline, and the channel for the request
SIZE = struct.Struct("i")  # the size of the request's first part, which is for the warden


def main(requests: str, module: str) -> None:
    """Serves until Clew's end of the socket closes, which also happens if Clew dies."""
    function, server = import_module(module).main if module else None, _socket.socket(fileno=int(requests))
    os.set_inheritable(server.fileno(), False)
    if module:
        import_module(module).warm_up()
    if os.uname().machine in seccomp.MACHINES:
        seccomp.program()
    idle_streams = [os.dup(number) for number in range(3)]
    gc.freeze()  # a collection would copy every page that a fork shares
    while (received := server.recvmsg(SIZE.size, _socket.CMSG_SPACE(FILES.size), _socket.MSG_CMSG_CLOEXEC))[1]:
        *streams, lifeline, channel = files = FILES.unpack(received[1][0][2])
        _use(streams)
        folder, terms = marshal.loads(_read(channel, *SIZE.unpack(received[0])))
        os.chdir(folder)
        warden.supervise(partial(_start, function, channel), lifeline, terms)
        os.chdir("/")
        _use(idle_streams)
        for file in files:
            os.close(file)


def _use(streams: list[int]) -> None:
    for number, stream in enumerate(streams):
        os.dup2(stream, number)


def _read(channel: int, size: int) -> bytes:
    """Reads at most `size` bytes. A buffered read would also take the data that is meant for the child."""
    data = b""
    while len(data) < size and (more := os.read(channel, size - len(data))):
        data += more
    return data


def _start(function: Callable[..., None] | None, channel: int) -> None:
    with open(channel, "rb") as request:
        environment, command = marshal.loads(request.read())
    os.environ.update(environment)
    if function:
        _call(function, command)
    warden.execute(command)


def _call(function: Callable[..., None], arguments: list[str]) -> None:
    """Calls the function as if in a new Python process. Most importantly, the warden's files are closed first."""
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    try:
        function(*arguments)
    except BaseException:
        sys.excepthook(*sys.exc_info())
        os._exit(1)
    os._exit(0)
