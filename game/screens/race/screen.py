"""Solvers side by side, on one clock."""

from functools import partial

from game.maze.rules import Rules
from game.screens.core.choice import SolverChoice
from game.screens.core.keys import Key
from game.screens.core.requests import Race
from game.screens.core.screen import Host, Screen
from game.screens.dialogs.race_setup import ask_for_racers
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.screens.parts.level_source import LevelSource
from game.screens.parts.playback import Playback
from game.screens.parts.solver_run import SolverRun
from game.screens.parts.viewport import Viewport
from game.solvers.storage.marks import NO_ROUTE
from game.text import _, grouped
from game.view.board.run_scene import run_scene
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels.race_lane import draw_lane, lane_theme, lay_out_lanes
from game.view.panels.race_table import draw_table, table_height
from game.view.panels.timeline import Lane
from game.view.solver_words import solver_label, solver_note
from game.view.widgets import Action, Ui, draw_stats


class RaceScreen(Screen):
    def __init__(self, app: Host, request: Race) -> None:
        self.viewport = Viewport(app, len(request.choices))
        super().__init__(app, self.viewport)
        self.source = LevelSource(app, request.opened, self._level_changed)
        self.playback = Playback(request.choices, partial(Rules, request.opened.level), request.speed)

    def _level_changed(self) -> None:
        self.playback.reload(self.playback.choices, partial(Rules, self.source.level))

    def closed(self) -> None:
        self.playback.close()

    @property
    def window_title(self) -> str:
        runs = self.playback.solver_runs if self.playback.at_end else []
        moves = min((each.shown.moves for each in runs if each.shown.moves is not None), default=None)
        return title_for(self.source.opened.title, moves, any(each.run.status == NO_ROUTE for each in runs))

    def actions(self) -> list[Action]:
        return [
            *self.playback.actions(),
            Action("change_solvers", _("Change solvers"), ("s", "r"), self._change_solvers, in_bar=True),
            self.source.edit_action(),
            self.viewport.follow_action(),
            *self.viewport.actions(),
            back_action(self.app.leave),
        ]

    def _change_solvers(self) -> None:
        def start(choices: list[SolverChoice]) -> None:
            self.app.go(Race(self.source.opened, choices), replace=True)

        ask_for_racers(self.app, self.playback.choices, start, self.source.level.moves)

    def key_down(self, key: Key) -> bool:
        return self.playback.key_down(key)

    def update(self, seconds: float, deadline: float) -> bool:
        changed = self.source.update(seconds) | self.playback.update(seconds, deadline)
        searches = [each.run.search for each in self.playback.solver_runs]
        self.viewport.focus = [search.rules.cell(search.current) for search in searches]
        return self.viewport.update(seconds, self.playback.hopping) or changed

    def draw(self, ui: Ui) -> None:
        painter, runs = ui.painter, self.playback.solver_runs
        header, body = draw_screen_frame(ui, self.app, self.actions())
        draw_stats(painter, header, [(_("step"), grouped(self.playback.step))])
        draw_title(painter, header, self.source.opened.title, _("race"))
        themes = [lane_theme(painter.theme, index) for index in range(len(runs))]
        names = [f"{solver_label(solver_run.choice.name)}  ·  {solver_run.order_text}" for solver_run in runs]
        lanes = [Lane(label, theme.accent) for label, theme in zip(self._labels(), themes, strict=True)]
        self.playback.draw(ui, take(body, "bottom", painter.px(max(42, 10 + 13 * len(runs))), painter.px(6)), lanes)
        table = take(body, "bottom", table_height(painter, len(names)), painter.px(6))
        draw_table(painter, table, names, [solver_run.shown for solver_run in runs], [lane.colour for lane in lanes])
        for index, place in enumerate(lay_out_lanes(painter, body, self.source.level, len(runs))):
            solver_run, ui.painter = runs[index], painter.with_theme(themes[index])
            run, is_fitted = solver_run.run, self.viewport.boards[index].camera.fitted
            mistake = run.plan.mistake if run.at_end else ""
            is_bad = bool(mistake) and solver_run.is_ready
            note = mistake or self._note(solver_run)
            board = draw_lane(ui.painter, place, solver_run.choice.name, note, is_bad, run.search, is_fitted)
            scene = run_scene(solver_run.shown, themes[index], with_sides=False)
            self.viewport.draw(ui, board, scene, index, rulers=False)
        ui.painter = painter
        self.source.draw_error(ui)

    def _note(self, solver_run: SolverRun) -> str:
        """What the solver does, or its order if that is what tells its lane from another."""
        name = solver_run.choice.name
        is_alone = [choice.name for choice in self.playback.choices].count(name) == 1
        return (is_alone and solver_note(name)) or solver_run.order_text

    def _labels(self) -> list[str]:
        """A solver that is in the race twice is known by its order too."""
        names = [choice.name for choice in self.playback.choices]
        return [
            name if names.count(name) == 1 else f"{name} {solver_run.order_text.replace(' ', '')}"
            for name, solver_run in zip(names, self.playback.solver_runs, strict=True)
        ]
