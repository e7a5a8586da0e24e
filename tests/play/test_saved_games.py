import os
import random
import subprocess
import sys
import time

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
