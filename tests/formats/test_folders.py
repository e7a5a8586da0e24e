"""Folders and packs: each file is read on its own, and the right one."""

import json
import shutil
from pathlib import Path

import pytest

from game.base.jobs import finish
from game.cli import check
from game.formats import readings
from game.formats.level_files import level_files
from game.marking.scores import marks_csv, scores_csv
from game.packs.unzipping import ZippedPack
from game.screens.picker import cards
from tests.driver import Driver
from tests.support import CASES


@pytest.fixture
def pack(tmp_path):
    folder = tmp_path / "pack"
    folder.mkdir()
    shutil.copy(CASES / "readings/form-feed.txt", folder / "1.txt")
    (folder / "2.txt").write_text("\nS..E\n")
    (folder / "3.txt").write_text("S.E\n")
    return folder


def fail(*_):
    raise IndexError("out of range")


def failing_on_four_columns(real):
    return lambda *args: fail() if any(getattr(arg, "cols", 0) == 4 for arg in args) else real(*args)


def checked(clew, *names):
    return json.loads(clew("check", *names, "--json").out)


def test_a_file_with_no_grid_is_one_row_of_the_check(clew, pack):
    reports = checked(clew, pack)
    assert [report["ok"] for report in reports] == [False, True, True]
    assert "no grid" in reports[0]["problems"][0]["message"]


@pytest.mark.parametrize("place", ["reader", "diagnosis"])
def test_an_unforeseen_error_stops_only_its_own_file(clew, pack, monkeypatch, place):
    if place == "reader":
        monkeypatch.setattr(readings, "read_page", fail)
    else:
        monkeypatch.setattr(check, "diagnose", failing_on_four_columns(check.diagnose))
    reports = checked(clew, pack)
    assert [report["ok"] for report in reports] == [False, False, True]
    assert "IndexError" in reports[1]["problems"][0]["message"]


@pytest.fixture
def game():
    driver = Driver()
    yield driver
    driver.app.close()


@pytest.mark.parametrize("place", ["reader", "thumbnail"])
def test_the_picker_outlives_bad_files(game, pack, monkeypatch, place):
    if place == "reader":
        monkeypatch.setattr(readings, "read_page", fail)
    else:
        monkeypatch.setattr(cards, "thumbnail", failing_on_four_columns(cards.thumbnail))
    game.drop(pack)
    game.frames(20)
    game.press("return")
    game.until(lambda: game.panel)
    game.press("escape right right return")
    assert game.title == "3 - Clew"


@pytest.mark.parametrize("kind", ["file", "folder"])
def test_a_local_name_does_not_replace_a_level_of_a_bundled_pack(clew, tmp_path, monkeypatch, kind):
    monkeypatch.chdir(tmp_path)
    bundled = checked(clew, "the-stack")
    assert "loop" in [report["file"] for report in bundled]
    if kind == "file":
        (tmp_path / "loop").write_text("SE\n")
    else:
        (tmp_path / "loop").mkdir()
    assert checked(clew, "the-stack") == bundled


def test_a_local_file_and_its_namesake_in_a_pack_are_both_read(clew, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").write_text("SE\n")
    sizes = {report["file"]: report["size"] for report in checked(clew, "loop", "the-stack")}
    assert sizes["./loop"] == [1, 2] != sizes["loop"]


def test_a_level_whose_name_only_begins_like_a_paper_is_in_the_folder_and_its_zip(clew, tmp_path):
    levels = ["license-plate.txt", "readme-maze.txt"]
    papers = [
        "LICENSE",
        "LICENSE-APACHE-2.0.txt",
        "README FIRST.txt",
        "README (1).txt",
        "README.zh-CN.txt",
        "readme.1st",
    ]
    (folder := tmp_path / "pack").mkdir()
    for name in levels + papers:
        (folder / name).write_text("S.E\n" if name in levels else "Some words.\n")
    assert [Path(path).name for path in level_files(folder)] == levels
    assert clew("zip", folder, "-o", tmp_path / "pack.zip").code == 0
    with ZippedPack(str(tmp_path / "pack.zip")) as zipped:
        assert [member.name for member in zipped.levels] == levels
        finish(zipped.unpack(str(tmp_path)))
    assert sorted(path.name for path in tmp_path.glob("[lr]*-[pm]*.txt")) == levels


def test_the_tables_that_grade_writes_are_not_levels(tmp_path):
    (tmp_path / "scores.csv").write_bytes(scores_csv([]))
    (tmp_path / "week 1.CSV").write_bytes(marks_csv([]))
    (tmp_path / "saved-again.csv").write_bytes(b"\xef\xbb\xbf" + scores_csv([]).replace(b",", b";"))
    (tmp_path / "marks.csv").write_text("1,1,1\n0,0,0\n1,1,1\n")
    assert level_files(tmp_path) == [str(tmp_path / "marks.csv")]
