"""The side panel of a run: its stack or queue, and its pseudocode."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pygame import Rect

from game.base.words import cost_text
from game.maze.directions import NAMES, WAIT
from game.maze.effects import SWITCHED
from game.maze.initials import initial
from game.maze.level import Level
from game.maze.states import BLOCKED, coins_held, keys_held, plain_cost
from game.maze.tiles import SWITCH
from game.runs.run import Run
from game.runs.steps import line_lit
from game.solvers.search import CHEAPEST, NEWEST, Search
from game.solvers.solver import NONE, Pseudocode
from game.text import _, listed
from game.view.art import Art, marker_art
from game.view.board.minotaur_art import minotaur_art
from game.view.board.tile_art import tile_art
from game.view.painter import Painter, line_height, take
from game.view.sprites import Type, text_width
from game.view.theme import Theme
from game.view.widgets import Hotspot, Ui

WIDTH = 272
TWO_COLUMNS = 490
NUDGE = 70  # the width that the board gives up, if that makes room for two columns
SHORT = 480  # below this height, the code would leave room for few entries
HEADING = 24
CORNER = 66
ROW = 27
CLOSE_ROW = 22
CODE_LINE = 19
MOST_SIDES = 6  # directions that fit in a row
BADGE = 20
SECOND_LINE = 19
BASE = 3  # the thickness of the line that a stack stands on
LEAST_ROWS = 8  # the legend gives way before it leaves room for fewer

Beside = Callable[[Rect, int, int], None]  # takes and fills part of a row, given the entry's index and state


class EntryRow(NamedTuple):
    state: int
    detail: str


def rows(search: Search, skip: int) -> Iterator[EntryRow]:
    """A row for each entry, starting with the one that will be popped next, after `skip` entries."""
    for index, (state, di, cost, estimate) in enumerate(search.entries(skip), skip):
        if not search.solver.follows_order:
            yield EntryRow(state, "")
        elif search.is_path:
            yield EntryRow(state, _progress(search, di, is_top=index == 0))
        elif search.estimates:
            yield EntryRow(state, f"{cost_text(plain_cost(cost))} + {cost_text(plain_cost(estimate))}")
        else:
            yield EntryRow(
                state, _("cost {cost}", cost=cost_text(plain_cost(cost))) if search.pops_first == CHEAPEST else ""
            )


def _progress(search: Search, di: int, is_top: bool) -> str:
    """How far an entry of a backtracker's stack has got through the directions."""
    if search.frees:
        return f"di = {di}"
    if is_top and shows_sides(search):
        return " ".join(_side(search, place) for place in range(search.maze.directions))
    if di < 0:
        return ""
    if search.maze.order[di] == WAIT:
        return _("tried waiting") if is_top else _("waited")
    letter = initial(search.maze.order[di])
    return _("tried {direction}", direction=letter) if is_top else _("went {direction}", direction=letter)


def shows_sides(search: Search) -> bool:
    """Whether the top entry lists its directions."""
    return search.solver.follows_order and search.is_path and not search.frees and search.maze.directions <= MOST_SIDES


def legend_parts(search: Search) -> list[str]:
    """What each of the top entry's letters means, and then what its signs do."""
    ways = search.maze.order[: search.maze.directions]
    return [*(f"{initial(way)} {_(NAMES[way])}" for way in ways), _("# blocked, · already marked")]


def _legend(search: Search, style: Type, width: int) -> list[str]:
    """The lines that say what the top entry's letters and signs mean. A letter stays on a line with its word."""
    lines: list[str] = []
    *meanings, signs = legend_parts(search)
    for meaning in meanings:
        if lines and text_width(longer := f"{lines[-1]}, {meaning}", style) <= width:
            lines[-1] = longer
        else:
            lines.append(meaning)
    return [*lines, signs]


def _draw_legend(ui: Ui, inside: Rect, search: Search) -> None:
    """Takes the top of `inside`. A short panel needs that room for a tall stack, and then the legend is only a tip."""
    painter = ui.painter
    style, width = painter.type(12), inside.w - painter.px(8)
    lines = _legend(search, style, width)
    height = len(lines) * line_height(style) + painter.px(4)
    if inside.h - height < min(search.size, LEAST_ROWS) * painter.px(ROW):
        ui.hotspot(Hotspot(inside.copy(), tip=listed(lines)))
        return
    place = take(inside, "top", height).inflate(width - inside.w, 0)
    for line in lines:
        painter.text(line, take(place, "top", line_height(style)), style, painter.theme.dim)


def _side(search: Search, di: int) -> str:
    """A direction of the top cell: # if it is blocked, · if it is marked."""
    direction = search.maze.order[di]
    if search.rules.neighbour(search.current, direction) == BLOCKED:
        return initial(direction) + "#"
    return initial(direction) + ("·" if search.maze.unmarked(search.current, di) == NONE else " ")


def badges(theme: Theme, search: Search, state: int) -> list[tuple[Art, str]]:
    """What tells a puzzle's states of one cell apart: the switch, the Minotaur's cell, and which thread it is."""
    rules, found = search.rules, []
    if SWITCH in rules.level.kinds:
        found.append((tile_art(theme, SWITCH, bool(rules.held(state) & SWITCHED)), ""))
    if cell := rules.minotaur(state):
        found.append((minotaur_art(theme), f"{cell[0]},{cell[1]}"))
    if rules.is_tight and not search.is_path:  # in a path, an entry's thread is the entries under it
        found.append((marker_art(theme, "agent"), f"#{_thread_number(search, state)}"))
    return found


def _thread_number(search: Search, state: int) -> object:
    """The rules number each set of thread cells as they meet it."""
    return next(part[1] for part in search.rules.situation(state) if isinstance(part, tuple) and part[0] == "thread")


def _draw_entry(
    painter: Painter, row: Rect, search: Search, entry: EntryRow, is_top: bool, has_two_lines: bool
) -> None:
    theme, small = painter.theme, painter.type(13, mono=True)
    row = row.inflate(-painter.px(16), 0)
    line = take(row, "top", painter.px(ROW)) if has_two_lines else row
    colour, name = theme.on_accent if is_top else theme.text, entry_name(search, entry.state)
    style = painter.type(15, mono=True)
    style = style if text_width(name, style) <= line.w else painter.type(11, mono=True)
    take(line, "left", painter.text(name, line, style, colour).w, painter.px(5))
    for art, text in badges(theme, search, entry.state):
        painter.art(art, take(line, "left", painter.px(BADGE), painter.px(2)).center, painter.px(BADGE))
        take(line, "left", painter.text(text, line, small, colour).w, painter.px(3))
    place = row.move(0, -painter.px(4)) if has_two_lines else line
    small = small if text_width(entry.detail, small) <= place.w else painter.type(11, mono=True)
    painter.text(entry.detail, place, small, theme.on_accent if is_top else theme.dim, "right")


def entry_name(search: Search, state: int) -> str:
    held = search.rules.held(state)
    carried = keys_held(held) + (f"${coins_held(held)}" if coins_held(held) else "")
    return f"{search.rules.cell(state)} {carried}".rstrip()


def _height(painter: Painter, width: int, search: Search, entry: EntryRow) -> int:
    """An entry with badges gets a second line for a detail that does not fit beside them."""
    small = painter.type(13, mono=True)
    extra = sum(
        painter.px(BADGE + 6) + text_width(text, small) for _art, text in badges(painter.theme, search, entry.state)
    )
    name = text_width(entry_name(search, entry.state), painter.type(15, mono=True))
    is_full = extra and entry.detail and name + extra + text_width(entry.detail, small) + painter.px(22) > width
    return painter.px(ROW + SECOND_LINE if is_full else ROW)


def draw_side_panel(ui: Ui, rect: Rect, run: Run, skip: int = 0, hide_sides: bool = False) -> int | None:
    """Draws the container and the pseudocode. Returns the state of the entry that the pointer is on."""
    listing = run.search.solver.pseudocode
    draw_code(ui.painter, take_for_code(ui.painter, rect, len(listing)), listing, line_lit(run.search))
    return draw_container(ui, rect, run, skip, hide_sides)


def draw_container(ui: Ui, rect: Rect, run: Run, skip: int = 0, hide_sides: bool = False) -> int | None:
    """The side panel without its pseudocode."""
    search = run.search
    inside = draw_titled(ui.painter, rect, _(search.container_name), listing_order(search))
    return draw_entries(ui, inside, search, skip, hide_sides)


def listing_order(search: Search) -> str:
    return _("top first") if search.pops_first == NEWEST else _("next first")


def draw_titled(painter: Painter, rect: Rect, title: str, aside: str = "") -> Rect:
    """A panel with a heading, whose right corner is left free for a button. Gives the room under the heading."""
    painter.panel(rect)
    inside = rect.inflate(-painter.px(20), -painter.px(14))
    heading = take(inside, "top", painter.px(HEADING), painter.px(3)).inflate(-painter.px(8), 0)
    take(heading, "right", painter.px(CORNER))
    dim, small = painter.theme.dim, painter.type(13)
    take(heading, "left", painter.text(title.upper(), heading, painter.type(13, bold=True), dim).w, painter.px(8))
    if text_width(aside, small) <= heading.w:
        painter.text(aside, heading, small, dim)
    return inside


def draw_entries(
    ui: Ui, inside: Rect, search: Search, skip: int = 0, hide_sides: bool = False, beside: Beside | None = None
) -> int | None:
    """Draws the entries. The rows get a little shorter if that lets them all be seen.

    A stack stands on the bottom and grows upwards. Once it is too tall, its top stays in view.
    """
    painter, theme, inside = ui.painter, ui.painter.theme, inside.copy()
    is_stack = search.pops_first == NEWEST
    base = Rect(inside.bottomleft, (inside.w, painter.px(BASE)))  # in the panel's margin
    if shows_sides(search) and not hide_sides and not beside:
        _draw_legend(ui, inside, search)
    has_badges = bool(search.size and badges(theme, search, search.current))
    line = painter.px(ROW)
    if search.size and not has_badges:
        line = max(painter.px(CLOSE_ROW), min(line, inside.h // search.size))
    room = max(1, inside.h // (line + painter.px(SECOND_LINE) * has_badges))  # for at least so many entries
    skip = max(0, min(skip, search.size - room))
    shown: list[tuple[EntryRow, int]] = []
    spare, last_line = inside.h, painter.px(CLOSE_ROW)  # the last line says how many more entries there are
    for index, entry in enumerate(rows(search, skip), skip):
        entry = entry._replace(detail="") if beside or (hide_sides and not index and not search.frees) else entry
        height = _height(painter, inside.w // 2 if beside else inside.w, search, entry) if has_badges else line
        if shown and spare < height + last_line * (index < search.size - 1):
            break
        shown.append((entry, height))
        spare -= height
    more = search.size - skip - len(shown)
    if not search.size:
        painter.text(_("empty"), inside, painter.type(17), theme.dim, "centre")
    if is_stack and not more:
        painter.box(base, theme.dim, 1)
        take(inside, "top", max(0, spare))
    pointed = None
    for index, (entry, height) in enumerate(shown, skip):
        row, is_top = take(inside, "top", height), index == 0
        is_pointed = ui.points_at(row)
        pointed = entry.state if is_pointed else pointed
        if beside:
            beside(row, index, entry.state)
        fill = theme.accent if is_top else theme.hover if is_pointed else theme.raised
        painter.box(row.inflate(0, -painter.px(3)), fill, 6)
        _draw_entry(painter, row, search, entry, is_top, has_two_lines=height > painter.px(ROW))
    if more and inside.h >= last_line:
        text = _("{more:,} more, and {above:,} above", more=more, above=skip) if skip else _("{more:,} more", more=more)
        painter.text(text, take(inside, "top", last_line), painter.type(14), theme.dim, "centre")
    return pointed


def take_for_code(painter: Painter, rect: Rect, lines: int) -> Rect:
    """The code goes under the container, or beside it where there is room for two."""
    if rect.w >= painter.px(TWO_COLUMNS):
        return take(rect, "right", min(rect.w // 2, painter.px(WIDTH)), painter.px(8))
    return take(rect, "bottom", painter.px(CODE_LINE) * lines + painter.px(18), painter.px(8))


def usual_width(painter: Painter, body: Rect) -> int:
    return min(painter.px(WIDTH), body.w * 35 // 100)


def take_side(painter: Painter, body: Rect, level: Level, is_greedy: bool = False) -> Rect:
    """The side panel's part of the body. If it is greedy or short, it also takes what the board leaves empty."""
    spare = body.w - body.h * level.cols // level.rows
    is_short = body.h < painter.px(SHORT)
    if is_short and spare >= painter.px(TWO_COLUMNS - NUDGE):
        return take(body, "right", min(max(spare, painter.px(TWO_COLUMNS)), painter.px(2 * WIDTH + 8)), painter.px(10))
    width = usual_width(painter, body)
    if is_greedy:
        width = max(width, min(spare, painter.px(2 * WIDTH)))
    return take(body, "right", width, painter.px(10))


def draw_code(painter: Painter, rect: Rect, listing: Pseudocode, kind: int | None) -> None:
    """The lines of that kind are lit."""
    theme = painter.theme
    painter.panel(rect)
    inside = rect.inflate(-painter.px(16), -painter.px(18))
    for indent, text, lit_by in listing:
        row = take(inside, "top", painter.px(CODE_LINE))
        is_lit = kind is not None and lit_by == kind
        if is_lit:
            painter.box(row, theme.accent_soft, 5)
            painter.icon("play", (row.x + painter.px(8), row.centery), theme.accent, 11)
        take(row, "left", painter.px(18 + 12 * indent))
        painter.text(_(text), row, painter.type(14), theme.text if is_lit else theme.dim)
