"""Perfect mazes: one way between any two cells."""

from array import array

from game.generate.canvas import Canvas, Lattice, Work
from game.maze.tiles import WALL


def backtracker(canvas: Canvas) -> Work:
    """Walks at random, and backs up when boxed in: long, winding corridors."""
    lattice = Lattice(canvas)
    stack = array("i", [canvas.random_below(lattice.size)])
    carved = bytearray(lattice.size)
    carved[stack[0]] = 1
    while stack:
        if fresh := [cell for cell in lattice.neighbours(stack[-1]) if not carved[cell]]:
            cell = fresh[canvas.random_below(len(fresh))]
            lattice.join(stack[-1], cell)
            carved[cell] = 1
            stack.append(cell)
            yield
        elif stack.pop() % 256 == 0:
            yield


def prim(canvas: Canvas) -> Work:
    """Grows outward from one cell: many short dead ends."""
    lattice = Lattice(canvas)
    edge, carved = 1, 2
    status = bytearray(lattice.size)
    frontier = [canvas.random_below(lattice.size)]
    while frontier:
        index = canvas.random_below(len(frontier))
        cell, frontier[index] = frontier[index], frontier[-1]
        frontier.pop()
        inside = []
        for neighbour in lattice.neighbours(cell):
            if status[neighbour] == carved:
                inside.append(neighbour)
            elif not status[neighbour]:
                status[neighbour] = edge
                frontier.append(neighbour)
        status[cell] = carved
        if inside:
            lattice.join(cell, inside[canvas.random_below(len(inside))])
            yield


def kruskal(canvas: Canvas) -> Work:
    """Opens walls in random order wherever that joins two regions."""
    lattice = Lattice(canvas)
    # Both are stored as differences from the identity, so that they start as zeros and need no filling.
    parents = array("i", [0]) * lattice.size
    walls = array("i", [0]) * (2 * lattice.size)  # two for each cell: to its right, and below it

    def region(cell: int) -> int:
        while parents[cell]:
            parents[cell] += parents[cell + parents[cell]]
            cell += parents[cell]
        return cell

    for last in range(len(walls) - 1, -1, -1):
        index = canvas.random_below(last + 1)
        cell, is_below = divmod(index + walls[index], 2)
        walls[index] = last + walls[last] - index
        other = cell + (lattice.cols if is_below else 1)
        is_inside = other < lattice.size and (is_below or other % lattice.cols)
        if is_inside and (one := region(cell)) != (another := region(other)):
            parents[max(one, another)] = -abs(one - another)
            lattice.join(cell, other)
            yield
        elif last % 256 == 0:
            yield


def wilson(canvas: Canvas) -> Work:
    """Adds random walks with their loops erased: every perfect maze is equally likely."""
    lattice = Lattice(canvas)
    carved = bytearray(lattice.size)
    carved[lattice.rows // 2 * lattice.cols + lattice.cols // 2] = 1
    way_out = array("i", [0]) * lattice.size
    steps = 0
    for first in range(lattice.size):
        cell = first
        while not carved[cell]:
            neighbours = lattice.neighbours(cell)
            way_out[cell] = neighbours[canvas.random_below(len(neighbours))]
            cell = way_out[cell]
            if (steps := steps + 1) % 512 == 0:
                yield
        cell = first
        while not carved[cell]:
            carved[cell] = 1
            lattice.join(cell, way_out[cell])
            cell = way_out[cell]
            yield


def division(canvas: Canvas) -> Work:
    """Splits an open room with a wall that has one gap, then each half: long, straight walls."""
    lattice = Lattice(canvas)
    rows, cols, width = lattice.row_tiles, lattice.col_tiles, canvas.cols
    for row in range(1, canvas.rows - 1):
        canvas.draw_line(row * width + 1, (row + 1) * width - 2)
    rooms = [(0, 0, lattice.rows - 1, lattice.cols - 1)]
    while rooms:
        top, left, bottom, right = rooms.pop()
        if top == bottom and left == right:
            continue
        if canvas.random_below(bottom - top + right - left) < bottom - top:
            above, gap = canvas.random_between(top, bottom - 1), canvas.random_between(left, right)
            for row in range(rows[above] + 1, rows[above + 1]):
                canvas.draw_line(row * width + cols[left], row * width + cols[right], WALL)
            lattice.join(above * lattice.cols + gap, (above + 1) * lattice.cols + gap)
            rooms += [(above + 1, left, bottom, right), (top, left, above, right)]
        else:
            before, gap = canvas.random_between(left, right - 1), canvas.random_between(top, bottom)
            for col in range(cols[before] + 1, cols[before + 1]):
                canvas.draw_line(rows[top] * width + col, rows[bottom] * width + col, WALL)
            lattice.join(gap * lattice.cols + before, gap * lattice.cols + before + 1)
            rooms += [(top, before + 1, bottom, right), (top, left, bottom, before)]
        yield
