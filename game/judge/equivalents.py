"""Followers turn a program's pushes and pops into the steps of a form, since one search can be written in many ways."""

from array import array
from collections.abc import Sequence

from game.judge.best_first import BestFirstForm
from game.judge.cells import MOST_NEIGHBOURS
from game.judge.forms import EARLY_POP, ExactForm, Form, FrontierForm, free_forms
from game.judge.traces import Statement
from game.judge.verdict import Mistake
from game.maze.level import Cell
from game.maze.refusals import Refusal
from game.maze.states import BLOCKED
from game.runs.plan import Plan
from game.text import _

MOST_LOOKS = 1_000  # the most looks at the top in a row, with no step between them
NO_CELL = -(2**63)
TELLING_FORKS = 2  # a run that pushes several neighbours at once this many times is meant as a worklist


class Follower:
    """Gives each statement to its form, except for these:

    - A pop followed at once by a push of the same entry is a look at the top.
    - Pops beside the exit, or after it, may be the program collecting its route. It may also put those entries back.

    So a pop may have to wait for the next statement, which shows what it was.
    """

    is_loose = False  # a loose follower is used only when no simpler follower fits
    is_resting = False  # a resting follower saves its statements for later, while another follower fits them

    def __init__(self, form: Form) -> None:
        self.form = form
        self.origins = array("i")  # for each step, the number of the statement that made it
        self.refused: tuple[int, Statement] | None = None  # the statement that was wrong, and its number
        self.has_looked = False
        self.collected: list[Cell | None] = []  # what was popped after the exit, and not put back
        self.has_collected = False
        self._waiting: tuple[int, Statement] | None = None  # a pop that may turn out to be a look at the top
        self._looks = 0

    @property
    def is_over(self) -> bool:
        """Whether the run may stop here."""
        return self.form.is_over or (bool(self._waiting) and (self.form.entry(1) is None or self._is_beside_exit()))

    def take(self, number: int, statement: Statement) -> None:
        if self._waiting:
            if statement.push and statement.cell == self._top() and not self.has_collected:
                return self._look(number, statement)
            if not statement.push and self._is_beside_exit():
                self.has_collected = True
                return None
            self.settle()
        if self.form.exit is not None:
            return self._after_exit(number, statement)
        if (self.has_looked or self.form.steps == 1) and self._pops_top(statement):
            self._waiting = number, statement
            return None
        try:
            self._step(number, statement)
        except Mistake:
            if not self._pops_top(statement):
                raise
            self._waiting, self.refused = (number, statement), None

    def settle(self) -> None:
        """Treats the waiting pop, if there is one, as a real pop."""
        if waiting := self._waiting:
            self._waiting = None
            self._step(*waiting)

    def stop_beside(self, exit_cell: Cell, number: int) -> None:
        """Adds the push of the exit, if that is a legal step."""
        try:
            self._step(number, Statement(self.form.line or 0, True, exit_cell))
        except Mistake:
            self.refused = None
        else:
            self.has_collected, self._waiting = bool(self._waiting), None

    def rest(self) -> None:
        """Lets this follower save statements for later, because another follower fits the run so far."""

    def catch_up(self) -> None:
        """Follows the statements that were saved during the rest."""

    def finish(self, no_route: Statement | None) -> None:
        self.settle()
        self.form.finish(no_route)

    def _pops_top(self, statement: Statement) -> bool:
        return not statement.push and self._has_top() and statement.cell in (None, self._top())

    def _has_top(self) -> bool:
        return self.form.is_path and self.form.entry(0) is not None

    def _top(self) -> Cell | None:
        return self._cell(0)

    def _cell(self, depth: int) -> Cell | None:
        state = self.form.entry(depth)
        return None if state is None else self.form.rules.cell(state)

    def _is_beside_exit(self) -> bool:
        rules, top = self.form.rules, self.form.entry(0)
        beside = () if top is None else (rules.neighbour(top, way) for way in rules.directions())
        return any(state != BLOCKED and rules.is_exit(state) for state in beside)

    def _look(self, number: int, statement: Statement) -> None:
        self._waiting, self.has_looked, self._looks = None, True, self._looks + 1
        if self._looks > MOST_LOOKS:
            self.refused = number + 1 - 2 * self._looks, statement  # the mistake is at the first of these looks
            message = _("it pops {cell} and pushes it back again and again, and makes no other step", cell=self._top())
            raise Mistake(message, statement.line, is_endless=True)

    def _after_exit(self, number: int, statement: Statement) -> None:
        if not statement.push:
            self.has_collected = True
            if len(self.collected) < self.form.steps:
                self.collected.append(statement.cell or self._cell(len(self.collected)))
        elif self.collected[-1:] == [statement.cell] and self._looks < MOST_LOOKS + self.form.steps:
            self.collected.pop()
            self._looks += 1
        else:
            self._give(number, statement)

    def _step(self, number: int, statement: Statement) -> None:
        self._give(number, statement)

    def _give(self, number: int, statement: Statement) -> None:
        try:
            self.form.take(statement)
        except Mistake:
            self.refused = number, statement
            raise
        self._looks = 0
        if self.form.steps > len(self.origins):
            self.origins.append(number)
        else:
            self.has_collected = True


class PeekingFollower(Follower):
    """A worklist that leaves an entry on the stack while it pushes its neighbours, and pops it when it has none left.

    The form is given the pop when the entry's turn comes. With `marks_late`, the search is taken to push waiting states
    again. Otherwise it has to show that first.
    """

    is_loose = True
    form: FrontierForm

    def __init__(self, plan: Plan, marks_late: bool = False) -> None:
        super().__init__(FrontierForm(plan, "worklist"))
        self._marks_late = marks_late
        self._forks = 0  # entries that pushed more than one neighbour
        self._stack: list[tuple[Cell, bool]] = []  # each cell, and whether it has had its turn
        self._batch: set[Cell] = set()  # the cells that the current entry has pushed since the last pop
        self._taken: set[int] = set()

    @property
    def may_be_chance(self) -> bool:
        """Whether the run is more likely to be backtracking, with a mistake that fits this form by chance."""
        return self._forks < TELLING_FORKS and self.form.exit is None and self.form.plan.expect != "worklist"

    def finish(self, no_route: Statement | None) -> None:
        super().finish(no_route)
        if self._stack and self.form.exit is None and not no_route:
            message = _("the run stops unfinished; expected pop {cells} next", cells=self._top())
            raise Mistake(message, self.form.line)

    def _has_top(self) -> bool:
        return bool(self._stack)

    def _top(self) -> Cell | None:
        return self._stack[-1][0]

    def _step(self, number: int, statement: Statement) -> None:
        if statement.push:
            self._push(number, statement)
        else:
            self._pop(number, statement)

    def _push(self, number: int, statement: Statement) -> None:
        assert statement.cell
        if self._stack and not self._stack[-1][1] and not self._is_in_batch(statement.cell):
            self._take_top(number, statement.line)
            self._stack[-1], self._batch = (self._stack[-1][0], True), set()
        self._give(number, statement)
        if self._stack:
            self._batch.add(statement.cell)
            self._forks += len(self._batch) == 2
        self._stack.append((statement.cell, False))

    def _is_in_batch(self, cell: Cell) -> bool:
        """Whether this push is one more from the same entry, and not the first from the new top."""
        form = self.form
        if not self._batch or cell in self._batch:
            return False
        move = form.rules.attempt_toward(form.taken, cell)
        if isinstance(move, Refusal) or move.state in self._taken:
            return False
        has_repeated = 2 * len(form.pushed) < len(form.container) + form.steps  # a state has been pushed twice
        if self._marks_late or has_repeated or move.state not in form.pushed:
            return True
        return cell not in map(form.rules.cell, form.untried(form.container[-1]))

    def _pop(self, number: int, statement: Statement) -> None:
        form = self.form
        if not self._stack:
            self.refused = number, statement
            raise form.wrong(statement, _("the stack is empty, so the run was over"))
        if statement.cell not in (None, self._top()):
            self.refused = number, statement
            raise form.wrong(statement, _("a pop removes the top, {cell}", cell=self._top()))
        state = form.taken if self._stack[-1][1] else form.container[-1]
        if not form.is_over and (untried := form.untried(state)):
            self.refused = number, statement
            raise form.wrong(statement._replace(cell=self._top()), form.never_pushed(EARLY_POP, untried[0]))
        if not self._stack[-1][1]:
            self._take_top(number, statement.line)
        self._stack.pop()
        self._batch = set()

    def _take_top(self, number: int, line: int) -> None:
        self._give(number, Statement(line, False, self._top()))
        self._taken.add(self.form.taken)


class BestFirstFollower(Follower):
    """Follows a best-first run.

    On a level with keys or similar tiles, one cell may be in the queue in several states. Its pop then waits for the
    pushes after it, which show the states that may have been taken out.
    """

    form: BestFirstForm

    def __init__(self, plan: Plan) -> None:
        super().__init__(BestFirstForm(plan))
        self._turn: list[tuple[int, Statement]] = []  # a pop of a cell that waits in several states, then its pushes
        self._put_off: list[int] = []  # five numbers for each statement

    def rest(self) -> None:
        """Every run of a plain queue is best-first too, and a long one need not be followed twice."""
        form = self.form
        self.is_resting = not (form.plan.expect or form.rules.has_situations or form.is_over)

    def catch_up(self) -> None:
        put_off, self._put_off, self.is_resting = self._put_off, [], False
        for at in range(0, len(put_off), 5):
            number, line, push, row, col = put_off[at : at + 5]
            self.take(number, Statement(line, bool(push), None if row == NO_CELL else (row, col)))

    def take(self, number: int, statement: Statement) -> None:
        if self.is_resting:
            self._put_off.extend((number, statement.line, statement.push, *(statement.cell or (NO_CELL, NO_CELL))))
            return
        if self._turn and statement.push and len(self._turn) <= MOST_NEIGHBOURS:
            self._turn.append((number, statement))
            return
        self._play_turn(is_last=False)
        if statement.cell and statement.entry is not None:
            self.form.name_entry(statement.cell, statement.entry)
            super().take(number, statement)
        elif not statement.push and self.form.exit is None and self.form.is_in_several_states(statement):
            self._turn = [(number, statement)]
        else:
            super().take(number, statement)

    def settle(self) -> None:
        self._play_turn(is_last=True)

    def stop_beside(self, exit_cell: Cell, number: int) -> None:
        if self._turn:
            self._turn.append((number, Statement(self._turn[-1][1].line, True, exit_cell)))
        elif not self.is_resting:
            super().stop_beside(exit_cell, number)

    def _play_turn(self, is_last: bool) -> None:
        turn, self._turn = self._turn, []
        if turn and (cell := self.form.cell_of(turn[0][1])):
            self.form.expect_turn(cell, {push.cell for _number, push in turn[1:]}, is_last)
        for number, statement in turn:
            super().take(number, statement)


def followers(plan: Plan) -> list[Follower]:
    """Returns a follower for each way in which a run can be right.

    If the plan requires a form, followers that could only hide mistakes in that form are left out.
    """
    if plan.exact:
        return [Follower(ExactForm(plan))]
    found = [Follower(form) for form in free_forms(plan)]
    if plan.expect not in ("backtracking", "queue"):
        found.append(PeekingFollower(plan))
        if plan.rules.has_situations:  # a cell that comes again may be a second copy, or a new state from the new top
            found.append(PeekingFollower(plan, marks_late=True))
    if plan.expect not in ("worklist", "queue"):
        found.append(BestFirstFollower(plan))
    return found


def without_looks(steps: Sequence[Statement]) -> list[Statement]:
    """Returns a stack's steps without its looks at the top. The steps need not be legal."""
    kept: list[Statement] = []
    stack: list[Cell | None] = []
    popped = None
    for step in steps:
        if step.push and step.cell == popped:
            kept.pop()
        else:
            kept.append(step)
        if step.push:
            stack.append(step.cell)
        popped = stack.pop() if stack and not step.push else None
    return kept
