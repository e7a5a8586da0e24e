import ctypes
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support import CASES, ROOT

EXAMPLE = ROOT / "examples/solver.py"
posix = pytest.mark.skipif(os.name != "posix", reason="it uses the shell")
linux = pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
IS_WINE = os.name == "nt" and hasattr(ctypes.windll.ntdll, "wine_get_version")
counts_cpu = pytest.mark.skipif(IS_WINE, reason="Wine does not count a job's CPU time")


pytestmark = pytest.mark.usefixtures("little_patience")


@pytest.fixture
def student(tmp_path):
    def write(*body, name="mine.py"):
        path = tmp_path / name
        path.write_text(
            "def solve(maze, stack):\n    stack.push(maze.start)\n" + "".join(f"    {line}\n" for line in body)
        )
        return path

    return write


@pytest.mark.parametrize("level", ["dead-end", "no-route", "vaults", "couriers", "marsh"])
def test_the_ordinary_loop_is_dfs_on_any_level(clew, level):
    theirs, ours = clew("trace", level, "--solver", EXAMPLE, "--order", "RDLU"), clew("trace", level, "--order", "RDLU")
    assert (theirs.code, theirs.out) == (ours.code, ours.out)


@posix
@pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")
def test_the_c_example_is_dfs(clew, tmp_path):
    subprocess.run(["cc", "-Wall", "-Werror", ROOT / "examples/solver.c", "-o", tmp_path / "solver"], check=True)
    for name in ("revisits", "sealed-room", "no-border"):
        assert (
            clew("trace", CASES / f"traces/{name}.txt", "--run", tmp_path / "solver").out
            == (CASES / f"traces/{name}.dfs").read_text()
        )


@pytest.mark.parametrize(
    ("body", "code", "message"),
    [
        (["stack.push((0, 0))"], 1, "line 3: push (0, 0): (0, 0) is not one move from"),
        (["return True"], 1, "unfinished"),
        (["stack.push(5)"], 2, "line 3: TypeError: a cell is a (row, col) tuple"),
        (["x = 1", "maze.neighbuors(x)"], 2, "line 4: AttributeError"),
        (["solve(maze, type('S', (), {'push': print})())"], 2, "RecursionError"),
        (["import os; os._exit(7)"], 2, "code 7"),
        (["input()"], 2, "line 3: EOFError"),
        (["while True: pass"], 3, "line 3: still running"),
        (["while True: print('x' * 999)"], 3, "line 3: still running"),
        pytest.param(["import time; time.sleep(600)"], 3, "line 3: still running after 0.6 s, most of", marks=posix),
        (["while True:", "    x = 1", "    for y in range(9):", "        x += y"], 3, "line 3: still running"),
        (["sum(range(10**12))"], 3, "still running"),
        pytest.param(["bytearray(2**31)"], 3, "line 3: past the memory limit", marks=linux),
    ],
)
def test_a_fault_is_named_and_the_steps_so_far_are_kept(clew, student, monkeypatch, body, code, message):
    if message == "still running":  # it cannot stop itself, and so uses all of the grace
        monkeypatch.setattr("game.students.program.GRACE", 0.1)
    result = clew("trace", "dead-end", "--solver", student(*body), "--time-limit", 0.2 if "still" in message else 10)
    assert (result.code, result.out) == (code, "push 6 1\n") and message in result.err
    assert len(result.err) < 2**21


def test_the_limit_on_steps_and_a_syntax_error(clew, student):
    result = clew(
        "trace",
        "dead-end",
        "--solver",
        student("while True: list(map(stack.push, maze.neighbours(stack.pop())))"),
        "--max-steps",
        50,
    )
    assert (result.code, result.out.count("\n")) == (3, 50)
    assert "line 3: SyntaxError" in clew("solve", "dead-end", "--solver", student("if")).err


def test_prints_are_harmless(clew, student):
    result = clew("solve", "-", "--solver", student("print('push 9 9 1')", "stack.push((0, 1))"), "--json", stdin=b"SE")
    assert (result.code, json.loads(result.out)["moves"], result.err) == (0, 1, "push 9 9 1\n")


@posix
@pytest.mark.parametrize(
    ("command", "code", "message"),
    [
        ("echo push 6 1; echo solved", 1, "unfinished"),
        ("echo push 6 1; kill -SEGV $$", 2, "crashed"),
        ("echo push 6 1; echo Out of memory cards >&2; exit 1", 2, "code 1: Out of memory cards"),
        ("echo push 6 1; echo psuh 6 2", 2, "output line 2"),
        ("echo push 6 1; yes | tr -d '\\n'", 3, "64 MiB"),
        ("echo push 6 1; no-such-program", 2, "code 127"),
    ],
)
def test_a_program_is_judged_by_its_steps(clew, command, code, message):
    result = clew("trace", "dead-end", "--run", command)
    assert (result.code, result.out) == (code, "push 6 1\n") and message in result.err


@linux
@pytest.mark.parametrize("is_killed", [False, True])
def test_no_process_is_left_behind(student, tmp_path, is_killed):
    note = tmp_path / "pids"
    solver = student(
        "import os, subprocess, time",
        "child = subprocess.Popen(['sleep', '60'], start_new_session=True)",
        f"open({str(note)!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}')",
        f"time.sleep({60 * is_killed})",
    )
    command = [
        sys.executable,
        ROOT / "main.py",
        "solve",
        "dead-end",
        "--solver",
        solver,
        "--time-limit",
        "30",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as clew:
        while is_killed and not (note.exists() and note.read_text()):
            time.sleep(0.02)
        if is_killed:
            clew.kill()
    pids, deadline = note.read_text().split(), time.monotonic() + 5
    while any(Path("/proc", pid).exists() for pid in pids):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert len(pids) == 2


def python(tmp_path, source):
    """A quoted command, which every system's shell reads alike."""
    path = tmp_path / "my program.py"
    path.write_text(source)
    return f'"{sys.executable}" "{path}"'


@pytest.mark.parametrize("ending", ["print('no route', file=sys.stderr); sys.exit(1)", "sys.exit(1)", "sys.exit(255)"])
def test_a_right_run_may_end_with_any_code_and_no_newline(clew, tmp_path, ending):
    steps = clew("trace", "no-route").out
    result = clew("trace", "no-route", "--run", python(tmp_path, f"import sys; print(end={steps.strip()!r}); {ending}"))
    assert (result.code, result.out) == (1, steps) and "program.py" not in result.err


@pytest.mark.parametrize(
    ("source", "message"),
    [
        pytest.param("while True: pass", "time limit of 0.2 s", marks=counts_cpu),
        ("import time; time.sleep(600)", "spent waiting"),
    ],
)
def test_a_command_is_stopped_whether_it_works_or_waits(clew, tmp_path, source, message):
    result = clew("solve", "dead-end", "--run", python(tmp_path, source), "--time-limit", 0.2)
    assert result.code == 3 and message in result.err


def test_a_solvers_children_end_with_it(clew, student):
    with socket.create_server(("127.0.0.1", 0)) as server:
        child = f"import socket, time; s = socket.create_connection({server.getsockname()}); print(); time.sleep(600)"
        start = f"subprocess.Popen([sys.executable, '-u', '-c', {child!r}], stdout=subprocess.PIPE).stdout.readline()"
        assert clew("solve", "dead-end", "--solver", student("import subprocess, sys", start)).code == 1
        server.settimeout(30)
        with suppress(ConnectionResetError), server.accept()[0] as connection:
            connection.settimeout(30)
            assert connection.recv(1) == b""


RECURSIVE = """
def solve(maze, stack):
    seen = set()

    def visit(cell):
        seen.add(cell)
        stack.push(cell)
        if maze.is_exit(cell) or any(visit(n) for n in maze.neighbours(cell) if n not in seen):
            return True
        stack.pop()

    visit(maze.start)
"""


def test_recursion_may_go_as_deep_as_the_maze(clew, tmp_path):
    solver = tmp_path / "recursive.py"
    solver.write_text(RECURSIVE)
    generated = clew("generate", "--size", "151x151", "--seed", 1).out
    for maze in ("S" + "." * 1200 + "E", "S" + "." * 20_000 + "E", generated):
        theirs = clew("trace", "-", "--solver", solver, stdin=maze.encode())
        assert (theirs.code, theirs.err) == (0, "") and theirs.out == clew("trace", "-", stdin=maze.encode()).out
