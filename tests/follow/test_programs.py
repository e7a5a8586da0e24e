"""--program. Each program searches as a built-in solver does, so that solver's trace is the answer."""

import json
import shutil

import pytest

from tests.judge.test_diagnosis import C_BUGS, LEVELS, PYTHON, PYTHON_BUGS, RINGS, C, changed, level
from tests.support import CASES, sample

PROGRAMS = CASES / "programs"
WALLED = "#######\n#S..#.#\n#.#...#\n#.###E#\n#######\n"
OPEN = "S..#...\n.#.#.#.\n.#...#.\n.####.E\n"
HEAD = f"""\
maze = {OPEN.split()}
def near(r, c):
    cells = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(a, b) for a, b in cells if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#"]
"""
STACK = """\
stack, seen = [(0, 0)], {(0, 0)}
while stack[-1] != (3, 6):
    new = [cell for cell in near(*stack[-1]) if cell not in seen]
    if new:
        seen.add(new[0])
        stack.append(new[0])
    else:
        stack.pop()
"""
LINKED = """\
class Node:
    def __init__(self, cell, below): self.cell = cell; self.below = below
top, seen = Node((0, 0), None), {(0, 0): True}
while top.cell != (3, 6):
    new = [cell for cell in near(*top.cell) if cell not in seen]
    if new: seen[new[0]] = True; top = Node(new[0], top)
    else: top = top.below
"""
PATHS = """\
from queue import Queue
queue, seen = Queue(), {(0, 0)}
queue.put([(0, 0)])
while (path := queue.get())[-1] != (3, 6):
    for cell in near(*path[-1]):
        if cell not in seen: seen.add(cell); queue.put([*path, cell])
input("Press Enter")
"""
HEAP = """\
import heapq
heap, came, visited = [(0, (0, 0))], {(0, 0): None}, []
while (cell := heapq.heappop(heap)[1]) != (3, 6):
    visited.append(cell)
    for r, c in near(*cell):
        if (r, c) not in came: came[r, c] = cell; heapq.heappush(heap, (-2 * r - c, (r, c)))
route = []
while cell: route.insert(0, cell); cell = came[cell]
path = []
for cell in route: path.append(cell)
"""
needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="no compiler")


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "name",
    [
        "recursive.py",
        pytest.param("stack.c", marks=needs_compiler),
        pytest.param("recursive.cpp", marks=needs_compiler),
    ],
)
def test_known_traces(clew, name):
    ran = clew("trace", "--program", PROGRAMS / name)
    assert (ran.code, ran.out) == (0, (PROGRAMS / f"{name}.trace").read_text())


@needs_compiler
@pytest.mark.parametrize(
    ("name", "solver", "is_fed"),
    sample(
        [
            ("textbook.c", "dfs", False),
            ("linked.c", "dfs", False),
            ("freed-top.c", "dfs", False),
            ("base_and_top.c", "dfs", False),
            ("path_without_top.cpp", "dfs", False),
            ("circular.c", "bfs", False),
            ("sized_input.cpp", "dfs", True),
            ("array_queue.c", "bfs", True),
        ]
    ),
)
def test_containers_of_c(clew, write, name, solver, is_fed):
    maze = write("maze.txt", WALLED)
    ran = clew("trace", *[maze] * is_fed, "--program", PROGRAMS / name)
    assert (ran.code, ran.out) == (0, clew("trace", maze, "--solver", solver, "--order", "UDLR").out)


@pytest.mark.parametrize(("source", "solver"), [(STACK, "dfs"), (LINKED, "dfs"), (PATHS, "bfs")])
def test_containers_of_python(clew, write, source, solver):
    ran = clew("trace", "--program", write("mine.py", HEAD + source))
    assert (ran.code, ran.out) == (0, clew("trace", write("m.txt", OPEN), "--solver", solver, "--order", "UDLR").out)


def test_a_level_is_given_in_the_form_that_the_program_reads(clew, write):
    reading = "rows, cols = map(int, input().split())\nmaze = [input().split() for _ in range(rows)]"
    source = changed(HEAD, [(HEAD.partition("\n")[0], reading), ('"#"', '"1"')]) + STACK
    ran = clew("trace", write("maze.txt", OPEN), "--program", write("mine.py", source))
    assert (ran.code, ran.out) == (0, (PROGRAMS / "stack.c.trace").read_text())


def test_a_maze_that_only_the_run_shows(clew, write):
    bits = int("".join("0" if tile == "#" else "1" for tile in "".join(OPEN.split()))[::-1], 2)
    made = f"maze = [[{bits} >> 7 * r + c & 1 for c in range(7)] for r in range(4)]"
    source = changed(HEAD, [(HEAD.partition("\n")[0], made), ('!= "#"', "")]) + STACK
    assert clew("solve", write("mine.py", source)).code == 2
    ran = clew("trace", "--program", write("mine.py", source))
    assert (ran.code, ran.out) == (0, (PROGRAMS / "stack.c.trace").read_text())
    assert "the maze is 'maze' in the program's memory" in ran.err


def test_the_run_settles_a_reading_that_is_in_doubt(clew, write):
    rows = [[int(tile != "#") for tile in row] for row in OPEN.split()]
    source = changed(HEAD, [(HEAD.partition("\n")[0], f"maze = {rows}"), ('!= "#"', "")])
    path = write("mine.py", source + STACK.replace("(0, 0)", "(0, 2)").replace("(3, 6)", "divmod(21, 7)"))
    flags = "--start", "0,2", "--exit", "3,0", "--order", "UDLR"
    assert clew("trace", "--program", path).out == clew("trace", write("maze.txt", OPEN), *flags).out != ""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("print(near(0, 0))", "Clew looked for"),
        ("if", "line 5: SyntaxError"),
    ],
)
def test_what_cannot_be_followed_shows_no_steps(clew, write, source, words):
    ran = clew("trace", "--program", write("mine.py", HEAD + source))
    assert (ran.code, ran.out) == (2, "") and words in ran.err


def test_a_heap_is_followed_as_a_best_first_run(clew, write):
    ran = clew("trace", "--program", write("mine.py", HEAD + HEAP), "--expect", "best-first")
    assert ran.code == 0 and ran.out.endswith("pop 3 6\n")


def test_a_mistake_with_a_heap_is_shown(clew, write):
    source = changed(HEAP, [("in near(*cell)", "in near(*cell) if cell != (3, 0) else [(1, 2)]")])
    ran = clew("trace", "--program", write("mine.py", HEAD + source))
    assert ran.code == 1 and ran.out.endswith("pop 3 0\n") and "push (1, 2)" in ran.err


def test_a_program_that_tries_only_down_and_right_has_two_moves(clew):
    ran = clew("solve", "--program", PROGRAMS / "rat.py", "--json")
    assert json.loads(ran.out)["moves"] == 6 and "only down and right" in ran.err
    assert clew("solve", "--program", PROGRAMS / "rat.py", "--moves", "4").code == 1


def test_a_programs_printed_answer_counts(clew):
    assert json.loads(clew("solve", "--program", PROGRAMS / "lost-return.py", "--json").out)["bug"] == "lost-return"


def test_an_exit_that_the_program_never_finds_is_not_added(clew, write):
    source = changed(HEAD + PATHS, [('!= "#"', '== "."'), ("queue.get()", "queue.get_nowait()")])
    source = changed(source, [("while (", "while not queue.empty() and (")])
    ran = clew("trace", "--program", write("mine.py", source))
    assert ran.code == 1 and "push 2 6" in ran.out and "push 3 6" not in ran.out


def test_another_maze_than_the_level_is_refused(clew, write):
    ran = clew("trace", write("maze.txt", WALLED), "--program", write("mine.py", HEAD + STACK))
    assert (ran.code, ran.out) == (2, "") and "leave LEVEL out" in ran.err


@pytest.mark.parametrize(("fault", "code", "words"), [("1 / 0", 2, "ZeroDivision"), ("while True: pass", 3, "limit")])
def test_a_crash_or_an_endless_loop_keeps_its_steps(clew, write, fault, code, words):
    source = HEAD + STACK + f"    if stack[-1] == (0, 2):\n        {fault}\n"
    ran = clew("trace", "--program", write("mine.py", source), "--time-limit", "0.6")
    assert (ran.code, ran.out.splitlines()[7:]) == (code, ["push 0 1", "push 0 2"])
    assert "line 14: " in ran.err and words in ran.err


@needs_compiler
@pytest.mark.parametrize(
    ("fault", "steps", "words"), [("if (i == 3) *(int *)0 = 1;", 3, "crashed"), ("i = ;", 0, "does not compile")]
)
def test_c_that_fails_gives_the_line(clew, write, fault, steps, words):
    source = changed((PROGRAMS / "textbook.c").read_text(), [("find = 0;", f"find = 0; {fault}")])
    ran = clew("trace", "--program", write("mine.c", source))
    assert (ran.code, len(ran.out.splitlines())) == (2, steps) and "line 22: " in ran.err and words in ran.err


def test_a_missing_tool_says_how_to_get_it(clew, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = clew("trace", "--program", PROGRAMS / "stack.c")
    assert ran.code == 2 and all(word in ran.err for word in ("apt install", "MSYS2", "xcode-select"))


def maze_for(bug):
    return {"no-bounds-check": "open", "late-marking": "ring"}.get(bug, "rooms")


@pytest.mark.parametrize("bug", [bug for bug in PYTHON_BUGS if bug != "late-marking"])
def test_bugs_are_named_in_python(clew, write, bug, monkeypatch):
    monkeypatch.setattr("game.follow.running.FIRST_LOOK", 8000)
    monkeypatch.setattr("game.judge.equivalents.MOST_LOOKS", 100)  # so that a loop is seen at the first look
    name = maze_for(bug)
    whole = [("def solve(maze, stack):", "def solve(stack):"), ("maze.grid", "MAZE")]
    source = changed(changed(PYTHON, PYTHON_BUGS[bug]), whole).replace("maze.start", str(level(name).start))
    source = source.replace("maze.rows", "len(MAZE)").replace("maze.cols", "len(MAZE[0])")
    program = write("mine.py", f"MAZE = {list(LEVELS[name])}\n{source}solve([])\n")
    ran = clew("solve", "--json", "--program", program, "--time-limit", 3)  # it runs on while Clew studies it
    found = json.loads(ran.out)
    assert found["bug"] == bug and found["line"] and found["cell"], ran.err


@needs_compiler
@pytest.mark.parametrize("bug", sample(C_BUGS))
def test_bugs_are_named_in_c(clew, write, bug):
    source = changed(C, [("grid[nr][nc]", "grid[nc][nr]")] if bug == "swapped" else C_BUGS[bug])
    maze = write("maze.txt", "\n".join((LEVELS | RINGS)[maze_for(bug)]) + "\n")
    ran = clew("solve", maze, "--json", "--program", write("mine.c", source))
    found = json.loads(ran.out)
    assert found["bug"] == bug and found["line"] and found["cell"], ran.err
