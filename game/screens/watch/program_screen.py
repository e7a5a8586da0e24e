"""Shows a program's source while it is built and run. The watch screen takes its place once there are steps."""

import os
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

from pygame import Rect

from game.base.errors import ClewError
from game.base.task import Task
from game.follow.follow import Followed, Unfollowed
from game.follow.inputs import reads_input
from game.judge.verdict import Verdict
from game.runs.listing import Listing
from game.runs.plan import Plan
from game.screens.core.choice import SolverChoice, StudentSolver
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.requests import Follow, Watch
from game.screens.core.screen import Host, Position, Screen
from game.screens.core.whole_program import WholeProgram
from game.screens.dialogs.browser import Browser
from game.screens.dialogs.panels import cancel_button
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.reloading import POLL, FilesWatch
from game.screens.watch.source_keys import source_actions
from game.text import N_, _
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels.program_status import draw_failure, draw_working
from game.view.panels.source import SourcePanel
from game.view.widgets import Action, Ui, named

WORK = 0.03  # seconds of a frame. The user is waiting, so the work matters more than a smooth picture
STAGES = {
    "building": N_("Building {name}…"),
    "running": N_("Running {name}…"),
    "asking": N_("Answer it in the terminal"),
    "reading": N_("Finding its search…"),
}


class ProgramScreen(Screen):
    def __init__(self, app: Host, request: Follow) -> None:
        super().__init__(app)
        self._request = request._replace(error=None)
        self.name = os.path.basename(self.program.path)
        self._task: Task[Followed] | None = None
        self._begin()
        if request.error:
            self._fail(request.error)

    @property
    def program(self) -> WholeProgram:
        return self._request.program

    def _begin(self) -> None:
        self.closed()
        self.error: ClewError | None = None
        self._wants_input = False
        self._seconds, self._stage = 0.0, "building"
        self._watch = FilesWatch(self.program.paths())
        self._task = Task(self.program.follow(partial(setattr, self, "_stage")))
        try:
            self._source_panel = SourcePanel(self.program.listing())
        except (ClewError, OSError):  # The run says what is wrong.
            self._source_panel = SourcePanel(Listing(self.name, ("",), ()))

    def _fail(self, error: ClewError) -> None:
        self.closed()
        self.error = error
        if isinstance(error, Unfollowed):
            self._source_panel = SourcePanel(error.listing)
            self._wants_input = any(reads_input("\n".join(file.lines)) for file in error.listing.files)

    def closed(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    @property
    def window_title(self) -> str:
        return title_for(self.name)

    def actions(self) -> list[Action]:
        leave = back_action(self.app.leave)
        return [
            leave._replace(in_bar=True, label=leave.label if self.error else cancel_button().label),
            Action("run_again", _("Run it again"), ("r", "f5"), self._begin, in_bar=bool(self.error)),
            Action("choose_input", _("Choose its input…"), ("o",), self._choose_input, in_bar=self._wants_input),
            *source_actions(self._source_panel, None),
        ]

    def _choose_input(self) -> None:
        def run_with(path: Path) -> None:
            self._request = self._request._replace(program=replace(self.program, input_path=str(path)))
            self._begin()

        folder = Path(self.program.path).parent
        self.app.show(Browser(self.app, folder, run_with, title=_("A file for the program to read as its input")))

    def wheel(self, position: Position, amount: float) -> None:
        self._source_panel.scroll(None, -round(3 * amount))

    def update(self, seconds: float, deadline: float) -> bool:
        if self._watch.has_changed(seconds):
            self._begin()
            return True
        if not self._task:
            return False
        is_on_screen = self._seconds > 0
        self._seconds += seconds
        try:
            if is_on_screen and self._task.work(perf_counter() + WORK) and self._task.result:
                if self._watch.has_changed(POLL):  # The watch screen would miss a save that has only just happened.
                    self._begin()
                else:
                    self._watch_run(self._task.result.verdict)
        except ClewError as error:
            self._fail(error)
        return True

    def _watch_run(self, first: Verdict) -> None:
        request, waiting = self._request, [first]

        def judge(_plan: Plan) -> Generator[None, None, Verdict]:
            return waiting.pop() if waiting else (yield from request.program.follow()).verdict

        student = StudentSolver(self.name, self.program.path, judge, self.program.paths)
        opened, choice = (
            OpenedLevel(first.replay.rules.level),
            (request.choice or SolverChoice())._replace(student=student),
        )
        self.app.go(Watch(opened, choice, request.speed, follow=request), replace=True)

    def draw(self, ui: Ui) -> None:
        painter, actions = ui.painter, self.actions()
        header, body = draw_screen_frame(ui, self.app, actions)
        draw_title(painter, header, self.name)
        ui.layout.places["source"] = take(body, "right", body.w * 54 // 100, painter.px(10))
        self._source_panel.draw(painter, ui.layout.places["source"], None)
        if self.error:
            buttons = [action for action in named(actions, "run_again", "choose_input") if action.in_bar]
            _draw_error(ui, body, self.error, buttons)
        else:
            title, text = _(STAGES[self._stage], name=self.name), _("Clew works on a copy of the program's folder.")
            draw_working(painter, body, title, text, None if self.app.is_calm else self._seconds)


def _draw_error(ui: Ui, rect: Rect, error: ClewError, buttons: list[Action]) -> None:
    if isinstance(error, Unfollowed):
        reason = error.text[:1].upper() + error.text[1:]
        draw_failure(ui, rect, reason, error.printed, bool(error.listing.stop), buttons)
    else:
        draw_failure(ui, rect, str(error), "", False, buttons)
