"""A Python that has imported one module, and forks a warden for each run of its `main`. This spares two start-ups.

The module's `warm_up` is called once, beforehand. With no module, a run is a command, and it spares one start-up.
The server is handed only open files. All that tells of a run is read after the fork, so no run learns of another.
"""

import _socket
import gc
import marshal
import os
import signal
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from game.base.process import seccomp, warden

FILES = struct.Struct("5i")  # standard input, output and error, the lifeline, and the channel for the request


def main(requests: str, module: str) -> None:
    """Serves until Clew closes its end of the socket, as dying does too."""
    function, server = import_module(module).main if module else None, _socket.socket(fileno=int(requests))
    if module:
        import_module(module).warm_up()
    seccomp.program()
    gc.freeze()  # a collection would copy every page that a fork shares
    while received := server.recvmsg(1, _socket.CMSG_SPACE(FILES.size), _socket.MSG_CMSG_CLOEXEC)[1]:
        files = FILES.unpack(received[0][2])
        is_warden = False
        try:
            if is_warden := not os.fork():
                server.close()
                _be_warden(function, files)
        except OSError as error:
            warden.report_failure(files[3], error)
        finally:
            if is_warden:
                os._exit(0)
        for file in files:
            os.close(file)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def _be_warden(function: Callable[..., None] | None, files: tuple[int, ...]) -> None:
    *streams, lifeline, channel = files
    os.setsid()
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    with open(channel, "rb") as request:
        folder, environment, words = marshal.loads(request.read())
    os.chdir(folder)
    os.environ.update(environment)
    start = partial(_call, function) if function else warden.execute
    warden.supervise(start, lifeline, words)


def _call(function: Callable[..., None], arguments: list[str]) -> None:
    """Leaves the process as an exec of Python would: above all, with none of the warden's files."""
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
