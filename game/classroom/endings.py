"""How a student's program ended, in words."""

import re

from game.base.process.child import MOST_OUTPUT, Child
from game.classroom.overtime import out_of_patience, out_of_time
from game.classroom.verdict import Mistake

MOST_LINES, MOST_CHARACTERS = 6, 600
# These are names in the languages' libraries, so they are the same in every locale.
OUT_OF_MEMORY = re.compile(r"\b(MemoryError|OutOfMemory(Error|Exception)|bad_alloc)\b")
COMPILER_ERROR = re.compile(r"^\S.*[\d)] ?: (fatal )?error\b|^error\b")


def stopped(child: Child, seconds: float, patience: float) -> Mistake | None:
    """The limit that it passed, if any."""
    messages = {
        "time": out_of_time(seconds),
        "patience": out_of_patience(patience),
        "output": f"past the limit of {MOST_OUTPUT >> 20} MiB of output: an endless loop?",
    }
    return Mistake(messages[child.limit], None, "limit") if child.limit else None


def failure(child: Child, has_steps: bool) -> Mistake:
    """For a crash or a failing exit code, with what the program said about it."""
    how = f"crashed: {child.crash}" if child.crash else f"exited with code {child.exit_code}"
    said = _lines(child.last_words)[-MOST_LINES:] if has_steps else _first_complaint(_lines(child.first_words))
    excerpt = " / ".join(said)
    excerpt = excerpt[-MOST_CHARACTERS:] if has_steps else excerpt[:MOST_CHARACTERS]
    is_memory = OUT_OF_MEMORY.search(child.last_words.decode(errors="replace"))
    return Mistake(f"the program {how}" + (f": {excerpt}" if excerpt else ""), None, "limit" if is_memory else "error")


def _lines(printed: bytes) -> list[str]:
    """Without those that only point at the line above."""
    lines = printed.decode(errors="replace").splitlines()
    return [" ".join(line.split()) for line in lines if line.strip(" \t|^~")]


def _first_complaint(lines: list[str]) -> list[str]:
    """A compiler says what matters first, though perhaps after warnings. An interpreter says it last."""
    first = next((number for number, line in enumerate(lines) if COMPILER_ERROR.match(line)), None)
    if first is not None:
        return lines[first : first + MOST_LINES]
    return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 2], "...", lines[-1]]
