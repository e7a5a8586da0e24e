"""A launch imports only what its first frame needs."""

import inspect
import subprocess
import sys

import pytest

from game.base.startup import CODE_FLAGS, LateModule
from game.play.progress import Progress
from tests.support import ROOT

FIRST_FRAME = (
    "import sys; from game.cli import main; from game.screens.shell.app import App; App.run = App.frame\n"
    "main(sys.argv[1:]); print(*(name for name, module in sys.modules.items() if module))"
)
SCREENS = ("play", "watch", "race", "editor", "learn", "finale", "readings", "choose_ends")
NEVER = {
    *("tempfile", "zipfile", "random", "difflib", "subprocess", "logging", "importlib.resources", "importlib.metadata"),
    *("pygame.font", "pygame.sysfont", "pygame.mixer", "filelock", "shutil", "pygments", "PIL", "fpdf", "rich"),
    *("dataclasses", "inspect", "ipaddress", "platform", "pygame._sdl2"),
    *("game.generate", "game.judge", "game.students", "game.follow", "game.paper", "game.view.export"),
    *("game.formats.text", "game.formats.pictures", "game.screens.dialogs.browser", "game.screens.dialogs.race_setup"),
}


@pytest.mark.parametrize(
    ("words", "has_played", "screens", "not_needed"),
    [
        ([], False, ["play"], {"game.runs.plan", "game.screens.picker.screen"}),
        ([], True, [], {"game.runs"}),
        (["watch", "dead-end"], True, ["watch"], {"hashlib", "game.screens.picker.screen"}),
    ],
)
def test_a_launch_imports_only_what_it_shows(home, words, has_played, screens, not_needed):
    if has_played:
        Progress(home).reach_stage(2)
    output = subprocess.check_output([sys.executable, "-c", FIRST_FRAME, *words], cwd=ROOT, text=True)
    modules = set(output.split())
    assert [name for name in SCREENS if f"game.screens.{name}" in modules] == screens
    assert modules & (NEVER | not_needed) == set()


def test_what_a_launch_leaves_out_works_when_it_is_needed(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    code = (
        "import game.screens, inspect, pygame; from game.view.sounds import play_sound; play_sound('win')\n"
        "print(pygame.mixer.get_busy(), inspect.isclass(int), type(pygame.system.get_pref_locales()).__name__)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "True True list\n"


def test_a_module_that_is_put_off_is_the_real_one_when_it_is_used(monkeypatch):
    assert CODE_FLAGS.items() <= vars(inspect).items()
    monkeypatch.setitem(sys.modules, "colorsys", stand_in := LateModule("colorsys", {"ONE_THIRD": 0}))
    assert stand_in.ONE_THIRD == 0 and sys.modules["colorsys"] is stand_in
    assert stand_in.rgb_to_hsv(1, 0, 0) == (0, 1, 1) and sys.modules["colorsys"] is not stand_in


@pytest.mark.parametrize("command", ["play", "watch", "edit"])
def test_the_picker_is_there_when_a_level_that_opened_first_is_left(launch, command):
    game = launch(command, "dead-end")
    assert "picker" not in vars(game.app)
    game.press("escape")
    assert game.app.screens == [game.app.picker] and game.app.running
    game.press("return")
    assert game.screen.walk.moves == 0


def test_a_level_that_opened_first_can_be_quit(launch):
    game = launch("dead-end")
    game.press("right ctrl+q")
    assert not game.app.running
