"""Asking a fork server for a run. There are as many servers as there have been runs at one time."""

import atexit
import marshal
import socket
import subprocess
from collections.abc import Mapping
from contextlib import suppress

from game.students.process.fork_server import SIZE
from game.students.process.launch import python_command

# The variables that Python and Clew read as they start. A run gets the others after the fork.
AT_START = ("LD_LIBRARY_PATH", "PYTHONUSERBASE", "LANG", "LC_ALL", "LC_CTYPE", "CLEW_LANG", "CLEW_PURE")

_idle: dict[tuple[str, ...], list[socket.socket]] = {}  # by module and variables


def _start_server(module: str, environment: Mapping[str, str]) -> socket.socket:
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            python_command("game.students.process.fork_server", str(theirs.fileno()), module),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # Python sets its streams up once, and a run's will be pipes
            stderr=subprocess.STDOUT,
            cwd="/",
            env=environment,
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )

    @atexit.register
    def stop() -> None:
        ours.close()
        with suppress(subprocess.TimeoutExpired):  # it may still be watching a run, which ends as Clew does
            process.communicate(timeout=1)

    return ours


class ForkServer:
    """A server that is reserved for one run, until it is released."""

    def __init__(self, module: str, environment: Mapping[str, str]) -> None:
        self._environment = dict(environment)
        common = {name: environment[name] for name in AT_START if name in environment}
        self._idle = _idle.setdefault((module, *map(repr, common.items())), [])
        try:
            self._requests = self._idle.pop()
        except IndexError:
            self._requests = _start_server(module, common)

    def run(self, terms: list[str], command: list[str], files: list[int], folder: str) -> None:
        """Starts a run. `files` are the three standard streams and the lifeline, a socket that reports failures."""
        for_warden = marshal.dumps((folder, terms))
        ours, theirs = socket.socketpair()
        with ours, suppress(ConnectionError):
            with theirs:
                socket.send_fds(self._requests, [SIZE.pack(len(for_warden))], [*files, theirs.fileno()])
            ours.sendall(for_warden + marshal.dumps((self._environment, command)))

    def release(self) -> None:
        self._idle.append(self._requests)
