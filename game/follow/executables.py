"""What a compiled program needs before it can start."""

import struct
from pathlib import Path

ELF_64 = b"\x7fELF\x02\x01"  # 64 bits, little-endian
LOADED, WRITABLE = 1, 2


def static_bytes(path: str) -> int:
    """The size of its global and static variables. It is 0 outside Linux, which alone refuses to start it for them."""
    data = Path(path).read_bytes() if Path(path).is_file() else b""
    if not data.startswith(ELF_64):
        return 0
    try:
        first, step, count = struct.unpack_from("<32xQ14xHH", data)
        segments = [struct.unpack_from("<II32xQ", data, first + step * at) for at in range(count)]
    except (struct.error, OverflowError):  # The program could have written over its own file.
        return 0
    return sum(size for kind, flags, size in segments if kind == LOADED and flags & WRITABLE)
