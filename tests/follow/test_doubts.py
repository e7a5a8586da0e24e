"""Programs that are easy to misread are shown as they ran, or refused for a reason that is true."""

import pytest

from game.base.jobs import finish
from game.follow.inference import infer
from game.follow.verdicts import verdict_of
from game.runs.plan import Plan
from tests.follow.test_rules import record_of

MAZE = """
maze = [[0, 0, 0, 1, 0, 0],
        [0, 1, 0, 0, 0, 1],
        [0, 1, 0, 1, 0, 0],
        [0, 1, 1, 1, 1, 0],
        [0, 0, 1, 0, 0, 0]]
def is_open(r, c):
    return 0 <= r < 5 and 0 <= c < 6 and maze[r][c] == 0
"""
QUEUE = """
from collections import deque
def {name}(start, goal):
    queue, seen = deque([start]), {{start}}
    while queue:
        r, c = queue.popleft()
        if (r, c) == goal:
            return
        for dr, dc in {ways}:
            nr, nc = r, c
            {repeat} is_open(nr + dr, nc + dc):
                nr, nc = nr + dr, nc + dc
            if (nr, nc) not in seen:
                seen.add((nr, nc))
                queue.append((nr, nc))
"""
RECURSION = """
def walk(r, c):
    if (r, c) == (4, 5):
        return True
    for dr, dc in {ways}:
        if is_open(r + dr, c + dc) and walk(r + dr, c + dc):
            return True
    return False
walk(0, 0)
"""
SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1)]


@pytest.fixture
def followed(tmp_path, monkeypatch):
    def follow(source):
        (tmp_path / "maze.py").write_text(source)
        attempt, clues = record_of(tmp_path / "maze.py", monkeypatch)
        finding = finish(infer(attempt.record, clues, has_ended=True))
        return finding, finish(verdict_of(finding, attempt.record, None, attempt.printed, "maze", Plan))

    return follow


def test_a_short_first_search_is_the_one_shown(followed):
    searches = "".join(QUEUE.format(name=name, ways=SIDES, repeat="if") for name in ("near", "far"))
    finding, judged = followed(MAZE + searches + "near((0, 0), (0, 2))\nfar((4, 1), (4, 3))")
    assert (finding.search.level.start, finding.search.level.exits, judged.verdict.grade) == ((0, 0), [(0, 2)], "pass")


def test_a_rolling_ball_is_refused_for_its_long_moves(followed):
    finding, judged = followed(MAZE + QUEUE.format(name="roll", ways=SIDES, repeat="while") + "roll((0, 0), (4, 3))")
    assert not judged and "several cells apart" in finding.why_not


def test_a_dead_end_that_reads_one_neighbour_is_a_step(followed):
    maze = MAZE.replace("[0, 0, 1, 0, 0, 0]", "[0, 1, 1, 0, 0, 0]")
    finding, judged = followed(maze + RECURSION.format(ways=SIDES[:2]))
    assert [step.push for step in finding.search.steps if step.cell == (4, 0)] == [True, False]
    assert judged.verdict.grade == "pass"


def test_one_diagonal_in_a_short_run_is_not_called_a_bug(followed):
    maze = MAZE.replace("[0, 1, 1, 1, 1, 0]", "[0, 1, 1, 1, 0, 0]").replace("[0, 1, 0, 0, 0, 1]", "[0, 1, 1, 0, 1, 1]")
    finding, judged = followed(maze + RECURSION.format(ways=[(1, 1), (0, 1), (1, 0), (-1, -1), (1, -1)]))
    assert not judged and "--moves 8" in finding.why_not


def test_a_stack_that_gets_a_cell_just_before_its_mark_keeps_its_pops(followed):
    finding, judged = followed(
        MAZE
        + f"""
r, c, stack = 0, 0, []
while (r, c) != (4, 3):
    ways = [(r + dr, c + dc) for dr, dc in {SIDES} if is_open(r + dr, c + dc)]
    if ways:
        stack.append((r, c))
        maze[r][c] = 2
        r, c = ways[0]
    else:
        maze[r][c] = 3
        r, c = stack.pop()
maze[r][c] = 2
"""
    )
    assert judged.verdict.grade == "pass" and finding.search.level.moves == 4
    assert [step.cell for step in finding.search.steps if not step.push][:5] == [(4, 1), (4, 0), (3, 0), (2, 0), (1, 0)]


def test_a_log_of_the_cell_in_hand_is_not_taken_for_the_stack(followed):
    finding, judged = followed(
        MAZE
        + f"""
r, c, route, log = 0, 0, [(0, 0)], []
while (r, c) != (4, 3):
    log.append((r, c))
    ways = [(r + dr, c + dc) for dr, dc in {SIDES} if is_open(r + dr, c + dc) and (r + dr, c + dc) not in log]
    if ways:
        route.append(ways[0])
        is_open(r - 1, c), is_open(r, c - 1)
        r, c = ways[0]
    else:
        route.pop()
        r, c = route[-1]
"""
    )
    assert (finding.search.board.grid.trail.name, judged.verdict.grade) == ("route", "pass")


def test_a_stack_without_its_top_is_known_by_the_dead_ends_that_it_lacks(followed):
    finding, judged = followed(
        MAZE
        + f"""
r, c, stack = 0, 0, []
maze[r][c] = 2
while (r, c) != (4, 3):
    for look in range(5):
        ways = [(r + dr, c + dc) for dr, dc in {SIDES} if is_open(r + dr, c + dc)]
    if ways:
        maze[ways[0][0]][ways[0][1]] = 2
        stack.append((r, c))
        r, c = ways[0]
    else:
        r, c = stack.pop()
"""
    )
    assert judged.verdict.grade == "pass" and (4, 1) in [step.cell for step in finding.search.steps]
