"""Routes and steps as text. There can be millions of cells, so a row's or a column's text is made only once."""

from collections.abc import Sequence

from game.maze.rules import Rules
from game.maze.tiles import BARE, ICE
from game.solvers.search import Search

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
        self.pushed = CellWriter(search.rules, "push %d ", "%d\n")
        self.popped = CellWriter(search.rules, "pop %d ", "%d\n")

    def take(self, count: int) -> str:
        """Takes `count` steps, or fewer if the search ends, and gives their lines."""
        search = self.search
        pieces: list[str] = []
        for _step in range(count):
            steps, pops = search.steps, search.pops
            search.advance(1)
            if search.steps == steps:
                break
            writer = self.pushed if search.pops == pops else self.popped
            writer.add(pieces, search.last)
        return "".join(pieces)


def starred_tiles(rules: Rules, spots: Sequence[int]) -> bytearray:
    """`rules.tiles`, with a star on each of those spots that is floor, ground or ice."""
    tiles = bytearray(rules.tiles)
    starred = bytearray(range(256))
    for tile in (*BARE, ICE):
        starred[tile] = STAR
    for index in range(len(spots)):
        tiles[spots[index]] = starred[tiles[spots[index]]]
    return tiles
