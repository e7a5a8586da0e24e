"""Events from the keyboard, the mouse and gamepads, passed on to whatever is in front."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import pygame

from game.screens.core.keys import ARROWS, Key
from game.screens.core.screen import Host, Position, Screen
from game.screens.shell import gamepad, pad_bindings
from game.screens.shell.text_input import TextInput
from game.text import _
from game.view.widgets import Action, Hotspot


class Receiver(Host, Protocol):
    """The app as its inputs see it."""

    running: bool
    is_stale: bool
    on_drop: Callable[[list[str]], object]

    @property
    def front(self) -> Screen: ...

    def actions(self) -> list[Action]: ...

    def command(self, name: str, is_repeat: bool = False) -> None: ...

    def fresh_hotspots(self) -> list[Hotspot]: ...

    def guarded(self, action: Callable[[], object]) -> None: ...

    def let_go(self) -> None: ...

    def quit(self) -> None: ...


class Inputs:
    def __init__(self, app: Receiver) -> None:
        self._app = app
        self.text_input = TextInput()
        self.gamepads = gamepad.Gamepads()
        self._pointer: Position | None = None
        self._dragging: Hotspot | None = None
        self._keys_down: set[int] = set()
        self._typing_for: Screen | None = None  # the screen that got this frame's last key
        self._dropped: list[str] = []  # files dropped in this frame

    @property
    def hovering(self) -> Position | None:
        """Where the pointer is, unless it is out of use or is dragging something."""
        return None if self._dragging or self._app.uses_gamepad else self._pointer

    def stop_dragging(self) -> None:
        self._dragging = None

    def update(self, seconds: float) -> None:
        """Handles every event that has arrived since the last frame."""
        app = self._app
        for event in pygame.event.get():
            if app.running:
                app.guarded(partial(self._handle, event))
        self._typing_for = None
        if self._dropped and app.running:
            paths, self._dropped = self._dropped, []
            app.guarded(partial(app.on_drop, paths))
        if self.gamepads and app.running:
            diagonals = any(action.name == "move_up_left" for action in app.front.actions())
            self._press(self.gamepads.update(seconds, diagonals))

    def pad_captions(self, actions: list[Action]) -> dict[str, str] | None:
        return pad_bindings.captions(actions, self.gamepads.name) if self._app.uses_gamepad else None

    def _handle_gamepad(self, event: pygame.Event) -> None:
        before = len(self.gamepads)
        self._press(self.gamepads.handle(event))
        if len(self.gamepads) != before:
            self._app.uses_gamepad = len(self.gamepads) > before
            self._app.tell(
                _("A gamepad is connected.") if self._app.uses_gamepad else _("A gamepad has been disconnected.")
            )

    def _press(self, presses: list[gamepad.Press]) -> None:
        for button, is_down, is_repeat in presses:
            self._app.uses_gamepad |= is_down
            self._app.is_stale = True
            if button in ARROWS:
                key = Key(button, button, is_repeat=is_repeat)
                self._app.guarded(partial(self._key_down if is_down else self._app.front.key_up, key))
            elif is_down and (name := pad_bindings.bound(self._app.actions()).get(button)):
                self._app.command(name, is_repeat)

    def _handle(self, event: pygame.Event) -> None:
        if event.type in gamepad.EVENTS:
            self._handle_gamepad(event)
            return
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION) and self._app.uses_gamepad:
            self._app.uses_gamepad, self._app.is_stale = False, True
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION):
            self._pointer = int(event.pos[0] * self._app.density), int(event.pos[1] * self._app.density)
            self._handle_mouse(event, self._pointer)
        elif event.type == pygame.MOUSEWHEEL:
            self._app.front.wheel(self._pointer or (0, 0), getattr(event, "precise_y", event.y))
        elif event.type == pygame.KEYDOWN and not self.text_input.is_composing:
            self._typing_for = self._app.front
            key = Key.of(event, event.key in self._keys_down)
            self._keys_down.add(event.key)
            self._key_down(key)
        elif event.type == pygame.KEYUP:
            self._keys_down.discard(event.key)
            self._app.front.key_up(Key.of(event))
        elif event.type == pygame.TEXTEDITING:
            self.text_input.compose(event.text)
        elif event.type == pygame.TEXTINPUT and self._typing_for in (None, self._app.front):
            self.text_input.compose("")
            self._app.front.typed(event.text)  # the test above skips the letter whose key opened this panel
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._keys_down.clear()
            self.text_input.compose("")
            self._app.let_go()
        elif event.type == pygame.WINDOWLEAVE:
            self._pointer = None
        elif event.type == pygame.DROPFILE:
            self._dropped.append(event.file)
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._app.quit()
        self._app.is_stale |= event.type != pygame.JOYAXISMOTION  # a stick at rest sends these all the time

    def _key_down(self, key: Key) -> None:
        if self._app.front.key_down(key):
            return
        if action := next((each for each in self._app.actions() if key.chord in each.keys and each.run), None):
            action.perform(key.is_repeat)

    def _handle_mouse(self, event: pygame.Event, position: Position) -> None:
        if event.type == pygame.MOUSEMOTION:
            if self._dragging and self._dragging.drag:
                self._dragging.drag(position)
            else:
                self._app.front.mouse_move(position)
        elif event.button > pygame.BUTTON_RIGHT:  # the wheel has events of its own
            return
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = None
            self._app.front.mouse_up(position, event.button)
        else:
            spot = next(
                (spot for spot in reversed(self._app.fresh_hotspots()) if spot.rect.collidepoint(position)), None
            )
            if spot is None:
                self._app.front.mouse_down(position, event.button)
            elif event.button == pygame.BUTTON_LEFT and spot.drag:
                self._dragging = spot
                spot.drag(position)
            elif event.button == pygame.BUTTON_LEFT and spot.click:
                spot.click()
