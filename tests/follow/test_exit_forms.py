"""Less usual ways to write the test for the exit. Each sample is refused without its rule."""

import pytest

from game.base.jobs import finish
from game.follow.follow import Assignment, Unfollowed, follow
from game.runs.plan import Plan
from tests.follow.exit_samples import MAZE, program

OBJECTS = f"""{MAZE}
maze[1][0] = 1
here, goal, waiting, seen = (0, 9, 0, 0), (0, 9, 3, 6), [], {{(0, 0)}}
while here != goal:
    for r, c in near(*here[2:]):
        if (r, c) not in seen: seen.add((r, c)); waiting.append((0, 9, r, c))
    here = waiting.pop(END)
"""
FLOOD = f"""{MAZE}
far = [[99] * 7 for row in maze]
def spread(r, c, steps):
    far[r][c] = steps
    for a, b in near(r, c):
        if far[a][b] > steps + 1: spread(a, b, steps + 1)
spread(0, 0, 0)
print(far[3][6])
"""
DIGITS = """\
maze = [[1, 1, 1], [1, 1, 9], [1, 1, 1]]
seen = [[0] * 3 for row in maze]
def walk(r, c):
    if r < 0 or c < 0 or r > 2 or c > 2 or seen[r][c] or maze[r][c] == 0: return
    if maze[r][c] == 9: return print("out")
    seen[r][c] = 1
    for a, b in (r + 1, c), (r, c + 1), (r, c - 1), (r - 1, c): walk(a, b)
    seen[r][c] = 0
walk(0, 0)
"""
TWICE = """\
maze = [[0, 1, 1, 1], [0, 0, 1, 0], [1, 0, 1, 1], [0, 0, 0, 0]]
def walk(r, c):
    if r == 3 and c == 3: return "out"
    if r > 3 or c > 3 or maze[r][c] > 0: return None
    return walk(r + 1, c) or walk(r, c + 1)
walk(0, 0)
print(walk(0, 0))
"""
SHUT = "maze[2][6] = 1"
FORMS = {
    "sizes": (program("beside", "r + 1 == 4 and c + 1 == 7", SHUT + "; maze[2][5] = 0"), (3, 6)),
    "objects in a queue": (OBJECTS.replace("END", "0"), (3, 6)),
    "objects on a stack": (OBJECTS.replace("END", ""), (3, 6)),
    "digits": (DIGITS, (1, 2)),
    "recursive flood": (FLOOD, (3, 6)),
    "called afresh": (TWICE, (3, 3)),
}


def verdict_on(tmp_path, source):
    (tmp_path / "mine.py").write_text(source)
    return finish(follow(Assignment(str(tmp_path / "mine.py")), Plan)).verdict


@pytest.mark.parametrize("rule", FORMS)
def test_the_exit_is_found_and_the_search_passes(tmp_path, rule):
    source, cell = FORMS[rule]
    verdict = verdict_on(tmp_path, source)
    level = verdict.replay.rules.level
    assert (level.start, level.exits, verdict.grade) == ((0, 0), [cell], "pass")


def test_a_flood_that_enters_cells_again_is_not_judged(tmp_path):
    with pytest.raises(Unfollowed, match="--exit"):
        verdict_on(
            tmp_path, FLOOD.replace("far[a][b] > steps + 1", "far[a][b] == 99").replace("= steps", "= steps or 99")
        )
