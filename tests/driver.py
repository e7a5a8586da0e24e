"""Drives the real game loop with real events."""

import time
from itertools import pairwise

import pygame

from game.base import desktop
from game.maze.directions import JUMP, WAIT
from game.screens.shell.start import start
from game.view import painter, sprites
from game.view.board import near
from tests.support import ALL_TRIALS

MODS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
MODS |= {"cmd": pygame.KMOD_LGUI, "altgr": pygame.KMOD_RALT}
CONTROL_TEXT = {"escape": "\x1b", "return": "\r", "tab": "\t", "backspace": "\b", "delete": "\x7f"}
SCANCODES = {"w": pygame.KSCAN_W, "a": pygame.KSCAN_A, "s": pygame.KSCAN_S, "d": pygame.KSCAN_D}
MOVE_KEYS = {**dict(enumerate(("up", "down", "left", "right", "[9]", "[3]", "[1]", "[7]"))), JUMP: "space"}
MOVE_KEYS[WAIT] = "shift+space"


def leave_out_ink(monkeypatch):
    """Screens are still laid out and drawn, but their boxes, text and art change no pixels."""
    speck = pygame.Surface((1, 1)), 0, 0

    def art_sprite(art, cell):
        return speck

    art_sprite.cache_info = sprites.art_sprite.cache_info
    for module in (painter, near):
        monkeypatch.setattr(module, "art_sprite", art_sprite)
    for name in ("box", "glyphs", "image"):
        monkeypatch.setattr(painter.Painter, name, lambda *arguments, **named: None)


class Driver:
    has_ink = True

    def __init__(self, app=None, size=(800, 600)):
        self.app = app or start(size=size)
        self.viewed = []  # what Print hands to the system's viewer, which no test may start
        desktop.open_on_desktop = lambda path: not self.viewed.append(path)
        pygame.event.clear()
        pygame.scrap.put_text("")  # the clipboard outlasts a test
        self.frames()
        self.app.do_chores()

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def panel(self):
        return self.app.panels[-1] if self.app.panels else None

    @property
    def boards(self):
        return self.screen.viewport.boards if hasattr(self.screen, "viewport") else []

    @property
    def title(self):
        return self.app.window.title

    @property
    def takes_text(self):
        """Whether SDL's text input is on."""
        return self.app.inputs.text_input._field is not None

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))

    def frames(self, count=1):
        for _ in range(count):
            self.app.frame()

    def undrawn_frame(self):
        self.app._draw = lambda: None
        try:
            self.frames()
        finally:
            del self.app._draw

    def until(self, condition, seconds=120, draw_every=16):
        """Drawing is most of a frame's cost, so only the first frame, the last and a few between are drawn.

        The limit only ends a test that has failed, so it is long enough for a busy computer.
        """
        deadline, waited = time.monotonic() + seconds, 0
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            if waited % draw_every == 0:
                self.frames()
            else:
                self.undrawn_frame()
            waited += 1
        if waited and (waited - 1) % draw_every:
            self.app.fresh_hotspots()  # which draws what has changed

    def key_event(self, kind, chord):
        *mods, name = chord.split("+")
        text = "" if len(name) > 1 or set(mods) - {"shift"} else name.upper() if mods else name
        text = " " if chord == "space" else text
        details = {
            "mod": sum(MODS[mod] for mod in mods),
            "scancode": SCANCODES.get(name, 0),
            "unicode": CONTROL_TEXT.get(name, text),
        }
        self.post(kind, key=pygame.key.key_code(name), **details)
        if text and kind == pygame.KEYDOWN and self.takes_text:
            self.post(pygame.TEXTINPUT, text=text)

    def down(self, chord):
        self.key_event(pygame.KEYDOWN, chord)

    def up(self, chord):
        self.key_event(pygame.KEYUP, chord)

    def press(self, chords):
        """Each key has a frame. Without ink, a frame is not drawn if the same key comes next."""
        for chord, following in pairwise([*chords.split(), None]):
            self.down(chord)
            self.up(chord)
            if self.has_ink or ALL_TRIALS or chord != following:
                self.frames()
            else:
                self.undrawn_frame()

    def press_quickly(self, chords, in_a_frame=8):
        """For a long route, where drawing a frame for each key would be most of the test's time."""
        for number, chord in enumerate(chords.split(), 1):
            self.down(chord)
            self.up(chord)
            self.frames(number % in_a_frame == 0)
        self.frames()

    def type(self, text):
        assert self.takes_text
        self.post(pygame.TEXTINPUT, text=str(text))
        self.frames()

    def at(self, cell):
        return tuple(map(round, self.screen.viewport.camera.point(cell)))

    def drag(self, *positions, button=1):
        self.post(pygame.MOUSEBUTTONDOWN, pos=positions[0], button=button)
        for position in positions[1:]:
            self.post(pygame.MOUSEMOTION, pos=position)
        self.post(pygame.MOUSEBUTTONUP, pos=positions[-1], button=button)
        self.frames()

    def draw(self, *cells, button=1):
        self.drag(*map(self.at, cells), button=button)

    def choose(self, label):
        """Click the button of the panel in front that has this label."""
        action = next(action for action in self.panel.actions() if action.label == label)
        self.drag(next(spot.rect.center for spot in self.app.hotspots if spot.click is action.run))

    def show_pack(self, name):
        """In the picker."""
        names = [pack.name for pack in self.screen.packs]
        self.press("tab " * ((names.index(name) - self.screen.pack_index) % len(names)))

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frames(2)

    def picture(self, rect=None):
        """Once the board is wholly drawn."""
        assert self.has_ink, "a test that reads pixels cannot use no_ink"
        self.until(lambda: all(board.is_whole for board in self.boards), draw_every=1)
        surface = self.app.window.get_surface()
        return pygame.image.tobytes(surface.subsurface(rect) if rect else surface, "RGB")
