"""A solver is one file and one line in the registry: a copy of the program gets one, and nothing else changes."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

GREEDY = """
from functools import partial

from game.solvers.solver import NONE, POP, PUSH, Solver
from game.solvers.containers.cost_queue import CostQueue


def step(maze, queue):
    for di in range(queue.di + 1, maze.directions):
        neighbour = maze.unmarked(queue.popped, di)
        if neighbour != NONE:
            return queue.push(neighbour, di, 0)
    return queue.pop()


def run(maze, queue):
    while queue.steps < queue.pause_at:
        step(maze, queue)


LINES = (0, "pop the nearest", POP), (1, "push what is new", PUSH)
SOLVERS = [Solver("greedy", partial(CostQueue, estimates=True), step, run, pseudocode=LINES)]
"""


@pytest.fixture
def grown(tmp_path):
    for folder in ("game", "assets", "levels"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "main.py", tmp_path)
    (tmp_path / "game/solvers/greedy.py").write_text(GREEDY)
    registry = tmp_path / "game/solvers/registry.py"
    registry.write_text(registry.read_text().replace("FILES = (", 'FILES = (\n    "greedy",'))
    (tmp_path / "a.txt").write_text("..S..\n...#E\n")

    def run(*words):
        done = subprocess.run([sys.executable, "main.py", *words], cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_a_new_solver_solves_is_judged_and_is_drawn(grown, tmp_path):
    greedy = "--solver", "greedy"
    assert json.loads(grown("solve", "a.txt", "--json", *greedy))["path"] == [[0, 2], [0, 3], [0, 4], [1, 4]]
    assert "pop 0 1" not in grown("trace", "a.txt", *greedy)  # it waits, farther from the exit than each new cell
    (tmp_path / "run.txt").write_text(grown("trace", "a.txt", *greedy))
    assert "(1, 4)" in grown("verify", "a.txt", "run.txt", *greedy)
    grown("export", "a.txt", "-o", "a.svg", "--step", "3", "--panel", *greedy)
    assert "push what is new" in (tmp_path / "a.svg").read_text("utf-8")
