"""Solvers side by side, on one clock."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from typing import TYPE_CHECKING

from pygame import Rect

from game.base.errors import ClewError
from game.maze.directions import order_text, parse_order
from game.screens.dialogs import CANCEL, Dialog
from game.screens.entrant import Choice
from game.screens.run_screen import RunScreen
from game.screens.subject import Subject
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import NO_ROUTE
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.panels.dialogs import Field, Form
from game.view.panels.race_table import draw_table, table_height
from game.view.widgets import Action, Ui, draw_stats

if TYPE_CHECKING:
    from game.screens.app import App

MOST_LANES = 4
NOBODY, USUAL = "nobody", "its usual order"


def set_up_race(app: App, subject: Subject, choices: Sequence[Choice] = ()) -> None:
    """Asks who runs, with `choices` filled in."""
    if len(choices) < 2:
        choices = [
            *choices,
            *(Choice(name) for name in ("dfs", "bfs", "astar") if name not in [each.name for each in choices]),
        ][:3]
    known = {name: Choice(name) for name in SOLVERS} | {choice.name: choice for choice in choices}
    orders = [USUAL, *(" ".join(order) for order in permutations("UDLR"))]
    fields = []
    for lane in range(MOST_LANES):
        choice = choices[lane] if lane < len(choices) else None
        fields.append(Field(f"Lane {lane + 1}", choice.name if choice else NOBODY, [*known, NOBODY]))
        fields.append(Field("    order", order_text(choice.order) if choice and choice.order else USUAL, orders))

    def start() -> None:
        chosen = [
            replace(known[who.value], order=None if order.value == USUAL else parse_order(order.value))
            for who, order in zip(fields[::2], fields[1::2], strict=True)
            if who.value != NOBODY
        ]
        if len(chosen) < 2:
            raise ClewError("A race takes at least two.")
        (app.replace if isinstance(app.screens[-1], RaceScreen) else app.push)(RaceScreen(app, subject, chosen))

    app.show(Dialog(app, Form("Race", fields=fields, buttons=[Action("Start", run=start), CANCEL])))


class RaceScreen(RunScreen):
    def __init__(self, app: App, subject: Subject, choices: Sequence[Choice], speed: float | None = None) -> None:
        super().__init__(app, subject, choices, speed)

    @property
    def result(self) -> int | str | None:
        if not self.at_end:
            return None
        moves = [entrant.shown.moves for entrant in self.entrants if entrant.shown.moves is not None]
        return min(moves, default="no route" if any(each.run.status == NO_ROUTE for each in self.entrants) else None)

    def actions(self) -> list[Action]:
        change = Action(
            "Change solvers", ("s", "r"), lambda: set_up_race(self.app, self.subject, self.choices), in_bar=True
        )
        return [*self.clock_actions(), change, self.edit_action(), self.follow_action(), *self.view_actions()]

    def update(self, seconds: float, deadline: float) -> bool:
        changed = super().update(seconds, deadline)
        self.focus = [each.run.search.rules.cell(each.run.search.current) for each in self.entrants]
        return self.update_view(seconds) or changed

    def draw(self, ui: Ui) -> None:
        painter = ui.painter
        header, body = self.draw_frame(ui)
        draw_stats(painter, header, [("step", f"{self.step:,}")])
        draw_title(painter, header, self.subject.title, "race")
        self.draw_transport(ui, take(body, "bottom", painter.px(42), painter.px(6)))
        names = [f"{entrant.choice.name}  ·  {entrant.order_text}" for entrant in self.entrants]
        table = take(body, "bottom", table_height(painter, len(names)), painter.px(6))
        draw_table(painter, table, names, [entrant.shown for entrant in self.entrants])
        for index, (entrant, lane) in enumerate(zip(self.entrants, self._lanes(body, painter.px(24)), strict=True)):
            lane.inflate_ip(-painter.px(8), 0)
            label = take(lane, "top", painter.px(24))
            self.draw_board(ui, lane, entrant.shown.scene(painter.theme, with_sides=False), index, rulers=False)
            label.bottom = self.boards[index].camera.shown.top - painter.px(5)
            mistake = entrant.run.at_end and entrant.run.plan.mistake
            colour = painter.theme.bad if mistake and entrant.is_ready else None
            painter.text(mistake or names[index], label, painter.type(15, bold=not mistake), colour, "centre")
        self.draw_file_error(ui)

    def _lanes(self, body: Rect, label: int) -> list[Rect]:
        """In the arrangement that shows the level largest."""
        count, level = len(self.entrants), self.subject.level

        def cell_size(columns: int) -> float:
            return min(body.w / columns / level.cols, (body.h / -(-count // columns) - label) / level.rows)

        columns = max((count, 2, 1), key=cell_size)
        width, height = body.w // columns, body.h // -(-count // columns)
        return [
            Rect(body.x + index % columns * width, body.y + index // columns * height, width, height)
            for index in range(count)
        ]
