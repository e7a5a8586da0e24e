"""What the child process tells Clew, on the standard output that it was given, a line each:

    push|pop|enqueue|dequeue ROW COL LINE    a step
    entry N dequeue ROW COL LINE             the same, for the entry of push N, on a level with keys or the like
    heap enqueue|dequeue ROW COL LINE        a step on a heap of its own, if it also returned a route
    recursive                                a step comes from a function that called itself
    said TEXT                                a line that it printed after its last step
    found    no-route TEXT    returned       it returned True; False or an empty path; or the path that follows
    cell ROW COL LINE    moves LETTERS       a route
    idle LINE                                it looks at one cell again and again
    outside ROW COL LINE MESSAGE             an error, from looking up that cell
    error LINE MESSAGE    limit LINE time|patience|memory    no-solve    no-steps    backwards

LINE is the line of the student's file. Whatever the student prints goes to standard error.
"""

import os
import sys
from collections import deque
from types import FrameType
from typing import Any

IDLE_LOOKS = 30_000
EAGER_STEPS = 20_000  # this many steps are sent one by one, so that even a hard crash does not lose them
MOST_SAID = 10_000  # pieces of text


class Printer:
    """The student's standard output. It keeps what was printed since the last step, which may be the answer."""

    def __init__(self) -> None:
        self.said: deque[str] = deque(maxlen=MOST_SAID)
        self._stream = sys.stderr

    def write(self, text: str) -> int:
        written = self._stream.write(text)
        self.said.append(text[:MOST_SAID])
        return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class Reporter:
    def __init__(self, path: str) -> None:
        self._path = path
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        sys.stdout = self._printer = Printer()
        self._is_recursive = False
        self.steps = 0
        self._looks = 0  # how often it has looked around the same cell since the last step
        self._around: object = None

    def line(self, frame: FrameType | None) -> int:
        frame = self._students(frame)
        return frame.f_lineno if frame else 0

    def _students(self, frame: FrameType | None) -> FrameType | None:
        while frame and frame.f_code.co_filename != self._path:
            frame = frame.f_back
        return frame

    def send(self, report: str) -> None:
        self._out.write(" ".join(report.split()).encode(errors="replace") + b"\n")

    def send_prints(self) -> None:
        for line in "".join(self._printer.said).splitlines() if self.steps else ():
            self.send(f"said {line}")
        self._printer.said.clear()

    def step(self, verb: bytes, cell: tuple[int, int], line: int | None = None) -> None:
        frame = self._students(sys._getframe(1))
        if frame and not self._is_recursive and frame.f_back and frame.f_back.f_code is frame.f_code:
            self._is_recursive = True
            self.send("recursive")
        self._out.write(b"%b %d %d %d\n" % (verb, *cell, line or (frame.f_lineno if frame else 0)))
        self._printer.said.clear()
        self.steps, self._looks = self.steps + 1, 0
        if self.steps < EAGER_STEPS:
            self._out.flush()

    def look(self, around: object = None) -> None:
        if around is not None and around != self._around:
            self._around, self._looks = around, 0
        self._looks += 1
        if self._looks == IDLE_LOOKS:
            self._out.write(b"idle %d\n" % self.line(sys._getframe(1)))
            self._out.flush()

    def end(self, report: str = "") -> None:
        if not report:
            self.send_prints()
        self.send(" ".join(report.split())[:500])
        self._out.flush()
        os._exit(0)  # without waiting for threads that the student started
