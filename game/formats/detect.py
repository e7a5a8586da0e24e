"""Works out how an untidy or foreign file is written, and reads it that way or says why it cannot."""

import re
from bisect import bisect
from functools import partial
from itertools import islice, pairwise

from game.formats import cells, code, drawn, matrix, movingai, wall_digit
from game.formats.blocks import tidy_rows
from game.formats.ends import apply_options, with_ends
from game.formats.grid import UNKNOWN_TILE, Grid, Line, Row
from game.formats.legends import CLEW, PACMAN, CustomLegend, choose_legend
from game.formats.margins import END_NAME, Margins
from game.formats.plain import is_declared, is_plainly_clew, tile_like_a_wall
from game.formats.source import Fault, Options, Reading, Unreadable, both, unreadable
from game.maze.level import Level, parse_setting
from game.maze.problems import Problem, find_problems
from game.maze.tiles import EXIT, FLOOR, START, WALL, tile_name
from game.text import N_, _, ngettext

MAX_LINES = 1_000_000  # a tidy Clew level may have more
# What word processors and web pages put in: odd spaces, invisible marks, and an old end-of-file mark.
INVISIBLE = str.maketrans(dict.fromkeys("\xa0\u2007\u202f", " ") | dict.fromkeys("\ufeff\u200b\ufe0f\x1a"))
SOFT_BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
LEGEND_ADVICE = N_(
    "unknown tile {tile!r}; if the file has its own characters, name its wall, floor, start and exit with --legend"
)
LEGEND_NOTES = {"matrix": N_("a matrix with {legend}"), "pacman": N_("a Pacman layout with {legend}")}


def read_any(text: str, name: str, options: Options) -> Reading:
    lines, comments = _split(text)
    settings = dict(parse_setting(comment.text) for comment in comments)
    grid = Grid()
    numbers: list[Line] = []
    filled = [line for line in lines if line.text.strip()]
    if not filled:
        raise unreadable(_("there is no grid"))
    if is_declared(settings) and not options.legend:
        grid.fill([Row.typed(line).stripped() for line in filled], CLEW.tiles)
    elif movingai.is_map(filled):
        movingai.read_map(lines, grid)
    elif options.legend or not _read_as_clew(filled, grid):
        grid = Grid()
        numbers = _read_foreign(lines, grid, options)

    row_lines = [row.line for row in grid.rows] if comments else []
    placed = tuple((bisect(row_lines, number), comment) for number, comment in comments)
    level = Level(len(grid.rows), grid.cols, grid.tiles, placed)
    problems = [_fault(problem, grid, comments) for problem in find_problems(level) if problem.comment is not None]
    for setting, value in grid.settings.items():
        if setting not in settings:
            level = level.with_setting(setting, value)
    if grid.faults or problems:  # the cells may not be where the flags expect them
        excused = (b"S" if options.start else b"") + (b"E" if options.exits else b"")
        problems += _tile_faults(level, grid, b"SE" if grid.format != "clew" else excused)
        raise Unreadable(*sorted(grid.faults + problems, key=lambda fault: (fault.line is None, fault.line)))
    if grid.guesses_digits:
        doubt = wall_digit.why_in_doubt(level, options) if grid.format == "matrix" else wall_digit.ONLY_ONES
        if doubt:
            raise wall_digit.ask_which_digit(doubt, options, partial(read_any, text, name))
    return _finish(apply_options(level, options), grid, name, options, numbers)


def _finish(level: Level, grid: Grid, name: str, options: Options, numbers: list[Line]) -> Reading:
    if grid.format == "matrix":
        level = matrix.default_ends(grid, level, [] if options.start and options.exits else numbers)
    elif grid.format == "drawn" and not level.features:
        level = _ends_in_gaps(level, grid)
    note = _("read as {description}", description=", ".join(grid.notes)) if grid.notes else ""
    reading = Reading(level, name, grid.locate, grid.format, note)
    lacks_ends = START not in level.features or EXIT not in level.features
    if grid.faults:
        raise Unreadable(*grid.faults, without_ends=reading)
    if options.unfinished:
        return reading
    if lacks_ends and not grid.marks_ends:
        message = _("this maze marks no start or no exit; give them with --start ROW,COL --exit ROW,COL")
        raise Unreadable(Fault(message), without_ends=reading)
    if faults := _tile_faults(level, grid):
        raise Unreadable(*faults)
    return reading


def _split(text: str) -> tuple[list[Line], list[Line]]:
    """The lines that are not comments, and the comments without their semicolon."""
    if text.count("\n") > MAX_LINES:
        message = _(
            "past the limit of {limit:,} lines for a file that is not a tidy, playable Clew level", limit=MAX_LINES
        )
        raise unreadable(message)
    lines, comments = [], []
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        tidy = line if line.isascii() and "\x1a" not in line else line.translate(INVISIBLE)
        if not tidy.lstrip().startswith(";"):
            # A form feed or a word processor's line break also ends a row. Editors do not count it as a line.
            lines += [Line(number, part) for part in tidy.strip(SOFT_BREAKS).splitlines() or [""]]
        elif tidy.strip("; \t") or tidy.count(";") == 1:  # else it is an empty row of a spreadsheet
            comments.append(Line(number, line.partition(";")[2].rstrip()))
    return lines, comments


def _read_as_clew(filled: list[Line], grid: Grid) -> bool:
    """A valid Clew grid is one, whatever else it could be."""
    if filled[-1].number - filled[0].number >= len(filled) or re.search(
        "[^!-~]", filled[len(filled) // 2].text.strip()
    ):
        return False  # blank lines between the rows need a closer look
    rows = [Row.typed(line).stripped() for line in filled]
    if len({len(row.cells) for row in rows}) > 1:
        return False
    grid.fill(rows, CLEW.tiles)
    has_dots_or_no_indent = FLOOR in grid.tiles or len({row.place(0)[1] for row in rows}) == 1
    return not grid.faults and has_dots_or_no_indent and is_plainly_clew(Level(len(rows), grid.cols, grid.tiles))


def _read_foreign(lines: list[Line], grid: Grid, options: Options) -> list[Line]:
    """Fills the grid, and gives the lines around it that may hold coordinates."""
    custom = CustomLegend(options.legend or "")
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    lines[filled[0] : filled[-1] + 1] = code.without_long_quotes(lines[filled[0] : filled[-1] + 1])
    if pasted := code.code_rows(lines, custom):
        rows, numbers = pasted
        if all(row.cells[1::2].isspace() for row in rows) and not any(" " in row.cells[::2] for row in rows):
            rows = [cells.split_row(row.cells, " ", row.place, custom) for row in rows]
        _read_rows(rows, grid, custom)
        grid.notes = [*(grid.notes or [_("a Clew level")]), _("from source code")]
        return numbers

    margins = Margins(lines, custom)
    body = margins.body
    if not body:
        raise unreadable(_("there is no grid, only text"), lines[filled[0]].number)
    _refuse_text_within(body, margins)
    if drawn.is_drawn(body):
        _read_rows(drawn.drawn_rows(body), grid, CustomLegend())
        grid.format, grid.marks_ends = "drawn", False
        grid.notes[:] = [_("a maze drawn with thin walls, as {rows}x{cols} tiles", rows=len(grid.rows), cols=grid.cols)]
    elif separator := cells.find_separator(body, custom):
        _read_rows(
            [cells.split_row(line.text, separator, Row.typed(line).place, custom) for line in body], grid, custom
        )
        grid.notes.append(_("with cells split by {separators}", separators=_(cells.SEPARATORS[separator])))
    elif " " not in custom.roles.get("floor", "") and cells.is_spread(body):
        _read_rows(list(map(cells.spread_row, body)), grid, custom)
        grid.notes.append(_("with a space between cells"))
    else:
        _read_rows(list(map(Row.typed, _with_rows_of_spaces(body, lines))), grid, custom)

    if grid.format == "clew" and not grid.faults:
        _refuse_doubtful_tiles(grid, margins)
    sizes = [(len(grid.rows), grid.cols), (len(grid.rows) // 2, grid.cols // 2)][: 1 + (grid.format == "drawn")]
    numbers = margins.check_size(grid, sizes, grid.format == "matrix" and bool(options.start and options.exits))
    if margins.title:
        grid.settings["title"] = margins.title
        grid.notes.append(_("with the title {title!r}", title=margins.title))
    if skipped := len(margins.prose) - bool(margins.title) + len(numbers) + len(margins.rules_like_rows):
        grid.notes.append(ngettext("leaving out {count:,} other line", "leaving out {count:,} other lines", skipped))
    if grid.format == "clew" and grid.notes:
        grid.notes.insert(0, _("a Clew level"))
    return numbers + [line for line in margins.prose if re.search(r"\d[\s,]+\d", line.text) and _names_an_end(line)]


def _refuse_doubtful_tiles(grid: Grid, margins: Margins) -> None:
    level = Level(len(grid.rows), grid.cols, grid.tiles)
    for line in margins.rules_like_rows:
        beside = level.row(0 if line.number < grid.rows[0].line else level.rows - 1)
        if beside.strip(b"#"):  # behind a wall it would change no route
            message = _(
                "this line may be a row of ice, or only decoration; "
                "if it is ice, add the line '; format: clew' at the top, and if not, remove it"
            )
            raise unreadable(message, line.number)
    if glyph := tile_like_a_wall(level):
        message = _(
            "'{glyph}' goes all round this maze, so it may be the wall; if it is, give --legend \"wall={glyph}\", "
            "and if it is Clew's tile ({tile}), add the line '; format: clew' at the top",
            glyph=glyph,
            tile=tile_name(ord(glyph)),
        )
        raise unreadable(message, grid.rows[0].line)


def _names_an_end(line: Line) -> bool:
    return bool(re.search("[:=(]", line.text) or END_NAME.search(line.text))


def _with_rows_of_spaces(body: list[Line], lines: list[Line]) -> list[Line]:
    """The body with the lines of spaces next to it, which are rows where space is the floor."""
    first, end = lines.index(body[0]), lines.index(body[-1]) + 1
    while first > 0 and lines[first - 1].text.isspace():
        first -= 1
    while end < len(lines) and lines[end].text.isspace():
        end += 1
    return lines[first:end]


def _refuse_text_within(body: list[Line], margins: Margins) -> None:
    for above, line in pairwise(body):
        is_heading = not above.text.strip() or len(line.text.strip()) != margins.width
        if is_heading and (
            margins.is_prose(line.text)
            or (margins.words < 2 and " " in line.text.strip() and margins.is_numbers(line.text))
        ):
            raise unreadable(_("this line stands between rows: a file holds one maze, not several"), line.number)


def _read_rows(rows: list[Row], grid: Grid, custom: CustomLegend) -> None:
    text = "".join(row.cells.strip() for row in rows)
    if not text:
        raise unreadable(_("there is no grid"))
    legend = choose_legend(text, custom)
    has_spaces = any(row.cells.startswith(" ") for row in rows) or len({len(row.cells.strip()) for row in rows}) > 1
    if legend.floor == "." and not custom.roles and "." not in text and has_spaces:
        legend = choose_legend(text + "  ", custom)  # the only floor is at the ends of the rows
    grid.format = legend.format
    is_own = legend == CLEW and ("#" in text or "." in text)
    strange = len(text) - sum(map(text.count, legend.glyphs))
    grid.fill(tidy_rows(rows, legend), legend.tiles, UNKNOWN_TILE if is_own and strange < 3 else LEGEND_ADVICE)
    if legend == PACMAN and (food := grid.tiles.count(EXIT)) > 1:
        second = divmod(grid.tiles.index(EXIT, grid.tiles.index(EXIT) + 1), grid.cols)
        message = _(
            "this Pacman layout has {count} pieces of food; Clew reads one with a single piece, as the exit", count=food
        )
        grid.faults.append(Fault(message, *grid.locate(second)))
    if not custom.roles.keys() & {"wall", "floor"}:
        grid.guesses_digits = legend.format == "matrix" or set(text) - set(legend.start + legend.exit) == {"1"}
    if legend != CLEW:
        note = LEGEND_NOTES.get(legend.format, N_("a grid with {legend}"))
        spaces = " " if " " in legend.floor else ""
        grid.notes.append(_(note, legend=custom.describe(legend, text + spaces)))


def _ends_in_gaps(level: Level, grid: Grid) -> Level:
    """A drawn maze with no letters is entered and left by the two gaps in its outer wall."""
    edge = [(row, col) for row in (0, level.rows - 1) for col in range(level.cols)]
    edge += [(row, col) for row in range(1, level.rows - 1) for col in (0, level.cols - 1)]
    gaps = sorted(islice((cell for cell in edge if level.tile(cell) == FLOOR), 3))
    if len(gaps) != 2:
        return level
    grid.notes.append(_("from the gap at {start} to the gap at {exit}", start=gaps[0], exit=gaps[1]))
    return with_ends(level, gaps[0], (gaps[1],))


def _tile_faults(level: Level, grid: Grid, excused: bytes = b"") -> list[Fault]:
    """`excused` are the ends whose absence is not worth a message."""
    for end in excused:
        if end not in level.features:  # lend it one, in a row of its own
            level = level.with_grid(level.rows + 1, level.cols, level.tiles + bytes([end] + [WALL] * (level.cols - 1)))
    return [_fault(problem, grid, []) for problem in find_problems(level) if problem.comment is None]


def _fault(problem: Problem, grid: Grid, comments: list[Line]) -> Fault:
    if problem.comment is not None:
        return Fault(problem.message, comments[problem.comment].number)
    places = [grid.locate(cell) for cell in problem.cells]
    if len(places) < 2:
        return Fault(problem.message, *(places[0] if places else ()))
    names = [f"{line}:{column}" for line, column in places]
    listed = both(", ".join(names[:-1]), names[-1])
    return Fault(_("{problem}: at {places}", problem=problem.message, places=listed), *places[1])
