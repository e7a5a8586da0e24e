"""The watch screen's menus: which solver, in what order, looking for what."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import permutations
from typing import TYPE_CHECKING

from pygame import Rect

from game.maze.directions import DIAGONAL, STRAIGHT, order_text, parse_order
from game.runs.plan import Goal, solver_for
from game.screens.dialogs import CANCEL, Dialog, Menu
from game.screens.entrant import Choice, Entrant
from game.solvers.registry import SOLVERS
from game.view.panels.dialogs import Field, Form
from game.view.widgets import Action, Ui

if TYPE_CHECKING:
    from game.screens.app import App

GOALS: dict[Goal, str] = {"first": "one route", "exits": "every exit", "paths": "every path"}


class SolverMenus:
    def __init__(self, app: App, choose: Callable[[Choice], object]) -> None:
        self.app, self._choose = app, choose
        self._corners = [(0, 0)] * 3

    def actions(self, entrant: Entrant) -> list[Action]:
        return [
            Action("Solver", ("s",), partial(self._solvers, entrant.choice)),
            Action("Order", ("o",), partial(self._orders, entrant)),
            Action("One route, or all", ("a",), partial(self._goals, entrant.choice)),
        ]

    def draw(self, ui: Ui, header: Rect, entrant: Entrant) -> None:
        labels = entrant.choice.name[:16], entrant.order_text, GOALS[entrant.choice.goal]
        for index, action in reversed(list(enumerate(self.actions(entrant)))):
            ui.buttons(header, [replace(action, label=labels[index])], from_right=True, menu=True)
            self._corners[index] = header.right + ui.painter.px(6), header.bottom + ui.painter.px(4)

    def _item(self, label: str, choice: Choice, on: bool) -> Action:
        return Action(label, run=partial(self._choose, choice), on=on)

    def _solvers(self, choice: Choice) -> None:
        items = [self._item(choice.name, choice, True)] if choice.outsider else []
        for name in SOLVERS:
            goal = choice.goal if solver_for(name, choice.goal) == name else "first"
            items.append(self._item(name, replace(choice, solver=name, goal=goal, outsider=None), name == choice.name))
        self.app.show(Menu(self.app, self._corners[0], items))

    def _orders(self, entrant: Entrant) -> None:
        choice, now = entrant.choice, entrant.plan.order
        orders = [order + DIAGONAL for order in permutations(STRAIGHT)]
        items = [self._item(order_text(order), replace(choice, order=order), order == now) for order in orders]
        if entrant.plan.rules.diagonals:
            field = Field("Order", order_text(now, 8))
            accept = Action("Run", run=lambda: self._choose(replace(choice, order=parse_order(field.value))))
            form = Form("All eight directions", fields=[field], buttons=[accept, CANCEL])
            items.append(Action("All eight…", run=lambda: self.app.show(Dialog(self.app, form))))
        self.app.show(Menu(self.app, self._corners[1], items, rows=6))

    def _goals(self, choice: Choice) -> None:
        items = [self._item(name, replace(choice, goal=goal), goal == choice.goal) for goal, name in GOALS.items()]
        self.app.show(Menu(self.app, self._corners[2], items[:1] if choice.outsider else items))
