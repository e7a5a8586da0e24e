"""A lane of a race: a card in the lane's colour, with its name, its stack or queue, and room for its board."""

from functools import cache
from itertools import islice

from pygame import Rect

from game.maze.level import Level
from game.solvers.search import Search
from game.text import _, grouped
from game.view.painter import Painter, take
from game.view.panels.container import entry_name, listing_order
from game.view.sprites import text_width
from game.view.theme import Theme, mix

HEADER = 26
CHIP = 22
STRIP = 48  # the least height of a container under the board
COLUMN = 96  # the least width of a container beside the board
MOST_CHIPS = 40


@cache
def lane_theme(theme: Theme, index: int) -> Theme:
    """The theme, with the thread and the accent in the lane's colour."""
    colour = (theme.accent, theme.keys[2], theme.portals[2], theme.keys[1])[index]
    return theme.changed(accent=colour, thread=colour, old_thread=mix(theme.floor, colour, 0.65))


def lay_out_lanes(painter: Painter, body: Rect, level: Level, count: int) -> list[Rect]:
    """A rect for each lane. The lanes fill the body, in the arrangement that shows the level largest."""
    gap = painter.px(8)

    def cell_size(columns: int) -> float:
        return max(
            _cell_sizes(
                painter,
                body.w // columns - 2 * gap,
                body.h // -(-count // columns) - painter.px(HEADER) - 2 * gap,
                level,
            )
        )

    columns = max((count, 2, 1), key=cell_size)
    rows = [range(first, min(first + columns, count)) for first in range(0, count, columns)]
    height = (body.h + gap) // len(rows)
    return [
        Rect(
            body.x + at * ((body.w + gap) // len(row)),
            body.y + down * height,
            (body.w + gap) // len(row) - gap,
            height - gap,
        )
        for down, row in enumerate(rows)
        for at in range(len(row))
    ]


def _cell_sizes(painter: Painter, width: int, height: int, level: Level) -> tuple[float, float]:
    """The size of a cell with the container beside the board, and with the container under it."""
    beside = min((width - painter.px(COLUMN)) / level.cols, height / level.rows)
    return beside, min(width / level.cols, (height - painter.px(STRIP)) / level.rows)


def draw_lane(
    painter: Painter, rect: Rect, name: str, note: str, is_bad: bool, search: Search, is_fitted: bool
) -> Rect:
    """Draws a lane, and returns the rect for its board.

    If `is_fitted`, the container gets the space that the board would leave empty.
    """
    theme, level, bold = painter.theme, search.rules.level, painter.type(14, bold=True)
    painter.box(rect, theme.panel, 12, theme.accent, 2)
    inside = rect.inflate(-painter.px(14), -painter.px(14))
    header = take(inside, "top", painter.px(HEADER - 4), painter.px(4))
    tag = take(
        header, "left", min(text_width(name, bold) + painter.px(16), header.w // 2 if note else header.w), painter.px(8)
    )
    painter.box(tag, theme.accent, 7)
    painter.text(name, tag.inflate(-painter.px(8), 0), bold, theme.ink, "centre")
    if text_width(note, painter.type(13)) <= header.w or is_bad:
        painter.text(note, header, painter.type(13), theme.bad if is_bad else theme.dim)
    else:
        painter.paragraph(note, header.inflate(0, painter.px(10)), painter.type(11), theme.dim)
    beside, under = _cell_sizes(painter, inside.w, inside.h, level)
    if beside >= under:
        width = max(painter.px(COLUMN), (inside.w - round(beside * level.cols)) * is_fitted)
        place = take(inside, "right", width - painter.px(6), painter.px(6))
    else:
        height = max(painter.px(STRIP), (inside.h - round(under * level.rows)) * is_fitted)
        place = take(inside, "bottom", height - painter.px(4), painter.px(4))
    _draw_chips(painter, place, search, downwards=beside >= under)
    return inside


def _draw_chips(painter: Painter, rect: Rect, search: Search, downwards: bool) -> None:
    theme, style, small = painter.theme, painter.type(12, mono=True), painter.type(12)
    title = _("{container}: {size:,}", container=_(search.container_name), size=search.size)
    heading = take(rect, "top", painter.px(20), painter.px(2))
    take(
        heading,
        "left",
        painter.text(title if text_width(title, small) <= heading.w else grouped(search.size), heading, small).w,
        painter.px(8),
    )
    if text_width(listing_order(search), small) <= heading.w:
        painter.text(listing_order(search), heading, small, theme.dim)
    level, height = search.rules.level, painter.px(CHIP)
    widest = str((level.rows - 1, level.cols - 1)) + " a$1" * level.has_pickups
    columns, rows = max(1, rect.w // (text_width(widest, style) + painter.px(11))), max(1, rect.h // height)
    room, width = min(columns * rows, MOST_CHIPS), rect.w // columns
    names = [entry_name(search, entry[0]) for entry in islice(search.entries(), room - (1 < room < search.size))]
    for index, name in enumerate(names + ["+" + grouped(search.size - len(names))] * (1 < room < search.size)):
        across, down = divmod(index, rows) if downwards else divmod(index, columns)[::-1]
        chip = Rect(rect.x + across * width, rect.y + down * height, width - painter.px(3), height - painter.px(3))
        if index < len(names):
            painter.box(chip, theme.raised if index else theme.accent, 5)
        painter.text(name, chip, style, theme.text if index else theme.ink, "centre")
