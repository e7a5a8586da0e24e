import codecs
import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.students.process.launch import usable_cores
from tests.support import ROOT

RIGHT = (ROOT / "examples/solver.py").read_text()
RIGHT_IN_C = (ROOT / "examples/solver.c").read_text()
PASS = ("pass", "36", "")
needs_cc = pytest.mark.skipif(os.name != "posix" or not shutil.which("cc"), reason="no C compiler")


def test_marks(clew, hand_in):
    begin = "def solve(maze, stack):\n    stack.push(maze.start)\n    "
    hand_in("good.py", RIGHT)
    hand_in("=lazy.py", begin + "stack.pop()")
    hand_in("crash.py", begin + "raise ValueError(';=1+1')")
    hand_in("stuck.py", begin + "while True: pass")
    names = ["good.py", "=lazy.py", "crash.py", "stuck.py", "gone.py"]
    flags = ["--time-limit", 0.2, "--unconfined", "-o", "marks.csv"]
    assert clew("grade", *names, "--levels", "dead-end", "loop", *flags).code == 0
    header, *rows = csv.reader(Path("marks.csv").read_text().splitlines())
    assert header == ["submission", "level", "verdict", "steps", "message"]
    assert [row[2] for row in rows] == [v for v in ("pass", "wrong", "error", "limit", "error") for _ in range(2)]
    assert rows[0] == ["good.py", "dead-end", *PASS] and rows[2][0] == "'=lazy.py"
    assert rows[4][4] == "line 3: ValueError: ;'=1+1"


def test_names_outside_ascii_are_marked_as_utf8_for_excel(clew, hand_in):
    hand_in("class/李 José.py", RIGHT)
    assert clew("grade", "class", "--levels", "dead-end", "--unconfined", "-o", "marks.csv").code == 0
    data = Path("marks.csv").read_bytes()
    assert data.startswith(codecs.BOM_UTF8 + b"submission,") and "李 José.py,dead-end,pass".encode() in data


@pytest.mark.parametrize("output", ["nowhere/marks.csv", "class/ana/main.py", "class/ana/notes.txt", "level.txt"])
def test_a_bad_output_is_refused_before_any_run(clew, hand_in, tmp_path, output):
    files = [hand_in("class/ana/main.py", f"open({str(tmp_path / 'ran')!r}, 'w')"), hand_in("level.txt", "SE")]
    files.append(hand_in("class/ana/notes.txt", "mine"))
    before = [file.read_bytes() for file in files]
    assert clew("grade", "class", "--levels", "level.txt", "--unconfined", "-o", output, "--force").code == 2
    assert not Path("ran").exists() and [file.read_bytes() for file in files] == before


@pytest.mark.parametrize("named", [["class"], ["class/ana.py", "class/copier.py", "class/tidy.py"]])
def test_classmates_do_not_touch_each_other_even_unconfined(grade, hand_in, named):
    hand_in("class/ana.py", "import queue\nqueue.SimpleQueue\n" + RIGHT)
    hand_in("class/queue.py", "def solve(")
    hand_in("class/solver.py", RIGHT)
    hand_in("class/copier.py", "from solver import solve")
    tidy = "import os\nhere = os.path.dirname(__file__)\nfor name in os.listdir(here): os.remove(here + '/' + name)\n"
    hand_in("class/tidy.py", tidy + RIGHT)
    marks = grade(*named, "--unconfined")
    assert marks["class/ana.py"] == marks["class/tidy.py"] == PASS
    assert "No module named 'solver'" in marks["class/copier.py"][2] and len(os.listdir("class")) == 5


@pytest.mark.parametrize("named", [["class"], ["class/ana", "class/bo"], ["class/ana/main.py", "class/bo/main.py"]])
def test_a_student_has_their_own_helpers(grade, hand_in, named):
    for student in ("ana", "bo"):
        hand_in(f"class/{student}/main.py", f"import game\nassert game.NAME == '{student}'\n" + RIGHT)
        hand_in(f"class/{student}/game.py", "from parts.names import NAME")
        hand_in(f"class/{student}/parts/names.py", f"NAME = '{student}'")
    assert grade(*named) == {"class/ana/main.py": PASS, "class/bo/main.py": PASS}


def test_a_folder_of_a_group_is_not_taken_for_one_students(grade, hand_in):
    for name in ("ana", "bo"):
        hand_in(f"class/monday/{name}.py", RIGHT)
    hand_in("class/monday/copier.py", "from ana import solve")
    assert [mark[0] for mark in grade("class").values()] == ["pass", "pass", "error"]


def test_a_quoted_command_and_an_odd_name_and_no_litter(clew, grade, hand_in):
    program = f"print({clew('trace', 'dead-end').out!r})"
    hand_in("class/a b & %PATH% $x's.py", program)
    for name in ("desktop.ini", "Thumbs.db", ".DS_Store", "__MACOSX/ana/x.py", "ana/._x.py"):
        hand_in(f"class/{name}")
    assert list(grade("class", "--run", f'"{sys.executable}" "{{}}"').values()) == [PASS]


@needs_cc
def test_c_is_compiled_and_its_first_error_is_kept(grade, hand_in):
    hand_in("class/ana.c", RIGHT_IN_C)
    hand_in("class/bo/main.c", '#include "size.h"\n' + RIGHT_IN_C.replace("#define MAX 1024", ""))
    hand_in("class/bo/size.h", "#define MAX 64\n")
    hand_in(
        "class/cy.c", "#warning old\n" * 9 + "int main(void) {\n" + "".join(f"lost{n}++;\n" for n in range(30)) + "}"
    )
    marks = grade("class", "--run", "cc {} -o a && ./a")
    broken = marks.pop("class/cy.c")
    assert marks == {"class/ana.c": PASS, "class/bo/main.c": PASS}
    assert broken[0] == "error" and "code 1: cy.c:11:1: error:" in broken[2] and "lost0" in broken[2]


@needs_cc
def test_a_compiled_submission_in_a_folder_gets_a_row(grade, hand_in):
    hand_in("class/ana/notes.txt", "Here it is.")
    subprocess.run(["cc", ROOT / "examples/solver.c", "-o", "class/ana/solver"], check=True)
    os.chmod("class/ana/solver", 0o644)  # as after a download
    assert grade("class") == {"class/ana/solver": PASS}


@needs_cc
@pytest.mark.parametrize(("fault", "verdict"), [("for (;;);", "limit"), ("*(volatile int *)0 = 1;", "error")])
def test_c_keeps_its_buffered_steps(grade, hand_in, fault, verdict):
    hand_in("a.c", '#include <stdio.h>\nint main(void) { printf("push 6 1\\npush 6 2\\npush 6"); ' + fault + " }")
    assert grade("a.c", "--run", "cc {} -o a && ./a", "--time-limit", 0.6)["a.c"][:2] == (verdict, "2")


@pytest.mark.skipif(not shutil.which("javac"), reason="no Java compiler")
@pytest.mark.parametrize("command", ["java {}", "javac {} && java Main"])
def test_java(clew, grade, hand_in, command):
    steps = clew("trace", "dead-end").out.replace("\n", "\\n")
    hand_in("Main.java", f'class Main {{ public static void main(String[] a) {{ System.out.print("{steps}"); }} }}')
    assert grade("Main.java", "--run", command) == {"Main.java": PASS}


@pytest.mark.skipif(not shutil.which("node"), reason="no Node.js")
def test_a_runtime_that_sets_up_its_terminal(clew, grade, hand_in):
    hand_in(
        "a.js",
        "".join("console.log('{}', {}, {})\n".format(*s.split()) for s in clew("trace", "dead-end").out.splitlines()),
    )
    assert grade("a.js", "--run", "node {}") == {"a.js": PASS}


@pytest.mark.skipif(sys.platform != "linux", reason="affinity is Linux's")
def test_sharing_a_core_costs_nobody_their_mark(grade, hand_in, monkeypatch):
    monkeypatch.setattr("game.students.program.GRACE", 0.1)
    work = "import time\nend = time.process_time() + 0.1\nwhile time.process_time() < end: pass\n"
    for number in range(6):
        hand_in(f"class/{number}.py", work + RIGHT)
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        assert usable_cores() == 1
        assert list(grade("class", "--jobs", 6, "--time-limit", 0.25).values()) == [PASS] * 6
    finally:
        os.sched_setaffinity(0, cores)
