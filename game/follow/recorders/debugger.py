"""Runs in gdb: stops a C or C++ program before each statement that may change something, and reports its variables."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import Any

import gdb

from game.follow.recorders import layouts
from game.follow.recorders.memory import UnreadableMemory
from game.follow.recorders.probes import Probe, Probes
from game.follow.recorders.report import MOST_VARIABLES, Report

Symbol = Any  # a gdb.Symbol
GdbBlock = Any  # a gdb.Block
MOST_FRAMES = 200  # that are searched for the student's own, after a crash in a library


class Stop(gdb.Breakpoint):  # type: ignore[misc]
    def __init__(self, address: int, action: Callable[[], None]) -> None:
        super().__init__(f"*{address:#x}", internal=True)
        self._action = action

    def stop(self) -> bool:
        self._action()
        return False


class OpenCall:
    def __init__(self, base: int) -> None:
        self.base = base  # the stack pointer on the way in
        self.is_reported = self.is_closing = False
        self.variables: dict[tuple[str, int], tuple[Probe, int, bool] | None] = {}


class Recorder:
    def __init__(self, source: str, folder: str, lines: list[int], kinds: list[str], report: Report) -> None:
        self._source, self._lines, self._kinds, self._report = source, lines, kinds, report
        self._probes = Probes(report)
        self._calls: list[OpenCall] = []
        self._made: dict[tuple[str, int, int], Probe] = {}
        self._entries: dict[tuple[str, int], layouts.Flatten] = {}
        self._scopes: dict[int, list[Symbol]] = {}
        table = gdb.selected_frame().find_sal().symtab
        self._globals = [
            (self._probes.make(symbol.name, layouts.bare(symbol.type), ""), int(symbol.value().address))
            for symbol in sorted([*table.global_block(), *table.static_block()], key=lambda symbol: symbol.line)
            if symbol.is_variable and symbol.addr_class == gdb.SYMBOL_LOC_STATIC
            if symbol.symtab.filename == table.filename or _is_inside(symbol.symtab.fullname(), folder)
            if not (layouts.is_number(layouts.bare(symbol.type)) and str(symbol.type).startswith("const"))
        ]
        entries = sorted({(entry.pc, entry.line) for entry in table.linetable() if 0 < entry.line < len(lines)})
        for start, group in groupby(entries, lambda entry: getattr(_function_at(entry[0]), "start", None)):
            if start is not None:
                self._set_stops(_function_at(start), list(group))

    def _set_stops(self, function: GdbBlock, entries: list[tuple[int, int]]) -> None:
        """`kinds` says which statements matter. A function's first line is its prologue, and its last the way out."""
        first, last = entries[0][1], max(line for _address, line in entries)
        name = function.function.name.replace("operator()", "lambda").partition("(")[0]
        if "_GLOBAL__" in name or "__static_init" in name:
            return
        if not any(self._kinds[line] in ("effect", "loop") for _address, line in entries if line != first):
            return
        Stop(function.start, self.enter)
        runs = [list(run) for _line, run in groupby(entries, lambda entry: entry[1])]
        done = {first}
        for run in runs:
            line = run[0][1]
            is_loop = self._kinds[line] == "loop"
            if line == last or is_loop or (self._kinds[line] and line not in done):
                is_empty_loop = is_loop and self._kinds[line + 1] != "effect" and len(run) < 4
                for address, _line in run if is_empty_loop else run[:1]:
                    if address != function.start:
                        Stop(address, partial(self._stop, name, address, line, line == last))
            done.add(line)

    def _leave_calls(self, pointer: int, is_entering: bool) -> None:
        calls = self._calls
        while calls and calls[-1].base < pointer + (is_entering or calls[-1].is_closing):
            if calls.pop().is_reported:
                self._report.add("return")

    def enter(self) -> None:
        pointer = int(gdb.newest_frame().read_register("sp"))
        self._leave_calls(pointer, True)
        self._calls.append(OpenCall(pointer))

    def _stop(self, function: str, address: int, line: int, is_closing: bool) -> None:
        frame = gdb.newest_frame()
        self._leave_calls(int(frame.read_register("sp")), False)
        if not self._calls:
            self._calls.append(OpenCall(2**64))
        call = self._calls[-1]
        call.is_closing = is_closing
        if address not in self._scopes:
            self._scopes[address] = list(_in_scope(gdb.block_for_pc(address), line))
        symbols = self._scopes[address]
        self._look(frame, function, call, symbols)
        if not call.is_reported:
            call.is_reported = True
            self._report.add("call", function, self._arguments(call, symbols))
        self._report.add("at", self._lines[line], self._probes.shown[:MOST_VARIABLES])
        self._report.send()

    def _look(self, frame: Any, function: str, call: OpenCall, symbols: list[Symbol]) -> None:
        self._probes.refresh()
        for symbol in symbols:
            key = symbol.name, symbol.line
            if key not in call.variables:
                call.variables[key] = self._locate(frame, function, symbol)
            if found := call.variables[key]:
                probe, address, outlasts = found
                if outlasts or not call.is_closing:
                    probe(address)
        for probe, address in self._globals:
            probe(address)

    def _locate(self, frame: Any, function: str, symbol: Symbol) -> tuple[Probe, int, bool] | None:
        """Its probe, its address, and whether it is still whole at the function's closing brace."""
        with suppress(gdb.error, TypeError, RuntimeError):
            value = symbol.value(frame)
            type_ = layouts.bare(value.type)
            address = int(value.address)
            if type_.code in layouts.POINTERS and type_.code != gdb.TYPE_CODE_PTR:
                value = value.referenced_value()
                type_, address = layouts.bare(value.type), int(value.address)
            key = symbol.name, symbol.line, type_.sizeof
            if key not in self._made:
                self._made[key] = self._probes.make(symbol.name, type_, f"{function}.{symbol.name}")
                self._entries[key[:2]] = self._argument(type_) if symbol.is_argument else lambda _data: []
            return self._made[key], address, symbol.is_argument or type_.code != gdb.TYPE_CODE_STRUCT
        return None

    def _argument(self, type_: layouts.GdbType) -> layouts.Flatten:
        """Its numbers, unless it is a whole maze or path."""
        is_pointer = type_.code == gdb.TYPE_CODE_PTR
        target = layouts.item_type(type_) if is_pointer else type_
        is_record = target.code == gdb.TYPE_CODE_STRUCT and layouts.is_plain(target) and target.sizeof <= 32
        if not (is_record or layouts.is_number(type_)):
            return lambda _data: []
        flatten, size = self._probes.layouts.entry(type_), type_.sizeof
        return lambda data: flatten(data[:size])

    def _arguments(self, call: OpenCall, symbols: list[Symbol]) -> list[object]:
        numbers = []
        for symbol in symbols:
            key = symbol.name, symbol.line
            if symbol.is_argument and symbol.name != "this" and (found := call.variables[key]):
                with suppress(UnreadableMemory):
                    numbers += self._entries[key](self._probes.memory.read(found[1], 32))
        return numbers

    def crashed(self, signal: str) -> None:
        line, frame = 0, gdb.newest_frame()
        with suppress(gdb.error, UnreadableMemory):
            for _depth in range(MOST_FRAMES):
                place = frame.find_sal()
                if place.symtab and os.path.basename(place.symtab.filename) == os.path.basename(self._source):
                    line = self._lines[place.line]
                    break
                if not (frame := frame.older()):
                    break
        self._report.add("crash", line, signal)


def _is_inside(path: str, folder: str) -> bool:
    return os.path.dirname(os.path.abspath(path)) == folder


def _function_at(address: int) -> GdbBlock:
    block = gdb.block_for_pc(address)
    while block and not block.function:
        block = block.superblock
    return block


def _in_scope(block: GdbBlock, line: int) -> Iterator[Symbol]:
    """The arguments, and the variables that have been declared by this line."""
    if not block.function:
        yield from _in_scope(block.superblock, line)
    for symbol in sorted(block, key=lambda symbol: (not symbol.is_argument, symbol.line)):
        if (symbol.is_argument or (symbol.is_variable and symbol.line < line)) and not symbol.name.startswith("__"):
            yield symbol


def main(plan: str) -> None:
    with open(plan, encoding="utf-8") as file:
        source, folder, lines, kinds = json.load(file)
    report = Report()
    report.send()  # shows that this gdb has Python
    signals: list[str] = []
    gdb.events.stop.connect(lambda event: signals.append(getattr(event, "stop_signal", "")))
    gdb.execute("tbreak *main", to_string=True)
    gdb.execute("run", to_string=True)
    recorder = Recorder(source, folder, lines, kinds, report)
    recorder.enter()
    gdb.execute("continue", to_string=True)
    if signals[-1]:
        recorder.crashed(signals[-1])
    report.send()
