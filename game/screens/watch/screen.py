"""Watching a solver."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.maze.level import Cell
from game.maze.rules import Rules
from game.play.progress import fingerprint
from game.runs.run import Run
from game.screens.core.choice import SolverChoice
from game.screens.core.keys import Key
from game.screens.core.requests import Play, Race, Takeover, Watch, Watched
from game.screens.core.screen import Host, Position, Screen
from game.screens.dialogs.panels import ask, cancel_button
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.level_source import LevelSource
from game.screens.parts.playback import Playback
from game.screens.parts.solver_run import SolverRun
from game.screens.parts.viewport import Viewport
from game.screens.watch.figures import Figures
from game.screens.watch.menus import SolverMenus
from game.screens.watch.running_to import RunningTo
from game.screens.watch.source_keys import PAGE_DOWN, PAGE_UP, source_actions
from game.screens.watch.view import Display
from game.screens.watch.view_switch import ViewSwitch
from game.solvers.storage.marks import NO_ROUTE, SOLVED
from game.text import _, pgettext
from game.view.art import marker_art
from game.view.board.run_scene import players_sheets, point_out, run_scene
from game.view.chrome import draw_title, title_width
from game.view.painter import take
from game.view.panels import container
from game.view.panels.assumptions import draw_assumptions, fits_under_board
from game.view.panels.inventory import draw_inventory
from game.view.panels.run_text import assumptions, caption, caption_height, run_stats
from game.view.panels.source import take_for_source
from game.view.widgets import Action, Ui, draw_message, draw_stats

if TYPE_CHECKING:
    from game.screens.watch.predicting import Predicting

GLIDES_UP_TO = 20  # steps a second
LINGER = 0.7  # seconds on each route that is found on the way to more


class WatchScreen(Screen):
    def __init__(self, app: Host, request: Watch) -> None:
        self.viewport = Viewport(app, on_click=self.clicked)
        super().__init__(app, self.viewport)
        self.source = LevelSource(app, request.opened, self._level_changed)
        self._solving = request.opened  # the level as it was when its maze last changed
        self._follow = request.follow
        self._has_player = request.handover is not None
        self._players_thread = request.handover.thread if request.handover else None
        self._rules: Callable[[], Rules] = partial(Rules, request.opened.level)
        if handover := request.handover:
            self._rules = partial(handover.rules.starting_at, handover.state)
            self.viewport.camera = handover.camera
        choice, speed = request.choice or SolverChoice(), request.speed or app.settings.speed
        self.playback = Playback([choice], self._rules, speed, self._rewound, app.settings.keep_speed)
        self.predicting: Predicting | None = None
        self._menus = SolverMenus(app, self.choose)
        self._takeover: Takeover | None = None
        self.views = ViewSwitch(app, self.playback)
        self._rewound()

    @property
    def solver_run(self) -> SolverRun:
        return self.playback.solver_runs[0]

    @property
    def run(self) -> Run:
        return self.solver_run.run

    @property
    def result(self) -> Watched:
        return Watched(self.solver_run.choice, self.viewport.camera, self._takeover)

    def closed(self) -> None:
        self.playback.close()

    def _level_changed(self) -> None:
        """Where a player stood means nothing in another maze, so the solver sets out from the start."""
        self._solving, self._rules = self.source.opened, partial(Rules, self.source.level)
        self._players_thread = None
        self.playback.reload(self.playback.choices, self._rules)

    def _adopt_programs_maze(self) -> None:
        """A save may change the maze that is written in a program."""
        plan = self.run.plan
        if plan.listing and plan.rules.level is not self.source.level:
            self._solving = self.source.opened._replace(level=plan.rules.level)
            self._rules = partial(Rules, plan.rules.level)
            self.source = LevelSource(self.app, self._solving, self._level_changed)

    def _rewound(self) -> None:
        self._adopt_programs_maze()
        self.figures = Figures(self.run.plan.rules)
        self._skipped = self._shown_step = self._shown_size = 0
        self._lingering = 0.0
        self.running_to = RunningTo(self.app, self.playback)
        self.views.follow_run()
        if self.predicting:
            self._start_predicting()

    @property
    def window_title(self) -> str:
        moves = self.solver_run.shown.moves if self.run.at_find else None
        return title_for(self.source.opened.title, moves, self.run.status == NO_ROUTE)

    def actions(self) -> list[Action]:
        is_many = self.run.plan.goal != "first"
        if self.predicting:
            stop = Action(
                "stop_predicting", _("Stop predicting"), ("p", "escape"), self._stop_predicting, on=True, in_bar=True
            )
            first = [*self.predicting.actions(), stop, *self.views.actions()]
        else:
            first = [
                *self.playback.actions(),
                *self.views.actions(),
                *self._paging_actions(is_many),
                Action("take_control", _("Take control (no stars)"), ("tab",), self.take_control, in_bar=True),
                Action(
                    "predict", _("Predict"), ("p",), self._start_predicting, enabled=not is_many, in_bar=not is_many
                ),
                *self.running_to.actions(),
                Action("export", _("Export"), ("x", "ctrl+s"), self._export, in_bar=True),
                Action("race", _("Race"), ("r",), self._race, in_bar=True),
            ]
        menus = self._menus.actions(self.solver_run)
        scrolling = [
            Action("scroll_up", _("Scroll the list up"), ("shift+up",), partial(self._scroll, -1), repeats=True),
            Action("scroll_down", _("Scroll the list down"), ("shift+down",), partial(self._scroll, 1), repeats=True),
        ]
        if assumptions(self.run.plan):
            menus.append(Action("notes", _("How Clew followed it"), ("i",), self._show_notes))
        return [
            *first,
            self.source.edit_action(),
            self.source.keep_action(),
            *menus,
            *scrolling,
            self.viewport.follow_action(),
            *self.viewport.actions(),
            back_action(self.app.leave),
        ]

    def _paging_actions(self, is_many: bool) -> list[Action]:
        """A student's program has one route, which leaves these keys free for its source."""
        if source := self.views.source:
            return source_actions(source, self.run)
        paging = partial(Action, enabled=is_many, repeats=True, in_bar=is_many)
        return [
            paging("previous_route", _("Route before"), PAGE_UP, partial(self._page, -1)),
            paging("next_route", _("Next route"), PAGE_DOWN, partial(self._page, 1)),
        ]

    def choose(self, choice: SolverChoice) -> None:
        self.predicting = self.predicting if choice.goal == "first" else None
        self.playback.reload([choice], self._rules)

    def _page(self, by: int) -> None:
        finds, step = self.run.finds, min(self.run.target, self.run.known)
        index = bisect_right(finds, step) if by > 0 else bisect_left(finds, step) - 1
        if 0 <= index < len(finds):
            self.playback.seek(finds[index])

    def take_control(self) -> None:
        if self._has_player or not self._has_kept_game:
            self._hand_to_player()
            return
        text = _("You have a game of this level in progress. Taking control here replaces it.")
        replace_it = Action("replace", pgettext("a game in progress", "Replace"), run=self._hand_to_player)
        ask(self.app, _("Take control"), text, replace_it, cancel_button())

    @property
    def _has_kept_game(self) -> bool:
        games = self.app.progress.games
        return not self._solving.is_trial and bool(games.get(fingerprint(self._solving.level)).directions)

    def _hand_to_player(self) -> None:
        self._takeover = Takeover(self._solving, self.run.search)
        if self._has_player:
            self.app.back()
        else:
            self.app.go(Play(self._solving, self.solver_run.choice, self._takeover), replace=True)

    def _race(self) -> None:
        from game.screens.dialogs.race_setup import ask_for_racers

        first = self.solver_run.choice._replace(goal="first")
        ask_for_racers(
            self.app, [first], lambda choices: self.app.go(Race(self.source.opened, choices)), self.source.level.moves
        )

    def _export(self) -> None:
        from game.screens.watch.exporting import ask_to_export  # slow to import, and seldom needed

        self.playback.seek(self.playback.step)
        ask_to_export(self.app, self.source.opened.title, self.run.plan, self.playback.step)

    def _start_predicting(self) -> None:
        from game.screens.watch.predicting import Predicting  # not needed at launch

        self.running_to.stop()
        self.predicting = Predicting(self.app, self.playback, self.run)

    def _stop_predicting(self) -> None:
        self.predicting = None

    def key_down(self, key: Key) -> bool:
        if self.running_to.is_looking and key.name in ("space", "escape"):
            self.running_to.stop()
            return True
        return self.predicting.key_down(key) if self.predicting else self.playback.key_down(key)

    def key_up(self, key: Key) -> None:
        if self.predicting:
            self.predicting.key_up(key)

    def let_go(self) -> None:
        super().let_go()
        if self.predicting:
            self.predicting.steering.let_go()

    def clicked(self, cell: Cell) -> None:
        if self.predicting:
            self.predicting.clicked(cell)
        else:
            self.running_to.to_cell(cell)

    def wheel(self, position: Position, amount: float) -> None:
        if self.views.source and self.app.layout.place("source").collidepoint(position):
            self.views.source.scroll(self.run, -round(3 * amount))
        elif self.app.layout.place("side_panel").collidepoint(position):
            self._scroll(-round(3 * amount))
        else:
            super().wheel(position, amount)

    def _scroll(self, rows: int) -> None:
        most = self.run.search.size - 1
        self._skipped = max(0, min(self._skipped + rows, most if self.run.search.is_path else min(most, 500)))

    def _linger(self, due: int) -> int:
        """Limits the step that is due, so that playback at a low speed pauses briefly on each route found."""
        finds = self.run.finds
        if self.playback.speed > 120 or self.run.found == len(finds):
            return due
        return self.playback.step if self._lingering > 0 else min(due, finds[self.run.found])

    def update(self, seconds: float, deadline: float) -> bool:
        changed = bool(self.predicting and self.predicting.update(seconds))
        self._lingering -= seconds
        changed |= self.source.update(seconds) | self.playback.update(seconds, deadline, self._linger)
        if self._follow and self.solver_run.error:
            self.app.go(self._follow._replace(error=self.solver_run.error), replace=True)
            return True
        changed |= self.running_to.update(deadline) | self.views.update(deadline)
        run = self.run
        if run.step != self._shown_step and not run.rewinding:
            is_smooth = abs(run.step - self._shown_step) == 1 and not (
                self.playback.is_playing and self.playback.speed > GLIDES_UP_TO
            )
            is_laying = (run.step > self._shown_step and run.search.last_was_push) or (
                run.step < self._shown_step and run.search.size > self._shown_size
            )
            self.figures.follow(run.search, is_laying, self.app.is_calm or not is_smooth)
            self._shown_step, self._shown_size, self._skipped = run.step, run.search.size, 0
            if self.views.source:
                self.views.source.come_back()
            self._lingering = LINGER if run.at_find else 0
            if run.at_end and (self.playback.is_playing or self.predicting):
                self.app.sound("win" if run.status == SOLVED else "fail")
        self.viewport.focus = [self.figures.ball.place]
        return self.figures.update(seconds) | self.viewport.update(seconds, self.playback.hopping) | changed

    def draw(self, ui: Ui) -> None:
        painter, solver_run, run = ui.painter, self.solver_run, self.run
        header, body = draw_screen_frame(ui, self.app, self.actions())
        progress, size = run_stats(solver_run.shown)
        if self.predicting:
            progress = _("score"), f"{self.predicting.quiz.right}/{self.predicting.quiz.asked}"
        draw_stats(painter, header, [progress, size])
        self._menus.draw(ui, header, solver_run, title_width(painter, self.source.opened.title))
        draw_title(painter, header, self.source.opened.title)
        if not self.predicting:
            self.playback.draw(ui, take(body, "bottom", painter.px(42), painter.px(6)))
        row = take(body, "bottom", caption_height(painter, run.plan), painter.px(8))
        scene = run_scene(solver_run.shown, painter.theme, with_sides=not self.predicting)
        draw_inventory(painter, row, run.plan.rules, scene.held)
        draw_message(painter, row, *self._caption())
        panel = self._draw_program_and_take_panel(ui, body)
        ui.layout.places["side_panel"], ui.notice_room = panel.copy(), body.copy()
        self.figures.add_to(scene, run.search.is_path)
        if self._players_thread:
            scene.sheets[:0] = players_sheets(painter.theme, self._players_thread)
        display = Display(ui, panel.copy(), self.viewport.boards[0], scene, self._skipped, bool(self.predicting))
        pointed = self.views.view.draw_panel(display)
        self.views.draw_button(ui, display.panel)
        if pointed is not None:
            point_out(solver_run.run.search, scene, painter.theme, pointed)
        if self.predicting and (wrong := self.predicting.wrong) and wrong[1] and wrong[1] in scene.level:
            scene.markers.append((wrong[1], marker_art(painter.theme, "fault")))
        self.viewport.draw(ui, body, scene)
        self.views.view.draw_over_board(display)
        self.source.draw_error(ui)

    def _draw_program_and_take_panel(self, ui: Ui, body: Rect) -> Rect:
        """Draws the source and the notes of a program that is followed. What is left of `body` is for the board."""
        painter, source, level = ui.painter, self.views.source, self.run.plan.rules.level

        def take_sides(board: Rect) -> tuple[Rect, Rect | None]:
            if source:
                return take_for_source(painter, board, level)
            return container.take_side(painter, board, level, self.views.view.is_greedy), None

        notes, board = assumptions(self.run.plan), body.copy()
        take_sides(board)
        is_under_board = bool(notes) and fits_under_board(painter, board, level, notes)
        if notes and not is_under_board:
            ui.layout.places["notes"] = draw_assumptions(ui, body, notes, self._show_notes, as_strip=True)
        panel, source_place = take_sides(body)
        if is_under_board:
            ui.layout.places["notes"] = draw_assumptions(ui, body, notes, self._show_notes, as_strip=False)
        if source and source_place:
            ui.layout.places["source"] = source_place
            source.draw(painter, source_place, self.run)
        return panel

    def _show_notes(self) -> None:
        ask(self.app, _("How Clew followed it"), "\n".join(assumptions(self.run.plan)), Action("ok", _("OK")))

    def _caption(self) -> tuple[str, str]:
        solver_run = self.solver_run
        text, tone = caption(solver_run.shown, tells_total=self.playback.timeline.has_shown_end)
        if not solver_run.is_ready:
            return text, ""
        if self.running_to.is_looking:
            return _("Looking for that step. Space stops."), ""
        if self.run.target - self.playback.step > 10**6 and not self.run.at_end:
            return _("Working towards that step. Space stops here."), ""
        return self.predicting.caption(text, tone) if self.predicting else (text, tone)
