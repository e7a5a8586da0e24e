"""Asking who runs in a race."""

from collections.abc import Callable, Sequence
from itertools import permutations

from game.base.errors import ClewError
from game.maze.directions import MOVE_SETS, order_fits, order_text, parse_order
from game.maze.initials import shown_order
from game.screens.core.choice import SolverChoice
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog, cancel_button
from game.solvers.registry import SOLVERS
from game.text import _
from game.view.panels.dialogs import DialogForm, Field
from game.view.solver_words import solver_label, solver_note
from game.view.widgets import Action

MOST_LANES = 4
NOBODY, USUAL = "", ""  # as the values of fields


def ask_for_racers(
    app: Host, choices: Sequence[SolverChoice], then: Callable[[list[SolverChoice]], object], moves: int = 4
) -> None:
    """The form opens with `choices` filled in. `moves` is the number of directions that the level allows."""
    moves = min(moves, 4)  # only the four straight directions can be reordered here
    if len(choices) < 2:
        choices = [
            *choices,
            *(SolverChoice(name) for name in ("dfs", "bfs", "astar") if name not in [each.name for each in choices]),
        ][:3]
    known = {name: SolverChoice(name) for name in SOLVERS} | {choice.name: choice for choice in choices}
    racers = {name: solver_label(name) for name in known} | {NOBODY: _("nobody")}
    notes = {name: f"{name} · {solver_note(name)}" for name in known if solver_note(name)}
    orders = {USUAL: _("its usual order")}
    orders |= {order_text(order): shown_order(order) for order in permutations(MOVE_SETS[moves])}
    fields: list[Field] = []
    for lane in range(MOST_LANES):
        choice = choices[lane] if lane < len(choices) else None
        order = (
            order_text(choice.order, moves) if choice and choice.order and order_fits(choice.order, moves) else USUAL
        )
        who = Field.choosing(_("Lane {number}", number=lane + 1), choice.name if choice else NOBODY, racers)
        who.notes = notes
        fields += who, Field.choosing(" " * 4 + _("order"), order, orders)

    def start() -> None:
        chosen = [
            known[who.value]._replace(order=None if order.value == USUAL else parse_order(order.value))
            for who, order in zip(fields[::2], fields[1::2], strict=True)
            if who.value != NOBODY
        ]
        if len(chosen) < 2:
            raise ClewError(_("A race takes at least two."))
        then(chosen)

    app.show(
        Dialog(
            app, DialogForm(_("Race"), fields=fields, buttons=[Action("start", _("Start"), run=start), cancel_button()])
        )
    )
