"""Sample files, random levels, and the rules written again on networkx as an independent answer."""

import math
import os
import sys
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import networkx as nx
import pytest

from game.maze.level import Level
from game.text.fonts.faces import face_for

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
CLEW = [sys.executable, ROOT / "main.py"]
# A confined run is also the quicker one: it is a fork, and no new Python.
CONFINED_IF_POSSIBLE = [] if sys.platform == "linux" else ["--unconfined"]
WAYS = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, 1), (1, 1), (1, -1), (-1, -1)]
POINTS = dict(zip("^v<>", WAYS, strict=False))
COSTS = {str(digit): digit for digit in range(10)}


def posix_only(reason):
    return pytest.mark.skipif(os.name != "posix", reason=reason)


def random_level(rng, rich=False, largest=9):
    """Walls at random; with `rich`, also some of every other rule."""
    rows, cols = rng.randint(1, largest), rng.randint(1, largest)
    if rows * cols < 2:
        cols = 2
    walls = rng.choice([0, 0.15, 0.3, 0.4])
    floors = "...." + (rng.choice(["", "2359"]) if rich else "")
    tiles = ["#" if rng.random() < walls else rng.choice(floors) for _ in range(rows * cols)]
    things = ["S", "E", *rng.choice([[], [], ["E"], ["E", "E"]])]
    if rich:
        things += [thing for thing in ("aA", "bBB", "c", "D", "TT", "UU", "$", "$$") if rng.random() < 0.35]
    free = rng.sample(range(rows * cols), rows * cols)
    for thing in things:
        if len(thing) <= len(free):
            for glyph in thing:
                tiles[free.pop()] = glyph
    lines = ["".join(tiles[row * cols : (row + 1) * cols]) for row in range(rows)]
    return Level.from_rows(*lines, moves=rng.choice([4, 8]) if rich else 4)


def snapshot(search):
    """All that a search holds. A frontier's entries are listed in order, however they lie in its memory."""
    numbers, buffers = search.save()
    return numbers, buffers[:3], list(search.entries())


def random_puzzle(rng, largest=5):
    """Any mixture of the puzzle rules, on a level that has some of the other tiles too."""
    while True:
        level = random_level(rng, rich=True, largest=largest)
        tiles = bytearray(level.tiles)
        floor = [at for at, tile in enumerate(tiles) if chr(tile) in ".2359"]
        rng.shuffle(floor)
        for glyphs in ("M", "!Hh", "~~~", "~~", rng.choice("^v<>") + rng.choice("^v<>"), "!"):
            if rng.random() < 0.45 and len(glyphs) <= len(floor):
                for glyph in glyphs:
                    tiles[floor.pop()] = ord(glyph)
        level = level.with_grid(level.rows, level.cols, bytes(tiles))
        level = level.with_setting("thread", rng.choice([None, None, "tight", "solid"]))
        level = level.with_setting("corners", rng.choice([None, "cut"]))
        if level.rows * level.cols > 5 and state_graph(level, most=400):
            return level


def random_descent(rng, largest=6):
    """A level with two moves. Most start at the top left, so that many have a route, and half have no puzzle tile."""
    level = random_puzzle(rng, min(largest, 5)) if rng.random() < 0.5 else random_level(rng, True, largest)
    tiles = bytearray(level.tiles)
    for glyph, corner in ((b"S", 0), (b"E", len(tiles) - 1)) if rng.random() < 0.8 else ():
        at = tiles.index(glyph)
        tiles[at], tiles[corner] = tiles[corner], tiles[at]
    if rng.random() < 0.6:
        tiles = tiles.translate(bytes.maketrans(b"abcd$", b"....."))
    return level.with_grid(level.rows, level.cols, bytes(tiles)).with_setting("moves", 2)


def random_solid(rng):
    """A mixture in which it matters that the thread is solid: a tight one would give other moves."""
    while True:
        level = random_puzzle(rng).with_setting("thread", "solid")
        tiles = bytes(ord("~") if tile == ord(".") and rng.random() < 0.5 else tile for tile in level.tiles)
        level = level.with_grid(level.rows, level.cols, tiles)
        if found := state_graph(level, most=200):
            tight = Oracle(level.with_setting("thread", "tight"))
            if any(tight.moves(state).keys() != set(found[0][state]) for state in found[0]):
                return level


class State(NamedTuple):
    cell: tuple
    held: frozenset = frozenset()
    swapped: bool = False
    minotaur: tuple | None = None
    thread: frozenset = frozenset()


class Oracle:
    """The rules as the manual words them. It shares no code with the game."""

    def __init__(self, level):
        self.grid = {(r, c): chr(level.tile((r, c))) for r in range(level.rows) for c in range(level.cols)}
        self.coins = set(self.find("$"))
        moves = int(level.settings.get("moves", 4))
        self.ways = [(1, 0), (0, 1)] if moves == 2 else WAYS[:moves]
        self.cuts = level.settings.get("corners") == "cut"
        self.solid = level.settings.get("thread") == "solid"
        self.tight = self.solid or level.settings.get("thread") == "tight"
        thread = frozenset(self.find("S") * self.tight)
        self.start = State(self.find("S")[0], minotaur=next(iter(self.find("M")), None), thread=thread)

    def find(self, glyph):
        return [cell for cell in self.grid if self.grid[cell] == glyph]

    def wins(self, state):
        return self.grid[state.cell] == "E" and self.coins <= state.held

    def is_open(self, cell, state):
        glyph = self.grid.get(cell, "#")
        if self.solid and cell in state.thread and cell != state.cell:
            return False
        return glyph not in ("#h" if state.swapped else "#H") and (glyph not in "ABCD" or glyph.lower() in state.held)

    def can_step(self, cell, way, state):
        (row, col), (dr, dc) = cell, way
        target = row + dr, col + dc
        if not self.is_open(target, state) or POINTS.get(self.grid[cell], way) != way:
            return False
        if POINTS.get(self.grid[target]) == (-dr, -dc):
            return False
        if not (dr and dc) or self.cuts:
            return True
        return self.is_open((row + dr, col), state) and self.is_open((row, col + dc), state)

    def entering(self, state, cells):
        """The state after a move through these cells and the Minotaur's answer, or None if that is no move."""
        cell, held, swapped, minotaur, thread = state
        if minotaur in cells or not thread.isdisjoint(cells):
            return None
        for cell in cells:
            glyph = self.grid[cell]
            if glyph in "abcd$":
                held |= {cell if glyph == "$" else glyph}
            swapped ^= glyph == "!"
        after = State(cell, held, swapped, minotaur, thread.union(cells) if self.tight else thread)
        for _ in range(2) if minotaur and not self.wins(after) else ():
            (row, col), (to_row, to_col) = after.minotaur, after.cell
            nearer = [(row, col + (to_col > col) - (to_col < col)), (row + (to_row > row) - (to_row < row), col)]
            steps = [cell for cell in nearer if cell != (row, col) and self.is_open(cell, after)]
            after = after._replace(minotaur=steps[0]) if steps else after
        return None if after.minotaur == after.cell or after == state else after

    def moves(self, state):
        """Each next state and its cost, in the order in which solvers try them."""
        found, glyph = {}, self.grid[state.cell]
        twin = [cell for cell in self.find(glyph) if cell != state.cell] if glyph in "TUVW" else []
        for way in self.ways:
            cells, at, cost = [], state.cell, 0
            while (not cells or self.grid[at] == "~") and self.can_step(at, way, state):
                cells.append(at := (at[0] + way[0], at[1] + way[1]))
                cost += COSTS.get(self.grid[at], 1)
            if cells and (after := self.entering(state, cells)):
                if [at] == twin:
                    found[self.entering(state, twin)] = 1
                else:
                    found[after] = math.hypot(*way) * cost
        for cells in [twin] * bool(twin) + [[]] * bool(state.minotaur):  # the jump, then the wait
            if after := self.entering(state, cells):
                found[after] = 1
        return found


def state_graph(level, most=math.inf):
    """The graph of states, its start, and its exits; or None if it has more than `most` states."""
    return _state_graph((level.rows, level.cols, bytes(level.tiles), level.comments), most)


@lru_cache(2)  # a test asks about one level many times
def _state_graph(parts, most):
    oracle, graph = Oracle(Level(*parts)), nx.DiGraph()
    graph.add_node(oracle.start)
    todo = [oracle.start]
    while todo:
        state = todo.pop()
        for after, cost in oracle.moves(state).items():
            if after not in graph:
                todo.append(after)
            graph.add_edge(state, after, weight=cost)
        if len(graph) > most:
            return None
    return nx.freeze(graph), oracle.start, [state for state in graph if oracle.wins(state)]


def best(level, weight=None):
    """The fewest moves, or with weight="weight" the lowest cost; None if there is no route."""
    graph, start, exits = state_graph(level)
    lengths = nx.shortest_path_length(graph, start, weight=weight)
    return min((lengths[state] for state in exits), default=None)


def need_fonts(text):
    """Skips a test on a computer that has no font for the text. `.ci/run` installs them."""
    if not all(face_for(char, False, False, "zh").has(char) for char in text):
        pytest.skip(f"no font has {text!a}")


ALL_TRIALS = bool(os.environ.get("CLEW_ALL_TRIALS"))  # as in .ci/run


def trials(count):
    """The seeds of a property test: the first quarter, or all of them."""
    return range(count if ALL_TRIALS else count // 4)


def sample(cases):
    """The inputs of a slow test that treats them all alike: every fourth, or all of them."""
    return list(cases)[:: 1 if ALL_TRIALS else 4]


def for_each(*inputs):
    """Makes one test of a quick check, which is called with every combination of the inputs.

    `parametrize` would take longer than the check, since pytest spends milliseconds on each test.
    """

    def decorate(check):
        def test():
            for arguments in product(*inputs):
                try:
                    check(*arguments)
                except (Exception, pytest.fail.Exception) as error:
                    error.add_note(f"in {check.__name__}{arguments}")
                    raise

        return test

    return decorate
