"""Perfect mazes: one way between any two cells."""

from array import array

from game.generate.canvas import CARVED, EDGE, FRESH, NO_CELL, Canvas, CellLattice, Work
from game.maze.tiles import WALL

WATCHED = 100_000  # cells; a larger maze is carved too fast to see single walls


def backtracker(canvas: Canvas) -> Work:
    """Walks at random, and backs up when boxed in: long, winding corridors."""
    lattice = CellLattice(canvas)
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
    lattice = CellLattice(canvas)
    frontier = [canvas.random_below(lattice.size)]
    while frontier:
        if _grow(lattice, frontier):
            yield


def _grow(lattice: CellLattice, frontier: list[int]) -> bool:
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
    lattice = CellLattice(canvas)
    walls, regions = _Shuffle(canvas, 2 * lattice.size), _Regions(lattice)  # a wall right of each cell, and one below
    # Drawn together, many walls share one wait for memory. A small maze is watched wall by wall.
    at_once = 1 if lattice.size < WATCHED else 512
    while walls.left:
        if regions.try_walls(walls.draw(at_once)) or at_once > 1:
            yield


class _Shuffle:
    """The numbers below `count` in random order: the last one that is left takes the place of each that is drawn."""

    def __init__(self, canvas: Canvas, count: int) -> None:
        self.canvas, self.left = canvas, count
        self.offsets = array("i", [0]) * count  # from each place to the number in it, so that it needs no filling

    def draw(self, most: int) -> "array[int]":
        drawn = array("i", [0]) * min(most, self.left)
        for at in range(len(drawn)):
            drawn[at] = self.canvas.random_below(self.left - at)
        for at in range(len(drawn)):
            self.left = last = self.left - 1
            place = drawn[at]
            drawn[at] = place + self.offsets[place]
            self.offsets[place] = last + self.offsets[last] - place
        return drawn


class _Regions:
    """Union-find, by size and with path halving."""

    def __init__(self, lattice: CellLattice) -> None:
        self.lattice = lattice
        self.parents = array("i", [-1]) * lattice.size  # a root has minus the size of its region

    def root(self, cell: int) -> int:
        while (parent := self.parents[cell]) >= 0:
            if self.parents[parent] < 0:
                return parent
            self.parents[cell] = self.parents[parent]
            cell = self.parents[parent]
        return cell

    def unite(self, cell: int, other: int) -> bool:
        """False if they are in one region already."""
        larger, smaller = self.root(cell), self.root(other)
        if larger == smaller:
            return False
        if self.parents[smaller] < self.parents[larger]:
            larger, smaller = smaller, larger
        self.parents[larger] += self.parents[smaller]
        self.parents[smaller] = larger
        return True

    def try_walls(self, walls: "array[int]") -> bool:
        """True if any was opened."""
        lattice, has_opened = self.lattice, False
        for at in range(len(walls)):
            cell, is_below = walls[at] // 2, walls[at] % 2
            other = cell + (lattice.cols if is_below else 1)
            if other < lattice.size and (is_below or other % lattice.cols) and self.unite(cell, other):
                lattice.join(cell, other)
                has_opened = True
        return has_opened


def wilson(canvas: Canvas) -> Work:
    """Adds random walks with their loops erased: every perfect maze is equally likely."""
    lattice = CellLattice(canvas)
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
    def __init__(self, lattice: CellLattice) -> None:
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
    lattice = CellLattice(canvas)
    for row in range(1, canvas.rows - 1):
        canvas.draw_line(row * canvas.cols + 1, (row + 1) * canvas.cols - 2)
    rooms = [(0, 0, lattice.rows - 1, lattice.cols - 1)]
    while rooms:
        if _divide(lattice, rooms):
            yield


def _divide(lattice: CellLattice, rooms: list[tuple[int, int, int, int]]) -> bool:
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
