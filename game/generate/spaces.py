"""Levels of open spaces: rooms, and caves."""

from game.generate.canvas import Canvas, Work
from game.maze.tiles import FLOOR, IS_WALL, WALL

SMALLEST_PLOT = 5  # tiles a side, with the wall on two of them
LARGEST_PLOT = 13
ROCK = 0.45  # the share of a cave that starts as wall
SMOOTHING_ROUNDS = 4


def rooms(canvas: Canvas) -> Work:
    """Cuts the area into plots, puts a room on each, and digs a corridor across every cut."""
    yield from _build(canvas, 1, 1, canvas.rows - 1, canvas.cols - 1, [])


def _build(canvas: Canvas, top: int, left: int, height: int, width: int, centres: list[int]) -> Work:
    """Adds the centres of this plot's rooms to `centres`. It goes only as deep as the logarithm of the area."""
    longer = max(height, width)
    if longer < 2 * SMALLEST_PLOT or (longer <= LARGEST_PLOT and centres and canvas.random() < 0.4):
        centres.append(_dig_room(canvas, top, left, height, width))
        yield
        return
    least = max(SMALLEST_PLOT, longer // 3)
    cut, first = canvas.random_between(least, longer - least), len(centres)
    is_tall = height > width
    yield from _build(canvas, top, left, cut if is_tall else height, width if is_tall else cut, centres)
    middle = len(centres)
    if is_tall:
        yield from _build(canvas, top + cut, left, height - cut, width, centres)
        row, col = top + cut, left + canvas.random_below(width)
    else:
        yield from _build(canvas, top, left + cut, height, width - cut, centres)
        row, col = top + canvas.random_below(height), left + cut
    one = _nearest(canvas, _sample(centres, first, middle), row, col)
    other = _nearest(canvas, _sample(centres, middle, len(centres)), row, col)
    bend = one - one % canvas.cols + other % canvas.cols
    canvas.draw_line(one, bend)
    canvas.draw_line(bend, other)
    yield


def _dig_room(canvas: Canvas, top: int, left: int, height: int, width: int) -> int:
    """Gives its centre."""
    rows = canvas.random_between(max(3, height - 3), height - 1)
    cols = canvas.random_between(max(3, width - 3), width - 1)
    corner = (top + canvas.random_below(height - rows)) * canvas.cols + left
    corner += canvas.random_below(width - cols)
    for row in range(rows):
        canvas.draw_line(corner + row * canvas.cols, corner + row * canvas.cols + cols - 1)
    return corner + rows // 2 * canvas.cols + cols // 2


def _sample(centres: list[int], start: int, end: int) -> list[int]:
    return centres[start : end : (end - start) // 500 + 1]


def _nearest(canvas: Canvas, centres: list[int], row: int, col: int) -> int:
    best, least = 0, canvas.rows + canvas.cols
    for tile in centres:
        distance = abs(tile // canvas.cols - row) + abs(tile % canvas.cols - col)
        if distance < least:
            best, least = tile, distance
    return best


def caves(canvas: Canvas) -> Work:
    """Smooths noise by majority vote, then tunnels from each cave to those before it."""
    tiles, cols, random = canvas.tiles, canvas.cols, canvas.random
    firsts = range(cols, len(tiles) - cols, cols)
    for first in firsts:
        _scatter_rock(canvas, first)
        yield
    majority = bytes(WALL if count >= 5 else FLOOR for count in range(256))
    for _ in range(SMOOTHING_ROUNDS):
        before = tiles.translate(IS_WALL)
        for first in firsts:
            # A row as one number, a byte to a tile, adds up a whole row of neighbourhoods at once.
            column = sum(int.from_bytes(before[row : row + cols]) for row in (first - cols, first, first + cols))
            counts = (column + (column << 8) + (column >> 8)).to_bytes(cols + 1)
            tiles[first + 1 : first + cols - 1] = counts[2:-1].translate(majority)
            yield
    tiles[cols + 1] = tiles[-cols - 2] = FLOOR
    unjoined = tiles.copy()
    cave = cols + 1
    yield from _join(canvas, unjoined, cave)
    while (cave := unjoined.find(FLOOR, cave)) >= 0:
        # Everything open that comes earlier in reading order is joined already, and a tunnel up or left meets it.
        tile = cave
        while tile == cave or tiles[tile] == WALL:
            tiles[tile] = FLOOR
            tile -= cols if tile >= 2 * cols and (tile % cols == 1 or random() < 0.5) else 1
        yield from _join(canvas, unjoined, cave)


def _scatter_rock(canvas: Canvas, first: int) -> None:
    tiles, random, rock = canvas.tiles, canvas.random, ROCK
    for at in range(first + 1, first + canvas.cols - 1):
        tiles[at] = WALL if random() < rock else FLOOR


def _join(canvas: Canvas, unjoined: bytearray, first: int) -> Work:
    unjoined[first] = WALL
    edge = [first]
    while edge:
        edge = _next_edge(canvas, unjoined, edge)
        yield


def _next_edge(canvas: Canvas, unjoined: bytearray, edge: list[int]) -> list[int]:
    beyond, sides = [], canvas.sides
    for tile in edge:
        for side in sides:
            if unjoined[tile + side] == FLOOR:
                unjoined[tile + side] = WALL
                beyond.append(tile + side)
    return beyond
