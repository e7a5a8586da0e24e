"""The key under a maze: its tiles and rules, in words for someone who solves it with a pencil."""

from typing import NamedTuple

from game.maze.level import Level
from game.maze.tiles import ICE, MINOTAUR, TILES
from game.text import N_, _

WORDS = {  # by a tile's art
    "start": N_("Start here."),
    "exit": N_("Find a way to an exit."),
    "key": N_("A key. It opens the doors with its letter."),
    "door": N_("A door. It is a wall until you have its key."),
    "portal": N_("A portal. You may jump to the other one with its letter."),
    "coin": N_("A coin. Collect them all before you leave."),
    "ground": N_("A digit is the cost of entering that cell; others cost 1. Find the cheapest way."),
    "ice": N_("Ice. You slide on until you are off the ice or something stops you. That is one move."),
    "arrow": N_("An arrow. Leave it only the way it points, and never enter against it."),
    "switch": N_("A switch. Each time you enter one, all gates swap."),
    "gate": N_("A gate. H starts shut and h starts open. A shut gate is a wall."),
    "minotaur": N_(
        "The Minotaur. After each of your moves he takes two steps: one column nearer if he can, else one row nearer. "
        "Walls, locked doors and shut gates stop him. Never meet him. You may wait a move."
    ),
}


class KeyLine(NamedTuple):
    tile: int | None  # the tile that is drawn beside the text
    text: str


def key_of(level: Level) -> list[KeyLine]:
    examples: dict[str, int] = {}
    for tile in level.kinds:
        examples.setdefault(TILES[tile].art, tile)
    lines = [KeyLine(tile, _(WORDS.get(art) or TILES[tile].rule or TILES[tile].name)) for art, tile in examples.items()]
    if level.moves != 4:
        lines.append(KeyLine(None, moves_rule(level)))
    return lines + [KeyLine(None, rule) for rule in thread_rules(level)]


def moves_rule(level: Level) -> str:
    """The rule for moving, in words. The level has either two moves or eight."""
    if level.moves == 2:
        return _("You may move only down and right.")
    if level.cuts_corners:
        return _("A diagonal move needs only the cell that it enters open, and costs 1.41 times as much.")
    return _("A diagonal move needs both cells beside it open, and costs 1.41 times as much.")


def thread_rules(level: Level) -> list[str]:
    """The thread's rule in words. What a solid thread stops is named only where the level has it."""
    if not level.has_tight_thread:
        return []
    if not level.has_solid_thread:
        return [_("The thread is tight: a route enters no cell twice, the start and slid-over cells included.")]
    rules = [
        _("The thread is solid: each cell that you leave, the start and slid-over cells included, becomes a wall.")
    ]
    if ICE in level.kinds:
        rules.append(_("A slide stops just before the thread."))
    if MINOTAUR in level.kinds:
        rules.append(_("The Minotaur cannot enter the thread, but he can enter the cell where you stand."))
    if level.moves == 8 and not level.cuts_corners:
        rules.append(_("A diagonal move cannot pass a corner of the thread."))
    return rules
