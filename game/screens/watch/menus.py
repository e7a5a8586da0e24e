"""The watch screen's menus: which solver, in what order, looking for what."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import permutations

from pygame import Rect

from game.maze.directions import DIAGONAL, MOVE_SETS, STRAIGHT
from game.maze.initials import parse_shown_order, shown_order
from game.runs.plan import Goal, solver_for
from game.screens.core.choice import SolverChoice
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog, Menu, cancel_button
from game.screens.parts.solver_run import SolverRun
from game.solvers.registry import SOLVERS
from game.text import N_, _
from game.view.panels.dialogs import DialogForm, Field
from game.view.solver_words import solver_label, solver_note
from game.view.widgets import Action, Ui

GOALS: dict[Goal, str] = {"first": N_("one route"), "exits": N_("every exit"), "paths": N_("every path")}


class SolverMenus:
    def __init__(self, app: Host, choose: Callable[[SolverChoice], object]) -> None:
        self.app, self._choose = app, choose

    def actions(self, solver_run: SolverRun) -> list[Action]:
        solver = Action("solver", _("Solver"), ("s",), partial(self._solvers, solver_run.choice))
        if solver_run.run.plan.listing:  # a program that is followed has its own order and goal
            return [solver]
        return [
            solver,
            Action("order", _("Order"), ("o",), partial(self._orders, solver_run)),
            Action("goal", _("One route, or all"), ("a",), partial(self._goals, solver_run.choice)),
        ]

    def draw(self, ui: Ui, header: Rect, solver_run: SolverRun, title_width: int) -> None:
        """The solver's button has only its name if more would leave too little room for the title."""
        choice = solver_run.choice
        solver, *others = self.actions(solver_run)
        labels = {"order": solver_run.order_text, "goal": _(GOALS[choice.goal])}
        for action in reversed(others):
            ui.menu_button(header, action._replace(label=labels[action.name]))
        solver = solver._replace(label=solver_label(choice.name[:16]), note=solver_note(choice.name))
        if header.w - ui.width(solver, menu=True) < title_width + ui.painter.px(6):
            solver = solver._replace(label=choice.name[:16])
        ui.menu_button(header, solver)

    def _open(self, button: str, items: list[Action], rows: int = 16) -> None:
        self.app.show(Menu(self.app, self.app.layout.place(button).topleft, items, rows))

    def _item(self, name: str, choice: SolverChoice, on: bool, label: str = "") -> Action:
        return Action(name, label or name, run=partial(self._choose, choice), on=on)

    def _solvers(self, choice: SolverChoice) -> None:
        items = [self._item(choice.name, choice, True)] if choice.student else []
        for name in SOLVERS:
            goal = choice.goal if solver_for(name, choice.goal) == name else "first"
            item = self._item(name, choice._replace(solver=name, goal=goal, student=None), name == choice.name)
            items.append(item._replace(note=solver_note(name)))
        self._open("solver", items)

    def _orders(self, solver_run: SolverRun) -> None:
        choice, now = solver_run.choice, solver_run.plan.order
        rules = solver_run.plan.rules
        orders = [order + DIAGONAL for order in permutations(STRAIGHT)]
        if rules.has_two_moves:  # each order lists all directions, so that it still works if the level changes
            rest = tuple(way for way in STRAIGHT + DIAGONAL if way not in MOVE_SETS[2])
            orders = [order + rest for order in permutations(MOVE_SETS[2])]
        items = [
            self._item(
                shown_order(order, min(rules.level.moves, 4)),
                choice._replace(order=order),
                rules.directions(order) == rules.directions(now),
            )
            for order in orders
        ]
        if rules.diagonals:
            field = Field(_("Order"), shown_order(now, 8))
            accept = Action(
                "run", _("Run"), run=lambda: self._choose(choice._replace(order=parse_shown_order(field.value)))
            )
            form = DialogForm(_("All eight directions"), fields=[field], buttons=[accept, cancel_button()])
            items.append(Action("all_eight", _("All eight…"), run=lambda: self.app.show(Dialog(self.app, form))))
        self._open("order", items, rows=6)

    def _goals(self, choice: SolverChoice) -> None:
        goals: Iterable[Goal] = ["first"] if choice.student else GOALS
        items = [self._item(goal, choice._replace(goal=goal), goal == choice.goal, _(GOALS[goal])) for goal in goals]
        self._open("goal", items)
