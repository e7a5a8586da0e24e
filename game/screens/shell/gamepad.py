"""Gamepads. The d-pad and the left stick are arrow keys, and every other control is a button with a name."""

from math import hypot
from typing import TYPE_CHECKING, NamedTuple

import pygame

if TYPE_CHECKING:
    from pygame._sdl2.controller import Controller

BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "RB",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "LS",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "RS",
    pygame.CONTROLLER_BUTTON_BACK: "Select",
    pygame.CONTROLLER_BUTTON_START: "Start",
}
TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: "LT", pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "RT"}
STICKS = {  # the key is the prefix of its buttons' names, as in look_left
    "": (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY),
    "look_": (pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY),
}
PLUG_EVENTS = (pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED)
EVENTS = (*PLUG_EVENTS, pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION)
NEVER_REPEATED = ("A", "B", "Y", "LB", "LS", "RS", "Select", "Start")
FIRST_REPEAT, REPEAT = 0.35, 0.09  # seconds
FULL_TILT = 32767
PRESSED, RELEASED = 0.6, 0.35  # shares of a full tilt. They differ, so that a shaking thumb presses only once
SLANT = 0.45  # the share of a tilt that must lie along an axis for a diagonal
STAYING = 1.4  # how much a stick prefers the direction that it already has


class Press(NamedTuple):
    button: str
    is_down: bool = True
    is_repeat: bool = False


class Pad:
    """What one gamepad holds down."""

    def __init__(self, device: "Controller") -> None:
        self.device = device
        self.buttons: set[str] = set()
        self.axes: dict[int, float] = {}
        self.tilted: set[str] = set()  # the buttons that its sticks and triggers amount to

    def read_axes(self, diagonals: bool) -> None:
        tilted = {name for axis, name in TRIGGERS.items() if self._passes(self.axes.get(axis, 0), name in self.tilted)}
        for prefix, (across, down) in STICKS.items():
            x, y = self.axes.get(across, 0), self.axes.get(down, 0)
            ways = {prefix + "left": -x, prefix + "right": x, prefix + "up": -y, prefix + "down": y}
            if self._passes(hypot(x, y), bool(self.tilted & ways.keys())):
                pulls = {name: pull * (STAYING if name in self.tilted else 1) for name, pull in ways.items()}
                least = SLANT * hypot(x, y)
                strongest = max(pulls, key=pulls.__getitem__)
                tilted |= {name for name, pull in pulls.items() if pull > least} if diagonals else {strongest}
        self.tilted = tilted

    @staticmethod
    def _passes(tilt: float, was_down: bool) -> bool:
        return tilt > (RELEASED if was_down else PRESSED)


class Gamepads:
    """All the gamepads that are plugged in, treated as one."""

    def __init__(self) -> None:
        self.name = ""  # the name of the gamepad that was last used
        self._pads: dict[int, Pad] = {}
        self._held: list[str] = []  # oldest first
        self._timer = 0.0

    def __len__(self) -> int:
        return len(self._pads)

    def close(self) -> None:
        for pad in self._pads.values():
            pad.device.quit()
        self._pads = {}

    def find_devices(self) -> None:
        """The first call is slow on some systems."""
        from pygame._sdl2 import controller  # documented by pygame-ce in spite of its name; no other file uses it

        controller.init()
        found = {}
        for index in filter(controller.is_controller, range(controller.get_count())):
            try:
                device = controller.Controller(index)
            except pygame.error:  # it has been pulled out again, or another program holds it
                continue
            number = device.as_joystick().get_instance_id()
            found[number] = self._pads.get(number) or Pad(device)
        self._pads = found

    def handle(self, event: pygame.Event) -> list[Press]:
        """A stick's move waits for `update`, since its two axes come as two events."""
        if event.type in PLUG_EVENTS:
            self.find_devices()
        elif pad := self._pads.get(event.instance_id):
            if event.type == pygame.CONTROLLERAXISMOTION:
                pad.axes[event.axis] = event.value / FULL_TILT
            elif name := BUTTONS.get(event.button):
                (pad.buttons.add if event.type == pygame.CONTROLLERBUTTONDOWN else pad.buttons.discard)(name)
        return self._changes()

    def update(self, seconds: float, diagonals: bool) -> list[Press]:
        """What the sticks have done, or else a repeat of the newest button that is held."""
        for pad in self._pads.values():
            pad.read_axes(diagonals)
        if changes := self._changes():
            return changes
        self._timer -= seconds
        if not self._held or self._timer > 0 or self._held[-1] in NEVER_REPEATED:
            return []
        self._timer = REPEAT
        return [Press(self._held[-1], is_repeat=True)]

    def _changes(self) -> list[Press]:
        down = {button: pad for pad in self._pads.values() for button in sorted(pad.buttons | pad.tilted)}
        released = [button for button in self._held if button not in down]
        pressed = [button for button in down if button not in self._held]
        self._held = [button for button in self._held if button in down] + pressed
        if pressed:
            self.name = down[pressed[-1]].device.name
        if pressed or released:
            self._timer = FIRST_REPEAT
        return [*(Press(button, is_down=False) for button in released), *map(Press, pressed)]
