"""Running a compiler, and telling the program's faults from the computer's."""

import re
from collections.abc import Generator
from pathlib import Path

from game.base.errors import ClewError
from game.judge.verdict import Mistake
from game.students.builds.sources import source_text
from game.students.failures import past_limit
from game.students.process.child import Child
from game.students.process.launch import Launch
from game.text import _

BUILD_SECONDS = 30.0
MOST_BYTES = 8 * 2**20  # the largest size of a source file
MOST_CHARACTERS = 400
FIRST_ERROR = re.compile(r"^\S.*\d: (fatal )?error\b.*|(undefined reference|multiple definition)[^;\n]*", re.MULTILINE)


def read_source(path: Path) -> str:
    if path.stat().st_size > MOST_BYTES:
        raise does_not_compile(_("{path} is larger than {mebibytes} MiB", path=path.name, mebibytes=MOST_BYTES >> 20))
    return source_text(path.read_bytes())


def run_compiler(launch: Launch) -> Generator[None, None, str | None]:
    """Returns the compiler's error output, or None if it succeeded."""
    with Child(launch, b"") as child:
        for _line in child.lines():
            yield
    if child.limit in ("time", "patience"):
        return _("the compiler did not finish in {seconds:g} s", seconds=launch.seconds)
    if child.limit:
        return str(past_limit(child.limit, launch.seconds, launch.patience))
    if child.exit_code:
        said = child.first_words.decode(errors="replace").replace("\r\n", "\n").strip()
        return said or child.crash or _("the program exited with code {code}", code=child.exit_code)
    return None


def first_error(complaint: str) -> str:
    """Returns the first error on one line, or the start of the compiler's output if no error can be picked out."""
    error = FIRST_ERROR.search(complaint)
    return (error[0].rstrip() if error else " ".join(complaint.split()))[:MOST_CHARACTERS]


def does_not_compile(cause: str, line: int | None = None) -> Mistake:
    return Mistake(_("the program does not compile: {cause}", cause=cause), line, "error")


def broken_tool(tool: str, complaint: str) -> ClewError:
    message = _(
        "{tool} does not work on this computer, even for the simplest program: {cause}",
        tool=tool,
        cause=first_error(complaint),
    )
    return ClewError(message)
