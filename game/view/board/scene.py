"""What a board shows: tiles, and sheets of one byte a cell laid over them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from pygame import Color

from game.edit.block import Box
from game.maze.directions import JUMP
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.maze.thread import Thread
from game.maze.tiles import TILES, WALL
from game.solvers.storage import marks
from game.view.art import LANES, Art, marker_art, strand_art
from game.view.board.minotaur_art import Mood
from game.view.shapes import disc, square
from game.view.theme import Theme, mix

Bytes = bytes | bytearray | memoryview
BoardPoint = tuple[float, float]  # a cell, or somewhere between cells
UNDER, STRANDS, OVER = range(3)  # what lies under the tiles' own art, between, and over the strands


class Ink:
    """How the bytes of a sheet are drawn: as art from near, and as one colour from far. 0 is always nothing."""

    def __init__(self) -> None:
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


@dataclass
class Scene:
    level: Level
    version: object = 0  # changes whenever the tiles or the sheets do
    sheets: list[ByteGrid] = field(default_factory=list)
    tiles: Bytes | None = None  # where they differ from the level's
    rules: Rules | None = None
    held: int = 0
    agent: BoardPoint | None = None
    lane: int = 0
    tether: Cell | None = None  # while the agent glides, the cell from which its thread stretches
    hidden: tuple[tuple[Cell, int], ...] = ()  # the cells that the gliding agent has not reached, with their old bytes
    agent_size: float = 1
    swinging: tuple[tuple[int, float], ...] = ()  # the tiles of doors and gates that move, and how far each is shut
    outline: Sequence[int] = ()  # the spots of the thread, for where cells are too small to see it
    tail: Sequence[int] = ()  # spots to be joined by thread that no sheet holds
    markers: list[tuple[BoardPoint, Art]] = field(default_factory=list)
    fog: int = 0
    remembered: ByteGrid | None = None  # the tiles that show through the fog
    minotaur: BoardPoint | None = None  # if None, he stands on his tile
    minotaur_mood: Mood = "calm"


def layer_sheet(rules: Rules, data: Bytes, layer: int, ink: Ink) -> ByteGrid:
    return ByteGrid(data, layer * rules.area + rules.spot((0, 0)), rules.stride, ink)


def thread_sheets(theme: Theme, thread: Thread, last_kind: str = "thread") -> list[ByteGrid]:
    count = len(thread.sheets)
    return [
        layer_sheet(
            thread.rules,
            data,
            0,
            thread_ink(theme, index % len(LANES), last_kind if index == count - 1 else "old_thread"),
        )
        for index, data in enumerate(thread.sheets)
    ]


@cache
def thread_ink(theme: Theme, lane: int, kind: str) -> Ink:
    ink = Ink()
    strands = [strand_art(theme, kind, direction, lane) for direction in range(JUMP)]
    for code in range(1, 256):
        ink.arts[code] = [(STRANDS, strand) for direction, strand in enumerate(strands) if code >> direction & 1]
        ink.colours[code] = getattr(theme, kind)
    return ink


def _explored(theme: Theme) -> str:
    """From far this colour mixes with the walls', so it is strong and has the hue that is less like theirs."""
    wall = Color(theme.wall).hsva[0]
    colour = min(theme.portals[:2], key=lambda colour: abs(abs(Color(colour).hsva[0] - wall) - 180))
    return mix(theme.floor, colour, 0.62)


@cache
def marks_ink(theme: Theme, lane: int = 0, is_current: bool = True) -> Ink:
    """The ink for a search's marks. In a layer from before the last pick-up, only the thread shows."""
    ink = Ink()
    kind = "thread" if is_current else "old_thread"
    explored = _explored(theme)
    for code in range(1, marks.SOLID):
        shade, direction = code & marks.SHADE, code & marks.DIRECTION
        if shade == marks.ON_STACK:
            is_before_knot = code & marks.PICKED_UP  # the move that picks up still belongs to the older thread
            look = ("old_thread", direction, (lane - 1) % len(LANES)) if is_before_knot else (kind, direction, lane)
            ink.arts[code] = [(OVER, strand_art(theme, *look))]
            ink.colours[code] = getattr(theme, kind)
        elif not is_current or shade == marks.UNSEEN:
            ink.colours[code] = theme.floor
        elif shade in (marks.DEAD_END, marks.FREED):
            ink.arts[code] = [(STRANDS, strand_art(theme, "retreat", direction))]
            ink.colours[code] = explored
        else:
            mark = (
                (OVER, marker_art(theme, "waiting")) if shade == marks.WAITING else (UNDER, marker_art(theme, "spent"))
            )
            ink.arts[code] = [(STRANDS, strand_art(theme, "branch", direction)), mark]
            ink.colours[code] = theme.gates[0] if shade == marks.WAITING else explored
    return ink


@cache
def memory_ink(theme: Theme) -> Ink:
    """The ink for tiles that are remembered in fog. It shows only whether each is a wall."""
    ink = Ink()
    wall, floor = mix(theme.fog, theme.wall, 0.36), mix(theme.fog, theme.dim, 0.4)
    for tile in TILES:
        ink.arts[tile] = [(UNDER, Art(square(43, 14, wall) if tile == WALL else disc(4, floor)))]
    return ink


@cache
def unreached_ink(theme: Theme) -> Ink:
    ink = Ink()
    ink.arts[1] = [(UNDER, marker_art(theme, "unreached"))]
    ink.colours[1] = mix(theme.floor, theme.bad, 0.3)
    return ink
