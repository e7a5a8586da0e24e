"""Does a program's subscripts, attributes and container methods for it, and reports them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from types import ModuleType
from typing import Any

from game.follow.recorders.python.tables import Tables
from game.follow.recorders.python.values import (
    CONTAINERS,
    MOST_COORDINATES,
    atom,
    cell_in,
    is_array,
    is_record,
    operand,
)
from game.follow.recorders.python.variables import Variables, contents
from game.follow.recorders.python.waits import WAITS, without_waiting
from game.follow.recorders.python.windows import reporting_polls
from game.follow.recorders.report import Report

# By how much each of these grows a list or deque, and whether at its front.
END_METHODS = {"append": (1, False), "appendleft": (1, True), "pop": (-1, False), "popleft": (-1, True)}
METHODS = frozenset(
    END_METHODS.keys()
    | {"add", "insert", "extend", "extendleft", "remove", "discard", "clear", "sort", "reverse", "rotate", "fill"}
    | {"update", "popitem", "setdefault", "difference_update", "intersection_update", "move_to_end"}
    | {"put", "get", "put_nowait", "get_nowait", "count"}
)


class Accesses:
    def __init__(self, report: Report, tables: Tables, variables: Variables) -> None:
        self.add, self.tables, self.variables = report.add, tables, variables
        self._report = report
        # Where an object was found in a grid, so that `cell.wall` after `cell = grid[r][c]` is a read of that grid.
        self.places: dict[int, tuple[object, int, str, list[int]]] = {}
        self.failed: tuple[BaseException, list[int]] | None = None  # the last subscript that was out of range

    def subscript(self, base: Any, name: str, depth: int, is_pure: bool) -> Any:
        """A cell's own `cell[0]`, and a type's `List[int]`, are left alone."""
        is_cell = depth == 1 and isinstance(base, tuple) and len(base) <= MOST_COORDINATES
        if is_cell or callable(base):
            return base
        return Subscripts(self, base, name, depth, is_pure)

    def fields(self, owner: Any, name: str) -> Any:
        return Fields(self, owner, name)

    def attribute(self, owner: Any, attribute: str, name: str) -> Any:
        value = getattr(owner, attribute)
        if attribute in METHODS:
            container = contents(getattr(value, "__self__", owner))  # `owner` may be super()
            if container is not None and callable(value):
                return self._method(container, value, attribute, name)
        if id(owner) in self.places:
            self.field_event("read", owner, attribute, value)
        if type(owner) is ModuleType and owner.__name__ == "pygame.event" and attribute in ("get", "poll", "wait"):
            return reporting_polls(self._report, value)
        if attribute in WAITS:
            return without_waiting(owner, value)
        if isinstance(value, CONTAINERS) and id(value) not in self.tables.of_container:
            self.bind_attribute(owner, attribute, name, value)
        return value

    def bind_attribute(self, owner: Any, attribute: str, name: str, value: Any) -> None:
        if isinstance(owner, type) or (is_record(owner) and self.variables.is_owner(owner)):
            self.variables.visit((id(owner), attribute), f"{name}.{attribute}", value, [])

    def field_event(self, kind: str, owner: Any, attribute: str, value: Any) -> None:
        _owner, base, name, indexes = self.places[id(owner)]
        if not callable(value):
            self.add(kind, base, f"{name}.{attribute}", indexes, atom(value))

    def event(self, kind: str, base: Any, name: str, indexes: list[int], value: Any) -> None:
        own = value if type(value) is int and -(2**63) < value < 2**63 else atom(value)
        table = self.tables.of_container.get(id(base))
        if table and table.corner:
            self.tables.used(table, indexes)
        if own is None and len(indexes) > 1 and (is_record(value) or type(value) is dict):
            self.places[id(value)] = value, id(base), name, indexes
        self.add(kind, id(base), name, indexes, own)

    def has(self, member: Any, container: Any, is_negated: bool, name: str) -> bool:
        result = member in container
        numbers = operand(member)
        if numbers and not isinstance(container, range):
            self.add("has", id(container), name, numbers, result)
        return result != is_negated

    def _method(self, container: Any, method: Callable[..., Any], verb: str, name: str) -> Callable[..., Any]:
        def recorded(*arguments: Any, **options: Any) -> Any:
            if verb == "get" and not len(container):  # An empty Queue waits for ever.
                self._report.send()
            result = method(*arguments, **options)
            if verb in END_METHODS and isinstance(container, (list, deque)) and (verb != "pop" or not arguments):
                self.tables.end_changed(container, *END_METHODS[verb])
            elif verb == "pop" and isinstance(container, list) and arguments[0] in (0, -1):
                self.tables.end_changed(container, -1, arguments[0] == 0)
            elif verb in ("add", "setdefault") and isinstance(container, (set, dict)) and arguments:
                self.tables.member_added(container, arguments[0])
            elif verb in ("remove", "discard", "pop") and isinstance(container, (set, dict)) and arguments:
                self.tables.member_removed(container, arguments[0])
            elif verb == "get" and isinstance(container, dict):
                if indexes := indexes_in(arguments[0]):
                    self.event("read", container, name, indexes, result)
            elif verb == "count":
                if numbers := operand(arguments[0]):
                    self.add("has", id(container), name, numbers, result > 0)
            else:
                self.tables.changed(container)
            return result

        return recorded


def indexes_in(key: Any) -> list[int]:
    if type(key) is tuple and len(key) == 2 and type(key[0]) is type(key[1]) is int:
        return list(key)
    return cell_in(key)


class Subscripts:
    """Stands for `base` in `base[i][j]`. It collects the indexes, and gives the true value at the last one."""

    __slots__ = ("accesses", "base", "container", "depth", "error", "field", "indexes", "is_pure", "name")

    def __init__(self, accesses: Accesses, base: Any, name: str, depth: int, is_pure: bool) -> None:
        self.accesses, self.name, self.depth, self.is_pure = accesses, name, depth, is_pure
        self.base = self.container = base
        self.indexes: list[int] = []
        self.field = ""
        self.error: LookupError | None = None

    def _with(self, key: Any) -> tuple[list[int], str]:
        """The indexes and the field, with this key among them."""
        if type(key) is int:
            return [*self.indexes, key], self.field
        if isinstance(key, str):
            return self.indexes, f"{self.field}.{key}"
        return self.indexes + indexes_in(key), self.field

    def _report(self, kind: str, key: Any, value: Any) -> None:
        indexes, field = self._with(key)
        if isinstance(key, slice) or is_record(self.base):  # The class's own __getitem__ reports what it reads.
            return
        if indexes:
            self.accesses.event(kind, self.base, self.name + field, indexes, value)
        elif field and id(self.base) in self.accesses.places:
            self.accesses.field_event(kind, self.base, field[1:], value)

    def _fail(self, kind: str, key: Any, error: LookupError) -> LookupError:
        self._report(kind, key, None)
        self.accesses.failed = error, self._with(key)[0]
        return error

    def __getitem__(self, key: Any) -> Any:
        container, value = self.container, None
        if self.error is None:
            try:
                value = container[key]
            except LookupError as error:
                self.error = error
            else:
                if isinstance(container, dict) and type(container) is not dict:  # A defaultdict grows when it is read.
                    self.accesses.tables.member_added(container, key)
        # An error waits for the other indexes, so that the report has the whole cell, unless they could have effects.
        if self.error is not None and (self.depth == 1 or not self.is_pure):
            raise self._fail("read", key, self.error)
        if self.depth == 1:
            self._report("read", key, value)
            return value
        self.depth, self.container = self.depth - 1, value
        if type(key) is str and not self.indexes and self.error is None:  # as in `game["maze"][r][c]`
            self.base, self.name = value, f"{self.name}.{key}"
            if isinstance(value, list):
                self.accesses.tables.bind((id(container), key), self.name, value)
        else:
            self.indexes, self.field = self._with(key)
        return self

    def __setitem__(self, key: Any, value: Any) -> None:
        container, tables = self.container, self.accesses.tables
        try:
            if self.error is not None:
                raise self.error
            container[key] = value
        except LookupError as error:
            raise self._fail("write", key, error) from None
        self._report("write", key, value)
        if isinstance(container, dict):
            tables.member_added(container, key)
            tables.item_changed(container)
        elif is_array(self.base) and (first := self.indexes or _whole_numbers(key)):
            tables.slot_changed(self.base, first[0])
        elif type(key) is int and isinstance(container, list):
            tables.slot_changed(container, key)
        elif not is_record(container):
            tables.changed(container)

    def __delitem__(self, key: Any) -> None:
        if self.error is not None:
            raise self.error
        del self.container[key]
        self.accesses.tables.changed(self.container)


def _whole_numbers(key: Any) -> list[int]:
    """The indexes of one row or cell of an array. A slice, a mask or a list of rows has none."""
    return [] if isinstance(key, list) or is_array(key) else indexes_in(key)


class Fields:
    """Stands for `owner` in `owner.field = value` and `owner.field += 1`."""

    def __init__(self, accesses: Accesses, owner: Any, name: str) -> None:
        object.__setattr__(self, "parts", (accesses, owner, name))

    def __getattribute__(self, attribute: str) -> Any:
        accesses, owner, name = object.__getattribute__(self, "parts")
        return accesses.attribute(owner, attribute, name)

    def __delattr__(self, attribute: str) -> None:
        delattr(object.__getattribute__(self, "parts")[1], attribute)

    def __setattr__(self, attribute: str, value: Any) -> None:
        accesses, owner, name = object.__getattribute__(self, "parts")
        tables = accesses.tables
        setattr(owner, attribute, value)
        accesses.variables.stores += 1
        if id(owner) in accesses.places:
            accesses.field_event("write", owner, attribute, value)
        if is_record(owner) and tables.is_node(owner) and tables.links[type(owner)] == attribute:
            tables.relinked(owner)
            return
        tables.item_changed(owner)
        if id(value) in tables.of_container and tables.of_container[id(value)].value is value:
            tables.changed(value)  # It may have been changed in place, by `+=`.
        if type(value) is not type(owner):
            accesses.bind_attribute(owner, attribute, name, value)
