"""Long work as a generator that yields about every millisecond, so that a window can draw in between."""

from __future__ import annotations

from collections.abc import Generator

TYPE_CHECKING = False  # importing typing would add a tenth to a small `clew solve`
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")


def finish(job: Generator[None, None, T]) -> T:
    """Do the whole job now."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result
