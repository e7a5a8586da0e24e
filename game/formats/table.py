"""What a format finds in a file: rows of cells, whose meaning may not be known yet."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from game.formats.legends import Legend
from game.formats.page import Line
from game.formats.source import Fault, Place
from game.maze.level import Cell
from game.text import N_


class Row(NamedTuple):
    """One character a cell, and where each of them stands in the file."""

    cells: str
    place: Callable[[int], Place]

    @classmethod
    def typed(cls, line: Line) -> "Row":
        return cls(line.text, partial(_typed_place, line.number, line.column))

    @property
    def line(self) -> int:
        return self.place(0)[0]

    def cut(self, first: int, end: int | None = None) -> "Row":
        return Row(self.cells[first:end], partial(_shifted, self.place, first) if first else self.place)

    def stripped(self) -> "Row":
        return self.cut(len(self.cells) - len(self.cells.lstrip()), len(self.cells.rstrip()))


def _typed_place(line: int, column: int, index: int) -> Place:
    return line, column + index


def _shifted(place: Callable[[int], Place], by: int, index: int) -> Place:
    return place(index + by)


class Ends(NamedTuple):
    start: Cell | None = None
    exit: Cell | None = None


@dataclass
class Table:
    rows: list[Row]
    format: str = ""  # where this is empty, the legend names it
    legend: Legend | None = None  # where the format has its own
    wall: str = ""  # where the file names its wall, as a constant of a program may
    notes: list[str] = field(default_factory=list)
    settings: dict[str, object] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    doubt: Fault | None = None  # why this may not be the way to read the file at all
    ends: list[Ends] = field(default_factory=list)  # each way to take the coordinates that the file gives
    ends_line: int | None = None  # set where they are bare numbers, which may mean something else
    runs_between_corners: bool = False  # whether open corners are the ends, unless the file says otherwise
    why_several: str = N_("this file holds several mazes ({count:,}), and a level is one")


Maze = Callable[[], Table]  # made only when it is wanted, so that a fault in one maze does not stop the others
