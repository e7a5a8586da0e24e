"""The user's folder that the release fc4f779 left opens whole, and opening it changes nothing."""

import shutil
from pathlib import Path

import pytest

from game.base.jobs import finish
from game.formats.level_files import resolve
from game.formats.reader import read_file
from game.maze.directions import RIGHT, UP
from game.packs.reading import details_of, pack_files
from game.play.own_packs import OwnPacks
from game.play.progress import Progress, Record, fingerprint
from game.play.settings import Settings
from game.play.walk import Walk
from game.worksheets.fair_mazes import maze_of
from game.worksheets.handout import load_handout
from tests.support import ROOT, best

RELEASED = ROOT / "tests" / "released" / "fc4f779"


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def released_home(home, monkeypatch):
    shutil.copytree(RELEASED, home)
    monkeypatch.chdir(home)  # its paths are relative
    yield
    assert contents(RELEASED).items() <= contents(home).items()


def bundled(name):
    return read_file(resolve(name)).level


def test_progress_and_settings(home):
    progress, settings, level = Progress(home), Settings(home), bundled("first-frost")
    assert progress.record(fingerprint(level)) == Record(best(level, "weight"), 4, 3)
    assert (ROOT / progress.last).samefile(resolve("crosscurrents"))
    assert (progress.parts_done("stack"), settings["text size"], settings["theme"]) == (1, "large", "dark")
    assert progress.messages == settings.messages == []


@pytest.mark.parametrize(
    ("name", "directions", "moves"), [("dead-end", [RIGHT, RIGHT, UP, UP], 3), ("crosscurrents", [RIGHT], 1)]
)
def test_games_in_progress(home, name, directions, moves):
    progress, walk = Progress(home), Walk(bundled(name))
    finish(walk.replay(progress.games.get(fingerprint(bundled(name)))))
    assert walk.saved()[:3] == (bytes(directions), moves, False)
    assert walk.can_redo == (moves < len(directions)) and progress.messages == []


def test_the_pack_and_its_zip(home, clew):
    packs = OwnPacks(home, Progress(home))
    _my_levels, folder = packs.folders
    levels = [Path(path) for path in pack_files(folder)]
    assert [path.name for path in levels] == ["slide.txt", "hem.txt"] and packs.messages == []
    assert details_of("week-3.zip") == ("week-3", "", "", ["slide.txt", "hem.txt"])
    assert clew("zip", folder, "-o", "again.zip").code == clew("zip", "week-3.zip", "-o", "copy.zip").code == 0
    for archive in ("week-3.zip", "again.zip", "copy.zip"):
        shutil.unpack_archive(archive, archive[:-4])
        assert all(Path(archive[:-4], "week-3", path.name).read_bytes() == path.read_bytes() for path in levels)
    assert contents(Path("week-3")) == contents(Path("again")) == contents(Path("copy"))


def test_the_worksheets():
    handout = load_handout("sheets")
    students = [(sheet.label, sheet.student.ids, sheet.seed) for sheet in handout.sheets]
    assert students == [("Student One", ("101",), 843421747), ("Student Two", ("102",), 958736994)]
    assert "--size 9x11 --seed 5 --loops 0.15 --solver dfs --order U,D,L,R" in handout.flags
    for sheet in handout.sheets:
        assert handout.plan(sheet).rules.level.tiles == maze_of(handout.recipe, sheet.seed).tiles
