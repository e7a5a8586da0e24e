"""Loops in a carved level."""

from game.generate.canvas import Canvas, Work
from game.maze.tiles import FLOOR, WALL


def open_loops(canvas: Canvas, share: float) -> Work:
    """Opens that share of the walls that stand between two corridors."""
    for row in range(1, canvas.rows - 1):
        _open_row(canvas, row * canvas.cols, share)
        yield


def _open_row(canvas: Canvas, first: int, share: float) -> None:
    tiles, cols = canvas.tiles, canvas.cols
    for at in range(first + 1, first + cols - 1):
        if tiles[at] == WALL:
            left, above = tiles[at - 1], tiles[at - cols]
            is_thin = left != above and left == tiles[at + 1] and above == tiles[at + cols]
            if is_thin and canvas.random() < share:
                tiles[at] = FLOOR
