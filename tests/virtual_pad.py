"""A gamepad with no device behind it. SDL makes its events as it does for a real one."""

import ctypes
import os
from pathlib import Path

import pygame

os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"  # a test's window has no focus

# In SDL's order.
BUTTONS = ("A", "B", "X", "Y", "Select", "Guide", "Start", "LS", "RS", "LB", "RB", "up", "down", "left", "right")
AXES = ("x", "y", "look_x", "look_y", "LT", "RT")
GAME_CONTROLLER = 1


def _sdl():
    """The copy that pygame has loaded."""
    folder = Path(pygame.__file__).parent
    copies = [
        *folder.glob("SDL2.dll"),
        *folder.glob(".dylibs/libSDL2-2*"),
        *folder.parent.glob("pygame*.libs/libSDL2-2*"),
    ]
    sdl = ctypes.CDLL(str(copies[0]))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    return sdl


class VirtualPad:
    def __init__(self, game):
        self.game, self._sdl, self._handle = game, _sdl(), None

    @property
    def is_plugged_in(self):
        return self._handle is not None

    def plug_in(self):
        self._index = self._sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, len(AXES), len(BUTTONS), 0)
        assert self._index >= 0
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))
        self.tilt(LT=-1, RT=-1)

    def pull_out(self):
        if self.is_plugged_in:
            self._sdl.SDL_JoystickClose(self._handle)
            self._sdl.SDL_JoystickDetachVirtual(self._index)
            self._handle = None

    def set_button(self, button, is_down):
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, BUTTONS.index(button), int(is_down))
        pygame.event.pump()

    def tilt(self, **axes):
        """From -1 to 1. A trigger rests at -1."""
        for axis, tilt in axes.items():
            self._sdl.SDL_JoystickSetVirtualAxis(self._handle, AXES.index(axis), ctypes.c_int16(round(tilt * 32767)))
        pygame.event.pump()

    def press(self, buttons):
        for button in buttons.split():
            self.set_button(button, True)
            self.set_button(button, False)
            self.game.frames()
