"""Checks on what a caller passes. A wrong type is a TypeError; a wrong value is a ClewError, as in a command."""

from collections.abc import Iterable, Mapping, Sequence
from operator import index

from game.base.errors import ClewError
from game.formats.source import Options
from game.maze.level import Cell
from game.solvers.registry import SOLVERS
from game.text import _, listed

Pair = Sequence[int]
Exits = Pair | Iterable[Pair]
LegendArgument = str | Mapping[str, str | int]


def wrong_type(name: str, example: str, value: object) -> TypeError:
    message = _(
        "{name} must be something like {example}, not {value:.60}", name=name, example=example, value=repr(value)
    )
    return TypeError(message)


def text(name: str, value: object, example: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, repr(example), value)
    return value


def integer(name: str, value: int) -> int:
    """Returns a Python int. NumPy's integers are accepted too."""
    try:
        return index(value)
    except TypeError:
        message = _("{name} must be a whole number, not {value:.60}", name=name, value=repr(value))
        raise TypeError(message) from None


def at_least(name: str, value: int, least: int) -> int:
    if (number := integer(name, value)) < least:
        raise ClewError(_("{name} goes from {least} up, not {number}", name=name, least=least, number=number))
    return number


def share(name: str, value: float) -> float:
    if not hasattr(value, "__float__"):
        raise wrong_type(name, "0.25", value)
    return float(value)


def pair(name: str, value: object, example: str = "(0, 3)") -> tuple[int, int]:
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value  # the checks below take longer than a short search
    if isinstance(value, Iterable) and not isinstance(value, set | Mapping):
        numbers = tuple(value)
        if len(numbers) == 2 and all(map(_is_integer, numbers)):
            return index(numbers[0]), index(numbers[1])
    raise wrong_type(name, example, value)


def _is_integer(value: object) -> bool:
    return isinstance(value, int) or (hasattr(value, "__index__") and not isinstance(value, Iterable))


def move_count(moves: int) -> int:
    if (count := integer("moves", moves)) not in (2, 4, 8):
        raise ClewError(_("moves is 4 or 8, or 2 for only down and right, not {value!r}", value=count))
    return count


def corner_rule(corners: str | None) -> str | None:
    if corners is not None and text("corners", corners, "cut") != "cut":
        raise ClewError(_("corners can only be 'cut', not {value!r}", value=corners))
    return corners


def encoding_name(name: str) -> str:
    try:
        b"#.".decode(text("encoding", name, "gbk"), errors="replace")
    except (LookupError, ValueError):
        raise ClewError(_("no encoding is called {name!r}; some are gbk, big5 and cp1252", name=name)) from None
    return name


def solver_name(name: str) -> str:
    if text("solver", name, "bfs").lower() not in SOLVERS:
        raise ClewError(_("no solver is called {name!r}; there are {names}", name=name, names=listed(SOLVERS)))
    return name.lower()


def reading_options(
    legend: LegendArgument | None = None,
    start: Pair | None = None,
    exit: Exits | None = None,
    moves: int | None = None,
    corners: str | None = None,
    encoding: str | None = None,
    maze: int | None = None,
) -> Options:
    if isinstance(legend, Mapping):
        legend = " ".join(f"{role}={int(glyph) if isinstance(glyph, int) else glyph}" for role, glyph in legend.items())
    return Options(
        legend=None if legend is None else text("legend", legend, "wall=0 floor=1"),
        start=None if start is None else pair("start", start),
        exits=() if exit is None else exit_cells(exit),
        moves=None if moves is None else move_count(moves),
        corners=corner_rule(corners),
        encoding=None if encoding is None else encoding_name(encoding),
        maze=None if maze is None else at_least("maze", maze, 1),
    )


def exit_cells(exit: Exits) -> tuple[Cell, ...]:
    """Accepts one cell or several, and returns a tuple of cells."""
    if type(exit) is tuple and exit and type(exit[0]) is int:
        return (pair("exit", exit),)
    items = tuple(exit) if isinstance(exit, Iterable) and not isinstance(exit, str) else ()
    if not items or not all(isinstance(item, Iterable) for item in items):
        return (pair("exit", items or exit),)
    return tuple(pair("exit", item) for item in items)
