"""Random events through the real loop. For a long run: python -m tests.monkey EVENTS [SEED]"""

import os
import random
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import pygame

from game.base import files
from game.base.errors import ClewError
from game.edit.saving import Target
from game.screens.dialogs.panels import Dialog
from game.screens.editor.screen import EditorScreen
from tests.driver import Driver
from tests.support import CASES

KEYS = [
    *["up", "down", "left", "right"] * 6,
    *["space", "return", "escape", "tab"] * 3,
    *"abcdefghiklmnoprstuvwxy01589$#.,=-?",
    *["home", "end", "backspace", "delete", "f1", "f2", "f6", "f10", "[7]", "[3]"],
    *("page up", "page down", "shift+tab", "shift+a", "shift+left", "shift+down", "alt+up", "ctrl+shift+s"),
    *(
        f"ctrl+{key}"
        for key in [
            "a",
            "c",
            "e",
            "g",
            "h",
            "i",
            "j",
            "l",
            "right",
            "r",
            "s",
            "v",
            "x",
            "y",
            "z",
            "z",
            "up",
            "left",
            "shift+down",
            "shift+right",
            "q",
        ]
    ),
]
PASTES = [
    "S.E",
    "0 1\n0 0",
    "#$#\n.a.",
    "hello",
    "",
    "; title: \x1b[2J\nS.T#T.E\n",
    "type octile\nheight 1\nwidth 3\nmap\n...",
]
SESSION = 2500  # events before a fresh start


class Monkey:
    def __init__(self, seed, folder):
        self.rng, self.folder = random.Random(seed), folder
        self.seen = Counter()
        self.drops = [*sorted(folder.glob("cases/*/*")), folder / "cases/rules", folder / "gone.txt"]

    def session(self, events):
        game, editors = Driver(), {}
        try:
            game.press(
                self.rng.choice(["", "return", "w", "e", "n", "r return", "tab tab tab w p", "shift+tab shift+tab e"])
            )
            for count in range(1, events + 1):
                self.act(game)
                if self.rng.random() < 0.3:
                    game.app.frame(self.rng.choice([0.001, 1 / 60, 0.1]))
                    self.seen[type(game.app.front).__name__] += 1
                    editors |= {
                        screen: screen.document.level
                        for screen in game.app.screens
                        if isinstance(screen, EditorScreen) and screen not in editors and not screen.document.can_undo
                    }
                    self.check_closed(game, editors)
                if not game.app.running:
                    return count
            for editor, first in editors.items():
                self.check_history(editor, first)
        finally:
            game.app.close()
        return events

    def check_closed(self, game, editors):
        """An editor goes only once its work is saved, or the user has chosen to discard it."""
        for editor in [editor for editor in editors if editor not in game.app.screens]:
            assert not editor.file.is_unsaved
            self.check_history(editor, editors.pop(editor))

    def check_history(self, editor, first):
        editor.tools.settle()
        document, undone = editor.document, 0
        last = document.level
        while document.can_undo:
            document.undo()
            undone += 1
        assert document.level == first
        for _ in range(undone):
            document.redo()
        assert document.level == last and document.tiles == last.tiles

    def act(self, game):
        rng, roll = self.rng, self.rng.random()
        width, height = game.app.window.size
        place = rng.randrange(-5, width + 5), rng.randrange(-5, height + 5)
        if roll < 0.55:
            chord = rng.choice(KEYS)
            game.down(chord)
            game.up(chord if rng.random() < 0.95 else rng.choice(KEYS))
        elif roll < 0.7:
            place = rng.choice(game.app.hotspots).rect.center if game.app.hotspots and rng.random() < 0.4 else place
            game.post(pygame.MOUSEBUTTONDOWN, pos=place, button=rng.choice([1, 1, 1, 2, 3, 4]))
        elif roll < 0.82:
            game.post(pygame.MOUSEBUTTONUP, pos=place, button=rng.choice([1, 1, 1, 2, 3]))
        elif roll < 0.94:
            game.post(pygame.MOUSEMOTION, pos=place)
        elif roll < 0.975:
            game.post(pygame.MOUSEWHEEL, y=1, precise_y=rng.choice([-3, -1, 0.2, 1, 6]))
        elif roll < 0.982:
            game.post(rng.choice([pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE]))
        elif roll < 0.986:
            game.post(pygame.DROPFILE, file=str(rng.choice(self.drops)))
        elif roll < 0.988:
            game.app.window.size = rng.choice([(800, 600), (800, 600), (1111, 601), (803, 900)])
        elif roll < 0.993:
            pygame.scrap.put_text(rng.choice(PASTES))
        elif isinstance(game.panel, Dialog):
            kind = rng.choice([pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING])
            game.post(kind, text=rng.choice(["7", "é☃", "-", "../x", ""]))


def rampage(events, seed):
    """Gives how many frames each screen was in front. Nothing is written outside a temporary folder."""
    with tempfile.TemporaryDirectory() as name:
        folder, real_refusal, real_save = Path(name).resolve(), files.refuse_existing, Target.save

        def confine(path):
            if not Path(path).resolve().is_relative_to(folder):
                raise ClewError("outside the monkey's cage")

        shutil.copytree(CASES, folder / "cases")
        monkey = Monkey(seed, folder)
        with (
            chdir(folder),
            patch.dict(os.environ, CLEW_HOME=str(folder / "home")),
            patch.object(files, "refuse_existing", lambda path, force: confine(path) or real_refusal(path, force)),
            patch.object(Target, "save", lambda target, level: confine(target.path) or real_save(target, level)),
        ):
            while events > 0:
                events -= monkey.session(min(events, SESSION))
                if monkey.rng.random() < 0.7:
                    shutil.rmtree(folder / "home", ignore_errors=True)
    return monkey.seen


if __name__ == "__main__":
    print(dict(rampage(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)))
