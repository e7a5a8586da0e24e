"""What a student's `solve` is given: a maze, and a stack, a queue or a priority queue that reports each step."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from heapq import heapify, heappop, heappush
from typing import Any, NoReturn, Protocol

from game.maze.directions import Order, parse_order
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.maze.tiles import WALL
from game.students.harness.entries import EntryReader, is_cell, position
from game.text import _

StudentCell = tuple[Hashable, ...]


class Listener(Protocol):
    def step(self, verb: bytes, cell: tuple[int, int]) -> None: ...

    def look(self, around: object = None) -> None:
        """The solver looks at its next entry, or for the neighbours of a cell."""


class OutsideError(ValueError):
    def __init__(self, cell: StudentCell) -> None:
        super().__init__(_("{cell!r} is outside the maze", cell=cell))
        self.cell = position(cell)


class Maze:
    def __init__(
        self, rules: Rules, order: str, look: Callable[[object], None] = lambda cell: None, without: Order = ()
    ) -> None:
        self._rules, self._look = rules, look
        self._directions = [way for way in rules.directions(parse_order(order)) if way not in without]
        self._situations: dict[int, frozenset[Hashable]] = {}  # on a simple level, a cell's third item by what is held
        self._held: dict[Hashable, int] = {}  # the reverse of `_situations`
        self._states: dict[StudentCell, int] = {}  # on any other level, each cell that has been handed out
        self.start = self._cell(rules.start)
        self.rows = self.height = rules.level.rows
        self.cols = self.columns = self.width = rules.level.cols

    def neighbours(self, *cell: Any) -> list[StudentCell]:
        state, move = self._state(_whole(cell)), self._rules.neighbour
        self._look(state)
        return [self._cell(to) for direction in self._directions if (to := move(state, direction)) != BLOCKED]

    neighbors = get_neighbours = get_neighbors = neighbours

    def is_exit(self, *cell: Any) -> bool:
        return self._rules.is_exit(self._state(_whole(cell)))

    is_goal = is_end = is_exit

    def in_bounds(self, *cell: Any) -> bool:
        return position(_whole(cell)) in self._rules.level

    def is_wall(self, *cell: Any) -> bool:
        return self._rules.level.tile(position(_whole(cell))) == WALL

    def is_open(self, *cell: Any) -> bool:
        return not self.is_wall(*cell)

    @cached_property
    def grid(self) -> list[list[str]]:
        """The solver's own copy, in which it may write its marks."""
        return [list(self._rules.level.row(row).decode()) for row in range(self._rules.level.rows)]

    @cached_property
    def exits(self) -> list[tuple[int, int]]:
        return self._rules.level.exits

    @cached_property
    def exit(self) -> tuple[int, int]:
        if len(self.exits) > 1 or self._rules.has_situations:
            raise ValueError(_("on this level no single cell is the exit: use maze.is_exit(cell)"))
        return self.exits[0]

    end = goal = property(lambda self: self.exit)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, int | slice):
            return self.grid[key]
        row, col = self._inside(key)
        return self.grid[row][col]

    def __setitem__(self, cell: StudentCell, tile: str) -> None:
        row, col = self._inside(cell)
        self.grid[row][col] = tile

    def __len__(self) -> int:
        return self._rules.level.rows

    def __iter__(self) -> Iterator[list[str]]:
        return iter(self.grid)

    def __contains__(self, cell: StudentCell) -> bool:
        return self.in_bounds(cell)

    def __repr__(self) -> str:
        return "\n".join("".join(map(str, row)) for row in self.grid)

    def __getattr__(self, name: str) -> NoReturn:
        usual = "start, neighbours(cell), is_exit(cell), is_wall(cell), grid, rows, cols"
        raise _no_such(self, "maze", name, usual)

    def _inside(self, cell: StudentCell) -> tuple[int, int]:
        if (place := position(cell)) not in self._rules.level:
            raise OutsideError(cell)
        return place

    def _cell(self, state: int) -> StudentCell:
        rules = self._rules
        if not rules.has_situations:
            return rules.cell(state)
        if not rules.is_simple:
            cell = (*rules.cell(state), rules.situation(state))
            self._states[cell] = state
            return cell
        held = rules.held(state)
        if held not in self._situations:
            self._situations[held] = situation = rules.situation(state)
            self._held[situation] = held
        return (*rules.cell(state), self._situations[held])

    def _state(self, cell: StudentCell) -> int:
        rules, place = self._rules, self._inside(cell)
        if not rules.has_situations:
            return rules.state(rules.spot(place), 0)
        if len(cell) == 3 and (*place, cell[2]) in self._states:
            return self._states[(*place, cell[2])]
        if len(cell) != 3 or cell[2] not in self._held:
            raise ValueError(
                _("on this level a cell is (row, col, held), as maze.neighbours gives it, not {cell!r}", cell=cell)
            )
        return rules.state(rules.spot(place), self._held[cell[2]])


class RankedCell(tuple[Any, ...]):
    """What `push(cell, priority)` stores: the cell, which sorts by that priority and then by its age."""

    rank: tuple[float, int]

    def __lt__(self, other: tuple[Any, ...]) -> bool:
        return self.rank < other.rank if isinstance(other, RankedCell) else super().__lt__(other)


class Container:
    """The student's stack or queue. It reads like a list, with the oldest entry first.

    `pop` and `peek` use the newest entry of a stack, the oldest of a queue, and the lowest of a priority queue. `heapq`
    works on any container.
    """

    def __init__(self, listener: Listener, start: StudentCell, is_queue: bool, has_priority: bool = False) -> None:
        self._entries: deque[Any] | list[Any] = deque()
        self._listener, self._reader = listener, EntryReader(position(start))
        self._is_queue, self._has_priority = is_queue or has_priority, has_priority
        self._is_heap = False  # whether the entries are now in a heap's order
        self._pushes = 0
        self._numbers: dict[int, int] | None = {} if len(start) > 2 else None  # maps each entry's id to its push number

    def push(self, *entry: Any, priority: float | None = None) -> None:
        if self._has_priority and len(entry) == 2 and is_cell(entry[0]) and isinstance(entry[1], int | float):
            self.push(entry[0], priority=entry[1])
        elif priority is not None:
            cell = RankedCell(_whole(entry))
            cell.rank, self._is_queue, self._has_priority = (priority, self._pushes), True, True
            self.heap_push(cell)
        elif self._has_priority:
            self.heap_push(_whole(entry))
        else:
            self.append(*entry)

    put = enqueue = add = push

    def append(self, *entry: Any) -> None:
        self._report_push(_whole(entry), self._has_priority)
        self._entries.append(_whole(entry))
        self._is_heap = False

    def extend(self, entries: Iterable[Any]) -> None:
        for entry in entries:
            self.append(entry)

    def pop(self, index: int | None = None) -> Any:
        self._check_filled()
        if index is None and self._has_priority:
            return self.heap_pop()
        index = (0 if self._is_queue else -1) if index is None else index
        entry = self._entries[index]
        del self._entries[index]
        self._is_heap = False
        self._report_pop(b"dequeue" if index == 0 else b"pop", entry)
        return entry

    def remove(self, entry: Any) -> None:
        self.pop(self.index(entry))

    def index(self, entry: Any) -> int:
        return self._entries.index(entry)

    def sort(self, *, key: Callable[[Any], Any] | None = None, reverse: bool = False) -> None:
        """Sorts the entries. From then on, the container is a plain list that the solver keeps in order."""
        self._entries = sorted(self._entries, key=key, reverse=reverse)
        self._is_heap = self._has_priority = self._is_queue = False

    def as_heap(self) -> list[Any]:
        if not (self._is_heap and isinstance(self._entries, list)):
            self._entries, self._is_heap, self._is_queue = list(self._entries), True, True
            heapify(self._entries)
        return self._entries

    def heap_push(self, entry: Any) -> None:
        heap = self.as_heap()
        self._report_push(entry, has_priority=True)
        heappush(heap, entry)

    def heap_pop(self) -> Any:
        self._check_filled()
        entry = heappop(self.as_heap())
        self._report_pop(b"dequeue", entry)
        return entry

    def _report_push(self, entry: Any, has_priority: bool) -> None:
        self._listener.step(b"enqueue" if self._is_queue else b"push", self._reader.pushed(entry, has_priority))
        if self._numbers is not None:
            self._numbers[id(entry)] = self._pushes
        self._pushes += 1

    def _report_pop(self, verb: bytes, entry: Any) -> None:
        """Where a cell has a third item, its row and column do not say which entry has left."""
        if self._numbers and (number := self._numbers.pop(id(entry), None)) is not None:
            verb = b"entry %d %b" % (number, verb)
        self._listener.step(verb, self._reader.popped(entry))

    def get(self) -> Any:
        return self.pop()

    def popleft(self) -> Any:
        return self.pop(None if self._has_priority else 0)

    dequeue = popleft

    def peek(self) -> Any:
        if self._has_priority:
            self.as_heap()
        return self[0 if self._is_queue else -1]

    top = peek

    def front(self) -> Any:
        return self[0]

    def is_empty(self) -> bool:
        return not self._entries

    empty = isEmpty = is_empty

    def copy(self) -> list[Any]:
        return list(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    size = qsize = __len__

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return self.copy()[index]
        self._check_filled()
        self._listener.look()
        return self._entries[index]

    def __setitem__(self, index: int, entry: Any) -> None:
        if self._reader.cell(entry) != self._reader.cell(self[index]):
            raise ValueError(_("an entry can be replaced only by one for the same cell: use pop and push to move"))
        self._entries[index], self._is_heap = entry, False

    def __delitem__(self, index: int) -> None:
        self.pop(index)

    def __iadd__(self, entries: Iterable[Any]) -> "Container":
        self.extend(entries)
        return self

    def __add__(self, entries: list[Any]) -> list[Any]:
        return self.copy() + entries

    def __eq__(self, other: object) -> bool:
        return self.copy() == other

    def __iter__(self) -> Iterator[Any]:
        return iter(self._entries)

    def __reversed__(self) -> Iterator[Any]:
        return iter(self.copy()[::-1])

    def __contains__(self, entry: object) -> bool:
        return entry in self._entries

    def __repr__(self) -> str:
        return repr(self.copy())

    def __getattr__(self, name: str) -> NoReturn:
        kind = "queue" if vars(self).get("_is_queue") else "stack"
        raise _no_such(self, kind, name, "push(cell), pop(), peek(), is_empty(), size()")

    def _check_filled(self) -> None:
        if not self._entries:
            raise IndexError(_("the queue is empty") if self._is_queue else _("the stack is empty"))


def _whole(arguments: tuple[Any, ...]) -> Any:
    """f(row, col) means f((row, col))."""
    return arguments[0] if len(arguments) == 1 else arguments


def _no_such(owner: object, kind: str, name: str, usual: str) -> AttributeError:
    from difflib import get_close_matches

    known = [known for known in dir(owner) if not known.startswith("_")]
    if close := get_close_matches(name, known, 1, 0.75):
        return AttributeError(_("{owner} has no {name}: did you mean {close}?", owner=kind, name=name, close=close[0]))
    return AttributeError(_("{owner} has no {name}. It has {names}", owner=kind, name=name, names=usual))
