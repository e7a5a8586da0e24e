"""The rules that a level can add to a plain maze, each with a name and a sentence for players."""

from collections.abc import Callable
from typing import NamedTuple

from game.maze.level import Level
from game.maze.tiles import ARROWS, COIN, DOORS, GATES, GROUND, ICE, KEYS, MINOTAUR, PORTALS, SWITCH
from game.text import N_, NP_, _


class Badge(NamedTuple):
    code: str  # never translated
    name: str
    sentence: str
    tile: int | None  # a tile of this level that can stand for the rule, or None if the rule is a setting


class _BadgeRow(NamedTuple):
    code: str
    name: str
    sentence: str
    tiles: bytes = b""  # any of these puts the rule in force
    is_set: Callable[[Level], object] = lambda level: False


_TABLE = (
    _BadgeRow(
        "solid",
        N_("Solid thread"),
        N_("Your thread is a wall. A slide stops before it, and the Minotaur cannot cross it. A step back undoes."),
        is_set=lambda level: level.has_solid_thread,
    ),
    _BadgeRow(
        "tight",
        N_("Tight thread"),
        N_("You cannot enter a cell twice, or slide over your thread. A step back undoes."),
        is_set=lambda level: level.has_tight_thread and not level.has_solid_thread,
    ),
    _BadgeRow(
        "ice",
        N_("Ice"),
        N_("On ice you slide until something blocks you or the ice ends. Every cell of a slide takes thread."),
        bytes([ICE]),
    ),
    _BadgeRow(
        "arrows",
        NP_("tiles", "Arrows"),
        N_("You leave an arrow only the way it points, and you cannot enter it against that way."),
        ARROWS,
    ),
    _BadgeRow(
        "gates",
        N_("Gates"),
        N_("A shut gate is a wall. Each time you enter a switch, the shut gates open and the open gates shut."),
        bytes([SWITCH]) + GATES,
    ),
    _BadgeRow(
        "portals",
        N_("Portals"),
        N_("When you stand on a portal, you may jump to its twin, which has the same letter."),
        PORTALS,
    ),
    _BadgeRow(
        "keys",
        NP_("of doors", "Keys"),
        N_("A door is a wall until you pick up the key with the same letter. You keep the key."),
        KEYS + DOORS,
    ),
    _BadgeRow("coins", N_("Coins"), N_("The exit opens only when you hold every coin."), bytes([COIN])),
    _BadgeRow(
        "costs",
        N_("Costs"),
        N_("A cell with a number takes that much thread to enter. Any other cell takes 1."),
        GROUND[1:],  # ground of cost 1 is like floor
    ),
    _BadgeRow(
        "minotaur",
        N_("Minotaur"),
        N_(
            "After each of your moves he takes two steps towards you: left or right if he can, or else up or down. "
            "Do not let him catch you. You may also wait a turn."
        ),
        bytes([MINOTAUR]),
    ),
    _BadgeRow(
        "fog",
        N_("Fog"),
        N_("You see only the cells near you. The board remembers the walls that you have seen."),
        is_set=lambda level: level.fog,
    ),
    _BadgeRow(
        "two-moves",
        N_("2 moves"),
        N_("You move only down and right. A step back undoes."),
        is_set=lambda level: level.moves == 2,
    ),
    _BadgeRow(
        "eight-moves",
        N_("8 moves"),
        N_("You may also move diagonally: press two directions together. A diagonal takes 1.41 times as much thread."),
        is_set=lambda level: level.moves == 8,
    ),
    _BadgeRow(
        "cut-corners",
        N_("Cut corners"),
        N_("A diagonal may pass the corner of a wall. Only the cell where it ends must be open."),
        is_set=lambda level: level.moves == 8 and level.cuts_corners,
    ),
)


def badges_of(level: Level) -> list[Badge]:
    """A badge for each rule in force, in the user's language."""
    badges = []
    for row in _TABLE:
        tile = next((tile for tile in row.tiles if tile in level.kinds), None)
        if tile or row.is_set(level):
            badges.append(Badge(row.code, _(row.name), _(row.sentence), tile))
    return badges


def task_of(level: Level) -> str:
    """What to say for a level that has no hint of its own."""
    if level.moves == 2:
        return _("Find your way to the exit, E, moving only down and right.")
    return _("Find your way to the exit, E.")
