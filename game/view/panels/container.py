"""The side panel of a run: its stack or queue, and its pseudocode."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pygame import Rect

from game.base.words import cost_text
from game.maze.directions import LETTERS
from game.maze.level import Cell
from game.maze.states import BLOCKED, coins_held, keys_held, plain_cost
from game.runs.run import Run
from game.runs.steps import line_lit
from game.solvers.search import CHEAPEST, NEWEST, Search
from game.solvers.solver import NONE
from game.text import _
from game.view.painter import Painter, take
from game.view.sprites import text_width
from game.view.widgets import Ui

WIDTH = 272
ROW = 27
CODE_LINE = 19
MOST_SIDES = 5  # that fit in a row


class Row(NamedTuple):
    state: int
    detail: str


def rows(search: Search, skip: int) -> Iterator[Row]:
    """From the entry that is next to leave."""
    for index, (state, di, cost, estimate) in enumerate(search.entries(skip), skip):
        if not search.solver.follows_order:
            yield Row(state, "")
        elif search.is_path:
            yield Row(state, _progress(search, di, is_top=index == 0))
        elif search.estimates:
            yield Row(state, f"{cost_text(plain_cost(cost))} + {cost_text(plain_cost(estimate))}")
        else:
            yield Row(
                state, _("cost {cost}", cost=cost_text(plain_cost(cost))) if search.pops_first == CHEAPEST else ""
            )


def _progress(search: Search, di: int, is_top: bool) -> str:
    """How far an entry of a backtracker's stack has got through the directions."""
    if search.frees:
        return f"di = {di}"
    if is_top and search.maze.directions <= MOST_SIDES:
        return " ".join(_side(search, place) for place in range(search.maze.directions))
    if di < 0:
        return ""
    letter = LETTERS[search.maze.order[di]]
    return _("tried {direction}", direction=letter) if is_top else _("went {direction}", direction=letter)


def _side(search: Search, di: int) -> str:
    """A direction of the top cell: # if it is blocked, · if it is marked."""
    direction = search.maze.order[di]
    if search.rules.neighbour(search.current, direction) == BLOCKED:
        return LETTERS[direction] + "#"
    return LETTERS[direction] + ("·" if search.maze.unmarked(search.current, di) == NONE else " ")


def draw_side_panel(ui: Ui, rect: Rect, run: Run, skip: int = 0, hide_sides: bool = False) -> Cell | None:
    """Gives the cell of the entry that the pointer is on."""
    painter = ui.painter
    listing = run.search.solver.pseudocode
    _draw_code(painter, take(rect, "bottom", painter.px(CODE_LINE) * len(listing) + painter.px(18), painter.px(8)), run)
    painter.panel(rect)
    theme, search, rules = painter.theme, run.search, run.search.rules
    inside = rect.inflate(-painter.px(20), -painter.px(14))
    heading = take(inside, "top", painter.px(24), painter.px(3)).inflate(-painter.px(8), 0)
    painter.text(_(search.container_name).upper(), heading, painter.type(13, bold=True), theme.dim)
    order = _("top first") if search.pops_first == NEWEST else _("next first")
    painter.text(order, heading, painter.type(13), theme.dim, "right")
    if not search.size:
        painter.text(_("empty"), inside, painter.type(17), theme.dim, "centre")
        return None
    room = max(1, inside.h // painter.px(ROW))
    skip = max(0, min(skip, search.size - room))
    shown = list(islice(rows(search, skip), room if search.size - skip <= room else max(1, room - 1)))
    pointed = None
    for index, entry in enumerate(shown, skip):
        row = take(inside, "top", painter.px(ROW))
        is_top, is_pointed = index == 0, ui.points_at(row)
        pointed = rules.cell(entry.state) if is_pointed else pointed
        fill = theme.accent if is_top else theme.hover if is_pointed else theme.raised
        painter.box(row.inflate(0, -painter.px(3)), fill, 6)
        row.inflate_ip(-painter.px(16), 0)
        held = rules.held(entry.state)
        carried = keys_held(held) + (f"${coins_held(held)}" if coins_held(held) else "")
        name = f"{rules.cell(entry.state)} {carried}".rstrip()
        style = painter.type(15, mono=True)
        painter.text(
            name,
            take(row, "left", min(row.w, text_width(name, style))),
            style,
            theme.on_accent if is_top else theme.text,
        )
        detail = "" if hide_sides and is_top and not search.frees else entry.detail
        painter.text(detail, row, painter.type(13, mono=True), theme.on_accent if is_top else theme.dim, "right")
    if (more := search.size - skip - len(shown)) and inside.h >= painter.px(ROW):
        text = _("{more:,} more, and {above:,} above", more=more, above=skip) if skip else _("{more:,} more", more=more)
        painter.text(text, take(inside, "top", painter.px(ROW)), painter.type(14), theme.dim, "centre")
    return pointed


def _draw_code(painter: Painter, rect: Rect, run: Run) -> None:
    theme, kind = painter.theme, line_lit(run.search)
    painter.panel(rect)
    inside = rect.inflate(-painter.px(16), -painter.px(18))
    for indent, text, lit_by in run.search.solver.pseudocode:
        row = take(inside, "top", painter.px(CODE_LINE))
        is_lit = kind is not None and lit_by == kind
        if is_lit:
            painter.box(row, theme.accent_soft, 5)
            painter.icon("play", (row.x + painter.px(8), row.centery), theme.accent, 11)
        take(row, "left", painter.px(18 + 12 * indent))
        painter.text(_(text), row, painter.type(14), theme.text if is_lit else theme.dim)
