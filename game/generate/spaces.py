"""Levels of open spaces: rooms, and caves."""

from game.generate.canvas import Canvas, Work
from game.maze.tiles import FLOOR, WALL

SMALLEST_PLOT = 5  # tiles a side, with the wall on two of them
LARGEST_PLOT = 13
ROCK = 0.45  # the share of a cave that starts as wall
SMOOTHING_ROUNDS = 4
TO_BITS, FROM_BITS = bytes.maketrans(b"#.", b"10"), bytes.maketrans(b"10", b"#.")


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
    for first in range(cols, len(tiles) - cols, cols):
        _scatter_rock(canvas, first)
        yield
    yield from _smooth(canvas)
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


def _smooth(canvas: Canvas) -> Work:
    """Each row is one number with a bit for each wall, so that all its tiles vote at once."""
    tiles, cols, rows = canvas.tiles, canvas.cols, []
    for first in range(0, len(tiles), cols):
        rows.append(int(tiles[first : first + cols].translate(TO_BITS), 2))
        yield
    sides = 1 << (cols - 1) | 1
    for _round in range(SMOOTHING_ROUNDS):
        before = rows.copy()
        for row in range(1, canvas.rows - 1):
            rows[row] = _majority(before[row - 1], before[row], before[row + 1]) | sides
            tiles[row * cols : (row + 1) * cols] = f"{rows[row]:b}".encode().translate(FROM_BITS)
            yield


def _majority(above: int, row: int, below: int) -> int:
    """A bit for each tile that has five or more walls among the nine at and around it."""
    ones, twos = _add_bits(above, row, below)
    one, carried_two = _add_bits(ones << 1, ones, ones >> 1)
    two, four = _add_bits(twos << 1, twos, twos >> 1)
    return (four & (one | two | carried_two)) | (one & two & carried_two)


def _add_bits(first: int, second: int, third: int) -> tuple[int, int]:
    """The low and the high bit of the sum, at each place."""
    odd = first ^ second
    return odd ^ third, (first & second) | (odd & third)


def _join(canvas: Canvas, unjoined: bytearray, first: int) -> Work:
    """Fills the cave with wall in `unjoined`, a stretch of a row at a time."""
    stretches = [first]  # a tile of each
    while stretches:
        _fill_stretches(unjoined, canvas.cols, stretches)
        yield


def _fill_stretches(unjoined: bytearray, cols: int, stretches: list[int]) -> None:
    for _stretch in range(256):
        if not stretches:
            return
        first = stretches.pop()
        while unjoined[first] == FLOOR == unjoined[first - 1]:
            first -= 1
        tile = first
        while unjoined[tile] == FLOOR:
            unjoined[tile] = WALL
            if unjoined[tile - cols] == FLOOR and (tile == first or unjoined[tile - cols - 1] == WALL):
                stretches.append(tile - cols)
            if unjoined[tile + cols] == FLOOR and (tile == first or unjoined[tile + cols - 1] == WALL):
                stretches.append(tile + cols)
            tile += 1
