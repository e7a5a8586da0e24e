"""The memory of a program that is stopped under gdb."""

from __future__ import annotations

import struct

import gdb

PAGE = 4096
KEPT = 4096  # allocations, as in runtime.c
MOST_BYTES = 2**24  # more than this is a container that has not been made yet


class UnreadableMemory(Exception):
    """The variable holds nothing that makes sense yet, or any more."""


class Memory:
    def __init__(self) -> None:
        self._process = gdb.selected_inferior()
        self.word: int = gdb.lookup_type("char").pointer().sizeof
        self._word_code = "Q" if self.word == 8 else "I"
        self._pages: dict[int, bytes] = {}
        self._sizes: dict[int, int] = {}  # of arrays and allocations, by address
        self._blocks = int(gdb.parse_and_eval("(char *) &clew_blocks"))
        self._count_at = int(gdb.parse_and_eval("(char *) &clew_block_count"))
        self._count = 0

    def refresh(self) -> None:
        """After the program has run on."""
        self._pages.clear()
        count = self.pointer(self._count_at)
        for number in range(max(self._count, count - KEPT), count):
            self.note_block(*self.words(self.read(self._blocks + number % KEPT * 2 * self.word, 2 * self.word)))
        self._count = count

    def note_block(self, address: int, size: int) -> None:
        self._sizes[address] = size

    def block_size(self, address: int) -> int:
        return self._sizes.get(address, 0)

    def read(self, address: int, size: int) -> bytes:
        page, offset = divmod(address, PAGE)
        if not size:
            return b""
        if not 0 < size <= MOST_BYTES or page <= 0:
            raise UnreadableMemory
        try:
            if offset + size > PAGE:
                return bytes(self._process.read_memory(address, size))
            if page not in self._pages:
                self._pages[page] = bytes(self._process.read_memory(page * PAGE, PAGE))
        except (gdb.error, OverflowError, ValueError):
            raise UnreadableMemory from None
        return self._pages[page][offset : offset + size]

    def words(self, data: bytes) -> tuple[int, ...]:
        return struct.unpack_from(f"{len(data) // self.word}{self._word_code}", data)

    def pointer(self, address: int) -> int:
        return self.words(self.read(address, self.word))[0]

    def text(self, address: int) -> bytes:
        """A C string, which may end just before memory that cannot be read."""
        text = self.read(address, PAGE - address % PAGE)
        if b"\0" not in text:
            text += self.read(address + len(text), PAGE)
        return text.partition(b"\0")[0]
