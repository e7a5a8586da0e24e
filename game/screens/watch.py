"""Watching a solver."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.base.words import plural
from game.maze.directions import DELTAS, JUMP
from game.maze.level import Cell
from game.maze.rules import Rules
from game.play.quiz import Quiz
from game.runs.answer import route_of
from game.runs.run import Run
from game.screens.board_screen import Glide
from game.screens.entrant import Choice
from game.screens.keys import Key, Steering
from game.screens.play import PlayScreen
from game.screens.run_screen import RunScreen
from game.screens.screen import Position
from game.screens.solver_menus import SolverMenus
from game.screens.subject import Subject
from game.solvers.backtrack import Backtracker
from game.solvers.storage.marks import NO_ROUTE, RUNNING, SOLVED
from game.view import key_names
from game.view.board.art import marker_art
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels import container
from game.view.panels.inventory import draw_inventory
from game.view.panels.run_text import caption, run_stats
from game.view.widgets import Action, Ui, draw_message, draw_stats

if TYPE_CHECKING:
    from game.screens.app import App

GLIDES_UP_TO = 20  # steps a second
LINGER = 0.7  # seconds on each route that is found on the way to more


class WatchScreen(RunScreen):
    def __init__(
        self,
        app: App,
        subject: Subject,
        choice: Choice | None = None,
        speed: float | None = None,
        player: PlayScreen | None = None,
    ) -> None:
        """With a `player`, the solver sets out from where that one stands."""
        self.player = player
        self.quiz: Quiz | None = None
        self._menus = SolverMenus(app, self.choose)
        self._panel = Rect(0, 0, 0, 0)
        super().__init__(app, subject, [choice or Choice()], speed)
        if player:
            self.boards[0].camera = player.camera

    @property
    def run(self) -> Run:
        return self.entrants[0].run

    @property
    def _is_players_level(self) -> bool:
        return bool(self.player and self.player.subject.level is self.subject.level)

    def rules(self) -> Rules:
        return self.player.walk.rules_from_here() if self.player and self._is_players_level else super().rules()

    def rewind(self) -> None:
        super().rewind()
        self.glide = Glide(self.run.plan.rules.cell(self.run.plan.rules.start))
        self.steering = Steering(self.subject.level.moves == 8, repeats=False)
        self._skipped = self._shown_step = self._shown_size = 0
        self._lingering, self._is_laying = 0.0, True
        self._wrong: tuple[str, Cell | None] | None = None
        if self.quiz:
            self.quiz = None
            self._toggle_quiz()

    @property
    def result(self) -> int | str | None:
        if self.run.status == NO_ROUTE:
            return "no route"
        return self.entrants[0].shown.moves if self.run.at_find else None

    def actions(self) -> list[Action]:
        is_many = self.run.plan.goal != "first"
        if self.quiz:
            first = [
                Action("Push", ("Arrows",), in_bar=True),
                Action("Pop", ("backspace", "delete", "x"), partial(self.guess, False, None), in_bar=True),
                Action(
                    "Push the twin", ("space",), partial(self._guess_way, JUMP), in_bar=bool(self.run.plan.rules.twins)
                ),
                Action("Start again", ("home", "ctrl+left"), self.rewind, in_bar=True),
                Action("Stop predicting", ("p", "escape"), self._toggle_quiz, on=True, in_bar=True),
            ]
        else:
            first = [
                *self.clock_actions(),
                Action(
                    "Route before",
                    ("page up", "ctrl+up"),
                    partial(self._page, -1),
                    enabled=is_many,
                    repeats=True,
                    in_bar=is_many,
                ),
                Action(
                    "Next route",
                    ("page down", "ctrl+down"),
                    partial(self._page, 1),
                    enabled=is_many,
                    repeats=True,
                    in_bar=is_many,
                ),
                Action("Take control", ("tab",), self.take_control, in_bar=True),
                Action("Predict", ("p",), self._toggle_quiz, enabled=not is_many, in_bar=not is_many),
                Action("Export", ("x", "ctrl+s"), self._export, in_bar=True),
                Action("Race", ("r",), self._race, in_bar=True),
            ]
        menus = self._menus.actions(self.entrants[0])
        scrolling = [
            Action(f"Scroll the list {way}", (f"shift+{way}",), partial(self._scroll, by), repeats=True)
            for way, by in (("up", -1), ("down", 1))
        ]
        return [*first, self.edit_action(), *menus, *scrolling, self.follow_action(), *self.view_actions()]

    def choose(self, choice: Choice) -> None:
        self.choices = [choice]
        self.quiz = self.quiz if choice.goal == "first" else None
        if self.player:
            self.player.choice = choice
        self.level_changed()

    def _page(self, by: int) -> None:
        finds, step = self.run.finds, min(self.run.target, self.run.known)
        index = bisect_right(finds, step) if by > 0 else bisect_left(finds, step) - 1
        if 0 <= index < len(finds):
            self.seek(finds[index])

    def take_control(self) -> None:
        search = self.run.search
        if self.player and self._is_players_level:
            player = self.player
            self.app.pop()
        else:
            self.app.pop()
            player = PlayScreen(self.app, self.subject, self.choices[0])
            self.app.replace(player) if self.player else self.app.push(player)

        def walk_there() -> Generator[None, None, None]:
            yield from player.walk.take_over(search.rules, (yield from route_of(search)))

        if search.steps > 1:
            player.take_over(walk_there())

    def _race(self) -> None:
        from game.screens.race import set_up_race

        set_up_race(self.app, self.subject, [replace(self.choices[0], goal="first")])

    def _export(self) -> None:
        from game.screens.exporting import ask_to_export

        self.seek(self.step)
        ask_to_export(self.app, self.subject.title, self.run.plan, self.step)

    def _toggle_quiz(self) -> None:
        self.quiz, self._wrong = None if self.quiz else Quiz(), None
        if self.quiz:
            self.seek(1 if self.run.at_end else max(1, self.step))

    def guess(self, push: bool, cell: Cell | None) -> None:
        run = self.run
        run.go(run.target)
        if self.quiz and run.search.status == RUNNING and not run.at_end:
            reason = self.quiz.answer(run.search, push, cell)
            self._wrong = (reason, cell) if reason else None
            self.app.sound("fail" if reason else "step" if push else "rewind")
            if not reason:
                self.step_by(1)

    def _guess_way(self, direction: int) -> None:
        self.run.go(self.run.target)
        rules, current = self.run.search.rules, self.run.search.current
        row, col = rules.cell(current)
        if direction != JUMP:
            self.guess(True, (row + DELTAS[direction][0], col + DELTAS[direction][1]))
        elif twin := rules.twins.get(current % rules.area):
            self.guess(True, rules.cell(twin))

    def key_down(self, key: Key) -> bool:
        if not self.quiz:
            return super().key_down(key)
        is_push = key.chord == key.name and key.direction is not None
        for direction in self.steering.press(key) if is_push else self.steering.flush():
            self._guess_way(direction)
        return is_push

    def key_up(self, key: Key) -> None:
        for direction in self.steering.release(key):
            self._guess_way(direction)

    def let_go(self) -> None:
        super().let_go()
        self.steering.let_go()

    def clicked(self, cell: Cell) -> None:
        """A click on the top of the stack pops it."""
        search = self.run.search
        if self.quiz and cell in self.subject.level:
            is_pop = cell == search.rules.cell(search.current)
            self.guess(not is_pop, None if is_pop else cell)

    def wheel(self, position: Position, amount: float) -> None:
        if self._panel.collidepoint(position):
            self._scroll(-round(3 * amount))
        else:
            super().wheel(position, amount)

    def _scroll(self, rows: int) -> None:
        most = self.run.search.size - 1
        self._skipped = max(
            0, min(self._skipped + rows, most if isinstance(self.run.search, Backtracker) else min(most, 500))
        )

    def next_target(self, steps: int) -> int:
        """At a speed that can be followed, it stays a moment on each route that it finds."""
        finds, step = self.run.finds, self.step
        if self.speed > 120 or self.run.found == len(finds):
            return step + steps
        return step if self._lingering > 0 else min(step + steps, finds[self.run.found])

    def update(self, seconds: float, deadline: float) -> bool:
        guesses = self.steering.update(seconds)
        for direction in guesses:
            self._guess_way(direction)
        self._lingering -= seconds
        changed = super().update(seconds, deadline) or bool(guesses)
        run = self.run
        if run.step != self._shown_step and not run.rewinding:
            is_smooth = abs(run.step - self._shown_step) == 1 and not (self.is_playing and self.speed > GLIDES_UP_TO)
            self.glide.head_for(run.search.rules.cell(run.search.current), self.app.is_calm or not is_smooth)
            self._is_laying = (run.step > self._shown_step and run.search.last_was_push) or (
                run.step < self._shown_step and run.search.size > self._shown_size
            )
            self._shown_step, self._shown_size, self._skipped = run.step, run.search.size, 0
            self._lingering = LINGER if run.at_find else 0
            if run.at_end and (self.is_playing or self.quiz):
                self.app.sound("win" if run.status == SOLVED else "fail")
        self.focus = [self.glide.place]
        return self.glide.update(seconds) | self.update_view(seconds) | changed

    def draw(self, ui: Ui) -> None:
        painter, entrant, run = ui.painter, self.entrants[0], self.run
        header, body = self.draw_frame(ui)
        stats = run_stats(entrant.shown)
        draw_stats(
            painter, header, [("score", f"{self.quiz.right}/{self.quiz.asked}"), stats[1]] if self.quiz else stats
        )
        self._menus.draw(ui, header, entrant)
        draw_title(painter, header, self.subject.title)
        if not self.quiz:
            self.draw_transport(ui, take(body, "bottom", painter.px(42), painter.px(6)))
        row = take(body, "bottom", painter.px(44), painter.px(8))
        scene = entrant.shown.scene(painter.theme, with_sides=not self.quiz)
        draw_inventory(painter, row, run.plan.rules, scene.held)
        draw_message(painter, row, *self._caption())
        self._panel = take(body, "right", min(painter.px(container.WIDTH), body.w * 35 // 100), painter.px(10))
        pointed = container.draw_side_panel(ui, self._panel.copy(), run, self._skipped, hide_sides=bool(self.quiz))
        if scene.agent and self.glide.is_moving:
            scene.markers.clear()
            if isinstance(run.search, Backtracker):
                self.glide.dress(scene, self._is_laying)
        if pointed:
            scene.markers.append((pointed, marker_art(painter.theme, "pointed")))
        if self._wrong and self._wrong[1] and self._wrong[1] in scene.level:
            scene.markers.append((self._wrong[1], marker_art(painter.theme, "fault")))
        self.draw_board(ui, body, scene)
        self.draw_file_error(ui)

    def _caption(self) -> tuple[str, str]:
        entrant = self.entrants[0]
        text, tone = caption(entrant.shown)
        if not entrant.is_ready:
            return text, ""
        if self.run.target - self.step > 10**6 and not self.run.at_end:
            return "Working towards that step. Space stops here.", ""
        if not self.quiz:
            return text, tone
        if self._wrong:
            return f"Not that: {self._wrong[0]}.", "bad"
        if self.run.at_end:
            return (
                f"{text} You predicted {self.quiz.right} of {plural(self.quiz.asked, 'step')} at the first try.",
                tone,
            )
        return (
            f"{text} What comes next?"
            if self.quiz.asked
            else f"What comes next? An arrow or a click pushes; {'Delete' if key_names.IS_MAC else 'Backspace'} pops."
        ), ""
