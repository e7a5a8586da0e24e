"""Large and open mazes, long heaps, and the ways in which a Python program ends."""

import json
import shutil

import pytest

from tests.follow.test_running import OWN, SEARCH
from tools.benchmarks.searches import source

FIELD = """\
from collections import deque
N = 7
maze = [[0] * N for row in range(N)]
queue = deque([(0, 0)])
maze[0][0] = 2
while queue:
    r, c = queue.popleft()
    if (r, c) == (N - 1, N - 1):
        break
    for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
        nr, nc = r + dr, c + dc
        if 0 <= nr < N and 0 <= nc < N and maze[nr][nc] == 0:
            maze[nr][nc] = 2
            queue.append((nr, nc))
"""
SPARSE = """\
int maze[140][140], seen[140][140];
struct { int row, col, di; } stack[999];
int main(void) {
    int top = 0, down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    stack[0].col = 20, seen[0][20] = maze[0][25] = maze[0][26] = maze[1][100] = 1;
    while (stack[top].row != 3 || stack[top].col != 139) {
        int di = stack[top].di++, row = stack[top].row + down[di], col = stack[top].col + right[di];
        if (row >= 0 && col < 140 && maze[row][col] == 0 && !seen[row][col]) {
            seen[row][col] = 1;
            top++;
            stack[top].row = row, stack[top].col = col, stack[top].di = 0;
        }
    }
}
"""
needs_c = pytest.mark.skipif(not shutil.which("cc"), reason="needs a compiler")
needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")


@pytest.fixture
def solve(clew, tmp_path):
    def solve(text, *words, name="mine.py"):
        (tmp_path / name).write_text(text)
        return clew("solve", "--json", "--program", tmp_path / name, *words)

    return solve


def outcome(ran):
    answer = json.loads(ran.out)
    return answer["verdict"], answer["cost"]


def test_a_column_may_be_past_ten_thousand(solve):
    maze = ["#" * 10_010, "#" * 9990 + "S" + "." * 17 + "E#", "#" * 10_010]
    assert outcome(solve(source("search.py", "stack", maze))) == ("pass", 18)


def test_a_field_with_no_walls_may_hold_the_marks_too(solve):
    assert outcome(solve(FIELD)) == ("pass", 12)


def test_walls_that_the_search_forgets_make_no_open_field(solve):
    ran = solve('walls = ["..#....", "..#....", "..#....", *["......."] * 4]\n' + FIELD)
    assert ran.code and "cannot follow" in ran.err


@needs_c
def test_a_large_maze_reaches_past_the_part_that_is_first_reported(solve):
    assert outcome(solve(SPARSE, name="mine.c")) == ("pass", 122)


def test_a_search_that_reaches_many_cells_is_allowed_more_events(solve, monkeypatch):
    monkeypatch.setattr("game.follow.running.EVENTS_A_SECOND", 1)  # The least is 20,000, and this takes over 30,000.
    assert outcome(solve(FIELD.replace("N = 7", "N = 26"))) == ("pass", 50)


@pytest.mark.parametrize("name", ["search.py", pytest.param("Search.java", marks=needs_java)])
def test_a_long_heap_is_followed(solve, name):
    maze = ["." * 13 + "#."] * 7 + ["." * 6 + "S" + "." * 6 + "#E"] + ["." * 13 + "#."] * 6 + ["." * 15]
    assert outcome(solve(source(name, "A*", maze), "--expect", "shortest", name=name)) == ("pass", 22)


@pytest.mark.parametrize("ending", ["import sys; sys.exit(1)", "exit('stack overflow')", "import os; os._exit(1)"])
def test_a_python_program_that_quits_in_mid_search_ends_with_an_error(solve, ending):
    step = "        r, c = stack[-1]\n"
    ran = solve(SEARCH.replace(step, f"{step}        if len(stack) == 6: {ending}\n") + OWN)
    assert outcome(ran)[0] == "error" and "exited with code 1" in ran.err


def test_an_exit_code_after_the_search_is_only_mentioned(solve):
    ran = solve(f"{SEARCH}{OWN}exit(4)")
    assert ran.code == 0 and "after its search, the program exited with code 4" in ran.err


def test_an_exit_in_a_thread_ends_only_the_thread(solve):
    helper = "import sys, threading\nhelper = threading.Thread(target=sys.exit)\nhelper.start()\nhelper.join()\n"
    assert solve(SEARCH + helper + OWN).code == 0
