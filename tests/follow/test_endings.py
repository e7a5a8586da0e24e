"""Programs that draw, open windows, run long or defeat the recorder. The trace of `dfs` is the answer."""

import shutil
from importlib.util import find_spec

import pytest

from tests.follow.test_running import MAZE, OWN, SEARCH

C_SEARCH = """\
#include <stdio.h>
char maze[4][9] = {"S..#...", ".#.#.#.", ".#...#.", ".####.E"};
struct { int bit : 2; } odd[4][7];
int seen[4][7], rows[99], cols[99], top = -1, down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
int main(void) {
    BEFORE
    seen[0][0] = 1; top++; rows[top] = 0; cols[top] = 0;
    while (top >= 0 && maze[rows[top]][cols[top]] != 'E') {
        int k, r, c;
        INSIDE
        for (k = 0; k < 4; k++) {
            r = rows[top] + down[k], c = cols[top] + right[k];
            if (r >= 0 && r < 4 && c >= 0 && c < 7 && maze[r][c] != '#' && !seen[r][c]) break;
        }
        if (k == 4) top--;
        else { seen[r][c] = 1; top++; rows[top] = r; cols[top] = c; }
    }
}
"""
STEP = "        r, c = stack[-1]\n"
needs_tk = pytest.mark.skipif(not find_spec("_tkinter"), reason="needs tkinter")
needs_c = pytest.mark.skipif(not shutil.which("cc"), reason="needs a compiler")


@pytest.fixture
def trace(clew, tmp_path):
    def trace(source, *words, name="mine.py"):
        (tmp_path / name).write_text(source)
        return clew("trace", "--program", tmp_path / name, *words)

    return trace


@pytest.fixture
def answer(clew):
    return 0, clew("trace", "-", "--order", "UDLR", stdin=MAZE.encode()).out


def test_a_program_may_print_a_large_picture_at_each_step(trace, answer):
    picture = "        for i in range(9000):\n            if maze[i % 4][i % 7] == '?': print(i)\n"
    ran = trace(SEARCH.replace(STEP, STEP + picture) + OWN, "--time-limit", 2)
    assert (ran.code, ran.out) == answer


def test_a_run_that_is_cut_among_new_cells_is_no_endless_loop(trace, monkeypatch):
    monkeypatch.setattr("game.follow.running.MOST_EVENTS_A_SECOND", 1)
    ran = trace("grid = [[0] * 200] * 200\nprint(sum(grid[r][c] for r in range(200) for c in range(200)))\npass\n")
    assert ran.code == 3 and "too long to follow" in ran.err and "endless" not in ran.err


@needs_tk
@pytest.mark.parametrize(
    "rest",
    [
        f"from tkinter import *\nroot = Tk()\nCanvas(root).pack()\nroot.after(9000, lambda: {OWN})\nmainloop()",
        f"import turtle\nturtle.forward(30)\nturtle.write('hi')\nassert turtle.xcor() == 30\n{OWN}turtle.done()",
    ],
    ids=["tkinter", "turtle"],
)
def test_a_search_is_followed_without_its_window(trace, answer, rest):
    ran = trace(SEARCH + rest)
    assert (ran.code, ran.out) == answer


@pytest.mark.parametrize(
    "rest",
    [
        pytest.param(f"from tkinter import *\nButton(command=lambda: {OWN}).pack()\nmainloop()", marks=needs_tk),
        pytest.param(f"from tkinter import *\nsize = int(Entry().get())\n{OWN}", marks=needs_tk),
        "import pygame\npygame.display.init()\nwhile True:\n    for event in pygame.event.get():\n        pass",
    ],
    ids=["button", "entry", "pygame"],
)
def test_a_program_that_waits_in_its_window_is_told_so(trace, monkeypatch, rest):
    monkeypatch.setattr("game.follow.running.EVENTS_A_SECOND", 1)
    ran = trace(SEARCH + rest)
    assert ran.code and "needs its window" in ran.err and "endless" not in ran.err


@needs_c
def test_a_line_of_the_search_that_cannot_be_recorded_is_named(trace):
    ran = trace(C_SEARCH.replace("BEFORE", "").replace("INSIDE", "odd[0][0].bit = 1;"), name="mine.c")
    assert not ran.out and "line 10: cannot follow the search: Clew could not add its recording" in ran.err


@needs_c
def test_such_a_line_does_no_harm_before_the_search_and_nor_does_a_picture(trace, answer):
    picture = "for (k = 0; k < 9000; k++) if (maze[k % 4][k % 7] == '?') putchar('?');"
    source = C_SEARCH.replace("BEFORE", "odd[0][0].bit = 1;").replace("INSIDE", picture)
    ran = trace(source, "--time-limit", 2, name="mine.c")
    assert (ran.code, ran.out) == answer
