"""What a board shows: tiles, and sheets of one byte a cell laid over them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from pygame import Color

from game.edit.block import Box
from game.maze.directions import JUMP
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.maze.thread import Thread
from game.maze.tiles import DOORS, EXIT, START, TILES, WALL
from game.maze.yarn import LANES, Yarn
from game.solvers.storage import marks
from game.view.art import Art, marker_art, trail_art
from game.view.board.minotaur_art import Mood
from game.view.board.tile_art import tile_art
from game.view.shapes import disc, square
from game.view.theme import Theme, mix
from game.view.yarn_art import thread_colour, thread_kind

Bytes = bytes | bytearray | memoryview
BoardPoint = tuple[float, float]  # a cell, or somewhere between cells
UNDER, STRANDS, OVER = range(3)  # the passes in which sheets are drawn: under a search's trails, those, and over them


class Ink:
    """How the bytes of a sheet are drawn: as art from near, and as one colour from far. 0 is always nothing."""

    def __init__(self, kind: str = "", lane: int = 0) -> None:
        self.kind, self.lane = kind, lane  # of the thread, if the sheet holds one
        self.ways_in = bytearray(256)  # a bit for each direction in which that thread enters the cell
        self.arts: list[list[tuple[int, Art]]] = [[] for _ in range(256)]  # each with its pass
        self.colours: list[str | None] = [None] * 256


class ByteGrid(NamedTuple):
    data: Bytes
    origin: int  # the index of cell (0, 0)
    stride: int
    ink: Ink

    def cut(self, box: Box) -> bytes:
        return cut(self.data, box, self.stride, self.origin)


def cut(data: Bytes, box: Box, stride: int, origin: int = 0) -> bytes:
    """The box's bytes, from a flat grid whose cell (0, 0) is at `origin`."""
    first, cols = origin + box.top * stride + box.left, box.cols
    return b"".join([data[at : at + cols] for at in range(first, first + box.rows * stride, stride)])


class Scene:
    """All that one frame of a board shows."""

    def __init__(
        self,
        level: Level,
        version: object = 0,  # changes whenever the tiles or the sheets do
        sheets: Sequence[ByteGrid] = (),
        tiles: Bytes | None = None,  # where they differ from the level's
        rules: Rules | None = None,
        held: int = 0,
        outline: Sequence[int] = (),  # the spots of the thread, in order
    ) -> None:
        self.level, self.version, self.sheets, self.tiles = level, version, list(sheets), tiles
        self.rules, self.held, self.outline = rules, held, outline
        self.agent: BoardPoint | None = None
        self.agent_size: float = 1
        self.tether: Cell | None = None  # while the agent glides, the cell from which its thread stretches
        self.hidden: tuple[tuple[Cell, int], ...] = ()  # the cells that it has not reached yet, with their old bytes
        self.swinging: tuple[tuple[int, float], ...] = ()  # the doors and gates that move, and how far each is shut
        self.yarn: Yarn | None = None  # the board sets this where it draws the thread from `outline`, not the sheets
        self.tail: Sequence[int] = ()  # the spots, in order, of a thread that no sheet holds
        self.markers: list[tuple[BoardPoint, Art]] = []
        self.fog = 0
        self.remembered: ByteGrid | None = None  # the tiles that show through the fog
        self.minotaur: BoardPoint | None = None  # if None, he stands on his tile
        self.minotaur_mood: Mood = "calm"


def layer_sheet(rules: Rules, data: Bytes, layer: int, ink: Ink) -> ByteGrid:
    return ByteGrid(data, layer * rules.area + rules.spot((0, 0)), rules.stride, ink)


def thread_sheets(theme: Theme, thread: Thread, kind: str = "", first_lane: int = 0) -> list[ByteGrid]:
    """`kind` is one of PLIES, and the level's own unless it is given."""
    kind = kind or thread_kind(thread.rules.level)
    return [
        layer_sheet(thread.rules, data, 0, _thread_ink(theme, kind, LANES[index % len(LANES)]))
        for index, data in enumerate(thread.sheets, first_lane)
    ]


@cache
def _thread_ink(theme: Theme, kind: str, lane: int) -> Ink:
    ink = Ink(kind, lane if kind in ("thread", "old_thread") else 0)
    for code in range(1, 256):
        ink.ways_in[code] = code
        ink.colours[code] = thread_colour(theme, kind)
    return ink


def _explored(theme: Theme) -> str:
    """From far this colour mixes with the walls', so it is strong and has the hue that is less like theirs."""
    wall = Color(theme.wall).hsva[0]
    colour = min(theme.portals[:2], key=lambda colour: abs(abs(Color(colour).hsva[0] - wall) - 180))
    return mix(theme.floor, colour, 0.62)


@cache
def marks_ink(theme: Theme, lane: int = 0, is_current: bool = True) -> Ink:
    """The ink for a search's marks. In a layer from before the last pick-up, only the thread shows."""
    ink = Ink("thread", lane)
    explored = _explored(theme)
    wash = Art(square(49, 8, explored, 'opacity="0.85"'))
    for code in range(1, marks.SOLID):
        shade, direction = code & marks.SHADE, code & marks.DIRECTION
        if shade == marks.ON_STACK:
            ink.ways_in[code] = 1 << direction if direction < JUMP else 0
            ink.colours[code] = theme.thread
        elif not is_current or shade == marks.UNSEEN:
            ink.colours[code] = theme.floor
        elif shade in (marks.DEAD_END, marks.FREED):
            ink.arts[code] = [(STRANDS, trail_art(theme.retreat, direction, True))]
            ink.colours[code] = explored
        else:
            mark = (OVER, marker_art(theme, "waiting")) if shade == marks.WAITING else (UNDER, wash)
            ink.arts[code] = [(STRANDS, trail_art(mix(explored, theme.text, 0.4), direction, False)), mark]
            ink.colours[code] = theme.gates[0] if shade == marks.WAITING else explored
    return ink


@lru_cache(maxsize=16)
def memory_ink(theme: Theme, held: int = 0) -> Ink:
    """The ink for tiles that are remembered in fog: walls, the start, exits, and doors as they are with those keys."""
    ink = Ink()
    wall, floor = mix(theme.fog, theme.wall, 0.36), mix(theme.fog, theme.dim, 0.4)
    for tile in TILES:
        if tile in (START, EXIT, *DOORS):
            effect = TILES[tile].effect
            art = tile_art(theme, tile, bool(tile in DOORS and effect and effect.is_dormant(held, 0)))
            art = art._replace(body=f'<g opacity="0.75">{art.body}</g>')
        else:
            art = Art(square(43, 14, wall) if tile == WALL else disc(4, floor))
        ink.arts[tile] = [(UNDER, art)]
    return ink


@cache
def unreached_ink(theme: Theme) -> Ink:
    ink = Ink()
    ink.arts[1] = [(UNDER, marker_art(theme, "unreached"))]
    ink.colours[1] = mix(theme.floor, theme.bad, 0.3)
    return ink
