"""Asking a fork server for a run. There are as many servers as there have been runs at one time."""

import atexit
import marshal
import socket
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress

from game.students.process.fork_server import SIZE
from game.students.process.launch import Launch, python_command

# The variables that Python and Clew read as they start. A run gets the others after the fork.
AT_START = ("LANG", "CLEW_LANG", "CLEW_PURE", "TZ")
AT_START_PREFIXES = ("PYTHON", "LD_", "LC_")

Server = tuple[socket.socket, subprocess.Popen[bytes]]
_idle: dict[tuple[str, ...], list[Server]] = {}  # by module and variables


def is_forked(launch: Launch) -> bool:
    """Every confined run is forked, and on Linux so is a call of one of Clew's modules, which saves starting Python."""
    if launch.confinement and launch.folder:
        return True
    # PYTHONPATH may be relative to the folder in which Python starts.
    return bool(launch.call) and sys.platform == "linux" and "PYTHONPATH" not in launch.environment


def _start_server(module: str, environment: Mapping[str, str]) -> Server:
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

    return ours, process


class ForkServer:
    """A server that is reserved for one run, until it is released."""

    def __init__(self, module: str, environment: Mapping[str, str]) -> None:
        self._environment = dict(environment)
        names = sorted(name for name in environment if name in AT_START or name.startswith(AT_START_PREFIXES))
        common = {name: environment[name] for name in names}
        if "PYTHONUSERBASE" not in common and "HOME" in environment:
            common["HOME"] = environment["HOME"]  # Python finds the user's packages by it
        self._idle = _idle.setdefault((module, *map(repr, common.items())), [])
        try:
            self._requests, self._process = self._idle.pop()
        except IndexError:
            self._requests, self._process = _start_server(module, common)

    def run(self, terms: list[str], command: list[str], files: list[int], folder: str) -> None:
        """Starts a run. `files` are the three standard streams and the lifeline, a socket that reports failures."""
        for_warden = marshal.dumps((folder, terms))
        ours, theirs = socket.socketpair()
        with ours, suppress(ConnectionError):
            with theirs:
                socket.send_fds(self._requests, [SIZE.pack(len(for_warden))], [*files, theirs.fileno()])
            ours.sendall(for_warden + marshal.dumps((self._environment, command)))

    def release(self) -> None:
        self._idle.append((self._requests, self._process))

    def last_words(self) -> str:
        """The last line that a server printed before it ended, if any."""
        with suppress(subprocess.TimeoutExpired):
            return self._process.communicate(timeout=1)[0].decode(errors="replace").strip().rpartition("\n")[2]
        return ""
