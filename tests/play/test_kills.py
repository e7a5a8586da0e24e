"""Clew is killed while it saves. CLEW_KILLS=200 makes it the long run."""

import os
import random
import subprocess
import sys
import time

import pytest

from game.edit.saving import Draft
from game.play.progress import Progress
from game.play.settings import Settings
from tests.support import ROOT

# Each saver stores a rising number, and prints it once the save has returned.
SAVER = """
import itertools, pathlib, sys
home, first = pathlib.Path(sys.argv[1]), int(sys.argv[2])
{}
for number in itertools.count(first):
    save(number)
    print(number, flush=True)
"""
PROGRESS = """
from game.play.progress import Progress
save = Progress(home).reach_stage
"""
SETTINGS = """
from game.play.settings import Settings
save = Settings(home).keep_speed
"""
GAMES = """
from game.play.saved_games import SavedGame, SavedGames
games = SavedGames(home, sys.exit)
def save(number):
    games.keep("level", SavedGame(bytes(50_000), number))
"""
DRAFT = """
from game.edit.saving import Draft
from game.maze.level import Level
draft = Draft.new(home)
def save(number):
    draft.keep(Level(200, 200, b"SE" + b"." * 39_998).with_setting("title", str(number)), None)
    draft._wait()
"""
WEB_GAME = """
from game.base.jobs import finish
from game.maze.level import Level
from game.view.export.game_file import GameFile
from game.view.theme import load_theme
def save(number):
    game = GameFile(str(number), [("pack", ["level.txt"])], lambda name: (name, Level(1, 3, b"S.E")))
    finish(game.write(home / "game.html", load_theme("dark"), True))
"""


def in_draft(home):
    draft = Draft.left_behind(home)
    level, _target = draft.load()
    draft.discard()
    assert level.tiles == b"SE" + b"." * 39_998
    return int(level.title)


def in_web_game(home):
    text = (home / "game.html").read_text("utf-8")
    assert text.rstrip().endswith("</html>")
    return int(text.partition("<title>")[2].partition("<")[0].split()[0])


STORED = {
    "progress": (PROGRESS, lambda home: Progress(home).endless_stage),
    "settings": (SETTINGS, lambda home: Settings(home).speed),
    "games": (GAMES, lambda home: Progress(home).games.get("level").moves),
    "draft": (DRAFT, in_draft),
    "web game": (WEB_GAME, in_web_game),
}


@pytest.mark.parametrize("kind", STORED)
def test_a_kill_loses_no_finished_save(tmp_path, kind):
    (saving, read), rng, stored = STORED[kind], random.Random(0), 1
    for _ in range(int(os.environ.get("CLEW_KILLS", 1))):
        command = [sys.executable, "-c", SAVER.format(saving), tmp_path, str(stored + 1)]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as saver:
            printed = saver.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            assert saver.poll() is None
            saver.kill()
            finished = int((printed + saver.stdout.read()).split()[-1])
        stored = read(tmp_path)
        assert stored in (finished, finished + 1)
    assert not list(tmp_path.rglob("*damaged*"))
