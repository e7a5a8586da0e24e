"""The time from a process's start to its first frame, beside that of a bare pygame window. It needs a display."""

import sys
from statistics import median

from game.play.campaign import campaign_paths, record_key
from game.play.progress import Progress, Record
from tools.benchmarks.measure import run

ROUNDS = 15
BARE = """
import os, pygame
pygame.display.init()
window = pygame.Window(size=(1280, 800))
window.get_surface()
window.flip()
{ending}
"""
CLEW = """
import os
from game.cli import main
from game.screens.shell.app import App

def first_frame(app):
    app.frame()
    assert type(app.front).__name__ == {screen!r}, app.front
    {ending}

App.run = first_frame
main({words})
"""
ENDINGS = {"to the first frame": "os._exit(0)", "with Python's exit": ""}
CASES = {  # the command, whether the user has played before, and the screen that must open
    "a first start": ([], False, "PlayScreen"),
    "a returning user's picker": ([], True, "PickerScreen"),
    "watching a level": (["watch", "dead-end"], True, "WatchScreen"),
}


def launch_rows(inputs):
    homes = {False: inputs.folder / "new-user", True: inputs.folder / "returning-user"}
    progress = Progress(homes[True])
    progress.add_record(record_key(campaign_paths()[0]), Record(12, 12, 3))
    progress.remember(campaign_paths()[1])
    for label, ending in ENDINGS.items():
        programs = {"bare": (BARE.format(ending=ending), "")} | {
            name: (CLEW.format(words=words, screen=screen, ending=ending), str(homes[has_played]))
            for name, (words, has_played, screen) in CASES.items()
        }
        # The cases take turns, so that a change in the machine's load affects them alike.
        rounds = [[_seconds(*program) for program in programs.values()] for _round in range(ROUNDS)]
        bare, *others = map(median, zip(*rounds, strict=True))
        for name, seconds in zip(CASES, others, strict=True):
            yield f"launch, {label}: {name}", f"{seconds / bare:.2f} of a bare pygame window's {bare:.3f} s"


def _seconds(code, home):
    """Clew turns the framebuffer's acceleration off on X11, so the bare window does too."""
    result = run([sys.executable, "-c", code], CLEW_HOME=home, SDL_FRAMEBUFFER_ACCELERATION="0")
    if result.code:
        raise SystemExit(result.errors)
    return result.seconds
