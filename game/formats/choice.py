"""The one place that chooses among a file's readings. It opens a reading that is not in doubt, or asks the user."""

from collections.abc import Callable
from copy import copy
from typing import NamedTuple

from game.formats.routes import fewest_moves
from game.formats.source import Fault, Options, Reading, Unreadable
from game.maze.problems import find_problems
from game.maze.tiles import EXIT, START
from game.text import _, ngettext

MOST_OFFERS = 48

Confirm = Callable[[Reading], bool] | None  # checks that a reading's flags really select that reading


class Offer(NamedTuple):
    """A reading, why it cannot be opened without asking, and what a user must say to get it."""

    reading: Reading
    doubt: Fault | None
    maze: int | None
    legend: str
    guessed_ends: bytes
    ignores_the_file: bool
    moves: int | None = None  # set only if the number of directions is in doubt


def choose(offers: list[Offer], options: Options, confirm: Confirm) -> Reading:
    mazes_that_fit = {offer.maze for offer in offers if not offer.ignores_the_file}
    offers = [offer for offer in offers if not (offer.ignores_the_file and offer.maze in mazes_that_fit)]
    doubt = next((offer.doubt for offer in offers if offer.doubt), None)
    if doubt is None:
        return offers[0].reading
    readings = tuple(filter(confirm, (_with_flags(offer, options) for offer in offers[:MOST_OFFERS])))
    if not readings:
        raise Unreadable(doubt)
    lines = [_describe(reading) for reading in readings if reading.flags]
    message = "\n  ".join([_("{question}; say how to read it:", question=doubt.message), *lines])
    if not lines:
        message = _("{question}; give them with --start ROW,COL --exit ROW,COL", question=doubt.message)
    fault = Fault(message, doubt.line, doubt.column)
    raise Unreadable(fault, question=doubt.message, readings=readings)


def _with_flags(offer: Offer, options: Options) -> Reading:
    reading, level, flags = offer.reading, offer.reading.level, []
    reading.options = chosen = copy(options)
    if offer.maze:
        chosen.maze = offer.maze
        flags.append(f"--maze {offer.maze}")
    if offer.legend:
        chosen.legend = offer.legend
        flags.append(f'--legend "{offer.legend}"')
    if START in offer.guessed_ends and START in level.features:
        chosen.start = level.start
        flags.append("--start {},{}".format(*level.start))
    if EXIT in offer.guessed_ends and EXIT in level.features:
        chosen.exits = (level.exits[0],)
        flags.append("--exit {},{}".format(*level.exits[0]))
    if offer.moves:
        chosen.moves = offer.moves
        flags.append(f"--moves {offer.moves}")
    if offer.moves == 8 and level.cuts_corners:
        chosen.corners = "cut"
        flags.append("--corners cut")
    reading.flags = " ".join(flags)
    return reading


def _describe(reading: Reading) -> str:
    level, flags = reading.level, reading.flags
    if START not in level.features or EXIT not in level.features:
        return _("{flags}  also needs --start ROW,COL --exit ROW,COL", flags=flags)
    if find_problems(level):
        return _("{flags}  gives an unfinished level", flags=flags)
    start, end = level.start, level.exits[0] if level.features.count(EXIT) == 1 else _("an exit")
    if moves := fewest_moves(level):
        return ngettext(
            "{flags}  gives a route of {count:,} move from {start} to {end}",
            "{flags}  gives a route of {count:,} moves from {start} to {end}",
            moves,
            flags=flags,
            start=start,
            end=end,
        )
    return _("{flags}  gives no route from {start} to {end}", flags=flags, start=start, end=end)
