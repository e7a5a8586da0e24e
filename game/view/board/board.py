"""The board: a scene, as a camera sees it."""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from itertools import islice
from math import dist, inf
from time import perf_counter

import pygame
from pygame import Rect, Surface

from game.edit.block import Box
from game.maze.level import Cell, Level
from game.maze.tiles import MINOTAUR, TILES
from game.view.art import BALL_TURNS, Art, marker_art, rolled_ball_art, scaled
from game.view.board.camera import Camera
from game.view.board.far import Bands, far_picture
from game.view.board.minotaur_art import minotaur_art
from game.view.board.near import Chunks, draw_as_shapes
from game.view.board.scene import BoardPoint, Scene
from game.view.board.scenery import scenic
from game.view.board.spool import LONGEST_YARN, Spool, laid_so_far
from game.view.board.tile_art import look_of, tile_art
from game.view.painter import Painter, Point
from game.view.sprites import blank, rasterise, snapshot, text_width
from game.view.theme import Theme
from game.view.yarn_art import PLIES, piece_art, thread_kind

NEAR = 8  # cells of at least this many pixels are drawn with their art
SMALLEST_MARKER = 16
SMALLEST_TAIL = 24  # pixels a cell; the way back from a frontier is yarn on a whole board this large, or else a line
ROLL = 2  # pictures by which the ball turns in each cell
MOST_PINS = 40
MOST_OUTLINE = 500  # points
RULER_STEPS = [step * 10**power for power in range(12) for step in (1, 2, 5)]
MINIMAP = 132
MINIMAP_TIME = 0.002  # the minimap is redrawn when a frame has this many seconds to spare
MINIMAP_AGE = 12  # or when it has waited this many frames


class Board:
    def __init__(self, lane: int = 0) -> None:
        self.camera = Camera()
        self.is_whole = True  # False while chunks are still to be drawn
        self.minimap: Camera | None = None
        self._drawn_size = self.camera.size
        self._lit, self._unlit = Chunks(), Chunks(lit=False)
        self._bands = Bands()
        self._thread, self._tail = Spool(), Spool()
        self._last: tuple[Rect, Surface] | None = None
        self._mini: tuple[tuple[object, ...], Surface] | None = None
        self._mini_age = 0
        self._mini_wait = MINIMAP_AGE + lane  # so a race's minimaps are drawn in different frames
        self._pinned: tuple[Level, list[tuple[Cell, int]]] | None = None

    @property
    def is_zooming(self) -> bool:
        return self.camera.size != self._drawn_size

    def keep_picture(self, painter: Painter, rect: Rect) -> None:
        """Keeps a copy of what was just drawn, to show in the next frame."""
        self._last = rect.copy(), snapshot(painter.surface.subsurface(rect.clip(painter.area)))

    def show_last_picture(self, painter: Painter, rect: Rect) -> bool:
        """Shows the kept picture once, in place of `draw`. False if none was kept for that place."""
        if not self._last or self._last[0] != rect:
            return False
        painter.image(self._last[1], rect.topleft)
        self._last, self.is_whole = None, False
        return True

    def draw(self, painter: Painter, rect: Rect, scene: Scene, rulers: bool = False, deadline: float = inf) -> None:
        self._last = None
        painter = painter.with_theme(scenic(painter.theme, scene.level))
        level, camera, theme = scene.level, self.camera, painter.theme
        rim = painter.px(5)
        view = rect.inflate(-2 * rim, -2 * rim)
        if rulers:
            left, top = text_width("0" * len(str(level.rows - 1)), painter.type(12, mono=True)) + rim, painter.px(16)
            view = Rect(view.x + left, view.y + top, view.w - left, view.h - top)
        camera.frame(view, level.rows, level.cols)
        shown, self._drawn_size = camera.shown, camera.size
        ground = theme.fog if scene.fog else theme.floor
        plate = shown.inflate(2 * rim, 2 * rim)
        painter.box(plate, None if shown.w > 8 * rim < shown.h else ground, 12, ground, 9)
        painter.box(plate, None, 12, theme.edge)
        painter.clip(shown)
        self.is_whole = True
        if scene.rules and camera.size >= NEAR and 0 < len(scene.outline) <= LONGEST_YARN:
            rules, scene = scene.rules, copy(scene)
            spots, scene.tether = laid_so_far(scene, rules)
            scene.yarn = self._thread.follow(rules, spots)
        if scene.fog:
            self._draw_fogged(painter, scene, deadline)
        else:
            self._draw_ground(painter, scene, deadline)
        self._draw_figures(painter, scene)
        painter.clip(None)
        if rulers:
            self._draw_rulers(painter, plate)
        self.minimap = None if camera.fitted or scene.fog else self._draw_minimap(painter, scene, deadline)

    def _draw_ground(self, painter: Painter, scene: Scene, deadline: float) -> None:
        camera, theme = self.camera, painter.theme

        def stand_in(box: Box) -> None:
            """Draws the far view in place of missing chunks.

            Scaling across and copying rows is quicker than scaling both ways.
            """
            place, size = camera.pixels(box), int(camera.size)
            picture = far_picture(theme, scene, box, (place.w, box.rows))
            rows = [picture.subsurface(0, row, place.w, 1) for row in range(box.rows)]
            painter.surface.fblits([(rows[y // size], (place.x, place.y + y)) for y in range(place.h)])

        if camera.size >= NEAR and not painter.has_pixels:
            draw_as_shapes(painter, camera, scene)
        elif camera.size >= NEAR:
            self.is_whole &= self._lit.draw(painter, camera, scene, deadline, stand_in)
        else:
            self.is_whole &= self._bands.draw(painter, camera, scene, deadline)

    def _draw_fogged(self, painter: Painter, scene: Scene, deadline: float) -> None:
        """The ground within sight, fading into fog; beyond that, the thread alone."""
        camera, shown = self.camera, self.camera.shown
        if camera.size >= NEAR:
            fog = lambda box: painter.box(camera.pixels(box), painter.theme.fog)  # noqa: E731
            unlit = copy(scene)
            unlit.sheets = [scene.remembered, *scene.sheets] if scene.remembered else scene.sheets
            self.is_whole &= self._unlit.draw(painter, camera, unlit, deadline, fog)
        else:
            painter.box(shown, painter.theme.fog)
        x, y = camera.point(scene.agent or scene.level.start)
        radius = round(min((scene.fog + 0.9) * camera.size, max(painter.area.size)))
        sight = Rect(round(x) - radius, round(y) - radius, 2 * radius, 2 * radius)
        if not (lit := sight.clip(shown)):
            return
        dark = Surface(lit.size, pygame.SRCALPHA, 32)
        dark.blit(painter.surface, (0, 0), lit)
        painter.clip(lit)
        self._draw_ground(painter, scene, deadline)
        dark.blit(
            _sight_mask(radius, round(camera.size)), (sight.x - lit.x, sight.y - lit.y), None, pygame.BLEND_RGBA_MULT
        )
        painter.image(dark, lit.topleft)

    def _draw_figures(self, painter: Painter, scene: Scene) -> None:
        camera, theme, shown = self.camera, painter.theme, self.camera.shown
        size = max(camera.size, painter.px(SMALLEST_MARKER)) if camera.size < 1.5 * NEAR else camera.size
        painter.clip(shown)
        if scene.rules and camera.size < 2:
            step = len(scene.outline) // MOST_OUTLINE + 1
            if step * camera.size <= 12:  # a longer thread is dense enough to show by itself
                self._join(painter, map(scene.rules.cell_at, scene.outline[::step]), 2, 2 * step)
        kind = thread_kind(scene.level)
        if scene.rules and scene.tail and camera.fitted and camera.size >= SMALLEST_TAIL:
            for _order, row, col, piece in self._tail.follow(scene.rules, scene.tail).passes:
                painter.art(piece_art(theme, kind, piece), camera.point((row, col)), camera.size)
        elif scene.rules and scene.tail:
            self._join(painter, map(scene.rules.cell_at, scene.tail), max(2, camera.size * 0.18), 1)
        if scene.agent and scene.tether and camera.size >= NEAR:
            ends = [camera.point(scene.agent), camera.point(scene.tether)]  # only a line's last end is round
            painter.line(ends, theme.thread, camera.size * PLIES[kind].width / 100)
        painter.clip(shown.inflate(size, size).clip(painter.area if camera.fitted else camera.rect))
        pins = self._pins(scene.level) if camera.size < NEAR and not scene.fog else ()
        figures: list[tuple[BoardPoint, Art]] = [
            (cell, tile_art(theme, tile)) for cell, tile in pins if tile != MINOTAUR or not scene.minotaur
        ]
        if scene.agent:  # the ball turns with its place, so going back turns it the other way
            ball = rolled_ball_art(theme, round(ROLL * sum(scene.agent)) % BALL_TURNS)
            figures.append((scene.agent, scaled(ball, scene.agent_size)))
        if scene.minotaur and _is_in_sight(scene, scene.minotaur):
            figures.append((scene.minotaur, minotaur_art(theme, scene.minotaur_mood)))
        for place, art in figures + scene.markers:
            painter.art(art, camera.point(place), size)

    def _pins(self, level: Level) -> list[tuple[Cell, int]]:
        """The tiles that keep their art when the view is zoomed far out, such as the start and exits."""
        if not self._pinned or self._pinned[0] is not level:
            pinned = [tile for tile in TILES if look_of(tile).is_pinned]
            pins = [(cell, tile) for tile in pinned for cell in islice(level.find(tile), MOST_PINS)]
            self._pinned = level, pins
        return self._pinned[1]

    def _join(self, painter: Painter, cells: Iterable[Cell], width: float, reach: int) -> None:
        """A line through the cells, broken where it jumps further than `reach`."""
        (left, top), size = self.camera.point((0, 0)), self.camera.size
        points: list[Point] = []
        last_row = last_col = 0
        for row, col in cells:
            if not (-reach <= row - last_row <= reach and -reach <= col - last_col <= reach):
                painter.line(points, painter.theme.thread, width)
                points = []
            points.append((left + col * size, top + row * size))
            last_row, last_col = row, col
        painter.line(points, painter.theme.thread, width)

    def _draw_rulers(self, painter: Painter, plate: Rect) -> None:
        camera, style, box = self.camera, painter.type(12, mono=True), self.camera.visible
        height, colour, (left, top) = painter.px(16), painter.theme.dim, camera.origin
        width = text_width("0" * len(str(camera.cols - 1)), style)
        step = next(step for step in RULER_STEPS if step * camera.size >= width + painter.px(5 if step == 1 else 18))
        for col in range(-(-box.left // step) * step, box.left + box.cols, step):
            if plate.left <= (x := left + (col + 0.5) * camera.size) <= plate.right:
                painter.text(str(col), Rect(x - width, plate.top - height, 2 * width, height), style, colour, "centre")
        step = next(step for step in RULER_STEPS if step * camera.size >= height * (0.85 if step == 1 else 2))
        for row in range(-(-box.top // step) * step, box.top + box.rows, step):
            if plate.top <= (y := top + (row + 0.5) * camera.size) <= plate.bottom:
                place = Rect(plate.left - painter.px(104), y - height / 2, painter.px(100), height)
                painter.text(str(row), place, style, colour, "right")

    def _draw_minimap(self, painter: Painter, scene: Scene, deadline: float) -> Camera:
        camera, theme = self.camera, painter.theme
        side = min(painter.px(MINIMAP), camera.rect.h // 3, camera.rect.w // 4)
        room = camera.rect.inflate(-painter.px(20), -painter.px(20))
        mini, whole = (
            _minimap_camera(side, room.bottomright, camera.rows, camera.cols),
            Box(0, 0, camera.rows, camera.cols),
        )
        shown = mini.shown
        painter.box(shown.inflate(painter.px(10), painter.px(10)), theme.panel, 6, theme.dim)
        size = max(1, shown.w), max(1, shown.h)
        key = theme, size, scene.version
        self._mini_age += 1
        is_due = perf_counter() < deadline - MINIMAP_TIME or self._mini_age >= self._mini_wait
        if not self._mini or self._mini[0][:2] != key[:2] or (self._mini[0] != key and is_due):
            self._mini, self._mini_age = (key, far_picture(theme, scene, whole, size)), 0
        self.is_whole &= self._mini[0] == key
        painter.image(self._mini[1], shown.topleft)
        painter.box(mini.pixels(camera.visible).inflate(4, 4), None, 0, theme.text, 1.5)
        if scene.agent:
            painter.art(marker_art(theme, "agent"), mini.point(scene.agent), painter.px(11))
        return mini


@lru_cache(maxsize=8)
def _minimap_camera(side: int, corner: tuple[int, int], rows: int, cols: int) -> Camera:
    """A camera that shows the whole level within a square, aligned to that square's bottom right `corner`."""
    mini = Camera()
    mini.frame(Rect(0, 0, side, side), rows, cols)
    mini.frame(mini.shown.move_to(bottomright=corner), rows, cols)
    return mini


def _is_in_sight(scene: Scene, place: BoardPoint) -> bool:
    return not scene.fog or dist(place, scene.agent or scene.level.start) <= scene.fog + 0.5


@lru_cache(maxsize=2)
def _sight_mask(radius: int, cell: int) -> Surface:
    """Clear in the middle, and opaque from the radius on. It is smooth, so a small one scales up well."""
    body = (
        '<defs><radialGradient id="g" gradientUnits="userSpaceOnUse" cx="50" cy="50" r="50">'
        f'<stop offset="{max(0, 1 - 1.3 * cell / radius)}" stop-color="#fff" stop-opacity="0"/>'
        '<stop offset="1" stop-color="#fff"/></radialGradient></defs>'
        '<rect x="-1" y="-1" width="102" height="102" fill="url(#g)"/>'
    )
    mask = pygame.transform.scale(rasterise(body, (0, 0, 100, 100), (min(2 * radius, 320),) * 2), (2 * radius,) * 2)
    mask.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
    return mask


def thumbnail(theme: Theme, level: Level, size: tuple[int, int], background: str) -> Surface:
    scene = Scene(level)
    scene.fog = level.fog
    return scene_picture(theme, scene, size, background)


def scene_picture(theme: Theme, scene: Scene, size: tuple[int, int], background: str) -> Surface:
    """A small level is drawn at twice the size and scaled down, so that it keeps its art."""
    level = scene.level
    scale = 2 if 2 * min(size[0] / level.cols, size[1] / level.rows) < 4 * NEAR else 1
    surface = blank((size[0] * scale, size[1] * scale))
    surface.fill(background)
    Board().draw(Painter(surface, theme, scale * size[1] / 170), surface.get_rect(), scene)
    return pygame.transform.smoothscale(surface, size) if scale > 1 else surface
