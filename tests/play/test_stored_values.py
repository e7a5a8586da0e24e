"""Any value in any stored file may be wrong. Nothing crashes, and what is sound is kept."""

import json
import shutil
from copy import deepcopy

import pytest

from game.base.errors import ClewError
from game.edit.saving import Draft
from game.formats.level_files import resolve
from game.formats.reader import read_file
from game.packs.reading import pack_files
from game.play.progress import Progress, Record, fingerprint
from game.worksheets.handout import load_handout
from tests.driver import Driver
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("no_ink")
RELEASED = ROOT / "tests" / "released" / "fc4f779"
NUMBERS = [10**400, float("nan"), float("inf"), -1, 1e300]
WRONG = [*NUMBERS, 1.5, True, None, "x", "\0", "\ud800", [], [[]], {"a": {}}]
HEADER = {"version": 1, "format": None, "target": {"path": "a.txt", "stamp": [1, 2, 3], "foreign": False}}


def spoiled(data, values=WRONG):
    """Copies, each with one value replaced, at any depth."""
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        for value in (*values, *spoiled(data[key], values)):
            copy = deepcopy(data)
            copy[key] = value
            yield copy


def released(name):
    return json.loads((RELEASED / name).read_bytes())


@pytest.mark.parametrize("value", [*NUMBERS, True, None, "1", []])
@pytest.mark.parametrize("key", ["cost", "moves", "stars", "endless", "puzzle", "stack"])
def test_a_wrong_number_costs_only_its_own_entry(home, key, value):
    numbers = {"cost": 4, "moves": 4, "stars": 3, "endless": 2, "puzzle": 2, "stack": 2} | {key: value}
    records = {
        "sound": {"cost": 5.5, "moves": 5, "stars": 2},
        "other": {name: numbers[name] for name in Record._fields},
    }
    stages = {"endless": numbers["endless"], "puzzle": numbers["puzzle"], "course": {"stack": numbers["stack"]}}
    home.mkdir()
    (home / "progress.json").write_text(text := json.dumps({"version": 1, "records": records, **stages}))
    assert "The rest is kept" in Progress(home).messages[0]
    assert (home / "progress.json.damaged-1").read_text() == text
    progress = Progress(home)
    assert (progress.messages, progress.record("sound")) == ([], (5.5, 5, 2))
    assert progress.record("other") == (None if key in Record._fields else (4, 4, 3))
    reached = progress.endless_stage, progress.puzzle_stage, progress.parts_done("stack")
    assert reached == {"endless": (1, 2, 2), "puzzle": (2, 1, 2), "stack": (2, 2, 0)}.get(key, (2, 2, 2))


@pytest.mark.parametrize("name", ["progress.json", "games.json", "settings.json", "packs.json"])
def test_the_window_plays_whatever_is_stored(home, name):
    data, level = released(name), resolve("dead-end")
    if name == "progress.json":
        key = fingerprint(read_file(level).level)
        data |= {"endless": 1, "records": {key: {"cost": 15, "moves": 15, "stars": 3}}}
    if name == "games.json":
        key, game = next(iter(data["games"].items()))
        data["games"] = {key: game | {"earlier": [game]}}
    home.mkdir()
    for wrong in spoiled(data, [10**400, "\0\ud800"]):
        (home / name).write_text(json.dumps(wrong))
        game = Driver()
        game.drop(level)
        game.until(lambda game=game: len(game.app.screens) == 2)
        game.press("r right")
        assert game.screen.walk.moves == 1 and not game.panel, wrong
        game.app.close()


def test_sheets_are_refused_or_have_the_same_mazes(tmp_path):
    folder, accepted = shutil.copytree(RELEASED / "sheets", tmp_path / "sheets"), 0
    whole = load_handout(folder)
    for wrong in spoiled(released("sheets/sheets.json")):
        (folder / "sheets.json").write_text(json.dumps(wrong))
        try:
            handout = load_handout(folder)
        except ClewError as error:
            assert "sheets.json: this is not the list" in str(error)
        else:
            accepted += 1
            assert [sheet.seed for sheet in handout.sheets] in ([sheet.seed for sheet in whole.sheets], [])
            assert handout.flags.replace(f"--seed {handout.recipe.seed} ", "--seed 5 ") == whole.flags
    assert accepted


def test_a_packs_details_are_refused_or_list_every_level(tmp_path):
    folder = shutil.copytree(RELEASED / "packs" / "week-3", tmp_path / "pack")
    for wrong in spoiled(released("packs/week-3/clew-pack.json") | {"title": ""}):
        (folder / "clew-pack.json").write_text(json.dumps(wrong))
        try:
            assert len(pack_files(str(folder))) == 2
        except ClewError as error:
            assert "clew-pack.json" in str(error)


def test_a_drafts_level_outlives_any_wrong_value_but_its_version(home):
    (home / "drafts").mkdir(parents=True)
    for number, header in enumerate(spoiled(HEADER)):
        (home / "drafts" / f"{number}.draft").write_text(json.dumps(header) + "\n; format: clew\nS.E\n")
        draft = Draft.left_behind(home)
        if type(header["version"]) is int and header["version"] == 1:
            level, target = draft.load()
            assert level.tiles == b"S.E" and (not target or target.objection() is None)
            draft.discard()
        else:
            with pytest.raises(ClewError, match="damaged"):
                draft.load()
