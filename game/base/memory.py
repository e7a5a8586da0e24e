"""Large buffers, made cheaply."""

from __future__ import annotations

import mmap
from array import array

LARGE = 4 * 2**20
ZERO = {code: array(code, [0]) for code in "BiIq"}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

    Numbers = array[int] | memoryview


def zero_bytes(size: int) -> bytearray | memoryview:
    """A buffer of zeros. A large one takes time and memory only where it is written to.

    It does not ask for huge pages: clearing one delays a frame, and they slow a search that crosses rows.
    """
    return bytearray(size) if size < LARGE else memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


def zeros(code: Literal["B", "i", "I", "q"], length: int) -> Numbers:
    """An array of zeros. `code` is a type code of the `array` module."""
    size = length * ZERO[code].itemsize
    return ZERO[code] * length if size < LARGE else memoryview(zero_bytes(size)).cast(code)


def resized(numbers: Numbers, length: int) -> Numbers:
    """A longer copy, filled up with zeros. Compiled code holds views, so an array cannot grow in place."""
    old = memoryview(numbers)
    new = zeros(old.format, length)  # type: ignore[arg-type]
    memoryview(new)[: len(old)] = old
    return new
