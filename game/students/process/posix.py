"""A program and all that it starts, on Linux and macOS. The warden does the watching."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import IO

from game.base.native import PACKAGE
from game.students.process.forked import ForkServer, is_forked
from game.students.process.launch import Launch
from game.text import _

BOOT = (
    "import sys; sys.path.append(sys.argv.pop(1)); from game.students.process.warden import main; main(*sys.argv[1:])"
)


class ProcessTree:
    def __init__(self, launch: Launch, stdin: IO[bytes]) -> None:
        self.exit_code, self.limit = 0, ""
        self._warden: subprocess.Popen[bytes] | None = None
        self._server: ForkServer | None = None
        command = ["/bin/sh", "-c", launch.command] if isinstance(launch.command, str) else launch.command
        grants = []
        if launch.confinement:
            grants = [f"own={launch.folder}"]
            grants += [f"read={path}" for path in launch.confinement.readable]
            grants += [f"list={path}" for path in launch.confinement.listable]
        terms = [*launch.allowance().words(), "--", *grants]
        environment = {**launch.environment, "TERM": "dumb", "NO_COLOR": "1"}
        with ExitStack() as theirs:
            self._lifeline, watched = socket.socketpair()
            theirs.enter_context(watched)
            output, stdout = _terminal() if launch.wants_terminal else os.pipe()
            theirs.callback(os.close, stdout)
            self.output: IO[bytes] = os.fdopen(output, "rb", buffering=0)
            errors, stderr = os.pipe()
            theirs.callback(os.close, stderr)
            self.errors: IO[bytes] = os.fdopen(errors, "rb")
            if is_forked(launch):
                module, *arguments = launch.call or ("", *command)
                files = [stdin.fileno(), stdout, stderr, watched.fileno()]
                self._server = ForkServer(module, environment)
                self._server.run(terms, arguments, files, launch.folder or os.getcwd())
            else:
                warden = [sys.executable, "-I", "-S", "-c", BOOT, os.path.dirname(PACKAGE), str(watched.fileno())]
                self._warden = subprocess.Popen(
                    [*warden, *terms, "--", *command],
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=launch.folder,
                    env=environment,
                    pass_fds=[watched.fileno()],
                    start_new_session=True,
                )

    def watch(self) -> Iterator[float]:
        """Yields the run's own time regularly, until all its processes end. An OSError is the computer's failure."""
        last: list[str] = []
        with self._lifeline.makefile("rb") as reports:
            for line in reports:
                words = os.fsdecode(line).removesuffix("\n").split(" ", 2)
                if words[0] == "spent":
                    yield float(words[1])
                elif not last:
                    last = words
                if words[0] == "ended":
                    break
        match last:
            case ["ended", code, *limit]:
                self.exit_code, self.limit = int(code), "".join(limit)
                if self._server:
                    self._server.release()
            case ["failed", number, what]:
                raise OSError(int(number), os.strerror(int(number)), what or None)
            case _ if self._server and (said := self._server.last_words()):
                raise OSError(_("Python did not start ({cause})", cause=said))
            case _:
                raise OSError(_("the process that starts the solvers has ended"))

    def crash(self) -> str:
        """What ended the program, unless it ended by itself."""
        number = self.exit_code - 128
        if not 0 < number <= signal.SIGSYS:
            return ""
        return signal.strsignal(number) or _("signal {number}", number=number)

    def kill(self) -> None:
        with suppress(OSError):
            self._lifeline.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        self._lifeline.close()
        if self._warden:
            self._warden.wait()


def _terminal() -> tuple[int, int]:
    import tty

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    return ours, theirs
