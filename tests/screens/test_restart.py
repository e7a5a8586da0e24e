"""A restart is one step of the history: it can be undone and redone, and is saved with the game."""

import pygame
import pytest

from game.maze.directions import LEFT, RIGHT
from game.play import saved_games
from game.play.progress import Progress
from game.play.saved_games import SavedGame, SavedGames


@pytest.fixture
def path(level_file):
    return level_file("S.a.A..E")


def place(game):
    return game.screen.walk.cell[1], game.screen.walk.moves


@pytest.mark.parametrize("undo", ["u", "z", "ctrl+z", "backspace"])
def test_one_undo_takes_a_restart_back(launch, path, undo):
    game = launch(path)
    game.press("right right right left")
    game.frames(60)
    board, held = game.picture(game.screen.viewport.camera.rect), game.screen.walk.held
    game.press("r r")
    assert place(game) == (0, 0) and game.screen.walk.held != held
    game.press(undo)
    game.frames(60)
    assert (place(game), game.screen.walk.held) == ((2, 4), held)
    assert game.picture(game.screen.viewport.camera.rect) == board
    game.press(undo)
    assert place(game) == (3, 3)


def test_undo_and_redo_pass_through_restarts_and_launches(launch, path):
    game = launch(path)
    game.press("right right r right r escape")
    for key, places in (("u", [1, 0, 2, 1, 0, 0]), ("y", [1, 2, 0, 1, 0, 0])):
        for moves in places:
            game = launch(path)
            game.press(key)
            assert place(game) == (moves, moves)
            game.press("escape")


def test_moves_to_redo_survive_and_a_new_move_drops_the_restart(launch, path):
    game = launch(path)
    game.press("right right u r u y")
    assert place(game) == (2, 2)
    game.press("right y")
    assert place(game) == (3, 3)


def test_a_held_key_stops_at_the_restart(launch, path):
    game = launch(path)
    game.press("right right right r right right")
    for _repeat in range(6):
        game.post(pygame.KEYDOWN, key=pygame.K_u, mod=0, scancode=0, unicode="u")
        game.frames(20)
    assert place(game) == (0, 0)
    game.up("u")
    game.press("u")
    assert place(game) == (3, 3)


@pytest.mark.parametrize(
    ("keys", "has_stars"),
    [("right h r", True), ("right h r u", False), ("right r h u", False), ("right r u", True), ("right h r u y", True)],
)
def test_help_stays_with_its_attempt(launch, path, home, keys, has_stars):
    launch(path).press(f"{keys} escape")
    game = launch(path)
    game.press("right " * (7 - game.screen.walk.moves))
    assert game.screen.walk.won and bool(Progress(home).record(game.screen.key)) == has_stars


def test_a_restart_during_a_long_replay_loses_no_move(launch, path, home, monkeypatch):
    saved = SavedGame(bytes([RIGHT, LEFT] * 20_000), 40_000)
    SavedGames(home, print).keep(key := launch(path).screen.key, saved)
    monkeypatch.setattr("game.base.task.perf_counter", lambda: float("inf"))  # one slice a frame
    game = launch(path)
    assert 0 < game.screen.walk.moves < saved.moves
    game.press("r")
    assert SavedGames(home, print).get(key) == SavedGame(earlier=(saved,))


def test_undo_reaches_back_through_the_nearest_restarts(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_games, "MOST_ATTEMPTS", 2)
    attempts = tuple(SavedGame(bytes([RIGHT] * moves), moves) for moves in (2, 3, 1))
    SavedGames(tmp_path, print).keep("a", SavedGame(earlier=attempts))
    assert SavedGames(tmp_path, print).get("a").earlier == attempts[:2]
