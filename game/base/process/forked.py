"""Asking a fork server for a run."""

import atexit
import marshal
import os
import signal
import socket
import struct
import subprocess
import threading
from collections.abc import Mapping
from functools import cache

from game.base.errors import ClewError
from game.base.process.fork_server import NUMBER
from game.base.process.launch import python_command
from game.text import _

# The variables that Python and Clew read as they start. A run gets the others after the fork.
AT_START = ("LD_LIBRARY_PATH", "PYTHONUSERBASE", "LANG", "LC_ALL", "LC_CTYPE", "CLEW_LANG", "CLEW_PURE")

_starting = threading.Lock()


@cache
def _server(module: str, environment: frozenset[tuple[str, str]]) -> socket.socket:
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            python_command("game.base.process.fork_server", str(theirs.fileno()), module),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # Python sets its streams up once, and a run's will be pipes
            stderr=subprocess.STDOUT,
            cwd="/",
            env=dict(environment),
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )

    @atexit.register
    def stop() -> None:
        ours.close()
        process.communicate()

    return ours


class ForkedWarden:
    """As much of a `Popen` as a ProcessTree needs. `files` are standard input, standard output and the lifeline."""

    def __init__(
        self, module: str, words: list[str], files: tuple[int, int, int], folder: str, environment: Mapping[str, str]
    ) -> None:
        self.returncode: int | None = None
        self._waiting = threading.Lock()
        common = frozenset((name, value) for name, value in environment.items() if name in AT_START)
        with _starting:
            server = _server(module, common)
        stdin, stdout, lifeline = files
        errors, stderr = os.pipe()
        self.stderr = os.fdopen(errors, "rb")
        self._channel, theirs = socket.socketpair()
        try:
            with theirs:
                socket.send_fds(server, [b"."], [stdin, stdout, stderr, lifeline, theirs.fileno()])
            self._channel.sendall(marshal.dumps((folder, dict(environment), words)))
            self._channel.shutdown(socket.SHUT_WR)
            self.pid: int = NUMBER.unpack(self._channel.recv(NUMBER.size))[0]
        except (OSError, struct.error):
            raise ClewError(_("the process that starts the solvers has ended")) from None
        finally:
            os.close(stderr)

    def wait(self) -> int:
        with self._waiting:
            if self.returncode is None:
                with self._channel:
                    said = self._channel.recv(NUMBER.size)
                self.returncode = NUMBER.unpack(said)[0] if said else 128 + signal.SIGKILL
            return self.returncode
