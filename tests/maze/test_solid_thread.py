"""The solid thread in words. tests/solvers/test_puzzle_mixtures.py checks its moves against the oracle."""

import pytest

from game.maze.level import Level
from game.maze.problems import find_problems
from game.maze.rules import Rules
from game.paper.key import key_of
from game.runs.plan import Plan
from game.runs.reasons import correct, explain
from tests.judge.test_verify import judged
from tests.support import CASES

BRAKE = Level.from_rows("~~~~", "S~~~", "~~E~", "~~~~", thread="solid")
ROOM = Level.from_rows("S#.", "...", "..E", thread="solid", moves=8)


def test_a_reason_names_the_thread_only_where_it_stops_a_slide():
    search, reasons = Plan(Rules(BRAKE)).search(), []
    for _step in range(7):
        search.advance(1)
        reasons.append(explain(search))
    assert [reason[:11] for reason in reasons if "the thread stops the slide" in reason] == ["push (2, 0)"]
    assert "thread above" in reasons[-1]


def test_a_wrong_push_is_told_that_the_thread_is_in_the_way():
    verdict = judged("push 0 0\npush 1 0\npush 1 1\npush 1 2\npush 0 2\npush 1 2", ROOM, expect="backtracking")
    assert "the solid thread bars the way to (1, 2)" in verdict.text
    search = Plan(Rules(ROOM)).search()
    search.advance(3)
    assert "would pass a corner of the solid thread" in correct(search, True, (1, 1))


def test_a_key_names_what_the_thread_stops_on_that_level():
    ice, room = (" ".join(line.text for line in key_of(level)) for level in (BRAKE, ROOM))
    assert "is solid" in ice and "slide stops" in ice and "corner" not in ice and "Minotaur" not in ice
    assert "corner of the thread" in room and "slide stops" not in room


@pytest.mark.parametrize(("word", "is_fault"), [("soild", True), ("sollid", True), ("SOLID", False), ("gold", False)])
def test_a_misspelling_is_a_fault_but_a_remark_is_not(word, is_fault):
    reasons = [problem.reason for problem in find_problems(Level.from_rows("S.E", thread=word))]
    assert reasons == [f"for that rule, write 'thread: solid', not {word!r}"] * is_fault


def test_a_students_solver_gets_the_rule(clew):
    example = CASES.parents[1] / "examples" / "solver.py"
    assert clew("solve", CASES / "puzzles" / "solid-brake.txt", "--solver", example).code == 0
