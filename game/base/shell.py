"""Makes a command behave the same in every system's shell: its arguments, its pipes and being told to stop."""

import errno
import io
import os
import stat
import sys

from game.base.startup import signal

WINDOWS = os.name == "nt"
STOP_SIGNALS = (signal.SIGTERM, signal.SIGBREAK if WINDOWS else signal.SIGHUP)


def arguments() -> list[str]:
    """Windows' shells leave wildcards for the program to expand."""
    words = sys.argv[1:]
    return [path for word in words for path in expand(word)] if WINDOWS else words


def expand(word: str) -> list[str]:
    """The paths that `*`, `?` and a leading `~` stand for. A word that matches no file stays as it is."""
    if word.startswith(("~/", "~" + os.sep)):
        word = os.path.expanduser(word)
    if "*" not in word and "?" not in word:
        return [word]
    from glob import glob

    paths = sorted(glob(word.replace("[", "[[]")), key=str.casefold)  # to Windows, brackets are part of a name
    return [os.path.join(os.curdir, path) if path.startswith("-") else path for path in paths] or [word]


def set_up_streams() -> None:
    """Windows would write to pipes and files in a local code page. Elsewhere, a title may not fit the terminal's."""
    encoding = "utf-8" if WINDOWS and not os.environ.get("PYTHONIOENCODING") else None
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, or there is no console, as under pythonw
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    if WINDOWS and error.errno == errno.EINVAL and error.filename is None:
        return any(stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode) for stream in (sys.stdout, sys.stderr))
    return isinstance(error, BrokenPipeError)


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.exit_code = 128 + number


class StopSignals:
    """In this `with` block, `kill` or a closed terminal unwinds the program as Ctrl+C does, so that it cleans up."""

    def __enter__(self) -> None:
        self._stopping = False
        # A signal that is ignored, as under nohup, stays so.
        self._taken = [number for number in STOP_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
        try:
            for number in self._taken:
                signal.signal(number, self._stop)
        except ValueError:  # only the main thread has signals
            self._taken = []

    def __exit__(self, *_: object) -> None:
        if not self._stopping:
            for number in self._taken:
                signal.signal(number, signal.SIG_DFL)

    def _stop(self, number: int, _frame: object) -> None:
        if not self._stopping:  # a second signal must not cut the cleaning short
            self._stopping = True
            raise Stopped(number)
