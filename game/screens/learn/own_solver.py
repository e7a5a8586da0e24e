"""The last lesson: the learner's own solver, run again each time that it is saved."""

from collections.abc import Generator
from functools import partial
from time import perf_counter

import pygame

from game.base import desktop
from game.base.errors import ClewError
from game.base.files import file_stamp
from game.base.task import Task, in_thread
from game.course.lessons import LESSONS
from game.course.own_solver import OwnSolver
from game.course.starter import PURPOSES
from game.judge.verdict import Verdict
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.screens.core.choice import SolverChoice, StudentSolver
from game.screens.core.requests import WriteSolver
from game.screens.core.screen import HURRY, Host, Position, Screen
from game.screens.learn.opening import lesson_title
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.playback import Playback
from game.screens.parts.reloading import FileWatch
from game.screens.parts.viewport import Viewport
from game.text import _
from game.view.board.run_scene import point_out, run_scene
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels import container, lesson
from game.view.panels.run_text import caption
from game.view.widgets import Action, Ui, named

LAST = len(LESSONS) - 1


class OwnSolverScreen(Screen):
    def __init__(self, app: Host, request: WriteSolver) -> None:
        self.viewport = Viewport(app)
        super().__init__(app, self.viewport)
        self.solver = OwnSolver(app.home, request.language)
        self._public_source = desktop.public_path(self.solver.source)
        self._watch = FileWatch(str(self.solver.source), file_stamp(self.solver.source))
        self._checking: Task[list[Verdict]] | None = Task(self._check())
        self._is_untouched, self._trouble = False, ""
        self.verdicts: list[Verdict] = []
        self.shown = 0  # which level
        self.playback = Playback([self._choice()], self._rules, None)

    @property
    def window_title(self) -> str:
        return title_for(lesson_title(LAST))

    @property
    def has_passed(self) -> bool:
        return bool(self.verdicts) and self.verdicts[-1].grade == "pass"

    def _rules(self) -> Rules:
        return Rules(list(self.solver.levels.values())[self.shown])

    def _choice(self) -> SolverChoice:
        """A solver that replays the steps from the last check."""
        verdict = self.verdicts[self.shown] if self.verdicts else None

        def judge(plan: Plan) -> Generator[None, None, Verdict]:
            yield
            return verdict or Verdict("error", "", None, 0, Plan(plan.rules, tape=b""))

        return SolverChoice(student=StudentSolver(self.solver.source.name, None, judge))

    def _show(self, index: int) -> None:
        self.shown = index % max(1, len(self.verdicts))
        self.playback.reload([self._choice()], self._rules)

    def _check(self) -> Generator[None, None, list[Verdict]]:
        try:
            is_untouched = self.solver.is_untouched()
            verdicts = yield from self.solver.check()
        except ClewError as error:
            self._is_untouched, self._trouble = False, str(error)
            return []
        # Set only now, because the old verdicts are shown until the check ends.
        self._is_untouched, self._trouble = is_untouched, ""
        return verdicts

    def _run_again(self) -> None:
        self.closed()
        self._checking = Task(self._check())

    def reword(self) -> None:
        self.solver = OwnSolver(self.app.home, self.solver.language)
        self._run_again()

    def closed(self) -> None:
        if self._checking:
            self._checking.cancel()

    def actions(self) -> list[Action]:
        return [
            Action("show_folder", _("Open the folder"), ("o",), self._show_folder, in_bar=True),
            Action("copy_path", _("Copy the path"), ("c", "ctrl+c"), self._copy_path, in_bar=True),
            Action(
                "next_page", _("Next level"), ("tab", "page down"), partial(self._show, self.shown + 1), in_bar=True
            ),
            Action("previous_page", _("Level before"), ("shift+tab", "page up"), partial(self._show, self.shown - 1)),
            *self.playback.actions(),
            Action("run_again", _("Run again"), ("r", "f5"), self._run_again, in_bar=True),
            back_action(self.app.leave),
        ]

    def _show_folder(self) -> None:
        def report(has_opened: bool) -> None:
            if not has_opened:
                self.app.tell(_("Clew found no program to show the folder. Copy the path instead."))

        self.app.start(in_thread(lambda: desktop.open_on_desktop(self.solver.folder)), report)

    def _copy_path(self) -> None:
        pygame.scrap.put_text(self._public_source)
        self.app.tell(_("The path is copied. Paste it into your editor's Open window."))

    def wheel(self, position: Position, amount: float) -> None:
        """Does not zoom, because the mazes are small and always wholly in view."""

    def update(self, seconds: float, deadline: float) -> bool:
        changed = self._watch.has_changed(seconds)
        if changed:
            self._run_again()
        if self._checking and self._checking.work(perf_counter() + HURRY):
            self.verdicts, self._checking, changed = self._checking.result or [], None, True
            self._show(0 if self.has_passed else -1)
            if self.has_passed:
                self.app.progress.finish_parts(LESSONS[LAST].name, 1)
                self.app.sound("win")
        return self.playback.update(seconds, deadline) | self.viewport.update(seconds) | changed

    def draw(self, ui: Ui) -> None:
        painter, actions, solver_run = ui.painter, self.actions(), self.playback.solver_runs[0]
        header, body = draw_screen_frame(ui, self.app, actions)
        ui.buttons(header, named(actions, "show_folder", "copy_path"), from_right=True)
        draw_title(painter, header, lesson_title(LAST))
        lesson.draw_task(ui, body, self._task())
        titles = [level.title for level in self.solver.levels.values()]
        passes = [verdict.grade == "pass" for verdict in self.verdicts if not self._is_untouched]
        lesson.draw_checks(ui, take(body, "top", painter.px(30), painter.px(8)), titles, passes, self.shown, self._show)
        self.playback.draw(ui, take(body, "bottom", painter.px(42), painter.px(6)))
        lesson.draw_remark(painter, take(body, "bottom", painter.px(64), painter.px(8)), *self._remark())
        panel = take(body, "right", container.usual_width(painter, body), painter.px(10))
        scene = run_scene(solver_run.shown, painter.theme)
        if (pointed := container.draw_container(ui, panel, solver_run.run)) is not None:
            point_out(solver_run.run.search, scene, painter.theme, pointed)
        self.viewport.draw(ui, body, scene)

    def _task(self) -> str:
        if self.has_passed:
            return _(
                "Your solver passes every level, and the course is finished. Well done! "
                "To try it on other mazes, see README.md in its folder."
            )
        if self.verdicts and not self._is_untouched:
            purpose = _(list(PURPOSES.values())[len(self.verdicts) - 1])
            first = _("Change your solver, and save it again. To pass this level, {purpose}.", purpose=purpose)
        else:
            first = _("Open this file in a text editor, do its steps 1 to 4, and save it. Keep this window open.")
        return f"{first}\n{self._public_source}"

    def _remark(self) -> tuple[str, str]:
        """The text, and its tone."""
        solver_run = self.playback.solver_runs[0]
        if self._checking or not solver_run.is_ready:
            return _("Running {name}…", name=self.solver.source.name), ""
        if self._trouble:
            return self._trouble, "bad"
        if self._is_untouched and self.verdicts[0].steps:  # with no steps, it could not be started
            return _(
                "So far your solver only pushes the start. The rest of its loop is for you to write, "
                "and the comments in the file say how. Clew runs it each time that you save."
            ), ""
        text, tone = caption(solver_run.shown)
        return text, "good" if tone and self.verdicts[self.shown].grade == "pass" else tone
