"""The `visited` array: the part around the current cell in a panel, and all of it on the board."""

from array import array
from collections.abc import Callable

from pygame import Rect

from game.edit.block import Box
from game.maze.level import Cell
from game.runs.visited import array_in_words, blocks, di_in_words, has_array, last_assignment, visited_value
from game.solvers.search import Search
from game.text import _
from game.view.art import Art
from game.view.board.labels import PLAIN_TILES, plate_art
from game.view.board.scene import cut
from game.view.painter import Painter, take
from game.view.panels.container import draw_titled
from game.view.panels.notes import draw_note
from game.view.sprites import text_width
from game.view.theme import Theme

CELL = 21
LARGEST_CELL = 34


def value_arts(theme: Theme, search: Search, on_board: bool = False) -> Callable[[Box], list[Art | None]]:
    """Gives the looks of a box's cells. On the board, a value moves to the corner of a cell with something on it."""
    rules, level, ball = search.rules, search.rules.level, search.rules.cell(search.current)
    arts: dict[tuple[int | None, bool], Art] = {}
    for in_corner in (False, True):
        mark = (theme.background, theme.text) if in_corner else (theme.on_accent, theme.accent)
        arts[0, in_corner] = plate_art("0", theme.dim, theme.floor if on_board else None, in_corner)
        arts[-1, in_corner] = plate_art("-1", *mark, in_corner)
        arts[1, in_corner] = plate_art("1", *((theme.text, theme.raised) if blocks(search) else mark), in_corner)
    if not on_board:
        arts[None, False] = plate_art("", theme.text, theme.wall_side)

    def art_at(cell: Cell) -> Art | None:
        in_corner = on_board and (cell == ball or level.tile(cell) not in PLAIN_TILES)
        return arts.get((visited_value(search, cell), in_corner))

    def arts_in(box: Box) -> list[Art | None]:
        if not rules.is_simple:
            return list(map(art_at, box.cells()))
        # On a simple level, a value depends only on the tile and the mark, so it is looked up once for each such pair.
        origin = search.current - rules.spot_of(search.current) + rules.spot((0, 0))
        pairs = bytearray(2 * box.rows * box.cols)
        pairs[::2] = cut(level.tiles, box, level.cols)
        pairs[1::2] = cut(memoryview(search.maze.marks), box, rules.stride, origin)
        kinds = array("H", pairs)
        if box.holds(ball):
            kinds[(ball[0] - box.top) * box.cols + ball[1] - box.left] = 0  # a kind of its own
        firsts = {kind: divmod(kinds.index(kind), box.cols) for kind in set(kinds)}
        looks = {kind: art_at((box.top + row, box.left + col)) for kind, (row, col) in firsts.items()}
        return list(map(looks.__getitem__, kinds))

    return arts_in


def draw_visited(painter: Painter, rect: Rect, search: Search) -> None:
    theme = painter.theme
    inside = draw_titled(painter, rect, _("visited array"))
    if not has_array(search):
        draw_note(painter, inside, array_in_words(search), "top", theme.text)
        draw_note(painter, inside, di_in_words(search), "top")
        return
    if inside.w > 1.2 * inside.h:
        words = take(inside, "right", inside.w * 45 // 100, painter.px(10))
        draw_note(painter, words, array_in_words(search), "top")
        draw_note(painter, words, di_in_words(search), "top", theme.text)
    else:
        draw_note(painter, inside, di_in_words(search), "bottom", theme.text, least=4 * search.is_path)
        draw_note(painter, inside, array_in_words(search), "bottom")
    line, text = take(inside, "bottom", painter.px(26), painter.px(4)), last_assignment(search)
    style = painter.type(15, mono=True)
    painter.text(text, line, style if text_width(text, style) <= line.w else painter.type(12), theme.accent, "centre")
    _draw_grid(painter, inside, search)


def _around(middle: int, room: int, count: int) -> range:
    first = max(0, min(middle - room // 2, count - room))
    return range(first, min(count, first + room))


def _draw_grid(painter: Painter, rect: Rect, search: Search) -> None:
    theme, level, style = painter.theme, search.rules.level, painter.type(10, mono=True)
    here = search.rules.cell(search.last if search.steps else search.current)
    left, top = text_width(str(level.rows - 1), style) + painter.px(4), painter.px(14)
    width, height = rect.w - left, rect.h - top
    size = max(painter.px(CELL), min(width // level.cols, height // level.rows, painter.px(LARGEST_CELL)))
    rows, cols = _around(here[0], height // size, level.rows), _around(here[1], width // size, level.cols)
    grid = Rect(0, 0, len(cols) * size, len(rows) * size)
    grid.center = rect.centerx + left // 2, rect.centery + top // 2
    every = text_width(str(cols.stop), style) // (size - 3) + 1
    for col in cols:
        if (col - here[1]) % every == 0:
            place = Rect(grid.x + (col - cols.start - 1) * size, grid.y - top, 3 * size, top)
            painter.text(str(col), place, style, theme.text if col == here[1] else theme.dim, "centre")
    for row in rows:
        y = grid.y + (row - rows.start) * size
        painter.text(
            str(row),
            Rect(grid.x - left - 3, y, left, size),
            style,
            theme.text if row == here[0] else theme.dim,
            "right",
        )
    arts = value_arts(theme, search)(Box(rows.start, cols.start, len(rows), len(cols)))
    xs, ys = range(grid.x + size // 2, grid.right, size), range(grid.y + size // 2, grid.bottom, size)
    painter.art_grid(arts, xs, ys, 1.3 * size)
    if search.steps and here[0] in rows and here[1] in cols:
        place = Rect(grid.x + (here[1] - cols.start) * size, grid.y + (here[0] - rows.start) * size, size, size)
        painter.box(place.inflate(2, 2), None, 5, theme.text, 2)
