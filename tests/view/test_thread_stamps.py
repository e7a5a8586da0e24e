"""A long thread is drawn from the bytes of a sheet. It must look as a short one does, which `Yarn` lays in order."""

from itertools import pairwise, product

from game.edit.block import Box
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.yarn import WAYS, Yarn
from game.solvers.storage.marks import ON_STACK
from game.view.board.near import content, stamps
from game.view.board.scene import ByteGrid, Scene, marks_ink
from game.view.theme import load_theme

# It takes all eight directions.
CELLS = (0, 0), (0, 1), (1, 2), (0, 3), (0, 4), (1, 4), (2, 4), (3, 3), (4, 3), (4, 2), (4, 1), (3, 0), (2, 0), (2, 1)


def test_each_part_of_a_sheet_shows_the_pieces_that_the_yarn_has_there():
    theme, level, marks = load_theme("dark"), Level(5, 5, b"S" + b"." * 23 + b"E"), bytearray(25)
    for (row, col), (next_row, next_col) in pairwise(CELLS):
        marks[5 * next_row + next_col] = ON_STACK | WAYS[next_row - row, next_col - col]
    from_sheet = Scene(level, sheets=[ByteGrid(marks, 0, 5, marks_ink(theme))], rules=Rules(level))
    from_yarn = Scene(level, rules=Rules(level))
    from_yarn.yarn = Yarn(CELLS)
    for top, left in product(range(4), repeat=2):
        box = Box(top, left, 2, 2)
        ours, theirs = (stamps(theme, each, content(each, box), with_tiles=False) for each in (from_sheet, from_yarn))
        assert {stamp for stamp in ours if box.holds(stamp[1:])} == {stamp for stamp in theirs if box.holds(stamp[1:])}
        assert all(box.grown().within(5, 5).holds(stamp[1:]) for stamp in ours)
