"""A program and all that it starts, on Linux and macOS. The warden does the watching."""

import os
import signal
import subprocess
import sys
from typing import IO

from game.base.native import PACKAGE
from game.base.process.forked import ForkedWarden
from game.base.process.launch import MEMORY, Launch
from game.base.process.warden import descendants
from game.text import _

BOOT = "import sys; sys.path.append(sys.argv.pop(1)); from game.base.process.warden import main; main(*sys.argv[1:])"


class ProcessTree:
    def __init__(self, launch: Launch, stdin: IO[bytes]) -> None:
        command = ["/bin/sh", "-c", launch.command] if isinstance(launch.command, str) else launch.command
        grants = []
        if launch.confinement:
            grants = [f"own={launch.folder}"]
            grants += [f"read={path}" for path in launch.confinement.readable]
            grants += [f"list={path}" for path in launch.confinement.listable]
        watched, lifeline = os.pipe()
        self._lifeline = os.fdopen(lifeline, "wb")
        output, stdout = _terminal() if launch.wants_terminal else os.pipe()
        self.output = os.fdopen(output, "rb", buffering=0)
        warden = [sys.executable, "-I", "-S", "-c", BOOT, os.path.dirname(PACKAGE)]
        terms = [str(MEMORY), str(launch.seconds), *grants, "--"]
        environment = {**launch.environment, "TERM": "dumb", "NO_COLOR": "1"}
        self.process: subprocess.Popen[bytes] | ForkedWarden
        try:
            if launch.confinement and launch.folder:
                module, *arguments = launch.call or ("", *command)
                files = stdin.fileno(), stdout, watched
                self.process = ForkedWarden(module, [*terms, *arguments], files, launch.folder, environment)
            else:
                self.process = subprocess.Popen(
                    [*warden, str(watched), *terms, *command],
                    stdin=stdin,
                    stdout=stdout,
                    stderr=subprocess.PIPE,
                    cwd=launch.folder,
                    env=environment,
                    pass_fds=[watched],
                    start_new_session=True,
                )
        finally:
            os.close(watched)
            os.close(stdout)

    def seconds_used(self) -> float:
        """Of CPU time. It is 0 on macOS, which has no /proc."""
        return sum(descendants(self.process.pid).values())

    def is_out_of_time(self) -> bool:
        return self.process.returncode == 128 + signal.SIGXCPU

    def crash(self) -> str:
        """What ended the program, unless it ended by itself."""
        number = self.process.wait() - 128
        if not 0 < number <= signal.SIGSYS:
            return ""
        return signal.strsignal(number) or _("signal {number}", number=number)

    def kill(self) -> None:
        self._lifeline.close()


def _terminal() -> tuple[int, int]:
    import tty

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    return ours, theirs
