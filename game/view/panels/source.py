"""A student's own source, with the line that took the step lit, and its variables under it."""

from functools import cache, lru_cache, partial

from pygame import Rect

from game.base.words import columns
from game.maze.level import Level
from game.runs.listing import Listing, Moment
from game.runs.run import Run
from game.text import _
from game.view.painter import Painter, take
from game.view.panels.container import HEADING
from game.view.panels.source_rows import SourceRow, SourceRows, shown_line
from game.view.panels.syntax import Syntax
from game.view.sprites import Type, text_width

NARROWEST, WIDEST = 370, 620
STACK = 156  # the width of the stack or queue beside it
ROOMY = 520  # the width from which the text is a size larger
TEXT = 12
LINE = 18
VARIABLE = 21
MOST_VARIABLE_ROWS = 6


def take_for_source(painter: Painter, body: Rect, level: Level) -> tuple[Rect, Rect]:
    """The places of the container and of the source, which takes what the board leaves empty."""
    spare = body.w - body.h * level.cols // level.rows - painter.px(STACK + 18)
    width = min(max(spare, painter.px(NARROWEST), body.w * 42 // 100), painter.px(WIDEST), body.w // 2)
    source = take(body, "right", width, painter.px(8))
    return take(body, "right", min(painter.px(STACK), body.w * 45 // 100), painter.px(10)), source


class ShownFile:
    """One of a program's files, wrapped and coloured when it is first shown."""

    def __init__(self, listing: Listing, index: int) -> None:
        self.name, self.lines = listing.files[index]
        self.stepped = sorted({moment.line for moment in listing.moments if moment.file == index and self.has(moment)})
        self.syntax = Syntax(self.name, [shown_line(line) for line in self.lines])
        self.rows = lru_cache(maxsize=1)(partial(SourceRows, self.lines, self.stepped))

    def has(self, moment: Moment) -> bool:
        return 0 < moment.line <= len(self.lines)


class SourcePanel:
    """What it shows depends only on the step, so it is the same however the step was reached.

    With no run, it shows where the program stopped.
    """

    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self._file = cache(partial(ShownFile, listing))
        shown = {moment.variables for moment in (*listing.moments, listing.stop) if moment}
        self._most_variables = max(map(len, shown), default=0)
        self._longest_variable = max((columns(name + value) for name, value in set().union(*shown)), default=0)
        self._size: tuple[int, int] | None = None  # in columns and rows, as it was last drawn
        self._scroll = 0

    def _moments(self, run: Run | None) -> tuple[Moment, Moment | None]:
        """Where the program stands, and where it stood before."""
        listing, step = self.listing, run.step if run else 0
        if listing.stop and (not run or run.at_end):
            return listing.stop, listing.after(step)
        not_begun = Moment(0, file=listing.moments[0].file if listing.moments else 0)
        return listing.after(step) or not_begun, listing.after(step - 1)

    def _rows(self, moment: Moment, size: tuple[int, int], scroll: int) -> tuple[list[SourceRow], int]:
        file = self._file(moment.file)
        return file.rows(*size).around(moment.line if file.has(moment) else next(iter(file.stepped), 1), scroll)

    def scroll(self, run: Run | None, rows: int) -> None:
        if self._size:
            self._scroll = self._rows(self._moments(run)[0], self._size, self._scroll + rows)[1]

    def come_back(self) -> None:
        """Scrolls back to the highlighted line."""
        self._scroll = 0

    def draw(self, painter: Painter, rect: Rect, run: Run | None) -> None:
        moment, before = self._moments(run)
        file, is_fault = self._file(moment.file), moment is self.listing.stop
        painter.panel(rect)
        inside = rect.inflate(-painter.px(16), -painter.px(14))
        _draw_heading(painter, take(inside, "top", painter.px(HEADING), painter.px(3)), file, moment, is_fault)
        style = painter.type(TEXT + (rect.w >= painter.px(ROOMY)), mono=True)
        if self._most_variables:
            self._draw_variables(painter, inside, style, moment, before)
        column = text_width("0" * 100, style) / 100
        gutter = painter.px(17) + round(column * len(str(len(file.lines))))
        self._size = max(8, int((inside.w - gutter - painter.px(12)) / column)), max(1, inside.h // painter.px(LINE))
        rows = self._rows(moment, self._size, self._scroll)[0]
        if lit := [index for index, row in enumerate(rows) if row.line == moment.line]:
            _draw_light(painter, inside, lit, is_fault)
        for row in rows:
            place = take(inside, "top", painter.px(LINE))
            number = take(place, "left", gutter, painter.px(8) + round(column * row.indent))
            if not row.part:
                colour = painter.theme.text if row.line == moment.line else painter.theme.dim
                painter.text(str(row.line), number, style, colour, "right")
            for offset, piece, role in file.syntax.pieces(row.line, row.start, row.text):
                left = text_width(row.text[:offset], style)
                painter.text(piece, place.move(left, 0), style, painter.theme.code.get(role))

    def _draw_variables(
        self, painter: Painter, inside: Rect, style: Type, moment: Moment, before: Moment | None
    ) -> None:
        """Reserves space for the step with the most variables, so that the source above stays still."""
        theme = painter.theme
        width = text_width("0" * min(80, self._longest_variable + len(" = ")), style) + painter.px(16)
        across = max(inside.w // width, -(-self._most_variables // MOST_VARIABLE_ROWS))
        down = -(-self._most_variables // across)
        area = take(inside, "bottom", down * painter.px(VARIABLE), painter.px(5))
        painter.box(take(inside, "bottom", max(1, painter.px(1)), painter.px(3)), theme.edge)
        for index, (name, value) in enumerate(moment.variables):
            place = Rect(area.topleft, (area.w // across, painter.px(VARIABLE)))
            place.move_ip(index % across * place.w, index // across * place.h)
            has_changed = before is not None and (name, value) not in before.variables
            if has_changed:
                painter.box(place.inflate(-painter.px(3), -painter.px(2)), theme.accent_soft, 5, theme.accent)
            text = f"{name} = {value}"
            painter.text(text, place.inflate(-painter.px(12), 0), style._replace(bold=has_changed))


def _draw_heading(painter: Painter, row: Rect, file: ShownFile, moment: Moment, is_fault: bool) -> None:
    theme, row = painter.theme, row.inflate(-painter.px(12), 0)
    if file.has(moment):
        where = _("stopped at line {line}", line=moment.line) if is_fault else _("line {line}", line=moment.line)
        used = painter.text(where, row, painter.type(13), theme.bad if is_fault else theme.dim, "right")
        take(row, "right", used.w, painter.px(8))
    painter.icon("file", take(row, "left", painter.px(16), painter.px(5)).center, theme.dim, 16)
    painter.text(file.name, row, painter.type(13, bold=True))


def _draw_light(painter: Painter, inside: Rect, rows: list[int], is_fault: bool) -> None:
    theme, height = painter.theme, painter.px(LINE)
    place = Rect(inside.x, inside.y + rows[0] * height, inside.w, len(rows) * height)
    centre = place.x + painter.px(8), place.y + height // 2
    if is_fault:
        painter.box(place, theme.raised, 5, theme.bad)
        painter.icon("warning", centre, theme.bad, 12)
    else:
        painter.box(place, theme.accent_soft, 5)
        painter.icon("play", centre, theme.accent, 11)
