"""The side panel of a run: its stack or queue, and its pseudocode."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pygame import Rect

from game.base.words import cost_text
from game.maze.directions import LETTERS
from game.maze.level import Cell
from game.maze.states import BLOCKED, coins_held, keys_held, plain_cost
from game.runs.reasons import shade
from game.runs.replay import FrontierReplay
from game.runs.run import Run
from game.solvers.backtrack import Backtracker
from game.solvers.explore import Cheapest, Explorer
from game.solvers.pseudocode import LISTINGS, step_kind
from game.solvers.storage.marks import MARKED
from game.view.painter import Painter, take
from game.view.sprites import text_width
from game.view.widgets import Ui

WIDTH = 272
ROW = 27
CODE_LINE = 19


class Entry(NamedTuple):
    state: int
    detail: str


def entries(run: Run, skip: int) -> Iterator[Entry]:
    """From the one that is next to leave."""
    search = run.search
    if isinstance(search, Backtracker):
        for index in range(search.size - 1 - skip, -1, -1):
            state, tried = search.stack[index], search.tried[index]
            if run.plan.algorithm == "textbook":
                yield Entry(state, f"di = {tried - 1}")
            elif run.plan.algorithm == "tape":
                yield Entry(state, "")
            elif index == search.size - 1 and len(search.order) <= 5:
                yield Entry(state, " ".join(_side(search, place) for place in range(len(search.order))))
            else:
                yield Entry(
                    state,
                    f"{'tried' if index == search.size - 1 else 'went'} {LETTERS[search.order[tried - 1]]}"
                    * bool(tried),
                )
    elif isinstance(search, Explorer | FrontierReplay):
        for state, cost, estimate in islice(search.waiting(), skip, None):
            figures = [cost, estimate][: 1 + search.aimed] if isinstance(search, Cheapest) else []
            detail = " + ".join(cost_text(plain_cost(units)) for units in figures)
            yield Entry(state, f"cost {detail}" if len(figures) == 1 else detail)


def _side(search: Backtracker, place: int) -> str:
    """A direction of the top cell: # if it is blocked, · if it is marked."""
    neighbour = search.rules.neighbour(search.current, search.order[place])
    sign = "#" if neighbour == BLOCKED else "·" if shade(search, neighbour) >= MARKED else " "
    return LETTERS[search.order[place]] + sign


def draw_side_panel(ui: Ui, rect: Rect, run: Run, skip: int = 0, hide_sides: bool = False) -> Cell | None:
    """Gives the cell of the entry that the pointer is on."""
    painter = ui.painter
    listing = LISTINGS[run.plan.algorithm]
    _draw_code(painter, take(rect, "bottom", painter.px(CODE_LINE) * len(listing) + painter.px(18), painter.px(8)), run)
    painter.panel(rect)
    theme, search, rules = painter.theme, run.search, run.search.rules
    inside = rect.inflate(-painter.px(20), -painter.px(14))
    heading = take(inside, "top", painter.px(24), painter.px(3)).inflate(-painter.px(8), 0)
    painter.text(run.plan.container.upper(), heading, painter.type(13, bold=True), theme.dim)
    end = "top" if run.plan.container == "stack" else "next"
    painter.text(f"{end} first", heading, painter.type(13), theme.dim, "right")
    if not search.size:
        painter.text("empty", inside, painter.type(17), theme.dim, "centre")
        return None
    room = max(1, inside.h // painter.px(ROW))
    skip = max(0, min(skip, search.size - room))
    shown = list(islice(entries(run, skip), room if search.size - skip <= room else max(1, room - 1)))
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
        detail = "" if hide_sides and is_top and run.plan.algorithm != "textbook" else entry.detail
        painter.text(detail, row, painter.type(13, mono=True), theme.on_accent if is_top else theme.dim, "right")
    if (more := search.size - skip - len(shown)) and inside.h >= painter.px(ROW):
        text = f"{more:,} more" + (f", and {skip:,} above" if skip else "")
        painter.text(text, take(inside, "top", painter.px(ROW)), painter.type(14), theme.dim, "centre")
    return pointed


def _draw_code(painter: Painter, rect: Rect, run: Run) -> None:
    theme, kind = painter.theme, step_kind(run.search)
    painter.panel(rect)
    inside = rect.inflate(-painter.px(16), -painter.px(18))
    for text, lit_by in LISTINGS[run.plan.algorithm]:
        row = take(inside, "top", painter.px(CODE_LINE))
        is_lit = lit_by == kind
        if is_lit:
            painter.box(row, theme.accent_soft, 5)
            painter.icon("play", (row.x + painter.px(8), row.centery), theme.accent, 11)
        take(row, "left", painter.px(18 + 6 * (len(text) - len(text.lstrip()))))
        painter.text(text.lstrip(), row, painter.type(14), theme.text if is_lit else theme.dim)
