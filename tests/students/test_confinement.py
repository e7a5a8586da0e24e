"""Each guard is tried, on and off, on a file, a server or a process that the test sets up."""

import errno
import io
import os
import socket
import subprocess
import sys

import pytest

from game.cli import grade_confinement as command
from game.cli import main
from game.students.process import confinement
from game.students.process.child import Child
from game.students.process.launch import Launch
from game.students.process.machine import MachineError
from tests.support import ROOT

RIGHT = (ROOT / "examples/solver.py").read_text()
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")


@pytest.fixture
def refused(grade, hand_in):
    """Checks that each line of Python fails for lack of permission when confined, and works when not."""

    def check(lines, *flags):
        names = [f"class/try{number}.py" for number in range(len(lines))]
        for name, line in zip(names, lines, strict=True):
            hand_in(name, f"import os, socket, resource\n{line}\n{RIGHT}")
        for line, mark in zip(lines, grade(*names, *flags).values(), strict=True):
            assert mark[0] == "error" and "line 2: PermissionError" in mark[2], (line, mark)
        for line, mark in zip(lines, grade(*names, *flags, "--unconfined").values(), strict=True):
            assert mark[0] == "pass", (line, mark)

    return check


@linux
def test_files_outside_are_out_of_reach(refused, hand_in, tmp_path):
    path, spare = repr(str(hand_in("mine/marks.txt", "secret"))), repr(str(hand_in("mine/spare.txt")))
    refused(
        [
            f"open({path}).read()",
            f"open({path}, 'a')",
            f"os.listdir({str(tmp_path)!r})",
            f"open({str(tmp_path / 'new')!r}, 'w')",
            f"os.remove({spare})",
            f"os.chmod({path}, 0o600)",
            f"os.symlink({path}, 'link'); os.chmod('link', 0o600)",
            f"os.chown({path}, os.getuid(), -1)",
            f"os.truncate({path}, 0)",
        ]
    )


@linux
def test_what_may_be_read_may_not_be_changed(refused, grade, hand_in):
    shared = hand_in("shared/data.txt", "data")
    path = repr(str(shared))
    hand_in("reader.py", f"import os\nassert open({path}).read() == 'data'\nos.utime({path}, (0, 0))\n{RIGHT}")
    assert grade("reader.py", "--allow", "shared")["reader.py"][0] == "pass" and shared.stat().st_mtime > 0
    lines = [f"os.fchmod(os.open({path}, os.O_RDONLY), 0o600)", f"os.open({path}, os.O_RDONLY | os.O_TRUNC)"]
    refused(lines, "--allow", "shared")


@linux
def test_secrets_among_the_tools_stay_secret(refused, hand_in, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    files = [hand_in("class/other.py", RIGHT), hand_in("exam/1.txt", "S.E"), hand_in("user/diary.txt")]
    tool = hand_in("tools/library.txt")
    refused([f"open({str(tool)!r}); open({str(file)!r})" for file in files], "--levels", "exam/1.txt", "--allow", ".")


@linux
def test_there_is_no_network(refused, tmp_path_factory):
    name = str(tmp_path_factory.mktemp("s") / "socket")
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(name)
        refused(
            [
                f"socket.create_connection({tcp.getsockname()})",
                f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
                f"socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', {name!r})",
                f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {name!r})",
            ]
        )


@linux
def test_other_processes_are_out_of_reach(refused):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        reads = [f"open('/proc/{other.pid}/{name}').read()" for name in ("environ", "cmdline")]
        refused([*reads, f"os.kill({other.pid}, 0)", f"resource.prlimit({other.pid}, resource.RLIMIT_CORE, (0, 0))"])


@linux
def test_its_own_files_and_processes_are_its_own(clew, grade, hand_in):
    hand_in("class/ana/steps.txt", clew("trace", "dead-end").out)
    script = "set -e; cat /dev/stdin > level; mkdir d; touch d/x; chmod +x d/x; test -x d/x; mv d/x y; mktemp >&2\n"
    hand_in("class/ana/run", f"#!/bin/sh\n{script}sleep 60 & kill $!\ncat steps.txt > /dev/stdout\n")
    assert grade("class") == {"class/ana/run": ("pass", "36", "")}


def test_the_teachers_variables_are_not_passed_on(grade, hand_in, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "secret")
    checks = "assert 'GRADEBOOK_TOKEN' not in os.environ\nassert os.path.samefile(os.path.expanduser('~'), '.')\n"
    hand_in("ana.py", "import os\n" + checks + RIGHT)
    assert grade("ana.py")["ana.py"][0] == "pass"


@pytest.mark.parametrize(("typed", "runs"), [(None, False), ("\n", False), ("", False), ("n\n", False), ("Y\n", True)])
def test_where_nothing_confines_it_asks_first(hand_in, tmp_path, monkeypatch, typed, runs):
    class Stream(io.StringIO):
        def isatty(self):
            return typed is not None

    hand_in("ana.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.setattr(command, "why_unconfinable", lambda: "only Linux can do that")
    monkeypatch.setattr(sys, "stdin", Stream(typed))
    monkeypatch.setattr(sys, "stderr", said := Stream())
    assert main(["grade", "ana.py", "--levels", "dead-end", "-o", "marks.csv"]) == (0 if runs else 2)
    assert os.path.exists("ran") == runs and ("--unconfined" if typed is None else "[y/N]") in said.getvalue()


@linux
def test_a_run_inherits_nothing_from_the_runs_before_it(grade, hand_in, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "secret")
    checks = """\
import builtins, os, sys, tempfile
assert not hasattr(builtins, 'note') and 'NOTE' not in os.environ and os.listdir() == [os.path.basename(__file__)]
assert 'GRADEBOOK' not in open('/proc/self/environ').read() and os.path.samefile(tempfile.gettempdir(), '.')
assert len(os.listdir('/proc/self/fd')) == 5  # the three streams, the reports, and this listing
sys.stdout.reconfigure(encoding='utf-8')
builtins.note = os.environ['NOTE'] = 'left'
open('note', 'w')
"""
    for name in "abcd":
        hand_in(f"class/{name}.py", checks + RIGHT)
    assert list(grade("class").values()) == [("pass", "36", "")] * 4


@linux
@pytest.mark.parametrize(
    ("line", "verdict", "words"),
    [
        ("import os; os._exit(7)", "error", "code 7"),
        ("import os; os.abort()", "error", "crashed"),
        ("bytearray(2**31)", "limit", "memory"),
        ("sum(range(10**12))", "limit", "time limit"),
    ],
)
def test_a_confined_run_has_its_limits(grade, hand_in, monkeypatch, line, verdict, words):
    monkeypatch.setattr("game.students.program.GRACE", 0.1)
    hand_in("ana.py", f"{line}\n{RIGHT}")
    mark = grade("ana.py", "--time-limit", 0.2 if words == "time limit" else 10)["ana.py"]
    assert mark[0] == verdict and words in mark[2]


@linux
def test_a_command_gets_only_its_three_streams(clew, grade, hand_in):
    steps = clew("trace", "dead-end").out
    checks = "".join(f"test -e /proc/self/fd/{number} && exit 9\n" for number in range(3, 10))
    hand_in("class/ana/run", f"#!/bin/sh\n{checks}echo '{steps}'\n")
    assert grade("class") == {"class/ana/run": ("pass", "36", "")}


@linux
@pytest.mark.parametrize(("release", "words"), [("6.6-microsoft-standard-WSL2", "mirrored"), ("6.8", "container")])
def test_a_listener_that_is_taken_is_named(release, words):
    """Linux refuses a second seccomp listener. WSL's mirrored networking holds the first, as this process does."""
    script = f"""
import platform
from game.students.process import confinement, linux, seccomp
seccomp.NUMBERS = {{"seccomp": seccomp.NUMBERS["seccomp"]}}
linux.prctl(linux.PR_SET_NO_NEW_PRIVS, 1)
guard = seccomp.Guard(".")
guard.install()
platform.release = lambda: {release!r}
print(confinement.why_unconfinable())
"""
    said = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert words in said and "5.13" not in said


@linux
def test_a_failed_fork_is_no_reason_to_run_unconfined(monkeypatch):
    def fail(*_arguments):
        raise OSError(errno.EAGAIN, "")

    monkeypatch.setattr("game.students.process.child.ProcessTree", fail)
    with pytest.raises(MachineError, match="no more processes"):
        confinement.why_unconfinable()


@linux
def test_a_warden_keeps_no_files_open_from_one_run_to_the_next(tmp_path):
    def run():
        folder = str(tmp_path)
        launch = Launch("echo $PPID", 10, 10, {}, folder, confinement.confinement_for("", [], []))
        with Child(launch, b"") as child:
            return next(filter(None, list(child.lines())))

    (warden,) = {run() for _ in range(30)}
    assert len(os.listdir(f"/proc/{warden}/fd")) < 20
