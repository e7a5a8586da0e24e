"""Long work as a generator that yields about every millisecond, so that a window can draw in between."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from io import BytesIO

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


def joined(pieces: Iterable[bytes | bytearray], size: int = 0) -> Generator[None, None, bytes]:
    """`b"".join`, a piece to a slice. Giving the `size` of the whole spares the copies as it grows."""
    whole = BytesIO(bytes(size))
    for piece in pieces:
        whole.write(piece)
        yield
    return whole.getvalue()
