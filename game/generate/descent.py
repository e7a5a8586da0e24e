"""Opens a route in a level whose moves are only down and right. Few generated mazes have such a route by chance."""

from game.generate.canvas import Canvas, Work
from game.maze.tiles import FLOOR, WALL


def open_descent(canvas: Canvas) -> Work:
    """Removes the fewest walls that give a way down and right, from one inner corner to the other."""
    tiles, rows, cols = canvas.tiles, canvas.rows, canvas.cols
    is_from_above = bytearray(len(tiles))
    fewest = [len(tiles)] * cols  # walls on the way to each tile of the latest row
    fewest[1] = 0
    for row in range(1, rows - 1):
        for col in range(1, cols - 1):
            tile, above, left = row * cols + col, fewest[col], fewest[col - 1]
            is_from_above[tile] = above < left or (above == left and canvas.random() < 0.5)
            fewest[col] = min(above, left) + (tiles[tile] == WALL)
        yield
    tile = (rows - 1) * cols - 2
    while tile > cols:
        if tiles[tile] == WALL:
            tiles[tile] = FLOOR
            yield
        tile -= cols if is_from_above[tile] else 1
