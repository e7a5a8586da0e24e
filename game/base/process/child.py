"""A child process with limits on time, memory and output."""

import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress
from io import BufferedReader
from queue import Empty, SimpleQueue
from typing import Literal, Self, cast

from game.base.process.launch import Launch
from game.text import _

if sys.platform == "win32":
    from game.base.process.windows import ProcessTree
else:
    from game.base.process.posix import ProcessTree

MOST_OUTPUT = 64 * 2**20
MOST_PRINTED = 2**20  # of standard error; the rest is dropped
MOST_KEPT = 2**16  # of its beginning

Limit = Literal["", "time", "patience", "output"]


class Child:
    """Use it in a `with`, which leaves no process behind."""

    def __init__(self, launch: Launch, given: bytes, echo: Callable[[str], object] | None = None) -> None:
        self.limit: Limit = ""  # the one that stopped it
        self.first_words = self.last_words = b""  # the two ends of its standard error
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._echo = echo
        self._lock = threading.Lock()
        self._deadline = time.monotonic() + launch.patience
        with tempfile.TemporaryFile() as stdin:
            stdin.write(given)
            stdin.seek(0)
            self._tree = ProcessTree(launch, stdin)
        self._process = self._tree.process
        self._ended = threading.Event()
        jobs = (self._wait, self._watch, self._read_output, self._read_errors)
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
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
        for thread in self._threads:
            while thread.is_alive():
                thread.join(0.001)
                yield None
        if not self.limit and not self.crash:  # else the last line may have been cut short
            yield b"".join(partial).decode(errors="replace")

    @property
    def exit_code(self) -> int:
        return self._process.returncode or 0

    @property
    def crash(self) -> str:
        return self._tree.crash()

    def seconds_used(self) -> float:
        """Of CPU time, while it runs."""
        with self._lock:
            return self._tree.seconds_used()

    def _stop(self, limit: Limit) -> None:
        with self._lock:
            self.limit = self.limit or limit
            self._tree.kill()

    def _wait(self) -> None:
        self._process.wait()
        self._ended.set()

    def _watch(self) -> None:
        """Stops the program at a limit on time, and in the end whatever it started."""
        while True:
            has_ended = self._ended.wait(0.1)
            with self._lock:
                is_out_of_time = self._tree.is_out_of_time()
            if has_ended or is_out_of_time or time.monotonic() > self._deadline:
                self._stop("time" if is_out_of_time else "" if has_ended else "patience")
                return

    def _read_output(self) -> None:
        size = 0
        with self._tree.output as output, suppress(OSError):  # a terminal ends with an error, where a pipe is empty
            while chunk := os.read(output.fileno(), 2**16):
                if (size := size + len(chunk)) > MOST_OUTPUT:
                    self._stop("output")
                    break
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def _read_errors(self) -> None:
        size = 0
        with cast(BufferedReader, self._process.stderr) as errors:
            while chunk := errors.readline(2**16) if size <= MOST_PRINTED else errors.read1():
                self.last_words = (self.last_words + chunk)[-2000:]
                if size < MOST_KEPT:
                    self.first_words += chunk
                if self._echo and size <= MOST_PRINTED:
                    cut = size + len(chunk) > MOST_PRINTED
                    self._echo(_("(further output is not shown)") + "\n" if cut else chunk.decode(errors="replace"))
                size += len(chunk)
