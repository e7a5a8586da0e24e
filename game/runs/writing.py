"""Routes and steps as text. There can be millions of cells, so a row's or a column's text is made only once."""

from collections.abc import Sequence

from game.maze.rules import Rules
from game.maze.tiles import BARE, ICE
from game.solvers.search import Search
from game.solvers.storage.marks import RUNNING

MOST_LABELS = 8192  # rows, and columns, whose text is kept
STAR = ord("*")


class CellWriter:
    """Writes a cell as `row_form % row + col_form % col`."""

    def __init__(self, rules: Rules, row_form: str, col_form: str) -> None:
        self.rules, self.row_form, self.col_form = rules, row_form, col_form
        self.rows: list[str | None] = [None] * min(rules.area // rules.stride + 1, MOST_LABELS)
        self.cols: list[str | None] = [None] * min(rules.stride, MOST_LABELS)

    def add(self, pieces: list[str], state: int) -> None:
        spot = self.rules.spot_of(state)
        down, across = spot // self.rules.stride, spot % self.rules.stride
        is_kept = down < MOST_LABELS and across < MOST_LABELS
        if not is_kept or (row_text := self.rows[down]) is None or (col_text := self.cols[across]) is None:
            row, col = self.rules.cell_at(spot)
            row_text, col_text = self.row_form % row, self.col_form % col
            if is_kept:
                self.rows[down], self.cols[across] = row_text, col_text
        pieces.append(row_text)
        pieces.append(col_text)

    def text(self, states: Sequence[int]) -> str:
        pieces: list[str] = []
        for index in range(len(states)):
            self.add(pieces, states[index])
        return "".join(pieces)


class StepWriter:
    """Writes the lines of a trace."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.steps, self.pops = search.steps, search.pops  # as far as they have been written
        self.pushed = CellWriter(search.rules, "push %d ", "%d\n")
        self.popped = CellWriter(search.rules, "pop %d ", "%d\n")

    def take(self, count: int) -> str:
        """Takes at least one step and at most `count`, unless the search has ended, and gives their lines."""
        search, run = self.search, self.search.solver.run
        pieces: list[str] = []
        search.advance(1)
        self._add_last(pieces)
        for _step in range(min(count - 1, search.spare_entries())):  # `advance` would ask for room at every step
            if search.status != RUNNING:
                break
            search.pause_at = search.steps + 1
            run(search.maze, search)
            self._add_last(pieces)
        search.settle()
        return "".join(pieces)

    def _add_last(self, pieces: list[str]) -> None:
        if self.search.steps != self.steps:
            writer = self.pushed if self.search.pops == self.pops else self.popped
            writer.add(pieces, self.search.last)
            self.steps, self.pops = self.search.steps, self.search.pops


def starred_tiles(rules: Rules, spots: Sequence[int]) -> bytearray:
    """`rules.tiles`, with a star on each of those spots that is floor, ground or ice."""
    tiles = bytearray(rules.tiles)
    starred = bytearray(range(256))
    for tile in (*BARE, ICE):
        starred[tile] = STAR
    for index in range(len(spots)):
        tiles[spots[index]] = starred[tiles[spots[index]]]
    return tiles
