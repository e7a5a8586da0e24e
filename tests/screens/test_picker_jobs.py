"""The picker's three jobs, and the manners of watching and racing."""

import json

import pytest

from game.play.campaign import extras, worlds
from game.play.settings import Settings
from game.solvers.registry import SOLVERS
from game.view.solver_words import SOLVER_WORDS, solver_label, solver_note

FORK = "#######", "#S...E#", "#.#####", "#.....#", "#######"


def click(game, name):
    """Clicks the sidebar's row of that name."""
    row = next(row for row in game.screen.sidebar._rows if row.name == name)
    game.drag(next(spot.rect.center for spot in game.app.fresh_hotspots() if spot.click is row.choose))


def test_one_job_is_open_and_each_remembers_its_pack(launch, words):
    game = launch()
    assert {"Campaign", "Extra mazes", "Make"} <= set(words(game)) and "My levels" not in words(game)
    click(game, worlds()[-1].name)
    click(game, "Make")
    assert game.screen.pack.name == "My levels" and "Campaign" not in words(game)
    game.press("1")
    assert game.screen.pack.name == worlds()[-1].name
    click(game, "Extra mazes")
    assert {extra.name for extra in extras()} <= set(words(game))


def test_the_course_and_its_mazes_are_one_entry_where_a_click_watches(launch, words):
    game = launch()
    click(game, "Watch")
    assert "Take the course" in words(game) and "The stack" not in words(game)
    game.drag(game.screen.grid.place(0, 0).center)
    assert type(game.screen).__name__ == "WatchScreen"
    game.press("escape return")
    assert type(game.screen).__name__ == "PlayScreen"


def test_a_card_marks_a_game_in_progress_until_it_is_won(launch, level_file, words):
    game = launch(level_file("S.E", name="pack/a.txt").parent)
    game.until(lambda: all(map(game.screen.cards.get, game.screen.visible)))
    assert "in progress" not in words(game)
    game.press("return right escape")
    assert "in progress" in words(game)
    game.press("return right")
    game.until(lambda: game.panel)
    game.choose("Levels")
    assert "in progress" not in words(game)


def test_the_solvers_are_explained_in_the_menu_and_the_race_form(launch, level_file, words):
    assert SOLVER_WORDS.keys() == SOLVERS.keys()
    game = launch("watch", level_file(*FORK))
    assert "dfs · depth-first" in words(game)
    game.press("s")
    assert set(map(solver_note, SOLVERS)) <= set(words(game))
    game.press("escape r")
    assert {solver_label("bfs"), f"dfs · {solver_note('dfs')}"} <= set(words(game))


def test_the_timeline_of_a_race_shows_nothing_ahead(launch, level_file):
    game = launch("watch", level_file(*FORK))
    game.press("r return home")
    playback = game.screen.playback
    game.until(lambda: all(each.run.total for each in playback.solver_runs))
    track = playback.timeline.track
    ahead = track.move(track.w // 3, 0).clip(track).inflate(0, -8)

    def is_blank():
        pixels = game.picture(ahead)
        return pixels == pixels[:3] * (len(pixels) // 3)

    assert is_blank()
    game.press("end")
    game.until(lambda: playback.at_end)
    game.press("home")
    assert not is_blank()


def test_the_number_of_paths_is_told_only_once_the_end_has_been_seen(launch, level_file, words):
    game = launch("watch", level_file("S.", ".E"), "--all-paths")
    game.press("home")
    game.until(lambda: game.screen.run.total)
    game.press("ctrl+down")
    assert any(word.startswith("Path 1:") for word in words(game))
    game.press("end home ctrl+down")
    assert any(word.startswith("Path 1 of 2:") for word in words(game))


def test_watch_keeps_the_speed_that_the_user_chose(launch, level_file, home):
    path = level_file(*FORK)
    game = launch("watch", path)
    game.press("up up")
    chosen = game.screen.playback.speed
    assert launch("watch", path, "--speed", 2).screen.playback.speed == 2
    assert launch("watch", "dead-end").screen.playback.speed == chosen == 15
    assert json.loads((home / "settings.json").read_text()) == {"version": 1, "speed": 15}


@pytest.mark.parametrize("speed", [0, "fast", True, 10**9])
def test_a_damaged_speed_is_dropped_and_the_other_settings_stay(tmp_path, speed):
    (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "speed": speed, "theme": "light"}))
    settings = Settings(tmp_path)
    assert (settings.speed, settings["theme"]) == (None, "light")
