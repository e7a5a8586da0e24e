"""Wildcards, pipes and signals, in real processes."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from game.base.shell import expand
from game.cli import main
from tests.support import CLEW, posix_only


def test_wildcards_stand_for_the_files_that_match(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("class [1]")
    for name in ("B.txt", "a.txt", "-o.txt", ".hidden.txt", "class [1]/ana.py"):
        (tmp_path / name).touch()
    assert expand("*.txt") == [os.path.join(".", "-o.txt"), "a.txt", "B.txt"]
    assert expand("?.txt") == ["a.txt", "B.txt"]
    assert expand("class [1]/*.py") == [os.path.join("class [1]", "ana.py")]
    assert expand("~/maze.txt") == [os.path.expanduser("~") + "/maze.txt"]
    for word in ("*.csv", "[ab].txt", "wall=* floor=?", "cc *.c -o a", "~draft.txt", "-"):
        assert expand(word) == [word]


def test_wildcards_work_in_the_systems_shell(tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text("S.E")
    command = f'"{CLEW[0]}" "{CLEW[1]}" check *.txt --json'
    result = subprocess.run(command, shell=True, cwd=tmp_path, capture_output=True)
    assert [(each["file"], each["par"]) for each in json.loads(result.stdout)] == [("a.txt", 2), ("b.txt", 2)]


def test_piped_text_is_utf_8(tmp_path):
    name = "迷宫-año.txt"
    (tmp_path / name).write_text("S.E")
    assert name.encode() in subprocess.run([*CLEW, "check", name], cwd=tmp_path, capture_output=True).stdout
    assert f"no-{name}".encode() in subprocess.run([*CLEW, "solve", f"no-{name}"], capture_output=True).stderr


@pytest.mark.parametrize("words", [["--help"], ["solve", "dead-end"], ["generate"], ["check", "dead-end"]], ids=str)
def test_a_pipe_that_nobody_reads_is_quiet(words):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        result = subprocess.run([*CLEW, *words], stdout=pipe, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (141, b"")


def test_without_a_console_the_exit_code_still_tells(monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert (main(["solve", "dead-end"]), main(["solve", "-"])) == (0, 2)


def exporting(folder, **options):
    """A process that has begun to write a long GIF."""
    words = ["export", "labyrinth", "--duration", "600", "--size", "1000x1000", "-o", folder / "run.gif"]
    child = subprocess.Popen([*CLEW, *words], stderr=subprocess.PIPE, **options)
    while child.poll() is None:
        with suppress(FileNotFoundError):  # the empty file that tries the folder comes and goes
            if any(map(os.path.getsize, folder.glob("*.tmp"))):
                return child
        time.sleep(0.01)
    raise AssertionError(child.stderr.read())


@posix_only("Windows ends a process without telling it")
@pytest.mark.parametrize(("name", "code"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_stopped_command_leaves_no_temporary_file(tmp_path, name, code):
    number = getattr(signal, name)
    with exporting(tmp_path, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as child:
        child.send_signal(number)
        assert (child.wait(), child.stderr.read()) == (code, b"")
    assert not list(tmp_path.glob("*run.gif*"))


@posix_only("Windows has no nohup")
def test_under_nohup_a_closed_terminal_stops_nothing(tmp_path):
    with exporting(tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) as child:
        child.send_signal(signal.SIGHUP)
        child.terminate()
        assert child.wait() == 143
