"""Where the start and the exit may be, in a maze that does not mark both."""

from collections.abc import Callable
from typing import NamedTuple

from game.formats.ends import with_ends
from game.formats.source import Fault
from game.formats.text.table import Ends, Table
from game.maze.level import Cell, Level
from game.maze.tiles import EXIT, FLOOR, START, WALL
from game.text import _, listed

WIDEST_GAP = 4


class EndOffer(NamedTuple):
    level: Level
    note: str = ""
    doubt: Fault | None = None
    ignores_the_file: bool = False  # whether the file gives coordinates that do not fit


def offer_ends(level: Level, table: Table, form: str) -> list[EndOffer]:
    """`form` is the name of the format or of the legend."""
    offers = _from_the_file(level, table, form)
    guesses = [_given(level, ends, table, form) for ends in table.possible_ends if fits(level, ends)]
    others = {guess.level.tiles: guess for guess in guesses}
    for offer in offers:
        others.pop(offer.level.tiles, None)
    if not others:
        return offers
    doubt = Fault(_("the program does not name its start and exit, but it has numbers that may be them"))
    return [
        offer._replace(doubt=doubt, ignores_the_file=False) for offer in (*map(_as_guess, others.values()), *offers)
    ]


def _as_guess(offer: EndOffer) -> EndOffer:
    return offer._replace(note=_("with ends from the numbers in a call or a test"))


def shows_its_ends(level: Level) -> bool:
    """Whether the level shows both its ends, by marks or by gaps in its outer wall."""
    return _missing(level) in (0, len(_gaps(level)))


def _from_the_file(level: Level, table: Table, form: str) -> list[EndOffer]:
    if _missing(level) == 0:
        return [EndOffer(level)]
    if form != "clew" and START not in level.features and level.features.count(EXIT) == 2:
        tiles = level.tiles.replace(bytes([EXIT]), bytes([START]), 1)
        return [EndOffer(level.with_grid(level.rows, level.cols, tiles), _("from one mark to the other"))]
    if not table.ends:
        return [_unaided(level, table, form)]
    placed = {with_missing_ends(level, ends).tiles: ends for ends in table.ends if fits(level, ends)}
    if not placed:
        message = _("the file seems to give the ends, but they are not on open cells")
        return [_unaided(level, table, form)._replace(doubt=Fault(message, table.ends_line), ignores_the_file=True)]
    offers = [_given(level, ends, table, form) for ends in placed.values()]
    if len(offers) > 1:
        doubt = Fault(_("the file gives the ends in a way that can be read in more than one way"), table.ends_line)
        offers = [offer._replace(doubt=doubt) for offer in offers]
    return offers


def _missing(level: Level) -> int:
    return (START not in level.features) + (EXIT not in level.features)


def _wanted(level: Level, ends: Ends) -> Ends:
    return Ends(None if START in level.features else ends.start, None if EXIT in level.features else ends.exit)


def fits(level: Level, ends: Ends) -> bool:
    """Whether the given ends that the level lacks are on floor, and in different cells."""
    cells = [cell for cell in _wanted(level, ends) if cell]
    return len(set(cells)) == len(cells) and all(level.tile(cell) == FLOOR for cell in cells)


def with_missing_ends(level: Level, ends: Ends) -> Level:
    start, end = _wanted(level, ends)
    return with_ends(level, start, (end,) if end else ())


def _given(level: Level, ends: Ends, table: Table, form: str) -> EndOffer:
    placed = with_missing_ends(level, ends)
    if _missing(placed) == 0:
        return EndOffer(placed, _("from {start} to {exit}, as the file says", start=placed.start, exit=placed.exits[0]))
    usual = _unaided(level, table, form)
    # The author gave one end as numbers, and did not forget a mark.
    rest = _unaided(placed, table, "legend" if form == "clew" else form)
    if usual.level == rest.level and not table.ends_line:
        return usual
    return rest._replace(doubt=Fault(_("the file seems to give only one of the ends"), table.ends_line))


def _unaided(level: Level, table: Table, form: str) -> EndOffer:
    """Finds the ends from the grid alone: gaps in the outer wall, or else the first and the last open cell."""
    message = _("this maze marks no start or no exit")
    if form == "movingai":
        return EndOffer(level, doubt=Fault(message))
    is_half_made = form == "clew" and _missing(level) == 1  # its author knows the marks, and forgot one
    if is_half_made:
        message = (
            _("no start: mark one cell with 'S'") if EXIT in level.features else _("no exit: mark a cell with 'E'")
        )
    if len(gaps := _gaps(level)) == _missing(level):
        placed = with_missing_ends(level, Ends(gaps[0], gaps[-1]))
        note = _("from the gap at {start} to the gap at {exit}", start=gaps[0], exit=gaps[-1])
        if len(gaps) == 1:
            note = _("with an end in the gap at {cell}", cell=gaps[0])
        return EndOffer(placed, note, Fault(message) if is_half_made else None)
    if is_half_made:
        return EndOffer(level)
    placed, notes = with_default_ends(level), []
    if START in placed.features and START not in level.features:
        notes.append(_("start at the first open cell {cell}", cell=placed.start))
    if EXIT in placed.features and EXIT not in level.features:
        notes.append(_("exit at the last open cell {cell}", cell=placed.exits[0]))
    corners = (placed.tiles[0], START), (placed.tiles[-1], EXIT)
    at_corners = table.runs_between_corners and all(tile == end or end in level.features for tile, end in corners)
    return EndOffer(placed, listed(notes), None if form == "matrix" or at_corners else Fault(message))


def with_default_ends(level: Level) -> Level:
    tiles = bytearray(level.tiles)
    for tile, find in ((START, tiles.find), (EXIT, tiles.rfind)):
        if tile not in level.features and (index := find(FLOOR)) >= 0:
            tiles[index] = tile
    return level.with_grid(level.rows, level.cols, bytes(tiles))


def _gaps(level: Level) -> list[Cell]:
    """Returns the first cell of each gap in the outer wall, or [] if the wall is more than a little open."""
    rows, cols = level.rows, level.cols
    if min(rows, cols) < 3:
        return []
    sides: list[tuple[bytes, Callable[[int], Cell]]] = [
        (level.row(0), lambda at: (0, at)),
        (level.row(rows - 1), lambda at: (rows - 1, at)),
        (level.tiles[::cols], lambda at: (at, 0)),
        (level.tiles[cols - 1 :: cols], lambda at: (at, cols - 1)),
    ]
    gaps: list[Cell] = []
    for side, cell_at in sides:
        at = side.find(FLOOR)
        if at >= 0 and FLOOR in (side[0], side[-1]):
            return []
        while at >= 0 and len(gaps) < 3:
            width = len(side[at:]) - len(side[at:].lstrip(b"."))
            if width > max(1, min(WIDEST_GAP, len(side) // 4)):
                return []
            if side[at - 1] == WALL == side[at + width]:  # else it is part of the opening where a mark stands
                gaps.append(cell_at(at))
            at = side.find(FLOOR, at + width)
    return sorted(gaps)
