"""A student's own source, with the line that took the step lit, and its variables under it."""

from pygame import Rect

from game.base.words import columns
from game.maze.level import Level
from game.runs.listing import Listing, Moment
from game.runs.run import Run
from game.text import _
from game.view.painter import Painter, take
from game.view.panels.container import HEADING
from game.view.panels.source_rows import SourceRow, SourceRows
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


class SourcePanel:
    """What it shows depends only on the step, so it is the same however the step was reached."""

    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self._stepped = sorted({moment.line for moment in listing.moments if self._is_known(moment)})
        shown = {moment.variables for moment in (*listing.moments, listing.stop) if moment}
        self._most_variables = max(map(len, shown), default=0)
        self._longest_variable = max((columns(name + value) for name, value in set().union(*shown)), default=0)
        self._rows: SourceRows | None = None
        self._size = 0, 0
        self._scroll = 0

    def _is_known(self, moment: Moment) -> bool:
        return 0 < moment.line <= len(self.listing.lines)

    def _moments(self, run: Run) -> tuple[Moment, Moment | None]:
        """Where the program stands, and where it stood before."""
        listing = self.listing
        if run.at_end and listing.stop:
            return listing.stop, listing.after(run.step)
        return listing.after(run.step) or Moment(0), listing.after(run.step - 1)

    def _shown(self, rows: SourceRows, run: Run, scroll: int) -> tuple[list[SourceRow], int]:
        moment = self._moments(run)[0]
        return rows.around(moment.line if self._is_known(moment) else next(iter(self._stepped), 1), scroll)

    def scroll(self, run: Run, rows: int) -> None:
        if self._rows:
            self._scroll = self._shown(self._rows, run, self._scroll + rows)[1]

    def come_back(self) -> None:
        """Scrolls back to the highlighted line."""
        self._scroll = 0

    def draw(self, painter: Painter, rect: Rect, run: Run) -> None:
        moment, before = self._moments(run)
        is_fault = moment is self.listing.stop
        painter.panel(rect)
        inside = rect.inflate(-painter.px(16), -painter.px(14))
        self._draw_heading(painter, take(inside, "top", painter.px(HEADING), painter.px(3)), moment, is_fault)
        style = painter.type(TEXT + (rect.w >= painter.px(ROOMY)), mono=True)
        if self._most_variables:
            self._draw_variables(painter, inside, style, moment, before)
        column = text_width("0" * 100, style) / 100
        gutter = painter.px(17) + round(column * len(str(len(self.listing.lines))))
        size = max(8, int((inside.w - gutter - painter.px(12)) / column)), max(1, inside.h // painter.px(LINE))
        if not self._rows or size != self._size:
            self._rows, self._size = SourceRows(self.listing.lines, self._stepped, *size), size
        rows = self._shown(self._rows, run, self._scroll)[0]
        if lit := [index for index, row in enumerate(rows) if row.line == moment.line]:
            _draw_light(painter, inside, lit, is_fault)
        for row in rows:
            place = take(inside, "top", painter.px(LINE))
            number = take(place, "left", gutter, painter.px(8) + round(column * row.indent))
            if not row.part:
                colour = painter.theme.text if row.line == moment.line else painter.theme.dim
                painter.text(str(row.line), number, style, colour, "right")
            painter.text(row.text, place, style)

    def _draw_heading(self, painter: Painter, row: Rect, moment: Moment, is_fault: bool) -> None:
        theme, row = painter.theme, row.inflate(-painter.px(12), 0)
        if self._is_known(moment):
            where = _("stopped at line {line}", line=moment.line) if is_fault else _("line {line}", line=moment.line)
            used = painter.text(where, row, painter.type(13), theme.bad if is_fault else theme.dim, "right")
            take(row, "right", used.w, painter.px(8))
        painter.text(self.listing.name, row, painter.type(13, bold=True), theme.dim)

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
