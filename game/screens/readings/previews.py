"""Each reading's picture, with its best route. They are made a little at a time, and only for the page in view."""

from collections.abc import Generator, Iterator, Sequence
from itertools import islice

from pygame import Surface

from game.base.task import Task
from game.maze.level import Level
from game.maze.problems import find_problems
from game.maze.rules import Rules
from game.maze.tiles import EXIT, START
from game.runs.answer import best_route, thread_along
from game.screens.core.opened_level import has_ends
from game.solvers.storage.marks import NO_ROUTE
from game.text import _, language, ngettext
from game.view.art import scaled
from game.view.board.board import MOST_PINS, scene_picture
from game.view.board.scene import Scene, thread_sheets
from game.view.board.tile_art import tile_art
from game.view.panels.readings import Preview
from game.view.theme import Theme

END_SIZE = 26  # pixels


class Previews:
    def __init__(self, levels: Sequence[Level]) -> None:
        self._levels = levels
        self._wanted: tuple[Theme, tuple[int, int], range, str] | None = None
        self._task: Task[None] | None = None
        self.made: dict[int, Preview] = {}

    def want(self, theme: Theme, size: tuple[int, int], page: range) -> None:
        if (theme, size, page, language()) != self._wanted:
            self._wanted, self.made = (theme, size, page, language()), {}
            self._task = Task(self._make(theme, size, page))

    @property
    def is_done(self) -> bool:
        return bool(self._task and self._task.done)

    def work(self, deadline: float) -> bool:
        """True if there is something new to draw."""
        before = dict(self.made)
        if self._task:
            self._task.work(deadline)
        return self.made != before

    def _make(self, theme: Theme, size: tuple[int, int], page: range) -> Generator[None, None, None]:
        """Draws all the mazes before it looks for routes, so that a slow search delays no picture."""
        for index in page:
            level = self._levels[index]
            yield from level.prepare()
            verdict = _("Looking for a route…") if has_ends(level) else _("Needs its ends")
            self.made[index] = Preview(_picture(theme, Scene(level), size), verdict)
            yield
        for index in page:
            if has_ends(self._levels[index]):
                yield from self._add_route(index, theme, size)

    def _add_route(self, index: int, theme: Theme, size: tuple[int, int]) -> Iterator[None]:
        level, plain = self._levels[index], self.made[index].picture
        if problems := find_problems(level):
            self.made[index] = Preview(plain, _("No route") if problems[0].is_no_route else _("Not finished"), "bad")
            return
        rules = Rules(level)
        answer = yield from best_route(rules)
        if answer.route:
            thread = yield from thread_along(rules, answer.route)
            scene = Scene(level, sheets=thread_sheets(theme, thread), rules=rules, outline=thread.spots)
            verdict = ngettext("Solved in {count:,} move", "Solved in {count:,} moves", len(answer.route) - 1)
            self.made[index] = Preview(_picture(theme, scene, size), verdict, "good")
        elif answer.status == NO_ROUTE:
            self.made[index] = Preview(plain, _("No route"), "bad")
        else:
            self.made[index] = Preview(plain, _("Too large to solve"))


def _picture(theme: Theme, scene: Scene, size: tuple[int, int]) -> Surface:
    """Where cells are small, the start and exits are enlarged, because readings may differ only in those."""
    level = scene.level
    cell = min(size[0] / level.cols, size[1] / level.rows)
    growth = min(2, max(1, END_SIZE / cell)) if cell >= 6 else 1  # below that, the board enlarges them itself
    for tile in (START, EXIT):
        scene.markers += [(end, scaled(tile_art(theme, tile), growth)) for end in islice(level.find(tile), MOST_PINS)]
    return scene_picture(theme, scene, size, theme.panel)
