"""What a release stored opens whole. Each folder in tests/released is a user's folder, as that release left it."""

import json
import shutil

import pytest

from game.edit.saving import Draft
from game.formats.level_files import resolve
from game.formats.plain import write_level
from game.formats.reader import read_file
from game.play.progress import Progress, Record, fingerprint
from game.play.settings import Settings
from tests.support import ROOT, best

RELEASED = ROOT / "tests" / "released" / "8130027"


@pytest.fixture(autouse=True)
def released_home(home):
    shutil.copytree(RELEASED, home)


def test_records_belong_to_the_same_levels_and_survive_a_new_one(home):
    Progress(home).add_record("new", Record(5, 5, 1))
    progress = Progress(home)
    levels = [read_file(resolve(name)).level for name in ("first-steps", "key", "portal")]
    records = [progress.record(fingerprint(level)) for level in levels]
    assert records == [Record(best(level), best(level), 3) for level in levels]
    assert (ROOT / progress.last).samefile(resolve("portal"))
    assert progress.messages == []


def test_settings(home):
    settings = Settings(home)
    assert (settings["theme"], settings["sound"], settings.messages) == ("light", "on", [])


def test_the_draft(home):
    draft = Draft.left_behind(home)
    level, target = draft.load()
    draft.release()
    walls = {(row, col) for row, col in level.find(ord("#")) if 0 < row < 14 and 0 < col < 20}
    assert (level.rows, level.cols, level.start, level.exits) == (15, 21, (1, 1), [(13, 19)])
    assert (walls, level.comments, target) == ({(1, 4), (2, 4), (3, 4)}, (), None)


def test_the_level_is_read_written_and_generated_as_it_was(home, clew):
    path = home / "levels" / "every-tile.txt"
    level = read_file(str(path)).level
    assert write_level(level) == path.read_bytes()
    assert clew(*level.settings["generated"].split()[1:]).out == path.read_text()
    solved = json.loads(clew("solve", path, "--solver", "astar", "--json").out)
    assert solved["cost"] == pytest.approx(best(level, "weight"))
