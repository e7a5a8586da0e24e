"""Panels that ask or tell something."""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import partial
from time import perf_counter
from typing import Generic, TypeVar

from game.base.errors import ClewError
from game.base.task import Task
from game.maze.directions import DELTAS, DOWN, LEFT, RIGHT, UP
from game.screens.core.commands import command, move_commands
from game.screens.core.keys import ARROWS, Key
from game.screens.core.screen import Host, Position, Screen
from game.screens.dialogs.fields import edit_field, step_field, type_into
from game.text import _
from game.view.panels.dialogs import DialogForm, Field, draw_help, draw_menu, help_shape
from game.view.widgets import Action, Ui

T = TypeVar("T")


def cancel_button() -> Action:
    return Action("cancel", _("Cancel"))


class Panel(Screen):
    """A screen that lies over another. Esc, or a click outside it, closes it."""

    def dismiss(self) -> None:
        self.app.dismiss(self)

    def closing(self, action: Action) -> Action:
        """A copy of the action that closes the panel before it runs."""

        def run() -> None:
            self.dismiss()
            if action.run:
                action.run()

        return action._replace(run=run)

    def actions(self) -> list[Action]:
        return [Action("back", _("Close"), ("escape",), self.dismiss)]

    def mouse_down(self, position: Position, button: int) -> None:
        self.dismiss()


class Dialog(Panel):
    """The first button is the default. If a form's button raises a ClewError, the form stays and shows it."""

    def __init__(self, app: Host, form: DialogForm) -> None:
        super().__init__(app)
        self.focus = 0
        buttons = [
            button._replace(run=partial(self._press, button), on=not index) for index, button in enumerate(form.buttons)
        ]
        self.form = form._replace(buttons=buttons)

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
            self.form = self.form._replace(error=str(error))
            self.app.show(self)

    def actions(self) -> list[Action]:
        return [*self.form.buttons, *super().actions(), command("accept", self._accept), *move_commands(self._move)]

    def _accept(self) -> None:
        if run := self.form.buttons[max(0, self.focus - len(self.form.fields))].run:
            run()

    def _move(self, direction: int) -> None:
        """Left and right change a field that has choices or numbers. Otherwise the focus moves."""
        by, field = -1 if direction in (UP, LEFT) else 1, self._field
        if field and (field.choices or field.numbers) and direction in (LEFT, RIGHT):
            step_field(field, by)
        else:
            self._focus_on((self.focus + by) % (len(self.form.fields) + len(self.form.buttons)), 0)

    def key_down(self, key: Key) -> bool:
        field = self._field
        if field and edit_field(field, key):
            return True
        if key.chord == "alt+return":  # fullscreen
            return False
        if key.name in ("return", "space") and not (field and key.name == "space"):
            if not key.is_repeat:
                self._accept()
        elif (key.name == "tab" or key.name in ARROWS) and not key.is_repeat:
            self._move(UP if key.chord == "shift+tab" else ARROWS.get(key.name, DOWN))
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

    def __init__(self, app: Host, corner: Position, actions: Sequence[Action], rows: int = 16) -> None:
        super().__init__(app)
        self.corner, self.rows = corner, rows
        self.items = [self.closing(action) for action in actions]
        self.focus = next((index for index, action in enumerate(actions) if action.on), 0)

    def actions(self) -> list[Action]:
        return [*self.items, *super().actions(), command("accept", self._accept), *move_commands(self._move)]

    def _accept(self) -> None:
        chosen = self.items[self.focus]
        if chosen.run and chosen.enabled:
            chosen.run()

    def _move(self, direction: int) -> None:
        down, right = DELTAS[direction]
        self.focus = (self.focus + down + right * self.rows) % len(self.items)

    def key_down(self, key: Key) -> bool:
        if key.chord == "tab" or key.chord in ARROWS:
            self._move(ARROWS.get(key.chord, DOWN))
        elif key.chord in ("return", "space") and not key.is_repeat:
            self._accept()
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        draw_menu(ui, self.corner, self.items, self.focus, self.rows)


class ActionMenu(Menu):
    """The gamepad's form of the help: a menu of everything that the screen can do."""

    dims = True

    def __init__(self, app: Host, actions: Sequence[Action], buttons: Mapping[str, str]) -> None:
        """`buttons` has the gamepad button of each action outside this menu."""
        actions = [action for action in actions if action.run and action.label and action.key_text]
        super().__init__(app, (0, 0), actions, help_shape(len(actions))[1])
        self.focus, self._buttons = 0, buttons

    def actions(self) -> list[Action]:
        close = [Action("back", _("Close"), ("escape",), self.dismiss), command("help", self.dismiss)]
        return [*close, command("accept", self._accept), *move_commands(self._move)]

    def draw(self, ui: Ui) -> None:
        if ui.pad is not None:
            ui.pad = self._buttons
        draw_help(ui, self.items, self.focus)


class Help(Panel):
    def __init__(self, app: Host, actions: Sequence[Action]) -> None:
        super().__init__(app)
        self.items = [
            self.closing(action) if action.run else action for action in actions if action.key_text and action.label
        ]

    def actions(self) -> list[Action]:
        close = Action("back", _("Close"), ("escape", "f1", "?", "return"), self.dismiss)
        return [close, command("accept", self.dismiss), *self.items]

    def draw(self, ui: Ui) -> None:
        draw_help(ui, self.items)


class WaitDialog(Dialog, Generic[T]):
    """Shown while a job runs that the user is waiting for. Closing the dialog cancels the job."""

    def __init__(self, app: Host, title: str, task: Task[T], then: Callable[[T], object]) -> None:
        super().__init__(app, DialogForm(title, buttons=[cancel_button()]))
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


def wait_for(app: Host, title: str, job: Generator[None, None, T], then: Callable[[T], object]) -> None:
    """Runs the job behind a dialog, and passes its result to `then`. A job that ends at once shows no dialog."""
    task = Task(job)
    if task.work(perf_counter() + 0.03):
        then(task.result)  # type: ignore[arg-type]
    else:
        app.show(WaitDialog(app, title, task, then))


def ask(app: Host, title: str, text: str, *buttons: Action) -> None:
    app.show(Dialog(app, DialogForm(title, text, buttons=buttons)))


def show_error(app: Host, error: ClewError) -> None:
    text = str(error)
    app.show(Dialog(app, DialogForm(_("That did not work"), text, buttons=[Action("ok", _("OK"))], mono="\n" in text)))
