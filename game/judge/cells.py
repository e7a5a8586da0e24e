"""Which cells touch. These tests ignore the maze's rules, because a student's search may break them."""

from game.maze.level import Cell

MOST_NEIGHBOURS = 10  # eight directions, a jump and a wait


def is_beside(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


def around(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]


def shares_a_side(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1
