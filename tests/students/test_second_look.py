"""A bug's name is withdrawn if a second run shows that it is not true."""

import pytest

from game.maze.level import Level
from tests.judge.test_forms import solved

JUMPS_BACK = """\
def solve(maze, stack):
    marked, forks = {maze.start}, []
    stack.push(maze.start)
    while not maze.is_exit(stack.peek()):
        ways = [near for near in maze.neighbours(stack.peek()) if near not in marked]
        if len(ways) > 1:
            forks.append(len(stack))
        if ways:
            marked.add(ways[0])
            stack.push(ways[0])
        elif not forks:
            return False
        else:
            for step in range(len(stack) - forks.pop()):
                stack.pop()
"""
FORK = Level.from_rows("#.#", "#.#", "S.#", "#.E")


@pytest.mark.parametrize(
    ("right", "slip", "bug"), [("len(ways) > 1", "len(ways) > 2", None), ("stack.pop()", "return False", "no-pop")]
)
def test_only_a_solver_that_never_pops_is_told_so(tmp_path, right, slip, bug):
    verdict = solved(tmp_path, JUMPS_BACK.replace(right, slip), FORK)
    assert (verdict.grade, verdict.steps, verdict.bug) == ("wrong", 4, bug)
