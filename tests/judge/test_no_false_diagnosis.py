"""Searches with a known fault, or none, on random mazes: a bug that is named must be the one that was put in."""

import random
from collections import Counter
from itertools import islice

import pytest

from game.maze.level import Level
from tests.judge.test_verify import judged
from tests.support import trials

NAMED = {
    "no-marking": "no-marking",
    "unmarked-start": "unmarked-start",
    "no-pop": "no-pop",
    "silent-pop": "no-pop",
    "di-restarts": "di-not-resumed",
    "di-shared": "di-not-resumed",
    "swapped-cells": "swapped",
    "swapped-walls": "swapped",
    "missing-direction": "missing-direction",
    "no-bounds-check": "no-bounds-check",
    "misses-the-exit": "no-exit-test",
}
UNNAMED = ["right", "frees-marks", "exit-is-wall", "bound-off-by-one", "small-stack"]


def random_maze(rng):
    rows, cols = rng.randint(4, 6), rng.randint(4, 6)
    grid = {(r, c): "#" if rng.random() < 0.35 else "." for r in range(rows) for c in range(cols)}
    start, end = rng.sample(sorted(grid), 2)
    grid[start], grid[end] = "S", "E"
    return grid, start, Level.from_rows(*("".join(grid[r, c] for c in range(cols)) for r in range(rows)))


def backtrack(grid, start, moves, fault):
    def is_open(cell):
        if cell not in grid:
            return fault == "no-bounds-check"
        if (fault == "bound-off-by-one" and 0 in cell) or (fault == "exit-is-wall" and grid[cell] == "E"):
            return False
        return grid.get(cell[::-1] if fault == "swapped-walls" else cell, "#") != "#"

    def push(cell):
        stack.append([cell, 0])
        return "push {} {}".format(*(cell[::-1] if fault == "swapped-cells" else cell))

    stack, seen = [], set() if fault in ("unmarked-start", "no-marking") else {start}
    moves = moves[:3] if fault == "missing-direction" else moves
    yield push(start)
    while stack and (grid.get(stack[-1][0]) != "E" or fault == "misses-the-exit"):
        (r, c), first = stack[-1]
        for di in range(first, len(moves)):
            cell = r + moves[di][0], c + moves[di][1]
            if is_open(cell) and cell not in seen and (fault != "small-stack" or len(stack) < 4):
                stack[-1][1] = {"di-restarts": 0, "di-shared": 4}.get(fault, di + 1)
                seen |= set() if fault == "no-marking" else {cell}
                yield push(cell)
                break
        else:
            if fault == "no-pop":
                return
            seen -= {(r, c)} if fault in ("di-restarts", "frees-marks") else set()
            stack.pop()
            if fault != "silent-pop":
                yield "pop"


def findings(fault, mazes=120):
    found = Counter()
    for seed in trials(mazes):
        rng = random.Random(seed)
        grid, start, level = random_maze(rng)
        moves = rng.sample([(-1, 0), (1, 0), (0, -1), (0, 1)], 4)
        verdict = judged("\n".join(islice(backtrack(grid, start, moves, fault), 150)), level)
        if verdict.grade != "pass":
            found[verdict.bug] += 1
    return found


@pytest.mark.parametrize("fault", NAMED)
def test_a_fault_gets_its_own_name_or_none(fault):
    assert set(findings(fault)) - {None} == {NAMED[fault]}


@pytest.mark.parametrize("fault", UNNAMED)
def test_other_runs_get_no_name(fault):
    assert set(findings(fault)) <= {None}
