"""Reading a file whose size has a limit."""

import os


def read_at_most(path: str | os.PathLike[str], most: int) -> bytes:
    """Asks for no more than the file has, because a large buffer takes time on Windows even if it stays empty."""
    with open(path, "rb") as file:
        size = os.path.getsize(path) if os.path.isfile(path) else 0  # a pipe or a device has no size
        return file.read(min(size or most, most))
