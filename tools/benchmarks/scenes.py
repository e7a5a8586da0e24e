"""python -m tools.benchmarks.scenes SCENE PATH: does one thing in a 1920x1080 window, at 60 frames a second.

It prints the seconds until the result shows, and the longest frame. A scene's function gets the window ready, and
then calls `timed`.
"""

import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import pygame

from game.base.jobs import finish
from game.edit.carving import Carving
from game.generate.puzzles import PuzzleRecipe
from game.maze.directions import DOWN, LEFT, RIGHT
from game.play.progress import fingerprint
from game.play.saved_games import SavedGame
from game.screens.core.opened_level import load
from game.screens.core.requests import Edit, Play, Watch
from game.screens.shell.timing import frame_times
from tests.driver import Driver
from tools.benchmarks.opening import is_on_show

PATIENCE = 120  # seconds


def timed(game, keys, has_result=lambda: True):
    """Presses one key a frame, and goes on until the result is wholly drawn, with no panel over it."""
    keys, began, longest = keys.split(), perf_counter(), 0
    for seconds in frame_times():
        if keys:
            game.down(keys[0])
            game.up(keys.pop(0))
        frame_began = perf_counter()
        game.app.frame(seconds)
        longest = max(longest, perf_counter() - frame_began)
        if not keys and not game.panel and has_result() and is_on_show(game.app):
            break
        if frame_began > began + PATIENCE:
            raise SystemExit(f"There was no result: {getattr(game.panel, 'form', game.screen)}")
    print(perf_counter() - began, longest)


def show(game, request, path):
    game.app.go(request(finish(load(path))))
    game.picture()
    return game.screen


def dropping(game, path):
    game.post(pygame.DROPFILE, file=path)
    timed(game, "", lambda: game.boards)


def dropping_pack(game, path):
    before = game.screen.pack.folder
    game.post(pygame.DROPFILE, file=path)
    timed(game, "", lambda: game.screen.pack.folder != before)


def reading_program(game, path):
    game.drop(path)
    game.panel.focus = [button.name for button in game.panel.form.buttons].index("read")
    timed(game, "return", lambda: game.boards)


def show_pack(game, path):
    game.drop(path)
    game.until(lambda: game.screen.pack.folder == path and is_on_show(game.app))


def scrolling(game, path):
    show_pack(game, path)
    timed(game, "down " * 30 + "end")


def sharing(game, path, choice=""):
    show_pack(game, path)
    game.press(f"s {choice} return")
    timed(game, "return", os.listdir)


def printing(game, path):
    show_pack(game, path)
    game.press("shift+p")
    timed(game, "return", lambda: game.viewed)


def hinting(game, path):
    screen = show(game, Play, path)
    timed(game, "h", lambda: screen.hint is not None)


def show_long_game(game, path):
    """The thread winds through all but the last row of an open field."""
    level = finish(load(path)).level
    down, left, right = bytes([DOWN]), bytes([LEFT]) * (level.cols - 1), bytes([RIGHT]) * (level.cols - 1)
    directions = ((right + down + left + down) * (level.rows // 2))[:-1]
    game.app.progress.games.keep(fingerprint(level), SavedGame(directions, len(directions)))
    screen = show(game, Play, path)
    game.until(lambda: screen.walk.moves == len(directions))
    return screen, len(directions)


def walking(game, path):
    show_long_game(game, path)
    timed(game, "u " * 15 + "y " * 15)


def restarting(game, path):
    screen, moves = show_long_game(game, path)
    timed(game, "r u", lambda: screen.walk.moves == moves)


def is_reviewed(screen):
    findings = screen.inspector.findings(screen.document.level)
    return findings and findings.review is not None


def reviewing(game, path):
    screen = show(game, Edit, path)
    screen.inspector.restart()
    timed(game, "", partial(is_reviewed, screen))


def resizing(game, path):
    screen = show(game, Edit, path)
    rows = screen.document.level.rows + 10
    game.press("ctrl+e")
    for field in game.panel.form.fields:
        field.value = str(rows)
    timed(game, "return", lambda: screen.document.level.rows == rows)


def mirroring(game, path):
    screen = show(game, Edit, path)
    before = screen.document.level
    game.press("j j j")
    game.post(pygame.MOUSEBUTTONDOWN, pos=game.at((3, 3)), button=1)
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
        game.post(kind, pos=game.at((before.rows // 2, before.cols // 3)), button=1)
    timed(game, "", lambda: screen.document.level != before)


def generating(game, path):
    """The editor makes a puzzle with a solid thread from each seed in the file."""
    game.app.go(Edit(None))
    seeds = list(map(int, Path(path).read_text().split()))

    def is_done():
        if seeds and not game.screen.carving:
            game.screen.carving = Carving(PuzzleRecipe("solid", seeds.pop()))
        return not game.screen.carving

    timed(game, "", is_done)


def show_end_of_run(game, path):
    screen = show(game, Watch, path)
    game.press("end")
    game.until(lambda: screen.run.at_end and not screen.playback.solver_runs[0].shown.busy)
    return screen


def viewing(game, path, keys):
    views = show_end_of_run(game, path).views
    timed(game, keys, lambda: not views.view.work(0))


def exporting(game, path, choice=""):
    show_end_of_run(game, path)
    game.press(f"x {choice} return")
    timed(game, "return", os.listdir)


SCENES = {
    "open": dropping,
    "pack": dropping_pack,
    "program": reading_program,
    "scroll": scrolling,
    "zip": sharing,
    "game": partial(sharing, choice="right"),
    "print": printing,
    "hint": hinting,
    "walk": walking,
    "restart": restarting,
    "review": reviewing,
    "resize": resizing,
    "mirror": mirroring,
    "generate": generating,
    "tree": partial(viewing, keys="v v"),
    "order": partial(viewing, keys="shift+v shift+v"),
    "gif": exporting,
    "svg": partial(exporting, choice="right right"),
    "page": partial(exporting, choice="left"),
}

if __name__ == "__main__":
    with TemporaryDirectory() as home, TemporaryDirectory() as folder:
        os.environ |= {"CLEW_HOME": home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        os.chdir(folder)  # what the window exports goes here
        game = Driver(size=(1920, 1080))
        game.until(partial(is_on_show, game.app))
        SCENES[sys.argv[1]](game, sys.argv[2])
        game.app.close()
