import json
import subprocess
import sys

import pytest

from game.play.progress import Progress, Record, stars_for
from game.play.settings import Settings
from tests.support import ROOT


def test_stars():
    assert [stars_for(cost, 10) for cost in (10, 11, 15, 16)] + [stars_for(99, None)] == [3, 2, 2, 1, 3]


def test_two_windows_keep_each_others_results(home):
    one, other = Progress(home), Progress(home)
    one.add_record("a", Record(10, 10, 3))
    other.add_record("a", Record(14, 14, 2))
    other.add_record("b", Record(5, 5, 1))
    one.remember("somewhere")
    later = Progress(home)
    assert (later.record("a"), later.record("b"), later.last) == ((10, 10, 3), (5, 5, 1), "somewhere")


def test_processes_that_write_at_once_lose_nothing(home):
    code = (
        "import sys, pathlib; from game.play.progress import *; progress = Progress(pathlib.Path(sys.argv[1]))\n"
        "for number in range(25): progress.add_record(sys.argv[2] + str(number), Record(1, 1, 1))"
    )
    for writer in [subprocess.Popen([sys.executable, "-c", code, home, name], cwd=ROOT) for name in "abc"]:
        assert writer.wait() == 0
    assert len(Progress(home).data["records"]) == 75


@pytest.mark.parametrize("text", ["", "{", "[]", '{"version": "1"}', '{"version": 1, "records": {"a": 3}}', "\xff"])
def test_a_damaged_file_is_set_aside(home, text):
    home.mkdir()
    for number in (1, 2):
        (home / "progress.json").write_text(text, "latin-1")
        progress = Progress(home)
        progress.remember("here")
        assert (home / f"progress.json.damaged-{number}").read_text("latin-1") == text
        assert "set aside" in progress.messages[0] and Progress(home).last == "here"


def test_a_newer_file_is_left_alone(home):
    home.mkdir()
    (home / "settings.json").write_text('{"version": 2}')
    settings = Settings(home)
    settings["theme"] = "light"
    assert settings["theme"] == "light" and "newer" in settings.messages[0]
    assert json.loads((home / "settings.json").read_text()) == {"version": 2}


def test_version_1_files_open_whole(home):
    home.mkdir()
    record = '{"cost": 5.5, "moves": 5, "stars": 2}'
    (home / "progress.json").write_text(
        f'{{"version": 1, "last": "a.txt", "endless": 4, "records": {{"k": {record}}}}}'
    )
    (home / "settings.json").write_text('{"version": 1, "theme": "high-contrast", "text size": "projector"}')
    progress, settings = Progress(home), Settings(home)
    assert (progress.last, progress.endless_stage, progress.record("k")) == ("a.txt", 4, (5.5, 5, 2))
    assert (settings["theme"], settings["text size"], settings["sound"]) == ("high-contrast", "projector", "on")
