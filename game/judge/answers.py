"""What a program says of its own run, and what it does once it has reached the exit."""

from collections.abc import Generator, Sequence

from game.judge.diagnosis import Diagnosis
from game.judge.forms import BacktrackingForm, Form, neighbour_cells
from game.judge.traces import Statement, StatementKind
from game.judge.verdict import Mistake
from game.judge.written_route import WrittenRoute
from game.maze.level import Cell
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.text import N_, _

CELLS_IN_A_SLICE = 200
NO_EXIT_TEST = N_(
    "No test for the exit: it reaches {cell}, and goes on searching from there. "
    "Test each cell before you try its neighbours, and stop if it is an exit"
)
LOST_RETURN = N_(
    "Lost return: an inner call finds the exit at {cell}, but its caller ignores the result and goes on. "
    "When a recursive call finds the exit, return that result at once"
)


class OwnAnswer:
    """What a program says that it found: a route, True, or "no route".

    A returned path must be a route. A printed list may be something else, so it counts only if it is a route.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.no_route: Statement | None = None  # set if the program has said "no route" since its last step
        self._says_found = self.is_returned = False
        self._route = WrittenRoute(plan.rules)  # the cells that the program has printed since its last push

    def note_step(self, step: Statement) -> None:
        self.no_route = None
        if step.push and self._route:
            self._route = WrittenRoute(self._plan.rules)

    def take(self, statement: Statement) -> None:
        match statement.kind:
            case StatementKind.NO_ROUTE:
                self.no_route = statement
            case StatementKind.FOUND:
                self._says_found = True
            case StatementKind.RETURNED:
                self._route, self.is_returned = WrittenRoute(self._plan.rules), True
            case _ if len(self._route) <= self._plan.max_steps:
                self._route.add(statement)

    def route(self) -> Generator[None, None, Form | None]:
        """Returns the whole route that the program gave, or None if it gave none."""
        form = BacktrackingForm(self._plan, "route")
        try:
            for statement in self._route.pushes() if self._route else ():
                form.take(statement)
                if form.steps % CELLS_IN_A_SLICE == 0:
                    yield
        except Mistake as mistake:
            if self.is_returned:
                raise Mistake(_("the path that it returns is not a route: {reason}", reason=mistake), None) from None
        if form.exit is None and self.is_returned:
            raise Mistake(_("the path that it returns does not end at an exit"), None)
        return None if form.exit is None else form

    def check(self, form: Form) -> None:
        """Raises a Mistake if the program's answer disagrees with its finished run."""
        if form.exit is None and self._says_found:
            raise Mistake(_("it returns True, but it has reached no exit"), None)
        if form.exit is not None and self.no_route:
            message = _(
                "it reaches the exit at {cell}, but its answer is {answer!r}, as if it had not",
                cell=form.rules.cell(form.exit),
                answer=self.no_route.text,
            )
            raise Mistake(message, self.no_route.line or None)


def bug_past_exit(
    rules: Rules, route: Sequence[int], popped: Sequence[Cell | None], push: Cell | None, untried: bool | None
) -> Diagnosis | None:
    """Names the bug of a run that did not stop at the exit.

    The run reached the end of `route`, popped the cells in `popped`, and then made `push` or said "no route".

    `untried` says whether a recursive search has left out a neighbour of the exit. It is None if the container does not
    hold the path.
    """
    exit_cell, top = rules.cell(route[-1]), len(route) - 1 - len(popped)

    def is_from(place: int) -> bool:
        return place >= 0 and push in neighbour_cells(rules, route[place])

    if not popped and is_from(top) and (untried is None or not is_from(top - 1)):
        return Diagnosis("no-exit-test", exit_cell, _(NO_EXIT_TEST, cell=exit_cell))
    # The call that finds the exit returns without a pop, so from then on the stack is one entry too high.
    is_one_too_high = is_from(top - 1) and not is_from(top) if push else top == 0 and bool(popped)
    if untried is not None and (is_one_too_high or (popped and untried)):
        return lost_return(exit_cell)
    return None


def lost_return(exit_cell: Cell) -> Diagnosis:
    return Diagnosis("lost-return", exit_cell, _(LOST_RETURN, cell=exit_cell))
