"""A child process, kept within its limits."""

import codecs
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, suppress
from io import BufferedReader
from queue import Empty, SimpleQueue
from typing import IO, Self, cast

from game.students.process.launch import Launch
from game.students.process.machine import MachineError, check_machine, start_thread
from game.students.process.usage import TICK
from game.text import _

if sys.platform == "win32":
    from game.students.process.windows import ProcessTree
else:
    from game.students.process.posix import ProcessTree

MOST_OUTPUT = 64 * 2**20
MOST_PRINTED = 2**20  # bytes of standard error that are echoed; the rest is dropped
MOST_KEPT = 2**16  # bytes that are kept from the beginning of standard error
MOST_AHEAD = 8  # chunks of output that a paced program may be ahead of its reader
STALL = 1.0  # seconds of its own time with no output


class Child:
    """A running program. Use it in a `with`, so that no process is left. A computer failure raises a MachineError."""

    def __init__(
        self,
        launch: Launch,
        given: bytes | IO[bytes],
        echo: Callable[[str], object] | None = None,
        is_paced: bool = False,
    ) -> None:
        """`given` is its input: all of it, or a pipe. A paced program waits while its output is not being taken."""
        self._is_paced, self._is_live = is_paced, not isinstance(given, bytes)
        self.limit = ""  # the limit that stopped it: time, patience, output, memory, processes or disk
        self.first_words = self.last_words = b""  # the beginning and the end of its standard error
        self.seconds_spent = 0.0  # the time that it spent working, or waiting by its own choice
        self._launch, self._echo = launch, echo
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._last_output = b""
        self._seconds_quiet = self._seconds_printing = 0.0  # the time after its last output, and the time before
        self._failure: OSError | None = None
        self._threads: list[threading.Thread] = []
        try:
            with ExitStack() as files:
                stdin = files.enter_context(_file_of(given)) if isinstance(given, bytes) else given
                self._tree = ProcessTree(launch, stdin)
        except OSError as error:
            raise MachineError(error) from None
        try:
            for job in (self._watch, self._read_output, self._read_errors):
                start_thread(thread := threading.Thread(target=job, daemon=True))
                self._threads.append(thread)
        except OSError as error:
            self._end()
            raise MachineError(error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, exception: BaseException | None, _trace: object) -> None:
        self._end()
        if exception is None or isinstance(exception, Exception):  # else it is cancelled, and nobody wants a verdict
            try:
                if self._failure:
                    raise self._failure
                said = self.first_words[:2000] + self.last_words + self._last_output
                check_machine(self._launch.own_folder, said, self.exit_code)
            except OSError as error:
                raise MachineError(error) from None

    def lines(self) -> Generator[str | None, None, None]:
        """Its output a line at a time, with None after each moment of waiting."""
        # The window runs in the main thread, and has frames to draw.
        moment = 0.001 if threading.current_thread() is threading.main_thread() else TICK
        partial: list[bytes] = []
        while True:
            try:
                chunk = self._chunks.get(timeout=moment)
            except Empty:
                if self._failure:
                    return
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
            while thread.is_alive() and not self._failure:
                thread.join(moment)
                yield None
        if self._launch.greets and not self._last_output and not self._failure and self.limit != "time":
            said = self.last_words.decode(errors="replace").strip().rpartition("\n")[2]
            self._failure = OSError(_("Python did not start ({cause})", cause=said or self.crash or self.limit))
        if not self.limit and not self.crash:  # else the last line may have been cut short
            yield b"".join(partial).decode(errors="replace")

    @property
    def exit_code(self) -> int:
        return self._tree.exit_code

    @property
    def crash(self) -> str:
        return self._tree.crash()

    def has_stalled(self, seconds: float = STALL) -> bool:
        """Whether all its output has been taken, and it has spent that much of its own time since."""
        return self._seconds_quiet >= seconds and self._chunks.empty()

    @property
    def was_cut_short(self) -> bool:
        """Whether it was still printing late in its time. How far it got then depends on the computer's speed."""
        return self.seconds_spent > self._launch.seconds / 2 and self._seconds_printing > self.seconds_spent / 2

    def _end(self) -> None:
        self._is_paced = False
        self._tree.kill()
        for number, thread in enumerate(self._threads):
            thread.join(1 if number else None)  # a process that got away may still hold the pipes open
        self._tree.close()

    def _watch(self) -> None:
        heard = 0.0
        try:
            for spent in self._tree.watch():
                # After Clew was paused, old reports arrive together and output may still be unread. So only fresh
                # reports count.
                is_fresh = time.monotonic() - heard > TICK / 2
                self._seconds_quiet += min(spent - self.seconds_spent, 2 * TICK) * is_fresh
                self.seconds_spent, heard = spent, time.monotonic()
            self.limit = self.limit or self._tree.limit
        except OSError as error:
            self._failure = error

    def _read_output(self) -> None:
        size = 0
        with self._tree.output as output, suppress(OSError):  # a terminal ends with an error, where a pipe is empty
            while chunk := os.read(output.fileno(), 2**16):
                if (size := size + len(chunk)) > MOST_OUTPUT:
                    self.limit = "output"
                    self._tree.kill()
                    chunk = chunk[: MOST_OUTPUT - size]  # the same bytes, however they came in
                self._seconds_quiet, self._last_output = 0.0, (self._last_output + chunk)[-2000:]
                self._seconds_printing = self.seconds_spent
                if chunk:
                    self._chunks.put(chunk)
                if size > MOST_OUTPUT:
                    break
                while self._is_paced and self._chunks.qsize() > MOST_AHEAD:
                    time.sleep(0.005)
        self._chunks.put(b"")

    def _read_errors(self) -> None:
        size, decode = 0, codecs.getincrementaldecoder("utf-8")("replace").decode
        with cast(BufferedReader, self._tree.errors) as errors:
            # A prompt has no line end, and must be echoed before its answer can be typed.
            while chunk := errors.read1() if self._is_live or size > MOST_PRINTED else errors.readline(2**16):
                self.last_words = (self.last_words + chunk)[-2000:]
                if size < MOST_KEPT:
                    self.first_words += chunk
                if self._echo and size <= MOST_PRINTED:
                    cut = size + len(chunk) > MOST_PRINTED
                    self._echo(_("(further output is not shown)") + "\n" if cut else decode(chunk))
                size += len(chunk)


def _file_of(data: bytes) -> IO[bytes]:
    file = tempfile.TemporaryFile()  # noqa: SIM115
    file.write(data)
    file.seek(0)
    return file
