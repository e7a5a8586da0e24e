"""Samples for the rules of inference. Most search OPEN as a built-in solver does, so its trace is the answer."""

import json

import pytest

from tests.support import CASES, sample

PROGRAMS = CASES / "programs"
OPEN = "S..#...\n.#.#.#.\n.#...#.\n.####.E\n"
SAME_AS_A_SOLVER = [
    ("x-first", "dfs", "column before the row"),
    ("from-one", "dfs", "from 1"),
    ("flat", "dfs", "wall=1"),
    ("large-array", "dfs", "from 1"),
    ("cell-objects", "dfs", "those of stack"),
    ("wall-set", "dfs", "those of stack"),
    ("stops-beside-exit", "dfs", "adds the push of the exit"),
    ("start-not-pushed", "dfs", "does not push its start"),
    ("path-by-value", "dfs", "calls of walk"),
    ("path-without-top", "dfs", "those of path"),
    ("prints-each-step", "dfs", "those of stack"),
    ("second-search", "dfs", "those of stack"),
    ("tail-calls", "dfs", "those of path"),
    ("pushed-at-tail", "dfs", "those of head"),
    ("graph", "bfs", "those of queue"),
    ("route-afterwards", "bfs", "those of queue"),
    ("pushes-walls", "bfs", "throws away"),
    ("front-index", "bfs", "those of queue"),
    ("flood", "bfs", "those of queue"),
    ("costs", "bfs", "wall=0"),
    ("scanned-list", "bfs", "those of waiting"),
    ("two-mazes", "bfs", "those of queue"),
    ("larger-maze-next", "bfs", "those of queue"),
]
VERDICTS = [
    ("sifted-heap", {"verdict": "pass", "moves": 13, "pushes": 17, "pops": 17}),
    ("generated-first", {"verdict": "pass", "moves": 16}),
    ("scanned-grid", {"verdict": "pass", "moves": 13, "pushes": 17, "pops": 17}),
    ("exit-on-any-edge", {"verdict": "pass", "moves": 7}),
    ("diagonal", {"verdict": "pass", "moves": 6}),
    ("walled-exit", {"verdict": "pass", "status": "no-route", "pushes": 18}),
    ("exit-row-unreached", {"verdict": "pass", "status": "no-route", "pushes": 5}),
    ("wrong-direction", {"verdict": "wrong", "pushes": 5, "pops": 3}),
    ("copied-first", {"verdict": "pass", "moves": 15}),
    ("open-margin", {"verdict": "pass", "moves": 2}),
    ("unpopped-stack", {"bug": "no-pop", "cell": [3, 0]}),
    ("unmarked-start", {"bug": "unmarked-start", "cell": [0, 0]}),
    ("returns-false", {"bug": "lost-return", "cell": [3, 6]}),
    ("no-exit-test", {"bug": "no-exit-test", "cell": [3, 6]}),
]


@pytest.mark.parametrize(("name", "solver", "note"), sample(SAME_AS_A_SOLVER))
def test_the_steps_are_the_programs_own(clew, tmp_path, name, solver, note):
    (tmp_path / "maze.txt").write_text(OPEN)
    ran = clew("trace", "--program", PROGRAMS / f"{name}.py")
    expected = clew("trace", tmp_path / "maze.txt", "--solver", solver, "--order", "UDLR").out
    assert ran.code == 0 and note in ran.err
    assert ran.out == expected


@pytest.mark.parametrize(("name", "expected"), sample(VERDICTS))
def test_verdicts(clew, name, expected):
    found = json.loads(clew("solve", "--program", PROGRAMS / f"{name}.py", "--json").out)
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(("name", "words"), [("no-exit", "--exit"), ("looped-numbers", "do not show the steps")])
def test_short_evidence_shows_no_steps(clew, name, words):
    ran = clew("trace", "--program", PROGRAMS / f"{name}.py")
    assert (ran.code, ran.out) == (2, "") and words in ran.err


def test_a_mistake_has_the_line_that_calls_push(clew, tmp_path):
    source = (PROGRAMS / "push-function.py").read_text().replace("{(0, 0)}", "set()")
    (tmp_path / "mine.py").write_text(source)
    found = json.loads(clew("solve", "--program", tmp_path / "mine.py", "--json").out)
    assert source.split("\n")[found["line"] - 1].strip() == "push(new[0])"
