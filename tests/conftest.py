import compileall
import csv
import gc
import io
import os
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.cli import main
from game.students.process.launch import usable_cores
from game.text import set_language
from game.text.fonts import faces, installed, shaping
from game.worksheets.fair_mazes import FairMazes
from tests import clock
from tests.support import ALL_TRIALS, CONFINED_IF_POSSIBLE, ROOT

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"  # whatever the machine's is, and in child processes too
os.environ.pop("CLEW_LANG", None)
set_language("en")
sys.dont_write_bytecode = False  # rewriting the asserts is most of the time that collecting takes

QUICK = ("maze", "solvers", "runs", "generate", "play", "edit", "packs", "library")  # the folders of `-m quick`
MOST_WORKERS = 8
RARE_COLLECTIONS = 100_000  # new objects between two searches for cycles
folder_numbers = count()


def pytest_configure(config):
    clock.install()
    os.fsync = lambda descriptor: None  # no test cuts the power, so none need wait for the disk
    gc.set_threshold(RARE_COLLECTIONS)
    if not ALL_TRIALS:
        remember_samples()
    if not hasattr(config, "workerinput"):
        # Clew's child processes write no bytecode, so without this each would compile all that it imports.
        compileall.compile_dir(ROOT / "game", quiet=2)


def remember_samples():
    """Each `worksheet --students` first makes and solves up to 2,000 mazes, which are the same whatever the seed."""
    sample, samples = FairMazes._sample, {}

    def remembered(mazes):
        key = replace(mazes._recipe, seed=0), mazes._solver, mazes._order
        if key not in samples:
            samples[key] = sample(mazes)
        return samples[key]

    FairMazes._sample = remembered


def pytest_collection_finish():
    """What has been imported stays to the end, so no search for cycles need look at it."""
    gc.freeze()


def pytest_sessionfinish():
    """At its end pytest searches the whole heap for cycles several times, which takes seconds."""
    gc.freeze()


def pytest_itemcollected(item):
    if item.path.parent.name in QUICK:
        item.add_marker("quick")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A file or two run sooner with no workers."""
    if len(config.args) <= 2 and not any(map(os.path.isdir, config.args)):
        return 0
    return min(usable_cores(), MOST_WORKERS)


def pytest_runtest_logfinish():
    """Undoes what a test leaves behind. A hook costs less than a fixture that every test uses."""
    os.environ.pop("CLEW_LANG", None)
    set_language("en")
    gc.set_threshold(RARE_COLLECTIONS)  # opening a window makes collections frequent, for the sake of even frames


@pytest.fixture
def no_ink(monkeypatch):
    """For a test of the window that reads no pixels. With CLEW_ALL_TRIALS they are painted all the same."""
    from tests.driver import Driver, leave_out_ink

    monkeypatch.setattr(Driver, "has_ink", False)
    if not ALL_TRIALS:
        leave_out_ink(monkeypatch)


@pytest.fixture(scope="session")
def chromium():
    from tests.browsers import launched_chromium

    with launched_chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def home(request, tmp_path_factory):
    """The user's own folder, so that no test touches the real one. Most tests need nothing made on the disk."""
    if "tmp_path" in request.fixturenames:
        folder = request.getfixturevalue("tmp_path") / "home"
    else:
        folder = tmp_path_factory.getbasetemp() / f"home-{next(folder_numbers)}"
    os.environ["CLEW_HOME"] = str(folder)
    return folder


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own lists all the earlier folders to number a new one."""
    return tmp_path_factory.mktemp(f"test-{next(folder_numbers)}", numbered=False)


@pytest.fixture
def corpus():
    """Other people's maze files, which are not part of the project."""
    if not os.environ.get("CLEW_CORPUS"):
        pytest.skip("CLEW_CORPUS is not set")
    return Path(os.environ["CLEW_CORPUS"])


@pytest.fixture
def clew(capfd, monkeypatch):
    """Runs a command in this process, and gives its `code`, `out` and `err`."""

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        out, err = capfd.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run


@pytest.fixture
def font_folder(tmp_path, monkeypatch):
    """The computer's only folder of fonts, which is empty."""
    from game.view import painter, sprites

    caches = [installed._files, installed.font_files, faces.face_for, shaping.shaped]
    caches += [
        sprites.text_width,
        sprites.text_sprite,
        painter.fitted,
        painter._placed,
        painter._inked,
        painter.wrapped,
    ]
    (folder := tmp_path / "fonts").mkdir()
    monkeypatch.setattr(installed, "font_folders", lambda: [str(folder)])
    monkeypatch.setattr(faces, "_advised", set())
    monkeypatch.setattr(faces, "advise", faces.print_advice)
    for each in caches:
        each.cache_clear()
    yield folder
    for each in caches:
        each.cache_clear()


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    """Writes a file below the working folder, which is an empty one."""
    monkeypatch.chdir(tmp_path)

    def write(name, text=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def grade(clew):
    """Marks on `dead-end`, confined where that can be done. Gives each submission's verdict, steps and message."""

    def run(*words):
        result = clew("grade", "--levels", "dead-end", "--jobs", 2, *words, *CONFINED_IF_POSSIBLE)
        assert result.code == 0, result.err
        _, *rows = csv.reader(io.StringIO(result.out))
        return {name.replace("\\", "/"): tuple(rest) for name, _, *rest in rows}

    return run


@pytest.fixture
def quick_java(monkeypatch):
    """For a command that starts `javac` itself. A short run is over before the optimising compiler can help it."""
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")


@pytest.fixture
def little_patience(monkeypatch):
    """A program may then wait for only three times its time limit."""
    monkeypatch.setattr("game.students.process.launch.LEAST_PATIENCE", 0)
