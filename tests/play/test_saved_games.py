import json
import os
import random
import subprocess
import sys
import time

import pytest

from game.play import saved_games
from game.play.saved_games import SavedGame, SavedGames
from tests.support import ROOT

PLAYER = """
import itertools, pathlib, sys
from game.play.saved_games import SavedGame, SavedGames
games = SavedGames(pathlib.Path(sys.argv[1]), sys.exit)
for moves in itertools.count(int(sys.argv[2])):
    games.keep("played", SavedGame(bytes([moves % 4]) * 90_000, moves % 90_000))
    print(moves, flush=True)
"""


def test_a_kill_during_saves_keeps_the_last_save_of_each_level_in_progress(tmp_path):
    """CLEW_KILLS=200 makes it the long run."""
    rng, other, told = random.Random(0), SavedGame(b"\3\1\2", 2, True), []
    SavedGames(tmp_path, told.append).keep("other", other)
    for kill in range(int(os.environ.get("CLEW_KILLS", 6))):
        command = [sys.executable, "-c", PLAYER, tmp_path, str(kill * 401)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as player:
            first = player.stdout.readline()
            time.sleep(rng.uniform(0, 0.02))
            assert player.poll() is None
            player.kill()
            *whole_lines, _rest = (first + player.stdout.read()).split(b"\n")
        last, games = int(whole_lines[-1]), SavedGames(tmp_path, told.append)
        assert games.get("played") in [SavedGame(bytes([n % 4]) * 90_000, n % 90_000) for n in (last, last + 1)]
        assert games.get("other") == other and not told


def recent_keys(home):
    return "".join(json.loads((home / "games.json").read_text())["games"])


@pytest.mark.parametrize(("limit", "most", "recent"), [("RECENT_GAMES", 2, "ad"), ("RECENT_MOVES", 5, "d")])
def test_the_oldest_games_move_to_another_file_and_none_is_lost(tmp_path, monkeypatch, limit, most, recent):
    monkeypatch.setattr(saved_games, limit, most)
    played = {}
    for moves, key in enumerate("abcad", 1):
        played[key] = SavedGame(b"\3" * 6, moves)
        SavedGames(tmp_path, pytest.fail).keep(key, played[key])
    games = SavedGames(tmp_path, pytest.fail)
    assert recent_keys(tmp_path) == recent
    assert {key: games.get(key) for key in games.in_progress()} == played
    games.forget("a")
    games.forget("b")
    assert SavedGames(tmp_path, pytest.fail).in_progress() == {"c", "d"}


def test_old_games_stay_where_they_are_if_the_other_file_cannot_be_written(tmp_path, monkeypatch):
    monkeypatch.setattr(saved_games, "RECENT_GAMES", 1)
    (tmp_path / "older-games.json").mkdir()
    games = SavedGames(tmp_path, (told := []).append)
    for key in "abc":
        games.keep(key, SavedGame(b"\3", 1))
    assert recent_keys(tmp_path) == "abc" and len(told) == 1 and "older-games.json" in told[0]


def test_a_very_long_game_is_kept_whole(tmp_path):
    game = SavedGame(b"\2\3" * 300_000, 500_000, earlier=(SavedGame(b"\3" * 200_000, 200_000),))
    SavedGames(tmp_path, pytest.fail).keep("long", game)
    assert SavedGames(tmp_path, pytest.fail).get("long") == game
