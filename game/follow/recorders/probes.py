"""A probe reads one variable of a stopped C or C++ program, and reports what has changed in it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress

import gdb

from game.follow.recorders import layouts
from game.follow.recorders.layouts import SEQUENCES, SETS, GdbType, Layouts, item_type, library_name, pieces
from game.follow.recorders.memory import Memory, UnreadableMemory
from game.follow.recorders.report import Report

Probe = Callable[[int], None]  # takes the variable's address
DEEPEST = 4
FIRST_BYTES, FIRST_ROWS = 2**14, 16  # of a huge array, only the part that is in use is read
WRAPPERS = ("", "stack", "queue", "priority_queue", "pair", "array")  # whose fields are looked into


class Probes:
    def __init__(self, report: Report) -> None:
        self.memory = Memory()
        self.layouts = Layouts(self.memory)
        self.shown: list[tuple[str, str]] = []
        self._report = report
        self._seen: set[Hashable] = set()
        self._bytes: dict[Hashable, bytes] = {}
        self._in_use: dict[Hashable, int] = {}

    def refresh(self) -> None:
        self.memory.refresh()
        self.shown, self._seen = [], set()

    def make(self, name: str, type_: GdbType, scope: str, depth: int = 0) -> Probe:
        """Variables of different functions take turns at one address, so `scope` tells them apart."""
        probes = list(self._parts(name, type_, scope, depth)) if depth <= DEEPEST else []

        def probe(address: int) -> None:
            for offset, part in probes:
                try:  # noqa: SIM105
                    part(address + offset)
                except UnreadableMemory:
                    pass

        return probe

    def _parts(self, name: str, type_: GdbType, scope: str, depth: int) -> Iterator[tuple[int, Probe]]:
        kind = library_name(type_)
        if layouts.is_number(type_):
            yield 0, self._number(name, type_, scope)
        elif type_.code == gdb.TYPE_CODE_ARRAY:
            array, size = self._array(name, item_type(type_)), type_.sizeof
            yield 0, lambda address: array(address, size)
        elif type_.code in layouts.POINTERS:
            yield from ((0, probe) for probe in self._pointer(name, type_, scope, depth))
        elif kind in (*SEQUENCES, *SETS) and kind != "basic_string":
            yield 0, self._container(name, type_)
        elif type_.code == gdb.TYPE_CODE_STRUCT and kind in WRAPPERS:
            parts = list(layouts.fields(type_))
            for field, part, offset in parts:
                full = name if kind not in ("", "pair") else field if name == "this" else f"{name}.{field}"
                yield offset, self.make(full, part, f"{type_}.{field}", depth + 1)
            pointers = [(part, offset) for _, part, offset in parts if part.code == gdb.TYPE_CODE_PTR]
            if len(pointers) == 2 and pointers[0][0] == pointers[1][0] and not layouts.links(item_type(pointers[0][0])):
                yield 0, self._span(name, item_type(pointers[0][0]), pointers[0][1], pointers[1][1])

    def _number(self, name: str, type_: GdbType, scope: str) -> Probe:
        size, read, report = type_.sizeof, self.memory.read, self._report
        is_character, is_truth = layouts.is_character(type_), type_.code == gdb.TYPE_CODE_BOOL

        def probe(address: int) -> None:
            value = int.from_bytes(read(address, size), "little", signed=True)
            if is_truth:
                self.shown.append((name, "true" if value else "false"))
            else:
                self.shown.append((name, repr(chr(value)) if is_character and 32 <= value < 127 else str(value)))
                report.number((address, scope), name, value)

        return probe

    def _is_first_look(self, variable: Hashable) -> bool:
        is_first = variable not in self._seen
        self._seen.add(variable)
        return is_first

    def _table(self, name: str, item: GdbType, kind: str) -> Callable[[Hashable, bytes], None]:
        size, flatten, is_plain = item.sizeof or 1, self.layouts.row(item), layouts.is_plain(item)

        def or_empty(data: bytes) -> list[object]:
            with suppress(UnreadableMemory):
                return flatten(data)
            return []

        def report(variable: Hashable, data: bytes) -> None:
            if not is_plain:
                self._report.rows(variable, name, kind, [or_empty(row) for row in pieces(data, size)], list)
            elif self._bytes.get(variable) != data:
                self._bytes[variable] = data
                if kind == "set":
                    self._report.members(variable, name, set(pieces(data, size)), or_empty)
                else:
                    self._report.rows(variable, name, kind, pieces(data, size), or_empty)

        return report

    def _array(self, name: str, item: GdbType) -> Callable[[int, int], None]:
        table, label, memory = self._table(name, item, "array"), str(item), self.memory
        least = max(FIRST_BYTES // (item.sizeof or 1) if layouts.is_plain(item) else 0, FIRST_ROWS) * item.sizeof

        def probe(address: int, size: int) -> None:
            variable = address, label
            if not self._is_first_look(variable):
                return
            memory.note_block(address, size)
            used = min(self._in_use.get(variable, least), size)
            data = memory.read(address, used)
            while used < size and data.count(0, used // 2) < used - used // 2:
                self._in_use[variable] = used = min(2 * used, size)
                data = memory.read(address, used)
            table(variable, data)

        return probe

    def _container(self, name: str, type_: GdbType) -> Probe:
        kind, item, size, label = library_name(type_), item_type(type_), type_.sizeof, str(type_)
        if kind in SETS and not layouts.is_plain(item):
            return lambda _address: None
        table, contents = self._table(name, item, "set" if kind in SETS else "list"), self.layouts.contents(type_)

        def probe(address: int) -> None:
            own = self.memory.read(address, size)
            # Only a vector's items are worth reading while its size stays the same: it may be a grid.
            if self._is_first_look((address, label)) and (kind == "vector" or self._bytes.get(address) != own):
                self._bytes[address] = own
                table((address, label), contents(own))

        return probe

    def _span(self, name: str, item: GdbType, one: int, other: int) -> Probe:
        """A stack that is two pointers, `base` and `top`."""
        table, memory = self._table(name, item, "list"), self.memory

        def probe(address: int) -> None:
            base, top = sorted([memory.pointer(address + one), memory.pointer(address + other)])
            if top - base <= memory.block_size(base):
                table((address, "span"), memory.read(base, top - base))

        return probe

    def _pointer(self, name: str, type_: GdbType, scope: str, depth: int) -> Iterator[Probe]:
        target, memory = item_type(type_), self.memory
        if target.code in (gdb.TYPE_CODE_VOID, gdb.TYPE_CODE_FUNC) or (target.tag or "").startswith("_"):
            return
        if type_.code == gdb.TYPE_CODE_PTR and (links := layouts.links(target)):
            yield from (self._chain(name, target, link, scope) for link in links[:2])
            return
        is_single = target.code != gdb.TYPE_CODE_ARRAY or type_.code != gdb.TYPE_CODE_PTR
        single = self.make(name, target, scope, depth + 1) if is_single else None
        array, size = self._array(name, target), target.sizeof

        def probe(address: int) -> None:
            pointed = memory.pointer(address)
            block = memory.block_size(pointed) if type_.code == gdb.TYPE_CODE_PTR else 0
            if block >= 2 * size > 0:
                array(pointed, block)
            elif single and pointed:
                single(pointed)

        yield probe

    def _chain(self, name: str, node: GdbType, link: int, scope: str) -> Probe:
        """A linked list, both with its first node and without: that may be a header with no data."""
        flatten, size, memory = self.layouts.entry(node), node.sizeof, self.memory

        def entry(address: int) -> list[object]:
            with suppress(UnreadableMemory):
                return flatten(memory.read(address, size))
            return []

        def probe(address: int) -> None:
            nodes = self.layouts.chain(memory.pointer(address), link)
            for skipped in (0, 1):
                self._report.rows((address, scope, link, skipped), name, "list", nodes[skipped:], entry)

        return probe
