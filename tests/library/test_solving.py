import json
import random
import tracemalloc
from itertools import islice

import numpy as np
import pytest

import clew as library
from game.library.stepping import BATCH
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.runs.reasons import explain
from game.solvers.registry import SOLVERS
from tests.support import best, random_level

SEALED_HALL = ["S" + "." * 8, *["." * 9] * 7, "#" * 9, "E" + "." * 8]  # textbook would walk every path in it


@pytest.mark.parametrize("solver", SOLVERS)
def test_solve_and_steps_agree_with_the_commands(clew, solver):
    level, keywords = library.load("dead-end"), {"order": "LURD", "start": (6, 5), "exit": (2, 7)}
    words = "dead-end", "--solver", solver, "--order=LURD", "--start=6,5", "--exit=2,7"
    printed = json.loads(clew("solve", *words, "--json").out)
    found = library.solve(level, solver.upper(), **keywords)
    assert found.path == [tuple(cell) for cell in printed.pop("path")]
    assert (found.path[0], found.path[-1]) == ((6, 5), (2, 7))
    assert printed == {name: getattr(found, name) for name in printed.keys() - {"format"}} | {"format": "clew"}
    lines = [f"{step.kind} {step.cell[0]} {step.cell[1]}" for step in library.steps(level, solver, **keywords)]
    assert lines == clew("trace", *words).out.splitlines()


def test_costs_are_those_of_networkx():
    rng = random.Random(11)
    for _ in range(60):
        level = random_level(rng, rich=True, largest=6)
        found, cost = library.solve(level, "astar"), best(level, "weight")
        assert (bool(found), found.cost) == (cost is not None, pytest.approx(cost, abs=1e-4))


def test_no_route_and_giving_up(clew):
    found = library.solve(library.parse("S#E"))
    assert (found.status, found.path, found.moves, found.cost) == ("no-route", None, None, None)
    assert repr(found) == "<Solution by dfs: no-route, pushes=1, pops=1>"
    level, taken = library.load("dead-end"), []
    assert library.solve(level, max_steps=5).status == "gave-up"
    with pytest.raises(library.GaveUpError) as failure:
        taken.extend(library.steps(level, max_steps=5))
    assert (len(taken), f"{failure.value}\n") == (5, clew("trace", "dead-end", "--max-steps=5").err)


def test_the_path_is_a_sequence():
    path = library.solve(library.parse("S..E")).path
    cells = [(0, 0), (0, 1), (0, 2), (0, 3)]
    assert (list(path), len(path), path[-1], path[1::2], path.index((0, 2))) == (cells, 4, (0, 3), cells[1::2], 2)
    assert list(reversed(path)) == cells[::-1] and np.array(path).shape == (4, 2)
    assert path == cells and path != cells[:3] and path != cells[::-1] and repr(path) == repr(cells)


def test_the_path_makes_no_cell_until_it_is_read():
    found = library.solve(library.parse("S" + "." * 20_000 + "E"))
    tracemalloc.start()
    try:
        assert found.path[-1] == (0, 20_001) and len(repr(found.path)) < 100
        assert tracemalloc.get_traced_memory()[1] < 20_000
    finally:
        tracemalloc.stop()


def test_steps_are_lazy():
    first = list(islice(library.steps(library.parse(SEALED_HALL), "textbook", max_steps=2**60), 2))
    assert repr(first) == "[<Step push (0, 0)>, <Step push (0, 1)>]"


@pytest.mark.parametrize("solver", SOLVERS)
def test_why_is_right_whenever_it_is_read(solver):
    level = library.generate("prim", (41, 41), seed=3, keys=1)
    search = Plan(Rules(level), solver).search()
    reasons = [explain(search) for _ in search.each_step(10**6)]
    assert len(reasons) > 2 * BATCH
    assert [step.why for step in library.steps(level, solver)] == reasons
    steps = list(library.steps(level, solver))
    assert [step.why for step in reversed(steps)] == reasons[::-1]
    assert all(step.why.startswith(f"{step.kind} {step.cell}: ") for step in steps)
    assert list(library.steps(level, solver))[-1].why == reasons[-1]


@pytest.mark.parametrize("function", [library.solve, library.steps])
@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ({"level": "dead-end"}, TypeError, "must come from load"),
        ({"level": library.Level.from_rows("..E")}, library.ClewError, "no start"),
        ({"solver": "a*"}, library.ClewError, "there are dfs, "),
        ({"solver": None}, TypeError, "solver must be"),
        ({"order": "UD"}, library.ClewError, "not an order"),
        ({"order": 4}, TypeError, "order must be"),
        ({"start": "0,1"}, TypeError, r"start must be something like \(0, 3\), not '0,1'"),
        ({"start": (0, 1.5)}, TypeError, "start must be"),
        ({"start": [(0, 1), (0, 0)]}, TypeError, "start must be"),
        ({"start": (0, -1)}, library.LevelError, "outside the 1x4 grid"),
        ({"exit": (0, 3)}, library.LevelError, "not floor but wall"),
        ({"exit": []}, TypeError, "exit must be"),
        ({"exit": 3}, TypeError, "exit must be"),
        ({"max_steps": 0}, library.ClewError, "from 1 up"),
        ({"max_steps": 1.5}, TypeError, "whole number"),
    ],
)
def test_a_wrong_argument_is_refused_at_the_call(function, arguments, kind, words):
    with pytest.raises(kind, match=words):
        function(**{"level": library.parse("S.E#")} | arguments)


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ({"algorithm": "prims"}, library.ClewError, "there are backtracker, prim"),
        ({"size": (3, 3)}, library.ClewError, "at least 5x5"),
        ({"size": 21}, TypeError, r"like \(21, 41\)"),
        ({"seed": -1}, library.ClewError, "from 0 up"),
        ({"seed": "7"}, TypeError, "whole number"),
        ({"loops": "many"}, TypeError, "loops must be"),
        ({"coins": 13}, library.ClewError, "0 to 12"),
        ({"moves": 6}, library.ClewError, "4 or 8"),
    ],
)
def test_a_wrong_recipe_is_refused(arguments, kind, words):
    with pytest.raises(kind, match=words):
        library.generate(**arguments)
