"""The form in which a search, or a part of one, is saved at a step."""

Buffer = bytes | bytearray | memoryview
Saved = tuple[tuple[int, ...], tuple[Buffer, ...]]  # its numbers, and the bytes of its arrays
