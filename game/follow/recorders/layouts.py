"""How the types of C and of GCC's C++ library lie in memory. gdb's own printers are too slow to ask at every stop."""

from __future__ import annotations

import re
import struct
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import gdb

from game.follow.recorders.memory import Memory, UnreadableMemory
from game.follow.recorders.report import MOST_FIELDS

GdbType = Any  # a gdb.Type
Flatten = Callable[[bytes], list[Any]]
NUMBERS = (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_CHAR, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_ENUM)
POINTERS = (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
CODES = {1: "b", 2: "h", 4: "i", 8: "q"}
SEQUENCES = ("vector", "deque", "list", "basic_string")
SETS = ("set", "map", "unordered_set", "unordered_map")
LIBRARY_NAME = re.compile(r"std::(?:__cxx11::)?(\w+)")
MOST_NODES = 100_000
DEEPEST = 4


def bare(type_: GdbType) -> GdbType:
    return type_.strip_typedefs().unqualified()


def is_number(type_: GdbType) -> bool:
    return type_.code in NUMBERS and type_.sizeof in CODES


def is_character(type_: GdbType) -> bool:
    return bool(type_.name == "char")


def library_name(type_: GdbType) -> str:
    """Such as "vector". Empty for the student's own types."""
    match = LIBRARY_NAME.match(type_.tag or "") if type_.code == gdb.TYPE_CODE_STRUCT else None
    return match[1] if match else ""


def fields(type_: GdbType, base: int = 0) -> Iterator[tuple[str, GdbType, int]]:
    """Names, types and offsets, with those of base classes."""
    found = [field for field in type_.fields() if getattr(field, "bitpos", None) is not None and not field.bitsize]
    for field in found[::-1] if library_name(type_) == "_Tuple_impl" else found:
        if field.is_base_class:
            yield from fields(bare(field.type), base + field.bitpos // 8)
        elif not field.artificial:
            yield field.name or "", bare(field.type), base + field.bitpos // 8


def links(type_: GdbType) -> list[int]:
    """The offsets of a node's pointers to other nodes."""
    if type_.code != gdb.TYPE_CODE_STRUCT:
        return []
    return [at for _, part, at in fields(type_) if part.code == gdb.TYPE_CODE_PTR and bare(part.target()) == type_]


def item_type(type_: GdbType) -> GdbType:
    return bare(type_.template_argument(0) if library_name(type_) else type_.target())


def pieces(data: bytes, size: int) -> list[bytes]:
    return [data[at : at + size] for at in range(0, len(data) - size + 1, size)]


def is_plain(type_: GdbType) -> bool:
    """Whether its own bytes are all there is to it."""
    if type_.code == gdb.TYPE_CODE_ARRAY:
        return is_plain(item_type(type_))
    if type_.code == gdb.TYPE_CODE_STRUCT:
        return library_name(type_) not in SEQUENCES
    return type_.code not in POINTERS


class Layouts:
    """Each method gives a function, so that a type is looked into once."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def contents(self, type_: GdbType) -> Callable[[bytes], bytes]:
        """From a container's own bytes to those of its items, end to end."""
        name, item, memory = library_name(type_), item_type(type_), self._memory
        read: Callable[..., bytes]
        if type_.code == gdb.TYPE_CODE_ARRAY:
            return lambda data: data
        if not name:
            read = partial(self._block, is_character(item))
        elif name == "vector" and item.code == gdb.TYPE_CODE_BOOL:
            read = self._bits
        else:
            read = partial(getattr(self, "_" + name.replace("map", "set")), item.sizeof)
        return lambda data: read(*memory.words(data))

    def _block(self, is_text: bool, address: int) -> bytes:
        size = self._memory.block_size(address)
        return self._memory.text(address) if is_text and not size else self._memory.read(address, size)

    def _vector(self, _size: int, first: int, end: int, *_rest: int) -> bytes:
        return self._memory.read(first, end - first)

    def _basic_string(self, size: int, first: int, length: int = -1, *_rest: int) -> bytes:
        return self._memory.read(first, length * size)

    def _bits(self, first: int, _offset: int, last: int, used: int, *_rest: int) -> bytes:
        count = (last - first) * 8 + (used & 0xFF)
        data = self._memory.read(first, (count + 7) // 8)
        return f"{int.from_bytes(data, 'little'):0{count}b}"[::-1][:count].encode().translate(bytes(49) + b"\1" * 207)

    def _deque(self, size: int, *words: int) -> bytes:
        memory, (first, _, first_end, first_node, end, last_begin, _, last_node) = self._memory, words[2:10]
        if first_node == last_node:
            return memory.read(first, end - first)
        between = memory.words(memory.read(first_node, last_node - first_node))[1:]
        blocks = [memory.read(block, max(512 // size, 1) * size) for block in between]
        return b"".join([memory.read(first, first_end - first), *blocks, memory.read(last_begin, end - last_begin)])

    def _list(self, size: int, first: int, _last: int, count: int = 0) -> bytes:
        return b"".join(self._memory.read(node + 2 * self._memory.word, size) for node in self.chain(first, 0)[:count])

    def _unordered_set(self, size: int, _buckets: int, _count: int, first: int, *_rest: int) -> bytes:
        return b"".join(self._memory.read(node + self._memory.word, size) for node in self.chain(first, 0))

    def _set(self, size: int, _compare: int, _colour: int, root: int, *_rest: int) -> bytes:
        memory, nodes = self._memory, [root] if root else []
        for node in nodes:
            nodes += filter(None, memory.words(memory.read(node + 2 * memory.word, 2 * memory.word)))
            if len(nodes) > MOST_NODES:
                raise UnreadableMemory
        return b"".join(memory.read(node + 4 * memory.word, size) for node in nodes)

    def chain(self, node: int, link: int) -> list[int]:
        """The addresses of linked nodes, up to a null, a circle or a link that was never set."""
        nodes: dict[int, None] = {}
        try:
            while node and node not in nodes and len(nodes) < MOST_NODES:
                following = self._memory.pointer(node + link)
                nodes[node], node = None, following
        except UnreadableMemory:
            pass
        return list(nodes)

    def row(self, type_: GdbType) -> Flatten:
        """For an item of a container: a row of a grid, or the numbers in an entry."""
        if library_name(type_) == "array":
            type_ = next(fields(type_))[1]
        if type_.code in (gdb.TYPE_CODE_ARRAY, gdb.TYPE_CODE_PTR) or library_name(type_) in SEQUENCES:
            item = item_type(type_)
            if is_number(item):
                contents, numbers = self.contents(type_), _numbers(item)
                return lambda data: numbers(contents(data))
        return self.entry(type_)

    def entry(self, type_: GdbType, depth: int = 0) -> Flatten:
        """The first few numbers in a value. A path stands for its last cell."""
        memory, size = self._memory, type_.sizeof
        if is_number(type_):
            return _numbers(type_)
        if depth > DEEPEST or not size:
            return lambda _data: []
        if type_.code in POINTERS and (not depth or type_.code != gdb.TYPE_CODE_PTR):
            target = item_type(type_)
            pointed, target_size = self.entry(target, depth + 1), target.sizeof
            return lambda data: pointed(memory.read(at, target_size)) if (at := memory.words(data)[0]) else []
        if library_name(type_) == "vector" and item_type(type_).code == gdb.TYPE_CODE_STRUCT:
            contents, item = self.contents(type_), item_type(type_)
            last, item_size = self.entry(item, depth + 1), item.sizeof
            return lambda data: last(items[-item_size:]) if (items := contents(data)) else []
        if type_.code == gdb.TYPE_CODE_ARRAY and is_number(item_type(type_)) and size <= 16:
            return _numbers(item_type(type_))
        if type_.code != gdb.TYPE_CODE_STRUCT or library_name(type_) in (*SEQUENCES, *SETS):
            return lambda _data: []
        parts = [(self.entry(part, depth + 1), at, at + part.sizeof) for _, part, at in fields(type_)]
        return lambda data: [number for read, at, end in parts for number in read(data[at:end])][:MOST_FIELDS]


def _numbers(type_: GdbType) -> Flatten:
    size, code = type_.sizeof, CODES[type_.sizeof]
    if is_character(type_):
        return lambda data: [chr(byte) if 32 <= byte < 127 else byte for byte in data]
    return lambda data: list(struct.unpack_from(f"{len(data) // size}{code}", data))
