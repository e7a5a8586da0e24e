"""Asking a fork server for a run."""

import atexit
import marshal
import socket
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from game.base.process.launch import python_command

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


def fork_warden(module: str, words: list[str], files: list[int], folder: str, environment: Mapping[str, str]) -> None:
    """`files` are the three standard streams and the lifeline, on which any failure shows."""
    common = frozenset((name, value) for name, value in environment.items() if name in AT_START)
    with _starting:
        server = _server(module, common)
    ours, theirs = socket.socketpair()
    with ours, suppress(ConnectionError):
        with theirs:
            socket.send_fds(server, [b"."], [*files, theirs.fileno()])
        ours.sendall(marshal.dumps((folder, dict(environment), words)))
