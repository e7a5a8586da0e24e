"""Panels that ask or tell something."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, Generic, TypeVar

import pygame

from game.base.errors import ClewError
from game.base.task import Task
from game.play.settings import CHOICES
from game.screens.keys import Key
from game.screens.screen import Position, Screen
from game.view.panels.dialogs import Field, Form, draw_help, draw_menu
from game.view.widgets import Action, Ui

if TYPE_CHECKING:
    from game.screens.app import App

T = TypeVar("T")
LONGEST_ENTRY = 1000
CANCEL = Action("Cancel")


def step_field(field: Field, by: int) -> None:
    if field.choices:
        field.value = field.choices[(field.choices.index(field.value) + by) % len(field.choices)]
    elif field.numbers and by:
        try:
            number = int(field.value) + by * field.numbers.step
        except ValueError:
            number = 0
        field.value, field.caret = str(min(max(number, field.numbers.start), field.numbers.stop - 1)), None
    if field.changed and by:
        field.changed(field.value)


def number_in(field: Field) -> int:
    assert field.numbers
    try:
        if field.numbers.start <= int(field.value) < field.numbers.stop:
            return int(field.value)
    except ValueError:
        pass
    raise ClewError(f"{field.label} is a whole number from {field.numbers.start:,} to {field.numbers.stop - 1:,}.")


def type_into(field: Field, text: str, erase: int = 0) -> None:
    """Insert at the caret, after erasing a character before it (-1) or after it (1); or replace the selection."""
    caret = field.caret
    before, after = (
        ("", "") if caret is None else (field.value[: max(0, caret - (erase < 0))], field.value[caret + (erase > 0) :])
    )
    before += "".join(char for char in text[: LONGEST_ENTRY - len(before) - len(after)] if char.isprintable())
    field.value, field.caret = before + after, len(before)


def edit_field(field: Field, key: Key) -> bool:
    """True if the key is one that edits a field."""
    caret = len(field.value) if field.caret is None else field.caret
    moves = {"left": 0 if field.caret is None else caret - 1, "right": caret + 1, "home": 0, "end": len(field.value)}
    moves |= {"ctrl+left": 0, "ctrl+right": len(field.value)}
    if (field.choices or field.numbers) and key.name in ("left", "right", "space"):
        step_field(field, -1 if key.name == "left" else 1)
    elif field.choices:
        return False
    elif key.name in moves:
        field.caret = min(max(moves.get(key.chord, moves[key.name]), 0), len(field.value))
    elif key.name in ("backspace", "delete"):
        type_into(field, "", -1 if key.name == "backspace" else 1)
    elif key.chord == "ctrl+v":
        type_into(field, clipboard_text())
    elif key.chord == "ctrl+a":
        field.caret = None
    else:
        return bool(key.text.strip()) and key.text.isprintable() and key.is_plain  # it comes again as typed text
    return True


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError):
        return ""


class Panel(Screen):
    """Esc, or a click outside, puts it away."""

    def dismiss(self) -> None:
        self.app.dismiss(self)

    def closing(self, action: Action) -> Action:
        """The action, made to put the panel away first."""

        def run() -> None:
            self.dismiss()
            if action.run:
                action.run()

        return replace(action, run=run)

    def actions(self) -> list[Action]:
        return [Action("Close", ("escape",), self.dismiss)]

    def mouse_down(self, position: Position, button: int) -> None:
        self.dismiss()


class Dialog(Panel):
    """The first button is the default. If a form's button raises a ClewError, the form stays and shows it."""

    def __init__(self, app: App, form: Form) -> None:
        super().__init__(app)
        self.focus = 0
        self.dims = form.stars is None
        buttons = [
            replace(button, run=partial(self._press, button), on=not index) for index, button in enumerate(form.buttons)
        ]
        self.form = replace(form, buttons=buttons)

    @property
    def _field(self) -> Field | None:
        return self.form.fields[self.focus] if self.focus < len(self.form.fields) else None

    @property
    def text_field(self) -> Field | None:
        return self._field if self._field and not self._field.choices else None

    def _press(self, button: Action) -> None:
        self.dismiss()
        try:
            if button.run:
                button.run()
        except ClewError as error:
            if not self.form.fields:
                raise
            self.form.error = str(error)
            self.app.show(self)

    def actions(self) -> list[Action]:
        return [*self.form.buttons, *super().actions()]

    def key_down(self, key: Key) -> bool:
        form, field = self.form, self._field
        if field and edit_field(field, key):
            return True
        if key.chord == "alt+return":  # fullscreen
            return False
        if key.name in ("return", "space") and not (field and key.name == "space"):
            if not key.is_repeat and (run := form.buttons[max(0, self.focus - len(form.fields))].run):
                run()
        elif key.name in ("tab", "up", "down", "left", "right") and not key.is_repeat:
            backward = key.name in ("up", "left") or key.chord == "shift+tab"
            self._focus_on((self.focus + (-1 if backward else 1)) % (len(form.fields) + len(form.buttons)), 0)
        else:
            return False
        return True

    def _focus_on(self, index: int, step: int) -> None:
        self.focus = index
        if field := self._field:
            field.caret = None if step or field.numbers else len(field.value)
            step_field(field, step)

    def typed(self, text: str) -> None:
        if field := self.text_field:
            type_into(field, text.strip() if field.numbers else text)

    def mouse_down(self, position: Position, button: int) -> None:
        if not self.form.fields:  # a stray click must not lose what was typed
            self.dismiss()

    def draw(self, ui: Ui) -> None:
        self.form.draw(ui, self.focus, self._focus_on)


class Menu(Panel):
    dims = False

    def __init__(self, app: App, corner: Position, actions: Sequence[Action], rows: int = 16) -> None:
        super().__init__(app)
        self.corner, self.rows = corner, rows
        self.items = [self.closing(action) for action in actions]
        self.focus = next((index for index, action in enumerate(actions) if action.on), 0)

    def actions(self) -> list[Action]:
        return self.items + super().actions()

    def key_down(self, key: Key) -> bool:
        steps = {"up": -1, "down": 1, "tab": 1, "left": -self.rows, "right": self.rows}
        chosen = self.items[self.focus]
        if key.chord in steps:
            self.focus = (self.focus + steps[key.chord]) % len(self.items)
        elif key.chord in ("return", "space") and chosen.run and chosen.enabled and not key.is_repeat:
            chosen.run()
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        draw_menu(ui, self.corner, self.items, self.focus, self.rows)


class Help(Panel):
    def __init__(self, app: App, actions: Sequence[Action]) -> None:
        super().__init__(app)
        self.items = [
            self.closing(action) if action.run else action for action in actions if action.keys and action.label
        ]

    def actions(self) -> list[Action]:
        return [Action("Close", ("escape", "f1", "?", "return"), self.dismiss), *self.items]

    def draw(self, ui: Ui) -> None:
        draw_help(ui, self.items)


class Waiting(Dialog, Generic[T]):
    """Shown while a job runs that the user is waiting for. Putting it away cancels the job."""

    def __init__(self, app: App, title: str, task: Task[T], then: Callable[[T], object]) -> None:
        super().__init__(app, Form(title, buttons=[CANCEL]))
        self._task, self._then = task, then

    def update(self, seconds: float, deadline: float) -> bool:
        try:
            if not self._task.work(perf_counter() + 0.012):  # nothing else needs this frame
                return False
        except ClewError:
            self.dismiss()
            raise
        self.dismiss()
        self._then(self._task.result)  # type: ignore[arg-type]
        return True

    def mouse_down(self, position: Position, button: int) -> None:
        pass

    def closed(self) -> None:
        self._task.cancel()


def wait_for(app: App, title: str, job: Generator[None, None, T], then: Callable[[T], object]) -> None:
    """A job that is over at once shows no panel."""
    task = Task(job)
    if task.work(perf_counter() + 0.03):
        then(task.result)  # type: ignore[arg-type]
    else:
        app.show(Waiting(app, title, task, then))


def ask(app: App, title: str, text: str, *buttons: Action) -> None:
    app.show(Dialog(app, Form(title, text, buttons=buttons)))


def show_error(app: App, error: ClewError) -> None:
    text = str(error)
    app.show(Dialog(app, Form("That did not work", text, buttons=[Action("OK")], mono="\n" in text)))


def show_settings(app: App) -> None:
    fields = [
        Field(name.capitalize(), app.settings[name], choices, changed=partial(app.settings.__setitem__, name))
        for name, choices in CHOICES.items()
    ]
    app.show(Dialog(app, Form("Settings", fields=fields, buttons=[Action("Done")])))
