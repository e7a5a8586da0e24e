"""The board from near, where each cell has its art.

It is drawn in square chunks, each kept with the bytes that it was drawn from and drawn again when they differ.
So the cost of a frame follows the window and what changed in it, and no change can be missed.
"""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache, reduce
from itertools import compress, count, zip_longest
from math import inf
from time import perf_counter
from typing import NamedTuple

from pygame import Rect, Surface

from game.edit.block import NOTHING, Box
from game.maze.directions import DELTAS, JUMP, NOWHERE
from game.maze.tiles import FLOOR, ICE, IS_WALL, MINOTAUR
from game.maze.yarn import Pass, YarnPiece
from game.view.art import Art
from game.view.board.camera import Camera
from game.view.board.scene import OVER, STRANDS, UNDER, Ink, Scene, cut
from game.view.board.spool import shared_length
from game.view.board.terrain import Stamp, terrain_stamps
from game.view.board.tile_art import gate_art, lies_low, starts_dormant, tile_art
from game.view.board.wall_art import corner_art, wall_arts
from game.view.painter import Painter, Point
from game.view.sprites import art_sprite, blank
from game.view.theme import Theme
from game.view.yarn_art import piece_art, thread_kind

CHUNK = 176  # pixels a side, roughly
MOST_CELLS = 16  # cells on a side of a chunk, so that drawing one chunk is quick
LEAST_CHECKED = 6  # chunks in a frame, however late it is
FEATURE = re.compile(rb"[^#.]")  # walls and floor are drawn by their corners


class Content(NamedTuple):
    """All that the picture of a chunk depends on. The bytes take in one more cell on each side."""

    box: Box
    tiles: bytes
    sheets: tuple[tuple[object, bytes], ...]
    held: int
    swinging: dict[int, float]
    yarn: frozenset[Pass] | None = None  # None where the thread is drawn from the sheets


def content(scene: Scene, box: Box, with_yarn: bool = True) -> Content:
    level = scene.level
    box = box.grown().within(level.rows, level.cols)
    tiles = cut(level.tiles if scene.tiles is None else scene.tiles, box, level.cols)
    cuts = [sheet.cut(box) for sheet in scene.sheets]
    for cell, old in scene.hidden if cuts else ():
        if box.holds(cell):
            at = (cell[0] - box.top) * box.cols + cell[1] - box.left
            cuts[-1] = cuts[-1][:at] + bytes([old]) + cuts[-1][at + 1 :]
    sheets = tuple(zip([sheet.ink for sheet in scene.sheets], cuts, strict=True))
    if scene.minotaur:
        tiles = tiles.replace(bytes([MINOTAUR]), bytes([FLOOR]))
    swinging = {tile: share for tile, share in scene.swinging if tile in tiles}
    rows, cols = range(box.top, box.top + box.rows), range(box.left, box.left + box.cols)
    yarn = None if scene.yarn is None else scene.yarn.within(rows, cols) if with_yarn else frozenset()
    return Content(box, tiles, sheets, scene.held if FEATURE.search(tiles) else 0, swinging, yarn)


def changed_part(old: Content, new: Content) -> Box:
    """The cells that may look different. Where only the sheets or the yarn differ, they are the ones around those."""
    box, inks = new.box, [[ink for ink, _ in each.sheets] for each in (old, new)]
    if inks[0] != inks[1] or (old.yarn is None) != (new.yarn is None):
        return box
    if (old.box, old.tiles, old.held, old.swinging) != (box, new.tiles, new.held, new.swinging):
        return box
    changed = _around((old.yarn or frozenset()) ^ (new.yarn or frozenset()))
    for (_, before), (_, after) in zip(old.sheets, new.sheets, strict=True):
        if before != after:
            marks = (int.from_bytes(before) ^ int.from_bytes(after)).to_bytes(len(before))
            first, last = len(marks) - len(marks.lstrip(b"\0")), len(marks.rstrip(b"\0")) - 1
            top, bottom, columns = first // box.cols, last // box.cols, 0
            for row in range(top, bottom + 1):  # a byte of `columns` is not 0 if its column has changed
                columns |= int.from_bytes(marks[row * box.cols : (row + 1) * box.cols])
            marks = columns.to_bytes(box.cols)
            left, right = box.cols - len(marks.lstrip(b"\0")), len(marks.rstrip(b"\0")) - 1
            changed = changed.union(Box.spanning((top, left), (bottom, right)).moved(*box.corner).grown())
    return changed


def _around(passes: Collection[Pass]) -> Box:
    if not passes:
        return NOTHING
    _orders, rows, cols, _curves = zip(*passes, strict=True)
    return Box.spanning((min(rows), min(cols)), (max(rows), max(cols))).grown()


def corner_codes(seen: Content) -> Iterator[tuple[int, bytes]]:
    """For each row of cell corners in the box: the walls around each, as `corner_art` takes them."""
    box, above = seen.box, 0
    walls = seen.tiles.translate(IS_WALL) + bytes(box.cols)
    for row in range(box.rows + 1):
        line = int.from_bytes(walls[row * box.cols : (row + 1) * box.cols])
        pairs = line + (line << 9)  # a byte to a corner: 1 for a wall on its left, 2 for one on its right
        yield box.top + row, (above + 4 * pairs).to_bytes(box.cols + 1)
        above = pairs


def stamps(theme: Theme, scene: Scene, seen: Content, with_tiles: bool = True) -> list[Stamp]:
    """What lies on the ground, from the bottom up."""
    box = seen.box
    passes: list[list[Stamp]] = [[], [], []]
    ground, things = _tile_stamps(theme, scene, seen) if with_tiles else ([], [])
    thread: list[Stamp] = []
    for sheet, (_, codes) in zip(scene.sheets, seen.sheets, strict=True):
        ink = sheet.ink
        for at, code in compress(enumerate(codes), codes.translate(_has_art(ink))):
            for layer, art in ink.arts[code]:
                passes[layer].append((art, box.top + at // box.cols, box.left + at % box.cols))
        if ink.kind == "old_thread" or (ink.kind and seen.yarn is None):
            thread += _thread_stamps(theme, ink, box, codes)
    kind = thread_kind(scene.level)
    thread += [(piece_art(theme, kind, piece), row, col) for _, row, col, piece in sorted(seen.yarn or ())]
    return ground + passes[UNDER] + passes[STRANDS] + passes[OVER] + things + thread


@cache
def _has_art(ink: Ink) -> bytes:
    return bytes(map(bool, ink.arts))


def _thread_stamps(theme: Theme, ink: Ink, box: Box, codes: bytes) -> list[Stamp]:
    """The thread in a sheet. A byte says how it enters a cell, so the cells around say how it leaves.

    The whole box is one big integer, with a byte to a cell and a bit to a direction, so one shift moves all its cells.
    """
    if not any(codes):
        return []
    stride = box.cols + 1  # with a spare cell after each row, so that a shift does not reach the next
    ways_in = b"\0".join(codes[at : at + box.cols] for at in range(0, len(codes), box.cols)).translate(ink.ways_in)
    entering, leaving, ones = int.from_bytes(ways_in), 0, int.from_bytes(b"\1" * len(ways_in))
    for way in range(JUMP):
        bits, shift = entering & ones << way, 8 * (DELTAS[way][0] * stride + DELTAS[way][1])
        leaving |= (bits << shift if shift > 0 else bits >> -shift) & ones << way
    ways_out, passed = leaving.to_bytes(len(ways_in)), (entering | leaving).to_bytes(len(ways_in))
    top, left, arts = box.top, box.left, _thread_arts(theme, ink)
    return [
        (art, top + at // stride, left + at % stride)
        for at in compress(count(), passed)
        if at % stride < stride - 1
        for art in arts(ways_in[at], ways_out[at])
    ]


@cache
def _thread_arts(theme: Theme, ink: Ink) -> Callable[[int, int], list[Art]]:
    @cache
    def arts(bits_in: int, bits_out: int) -> list[Art]:
        """A piece for each pass over a cell that the thread enters and leaves in these directions."""
        ways_in, ways_out = ([way for way in range(JUMP) if bits >> way & 1] for bits in (bits_in, bits_out))
        pieces = (
            YarnPiece(JUMP if way_in is None else way_in, ink.lane, NOWHERE if way_out is None else way_out, ink.lane)
            for way_in, way_out in zip_longest(ways_in, sorted(ways_out, key=DELTAS.__getitem__))
        )
        return [piece_art(theme, ink.kind, piece) for piece in pieces]

    return arts


def _tile_stamps(theme: Theme, scene: Scene, seen: Content) -> tuple[list[Stamp], list[Stamp]]:
    """The stamps of the tiles that lie under a search's marks, and of those that stand over them."""
    box, rules = seen.box, scene.rules
    ground = terrain_stamps(theme, box, seen.tiles)
    things: list[Stamp] = []
    for match in FEATURE.finditer(seen.tiles):
        row, col = box.top + match.start() // box.cols, box.left + match.start() % box.cols
        if (tile := match[0][0]) == ICE:  # which is terrain
            continue
        dormant = rules.is_dormant(rules.spot((row, col)), scene.held) if rules else starts_dormant(tile)
        if tile in seen.swinging:
            dormant = True
            things.append((gate_art(theme, tile, 1 - seen.swinging[tile]), row, col))
        (ground if lies_low(tile, dormant) else things).append((tile_art(theme, tile, dormant), row, col))
    return ground, things


def draw_as_shapes(painter: Painter, camera: Camera, scene: Scene) -> None:
    """Draws the board without chunks, for a painter that has no pixels."""
    seen = content(scene, camera.visible)
    painter.box(camera.shown, painter.theme.floor)
    corner = camera.point((seen.box.top - 0.5, seen.box.left - 0.5))
    for art, centre in _walls(painter.theme, seen.box, seen.tiles, corner, camera.size):
        painter.art(art, centre, camera.size)
    for art, row, col in stamps(painter.theme, scene, seen):
        painter.art(art, camera.point((row, col)), camera.size)


@lru_cache(maxsize=1)
def _walls(theme: Theme, box: Box, tiles: bytes, corner: Point, size: float) -> list[tuple[Art, Point]]:
    """This is cached, because it is the same in every frame of an exported page."""
    return [
        (art, (corner[0] + col * size, corner[1] + row * size))
        for coat in (0, 1)
        for row, (_, codes) in enumerate(corner_codes(Content(box, tiles, (), 0, {})))
        for col, code in enumerate(codes)
        if (art := wall_arts(theme, code)[coat]).body
    ]


class Chunk:
    def __init__(self, surface: Surface, seen: Content, frame: int) -> None:
        self.surface, self.seen = surface, seen
        self.frame = frame  # the frame in which the chunk was last compared with the scene
        self.is_stale = False  # whether the scene may have changed under it since


class Chunks:
    def __init__(self, lit: bool = True) -> None:
        """Unlit chunks show the thread alone, on fog."""
        self._lit = lit
        self._look: tuple[Theme, int] | None = None
        self._kept: dict[Box, Chunk] = {}
        self._version: object = None  # of the scene
        self._area = NOTHING  # the cells that the chunks in view cover
        self._seen: Content | None = None  # the content of that area, but for the yarn
        self._passes: list[Pass] = []  # the yarn, of which only the end changes
        self._frame = 0

    def draw(
        self, painter: Painter, camera: Camera, scene: Scene, deadline: float, stand_in: Callable[[Box], None]
    ) -> bool:
        """True if every chunk is up to date. Past the deadline, old chunks stay and `stand_in` draws new ones."""
        theme, size = painter.theme, int(camera.size)
        if self._look != (theme, size):
            self._look, self._kept = (theme, size), {}
        self._frame += 1
        side = min(max(2, CHUNK // size), MOST_CELLS)
        view = Box.spanning(*map(camera.cell_at, _corners(painter.surface.get_clip()))).within(camera.rows, camera.cols)
        tops = range(view.top - view.top % side, view.top + view.rows, side)
        lefts = range(view.left - view.left % side, view.left + view.cols, side)
        boxes = _boxes(tops, lefts, side)
        self._kept = kept = {box: self._kept[box] for box in boxes if box in self._kept}
        self._mark_stale(scene, Box(tops.start, lefts.start, side * len(tops), side * len(lefts)))
        row, col = map(round, scene.agent or (-1, -1))
        agents = Box(row - row % side, col - col % side, side, side)
        due = [box for box in boxes if box not in kept or kept[box].is_stale]
        # The agent's chunk first, then those that have waited longest.
        due.sort(key=lambda box: -1 if box == agents else kept[box].frame if box in kept else 0)
        drawn = 0
        for place, box in enumerate(due):
            if (drawn or place >= LEAST_CHECKED) and perf_counter() > deadline:
                break
            # The agent's chunk may change in every frame, and must not starve the rest.
            drawn += self._refresh(theme, scene, box, size, deadline) and box != agents
        if missing := [box for box in due if box not in kept]:
            stand_in(reduce(Box.union, missing).within(camera.rows, camera.cols))
        left, top = camera.origin
        painter.surface.fblits([(kept[box].surface, (left + box.left * size, top + box.top * size)) for box in kept])
        return not missing and not any(kept[box].is_stale for box in due)

    def _mark_stale(self, scene: Scene, area: Box) -> None:
        """Comparing all that is in view at once is far quicker than comparing each chunk."""
        version = scene.version, scene.hidden, scene.held, scene.swinging, scene.yarn and scene.yarn.changes
        if (version, area) == (self._version, self._area):
            return
        seen, passes = content(scene, area, with_yarn=False), scene.yarn.passes[:] if scene.yarn else []
        same = shared_length(self._passes, passes)
        changed, self._passes = _around(self._passes[same:] + passes[same:]), passes
        if self._kept and self._seen:  # they all lie in the area of the frame before
            now = seen if area == self._area else content(scene, self._area, with_yarn=False)
            changed = changed.union(changed_part(self._seen, now))
        self._version, self._area, self._seen = version, area, seen
        for box, chunk in self._kept.items():
            chunk.is_stale = chunk.is_stale or box.overlaps(changed)

    def _refresh(self, theme: Theme, scene: Scene, box: Box, size: int, deadline: float) -> bool:
        """Updates a chunk, and returns True if that needed any painting.

        A step changes a cell or two, so only the cells around those are painted.
        """
        seen, chunk = content(scene, box), self._kept.get(box)
        if chunk is None:
            surface = blank((box.cols * size, box.rows * size))
            if self._paint(surface, theme, scene, seen, box, size, deadline):
                self._kept[box] = Chunk(surface, seen, self._frame)
            return True
        is_changed = seen != chunk.seen
        if is_changed:
            part = changed_part(chunk.seen, seen).moved(-box.top, -box.left).within(box.rows, box.cols)
            chunk.surface.set_clip([size * cells for cells in (part.left, part.top, part.cols, part.rows)])
            self._paint(chunk.surface, theme, scene, content(scene, part.moved(*box.corner)), box, size, inf)
        chunk.seen, chunk.is_stale, chunk.frame = seen, False, self._frame
        return is_changed

    def _paint(
        self, surface: Surface, theme: Theme, scene: Scene, seen: Content, box: Box, size: int, deadline: float
    ) -> bool:
        """Returns False, with nothing painted, if making sprites took until after the deadline.

        The sprites stay cached.
        """
        rows = dict(corner_codes(seen)) if self._lit else {}
        corners = {code: corner_art(theme, code) for code in set(b"".join(rows.values()))}
        placed = stamps(theme, scene, seen, self._lit)
        # The keys are ids, which are quicker to hash than the art.
        arts = {id(art): art for art in corners.values()} | {id(art): art for art, _, _ in placed}
        sprites, made = {}, art_sprite.cache_info().misses
        for identity, art in arts.items():
            sprites[identity] = art_sprite(art, size)
            if perf_counter() > deadline and art_sprite.cache_info().misses > made:
                return False
        if not self._lit:
            surface.fill(theme.fog)
        walls = {code: sprites[id(art)][0] for code, art in corners.items()}
        left = (seen.box.left - box.left) * size - size // 2
        for row, codes in rows.items():
            top = (row - box.top) * size - size // 2
            surface.fblits([(walls[code], (left + col * size, top)) for col, code in enumerate(codes)])
        blits = []
        for art, row, col in placed:
            sprite, x, y = sprites[id(art)]
            blits.append((sprite, ((col - box.left) * size + x, (row - box.top) * size + y)))
        surface.fblits(blits)
        return True


@lru_cache(maxsize=16)
def _boxes(tops: range, lefts: range, side: int) -> list[Box]:
    return [Box(top, left, side, side) for top in tops for left in lefts]


def _corners(rect: Rect) -> tuple[tuple[int, int], tuple[int, int]]:
    return rect.topleft, (rect.right - 1, rect.bottom - 1)
