"""Random events through the real loop. For a long run: python -m tests.monkey EVENTS [SEED]"""

import os
import random
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from itertools import cycle
from pathlib import Path
from unittest.mock import patch

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from functools import lru_cache

import pygame

from game.base import files
from game.base.errors import ClewError
from game.base.jobs import finish
from game.cli import main
from game.course.lessons import LESSONS
from game.edit.saving import SaveTarget
from game.formats.level_files import level_files
from game.formats.reader import read_file
from game.formats.source import Options
from game.packs import editing
from game.packs.history import History
from game.play.badges import badges_of
from game.play.campaign import campaign_paths, record_key
from game.play.hints import find_hint
from game.play.own_packs import OwnPacks
from game.screens.core.requests import WriteSolver
from game.screens.dialogs.browser import Browser
from game.screens.dialogs.panels import Dialog, WaitDialog
from game.screens.editor.screen import EditorScreen
from game.screens.picker.screen import PickerScreen
from game.screens.play.screen import PlayScreen
from game.screens.play.winning import WinCard
from game.screens.shell.app import App
from game.screens.shell.start import welcome
from game.text import language
from game.text.languages import LANGUAGES, VARIABLE
from tests.driver import MOVE_KEYS, Driver
from tests.support import CASES
from tests.virtual_pad import AXES, BUTTONS, VirtualPad

KEYS = [
    *["up", "down", "left", "right"] * 6,
    *["space", "return", "escape", "tab"] * 3,
    *"abcdefghijklmnopqrstuvwxyz01589$#.,=-?~^<>!",
    *["home", "end", "backspace", "delete", "f1", "f2", "f6", "f10", "[7]", "[3]", "[9]", "[1]", "f5"],
    *(
        "page up",
        "page down",
        "shift+tab",
        "shift+a",
        "shift+h",
        "shift+m",
        "shift+n",
        "shift+v",
        "shift+space",
        "shift+left",
        "shift+down",
        "alt+up",
        "ctrl+shift+s",
    ),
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
            "k",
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
    "S~~>.\n.#~#.\n!H~hE",
    "; thread: tight\n; moves: 8\n; corners: cut\nS.$T\n~#..\nT.^E",
    "S..T.\n.#!#.\nTaHAE\n..M..",
    "hello",
    "#####\n#S.E#\n#####\n\n" * 7,
    "",
    "; title: \x1b[2J\nS.T#T.E\n",
    "type octile\nheight 1\nwidth 3\nmap\n...",
]
PACK_KEYS = [  # in the picker
    *["shift+left", "shift+right", "shift+down", "ctrl+d", "delete", "ctrl+z", "ctrl+z", "right", "shift+d"],
    *["t a return", "x return", "x right return", "c return", "shift+n b return", "i return", "s return", "f return"],
    *["l", "return k return escape"],
]
CHANGES = ("add", "copy", "duplicate", "reorder", "rename", "move", "delete", "undo")
EDITOR_KEYS = [
    "j",
    "j",
    "n",
    "n",
    "shift+n",
    "o",
    "q",
    "ctrl+k",
    "ctrl+e",
    "ctrl+z",
    "space right space",
    "~",
    "#",
    ".",
]
# Levels that mix rules, by the badges that they show.
MIXTURES = {
    "solid ice": "; thread: solid\nS.~~.\n.~~#.\n..~.E",
    "minotaur eight-moves": "; moves: 8\nS...#.\n..#.#M\n...E#.",
    "two-moves coins": "; moves: 2\nS.$.\n..#.\n.5.E",
    "tight fog gates portals keys cut-corners": (
        "; thread: tight\n; fog: 2\n; moves: 8\n; corners: cut\nSa!T#.\n>.H#TA\n..h##E"
    ),
}
# Keys, once a level has been chosen; or the name of another way to begin.
OPENINGS = ["pack", "", "return", "readings", "w", "w p", "e", "n", "r return", "z", "return", "lesson"]
RARE_OPENINGS = ["ends", "own solver", "program"]  # the last two start other processes
TOURS = ["welcome", "win", "share", "editor", "mixture"]  # each leads to something that chance would seldom reach
PROGRAMS = ["recursive.py", "no-exit.py", "pushes-walls.py", "two-mazes.py", "open-list.py", "menu-without-search.py"]
FRAME_CHANCES = [0.3, 0.1, 0.03, 0.03]  # after each event. Drawing is most of the cost, and bursts find other faults
SESSION = 400  # events before a fresh start


class Monkey:
    def __init__(self, seed, folder, openings, frame_chances):
        self.rng, self.folder, self.frame_chances = random.Random(seed), folder, frame_chances
        self.seen = Counter()
        self.openings = cycle(openings)
        self.drops = [*sorted(folder.glob("cases/*/*")), folder / "cases/rules", folder / "gone.txt"]
        self.packs = [folder / "cases/puzzles", Path(shutil.make_archive(folder / "pack", "zip", CASES, "traces"))]
        self.map = folder / "no-ends.map"
        self.map.write_text("type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n..@.\n")
        mixtures = [folder / f"{badges}.txt" for badges in MIXTURES]
        for path in mixtures:
            path.write_text(MIXTURES[path.stem])
        self.mixtures, self.programs = cycle(mixtures), cycle(PROGRAMS)
        self.drops += [*self.packs * 5, self.map, *mixtures]

    def session(self, events):
        os.environ[VARIABLE] = self.rng.choice(list(LANGUAGES))
        game, editors, frame_chance = Driver(), {}, self.rng.choice(self.frame_chances)
        self.pad = VirtualPad(game)
        try:
            self.open_something(game)
            self.seen.update(sights(game))
            for count in range(1, events + 1):
                self.act(game)
                if self.rng.random() < frame_chance or count == events:
                    game.app.frame(self.rng.choice([0.001, 1 / 60, 0.1]))
                    self.seen.update(sights(game))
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
            self.pad.pull_out()
            game.app.close()
        return events

    def open_something(self, game):
        keys = next(self.openings)
        if keys in TOURS:
            game.app.dismiss_panels()
            getattr(self, f"tour_{keys}")(game)
            return
        if keys == "pack":
            game.drop(self.rng.choice(self.packs))
            for _ in range(40):
                game.until(lambda: not isinstance(game.panel, WaitDialog))
                game.app.dismiss_panels()
                self.arrange(game)
            return
        if keys == "lesson":
            game.app.dismiss_panels()
            index = self.rng.randrange(len(LESSONS))
            game.app.progress.finish_parts(LESSONS[index].name, self.rng.randrange(LESSONS[index].parts))
            game.press("a")
            self.seen.update(sights(game))
            game.screen.chosen = index
            game.press("return" if LESSONS[index].exercises else "return return")
            return
        if keys == "own solver":
            game.app.dismiss_panels()
            game.app.go(WriteSolver("python"))
            return
        if keys == "program":
            game.app.close()
            with patch.object(App, "run", lambda app: game.__init__(app)):
                main(["watch", "--program", str(self.folder / "cases/programs" / next(self.programs))])
            game.app.window.size = 800, 600
            game.app.dismiss_panels()  # the run would wait behind the offer of an earlier session's draft
            self.seen.update(sights(game))
            game.until(lambda: game.screen.run.plan.tape if hasattr(game.screen, "run") else game.screen.error)
            return
        if keys == "ends":
            game.app.dismiss_panels()
            game.drop(self.map)
            return
        if keys == "readings":
            game.drop(self.folder / "cases/readings" / self.rng.choice(["several-mazes.txt", "two-wall-digits.txt"]))
            return
        if keys == "z":  # the ending takes a win in the last level
            game.app.progress.add_finish(record_key(campaign_paths()[-1]))
            game.app.dismiss_panels()  # the offer of an earlier session's draft would take the keys
            game.screen.revealed()
        game.press("tab " * self.rng.randrange(len(game.screen.packs)) + "right " * self.rng.randrange(8))
        self.press(game, keys)

    def press(self, game, keys):
        """Waits for whatever each key starts, and notes what it shows."""
        for key in keys.split():
            game.press(key)
            game.until(lambda: not isinstance(game.panel, WaitDialog))
            self.seen.update(sights(game))

    def tour_welcome(self, game):
        game.app.progress.data = {}  # as at the first launch
        welcome(game.app)
        game.until(lambda: isinstance(game.screen, PlayScreen))
        self.seen["welcome"] += 1

    def tour_mixture(self, game):
        game.drop(next(self.mixtures))
        game.until(lambda: isinstance(game.screen, PlayScreen))
        self.press(game, "i i")

    def tour_win(self, game):
        self.tour_mixture(game)
        game.press("r")  # an earlier session may have left a game in progress
        for _ in range(50):
            if not game.screen.walk.won:
                game.press(MOVE_KEYS[finish(find_hint(game.screen.walk)).direction])
        game.until(lambda: isinstance(game.panel, WinCard))

    def tour_editor(self, game):
        self.tour_mixture(game)
        self.press(game, "ctrl+e")
        game.app.dismiss_panels()
        game.until(lambda: game.screen.overlays.findings)
        self.press(game, "o n shift+n j ctrl+k")
        game.app.dismiss_panels()
        self.press(game, "ctrl+e backspace")
        game.type(self.rng.randrange(1, 10))
        self.press(game, "return")

    def tour_share(self, game):
        game.drop(self.rng.choice(self.packs))
        game.until(lambda: not isinstance(game.panel, WaitDialog))
        game.app.dismiss_panels()
        self.press(game, "s right return")
        assert isinstance(game.panel, Browser)
        path = game.panel.folder / game.panel.name.value
        self.press(game, "return")
        self.seen["web game"] += path.suffix == ".html" and path.exists()

    def arrange(self, game):
        if self.rng.random() < 0.8 or not game.app.running:
            game.press(self.rng.choice(PACK_KEYS))
        else:
            width, height = game.app.window.size
            game.drag(*((self.rng.randrange(left, width), self.rng.randrange(height)) for left in (240, 0, 0)))

    def watching(self, name):
        """That change to a pack, made to check that every level is still somewhere afterwards."""
        real = getattr(History, name)

        def change(history, *arguments):
            before = self.levels()
            try:
                result = real(history, *arguments)
                self.seen[name] += 1
                return result
            finally:
                assert not before - self.levels()

        return change

    def levels(self):
        return Counter(
            tiles_in(path, files.file_stamp(path)) for path in level_files(self.folder) if "drafts" not in path
        )

    def use_gamepad(self):
        rng, roll, pad = self.rng, self.rng.random(), self.pad
        if not pad.is_plugged_in:
            pad.plug_in()
        elif roll < 0.03:
            pad.pull_out()
        elif roll < 0.3:
            pad.tilt(**{rng.choice(AXES): rng.choice([0, 0, 0, -1, 1, rng.uniform(-1, 1)])})
        else:
            button = rng.choice([*BUTTONS, *BUTTONS[-4:], "A"])
            pad.set_button(button, True)
            pad.set_button(button, rng.random() < 0.05)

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
        if roll < 0.15:
            self.use_gamepad()
        elif roll < 0.2 and isinstance(game.app.front, PickerScreen):
            self.arrange(game)
        elif roll < 0.22 and isinstance(game.app.front, EditorScreen):
            game.press_quickly(rng.choice(EDITOR_KEYS))
        elif roll < 0.55:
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
            for path in rng.sample(self.drops, rng.choice([1, 1, 3])):
                game.post(pygame.DROPFILE, file=str(path))
        elif roll < 0.988:
            game.app.window.size = rng.choice([(800, 600), (800, 600), (1111, 601), (803, 900)])
        elif roll < 0.993:
            pygame.scrap.put_text(rng.choice(PASTES))
        elif isinstance(game.panel, Dialog):
            kind = rng.choice([pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING])
            game.post(kind, text=rng.choice(["7", "é☃", "-", "../x", ""]))


@lru_cache(2000)
def tiles_in(path, stamp):
    try:
        return read_file(path, Options(unfinished=True)).level.tiles
    except ClewError:
        return Path(path).read_bytes()


def sights(game):
    """The screen in front, and what makes it worth having been there."""
    yield type(game.app.front).__name__
    yield language()
    if game.app.uses_gamepad:
        yield "gamepad"
    if source := getattr(game.screen, "source", None):
        yield from (badge.code for badge in badges_of(source.level))
    if isinstance(game.screen, PlayScreen) and game.screen._hud.rule_badges.chosen is not None:
        yield "open badge"
    if isinstance(game.screen, PickerScreen):
        yield f"section {game.screen.pack.section}"
    if isinstance(game.screen, EditorScreen) and game.screen.tools.symmetry != "off":
        yield "mirror pen"
    if isinstance(game.panel, Dialog):
        yield from (f"button {button.name}" for button in game.panel.form.buttons)


def rampage(events, seed, openings=OPENINGS, frame_chances=(0.3,), session=SESSION):
    """Gives how many frames had each of the `sights`, and the events. It writes only in a temporary folder."""
    # A window that ends with the offer of a draft open still holds its lock, which Windows will not delete.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, real_refusal, real_save = Path(name).resolve(), files.refuse_existing, SaveTarget.save

        def confine(path):
            if not Path(path).resolve().is_relative_to(folder):
                raise ClewError("outside the monkey's cage")

        real_guard, real_remember = editing._refuse_bundled, OwnPacks.remember
        shutil.copytree(CASES, folder / "cases")
        monkey = Monkey(seed, folder, openings, frame_chances)
        with (
            chdir(folder),
            patch.dict(os.environ, CLEW_HOME=str(folder / "home")),
            patch.object(files, "refuse_existing", lambda path, force: confine(path) or real_refusal(path, force)),
            patch.object(SaveTarget, "save", lambda target, level: confine(target.path) or real_save(target, level)),
            patch.object(editing, "_refuse_bundled", lambda path: confine(path) or real_guard(path)),
            patch.object(OwnPacks, "remember", lambda packs, path: confine(path) or real_remember(packs, path)),
            patch.multiple(History, **{name: monkey.watching(name) for name in CHANGES}),
        ):
            while events > 0:
                done = monkey.session(min(events, session))
                events -= done
                monkey.seen["events"] += done
                if monkey.rng.random() < 0.7:
                    shutil.rmtree(folder / "home", ignore_errors=True)
    return monkey.seen


if __name__ == "__main__":
    seed = int(sys.argv[2]) if sys.argv[2:] else 0
    print(dict(rampage(int(sys.argv[1]), seed, (OPENINGS + TOURS) * 2 + RARE_OPENINGS, FRAME_CHANCES)))
