"""Programs as students have them: their files, arguments and input. The trace of `dfs` is the answer."""

import os
import select
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from game.follow.follow import Assignment, follow
from game.follow.inputs import inputs_for
from game.follow.prompts import PromptAnswers
from game.follow.running import can_confine
from game.follow.scratch import ScratchCopy
from game.follow.sources import ProgramSources, source_paths
from game.maze.level import Level
from game.runs.plan import Plan

MAIN = Path(__file__).parents[2] / "main.py"
MAZE = "S..#...\n.#.#.#.\n.#...#.\n.####.E\n"
SEARCH = """\
def search(maze):
    stack, seen = [(0, 0)], {(0, 0)}
    while maze[stack[-1][0]][stack[-1][1]] != "E":
        r, c = stack[-1]
        for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= a < 4 and 0 <= b < 7 and maze[a][b] != "#" and (a, b) not in seen:
                seen.add((a, b))
                stack.append((a, b))
                break
        else:
            stack.pop()
"""
OWN = f"search({MAZE.split()})\n"
TYPED = 'search([input(f"Row {row}: ") for row in range(4)])\n'
MENU = """\
while True:
    print("1. Enter a maze\\n2. Solve it\\n3. Quit")
    try:
        choice = input("Choice: ")
    except EOFError:
        continue
    if choice == "1":
        maze = [input() for row in range(4)]
    elif choice == "2":
        search(maze)
"""
C_MENU = """\
#include <stdio.h>
#include "stack.h"
char maze[4][9];
int seen[4][7], down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
void search(void) {
    push(0, 0);
    seen[0][0] = 1;
    while (top >= 0 && maze[rows[top]][cols[top]] != 'E') {
        int k, r, c;
        for (k = 0; k < 4; k++) {
            r = rows[top] + down[k], c = cols[top] + right[k];
            if (r >= 0 && r < 4 && c >= 0 && c < 7 && maze[r][c] != '#' && !seen[r][c]) break;
        }
        if (k == 4) top--;
        else { seen[r][c] = 1; push(r, c); }
    }
}
int main(void) {
    for (;;) {
        int choice = 0;
        printf("1. Load a maze\\n2. Find the path\\n> ");
        scanf("%d", &choice);
        if (choice == 1) for (int r = 0; r < 4; r++) scanf("%s", maze[r]);
        if (choice == 2) search();
    }
}
"""
confined = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines a program")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file in the working folder."""
    monkeypatch.chdir(tmp_path)

    def write(name, text=""):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
        return name

    return write


@pytest.fixture
def answer(clew):
    return 0, clew("trace", "-", "--order", "UDLR", stdin=MAZE.encode()).out


@pytest.fixture
def trace(clew, write):
    def trace(rest, *words, stdin=b""):
        return clew("trace", "--program", write("work/mine.py", SEARCH + rest), *words, stdin=stdin)

    return trace


@pytest.mark.parametrize(
    ("needed", "others"),
    [
        (
            {"a.py": "import os, b\nfrom p.q import f", "b.py": "", "p/__init__.py": "", "p/q.py": "from . import r"}
            | {"p/r.py": ""},
            {"old.py": "", "p/s.py": ""},
        ),
        (
            {"src/a.c": '#include "stack.h"\nint solve(void);\nint main() { return solve(); }'}
            | {"include/Stack.h": "void push(int);", "src/stack.c": "void push(int i) {}", "src/b.c": "int solve() {}"},
            {"src/old.c": "int solve() {} int main() {}", "src/queue.c": "void put() {}"},
        ),
        (
            {"src/app/Main.java": "package app; import util.*; class Main { Cell c; Solver s; }"}
            | {
                "src/util/Cell.java": "package util; class Cell {}",
                "src/app/Solver.java": "package app; class Solver {}",
            },
            {"src/app/Old.java": "package app; class Old {}", "src/other/Cell.java": "package other; class Cell {}"},
        ),
    ],
)
def test_a_programs_files_are_those_that_it_uses(write, tmp_path, needed, others):
    main, *_rest = [write(name, text) for name, text in (needed | others).items()]
    found = [path.relative_to(tmp_path).as_posix() for path in source_paths(main)]
    assert found[0] == main and sorted(found) == sorted(needed)


def test_a_crowded_folder_is_not_copied_whole(write):
    for name in [".ssh/key", "photos/a.txt", "film.mp4", "mazes/7.txt", "zz.bmp", *(f"{n}.txt" for n in range(300))]:
        write(name)
    write("big.txt", "x" * 2**20)
    sources = ProgramSources.read(write("a.py", 'open("zz.bmp"), open(f"mazes/{7}.txt"), open(".ssh/key")'))
    with ScratchCopy(
        sources,
        [],
    ) as scratch:
        scratch.prepare(b"")
        copied = {path.relative_to(scratch.folder).as_posix() for path in scratch.top.rglob("*") if path.is_file()}
    assert {name for name in copied if not name[0].isdigit()} == {"a.py", "zz.bmp", "mazes/7.txt"}
    assert len(copied) == 103 and not scratch.top.exists()


@pytest.mark.parametrize(
    ("place", "name"), [("maze.txt", "maze.txt"), ("work/maze.txt", "maze.txt"), ("data/m.txt", "../data/m.txt")]
)
def test_data_is_read_from_a_copy(trace, write, answer, place, name):
    write(place, MAZE)
    ran = trace(f"search(open({name!r}).read().split())\ntry: open({name!r}, 'w')\nexcept OSError: pass\n")
    assert (ran.code, ran.out) == answer and Path(place).read_text() == MAZE


def test_arguments_are_passed_and_their_files_are_copied(trace, write, answer, tmp_path):
    path = tmp_path / write("far/away.level", MAZE)
    source = (
        "import sys\nassert sys.argv[1] == '--json'\nsearch(open(sys.argv[2]).read().split())\nopen(sys.argv[2], 'w')"
    )
    ran = trace(source, "--unconfined", "--", "--json", path)
    assert (ran.code, ran.out) == answer and path.read_text() == MAZE


@confined
def test_a_program_is_confined_unless_it_is_allowed_more(trace, write, answer, tmp_path):
    assert can_confine()
    path = tmp_path / write("far/away.level", MAZE)
    source = f"search(open({str(path)!r}).read().split())\n"
    assert "PermissionError" in (said := trace(source).err) and "--allow" in said
    for flags in (["--allow", "far"], ["--unconfined"]):
        ran = trace(source, *flags)
        assert (ran.code, ran.out) == answer
    assert "PermissionError" in trace(f"open({str(path)!r}, 'w')", "--allow", "far").err and path.read_text() == MAZE


def test_another_python_brings_its_packages(trace, answer, tmp_path):
    venv.create(tmp_path / "env", symlinks=os.name == "posix")
    (next((tmp_path / "env").rglob("site-packages")) / "course.py").write_text(f"MAZE = {MAZE.split()}")
    ran = trace("import course\nsearch(course.MAZE)\n", "--python", "env")
    assert (ran.code, ran.out) == answer
    assert "--python PATH" in trace("import course").err
    assert "no such program" in trace(OWN, "--python", "nowhere").err


def test_flags_for_a_program_need_one(clew):
    ran = clew("solve", "dead-end", "--unconfined")
    assert ran.code == 2 and "--program" in ran.err


@pytest.mark.parametrize(
    ("rest", "typed"),
    [
        (TYPED, MAZE),
        ('key = input("Press Enter to start")\n' + OWN + 'key = input("Again? ")', ""),
        (MENU, f"1\n{MAZE}2\n"),  # It then loops at the end of its input.
    ],
)
def test_input_from_a_file(trace, answer, rest, typed):
    ran = trace(rest, stdin=typed.encode())
    assert (ran.code, ran.out) == answer


def test_a_level_is_typed_into_a_menu(trace, write, answer):
    ran = trace(MENU, write("m.txt", MAZE))
    assert (ran.code, ran.out) == answer and "1 (Enter a maze)" in ran.err and "2 (Solve it)" in ran.err


@pytest.mark.parametrize(
    ("printed", "typed"),
    [
        ("Pulse Intro para empezar", b"\nM\n"),
        ("*  1、手动输入迷宫   2、求解路径   0、退出  *\n", b"1\nM\n2\n0\n"),
        ("[a] Help\n[b] Find a path\n", b"b\nM\n"),
        ("Enter the maze (0: path, 1: wall)\n", b"M\n"),
        ("Enter the number of rows: ", b"M\n"),
    ],
)
def test_prompts_are_told_apart(printed, typed):
    assert PromptAnswers.to(printed, has_maze=True).around(b"M\n") == typed


def test_without_a_maze_a_menu_is_told_to_load_its_own():
    menu = "1. Type a maze\n2. Cargar laberinto\n3. Find the exit\n4. Exit\n"
    assert PromptAnswers.to(menu, has_maze=False).around(b"") == b"2\n3\n4\n"
    assert PromptAnswers.to("[1] 读取迷宫\n[2] 求解迷宫\n", has_maze=False).around(b"") == b"1\n2\n"


@pytest.mark.parametrize(
    ("source", "typed"),
    [
        ("row = input(); row[0] == '*' or row[0] == 'G' or row[0] == 'S'", b"S.*\n*.G\n"),
        ("int rows = in.nextInt(); int cols = in.nextInt();", b"2 3\n0 0 1\n1 0 0\n0 0\n1 2\n"),
        ("cin >> n >> m; for (j = 1; j <= m; j++) cin >> a[i][j];", b"2 3\n0 0 1\n1 0 0\n1 1\n2 3\n"),
    ],
)
def test_a_level_is_first_given_in_the_form_that_the_source_suggests(source, typed):
    assert inputs_for(Level.from_rows("S.#", "#.E"), source, None)[0] == typed


def test_a_program_may_wait_for_enter_after_each_step(clew, write, answer):
    source = SEARCH.replace("        r, c =", "        key = input('Press Enter')\n        r, c =") + OWN
    ran = clew("trace", "--program", write("mine.py", source))
    assert (ran.code, ran.out) == answer
    ran = clew("trace", "--program", write("mine.py", source.replace("Press Enter", "Go on? ")), stdin=b"y\n" * 11)
    assert ran.code == 2 and "line 4: the program asks for more input" in ran.err and ran.out.endswith("push 2 3\n")


def test_a_search_that_ignores_its_keys_needs_none(clew, write, answer):
    source = SEARCH.replace("        r, c =", "        for _ in range(20): input('> ')\n        r, c =") + OWN
    ran = clew("trace", "--program", write("mine.py", source))
    assert (ran.code, ran.out) == answer


def test_a_folder_on_the_path_and_one_for_results_are_there(trace, write, answer):
    write("work/lib/course.py", f"MAZE = {MAZE.split()}")
    write("work/out/.keep")
    ran = trace("import sys\nsys.path.append('lib')\nimport course\nopen('out/log', 'w')\nsearch(course.MAZE)")
    assert (ran.code, ran.out) == answer and not os.path.exists("work/out/log")


def test_missing_input_is_named(trace):
    ran = trace(TYPED)
    assert ran.code == 2 and "line 12: the program asks for more input" in ran.err and "INPUT.txt" in ran.err


def command(write, rest):
    return [sys.executable, MAIN, "trace", "--program", write("mine.py", SEARCH + rest)]


def test_input_from_a_pipe_that_stays_open(write, answer):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command(write, TYPED + "input()"), **pipes) as process:
        process.stdin.write(MAZE)
        process.stdin.flush()
        assert (process.wait(60), process.stdout.read()) == answer


@pytest.mark.skipif(os.name != "posix", reason="no pseudo-terminal")
def test_each_prompt_shows_before_its_answer_is_typed(write, answer):
    ours, theirs = os.openpty()
    rest = 'input("Press Enter to start")\n' + TYPED + 'input("Again? ")'
    with subprocess.Popen(command(write, rest), stdin=theirs, stderr=theirs, stdout=subprocess.PIPE) as process:
        try:
            shown = b""
            for number, row in enumerate(MAZE.split()):
                while not shown.endswith(b"Row %d: " % number):
                    assert select.select([ours], [], [], 60)[0], shown
                    shown += os.read(ours, 1000)
                os.write(ours, row.encode() + b"\n")
            assert (process.wait(60), process.stdout.read().decode()) == answer
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_a_loop_is_stopped_by_its_work_and_not_by_the_clock(trace, monkeypatch):
    monkeypatch.setattr("game.follow.running.EVENTS_A_SECOND", 1)
    ran = trace("while True:\n    pass\n", "--time-limit", 3600)
    assert ran.code == 3 and "an endless loop?" in ran.err


def test_an_error_names_the_file_that_it_is_in(trace, write):
    write("work/tools.py", "\n\ndef f(:\n")
    assert trace("import tools").err.startswith("tools.py: line 3: SyntaxError")


def test_a_job_that_is_closed_leaves_nothing(write, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    stages = []
    job = follow(Assignment(write("mine.py", "while True: pass")), Plan, stages.append)
    while stages[-1:] != ["running"]:
        next(job)
    assert os.listdir(tmp_path / "temporary")
    job.close()
    assert stages == ["building", "running"] and not os.listdir(tmp_path / "temporary")


@pytest.mark.skipif(not shutil.which("cc"), reason="no compiler")
def test_c_in_several_folders_with_a_menu_that_loops_at_the_end_of_its_input(clew, write, answer):
    write("include/stack.h", "extern int rows[], cols[], top;\nvoid push(int row, int col);\n")
    stack = "int rows[99], cols[99], top = -1;\nvoid push(int row, int col) { rows[++top] = row; cols[top] = col; }\n"
    write("src/stack.c", '#include "stack.h"\n' + stack)
    ran = clew("trace", write("m.txt", MAZE), "--program", write("src/main.c", C_MENU))
    assert (ran.code, ran.out) == answer


def test_a_search_that_is_repeated_for_ever_is_followed_once(clew, write):
    sealed = MAZE.replace(".####.E", ".#####E").replace(".#...#.", ".#...##").split()
    search = SEARCH.replace("while maze", "while stack and maze")
    once = clew("trace", "--program", write("once.py", f"{search}search({sealed})\n"))
    looped = clew("trace", "--program", write("looped.py", f"{search}while True:\n    search({sealed})\n"))
    assert "push" in once.out and (looped.code, looped.out) == (once.code, once.out)


@confined
@pytest.mark.skipif(not shutil.which("gcc"), reason="it needs a C compiler")
def test_static_arrays_beyond_the_memory_limit_are_named(clew, write):
    source = "char cells[1500 << 20];\nint main(void) { return cells[0]; }\n"
    assert "static arrays take 15" in clew("trace", "--program", write("huge.c", source)).err
