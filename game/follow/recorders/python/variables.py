"""Finds the numbers and containers in a program's variables, and what to show beside the source."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from enum import Enum
from types import CodeType, FrameType
from typing import Any

from game.follow.recorders.python.tables import Tables
from game.follow.recorders.python.values import CONTAINERS, DEEPEST, atom, attributes, is_array, is_record, shown_text
from game.follow.recorders.report import MOST_VARIABLES, Report

MOST_OWNERS = 8  # A class with more objects than this is one of cells or entries, not of stacks or mazes.
UNSET = object()


def contents(value: Any) -> Any:
    """The container itself, or the one inside a Queue, LifoQueue or PriorityQueue, or else None."""
    if isinstance(value, CONTAINERS) or is_array(value):
        return value
    return getattr(value, "queue", None) if hasattr(type(value), "put_nowait") else None


class Scope:
    """The variables of one call, as they were last seen."""

    def __init__(self, frame: FrameType) -> None:
        self.frame = frame
        self.is_module = frame.f_code.co_name == "<module>"
        self.seen: dict[str, Any] = {}
        self.shown: dict[str, list[tuple[str, str]]] = {}
        self.listed: list[tuple[str, str]] = []
        self.records: set[str] = set()  # names whose objects may change without being assigned to
        self.containers: dict[str, Any] = {}
        self.stores = 0
        self.result: object = None


class Variables:
    def __init__(self, report: Report, tables: Tables) -> None:
        self._add, self._tables = report.add, tables
        self.stores = 0  # how many attributes have been assigned to
        self.running: Counter[CodeType] = Counter()
        self._numbers: dict[Hashable, list[int | None]] = {}  # the key, and the value last reported
        self._owners: dict[type, dict[int, object]] = {}

    def look(self, scope: Scope) -> list[tuple[str, str]]:
        """Reports what was assigned since the last look. Only the globals that the function names are looked at."""
        frame, seen = scope.frame, scope.seen
        if scope.stores != self.stores:
            scope.stores = self.stores
            for name in scope.records:
                seen[name] = UNSET
        values, outer = frame.f_locals, frame.f_globals
        new = [(name, value) for name, value in values.items() if seen.get(name, UNSET) is not value]
        owner: Hashable = id(outer) if scope.is_module else frame.f_code
        for name, value in new:
            self._assigned(scope, owner, name, value)
        if not scope.is_module:
            for name in frame.f_code.co_names:
                if name in outer and seen.get(name, UNSET) is not outer[name] and name not in values:
                    new.append((name, None))
                    self._assigned(scope, id(outer), name, outer[name])
        if new:
            parts = list(scope.shown.values())
            listed = [pair for pairs in parts for pair in pairs]
            scope.listed = listed[-MOST_VARIABLES:] if scope.is_module else listed[:MOST_VARIABLES]
        return scope.listed

    def resume(self, scope: Scope) -> None:
        """An inner call of the same function has used this call's tables for containers of its own."""
        for value in scope.containers.values():
            table = self._tables.of_container[id(value)]
            if table.value is not value:
                self._tables.refresh(table, value)

    def _assigned(self, scope: Scope, owner: Hashable, name: str, value: Any) -> None:
        scope.seen[name] = value
        if name[:2] == "__":
            return
        if scope.containers:
            scope.containers.pop(name, None)
        if type(value) is int and abs(value) < 2**63:
            self._number((owner, name), name, value)
            scope.shown[name] = [(name, str(value))]
            return
        shown = scope.shown[name] = []
        if value is None or not callable(value):
            container = self.visit((owner, name), name, value, shown, is_chain=name != "self")
            if container is not None:
                scope.containers[name] = container
            elif is_record(value):
                scope.records.add(name)

    def visit(
        self, variable: Hashable, name: str, value: Any, shown: list[tuple[str, str]], is_chain: bool = True
    ) -> Any:
        """Returns the container that `value` is, if it is one."""
        tables = self._tables
        if value is None:
            tables.bind_chain(variable, name, None)
        elif isinstance(value, tuple) and len(value) > 2 and _is_grid_row(value[0]) and _is_grid_row(value[-1]):
            tables.bind(variable, name, value)
        elif isinstance(value, (int, str, float, tuple, Enum)) or atom(value) is not None:
            number = atom(value)
            if isinstance(number, int) and not isinstance(value, (bool, float, Enum)):
                self._number(variable, name, number)
            text = shown_text(name, value)
            if text:
                shown.append((name, text))
        elif is_record(value):
            if tables.is_node(value) and is_chain:
                tables.bind_chain(variable, name, value)
            if name.count(".") < DEEPEST - 1:
                self._visit_record(name, value, shown)
        else:
            container = contents(value)
            if container is not None:
                table = tables.of_container.get(id(container))
                owner = table.variable[0] if table and isinstance(table.variable, tuple) else None
                tables.bind(variable, name, container, isinstance(owner, CodeType) and not self.running[owner])
            return container
        return None

    def is_owner(self, record: Any) -> bool:
        """Whether its attributes count as variables."""
        owners = self._owners.setdefault(type(record), {})
        if len(owners) < MOST_OWNERS:
            owners[id(record)] = record
        return id(record) in owners and type(record) not in self._tables.links

    def _visit_record(self, name: str, record: Any, shown: list[tuple[str, str]]) -> None:
        is_owner = self.is_owner(record)
        for attribute, part in list(attributes(record).items()):
            if type(part) is type(record):
                continue
            if is_owner:
                self.visit((id(record), attribute), f"{name}.{attribute}", part, shown)
            elif isinstance(part, (int, tuple)):
                text = shown_text(attribute, part)
                shown += [(f"{name}.{attribute}", text)] if text else []

    def _number(self, variable: Hashable, name: str, value: int) -> None:
        known = self._numbers.get(variable) or self._numbers.setdefault(variable, [len(self._numbers), None])
        if known[1] != value:
            known[1] = value
            self._add("number", known[0], name, value)


def _is_grid_row(item: Any) -> bool:
    return isinstance(item, (str, tuple, list)) and len(item) > 2
