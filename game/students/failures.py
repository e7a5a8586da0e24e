"""How a student's program ended, in words."""

import re

from game.judge.verdict import Mistake
from game.students.process import launch
from game.students.process.child import MOST_OUTPUT, Child
from game.text import N_, _

MOST_LINES, MOST_CHARACTERS = 6, 600
# These are names in the languages' libraries, so they are the same in every locale.
OUT_OF_MEMORY = re.compile(r"\b(MemoryError|OutOfMemory(Error|Exception)|bad_alloc)\b")
COMPILER_ERROR = re.compile(r"^\S.*[\d)] ?: (fatal )?error\b|^error\b")
LIMITS = {
    "time": N_("still running after the time limit of {seconds:g} s: an endless loop?"),
    "patience": N_("still running after {patience:g} s, most of them spent waiting: does it sleep, or wait for input?"),
    "output": N_("past the limit of {mebibytes} MiB of output: an endless loop?"),
    "memory": N_("past the memory limit"),
    "processes": N_("past the limit of {processes} processes or {threads} threads"),
    "disk": N_("past the limit of {disk} MiB or {files:,} files in its folder, or its folders are too deep"),
}


def past_limit(limit: str, seconds: float, patience: float, line: int | None = None) -> Mistake:
    """Returns the Mistake for a program that was stopped at one of the LIMITS."""
    sizes = {"mebibytes": MOST_OUTPUT >> 20, "disk": launch.DISK >> 20, "files": launch.FILES}
    counts = {"processes": launch.PROCESSES, "threads": launch.THREADS}
    message = _(LIMITS[limit], seconds=seconds, patience=patience, **sizes, **counts)
    mistake = Mistake(message, line, "limit", is_endless=limit in ("time", "output"))
    mistake.is_timed = limit in ("time", "patience")
    return mistake


def failure(child: Child, has_steps: bool) -> Mistake:
    """Returns the Mistake for a crash or a failing exit code, with the program's own error message."""
    if child.crash:
        message = _("the program crashed: {cause}", cause=child.crash)
    else:
        message = _("the program exited with code {code}", code=child.exit_code)
    said = _lines(child.last_words)[-MOST_LINES:] if has_steps else _first_complaint(_lines(child.first_words))
    excerpt = " / ".join(said)
    excerpt = excerpt[-MOST_CHARACTERS:] if has_steps else excerpt[:MOST_CHARACTERS]
    if excerpt:
        message = _("{ending}: {output}", ending=message, output=excerpt)
    is_memory = OUT_OF_MEMORY.search(child.last_words.decode(errors="replace"))
    return Mistake(message, None, "limit" if is_memory else "error")


def _lines(printed: bytes) -> list[str]:
    """Returns the printed lines, without those that only point at the line above, such as ^~~~."""
    lines = printed.decode(errors="replace").splitlines()
    return [" ".join(line.split()) for line in lines if line.strip(" \t|^~")]


def _first_complaint(lines: list[str]) -> list[str]:
    """A compiler says what matters first, though perhaps after warnings. An interpreter says it last."""
    first = next((number for number, line in enumerate(lines) if COMPILER_ERROR.match(line)), None)
    if first is not None:
        return lines[first : first + MOST_LINES]
    return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 2], "...", lines[-1]]
