"""Large buffers, made cheaply."""

import mmap

LARGE = 4 * 2**20


def zero_bytes(size: int) -> bytearray | memoryview:
    """A large one takes time and memory only where it is written to, and uses large pages where there are any."""
    if size < LARGE:
        return bytearray(size)
    pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    try:  # noqa: SIM105  (importing contextlib would slow every start)
        pages.madvise(mmap.MADV_HUGEPAGE)
    except (AttributeError, OSError):
        pass
    return memoryview(pages)
