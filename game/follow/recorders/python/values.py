"""A program's values, as the numbers and characters that the report holds."""

from __future__ import annotations

from collections import deque
from enum import Enum
from types import SimpleNamespace
from typing import Any

from game.follow.recorders.report import MOST_FIELDS

DEEPEST = 3  # attributes of attributes
LONGEST_TEXT = 24
LARGEST = 2**63
MOST_COORDINATES = 4
CONTAINERS = (list, deque, set, dict, bytearray)
program_modules = {"__main__"}


def is_numpy(value: Any) -> bool:
    """Whether it is one of NumPy's arrays or numbers, found without importing NumPy."""
    return hasattr(type(value), "__array_struct__")


def is_array(value: Any) -> bool:
    return is_numpy(value) and value.ndim > 0


def is_record(value: Any) -> bool:
    """Whether it is an object of one of the program's own classes."""
    kind = type(value)
    if kind.__module__ in program_modules:
        return not isinstance(value, (Enum, tuple, type, int, str, *CONTAINERS))
    return kind is SimpleNamespace


def attributes(record: Any) -> dict[str, Any]:
    own: dict[str, Any] = vars(record) if type(record).__dictoffset__ else {}
    if not getattr(type(record), "__slots__", None):
        return own
    names = [name for kind in type(record).__mro__[::-1] for name in vars(kind).get("__slots__", ())]
    return {**{name: getattr(record, name, None) for name in names if not name.startswith("__")}, **own}


def atom(value: Any) -> int | str | None:
    """One number or short text. A whole float is a number, since `numpy.zeros` makes grids of floats."""
    if isinstance(value, int):
        return int(value) if -LARGEST < value < LARGEST else "inf"
    if isinstance(value, Enum):
        own = atom(value.value)
        return value.name if own is None else own
    if isinstance(value, str):
        return value[:LONGEST_TEXT]
    if isinstance(value, float):
        return atom(int(value)) if value.is_integer() else f"{value:.4g}"
    if isinstance(value, bytes):
        return atom(value.decode("latin-1"))
    if is_numpy(value) and not value.ndim:
        return atom(value.item())
    return None


def row_of(value: Any) -> list[int | str]:
    """A row of a grid, or the numbers in an entry."""
    if isinstance(value, str) and not isinstance(value, Enum):
        return list(value.rstrip("\r\n"))
    if is_array(value):
        value = value.tolist()
    if isinstance(value, (list, tuple, bytes, bytearray)):
        if len(value) > MOST_FIELDS and set(map(type, value)) <= {int, bool} and max(map(abs, value)) < LARGEST:
            return list(map(int, value))  # This is the same as below, and much faster for a grid's row.
        row: list[int | str] = []
        for item in value:
            own = "None" if item is None else atom(item)
            if own is None:
                return numbers_in(value)
            row.append(own)
        return row
    return numbers_in(value)


def numbers_in(value: Any, depth: int = 0) -> list[int | str]:
    """The numbers in a cell or an entry, in order. A path stands for its last cell."""
    if type(value) is int and -LARGEST < value < LARGEST:
        return [value]
    if value is None or depth > DEEPEST or isinstance(value, (str, set, frozenset)):
        return []
    parts: Any
    if isinstance(value, (list, tuple)):
        is_path = len(value) > 0 and isinstance(value[0], (list, tuple)) and (depth or isinstance(value, list))
        is_path = is_path or (isinstance(value, list) and len(value) > 0 and is_record(value[0]))
        parts = value[-1:] if is_path and type(value[0]) is type(value[-1]) and _is_even(value) else value[:MOST_FIELDS]
    elif isinstance(value, dict):
        parts = value.values() if len(value) <= MOST_FIELDS and all(type(key) is str for key in value) else ()
    elif is_record(value):
        parts = [part for part in attributes(value).values() if type(part) is not type(value)]
    elif is_array(value):
        parts = value.tolist() if value.size <= MOST_FIELDS else ()
    elif isinstance(value, complex):
        parts = value.real, value.imag
    else:
        own = atom(value)
        return [] if own is None else [own]
    return [number for part in parts for number in numbers_in(part, depth + 1)][:MOST_FIELDS]


def _is_even(cells: Any) -> bool:
    """Whether its ends are alike, as a path's are and as those of `[cell, path]` are not."""
    first, last = cells[0], cells[-1]
    return is_record(first) or [type(part) for part in first[:1]] == [type(part) for part in last[:1]]


def cell_in(value: Any) -> list[int]:
    """The numbers of an argument or an operand, unless it is a whole maze or path."""
    if type(value) is int and -LARGEST < value < LARGEST:
        return [value]
    if isinstance(value, (list, tuple)):
        if len(value) > MOST_COORDINATES:
            return []
        cell = [number for number in map(atom, value) if isinstance(number, int)]
        return cell if len(cell) == len(value) else []
    if isinstance(value, dict) and len(value) > MOST_COORDINATES:
        return []
    return [number for number in numbers_in(value, 1) if isinstance(number, int)][:MOST_COORDINATES]


def operand(value: Any) -> list[int | str]:
    """One side of a comparison: a cell, a number or a character."""
    own = atom(value)
    if own is None:
        return [*cell_in(value)]
    return [own] if isinstance(own, int) or len(own) == 1 else []


def outcome(value: Any) -> object:
    """What a call returned. Of `found, path` or `path, cost` it is the first part that can answer a search."""
    if isinstance(value, bool):
        return value
    if isinstance(value, tuple):
        answers = [part for part in value if part is None or isinstance(part, (bool, list, deque))]
        if answers:
            return outcome(answers[0])
    if isinstance(value, (tuple, *CONTAINERS)) or is_array(value):
        return {"size": len(value)}
    own = None if isinstance(value, Enum) else atom(value)
    if is_numpy(value) and value.dtype == bool:
        return bool(own)
    return own if isinstance(own, int) else None


def shown_text(name: str, value: Any) -> str | None:
    """How a variable appears beside the source, if it is short enough to appear."""
    if isinstance(value, tuple):
        cell = cell_in(value)
        text = str(tuple(cell)) if cell else None
    elif type(value) is str:
        text = None if name.isupper() else repr(value[:LONGEST_TEXT])
    elif type(value) in (bool, float):
        text = repr(value)
    else:
        text = value.name if isinstance(value, Enum) else str(atom(value))
    return text if text and len(text) <= LONGEST_TEXT else None
