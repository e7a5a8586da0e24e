"""Where -o writes, and what it refuses."""

import os
import subprocess

import pytest

from game.generate.recipe import Recipe
from tests.support import CLEW, posix_only

GENERATE = ["generate", "--size", "5x5", "--seed", "1"]
posix = posix_only("Windows has no /dev or named pipes in folders, and links need a privilege")


def run(*words, **options):
    return subprocess.run([*CLEW, *words], timeout=120, **options)


@pytest.mark.parametrize("command", ["generate", "worksheet"])
@pytest.mark.parametrize(
    ("name", "message"),
    [("gone/a.pdf", "no folder"), ("folder", "is a folder"), ("new/", "is a folder"), ("x" * 300, "cannot write")],
    ids=["missing folder", "folder", "slash", "long name"],
)
def test_a_bad_output_is_refused_before_the_work(clew, tmp_path, monkeypatch, command, name, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Recipe, "make", lambda self: pytest.fail("the work began"))
    os.mkdir("folder")
    for force in ([], ["--force"]):
        result = clew(command, "-o", name, *force)
        assert result.code == 2 and message in result.err
    assert os.listdir() == ["folder"]


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="modes must bind the user")
def test_a_read_only_folder_is_refused_before_the_work(clew, tmp_path, monkeypatch):
    monkeypatch.setattr(Recipe, "make", lambda self: pytest.fail("the work began"))
    tmp_path.chmod(0o500)
    result = clew("generate", "-o", tmp_path / "a.txt")
    assert result.code == 2 and "cannot write" in result.err


@pytest.mark.parametrize("command", ["export", "worksheet"])
@pytest.mark.parametrize("link", [None, os.link, pytest.param(os.symlink, marks=posix)])
def test_force_never_replaces_an_input(clew, tmp_path, command, link):
    level = output = tmp_path / "maze.svg"
    level.write_text("S.E")
    if link:
        link(level, output := tmp_path / "other.svg")
    result = clew(command, level, "-o", output, "--force")
    assert result.code == 2 and "reads that file" in result.err and output.read_text() == "S.E"


def test_force_never_replaces_a_level_of_a_folder_or_standard_input(clew, tmp_path):
    level = tmp_path / "maze.txt"
    level.write_text("S.E")
    assert clew("worksheet", tmp_path, "-o", level, "--force").code == 2
    with level.open() as stdin:
        result = run("worksheet", "-", "-o", level, "--force", stdin=stdin, capture_output=True)
    assert result.returncode == 2 and b"standard input" in result.stderr and level.read_text() == "S.E"


@posix
@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/{}", "link"])
def test_an_open_log_is_appended_to(clew, tmp_path, name, force):
    log = tmp_path / "log"
    log.write_text("before\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    with log.open("a") as file:
        words = [*GENERATE, "-o", name.format(file.fileno()), *force]
        assert run(*words, stdout=file, stderr=file, pass_fds=[file.fileno()], cwd=tmp_path).returncode == 0
        file.write("after\n")
    assert log.read_text() == f"before\n{clew(*GENERATE).out}after\n"


@posix
def test_a_named_pipe_is_written_to(clew, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        assert clew(*GENERATE, "-o", pipe).code == 0
        assert reader.read() == clew(*GENERATE).out and pipe.is_fifo()


def test_the_null_device_needs_no_force(clew):
    result = clew(*GENERATE, "-o", os.devnull)
    assert (result.code, result.out, result.err) == (0, "", "")


def test_a_refusal_names_the_flag_that_gave_the_file(clew, tmp_path):
    (level := tmp_path / "maze.txt").write_text("S.E")
    result = clew("worksheet", level, "-o", tmp_path / "a.pdf", "--answers", level)
    assert result.code == 2 and "give --answers another name" in result.err


ESCAPES = "; title: \x1b]0;gone\x07 \x9b2J 迷宫\u3000一\n#S.E#\n".encode()


@posix
@pytest.mark.parametrize("flags", [[], ["-o", "-"], ["-o", "/dev/stdout"], ["-o", "{terminal}"]])
def test_a_terminal_gets_no_escape_codes(flags):
    screen, terminal = os.openpty()
    flags = [flag.format(terminal=os.ttyname(terminal)) for flag in flags]
    run("convert", "-", *flags, input=ESCAPES, stdout=terminal, check=True)
    shown = b""
    while b"#S.E#" not in shown:
        shown += os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)
    assert shown.decode().splitlines() == ["; title: \\x1b]0;gone\\x07 \\x9b2J 迷宫\u3000一", "#S.E#"]


def test_a_file_and_a_pipe_keep_them(clew, tmp_path):
    clew("convert", "-", "-o", tmp_path / "out.txt", stdin=ESCAPES)
    assert (tmp_path / "out.txt").read_bytes() == clew("convert", "-", stdin=ESCAPES).out.encode() == ESCAPES


def test_an_argument_that_is_refused_cannot_command_the_terminal(clew):
    refused = clew("solve", "dead-end", "\x1b[2J.txt")
    assert refused.code == 2 and "\x1b" not in refused.err and "\\x1b[2J.txt" in refused.err
