"""Trails that are easy to miss, and what is said when there is none."""

import shutil

import pytest

from game.base.jobs import finish
from game.follow import inference
from game.follow.drivers import is_a_scan
from game.follow.follow import Assignment, Unfollowed, follow
from game.follow.indexing import LookIndex, tie
from game.follow.record import NOWHERE, Call, Lookup, Lookups, SourcePlace
from game.follow.trails import finding
from game.follow.trails.entries import projections
from game.follow.trails.settling import Exchange, settled_steps
from game.follow.trails.trail import Trail, TrailStep
from game.runs.listing import Moment
from game.runs.plan import Plan

CORRIDOR = """\
maze = ["###", "#S#", "#.#", "#.#", "#.#", "#.#", "#E#", "###"]
seen = [[False] * 3 for row in maze]
def search():
    cells = [None] * 30
    head = 0
    tail = 0
    cells[tail] = (1, 1)
    tail += 1
    seen[1][1] = True
    while head < tail:
        row, col = cells[head]
        head += 1
        if maze[row][col] == "E":
            return True
        for down, right in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            if maze[row + down][col + right] != "#" and not seen[row + down][col + right]:
                seen[row + down][col + right] = True
                cells[tail] = (row + down, col + right)
                tail += 1
search()
"""

REAR_WALKS_BACK = """\
#include <stdio.h>
char maze[6][8] = {"#######", "#S....#", "#.##.##", "#.#...#", "#.###E#", "#######"};
int seen[6][7], down[4] = {1, 0, -1, 0}, right[4] = {0, 1, 0, -1};
struct { int row, col, from; } cells[50];
int main(void) {
    int taken = 0, last = 1;
    cells[1].row = 1; cells[1].col = 1; seen[1][1] = 1;
    while (taken < last) {
        taken++;
        for (int way = 0; way < 4; way++) {
            int row = cells[taken].row + down[way], col = cells[taken].col + right[way];
            if (maze[row][col] == '#' || seen[row][col]) continue;
            seen[row][col] = 1;
            last++;
            cells[last].row = row; cells[last].col = col; cells[last].from = taken;
            if (maze[row][col] == 'E') {
                last--;
                while (last) {
                    last = cells[last].from;
                }
                return 0;
            }
        }
    }
}
"""

BLIND_WALKER = """\
def walk(row, col):
    if row < 7:
        walk(row + 1, col)
walk(0, 2)
"""

SHORT_PATH = """\
class Entry:
    def __init__(self, row, col, way):
        self.row = row
        self.col = col
        self.way = way
maze = ["######", "#..#.#", "#..#.#", "##.#.#", "#.##.#", "######"]
seen = {(1, 1)}
down, right = [0, -1, 0, 1], [1, 0, -1, 0]
def search():
    stack = [None] * 30
    top = -1
    top += 1
    stack[top] = Entry(1, 1, 0)
    while top >= 0:
        entry = stack[top]
        row = entry.row
        col = entry.col
        if row == 4 and col == 4:
            return True
        for way in range(entry.way, 4):
            r = row + down[way]
            c = col + right[way]
            if maze[r][c] == "." and (r, c) not in seen:
                stack[top].way = way + 1
                seen.add((r, c))
                top += 1
                stack[top] = Entry(r, c, 0)
                break
        else:
            top -= 1
search()
"""

FULL_STACK = """\
#include <stdlib.h>
char maze[5][7] = {"######", "#...S#", "#E...#", "#....#", "######"};
int down[4] = {1, 0, -1, 0}, right[4] = {0, 1, 0, -1};
typedef struct { int row, col; } Cell;
Cell stack[30];
int main(void) {
    int top = 0;
    stack[top++] = (Cell){1, 4};
    while (top > 0) {
        Cell here = stack[--top];
        if (maze[here.row][here.col] == 'E') return 0;
        for (int way = 0; way < 4; way++) {
            int row = here.row + down[way], col = here.col + right[way];
            if (maze[row][col] == '#') continue;
            if (top == 30) exit(1);
            stack[top++] = (Cell){row, col};
        }
    }
}
"""


def followed(folder, name, source):
    (folder / name).write_text(source)
    return finish(follow(Assignment(str(folder / name)), Plan))


def test_a_queue_in_a_corridor_is_told_by_the_name_of_its_front(tmp_path):
    verdict = followed(tmp_path, "corridor.py", CORRIDOR).verdict
    assert (verdict.grade, verdict.steps) == ("pass", 12)


@pytest.mark.skipif(not shutil.which("gcc"), reason="no compiler")
def test_a_rear_may_walk_back_along_the_route(tmp_path):
    result = followed(tmp_path, "rear.c", REAR_WALKS_BACK)
    assert result.verdict.grade == "pass" and "the steps are those of cells" in result.notes


def test_a_walk_that_cannot_be_followed_is_named(tmp_path):
    with pytest.raises(Unfollowed, match="looks like a walk from cell to cell, in walk"):
        followed(tmp_path, "walker.py", BLIND_WALKER)


def test_a_width_is_found_without_a_first_entry_of_zero():
    entries = [(number,) for number in (1, 4, 5, 6, 9, 10, 13, 12, 16)]
    assert 4 in dict(projections(entries, 100))


def test_endless_trails_are_cut_short():
    endless = iter(lambda: Trail("container", "stack", []), None)
    assert 1000 < len([*finding._within_budget(endless)]) < 10_000


def test_a_short_trail_that_is_prompt_by_chance_does_not_hide_the_stack(tmp_path):
    verdict = followed(tmp_path, "short.py", SHORT_PATH).verdict
    assert (verdict.grade, verdict.steps) == ("pass", 10)


@pytest.mark.skipif(not shutil.which("gcc"), reason="no compiler")
def test_a_failing_exit_code_counts_while_the_exit_still_waits(tmp_path):
    assert followed(tmp_path, "full.c", FULL_STACK).verdict.grade == "error"


def test_a_filling_may_skip_cells_that_keep_their_value():
    cells = [(row, col) for row in range(5) for col in (0, 1, 3, 4, 6, 7, 9)] + [(1, 1), (1, 2)]
    assert is_a_scan(Trail("marks", "maze", [TrailStep(time, NOWHERE, True, cell) for time, cell in enumerate(cells)]))


def test_marks_do_not_stand_in_for_a_frontier_whose_maze_is_not_found(tmp_path, monkeypatch):
    read = inference.grid_that_is_read
    monkeypatch.setattr(
        inference, "grid_that_is_read", lambda record, trail, ties: trail.kind == "marks" and read(record, trail, ties)
    )
    with pytest.raises(Unfollowed, match="cells go through cells, but Clew cannot match them"):
        followed(tmp_path, "corridor.py", CORRIDOR)


def test_a_pop_that_moves_a_second_copy_of_a_cell_does_not_change_the_pop_before():
    first, second = (SourcePlace(Moment(1), Call("pop", (), NOWHERE, begun)) for begun in (0, 10))
    twice, root = (1, 1), (2, 2)
    exchanges = [
        Exchange(1, first, -1, [twice], []),
        Exchange(11, second, 0, [root], [twice]),  # heap[0] = heap[size - 1]
        Exchange(12, second, -1, [twice], []),
    ]
    assert [step.cell for step in settled_steps(exchanges)] == [twice, root]


@pytest.mark.parametrize(("first_look", "is_tied"), [(15, True), (500, False)])
def test_a_recursion_is_not_tied_to_the_reads_of_a_later_one(first_look, is_tied):
    steps = [(10, True, (0, 0)), (20, True, (1, 0)), (30, False, (1, 0)), (40, False, (0, 0))]
    trail = Trail("calls", "search", [TrailStep(time, NOWHERE, push, cell) for time, push, cell in steps])
    looks = [Lookup(first_look + at, key, 0) for at, key in enumerate([(1, 0), (0, 0), (2, 0)])]
    assert bool(tie(trail, LookIndex(Lookups("maze", 0, looks)))) == is_tied
