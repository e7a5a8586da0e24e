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
    """A row with one character for each cell.

    In the source text, the cells are at every `step`th index from `first` on. `locate` turns such an index into a line
    and a column.
    """

    __slots__ = ("cells", "first", "locate", "step")  # saves memory, since a file may have a million rows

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
    format: str = ""  # if this is empty, the legend names the format
    legend: Legend | None = None  # set if the format has a fixed legend
    wall: str = ""  # set if the file names its wall, as a program's constant may
    notes: list[str] = field(default_factory=list)
    settings: dict[str, object] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    doubt: Fault | None = None  # why this may not be the way to read the file at all
    ends: list[Ends] = field(default_factory=list)  # each way to take the coordinates that the file gives
    # Guesses from a program's calls and tests. Clew asks before it uses them.
    possible_ends: list[Ends] = field(default_factory=list)
    ends_line: int | None = None  # set if the ends are bare numbers, which may mean something else
    runs_between_corners: bool = False  # whether open corners are the ends, unless the file says otherwise
    why_several: str = N_("this file holds several mazes ({count:,}), and a level is one")


LazyTable = Callable[[], Table]  # made only when it is wanted, so that a fault in one maze does not stop the others
