import csv
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import CASES, ROOT

EXAMPLE = ROOT / "examples/solver.py"
posix = pytest.mark.skipif(os.name != "posix", reason="it uses the shell")
linux = pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")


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
        (["x = 1", "maze.neighbors(x)"], 2, "line 4: AttributeError"),
        (["solve(maze, type('S', (), {'push': print})())"], 2, "RecursionError"),
        (["import os; os._exit(7)"], 2, "code 7"),
        (["input()"], 2, "line 3: EOFError"),
        (["while True: pass"], 3, "line 3: still running"),
        (["while True: print('x' * 999)"], 3, "line 3: still running"),
        (["sum(range(10**12))"], 3, "still running"),
        pytest.param(["bytearray(2**31)"], 3, "line 3: past the memory limit", marks=linux),
    ],
)
def test_a_fault_is_named_and_the_steps_so_far_are_kept(clew, student, body, code, message):
    result = clew("trace", "dead-end", "--solver", student(*body), "--time-limit", 1)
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
        ("echo push 6 1; echo psuh 6 2", 2, "output line 2"),
        ("echo push 6 1; yes | tr -d '\\n'", 3, "64 MiB"),
        ("echo push 6 1; no-such-program", 2, "not found"),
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
        "time.sleep(60)",
    )
    command = [
        sys.executable,
        ROOT / "main.py",
        "solve",
        "dead-end",
        "--solver",
        solver,
        "--time-limit",
        "30" if is_killed else "2",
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


def test_marks(clew, student, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE, "good.py")
    student("stack.pop()", name="=lazy.py")
    student("raise ValueError(';=1+1')", name="crash.py")
    student("while True: pass", name="stuck.py")
    names = ["good.py", "=lazy.py", "crash.py", "stuck.py", "gone.py"]
    assert clew("grade", *names, "--levels", "dead-end", "no-route", "--time-limit", 1, "-o", "marks.csv").code == 0
    header, *rows = csv.reader(Path("marks.csv").read_text().splitlines())
    assert header == ["submission", "level", "verdict", "steps", "message"]
    assert [row[2] for row in rows] == [
        "pass",
        "pass",
        "wrong",
        "wrong",
        "error",
        "error",
        "limit",
        "limit",
        "error",
        "error",
    ]
    assert rows[0] == ["good.py", "dead-end", "pass", "36", ""] and rows[2][0] == "'=lazy.py"
    assert rows[4][4] == "line 3: ValueError: ;'=1+1"
