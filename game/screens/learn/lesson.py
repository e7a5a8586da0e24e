"""A lesson, one exercise after another."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.course.choosing import BugHunt, Choosing, Question
from game.course.lessons import LESSONS
from game.course.stepping import Stepping
from game.maze.directions import DELTAS
from game.maze.initials import shown_order
from game.maze.level import Cell
from game.runs.reasons import has_queue
from game.runs.shown_run import ShownRun
from game.screens.core.commands import move_commands
from game.screens.core.keys import Key
from game.screens.core.requests import TakeLesson
from game.screens.core.screen import Host, Position, Screen
from game.screens.learn.opening import lesson_title, open_lesson
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.glide import Glide
from game.screens.parts.viewport import Viewport
from game.text import _, pgettext, qgettext
from game.view.art import marker_art
from game.view.board.run_scene import point_out, run_scene
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels import container, lesson
from game.view.widgets import Action, Ui, draw_stats


class LessonScreen(Screen):
    def __init__(self, app: Host, request: TakeLesson) -> None:
        self.viewport = Viewport(app, on_click=self._clicked)
        super().__init__(app, self.viewport)
        self.index, self.lesson = request.lesson, LESSONS[request.lesson]
        self._begin(self._parts_done % self.lesson.parts)

    @property
    def window_title(self) -> str:
        return title_for(lesson_title(self.index))

    @property
    def _parts_done(self) -> int:
        return min(self.app.progress.parts_done(self.lesson.name), self.lesson.parts)

    @property
    def _ball_cell(self) -> Cell:
        return self.exercise.plan.rules.cell(self.exercise.run.search.current)

    def _begin(self, part: int) -> None:
        self.part, self.exercise = part, self.lesson.exercises[part]()
        self._ball, self._is_laying = Glide(self._ball_cell), True

    def reword(self) -> None:
        self.exercise.accept(is_done=self.exercise.is_done)

    def actions(self) -> list[Action]:
        can_skip = self.part < min(self._parts_done, self.lesson.parts - 1)
        return [
            *self._exercise_actions(),
            Action("restart", _("Start again"), ("home", "ctrl+left"), partial(self._begin, self.part), in_bar=True),
            Action(
                "previous_part",
                _("Part before"),
                ("page up", "ctrl+up"),
                partial(self._begin, self.part - 1),
                enabled=self.part > 0,
            ),
            Action(
                "next_part",
                _("Next part"),
                ("page down", "ctrl+down"),
                partial(self._begin, self.part + 1),
                enabled=can_skip,
            ),
            *move_commands(self._move),
            back_action(self.app.leave),
        ]

    def _exercise_actions(self) -> list[Action]:
        exercise, enter = self.exercise, ("return", "space")
        if exercise.is_done:
            label = _("Next") if self.part + 1 < self.lesson.parts else _("Next lesson")
            return [Action("accept", label, enter, self._go_on, in_bar=True)]
        if isinstance(exercise, Choosing):
            label = _("Wrong step") if isinstance(exercise, BugHunt) else _("Answer")
            return [
                Action("choose", _("Choose"), key_caption=pgettext("key", "Arrows"), in_bar=True),
                Action("accept", label, enter, partial(self._act, exercise.choose), in_bar=True),
            ]
        if isinstance(exercise, Stepping) and exercise.has_pop:
            pop, is_queue = partial(self._act, partial(exercise.step, False)), has_queue(exercise.run.search)
            return [
                Action("push", qgettext(is_queue, "Push"), key_caption=pgettext("key", "Arrows"), in_bar=True),
                Action("pop", qgettext(is_queue, "Pop"), ("backspace", "delete", "x"), pop, in_bar=True),
            ]
        return [Action("walk", _("Walk"), key_caption=pgettext("key", "Arrows"), in_bar=True)]

    def _go_on(self) -> None:
        if self.part + 1 < self.lesson.parts:
            self._begin(self.part + 1)
        else:
            open_lesson(self.app, self.index + 1, replace=True)

    def _act(self, action: Callable[[], object]) -> None:
        exercise = self.exercise
        if exercise.is_done:
            return
        size = exercise.run.search.size
        action()
        search = exercise.run.search
        self._is_laying = search.size > size
        self._ball.head_for(self._ball_cell, self.app.is_calm or not search.is_path)
        if exercise.is_done:
            self.app.progress.finish_parts(self.lesson.name, self.part + 1)
        step_sound = "step" if search.size >= size else "rewind"
        self.app.sound("win" if exercise.is_done else "fail" if exercise.is_wrong else step_sound)

    def _move(self, direction: int) -> None:
        exercise = self.exercise
        if isinstance(exercise, Stepping):
            self._act(partial(exercise.move, direction))
        elif isinstance(exercise, Choosing):
            self._act(partial(exercise.focus_on, exercise.focus + sum(DELTAS[direction])))

    def key_down(self, key: Key) -> bool:
        """Holding a key does not repeat a step, because the learner should think about each one."""
        if key.chord != key.name or key.direction is None:
            return False
        if not key.is_repeat or isinstance(self.exercise, BugHunt):
            self._move(key.direction)
        return True

    def _clicked(self, cell: Cell) -> None:
        if isinstance(self.exercise, Stepping) and cell in self.exercise.plan.rules.level:
            self._act(partial(self.exercise.point_at, cell))

    def _pick(self, exercise: Choosing, index: int) -> None:
        """A click on a step only shows it."""
        self._act(partial(exercise.focus_on, index) if isinstance(exercise, BugHunt) else partial(exercise.pick, index))

    def wheel(self, position: Position, amount: float) -> None:
        """Does not zoom, because the mazes are small and always wholly in view."""

    def update(self, seconds: float, deadline: float) -> bool:
        return self._ball.update(seconds) | self.viewport.update(seconds)

    def draw(self, ui: Ui) -> None:
        painter, exercise = ui.painter, self.exercise
        header, body = draw_screen_frame(ui, self.app, self.actions())
        lesson.draw_parts(ui, header, self.lesson.parts, self._parts_done, self.part, self._begin)
        if exercise.has_order:
            draw_stats(painter, header, [(_("order"), shown_order(exercise.plan.order))])
        draw_title(painter, header, lesson_title(self.index))
        lesson.draw_task(ui, body, exercise.task, exercise.is_done)
        row = take(body, "bottom", painter.px(lesson.REMARK_HEIGHT), painter.px(8))
        buttons = [each._replace(on=each.name == "accept") for each in self._exercise_actions() if each.run]
        lesson.take_buttons(ui, row, buttons if exercise.is_done or not isinstance(exercise, Question) else [])
        lesson.draw_remark(painter, row, *self._remark(ui))
        if isinstance(exercise, Question):
            row = take(body, "bottom", painter.px(lesson.ANSWERS_HEIGHT), painter.px(8))
            lesson.draw_answers(ui, row, exercise, exercise.is_code, partial(self._pick, exercise))
        elif isinstance(exercise, BugHunt):
            column = take(body, "left", painter.px(lesson.STEPS_WIDTH), painter.px(8))
            lesson.draw_steps(ui, column, exercise, partial(self._pick, exercise))
        self._draw_run(ui, body)

    def _draw_run(self, ui: Ui, body: Rect) -> None:
        painter, exercise = ui.painter, self.exercise
        shown = ShownRun(exercise.run)
        scene = run_scene(shown, painter.theme, with_sides=False)
        panel = take(body, "right", container.usual_width(painter, body), painter.px(10))
        draw_panel = container.draw_side_panel if exercise.shows_code else container.draw_container
        pointed = draw_panel(ui, panel, exercise.run, hide_sides=True)
        search = exercise.run.search
        if scene.agent and self._ball.is_moving:
            self._ball.add_to(scene, self._is_laying)
        if pointed is not None:
            point_out(search, scene, painter.theme, pointed)
        if exercise.fault and exercise.fault in scene.level:
            scene.markers.append((exercise.fault, marker_art(painter.theme, "fault")))
        self.viewport.draw(ui, body, scene)

    def _remark(self, ui: Ui) -> tuple[str, str]:
        """The text, and its tone."""
        exercise = self.exercise
        if exercise.is_done:
            return exercise.moral, "good"
        return exercise.remark or self._controls(ui), "bad" if exercise.is_wrong else ""

    def _controls(self, ui: Ui) -> str:
        exercise, key = self.exercise, ui.key_text(self._exercise_actions()[-1])
        if isinstance(exercise, Question):
            return _("Click an answer, or choose one with the arrows and press {key}.", key=key)
        if isinstance(exercise, BugHunt):
            return _(
                "The arrows, or a click in the list, show each step. On the first wrong one, press {key}.", key=key
            )
        if isinstance(exercise, Stepping) and exercise.has_pop:
            return qgettext(
                has_queue(exercise.run.search),
                "To push a cell, press an arrow or click the cell. To pop, press {key}.",
                key=key,
            )
        return _("To walk, press an arrow or click the next cell.")
