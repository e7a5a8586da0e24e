"""The list of lessons."""

from functools import partial

from pygame import Rect, Surface

from game.course.lessons import LESSONS, Lesson
from game.maze.directions import DELTAS
from game.runs.run import END, Run
from game.runs.shown_run import ShownRun
from game.screens.core.commands import move_commands
from game.screens.core.keys import ARROWS, Key
from game.screens.core.screen import Host, Screen
from game.screens.learn.opening import lesson_title, open_lesson
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.text import _, ngettext, pgettext
from game.view.board.board import scene_picture
from game.view.board.run_scene import run_scene
from game.view.chrome import draw_title, frame_layout
from game.view.painter import Painter, take
from game.view.panels import shelf
from game.view.widgets import Action, Hotspot, Ui, draw_message

COLUMNS = 4
ROWS = -(-len(LESSONS) // COLUMNS)


class CourseScreen(Screen):
    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self._pictures: list[Surface] = []
        self._look: object = None
        self.revealed()

    @property
    def window_title(self) -> str:
        return title_for(_("Learn the stack"))

    def _is_finished(self, lesson: Lesson) -> bool:
        return self.app.progress.parts_done(lesson.name) >= lesson.parts

    def revealed(self) -> None:
        self.app.progress.refresh()
        unfinished = (index for index, lesson in enumerate(LESSONS) if not self._is_finished(lesson))
        self.chosen = next(unfinished, len(LESSONS) - 1)

    def actions(self) -> list[Action]:
        return [
            Action("accept", _("Take the lesson"), ("return", "space"), self._open, in_bar=True),
            Action("choose_lesson", _("Choose a lesson"), key_caption=pgettext("key", "Arrows"), in_bar=True),
            *move_commands(self._move),
            back_action(self.app.leave),
        ]

    def _open(self, index: int | None = None) -> None:
        self.chosen = self.chosen if index is None else index
        open_lesson(self.app, self.chosen)

    def _move(self, direction: int) -> None:
        down, right = DELTAS[direction]
        self.chosen = max(0, min(self.chosen + right + down * COLUMNS, len(LESSONS) - 1))

    def key_down(self, key: Key) -> bool:
        if key.chord in ARROWS:
            self._move(ARROWS[key.chord])
        return key.chord in ARROWS

    def lay_out(self, painter: Painter) -> None:
        size = shelf.picture_rect(painter, _places(painter)[1][0]).size
        if self._look != (painter.theme, size):
            self._look = painter.theme, size
            self._pictures = [_picture(painter, lesson, size) for lesson in LESSONS]

    def draw(self, ui: Ui) -> None:
        painter, actions = ui.painter, self.actions()
        header, _body = draw_screen_frame(ui, self.app, actions)
        ui.buttons(header, [actions[0]._replace(on=True)], from_right=True)
        finished = sum(map(self._is_finished, LESSONS))
        tally = _("{count} of {total} finished", count=finished, total=len(LESSONS))
        draw_title(painter, header, _("Learn the stack"), tally)
        row, places = _places(painter)
        described = self.chosen
        for index, (lesson, place, picture) in enumerate(zip(LESSONS, places, self._pictures, strict=True)):
            is_pointed = ui.hotspot(Hotspot(place, partial(self._open, index)))
            described = index if is_pointed else described
            card = shelf.Card(lesson_title(index), self._detail(lesson), picture, has_stars=False)
            shelf.draw_level_card(
                ui, place, card, 0 if self._is_finished(lesson) else None, index == self.chosen, is_pointed
            )
        draw_message(painter, row, _(LESSONS[described].summary))

    def _detail(self, lesson: Lesson) -> str:
        done = self.app.progress.parts_done(lesson.name)
        if 0 < done < lesson.parts:
            return _("{count} of {total} finished", count=done, total=lesson.parts)
        return "" if done else ngettext("{count} part", "{count} parts", lesson.parts)


def _places(painter: Painter) -> tuple[Rect, list[Rect]]:
    """The rectangles of the summary and of each card."""
    body, gap = frame_layout(painter)[1], painter.px(shelf.GAP)
    row = take(body, "bottom", painter.px(44), painter.px(10))
    across, down = (body.w + gap) // COLUMNS, (body.h + gap) // ROWS
    corners = [(body.x + index % COLUMNS * across, body.y + index // COLUMNS * down) for index in range(len(LESSONS))]
    return row, [Rect(corner, (across - gap, down - gap)) for corner in corners]


def _picture(painter: Painter, lesson: Lesson, size: tuple[int, int]) -> Surface:
    theme, run = painter.theme, Run(lesson.picture)
    run.go(END)
    return scene_picture(theme, run_scene(ShownRun(run), theme, with_sides=False), size, theme.panel)
