"""What the characters of a table may stand for: by the table of known legends, or else by inference."""

from collections import Counter
from copy import deepcopy
from typing import NamedTuple

from game.formats.plain import tile_like_a_wall
from game.formats.source import REPLACED, Fault, Options, not_text, unreadable
from game.formats.text import wall_digit
from game.formats.text.end_offers import shows_its_ends
from game.formats.text.grid import Grid
from game.formats.text.inference import Inferred, infer
from game.formats.text.legends import PACMAN, CustomLegend, Legend, nearest_known
from game.formats.text.table import Table
from game.maze.problems import find_problems
from game.maze.tiles import tile_name
from game.text import _


class Meanings(NamedTuple):
    """With a `doubt`, Clew asks. `rivals` are as in `Inferred`."""

    grids: list[Grid]
    doubt: Fault | None = None
    rivals: tuple[Grid, ...] = ()


def in_doubt() -> Fault:
    return Fault(_("this maze has its own characters, and they can be read in more than one way"))


def offer_meanings(table: Table, custom: CustomLegend, options: Options) -> Meanings:
    rows = [cells for row in table.rows if (cells := row.cells.strip())]
    if not rows:
        raise unreadable(_("there is no grid"))
    if spoilt := next((row for row in table.rows if REPLACED in row.cells), None):
        raise not_text(*spoilt.place(spoilt.cells.index(REPLACED)))
    if table.legend:
        return Meanings([Grid(table, table.legend, custom)])
    meanings = _of_characters(table, rows, custom, options)
    return _with_minotaur(table, rows, custom, options, meanings) or meanings


def _with_minotaur(
    table: Table, rows: list[str], custom: CustomLegend, options: Options, usual: Meanings
) -> Meanings | None:
    """In a drawing, or with a T for Theseus, an M may be the Minotaur. It is then not an end, so its cell is floor."""
    text, named, first = "".join(rows), "".join(custom.roles.values()), usual.grids[0]
    hero = next((glyph for glyph in "ST" if text.count(glyph) == 1), "")
    if text.count("M") != 1 or "M" in named or not (table.format == "drawn" or hero == "T"):
        return None
    is_an_end = any("M" in grid.legend.start + grid.legend.exit for grid in usual.grids)
    if not is_an_end and (hero != "T" or options.unfinished):
        return None
    custom = deepcopy(custom)
    floor = custom.roles.get("floor") or "".join(glyph for glyph in first.legend.floor if glyph in first.used)
    custom.roles["floor"] = floor + "M"
    if hero and hero not in named:
        custom.roles.setdefault("start", hero)
    grids = [grid for grid in _of_characters(table, rows, custom, options).grids if not grid.faults]
    if not grids:
        return None
    as_an_end = usual.grids if is_an_end and not (hero and shows_its_ends(grids[0].level)) else []
    row = next(row for row in table.rows if "M" in row.cells)
    doubt = Fault(_("'M' may be the Minotaur, who is neither the start nor the exit"), *row.place(row.cells.index("M")))
    return Meanings(grids + as_an_end, doubt)


def _of_characters(table: Table, rows: list[str], custom: CustomLegend, options: Options) -> Meanings:
    text = "".join(rows)
    if table.format == "drawn":
        custom = deepcopy(custom)
        custom.roles |= {"wall": "#", "floor": "." + custom.roles.get("floor", "").replace(".", "").replace("#", "")}
    elif table.wall and table.wall in text and not custom.roles:
        custom = deepcopy(custom)
        custom.roles["wall"] = table.wall
    has_spaces = any(row.cells.startswith(" ") for row in table.rows) or len(set(map(len, rows))) > 1
    legend = nearest_known(text, custom)
    if legend.floor == "." and not custom.roles and "." not in text and has_spaces:
        spacious = nearest_known(text + "  ", custom)  # the only floor may be at the ends of the rows
        legend = spacious if set(text) <= set(spacious.glyphs) else legend
    known = Grid(table, legend, custom)
    meanings = Meanings([known]) if _is_settled(known, text) else _inferred(table, rows, known, custom, options)
    is_wall_open = len({grid.legend.wall for grid in meanings.grids}) > 1
    if is_wall_open or meanings.grids[0].faults or custom.roles.keys() & {"wall", "floor"}:
        return meanings
    each = [_with_either_digit(table, meanings._replace(grids=[grid]), custom, options) for grid in meanings.grids]
    return each[0]._replace(grids=[grid for one in each for grid in one.grids])


def _is_settled(known: Grid, text: str) -> bool:
    """Whether the known legend leaves nothing to infer. Clew's own tiles may be other people's walls and ends."""
    if known.legend == PACMAN and "P" in text:
        return not set(text) - set(PACMAN.glyphs)
    if known.faults or known.legend == PACMAN:
        return False
    if not known.legend.extras or not set(known.used) & set(known.legend.extras):
        return True
    if "#" in text and b"S" in known.level.kinds and b"E" in known.level.kinds:
        return True
    return not find_problems(known.level) and not tile_like_a_wall(known.level)


def _inferred(table: Table, rows: list[str], known: Grid, custom: CustomLegend, options: Options) -> Meanings:
    text = "".join(rows)
    counts = Counter({glyph: text.count(glyph) for glyph in sorted(set(text))})
    inferred = infer(rows, counts, custom)
    grids = [Grid(table, legend, custom) for legend in _placing_a_lone_mark(inferred.likely, text, table)]
    if not grids or len(grids[0].faults) >= len(known.faults) > 0:
        return Meanings([known])
    if not known.faults:
        return _beside_clews_own(known, grids, inferred, options)
    doubt = in_doubt() if len(grids) > 1 else None
    if len(grids) == 2 and grids[0].legend.wall == grids[1].legend.wall:
        first, mark = known.faults[0], custom.written(grids[0].legend.start)
        doubt = Fault(_("{mark!r} stands once, so it may be an end or a slip", mark=mark), first.line, first.column)
    return Meanings(grids, doubt, tuple(Grid(table, legend, custom) for legend in inferred.rivals))


def _placing_a_lone_mark(legends: list[Legend], text: str, table: Table) -> list[Legend]:
    """A mark that may be either end is the start if it comes first, and the exit if it comes last."""
    if len(legends) != 2 or legends[0].wall != legends[1].wall:
        return legends
    before, _mark, after = text.partition(legends[0].start)
    if not set(before) & set(legends[0].floor):
        return legends[:1]
    has_start = not table.ends_line and any(ends.start and not ends.exit for ends in table.ends)
    return legends[1:] if has_start or not set(after) & set(legends[0].floor) else legends


def _beside_clews_own(known: Grid, grids: list[Grid], inferred: Inferred, options: Options) -> Meanings:
    """Chooses the meanings for a grid that has only Clew's tiles, but is not clearly a Clew level."""
    problems = find_problems(known.level)
    if not problems:
        glyph = tile_like_a_wall(known.level)
        message = _(
            "'{glyph}' goes all round this maze, so it may be the wall and not Clew's tile ({tile})",
            glyph=glyph,
            tile=tile_name(ord(glyph)),
        )
        return Meanings([*grids, known], Fault(message))
    legend = grids[0].legend
    is_like_clew = "#" in known.used and "." in known.used
    if len(grids) > 1 or (is_like_clew and options.unfinished and not inferred.ends_are_usual):
        return Meanings([known]) if is_like_clew else Meanings([*grids, known], in_doubt())
    borrows_a_tile = is_like_clew and (bool(set(known.used) & set("SE")) or not (legend.start and legend.exit))
    return Meanings(grids, Fault(problems[0].message) if borrows_a_tile and not inferred.ends_are_usual else None)


def _with_either_digit(table: Table, meanings: Meanings, custom: CustomLegend, options: Options) -> Meanings:
    grid = meanings.grids[0]
    ground = set(grid.used) - set(grid.legend.start + grid.legend.exit)
    if not ground or ground - {"0", "1"} or (grid.legend.extras and "0" in ground):
        return meanings
    legend = grid.legend._replace(format="matrix", wall="1", floor="0", extras="")
    grid = Grid(table, legend, custom) if grid.legend.extras else grid
    if grid.legend.wall != "1":
        return meanings
    walls, doubt = wall_digit.which_digit(grid.level, options, table)
    swapped = legend._replace(wall="0", floor="1")
    grids = [grid if wall == "1" else Grid(table, swapped, custom) for wall in walls]
    return Meanings(grids, Fault(_(doubt)) if doubt else meanings.doubt)
