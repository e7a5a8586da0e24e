"""Finds the faults that make a level unplayable."""

from collections.abc import Iterator
from itertools import islice

from game.maze.level import THREAD_RULES, Cell, Level, parse_setting
from game.maze.tiles import COIN, EXIT, GATES, MAX_COINS, MINOTAUR, PORTALS, START, SWITCH
from game.text import _

MOST_PLACES = 20
RULE_WORDS = {"thread": THREAD_RULES, "corners": ("cut",)}  # with any other value, such a line is only a comment
LIKENESS = {"tight": 0.65, "cut": 0.65, "solid": 0.8}  # of a misspelling; at 0.65, "gold" would be one of "solid"


class Problem:
    """A fault, and where it is: at some cells, in `level.comments[comment]`, or nowhere in particular."""

    def __init__(
        self, reason: str, cells: tuple[Cell, ...] = (), comment: int | None = None, is_no_route: bool = False
    ) -> None:
        self.reason = reason
        self.cells = cells
        self.comment = comment
        self.is_no_route = is_no_route

    @property
    def message(self) -> str:
        return _("no route: {reason}", reason=self.reason) if self.is_no_route else self.reason


def find_problems(level: Level) -> list[Problem]:
    """Every search asks first, so a level remembers that it has none."""
    problems = [] if level.is_known_playable else [*_setting_problems(level), *_tile_problems(level)]
    level.is_known_playable = not problems
    return problems


def setting_fault(name: str, value: str) -> str | None:
    if name == "moves" and value not in ("2", "4", "8"):
        return _("moves is 4 or 8, or 2 for only down and right, not {value}", value=repr(value))
    if name == "fog" and not (value.isdecimal() and len(value) < 10):
        return _("fog is a sight radius in cells, such as 3, not {value}", value=repr(value))
    if name == "expect" and value.lower() != "no-route":
        return _("expect can only be no-route, not {value}", value=repr(value))
    if name in RULE_WORDS and (word := _misspelt(value.lower(), RULE_WORDS[name])):
        return _("for that rule, write '{name}: {word}', not {value}", name=name, word=word, value=repr(value))
    return None


def _misspelt(typed: str, words: tuple[str, ...]) -> str:
    """The word that it looks like a misspelling of, or "" if there is none."""
    if typed in words:
        return ""
    from difflib import get_close_matches

    return next((word for word in words if get_close_matches(typed, [word], cutoff=LIKENESS[word])), "")


def _setting_problems(level: Level) -> Iterator[Problem]:
    for index, (_row, text) in enumerate(level.comments):
        name, value = parse_setting(text)
        if fault := setting_fault(name, value):
            yield Problem(fault, comment=index)
        elif name in ("moves", "fog") and value != level.settings[name]:
            twice = _("{name} is set twice, to {one} and to {other}", name=name, one=value, other=level.settings[name])
            yield Problem(twice, comment=index)


def _tile_problems(level: Level) -> Iterator[Problem]:
    def places(tile: int, skip: int = 0) -> tuple[Cell, ...]:
        return tuple(islice(level.find(tile), skip, skip + MOST_PLACES))

    count = level.count
    if count(START) == 0:
        yield Problem(_("no start: mark one cell with 'S'"))
    elif count(START) > 1:
        yield Problem(_("{count} starts, where a level has one", count=count(START)), places(START))
    if count(EXIT) == 0:
        yield Problem(_("no exit: mark a cell with 'E'"))
    if count(COIN) > MAX_COINS:
        yield Problem(
            _("{count} coins, where a level has at most {most}", count=count(COIN), most=MAX_COINS),
            places(COIN, MAX_COINS),
        )
    if count(MINOTAUR) > 1:
        yield Problem(_("{count} Minotaurs, where a level has at most one", count=count(MINOTAUR)), places(MINOTAUR))
    if not count(SWITCH) and (gates := [cell for gate in GATES if count(gate) for cell in places(gate)]):
        yield Problem(_("gates need a switch: mark a cell with '!'"), tuple(gates))
    for portal in PORTALS:
        if count(portal) == 1:
            yield Problem(_("portal '{portal}' has no twin", portal=chr(portal)), places(portal))
        elif count(portal) > 2:
            yield Problem(
                _("portal '{portal}' stands {count} times, not twice", portal=chr(portal), count=count(portal)),
                places(portal),
            )
