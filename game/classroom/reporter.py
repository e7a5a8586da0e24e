"""What the child process tells Clew, on the standard output that it was given, a line each:

    push|pop|enqueue|dequeue ROW COL LINE    a step
    cell ROW COL LINE    moves LETTERS       the route that it returned, if it made no steps
    idle LINE                                it looks at one cell again and again
    outside ROW COL LINE MESSAGE             an error, from looking up that cell
    error LINE MESSAGE    limit LINE time|patience|memory    no-solve    no-steps    backwards

LINE is the line of the student's file. Whatever the student prints goes to standard error.
"""

import os
import sys
from types import FrameType

IDLE_LOOKS = 30_000
EAGER_STEPS = 20_000  # sent one by one, so that even a hard crash keeps them


class Reporter:
    def __init__(self, path: str) -> None:
        self._path = path
        self._out = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        self.steps = 0
        self._looks = 0  # since the last step, all around one cell
        self._around: object = None

    def line(self, frame: FrameType | None) -> int:
        while frame and frame.f_code.co_filename != self._path:
            frame = frame.f_back
        return frame.f_lineno if frame else 0

    def step(self, verb: bytes, cell: tuple[int, int]) -> None:
        self._out.write(b"%b %d %d %d\n" % (verb, *cell, self.line(sys._getframe(1))))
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

    def end(self, report: str = "", most: int = 500) -> None:
        self._out.write(" ".join(report.split())[:most].encode(errors="replace") + b"\n")
        self._out.flush()
        os._exit(0)  # without waiting for threads that the student started
