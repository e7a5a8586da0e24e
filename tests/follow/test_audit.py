"""Right programs in unusual styles. Each passes or is refused with a true reason, and none is called wrong."""

import json
import shutil

import pytest

from tests.support import sample

MAZE = """
maze = [list(row) for row in ["S....#.", ".#.#...", ".....#.", ".#.#...", "...#.#E"]]
WAYS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
def is_open(r, c):
    return 0 <= r < 5 and 0 <= c < 7 and maze[r][c] != "#"
"""
QUEUE = """
seen = [[False] * 7 for r in range(5)]
queue = []
for r, c in [(0, 0)]:
    queue.append((r, c))
    seen[r][c] = True
while queue:
    r, c = queue.pop(0)
    if (r, c) == (4, 6):
        break
    for dr, dc in WAYS:
        if is_open(r + dr, c + dc) and not seen[r + dr][c + dc]:
            seen[r + dr][c + dc] = True
            queue.append((r + dr, c + dc))
"""
CALLS = """
seen = set()
def go(r, c, depth):
    if (r, c) == (4, 6):
        return True
    seen.add((r, c))
    for dr, dc in WAYS:
        if is_open(r + dr, c + dc) and (r + dr, c + dc) not in seen and go(r + dr, c + dc, depth + 1):
            return True
    return False
go(0, 0, 0)
"""
FLAG = """
seen, found = set(), []
def go(r, c):
    if (r, c) == (4, 6):
        found.append(1)
        return True
    seen.add((r, c))
    for dr, dc in WAYS:
        if not found and is_open(r + dr, c + dc) and (r + dr, c + dc) not in seen:
            go(r + dr, c + dc)
go(0, 0)
"""
BEST = """
maze[3][6] = "#"
best = [[99] * 7 for r in range(5)]
def go(r, c, depth):
    best[r][c] = depth
    if (r, c) == (4, 6):
        return
    for dr, dc in WAYS:
        if is_open(r + dr, c + dc) and depth + 1 < best[r + dr][c + dc]:
            go(r + dr, c + dc, depth + 1)
go(0, 0, 0)
"""
RETURNS_ONE = """
int maze[3][4] = {{0, 0, 1, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}}, seen[3][4];
int go(int r, int c) {
    if (r < 0 || r > 2 || c < 0 || c > 3 || maze[r][c] == 1 || seen[r][c]) return 0;
    seen[r][c] = 1;
    if (r == 2 && c == 3) return 1;
    return go(r + 1, c) || go(r, c + 1) || go(r - 1, c) || go(r, c - 1);
}
int main(void) {
    return go(0, 0);
}
"""
LIMITED = CALLS.replace("    for dr", "    if depth == 4:\n        return False\n    for dr")
KNIGHT = "WAYS = [(1, 2), (2, 1), (-1, 2), (2, -1), (1, -2), (-2, 1), (-1, -2), (-2, -1)]"
FORWARD = 'maze[1][5] = "#"\nWAYS = [(0, 1), (1, 1), (1, 0)]'
REFUSED = {
    "two starts": (QUEUE.replace("[(0, 0)]", "[(0, 0), (4, 0)]"), "cannot follow"),
    "depth limit": (LIMITED, "a limit"),
    "depth limit on entry": (
        CALLS.replace("    seen.add", "    if depth > 4:\n        return False\n    seen.add"),
        "a limit",
    ),
    "distance limit": (QUEUE.replace("    for dr", "    if r + c >= 4:\n        continue\n    for dr"), "a limit"),
    "five moves": ("WAYS.append((1, 1))" + QUEUE, "moves of its own"),
    "knight": (KNIGHT + QUEUE, "cannot follow"),
    "three moves": (FORWARD + CALLS, "--moves"),
}
PASSED = {
    "a result that nobody uses": (FLAG, ""),
    "best distances": (BEST, ""),
}


@pytest.fixture
def solve(clew, tmp_path):
    def solve(source):
        (tmp_path / "mine.py").write_text(MAZE + source)
        return clew("solve", "--json", "--program", tmp_path / "mine.py")

    return solve


@pytest.mark.parametrize("style", sample(REFUSED))
def test_a_search_that_the_judge_has_no_rules_for_is_refused(solve, style):
    source, reason = REFUSED[style]
    ran = solve(source)
    assert ran.code == 2 and reason in ran.err + ran.out


@pytest.mark.parametrize("style", sample(PASSED))
def test_what_is_no_answer_does_not_fail_a_search(solve, style):
    source, note = PASSED[style]
    ran = solve(source)
    assert json.loads(ran.out)["verdict"] == "pass" and note in ran.err


def test_none_counts_where_it_is_printed_as_the_answer(solve):
    assert json.loads(solve(FLAG.replace("go(0, 0)", "print(go(0, 0))")).out)["bug"] == "lost-return"


def test_a_crash_after_the_search_says_that_the_search_was_right(solve):
    ran = solve(QUEUE + "assert not seen")
    assert json.loads(ran.out)["verdict"] == "error" and "the search was right" in ran.err


def test_a_failing_exit_code_after_the_search_is_a_note(clew, tmp_path):
    if not shutil.which("g++"):
        pytest.skip("no compiler")
    (tmp_path / "mine.c").write_text(RETURNS_ONE)
    ran = clew("solve", "--program", tmp_path / "mine.c")
    assert ran.code == 0 and "exited with code 1" in ran.err
