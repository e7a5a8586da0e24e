"""One solver in Python and one in C, each with one bug put in at a time."""

import json
import os
import shutil
import subprocess
from itertools import permutations, product

import pytest

from game.base.jobs import finish
from game.course.starter import starter_levels
from game.judge.imitations import TURNS, Imitation, imitated
from game.judge.traces import Statement
from game.maze.directions import STRAIGHT
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.students.program import Program
from game.students.runner import run_program
from game.students.second_look import CROSS
from tests.judge.test_verify import judged
from tests.support import CASES, CONFINED_IF_POSSIBLE

LEVELS = {
    "rooms": ("#########", "#...#...#", "#.#S#.#.#", "#.#.#.#.#", "#...#.#E#", "##.##.###", "#.......#", "#########"),
    "tree": ("#########", "#.#.#...#", "#.#.#.#.#", "#...S.#.#", "#.###.#.#", "#.#...#E#", "#########"),
    "open": ("..#..#.", ".##....", "....##.", ".#.S#..", "..###.E"),
}
PYTHON = """\
def solve(maze, stack):
    grid, moves = maze.grid, [(-1, 0), (1, 0), (0, -1), (0, 1)]
    seen = set()
    seen.add(maze.start)
    stack.append([*maze.start, 0])
    while stack:
        r, c, di = stack[-1]
        if grid[r][c] == "E":
            return
        for d in range(di, len(moves)):
            nr, nc = r + moves[d][0], c + moves[d][1]
            if 0 <= nr < maze.rows and 0 <= nc < maze.cols and grid[nr][nc] != "#" and (nr, nc) not in seen:
                stack[-1][2] = d + 1
                seen.add((nr, nc))
                stack.append([nr, nc, 0])
                break
        else:
            stack.pop()
"""
PYTHON_BUGS = {
    "no-marking": [("seen.add((nr, nc))", "pass"), ("seen.add(maze.start)", "pass")],
    "late-marking": [
        ("seen.add((nr, nc))", "pass"),
        ("seen.add(maze.start)", "pass"),
        ("stack.pop()", "seen.add(tuple(stack.pop()[:2]))"),
        ("(nr, nc) not in seen", "(nr, nc) not in seen and (nr, nc) in maze.neighbours(r, c)"),
    ],
    "unmarked-start": [("seen.add(maze.start)", "pass")],
    "no-pop": [("stack.pop()", "pass")],
    "di-not-resumed": [("stack[-1][2] = d + 1", "pass"), ("stack.pop()", "seen.remove(tuple(stack.pop()[:2]))")],
    "swapped": [("stack.append([nr, nc, 0])", "stack.append([nc, nr, 0])")],
    "missing-direction": [("(0, -1), ", "")],
    "no-bounds-check": [("0 <= nr < maze.rows and 0 <= nc < maze.cols and ", "")],
}
C = """\
#include <stdio.h>
#include <string.h>
char grid[20][20];
int seen[20][20], row[99999], col[99999], di[99999], size, rows, cols;
int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
void push(int r, int c) {
    row[size] = r; col[size] = c; di[size] = 0; size++;
    printf("push %d %d\\n", r, c);
}
int main(void) {
    int r, c, d, nr, nc;
    while (scanf("%s", grid[rows]) == 1) rows++;
    cols = strlen(grid[0]);
    for (r = 0; !strchr(grid[r], 'S'); r++) {}
    c = strchr(grid[r], 'S') - grid[r];
    seen[r][c] = 1; /* start */
    push(r, c);
    while (size > 0) {
        r = row[size - 1]; c = col[size - 1];
        if (grid[r][c] == 'E') return 0;
        for (d = di[size - 1]; d < 4; d++) {
            nr = r + down[d]; nc = c + right[d];
            if (nr >= 0 && nr < rows && nc >= 0 && nc < cols && grid[nr][nc] != '#' && !seen[nr][nc]) break;
        }
        if (d < 4) {
            di[size - 1] = d + 1;
            seen[nr][nc] = 1;
            push(nr, nc);
        } else {
            size--; puts("pop");
        }
    }
}
"""
UNMARKED = [("seen[r][c] = 1; /* start */", ""), ("seen[nr][nc] = 1;", "")]
C_BUGS = {
    "no-marking": UNMARKED,
    "late-marking": [
        *UNMARKED,
        ("size--;", "seen[r][c] = 1; size--;"),
        ("!seen[nr][nc]", "!seen[nr][nc] && !(size > 1 && nr == row[size - 2] && nc == col[size - 2])"),
    ],
    "unmarked-start": UNMARKED[:1],
    "no-pop": [('size--; puts("pop");', "")],
    "di-not-resumed": [("di[size - 1] = d + 1;", ""), ("size--;", "seen[r][c] = 0; size--;")],
    "swapped": [('d\\n", r, c)', 'd\\n", c, r)')],
    "missing-direction": [("nr = r + down[d];", "if (d == 2) continue; nr = r + down[d];")],
    "no-bounds-check": [("nr >= 0 && nr < rows && nc >= 0 && nc < cols && ", "")],
}
SEALED = {"sealed": ("#######", "#..S#E#", "#.#.###", "#.#...#", "###.###", "#######")}
RINGS = {
    "ring": ("#######", "#.#####", "#...#E#", "#.#.#.#", "#S..#.#", "#######"),
    "rings": ("#######", "##.##E#", "#...###", "#.#...#", "#S..#.#", "#######"),
}
WHERE = {  # the levels on which a bug comes to light, if not all
    "no-bounds-check": ["open"],
    "unmarked-start": ["rooms", "tree"],
    "missing-direction": ["rooms", "sealed"],
}
needs_c = pytest.mark.skipif(os.name != "posix" or not shutil.which("cc"), reason="no C compiler")


def changed(source, changes):
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    return source


def level(name):
    return Level.from_rows(*(LEVELS | RINGS | SEALED)[name])


def run(program, name):
    return finish(run_program(program, Plan(Rules(level(name)))))


@pytest.fixture
def python(tmp_path):
    def write(source):
        (tmp_path / "mine.py").write_text(source)
        return Program(str(tmp_path / "mine.py"))

    return write


@pytest.fixture
def compiled(tmp_path):
    def build(source, seconds=0.15):  # an endless loop uses all of it
        (tmp_path / "mine.c").write_text(source)
        subprocess.run(["cc", "-w", tmp_path / "mine.c", "-o", tmp_path / "mine"], check=True)
        return Program(str(tmp_path / "mine"), True, seconds)

    return build


@pytest.mark.parametrize("bug", PYTHON_BUGS)
def test_each_bug_is_named_in_python(python, bug):
    program = python(changed(PYTHON, PYTHON_BUGS[bug]))
    for name in WHERE.get(bug, LEVELS):
        verdict = run(program, name)
        assert verdict.bug == bug, (name, verdict.text)
        assert verdict.line and str(verdict.cell) in verdict.message and verdict.replay.mistake == verdict.text
        assert "time limit" not in verdict.message and verdict.steps < 100


@needs_c
@pytest.mark.parametrize("bug", C_BUGS)
def test_each_bug_is_named_in_c(compiled, bug):
    program = compiled(changed(C, C_BUGS[bug]))
    for name in RINGS if bug == "late-marking" else WHERE.get(bug, LEVELS):
        verdict = run(program, name)
        assert (verdict.bug, bool(verdict.cell)) == (bug, True), (name, verdict.text)


@needs_c
def test_the_solvers_are_right_without_a_bug(python, compiled):
    for program in python(PYTHON), compiled(C):
        assert [run(program, name).grade for name in LEVELS] == ["pass"] * 3


@needs_c
def test_a_pause_before_a_pop_is_no_bug(compiled):
    source = "#include <unistd.h>\n" + changed(C, [("size--;", "static int n; if (!n++) usleep(600000); size--;")])
    assert run(compiled(source, seconds=1), "tree").grade == "pass"


@needs_c
def test_walls_that_are_read_swapped(python, compiled):
    swap = [("grid[nr][nc]", "grid[nc][nr]")]
    for program in python(changed(PYTHON, swap)), compiled(changed(C, swap)):
        assert [run(program, name).bug for name in ("rooms", "tree")] == ["swapped"] * 2


def test_an_index_error_is_named_only_for_the_grid(python):
    unchecked = changed(PYTHON, [("0 <= nr < maze.rows", "0 <= nr")])
    verdict = finish(run_program(python(unchecked), Plan(Rules(Level.from_rows("S#.E", "....")))))
    assert (verdict.grade, verdict.bug, verdict.cell, verdict.line) == ("error", "no-bounds-check", (2, 0), 12)
    other = "def solve(maze, stack):\n    stack.push(maze.start)\n    [[0, 1]][1][1]\n"
    verdict = finish(run_program(python(other), Plan(Rules(Level.from_rows(".SE")))))
    assert (verdict.grade, verdict.bug) == ("error", None)


@pytest.mark.parametrize("container", ["stack", "queue"])
def test_a_worklist_or_queue_with_no_marks_is_stopped(python, container):
    source = f"def solve(maze, {container}):\n    c = {container}\n    c.push(maze.start)\n"
    program = python(source + "    while c:\n        c.extend(maze.neighbours(c.pop()))\n")
    verdict = run(program, "ring")
    assert (verdict.grade, verdict.bug, verdict.line) == ("wrong", "no-marking", 5) and verdict.steps < 100


def typed(steps):
    return "\n".join("pop" if step == "-" else f"push {step[0]} {step[1]}" for step in steps.split())


@pytest.mark.parametrize(
    ("steps", "bug", "cell"),
    [
        ("34 33 34 33", "no-marking", (3, 3)),
        ("34 33 23 13 - - 34 35 25", "unmarked-start", (3, 4)),
        ("34 33 23 13 32 31", "no-pop", (1, 3)),
        ("34 33 23 13 23 33 32", "no-pop", (1, 3)),
        ("34 33 23 13", "no-pop", (1, 3)),
        ("34 33 23 13 - 13 - 13", "di-not-resumed", (1, 3)),
        ("34 33 23 13 - - - -", "di-not-resumed", (3, 2)),
        ("43 53 52 51 61", "swapped", (3, 4)),
        ("45 46 36 26 27", "counts-from-1", (3, 4)),
        ("34 33 34", None, None),  # no marks at all, or none on the start
        ("34 33 23 33", None, None),
        ("34 -", None, None),
        ("34 24", None, None),
        ("34 33 23", None, None),
    ],
)
def test_a_typed_trace(steps, bug, cell):
    verdict = judged(typed(steps), level("tree"))
    assert (verdict.grade, verdict.bug, verdict.cell) == ("wrong", bug, cell), verdict.text


def test_a_start_that_loses_its_mark_is_not_called_unmarked():
    assert judged(typed("01 00 - 02 01 11 21"), Level.from_rows(".S.", "#.#", "#.#", "#E#")).bug is None


def test_a_queue_that_must_be_the_solvers_own():
    room = Level.from_rows("S..", "...", "..E")
    assert judged(typed("00 - 10 01 - 20 11 - 11 02"), room, solver="bfs").bug == "late-marking"
    assert judged(typed("00 - 10 01 - 00 20 11"), room, solver="bfs").bug == "unmarked-start"


def test_json_has_the_code_and_the_cell(clew, tmp_path):
    (tmp_path / "trace").write_text(typed("11 12 22 32 - - 13 14 15"))
    result = json.loads(clew("verify", CASES / "marking/fork.txt", tmp_path / "trace", "--json").out)
    assert (result["bug"], result["cell"], result["line"]) == ("missing-direction", [3, 1], 5)


def test_a_class_gets_the_codes(clew, hand_in):
    for bug in "late-marking", "no-marking":
        hand_in(f"class/{bug}.py", changed(PYTHON, PYTHON_BUGS[bug]))
    students = json.loads(clew("grade", "class", "--levels", "dead-end", "--json", *CONFINED_IF_POSSIBLE).out)[
        "students"
    ]
    assert [student["runs"][0]["bug"] for student in students] == ["late-marking", "no-marking"]


@pytest.mark.parametrize(
    ("file", "bug"),
    [
        ("no-break", "pushes-all"),
        ("marks-the-top", "marks-the-top"),
        ("always-pops", "always-pops"),
        ("else-indented", "pops-at-marked"),
        ("first-neighbour-only", "one-neighbour"),
        ("unmarks-without-di", "di-not-resumed"),
    ],
)
def test_the_bugs_of_a_class(file, bug):
    program = Program(str(CASES / f"class/{file}.py"))
    for level in list(starter_levels().values())[1:]:  # the first has no fork
        verdict = finish(run_program(program, Plan(Rules(level), expect="backtracking")))
        assert verdict.bug == bug and str(verdict.cell) in verdict.message, verdict.text
        assert "diagonal" not in verdict.text and ("(di)" in verdict.text) == (bug == "di-not-resumed")


@pytest.mark.parametrize(
    ("changes", "bug"),
    [
        ([("seen.add((nr, nc))", "seen.add((r, c))")], "marks-the-top"),
        ([("seen.add((nr, nc))", "seen.update([(r, c)])")], "unmarked-dead-end"),
        ([("stack.pop()", "stack.pop(); seen = seen - {(r, c)}")], "di-not-resumed"),
        (
            [("seen.add((nr, nc))", "seen.add((r, c))"), ("stack.pop()", "stack.pop(); seen.discard((r, c))")],
            "di-not-resumed",
        ),
    ],
)
def test_the_text_tells_why_a_dead_end_is_pushed_again(python, changes, bug):
    without_di = changed(PYTHON, [("stack[-1][2] = d + 1", "pass"), ("di", "first")])
    assert run(python(changed(without_di, changes)), "tree").bug == bug


def test_a_solver_with_no_di_is_not_told_to_resume_it(python):
    one_try = changed(PYTHON, [("= d + 1", "= 4")])
    assert run(python(one_try), "tree").bug == "di-not-resumed"
    verdict = run(python(changed(one_try, [("di", "first")])), "tree")
    assert verdict.bug == "gives-up" and "(di)" not in verdict.text


@needs_c
def test_a_second_run_names_a_bug_in_c(compiled):
    program = compiled(changed(C, [("push(nr, nc);", 'push(nr, nc); size--; puts("pop");')]))
    assert [run(program, name).bug for name in RINGS] == ["always-pops"] * 2


def test_the_second_maze_tells_the_imitations_apart_in_every_order():
    rules = Rules(CROSS)
    for order, (bug, turn) in product(permutations(STRAIGHT), TURNS.items()):
        steps = [Statement(0, push, rules.cell(state)) for push, state in Imitation(rules, order).steps(turn)]
        assert imitated(Plan(rules), steps) == {bug}, order
