"""Perfect mazes: one way between any two cells."""

from array import array

from game.generate.canvas import CARVED, EDGE, FRESH, NO_CELL, Canvas, Lattice, Work
from game.maze.tiles import WALL


def backtracker(canvas: Canvas) -> Work:
    """Walks at random, and backs up when boxed in: long, winding corridors."""
    lattice = Lattice(canvas)
    stack = array("i", [canvas.random_below(lattice.size)])
    lattice.status[stack[0]] = CARVED
    while stack:
        top = stack[-1]
        cell = lattice.random_neighbour(top, FRESH)
        if cell != NO_CELL:
            lattice.join(top, cell)
            lattice.status[cell] = CARVED
            stack.append(cell)
            yield
        elif stack.pop() % 256 == 0:
            yield


def prim(canvas: Canvas) -> Work:
    """Grows outward from one cell: many short dead ends."""
    lattice = Lattice(canvas)
    frontier = [canvas.random_below(lattice.size)]
    while frontier:
        if _grow(lattice, frontier):
            yield


def _grow(lattice: Lattice, frontier: list[int]) -> bool:
    """Carves one cell of the frontier. False for the first, which has nothing to be joined to."""
    index = lattice.canvas.random_below(len(frontier))
    cell, frontier[index] = frontier[index], frontier[-1]
    frontier.pop()
    for index in range(lattice.find_neighbours(cell, FRESH)):
        lattice.status[lattice.found[index]] = EDGE
        frontier.append(lattice.found[index])
    lattice.status[cell] = CARVED
    inside = lattice.random_neighbour(cell, CARVED)
    if inside != NO_CELL:
        lattice.join(cell, inside)
    return inside != NO_CELL


def kruskal(canvas: Canvas) -> Work:
    """Opens walls in random order wherever that joins two regions."""
    regions = _Regions(Lattice(canvas))
    while regions.untried:
        if regions.try_wall() or regions.untried % 256 == 0:
            yield


class _Regions:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.untried = 2 * lattice.size  # two walls for each cell: to its right, and below it
        # Both are stored as differences from the identity, so that they start as zeros and need no filling.
        self.parents = array("i", [0]) * lattice.size
        self.walls = array("i", [0]) * self.untried

    def region(self, cell: int) -> int:
        while self.parents[cell]:
            self.parents[cell] += self.parents[cell + self.parents[cell]]
            cell += self.parents[cell]
        return cell

    def draw_wall(self) -> int:
        """One step of a shuffle: the last untried wall takes the place of the one that is drawn."""
        index = self.lattice.canvas.random_below(self.untried)
        self.untried = last = self.untried - 1
        wall = index + self.walls[index]
        self.walls[index] = last + self.walls[last] - index
        return wall

    def try_wall(self) -> bool:
        """True if it was opened."""
        lattice, wall = self.lattice, self.draw_wall()
        cell, is_below = wall // 2, wall % 2
        other = cell + (lattice.cols if is_below else 1)
        is_inside = other < lattice.size and (is_below or other % lattice.cols)
        if not is_inside or (one := self.region(cell)) == (another := self.region(other)):
            return False
        self.parents[max(one, another)] = -abs(one - another)
        lattice.join(cell, other)
        return True


def wilson(canvas: Canvas) -> Work:
    """Adds random walks with their loops erased: every perfect maze is equally likely."""
    lattice = Lattice(canvas)
    lattice.status[lattice.rows // 2 * lattice.cols + lattice.cols // 2] = CARVED
    walks = _Walks(lattice)
    for first in range(lattice.size):
        cell = first
        while (cell := walks.wander(cell)) != NO_CELL:
            yield
        cell = first
        while lattice.status[cell] != CARVED:
            cell = walks.carve(cell)
            yield


class _Walks:
    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.way_out = array("i", [0]) * lattice.size  # keeping only the last one from each cell erases the loops

    def wander(self, cell: int) -> int:
        """Where the walk is a while later, or NO_CELL once it has met the maze."""
        lattice = self.lattice
        for _step in range(512):
            if lattice.status[cell] == CARVED:
                return NO_CELL
            self.way_out[cell] = onward = lattice.any_neighbour(cell)
            cell = onward
        return cell

    def carve(self, cell: int) -> int:
        """Carves one cell of the walk, and gives the next."""
        self.lattice.status[cell] = CARVED
        self.lattice.join(cell, self.way_out[cell])
        return self.way_out[cell]


def division(canvas: Canvas) -> Work:
    """Splits an open room with a wall that has one gap, then each half: long, straight walls."""
    lattice = Lattice(canvas)
    for row in range(1, canvas.rows - 1):
        canvas.draw_line(row * canvas.cols + 1, (row + 1) * canvas.cols - 2)
    rooms = [(0, 0, lattice.rows - 1, lattice.cols - 1)]
    while rooms:
        if _divide(lattice, rooms):
            yield


def _divide(lattice: Lattice, rooms: list[tuple[int, int, int, int]]) -> bool:
    """Puts the last room's halves in its place. False if it is a single cell."""
    top, left, bottom, right = rooms.pop()
    if top == bottom and left == right:
        return False
    canvas, rows, cols, width = lattice.canvas, lattice.row_tiles, lattice.col_tiles, lattice.canvas.cols
    if canvas.random_below(bottom - top + right - left) < bottom - top:
        above, gap = canvas.random_between(top, bottom - 1), canvas.random_between(left, right)
        first, last = cols[left], cols[right]
        for row in range(rows[above] + 1, rows[above + 1]):
            canvas.draw_line(row * width + first, row * width + last, WALL)
        lattice.join(above * lattice.cols + gap, (above + 1) * lattice.cols + gap)
        rooms.append((above + 1, left, bottom, right))
        rooms.append((top, left, above, right))
    else:
        before, gap = canvas.random_between(left, right - 1), canvas.random_between(top, bottom)
        first, last = rows[top], rows[bottom]
        for col in range(cols[before] + 1, cols[before + 1]):
            canvas.draw_line(first * width + col, last * width + col, WALL)
        lattice.join(gap * lattice.cols + before, gap * lattice.cols + before + 1)
        rooms.append((top, before + 1, bottom, right))
        rooms.append((top, left, bottom, before))
    return True
