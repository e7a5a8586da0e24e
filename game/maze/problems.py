"""What keeps a level from being played."""

from collections.abc import Iterator
from itertools import islice

from game.maze.level import Cell, Level, parse_setting
from game.maze.tiles import COIN, EXIT, MAX_COINS, PORTALS, START

MOST_PLACES = 20


class Problem:
    """A fault, and where it is: at some cells, in `level.comments[comment]`, or nowhere in particular."""

    def __init__(self, message: str, cells: tuple[Cell, ...] = (), comment: int | None = None) -> None:
        self.message = message
        self.cells = cells
        self.comment = comment


def find_problems(level: Level) -> list[Problem]:
    return [*_setting_problems(level), *_tile_problems(level)]


def setting_fault(name: str, value: str) -> str | None:
    if name == "moves" and value not in ("4", "8"):
        return f"moves is 4 or 8, not {value!r}"
    if name == "fog" and not (value.isdecimal() and len(value) < 10):
        return f"fog is a sight radius in cells, such as 3, not {value!r}"
    if name == "expect" and value.lower() != "no-route":
        return f"expect can only be no-route, not {value!r}"
    return None


def _setting_problems(level: Level) -> Iterator[Problem]:
    for index, (_, text) in enumerate(level.comments):
        name, value = parse_setting(text)
        if fault := setting_fault(name, value):
            yield Problem(fault, comment=index)
        elif name in ("moves", "fog") and value != level.settings[name]:
            yield Problem(f"{name} is set twice, to {value} and to {level.settings[name]}", comment=index)


def _tile_problems(level: Level) -> Iterator[Problem]:
    def places(tile: int, skip: int = 0) -> tuple[Cell, ...]:
        return tuple(islice(level.find(tile), skip, skip + MOST_PLACES))

    count = level.features.count
    if count(START) == 0:
        yield Problem("no start: mark one cell with 'S'")
    elif count(START) > 1:
        yield Problem(f"{count(START)} starts, where a level has one", places(START))
    if count(EXIT) == 0:
        yield Problem("no exit: mark a cell with 'E'")
    if count(COIN) > MAX_COINS:
        yield Problem(f"{count(COIN)} coins, where a level has at most {MAX_COINS}", places(COIN, MAX_COINS))
    for portal in PORTALS:
        if count(portal) == 1:
            yield Problem(f"portal '{chr(portal)}' has no twin", places(portal))
        elif count(portal) > 2:
            yield Problem(f"portal '{chr(portal)}' stands {count(portal)} times, not twice", places(portal))
