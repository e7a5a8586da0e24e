"""A new tile or setting is one row of one table."""

import json
import subprocess
import sys

from game.play.settings import SETTINGS, Setting, Settings
from tests.support import ROOT

# The rules and the reader copy the table of tiles when they are imported, so the rows are added in a new process.
PLAY_AND_WATCH_TWO_NEW_TILES = """
import json, sys
from game.maze import effects, tiles

class Lamp(effects.Switch):
    bit = effects.SWITCHED << 1

class Bell(effects.Switch):
    bit = effects.SWITCHED << 2

tiles.TILES[ord("L")] = tiles.Tile("L", "lamp", "floor", effect=Lamp())
tiles.TILES[ord("Q")] = tiles.Tile("Q", "bell", "floor", effect=Bell(), sound="win", change="it rings", flag="rung")
tiles.ALL_TILES = bytes(tiles.TILES)

from game.cli import main
from game.screens.shell.app import App
from game.view.panels.run_text import caption
from tests.driver import Driver

seen = {"sounds": [], "states": [], "captions": []}

def play(app):
    game = Driver(app)
    for _ in range(2):
        game.press("right")
        game.until(lambda: not game.screen.stage.is_moving)
        seen["states"].append(dict(game.screen.walk.rules.situation(game.screen.walk.state)))

def watch(app):
    game = Driver(app)
    game.press("home right")
    for _ in range(2):
        game.press("right")
        game.until(lambda: not game.screen.solver_run.shown.busy)
        seen["captions"].append(caption(game.screen.solver_run.shown)[0])

App.sound = lambda app, name: seen["sounds"].append(name)
for command, App.run in (("play", play), ("watch", watch)):
    assert main([command, sys.argv[1], "--order", "RDLU"]) == 0
print(json.dumps(seen))
"""


def test_a_new_tile_has_only_the_sound_and_words_of_its_row(level_file):
    command = [sys.executable, "-c", PLAY_AND_WATCH_TWO_NEW_TILES, level_file("#######", "#SLQ.E#", "#######")]
    seen = json.loads(subprocess.check_output(command, cwd=ROOT, text=True))
    assert seen["sounds"] == ["step", "step", "win"]
    assert "it enters lamp" in seen["captions"][0] and "it rings" in seen["captions"][1]
    assert seen["states"] == [{"lamp": True}, {"lamp": True, "rung": True}]


def test_a_new_setting_is_shown_changed_and_stored(launch, monkeypatch, words):
    monkeypatch.setitem(SETTINGS, "wool", Setting("Wool colour", {"red": "crimson", "blue": "navy"}))
    game = launch()
    game.press("f2")
    assert {"Wool colour", "crimson"} <= set(words(game))
    game.press("down " * (len(SETTINGS) - 1) + "right")
    assert "navy" in words(game)
    assert Settings(game.app.home)["wool"] == "blue"
