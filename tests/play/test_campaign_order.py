"""The campaign's curve, and the names and records that outlast a change of its order."""

import json
import os
from functools import cache
from pathlib import Path
from statistics import mean

import pytest

import clew
from game.base.paths import LEVELS
from game.formats.level_files import level_files, resolve, short_name
from game.play.campaign import bundled_packs, campaign_paths, extras, worlds
from game.play.progress import Progress, fingerprint
from tests.support import ROOT

load = cache(clew.load)

# Each level of fc4f779: its path, and the key under which that release filed its stars and games.
RELEASED = dict(map(str.split, (ROOT / "tests/released/fc4f779-levels.txt").read_text().splitlines()))

TILES = {
    "coin": "$",
    "ice": "~",
    "minotaur": "M",
    "key": "abcdABCD",
    "arrow": "^v<>",
    "gate": "!Hh",
    "portal": "TUVW",
    "cost": "123456789",
}
# The level that teaches each thing, and words from the hint that states its rule, there or in the next level.
TAUGHT = {
    "coin": ("pocket-money", "every coin"),
    "ice": ("first-frost", "slide until"),
    "thread: tight": ("no-way-back", "cell twice"),
    "thread: solid": ("full-stop", "thread is solid"),
    "minotaur": ("hoofbeats", "two steps"),
    "key": ("spare-key", "door is a wall"),
    "arrow": ("downstream", "way it points"),
    "gate": ("gatehouse", "opens the shut gates"),
    "portal": ("hop", "jump"),
    "fog": ("nightfall", "fog"),
    "cost": ("mud", "cost"),
    "moves: 8": ("on-the-bias", "diagonal"),
}


def things_in(level):
    """A tile that is not in TILES stands for itself, so that it is never found to be taught."""
    kinds = {glyph: kind for kind, glyphs in TILES.items() for glyph in glyphs}
    tiles = {kinds.get(glyph, glyph) for glyph in set(level.tiles.decode()) - set("#.SE")}
    rules = {f"{name}: {level.settings[name]}" for name in ("thread", "moves", "corners") if name in level.settings}
    return tiles | rules | ({"fog"} if level.fog else set())


def test_no_level_uses_a_tile_or_rule_before_the_level_that_teaches_it():
    paths = [path for pack in (*worlds(), *extras()) for path in pack.paths]
    first_met = {}
    for path in paths:
        for thing in things_in(load(path)):
            first_met.setdefault(thing, path)
    assert first_met == {thing: resolve(name) for thing, (name, _words) in TAUGHT.items()}
    assert len(set(first_met.values())) == len(first_met)  # no level brings two new things
    for thing, path in first_met.items():
        assert any(TAUGHT[thing][1] in load(each).hint for each in paths[paths.index(path) :][:2]), thing


def test_the_folders_are_numbered_in_the_order_of_play_and_none_is_left_out():
    numbers = [int(os.path.basename(world.folder)[:2]) for world in worlds()]
    assert numbers == list(range(1, len(numbers) + 1))
    assert [path for pack in bundled_packs() for path in pack.paths] == level_files(LEVELS)
    assert {Path(pack.folder).parent for pack in extras()} == {Path(LEVELS, "extra")}


def test_no_level_has_the_name_of_another_or_of_a_pack():
    names = [short_name(path) for pack in bundled_packs() for path in (pack.folder, *pack.paths)]
    assert len(set(names)) == len(names)


def test_the_first_level_is_plain_and_the_stack_retreats_three_times_on_it():
    level = load(campaign_paths()[0])
    assert level == load("first-thread") and not things_in(level)
    assert " ".join(step.kind for step in clew.steps(level, "dfs")).count("push pop") == 3


def test_the_mean_difficulty_rises_through_the_first_three_worlds(clew):
    reports = (json.loads(clew("check", "--json", world.folder).out) for world in worlds()[:3])
    first, second, third = (mean(level["difficulty"] for level in report) for report in reports)
    assert first < second < third


def test_every_released_level_keeps_its_name_and_the_key_of_its_stars_and_games():
    assert len(RELEASED) == 86
    assert {path: fingerprint(load(short_name(path))) for path in RELEASED} == RELEASED


def test_every_released_pack_keeps_its_name():
    folders = {pack.folder for pack in bundled_packs()}
    assert {resolve(short_name(os.path.dirname(path))) for path in RELEASED} <= folders


def test_the_last_level_played_is_found_under_each_released_path(home):
    progress = Progress(home)
    for path, key in RELEASED.items():
        progress.data["last"] = str(ROOT / path)
        assert fingerprint(load(progress.last)) == key


@pytest.mark.parametrize("exists", [True, False])
def test_a_users_own_last_level_is_not_taken_for_the_bundled_one_of_that_name(home, tmp_path, exists):
    path = tmp_path / "levels/8-arrows/02-eddy.txt"
    if exists:
        path.parent.mkdir(parents=True)
        path.write_text("SE")
    Progress(home).remember(str(path))
    assert Progress(home).last == str(path)
