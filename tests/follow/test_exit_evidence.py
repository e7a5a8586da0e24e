"""Exits that a program shows only indirectly, and chance likenesses that must not be taken for one."""

import pytest

from game.base.jobs import finish
from game.follow.follow import Assignment, Unfollowed, follow
from game.runs.plan import Plan
from tests.follow.exit_samples import MAZE, program

FLOOD = f"""{MAZE}
def flood(start, parent):
    queue, seen = [start], {{start}}
    while queue:
        r, c = queue.pop(0)
        for a, b in near(r, c):
            if (a, b) not in seen: seen.add((a, b)); queue.append((a, b)); parent[a][b] = r * 7 + c
parent = [[0] * 7 for row in maze]
flood((0, 0), parent)
def walk_back(r, c):
    while r + c > 0: r, c = divmod(parent[r][c], 7)
"""
COPIED = """\
board = [[1, 1, 0, 1], [0, 1, 1, 1], [1, 0, 0, 1], [1, 3, 1, 1]]
def walk(r, c):
    value = board[r][c]
    if value == 0 or value == 4: return False
    if value == 3: return True
    board[r][c] = 4
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if 0 <= a < 4 and 0 <= b < 4: walk(a, b)
walk(0, 0)
"""
CARVED = """\
board = [[0] * 7 for row in range(7)]
for r in range(1, 6):
    for c in range(1, 6): board[r][c] = 1
for r, c in (1, 1), (2, 1), (3, 1), (3, 2), (3, 3), (2, 3), (5, 5): board[r][c] = 0
def walk(r, c):
    if not (1 <= r <= 5 and 1 <= c <= 5) or board[r][c] > 0: return False
    if (r, c) == (5, 5): return True
    board[r][c] = 2
    return walk(r, c + 1) or walk(r + 1, c) or walk(r - 1, c) or walk(r, c - 1)
walk(1, 1)
"""
EXITS = {
    "the parents are walked back from it": (FLOOD + "walk_back(2, 6)", [(2, 6)]),
    "a sign is copied before it is tested": (COPIED, [(3, 1)]),
    "one condition has two exits": (
        program("queue", "(r == 2 and c == 0) or (r == 3 and c == 6)").replace(": break", ": continue"),
        [(2, 0), (3, 6)],
    ),
}


def level_of(source, folder):
    (folder / "mine.py").write_text(source)
    return finish(follow(Assignment(str(folder / "mine.py")), Plan)).verdict.replay.rules.level


@pytest.mark.parametrize("rule", EXITS)
def test_the_exit_is_found(tmp_path, rule):
    source, exits = EXITS[rule]
    assert sorted(level_of(source, tmp_path).exits) == exits


def test_walks_back_from_two_cells_ask_for_the_exit(tmp_path):
    with pytest.raises(Unfollowed, match="--exit"):
        level_of(FLOOD + "walk_back(2, 6); walk_back(2, 0)", tmp_path)


def test_the_open_margin_of_a_carved_maze_is_left_out(tmp_path):
    level = level_of(CARVED, tmp_path)
    assert (level.rows, level.cols) == (5, 5)


def test_an_exit_that_is_entered_though_it_is_a_wall_is_not_shown_as_floor(tmp_path):
    source = COPIED.replace("3, 1, 1]]", "0, 1, 1]]").replace("    if value == 3: return True\n", "")
    with pytest.raises(Unfollowed, match=r"\(3, 1\), though that cell is a wall"):
        level_of(source.replace("    value =", "    if (r, c) == (3, 1): return True\n    value ="), tmp_path)
