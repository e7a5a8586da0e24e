"""A job is long work, written as a generator that yields about every millisecond so that a window can draw."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from io import BytesIO

TYPE_CHECKING = False  # importing typing would make a small `clew solve` a tenth slower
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


def joined(pieces: Iterable[bytes | bytearray], size: int = 0) -> Generator[None, None, bytes]:
    """`b"".join` as a job that yields after each piece. Passing the total `size` avoids copying as the result grows."""
    whole = BytesIO(bytes(size))
    for piece in pieces:
        whole.write(piece)
        yield
    return whole.getvalue()
