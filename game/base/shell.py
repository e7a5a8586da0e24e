"""Makes a command behave the same in every system's shell: its arguments, its pipes and being told to stop."""

# `signal` is this module with enums added, and making those would slow the start of every command.
import _signal  # type: ignore[import-not-found]
import errno
import io
import os
import stat
import sys

WINDOWS = os.name == "nt"
STOP_SIGNALS = (_signal.SIGTERM, _signal.SIGBREAK if WINDOWS else _signal.SIGHUP)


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
    """Windows calls a write to one an invalid argument."""
    if WINDOWS and error.errno == errno.EINVAL and error.filename is None:
        return any(stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode) for stream in (sys.stdout, sys.stderr))
    return isinstance(error, BrokenPipeError)


class Stopped(KeyboardInterrupt):
    def __init__(self, signal: int) -> None:
        self.exit_code = 128 + signal


class StopSignals:
    """Within it, `kill` or a closed terminal unwinds the program as Ctrl+C does, so that it cleans up."""

    def __enter__(self) -> None:
        self._stopping = False
        # A signal that is ignored, as under nohup, stays so.
        self._taken = [signal for signal in STOP_SIGNALS if _signal.getsignal(signal) == _signal.SIG_DFL]
        try:
            for signal in self._taken:
                _signal.signal(signal, self._stop)
        except ValueError:  # only the main thread has signals
            self._taken = []

    def __exit__(self, *_: object) -> None:
        if not self._stopping:
            for signal in self._taken:
                _signal.signal(signal, _signal.SIG_DFL)

    def _stop(self, signal: int, _frame: object) -> None:
        if not self._stopping:  # a second signal must not cut the cleaning short
            self._stopping = True
            raise Stopped(signal)
