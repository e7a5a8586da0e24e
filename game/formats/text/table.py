"""What a format finds in a file: rows of cells, whose meaning may not be known yet."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.formats.source import Fault, TextPosition
from game.formats.text.legends import Legend
from game.formats.text.page import Line
from game.maze.level import Cell
from game.text import N_


class Row:
    """One character a cell. The cells stand at every `step`th index from `first` on, and `locate` places an index."""

    __slots__ = ("cells", "first", "locate", "step")  # a file may have a million

    def __init__(self, cells: str, locate: Callable[[int], TextPosition], first: int = 0, step: int = 1) -> None:
        self.cells, self.locate, self.first, self.step = cells, locate, first, step

    @classmethod
    def typed(cls, line: Line) -> "Row":
        return cls(line.text, line.place)

    def place(self, cell: int) -> TextPosition:
        return self.locate(self.first + self.step * cell)

    @property
    def line(self) -> int:
        return self.place(0)[0]

    def with_cells(self, cells: str) -> "Row":
        return Row(cells, self.locate, self.first, self.step)

    def cut(self, first: int, end: int) -> "Row":
        return Row(self.cells[first:end], self.locate, self.first + self.step * first, self.step)

    def halved(self) -> "Row":
        return Row(self.cells[::2], self.locate, self.first, 2 * self.step)

    def stripped(self) -> "Row":
        cells = self.cells
        return self if cells == cells.strip() else self.cut(len(cells) - len(cells.lstrip()), len(cells.rstrip()))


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
    possible_ends: list[Ends] = field(default_factory=list)  # from a program's calls and tests, so only to be offered
    ends_line: int | None = None  # set where they are bare numbers, which may mean something else
    runs_between_corners: bool = False  # whether open corners are the ends, unless the file says otherwise
    why_several: str = N_("this file holds several mazes ({count:,}), and a level is one")


LazyTable = Callable[[], Table]  # made only when it is wanted, so that a fault in one maze does not stop the others
