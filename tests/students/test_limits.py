"""A mark depends only on the student's program, and no run harms another. Every count here is small and bounded."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time

import pytest

from game.students.process import launch
from game.students.process.child import Child
from game.students.workspace import remove_tree
from tests.support import ROOT

RIGHT = (ROOT / "examples/solver.py").read_text()
PASS = ("pass", "36", "")
posix = pytest.mark.skipif(os.name != "posix", reason="it uses the shell or signals")
linux = pytest.mark.skipif(sys.platform != "linux", reason="the limit is Linux's")
windows = pytest.mark.skipif(os.name != "nt", reason="it tests Windows' job objects")


@pytest.fixture
def temporary(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(folder := tmp_path_factory.mktemp("temporary")))
    return folder


def forks(count, work):
    child = f"{work}; time.sleep(9); os._exit(0)"
    return f"import os, time\nfor _ in range({count}):\n    if not os.fork(): {child}\n"


def spawns(count, work):
    """Windows cannot fork."""
    command = [sys.executable, "-S", "-c", f"{work}; import time; time.sleep(9)"]
    return f"import subprocess\nfor _ in range({count}): subprocess.Popen({command!a})\n"


HOARD = "mine = b'x' * 50_000_000"
THREADS = "import threading as t\nfor _ in range(9): t.Thread(target=t.Event().wait).start()"
UNNAMED_FILE = "import tempfile\nkept = tempfile.TemporaryFile(); kept.write(bytes(2**21))"


@pytest.mark.parametrize(
    ("limit", "most", "source", "words"),
    [
        pytest.param("PROCESSES", 4, forks(6, "os.setsid()"), "4 processes", marks=linux),
        pytest.param("PROCESSES", 4, spawns(6, "pass"), "4 processes", marks=windows, id="processes on Windows"),
        pytest.param("THREADS", 8, THREADS, "8 threads", marks=linux),
        pytest.param("MEMORY", 2**27, forks(4, HOARD), "memory limit", marks=linux),
        pytest.param("MEMORY", 2**29, spawns(4, f"{HOARD} * 4"), "memory limit", marks=windows, id="memory on Windows"),
        ("DISK", 2**20, "for name in 'abc': open(name, 'w').write('x' * 500_000)", "1 MiB"),
        pytest.param("DISK", 2**20, UNNAMED_FILE, "1 MiB", marks=linux),
        ("FILES", 20, "for name in range(21): open(str(name), 'w')", "20 files"),
    ],
)
def test_a_limit_is_on_the_whole_run(grade, hand_in, monkeypatch, limit, most, source, words):
    monkeypatch.setattr(launch, limit, most)
    hand_in("ana.py", f"{source}\nimport time; time.sleep(9)\n{RIGHT}")
    hand_in("bo.py", RIGHT)
    marks = grade("ana.py", "bo.py")
    assert marks["ana.py"][0] == "limit" and words in marks["ana.py"][2] and marks["bo.py"] == PASS


@linux
def test_memory_that_processes_share_counts_once(grade, hand_in, monkeypatch):
    monkeypatch.setattr(launch, "MEMORY", 2**27)
    hand_in("ana.py", f"shared = b'x' * 50_000_000\n{forks(4, 'pass')}time.sleep(0.2)\n{RIGHT}")
    assert grade("ana.py") == {"ana.py": PASS}


@posix
def test_a_runs_deep_folders_are_cleaned_up(grade, hand_in, temporary):
    hand_in("ana.py", f"import os\nfor _ in range(1500): os.mkdir('d'); os.chdir('d')\n{RIGHT}")
    hand_in("bo.py", f"import os\nfor _ in range(60): os.mkdir('d' * 99); os.chdir('d' * 99)\n{RIGHT}")
    hand_in("cy.py", RIGHT)
    marks = grade("ana.py", "bo.py", "cy.py")
    assert marks["cy.py"] == PASS and "too deep" in marks["bo.py"][2] and not os.listdir(temporary)


@posix
def test_cleaning_up_follows_no_link(hand_in, tmp_path):
    kept = hand_in("kept/file")
    os.symlink(kept.parent, hand_in("run/a/.clew-0/file").with_name("link"))
    hand_in("run/.clew-0/file")
    remove_tree(str(tmp_path / "run"))
    assert os.listdir() == ["kept"] and kept.exists()


def fail_with(number):
    def fail(*_arguments, **_keywords):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.fixture
def unmarked(clew, monkeypatch):
    def run():
        if os.name == "posix":
            monkeypatch.setattr("game.students.process.forked._idle", {})  # as when Clew has just started
        result = clew("grade", "ana.py", "--levels", "dead-end", "--unconfined", "-o", "marks.csv")
        assert result.code == 2 and not os.path.exists("marks.csv")
        return result.err

    return run


@pytest.mark.parametrize(
    ("function", "number", "words"),
    [
        ("shutil.copyfile", errno.ENOSPC, "is full"),
        ("tempfile.TemporaryFile", errno.ENOSPC, "is full"),
        ("subprocess.Popen", errno.EAGAIN, "no more processes"),
        ("subprocess.Popen", errno.EMFILE, os.strerror(errno.EMFILE)),
    ],
)
def test_when_the_computer_fails_nothing_is_marked(unmarked, hand_in, monkeypatch, function, number, words):
    hand_in("ana.py", RIGHT)
    monkeypatch.setattr(function, fail_with(number))
    assert words in unmarked()


def test_a_complaint_counts_only_if_the_computer_bears_it_out(grade, unmarked, hand_in, monkeypatch):
    usage = shutil.disk_usage(".")
    hand_in("ana.py", "raise OSError(28, 'No space left on device. Cannot fork')")
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage._replace(free=2**30))
    assert grade("ana.py")["ana.py"][0] == "error"
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage._replace(free=2**20))
    assert "is full" in unmarked()


def test_a_python_that_cannot_start_is_not_the_students_fault(unmarked, hand_in, monkeypatch):
    hand_in("ana.py", RIGHT)
    monkeypatch.setattr(launch, "BOOT", "import no_such_module")
    assert "no_such_module" in unmarked()


@posix
def test_a_program_that_waits_for_clew_is_not_impatient(tmp_path, monkeypatch):
    """As when Clew is paused: nothing reads the output, so the program blocks for longer than its patience."""
    resumed, read = threading.Event(), Child._read_output
    monkeypatch.setattr(Child, "_read_output", lambda child: resumed.wait() and read(child))
    with Child(launch.Launch("yes | head -n 100000", 10, 0.1), b"") as child:
        time.sleep(0.7)
        resumed.set()
        assert sum(line == "y" for line in child.lines()) == 100_000 and not child.limit


@posix
def test_time_in_which_the_run_is_frozen_does_not_count():
    with Child(launch.Launch("echo $PPID; sleep 0.7; echo done", 10, 0.2), b"") as child:
        lines = filter(None, child.lines())
        os.kill(warden := int(next(lines)), signal.SIGSTOP)
        time.sleep(0.8)
        os.kill(warden, signal.SIGCONT)
        assert list(lines) == ["done"] and not child.limit


@posix
def test_work_at_the_first_dead_end_is_no_limit(clew, tmp_path):
    before, pop, after = clew("trace", "dead-end").out.partition("pop")
    work = "import time\nwhile time.process_time() < 0.6: pass"
    (path := tmp_path / "slow.py").write_text(f"print(end={before!r})\n{work}\nprint({pop + after!r})")
    assert clew("solve", "dead-end", "--run", f"{sys.executable} {path}", "--time-limit", 2).code == 0


@posix
def test_ps_tells_of_a_process_as_proc_does():
    from game.students.process.census import from_ps

    if not os.path.exists("/bin/ps"):
        pytest.skip("no ps")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as cat:
        found = {process.pid: process for process in from_ps()}
    assert found[cat.pid].parent == os.getpid() and found[os.getpid()].memory > 2**23
    assert abs(found[os.getpid()].seconds - time.process_time()) < 2


@pytest.mark.parametrize("name", ["array", "types", "struct", "queue", "collections", "ast", "game", "pygame"])
def test_a_helper_may_have_any_name(clew, hand_in, name):
    hand_in(f"ana/{name}.py", "import fractions\nclass Mine: pass\nVALUE = 7\n")
    hand_in("ana/other.py", f"from {name} import *\nassert VALUE == 7\n")
    imports = f"import {name}, other, dataclasses, pickle\nfrom {name} import Mine\n"
    right = hand_in("ana/solver.py", f"{imports}assert pickle.loads(pickle.dumps(Mine)) is {name}.Mine\n{RIGHT}")
    assert clew("solve", "dead-end", "--solver", right).code == 0
    wrong = hand_in("ana/wrong.py", f"{imports}def solve(maze, stack):\n    maze.grid[99][0]\n")
    assert "line 4: IndexError" in clew("solve", "dead-end", "--solver", wrong).err


def test_a_stray_file_does_not_take_a_standard_module_away(clew, hand_in):
    hand_in("math.py", "x = 1"), hand_in("os.py", "1 / 0"), hand_in("types/__init__.py"), hand_in("types/a.py", "A = 1")
    solver = hand_in("queue.py", f"import os, types.a\nfrom math import sqrt\nassert types.a.A == 1\n{RIGHT}")
    assert clew("solve", "dead-end", "--solver", solver).code == 0


@posix
@pytest.mark.parametrize("name", ["my solver.sh", "ana's (1).sh", "my work/a;b $x.sh", "张 伟.sh"])
@pytest.mark.parametrize("template", ["sh -c 'sh {}'", 'sh -c "sh {}"'])
def test_a_files_name_survives_a_shell_within_a_shell(clew, grade, hand_in, name, template):
    hand_in(f"class/ana/{name}", f"echo '{clew('trace', 'dead-end').out}'")
    assert list(grade("class", "--run", template).values()) == [PASS]
