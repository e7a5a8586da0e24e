"""Following a whole program: a lesson's in the window, a large one, and ones that loop."""

import sys
from itertools import product

import clew
from game.maze.tiles import WALL
from tools.benchmarks.measure import CLEW, ROOT, run, table, typical
from tools.benchmarks.searches import LANGUAGES, SEARCHES, source

WINDOW = "import sys; from tools.benchmarks.opening import follow_in_window; follow_in_window(sys.argv[1])"
LESSONS = ("recursive.py", "stack.c", "recursive.cpp", "Astar.java")
SIDES = (13, 41, 130)  # each has ten times the cells of the one before
SEARCH = """\
#include <stdio.h>
int maze[SIDE][SIDE] = {
GRID
}, seen[SIDE][SIDE];
struct { int row, col, di; } stack[SIDE * SIDE];
int main(void) {
    int top = 0, down[] = {-1, 0, 1, 0}, right[] = {0, 1, 0, -1};
    stack[0].row = stack[0].col = seen[1][1] = 1;
    while (top >= 0 && !(stack[top].row == SIDE - 2 && stack[top].col == SIDE - 2)) {
        if (stack[top].di == 4) {
            top--;
            continue;
        }
        int di = stack[top].di++, row = stack[top].row + down[di], col = stack[top].col + right[di];
        if (maze[row][col] == 0 && !seen[row][col]) {
            seen[row][col] = 1;
            top++;
            stack[top].row = row, stack[top].col = col, stack[top].di = 0;
        }
    }
    puts(top < 0 ? "no route" : "found");
}
"""
LOOPS = {
    "never pops": ("top--;", ";"),
    "loops before its first step": ("    int top", "    for (;;) seen[0][0] = 0;\n    int top"),
}


def c_program(inputs, side, slip=("", "")):
    tiles = clew.load(inputs.maze("perfect", side)).tiles
    rows = (",".join("01"[tile == WALL] for tile in tiles[at : at + side]) for at in range(0, len(tiles), side))
    text = SEARCH.replace(*slip).replace("SIDE", str(side)).replace("GRID", ",\n".join(f"{{{row}}}" for row in rows))
    return inputs.write("programs/search.c", text.encode())


def program(inputs, file, search, side):
    """Each search is given mazes with loops, so that it has many entries to choose from."""
    level = clew.load(inputs.maze("looped", side))
    maze = [level.row(row).decode() for row in range(level.rows)]
    return inputs.write(f"{search}-{side}/{file}", source(file, search, maze).encode())


def sizes(inputs):
    for (file, language), search in product(LANGUAGES.items(), SEARCHES):
        programs = (program(inputs, file, search, side) for side in SIDES)
        runs = (run([*CLEW, "solve", "--summary", "--program", path]) for path in programs)
        yield f"{search} in {language}", *map(outcome, runs)


def outcome(result):
    return f"{result.seconds:.2f} s" + (f", exit code {result.code}" if result.code else "")


def rows(inputs):
    for name in LESSONS:
        shown = typical([sys.executable, "-c", WINDOW, ROOT / "tests/cases/programs" / name])
        yield f"`watch`, {name}, until it is on screen", f"{shown.seconds:.2f} s", "2 s"
    for side in (11, 21, 41):
        solved = typical([*CLEW, "solve", "--summary", "--program", c_program(inputs, side)])
        yield f"`solve`, a stack in C at {side}x{side}", f"{solved.seconds:.2f} s", "1.5 s" if side == 41 else "-"
    for label, slip in LOOPS.items():
        stopped = run([*CLEW, "solve", "--summary", "--program", c_program(inputs, 13, slip)])
        yield f"`solve`, C at 13x13 that {label}", outcome(stopped), "5 s"


def report(inputs):
    table("Following a program", ["what", "takes", "goal"], rows(inputs))
    table("Following a right search", ["what", *(f"{side}x{side}" for side in SIDES)], sizes(inputs))
