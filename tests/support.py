"""Sample files, random levels, and the rules written again on networkx as an independent answer."""

import math
import os
import sys
from pathlib import Path

import networkx as nx
import pytest

from game.maze.level import Level

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
CLEW = [sys.executable, ROOT / "main.py"]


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


def state_graph(level):
    """The graph of (cell, things held), its start, and its exits."""
    grid = {(r, c): chr(level.tile((r, c))) for r in range(level.rows) for c in range(level.cols)}
    coins = {cell for cell, glyph in grid.items() if glyph == "$"}

    def is_open(cell, held):
        glyph = grid.get(cell, "#")
        return glyph != "#" and (glyph not in "ABCD" or glyph.lower() in held)

    def moves(cell, held):
        row, col = cell
        found = {}
        for dr in (-1, 0, 1):
            for dc in (-1, 0, 1):
                target = row + dr, col + dc
                sides = is_open((row + dr, col), held) and is_open((row, col + dc), held)
                if target != cell and is_open(target, held) and (not (dr and dc) or (level.moves == 8 and sides)):
                    found[target] = math.hypot(dr, dc) * (int(grid[target]) if grid[target].isdigit() else 1)
        if grid[cell] in "TUVW":
            found[next(other for other in grid if other != cell and grid[other] == grid[cell])] = 1
        return found

    start = (level.start, frozenset())
    graph = nx.DiGraph()
    graph.add_node(start)
    todo = [start]
    while todo:
        cell, held = state = todo.pop()
        for target, cost in moves(cell, held).items():
            glyph = grid[target]
            after = (target, held | ({glyph} if glyph in "abcd" else {target} if glyph == "$" else set()))
            if after not in graph:
                todo.append(after)
            graph.add_edge(state, after, weight=cost)
    return graph, start, [state for state in graph if grid[state[0]] == "E" and coins <= state[1]]


def best(level, weight=None):
    """The fewest moves, or with weight="weight" the lowest cost; None if there is no route."""
    graph, start, exits = state_graph(level)
    lengths = nx.shortest_path_length(graph, start, weight=weight)
    return min((lengths[state] for state in exits), default=None)
