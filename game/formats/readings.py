"""All the readings of a file: each maze in it, with each meaning of its characters, with each pair of ends."""

from bisect import bisect
from collections.abc import Iterator
from copy import copy

from game.formats.choice import Confirm, Offer, choose
from game.formats.code import mazes as code
from game.formats.ends import apply_options
from game.formats.plain import is_declared
from game.formats.routes import fewest_moves, only_diagonal_route
from game.formats.source import Fault, Options, Reading, Unreadable, both, unreadable
from game.formats.text import movingai, pyamaze, typed, wall_bits
from game.formats.text.end_offers import EndOffer, offer_ends
from game.formats.text.grid import Grid
from game.formats.text.kinds import other_kind
from game.formats.text.legends import CLEW, CustomLegend
from game.formats.text.meanings import in_doubt, offer_meanings
from game.formats.text.page import Line, filled, split_lines
from game.formats.text.table import LazyTable, Table
from game.maze.level import Level, parse_setting
from game.maze.problems import Problem, find_problems
from game.maze.tiles import EXIT, START, WALL
from game.text import N_, _, listed, ngettext

# The first format that finds a maze reads the file. Any other text is read as typed rows.
FORMATS = (
    movingai.find_mazes,
    typed.find_clew_level,
    pyamaze.find_mazes,
    wall_bits.find_mazes,
    code.find_mazes,
)
MOST_MAZES = 24  # at most this many mazes from one file are offered
# With more faulty rows than this, the grid's size is unreliable, so a size line is not reported as wrong.
FEW_SLIPS = 2
SHORT = 20_000  # characters
LEGEND_NOTES = {"matrix": N_("a matrix with {legend}"), "pacman": N_("a Pacman layout with {legend}")}


def read_page(text: str, name: str, options: Options) -> Reading:
    def is_confirmed(offered: Reading) -> bool:
        """A legend can change which lines count as rows, so a short file is read again with that legend."""
        if offered.options.legend == options.legend or len(text) > SHORT:
            return True
        try:
            return _read_page(text, name, offered.options, None).level == offered.level
        except Unreadable as again:
            return [reading.level for reading in again.readings if not reading.flags] == [offered.level]

    return _read_page(text, name, options, is_confirmed)


def _read_page(text: str, name: str, options: Options, confirm: Confirm) -> Reading:
    lines, comments = split_lines(text)
    if not filled(lines):
        raise unreadable(_("there is no grid"))
    custom = CustomLegend(options.legend or "")
    if custom.is_clew or (is_declared(dict(parse_setting(line.text) for line in comments)) and not options.legend):
        return read_mazes([lambda: typed.as_clew(lines)], comments, name, options, custom, confirm)
    if mazes := next(filter(None, (find(lines, custom) for find in FORMATS)), None):
        return read_mazes(mazes, comments, name, options, custom, confirm)
    try:
        return read_mazes(typed.find_mazes(lines, custom), comments, name, options, custom, confirm)
    except Unreadable as failure:
        is_offered = any(each.level.rows > 1 and not find_problems(each.level) for each in failure.readings)
        kind = None if options.legend else other_kind(lines, is_offered)
        raise Unreadable(kind) if kind else failure from None


def read_mazes(
    mazes: list[LazyTable],
    comments: list[Line],
    name: str,
    options: Options,
    custom: CustomLegend | None = None,
    confirm: Confirm = None,
) -> Reading:
    if options.maze and options.maze > len(mazes):
        message = ngettext(
            "there is no maze {number}: this file has {count:,} maze",
            "there is no maze {number}: this file has {count:,} mazes",
            len(mazes),
            number=options.maze,
        )
        raise unreadable(message)
    reader = _Reader(comments, name, options, custom or CustomLegend())
    if options.maze or len(mazes) == 1:
        return choose(reader.offers(mazes[(options.maze or 1) - 1]()), options, confirm)
    offers, failures = [], []
    for number, maze in enumerate(mazes[:MOST_MAZES], 1):
        try:
            table = maze()
            doubt = Fault(_(table.why_several, count=len(mazes)))
            offers += [offer._replace(maze=number, doubt=doubt) for offer in reader.offers(table)]
        except Unreadable as failure:
            failures.append(failure)
    if not offers:
        raise failures[0]
    return choose(offers, options, confirm)


class _Reader:
    def __init__(self, comments: list[Line], name: str, options: Options, custom: CustomLegend) -> None:
        self.comments, self.name, self.options, self.custom = comments, name, options, custom

    def offers(self, table: Table) -> list[Offer]:
        """Returns at least one offer, or raises Unreadable with the reason why there is none."""
        grids, doubt, rivals = offer_meanings(table, self.custom, self.options)
        offers, failures = self._of_each(table, grids)
        if rivals and not doubt and not any(fewest_moves(offer.reading.level) for offer in offers):
            others = [offer for offer in self._of_each(table, list(rivals))[0] if fewest_moves(offer.reading.level)]
            offers, doubt = offers + others, in_doubt() if others else None
        if not offers:
            raise Unreadable(table.doubt) if table.doubt else failures[0]
        fitting = [offer for offer in offers if not offer.ignores_the_file]
        if table.ends and len(fitting) == 1 < len(offers) and fewest_moves(fitting[0].reading.level):
            return [fitting[0]._replace(doubt=table.doubt or fitting[0].doubt)]  # the file's own ends settle it
        doubt = table.doubt or doubt
        offers = [each for offer in offers for each in self._with_diagonals(offer, bool(doubt or offer.doubt))]
        if doubt:
            return [offer._replace(doubt=doubt) for offer in offers]
        return [offer if _needs_its_legend(offer) else offer._replace(legend="") for offer in offers]

    def _with_diagonals(self, offer: Offer, is_asking: bool) -> list[Offer]:
        """Also offers 8 moves, if the maze has a route only with diagonals.

        Many textbooks' matrices are meant for 8 moves and do not say so. Other mazes get this offer only if Clew is
        asking a question anyway.
        """
        if self.options.moves or self.options.unfinished or not (is_asking or offer.reading.format == "matrix"):
            return [offer]
        if not (route := only_diagonal_route(offer.reading.level)):
            return [offer]
        diagonal = copy(offer.reading)
        diagonal.level = route.level
        offer = offer._replace(doubt=offer.doubt or Fault(_("this maze has a route only with diagonal moves")))
        return [offer._replace(moves=4), offer._replace(reading=diagonal, moves=8)]

    def _of_each(self, table: Table, grids: list[Grid]) -> tuple[list[Offer], list[Unreadable]]:
        offers: list[Offer] = []
        failures = []
        for grid in grids:
            try:
                offers += list(self._of_grid(table, grid))
            except Unreadable as failure:
                failures.append(failure)
        return offers, failures

    def _of_grid(self, table: Table, grid: Grid) -> Iterator[Offer]:
        form, options = table.format or grid.legend.format, self.options
        level = apply_options(self._level(table, grid, form), options)
        legend = self.custom.describe(grid.legend, grid.used)
        notes = table.notes
        if not table.format and grid.legend != CLEW:
            notes = [_(LEGEND_NOTES.get(form, N_("a grid with {legend}")), legend=legend), *notes]
        offers = offer_ends(level, table, form)
        if options.unfinished and form != "matrix" and (form == "clew" or offers[0].doubt):
            offers = [EndOffer(level)]
        for ends in offers:
            if not options.unfinished and (faults := _tile_faults(ends.level, grid, b"SE" * bool(ends.doubt))):
                raise Unreadable(*faults)
            said = [*notes, ends.note] if ends.note else notes
            if said and not table.format and grid.legend == CLEW:
                said = [_("a Clew level"), *said]
            note = _("read as {description}", description=listed(said)) if said else ""
            reading = Reading(ends.level, self.name, grid.locate, form, note)
            reading.comment_lines = {comment.text: comment.number for comment in self.comments}
            guessed = bytes(end for end in (START, EXIT) if ends.doubt and end not in level.features)
            flag = "clew" if grid.legend == CLEW else self._selecting(grid)
            yield Offer(reading, ends.doubt, None, flag, guessed, ends.ignores_the_file)

    def _selecting(self, grid: Grid) -> str:
        """Returns the --legend text that selects this grid. It names a wall and a floor even if the grid has none."""
        return self.custom.describe(grid.legend, grid.used + grid.legend.wall[:1] + grid.legend.floor[:1])

    def _level(self, table: Table, grid: Grid, form: str) -> Level:
        row_lines = [row.line for row in grid.rows] if self.comments else []
        placed = tuple((bisect(row_lines, comment.number), comment.text) for comment in self.comments)
        level = Level(grid.level.rows, grid.level.cols, grid.level.tiles, placed) if placed else grid.level
        problems = find_problems(level) if placed else []
        faults = [
            Fault(each.message, self.comments[each.comment].number) for each in problems if each.comment is not None
        ]
        for setting, value in table.settings.items():
            if setting not in level.settings:
                level = level.with_setting(setting, value)
        if grid.faults or faults:  # the cells may not be where the flags expect them
            excused = (b"S" if self.options.start else b"") + (b"E" if self.options.exits else b"")
            faults += _tile_faults(level, grid, b"SE" if form != "clew" else excused)
            in_rows = grid.faults[len(table.faults) :]
            faults = (in_rows if len(in_rows) > FEW_SLIPS else grid.faults) + faults
            raise Unreadable(*sorted(faults, key=lambda fault: (fault.line is None, fault.line)))
        return level


def _needs_its_legend(offer: Offer) -> bool:
    """Whether the offer's flags must include --legend. Ends on a 1, or diagonal moves, can put the wall in doubt."""
    return offer.legend.startswith("wall=0 floor=1") or (offer.moves == 8 and offer.reading.format == "matrix")


def _tile_faults(level: Level, grid: Grid, excused: bytes) -> list[Fault]:
    """Returns the faults in the level's tiles. A missing end is not reported if it is in `excused`."""
    for end in excused:
        if end not in level.features:  # add the missing end in an extra row, just for this check
            level = level.with_grid(level.rows + 1, level.cols, level.tiles + bytes([end] + [WALL] * (level.cols - 1)))
    return [_fault(problem, grid) for problem in find_problems(level) if problem.comment is None]


def _fault(problem: Problem, grid: Grid) -> Fault:
    places = [grid.locate(cell) for cell in problem.cells]
    if len(places) < 2:
        return Fault(problem.message, *(places[0] if places else ()))
    names = [f"{line}:{column}" for line, column in places]
    all_names = both(listed(names[:-1]), names[-1])
    return Fault(_("{problem}: at {places}", problem=problem.message, places=all_names), *places[1])
