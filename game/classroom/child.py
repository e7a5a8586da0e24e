"""A child process with limits on time, memory and output."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Generator
from io import BufferedReader
from queue import Empty, SimpleQueue
from typing import Self, cast

MEMORY = 2**30
MOST_OUTPUT = 64 * 2**20
MOST_PRINTED = 2**20  # of standard error; the rest is dropped
WARDEN = os.path.join(os.path.dirname(__file__), "warden.py")


class Child:
    """Use it in a `with`, which leaves no process behind."""

    def __init__(
        self,
        command: list[str],
        given: bytes,
        seconds: float,
        environment: dict[str, str],
        folder: str | None,
        echo: Callable[[str], object] | None,
    ) -> None:
        self.limit = ""  # the one that stopped it
        self.last_words = b""  # the end of its standard error
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._echo = echo
        self._lock = threading.Lock()
        watched, lifeline = os.pipe()
        self._lifeline = os.fdopen(lifeline, "wb")
        posix = os.name == "posix"
        warden = [sys.executable, "-I", "-S", WARDEN, str(watched), str(MEMORY)] if posix else []
        with tempfile.TemporaryFile() as stdin, os.fdopen(watched, "rb"):
            stdin.write(given)
            stdin.seek(0)
            self._process = subprocess.Popen(
                warden + command,
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=os.environ | environment,
                pass_fds=[watched] if posix else [],
                start_new_session=posix,
            )
        self._timer = threading.Timer(seconds, self._stop, ["time"])
        self._threads = [threading.Thread(target=reader) for reader in (self._read_output, self._read_errors)]
        for thread in (self._timer, *self._threads):
            thread.daemon = True
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        self._stop("")
        self._process.wait()
        for thread in self._threads:
            thread.join(1)

    def lines(self) -> Generator[str | None, None, None]:
        """Its output a line at a time, with None after each millisecond of waiting."""
        partial: list[bytes] = []
        while True:
            try:
                chunk = self._chunks.get(timeout=0.001)
            except Empty:
                yield None
                continue
            if not chunk:
                break
            whole, newline, rest = chunk.rpartition(b"\n")
            if newline:
                yield from b"".join([*partial, whole]).decode(errors="replace").replace("\r", "").split("\n")
                partial = []
            partial.append(rest)
        while self._process.poll() is None or self._threads[1].is_alive():
            self._threads[1].join(0.001)
            yield None
        if not self.limit and not self.exit_code:  # else the last line may have been cut short
            yield b"".join(partial).decode(errors="replace")

    @property
    def exit_code(self) -> int:
        return self._process.returncode or 0

    def _stop(self, limit: str) -> None:
        with self._lock:
            if self._process.poll() is None:
                self.limit = self.limit or limit
                if os.name != "posix":
                    subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True)
            self._lifeline.close()

    def _read_output(self) -> None:
        size = 0
        with cast(BufferedReader, self._process.stdout) as output:
            while (chunk := output.read1()) and (size := size + len(chunk)) <= MOST_OUTPUT:
                self._chunks.put(chunk)
            if chunk:
                self.limit = self.limit or "output"
                self._stop("output")
        self._chunks.put(b"")

    def _read_errors(self) -> None:
        size = 0
        with cast(BufferedReader, self._process.stderr) as errors:
            while chunk := errors.readline(2**16) if size <= MOST_PRINTED else errors.read1():
                self.last_words = (self.last_words + chunk)[-300:]
                if self._echo and size <= MOST_PRINTED:
                    cut = size + len(chunk) > MOST_PRINTED
                    self._echo("(further output is not shown)\n" if cut else chunk.decode(errors="replace"))
                size += len(chunk)
