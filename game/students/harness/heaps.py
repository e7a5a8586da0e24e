"""Lets a student's `heapq` work on the container that Clew gives, and notes what it does to a list of their own."""

import heapq
import sys
from array import array
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from game.maze.level import Cell
from game.students.harness import interface
from game.students.harness.entries import EntryReader
from game.students.harness.interface import Container
from game.students.harness.reporter import Reporter

NAMES = ("heappush", "heappop", "heapify")
heappush, heappop, heapify = heapq.heappush, heapq.heappop, heapq.heapify  # the real ones


class Heaps:
    """Records the first heap that begins with only the start. Its steps count if Clew's container is not used."""

    def __init__(self, reporter: Reporter, start: Cell) -> None:
        self._reporter, self._start = reporter, start
        self._own: list[Any] | None = None
        self._entries = EntryReader(start)
        self._steps = array("i")  # four numbers each: whether it is a push, the row, the column and the line

    def install(self, students: dict[str, Any]) -> None:
        """Replaces heapq's functions, even where they are already imported: in `queue`, and in the student's files."""
        imported = takewhile(
            lambda module: getattr(module, "__dict__", None) is not students, reversed(sys.modules.values())
        )
        modules = [getattr(module, "__dict__", {}) for module in (heapq, sys.modules.get("queue"), *imported)]
        theirs = [names for names in modules if names is not globals() and names is not vars(interface)]
        places = [(names, name) for names in theirs for name in NAMES if name in names]
        for names, name in [*places, *((students, name) for name in students)]:
            if isinstance(names[name], type(len)) and names[name].__name__ in NAMES:
                names[name] = getattr(self, names[name].__name__)

    def heappush(self, heap: Any, entry: Any) -> None:
        if isinstance(heap, Container):
            return heap.heap_push(entry)
        heappush(heap, entry)
        return self._note(heap, entry, is_push=True)

    def heappop(self, heap: Any) -> Any:
        if isinstance(heap, Container):
            return heap.heap_pop()
        if self._own is None and isinstance(heap, list) and len(heap) == 1:  # as after heap = [(0, start)]
            self._note(heap, heap[0], is_push=True)
        entry = heappop(heap)
        self._note(heap, entry, is_push=False)
        return entry

    def heapify(self, heap: Any) -> None:
        if isinstance(heap, Container):
            heap.as_heap()
        else:
            heapify(heap)

    def _note(self, heap: list[Any], entry: Any, is_push: bool) -> None:
        if self._reporter.steps:
            return
        try:
            if self._own is None and is_push and len(heap) == 1:
                self._entries = EntryReader(self._start)
                self._own = heap if self._entries.pushed(entry, has_priority=True) == self._start else None
                cell = self._start
            elif heap is self._own:
                cell = self._entries.pushed(entry) if is_push else self._entries.popped(entry)
            if heap is self._own:
                self._steps.extend((is_push, *cell, self._reporter.line(sys._getframe(1))))
        except (TypeError, OverflowError):
            pass  # it holds no cell, and a heap may be used for anything

    def own_steps(self) -> Iterator[tuple[bytes, Cell, int]]:
        for at in range(0, len(self._steps), 4):
            is_push, row, col, line = self._steps[at : at + 4]
            yield b"enqueue" if is_push else b"dequeue", (row, col), line
