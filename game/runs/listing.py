"""A student's source, and where in it each step of a run was taken."""

from typing import NamedTuple


class Moment(NamedTuple):
    """Where the program stood when it took a step."""

    line: int  # from 1, or 0 if it is not known
    variables: tuple[tuple[str, str], ...] = ()  # names and values as they are shown: ("di", "2")
    file: int = 0  # an index into the listing's files


class ListedFile(NamedTuple):
    name: str
    lines: tuple[str, ...]  # as the student wrote them, without their ends


class Listing(NamedTuple):
    name: str  # of the main file
    lines: tuple[str, ...]  # of the main file
    moments: tuple[Moment, ...]  # the first is that of step 1. Wrong steps may follow those that are replayed
    stop: Moment | None = None  # of the mistake, crash or endless loop that ended the run
    notes: tuple[str, ...] = ()  # which variables were followed, and every assumption made
    others: tuple[ListedFile, ...] = ()  # the program's other source files

    @property
    def files(self) -> tuple[ListedFile, ...]:
        return (ListedFile(self.name, self.lines), *self.others)

    def after(self, steps: int) -> Moment | None:
        """Where the program was when it took step number `steps`."""
        return self.moments[steps - 1] if 0 < steps <= len(self.moments) else None
