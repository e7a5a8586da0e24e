"""Large arrays of which only a part may ever be used."""

from mmap import ACCESS_COPY, mmap


def zeros(code: str, length: int) -> memoryview:
    """Of 32-bit ("i") or 64-bit ("q") numbers. A page takes time and memory only once it is written to."""
    pages = memoryview(mmap(-1, length * (8 if code == "q" else 4), access=ACCESS_COPY))
    return pages.cast("q") if code == "q" else pages.cast("i")
