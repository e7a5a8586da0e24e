"""Keeps the report's tables equal to the program's containers. Each change is reported as it is made."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable
from itertools import islice
from typing import Any

from game.follow.recorders.python.plain_grids import PlainGrids
from game.follow.recorders.python.values import CONTAINERS, atom, attributes, is_array, is_record, numbers_in, row_of
from game.follow.recorders.report import MOST_FIELDS, Report, difference

LARGE = 256  # A blank grid with longer sides is reported only as far as the program has used it.
FIRST_CORNER = 64
LONGEST_CHAIN = 100_000
LONGEST_JUMP = 12
MANY_MOVED = 16  # entries
LINKS = ("next", "nxt", "next_node", "siguiente", "sig", "link", "below", "under", "prev", "previous", "anterior")
# These lead back along a route, so they make a tree and not a container.
ROUTE_LINKS = ("parent", "padre", "father", "pai", "came_from", "predecessor")


class WatchedTable:
    """One variable's container. When the variable gets another, as in `path = path + [cell]`, the table changes."""

    def __init__(self, variable: Hashable, name: str, key: int, kind: str) -> None:
        self.variable, self.name, self.key, self.kind = variable, name, key, kind
        self.value: Any = None
        self.items: list[Any] = []  # Holding them keeps their ids their own.
        self.rows: list[list[int | str]] = []
        self.members: dict[Any, None] = {}
        self.is_cursor = False  # It jumps about in a chain, as a local `node` does, so it is no longer reported.
        self.is_in_order = True  # whether its items are in the container's order
        self.corner: int | None = None  # how many rows and columns of a large grid are reported


class Tables:
    def __init__(self, report: Report) -> None:
        self._add, self._grids = report.add, PlainGrids(report)
        self.of_variable: dict[Hashable, WatchedTable] = {}
        self.of_container: dict[int, WatchedTable] = {}  # by id
        self.holders: dict[int, dict[WatchedTable, None]] = {}  # the tables that have had an item, by its id
        self.links: dict[type, str] = {}  # the attribute that leads to the next node
        self._kept: list[object] = []  # so that no id is used twice

    def bind(self, variable: Hashable, name: str, value: Any, is_new_home: bool = False) -> WatchedTable:
        """A container keeps the table of its first variable, until a function returns it to a new home."""
        kind = "set" if isinstance(value, (set, dict)) else "list"
        table, own = self.of_container.get(id(value)), self.of_variable.get((variable, kind))
        if table is None:
            self._kept.append(value)
            table = own or WatchedTable(variable, name, id(value), kind)
            self.of_variable[variable, kind] = table
        elif is_new_home and own:
            table = own
        elif is_new_home and table.key == id(value):
            self.of_variable.pop((table.variable, kind), None)
            self.of_variable[variable, kind], table.variable = table, variable
        elif is_new_home:
            table = self.of_variable[variable, kind] = WatchedTable(variable, name, id(value), kind)
        self.of_container[id(value)] = table
        if table.value is not value:
            self.refresh(table, value)
        return table

    def is_node(self, record: Any) -> bool:
        kind = type(record)
        if kind not in self.links:
            parts = {name.lstrip("_").lower(): (name, part) for name, part in attributes(record).items()}
            named = [parts[word][0] for word in LINKS if word in parts and type(parts[word][1]) in (kind, type(None))]
            found = [name for word, (name, part) in parts.items() if type(part) is kind and word not in ROUTE_LINKS]
            if named or found:
                self.links[kind] = (named or found)[0]
        return kind in self.links

    def bind_chain(self, variable: Hashable, name: str, node: Any) -> None:
        table = self.of_variable.get((variable, "chain"))
        if table is None and node is not None:
            table = self.of_variable[variable, "chain"] = WatchedTable(variable, name, len(self.of_variable), "chain")
        if table is None or table.value is node or table.is_cursor:
            return
        # A push or a pop changes only the first few nodes, so the rest need not be walked.
        places = {id(each): index for index, each in enumerate(table.items[:LONGEST_JUMP])}
        nodes = self._nodes(node, LONGEST_JUMP)
        for count, each in enumerate(nodes):
            if id(each) in places:
                table.value = node
                self._splice(table, 0, places[id(each)], nodes[:count])
                return
        self._refresh_chain(table, node)

    def _refresh_chain(self, table: WatchedTable, node: Any) -> None:
        nodes = self._nodes(node, LONGEST_CHAIN)
        table.is_cursor = bool(nodes and table.items) and abs(len(nodes) - len(table.items)) > LONGEST_JUMP
        if not table.is_cursor:
            table.value = node
            self._replace_items(table, nodes)

    def changed(self, value: Any) -> None:
        """Anything in this container may have changed."""
        table = self.of_container.get(id(value))
        if table:
            self.refresh(table, value)
        self.item_changed(value)
        if is_array(value) and id(value.base) in self.of_container:  # It is a view of another array.
            self.changed(value.base)

    def filled(self, value: Any) -> None:
        """The rows inside this container may have changed too."""
        table = self.of_container.get(id(value))
        if table and table.kind == "list":
            self.refresh(table, value, are_items_stale=True)
        self.changed(value)

    def item_changed(self, item: Any) -> None:
        """A row or an entry was changed in place. After `[[0] * w] * h`, it is several rows of one grid."""
        for table in list(self.holders.get(id(item), ())):
            for index in [index for index, each in enumerate(table.items) if each is item]:
                self._splice(table, index, 1, [item])
        if id(item) in self._grids.row_of_cell:
            self.item_changed(self._grids.row_of_cell[id(item)])

    def relinked(self, node: Any) -> None:
        for table in list(self.holders.get(id(node), ())):
            if table.kind == "chain" and not table.is_cursor:
                self._refresh_chain(table, table.value)

    def slot_changed(self, value: Any, index: int) -> None:
        table = self._current(value, 0)
        if table is None:
            return self.changed(value)
        index %= len(value)
        if index < len(table.items):
            self._splice(table, index, 1, [value[index]], is_written=isinstance(value, list))
        return self.item_changed(value)

    def end_changed(self, value: Any, growth: int, at_front: bool) -> None:
        """One item came or went. This is most of a search, so it takes no longer for a long container."""
        table = self._current(value, growth)
        if table is None or table.corner:
            return self.changed(value)
        first = 0 if at_front else len(table.items) - (growth < 0)
        self._splice(table, first, growth < 0, [value[first]] if growth > 0 else [])
        return self.item_changed(value)

    def member_added(self, value: Any, member: Any) -> None:
        table = self.of_container.get(id(value))
        if table and (table.value is not value or len(value) - len(table.members) not in (0, 1)):
            self.refresh(table, value)
        elif table and len(value) > len(table.members):
            table.members[member] = None
            self._add("set", table.key, table.name, [], [row_of(member)])
        if table and isinstance(value, dict):
            self._grids.dict_changed(table.key, table.name, value, member)

    def member_removed(self, value: Any, member: Any) -> None:
        table = self.of_container.get(id(value))
        if table and table.value is value and len(value) == len(table.members) - 1 and member in table.members:
            del table.members[member]
            self._add("set", table.key, table.name, [row_of(member)], [])
        else:
            self.changed(value)

    def used(self, table: WatchedTable, indexes: list[int]) -> None:
        if table.corner and max(indexes) >= table.corner:
            table.corner = 2 * max(indexes)
            self.refresh(table, table.value, are_items_stale=True)

    def refresh(self, table: WatchedTable, value: Any, are_items_stale: bool = False) -> None:
        is_another, table.value, table.is_in_order = table.value is not value, value, True
        if table.kind == "set":
            self._refresh_members(table, dict.fromkeys(value))
            if isinstance(value, dict):
                self._grids.dict_changed(table.key, table.name, value, next(reversed(table.members), None))
            return
        if not table.items or (is_another and table.corner):
            table.corner = (table.corner or FIRST_CORNER) if _is_large_and_blank(value) else None
        items = list(islice(value, table.corner))
        if are_items_stale or is_array(value):
            first, last = difference(table.rows, [self._row(table, item) for item in items])
            self._splice(table, first, len(table.rows) - first - last, items[first : len(items) - last])
            table.items = items
            self._hold(table, items)
        else:
            self._replace_items(table, items)

    def _replace_items(self, table: WatchedTable, items: list[Any]) -> None:
        """Items are told apart by their ids, since comparing them would run the program's own __eq__."""
        old, new = list(map(id, table.items)), list(map(id, items))
        first, last = difference(old, new)
        if min(len(old), len(new)) - first - last > MANY_MOVED and self._only_reordered(table, items, old, new):
            return
        known = dict(zip(old[first : len(old) - last], table.rows[first : len(old) - last]))
        self._splice(table, first, len(old) - first - last, items[first : len(new) - last], known)

    def _only_reordered(self, table: WatchedTable, items: list[Any], old: list[int], new: list[int]) -> bool:
        """A heap or a sort moves many entries at each step. Their table keeps its order, and gains or loses one."""
        is_entry = isinstance(items[0], tuple) or is_record(items[0])
        if table.kind != "list" or not is_entry or len(table.rows[0]) > MOST_FIELDS:
            return False
        before, after = set(old), set(new)
        odd = before ^ after
        if len(odd) > 1 or len(before) < len(old) or len(after) < len(new):
            return False
        for key in odd:
            if key in before:
                self._splice(table, old.index(key), 1, [])
            else:
                self._splice(table, len(old), 0, [items[new.index(key)]])
        table.is_in_order = False
        return True

    def _current(self, value: Any, growth: int) -> WatchedTable | None:
        """Its table, if that was up to date before the container grew by so much."""
        table = self.of_container.get(id(value))
        if not (table and table.value is value and table.is_in_order):
            return None
        return table if table.corner or len(table.items) + growth == len(value) else None

    def _nodes(self, node: Any, most: int) -> list[Any]:
        nodes: dict[int, object] = {}
        kind = type(node)
        link = self.links.get(kind)
        while link and type(node) is kind and id(node) not in nodes and len(nodes) < most:
            nodes[id(node)] = node
            node = getattr(node, link, None)
        return list(nodes.values())

    def _row(self, table: WatchedTable, item: Any) -> list[int | str]:
        if table.kind == "chain":
            return numbers_in(item)
        return row_of(item[: table.corner] if table.corner and _is_row(item) else item)

    def _splice(
        self,
        table: WatchedTable,
        first: int,
        count: int,
        items: list[Any],
        known: dict[int, Any] | None = None,
        is_written: bool = False,
    ) -> None:
        """A slot that `is_written` is reported even if it held the same: in an array with a top, that is a push."""
        rows = [(known and known.get(id(item))) or self._row(table, item) for item in items]
        table.items[first : first + count] = items
        self._hold(table, [item for item in items if id(item) not in known] if known else items)
        if items and type(items[0]) is list:
            self._grids.objects_changed(table.key, table.name, table.items, first, len(items))
        if is_written or table.rows[first : first + count] != rows:
            table.rows[first : first + count] = rows
            self._add("rows", table.key, table.name, "list", first, int(count), rows)

    def _hold(self, table: WatchedTable, items: list[Any]) -> None:
        for item in items:
            if type(item) not in (tuple, int, str, bool) and (isinstance(item, CONTAINERS) or is_record(item)):
                self.holders.setdefault(id(item), {})[table] = None

    def _refresh_members(self, table: WatchedTable, members: dict[Any, None]) -> None:
        gone, new = table.members.keys() - members.keys(), members.keys() - table.members.keys()
        table.members = members
        if gone or new:
            ordered = [member for member in members if member in new] if len(new) > 1 else new
            self._add("set", table.key, table.name, [*map(row_of, gone)], [*map(row_of, ordered)])


def _is_row(item: Any) -> bool:
    return isinstance(item, (list, bytearray)) or is_array(item)


def _is_large_and_blank(value: Any) -> bool:
    """A large maze is reported whole. An array that is only made large enough for any maze is not."""
    if isinstance(value, deque) or len(value) <= LARGE:
        return False
    middle = value[len(value) // 2]
    cells = middle if _is_row(middle) else value
    if len(cells) <= (LARGE if _is_row(middle) else LARGE**2) or atom(cells[0]) is None:
        return False
    # A maze may have one open row, so every row of the second half must be blank.
    rows = value[len(value) // 2 :] if _is_row(middle) else [cells]
    return all(_is_row(row) and _holds_only(row, cells[0]) for row in rows)


def _holds_only(row: Any, blank: Any) -> bool:
    return bool((row == blank).all() if is_array(row) else row.count(blank) == len(row))
