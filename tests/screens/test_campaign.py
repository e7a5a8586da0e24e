"""The picker's sections, the way through the worlds, and the ending."""

import json
from datetime import date, timedelta
from types import SimpleNamespace

import pygame
import pytest

from game.base.jobs import finish
from game.generate.puzzles import daily, endless_puzzle
from game.play.campaign import campaign_paths, lessons, record_key, worlds
from game.play.hints import find_hint
from game.play.progress import Progress, Record
from game.screens.core import opened_level
from tests.driver import MOVE_KEYS
from tests.support import ROOT


def win(game):
    """By the best moves, of which the game is not told that they came from a hint."""
    walk = game.screen.walk
    while not walk.won:
        game.press(MOVE_KEYS[finish(find_hint(walk)).direction])
    game.until(lambda: game.panel)


def counted(game):
    game.until(
        lambda: game.screen.tallies.of(game.screen.packs[0]) and all(map(game.screen.cards.get, game.screen.visible))
    )


def test_the_first_launch_leads_into_play_and_the_second_does_not(launch):
    game = launch(welcome=True)
    assert game.screen.source.opened.path == campaign_paths()[0]
    game.press("escape")
    assert game.title == launch(welcome=True).title == "Clew"


@pytest.mark.usefixtures("no_ink")
def test_a_new_player_meets_a_puzzle_with_traps_within_six_levels(launch, clew):
    game, met = launch(welcome=True), []
    for _ in range(6):
        met.append(game.screen.source.opened.path)
        win(game)
        game.press("n")
    assert any(json.loads(clew("check", "--json", path).out)[0]["traps"] for path in met)


def test_a_long_list_of_packs_scrolls_to_the_chosen_one_and_by_the_wheel(launch, level_file, words):
    game = launch()
    for number in range(12):
        game.drop(level_file("SE", name=f"folder{number}/a.txt").parent)
    first = "puzzles and mazes"
    assert words(game).count("folder11") == 2 and first not in words(game)
    game.post(pygame.MOUSEMOTION, pos=(80, 200))
    game.post(pygame.MOUSEWHEEL, y=30, precise_y=30)
    assert first in words(game)


def test_a_world_shows_its_stars_and_a_win_with_help_has_none(launch, words):
    game = launch()
    size = len(worlds()[0].paths)
    game.press("return")
    win(game)
    game.press("n h")
    win(game)
    game.choose("Levels")
    counted(game)
    shown = words(game)
    assert shown[shown.index(worlds()[0].name, shown.index("Campaign")) - 1] == f"3/{3 * size}"
    assert shown.count("finished") == 1 and {f"2/{size} finished", "★ 3"} <= set(shown)
    game.press("return")
    win(game)
    game.choose("Levels")
    game.until(lambda: "★ 6" in words(game))
    assert "finished" not in words(game)


@pytest.mark.usefixtures("no_ink")
def test_the_daily_puzzle_changes_at_midnight_in_an_open_picker(launch, monkeypatch):
    game, tomorrow = launch(), date.today() + timedelta(1)
    game.show_pack("Daily puzzle")
    for module in ("packs", "screen"):
        monkeypatch.setattr(f"game.screens.picker.{module}.date", SimpleNamespace(today=lambda: tomorrow))
    game.frames()
    assert game.screen.pack.sources[0] == tomorrow


@pytest.mark.usefixtures("no_ink")
def test_next_level_runs_from_the_last_lesson_through_every_world(launch):
    game = launch(lessons()[-1].paths[-1])
    for number, world in enumerate(worlds(), 1):
        for path in world.paths:
            game.press("n")
            game.until(lambda: not game.panel)
            assert game.screen.source.opened.path == path
            assert game.app.notice == f"World {number}: {world.name}" or path != world.paths[0]
    last = game.screen
    game.press("n")
    assert game.screen is last and len(game.app.screens) == 2  # the ending takes a win


def test_winning_the_last_level_leads_to_the_ending_which_can_be_seen_again(launch, words):
    game = launch(campaign_paths()[-1])
    win(game)
    game.choose("The ending")
    start = game.picture()
    game.frames(30)
    assert game.picture() != start and "You are out!" not in words(game)
    game.press("return")
    count = len(campaign_paths())
    assert {"You are out!", f"3 of {3 * count} stars"} <= set(shown := words(game))
    assert f"{count - 1} levels still wait for you inside." in " ".join(shown)
    game.press("return z")
    assert game.title == "The ending - Clew"


def test_with_reduced_motion_the_ending_stands_still(launch, home, words):
    records = {record_key(path): Record(1, 1, 3)._asdict() for path in campaign_paths()}
    Progress(home).update(lambda data: data.update(records=records))
    game = launch()
    game.app.settings.toggle("reduced motion")
    game.press("z")
    start = game.picture()
    game.frames(30)
    assert game.picture() == start and "You have every star." in " ".join(words(game))


@pytest.mark.parametrize(
    ("pack", "recipe"), [("Daily puzzle", daily(date.today())), ("Endless puzzles", endless_puzzle(1))]
)
@pytest.mark.usefixtures("no_ink")
def test_a_puzzle_is_found_while_frames_go_on_and_the_wait_can_be_cancelled(launch, monkeypatch, pack, recipe):
    make, is_held = type(recipe).make, [True]

    def slow(recipe):
        while is_held:
            yield
        return (yield from make(recipe))

    monkeypatch.setattr(opened_level, "_found", {})
    monkeypatch.setattr(type(recipe), "make", slow)
    game = launch()
    game.show_pack(pack)
    game.press("return")
    assert game.panel.form.title == "Making a level…"
    game.press("escape")
    assert game.panel is None and game.title == "Clew"
    is_held.clear()
    game.press("return")
    game.until(lambda: not game.panel)
    assert game.screen.source.level.tiles == finish(recipe.make()).tiles


def test_endless_puzzles_go_on_from_the_last_one_won(launch):
    game = launch()
    game.show_pack("Endless puzzles")
    game.press("return")
    game.until(lambda: not game.panel)
    win(game)
    game.press("return")
    game.until(lambda: game.title == "Puzzle 2 - Clew")
    later = launch()
    later.show_pack("Endless puzzles")
    assert (later.screen.chosen, later.app.progress.endless_stage) == (1, 1)


def test_the_picker_opens_at_a_last_level_that_has_moved(launch, home):
    Progress(home).remember(str(ROOT / "levels/8-arrows/03-crosscurrents.txt"))
    game = launch()
    game.press("return")
    assert game.title == "Crosscurrents - Clew"
