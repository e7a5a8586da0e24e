"""A backtracker's run as recursion: a call for each entry of the stack, and the code that would make those calls."""

from itertools import islice

from pygame import Rect

from game.maze.initials import initial
from game.maze.level import Cell
from game.runs.run import Run
from game.runs.steps import line_lit
from game.solvers.search import NEWEST, Search
from game.solvers.solver import FAILED, FOUND, POP, PUSH, START, Pseudocode
from game.text import N_, _
from game.view.painter import take
from game.view.panels import container
from game.view.panels.notes import draw_note
from game.view.sprites import text_width
from game.view.widgets import Ui

MOST_NUMBERED = 300  # calls, from the innermost


def recursive_code(run: Run) -> Pseudocode:
    search, is_many = run.search, run.plan.goal != "first"
    loop, leave = N_("for each unmarked neighbour:"), N_("return false")
    if not search.solver.follows_order:
        loop = N_("for each neighbour it chooses:")
    elif search.frees:
        loop, leave = N_("for each free neighbour:"), N_("free the cell; return false")
    if is_many:
        leave = N_("free the cell; return") if search.frees else N_("return")
        leave = N_("free it if it helped; return") if run.plan.goal == "paths" else leave
    return (
        (0, N_("solve(cell):"), START),
        (1, N_("block the cell") if search.frees and search.solver.follows_order else N_("mark the cell"), None),
        (1, N_("if it is an exit: note path") if is_many else N_("if it is an exit: return true"), FOUND),
        (1, loop, None),
        (2, N_("solve(it)") if is_many else N_("if solve(it): return true"), PUSH),
        (1, leave, POP),
    )


def draw_recursion(ui: Ui, rect: Rect, run: Run, skip: int, hide_sides: bool) -> int | None:
    """Gives the state of the entry that the pointer is on."""
    painter, theme, search = ui.painter, ui.painter.theme, run.search
    if not search.is_path:
        inside = container.draw_titled(painter, rect, _("recursion"))
        draw_note(painter, inside, _why_not(search), "top", theme.text)
        return container.draw_entries(ui, inside, search, skip, hide_sides)
    listing, kind = recursive_code(run), line_lit(search)
    code = container.take_for_code(painter, rect, len(listing))
    container.draw_code(painter, code, listing, POP if kind == FAILED else kind)  # the first call returns
    inside = container.draw_titled(painter, rect, _("recursion"))
    level = search.rules.level
    style = painter.type(13 if max(level.rows, level.cols) <= 100 else 11, mono=True)
    width = text_width(_call((level.rows - 1, level.cols - 1)), style) + painter.px(15)
    if not container.badges(theme, search, search.current):  # badges need the space more than a direction does
        widest = max(text_width(initial(way), style) for way in search.maze.order)
        width = max(width, min(width + max(painter.px(22), widest + painter.px(6)), inside.w * 55 // 100))
    heading = take(inside, "top", painter.px(18)).move(painter.px(6), -painter.px(2))
    painter.text(_("calls"), take(heading, "left", width, painter.px(5)), painter.type(13), theme.dim)
    painter.text(_("stack"), heading, painter.type(13), theme.dim)

    def draw_call(row: Rect, index: int, state: int) -> None:
        frame = take(row, "left", width, painter.px(5)).inflate(0, -painter.px(3))
        painter.box(frame, None if index else theme.accent_soft, 6, theme.hover if index else theme.accent)
        frame.inflate_ip(-painter.px(14), 0)
        take(frame, "left", painter.text(_call(search.rules.cell(state)), frame, style).w, painter.px(4))
        if (di := next(search.entries(index))[1]) >= 0:  # where the call's loop stands
            painter.text(initial(search.maze.order[di]), frame, style, theme.dim, "right")

    return container.draw_entries(ui, inside, search, skip, beside=draw_call)


def _call(cell: Cell) -> str:
    return _("solve({row}, {col})", row=cell[0], col=cell[1])


def _why_not(search: Search) -> str:
    if search.pops_first == NEWEST:
        return _("No recursion makes this run: its stack holds cells that wait, not the path. Choose dfs to see one.")
    return _("No recursion makes this run: the newest call returns first, unlike a queue. Choose dfs to see one.")


def call_depths(search: Search) -> dict[Cell, str]:
    """How deep the innermost calls are, by cell. The first call is 1."""
    depths: dict[Cell, str] = {}
    for index, (state, *_rest) in enumerate(islice(search.entries(), MOST_NUMBERED) if search.is_path else ()):
        depths.setdefault(search.rules.cell(state), str(search.size - index))
    return depths
