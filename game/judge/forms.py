"""The forms that a run can have: backtracking, worklist, queue, or the exact run of a solver.

Each form follows the steps, and raises a Mistake at the first step that it does not allow.
"""

from collections import deque
from collections.abc import Iterable
from functools import reduce
from itertools import islice

from game.judge.traces import Statement
from game.judge.verdict import Mistake, too_many_steps
from game.maze.directions import NOWHERE
from game.maze.level import Cell
from game.maze.refusals import Refusal
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.maze.tiles import SWITCH
from game.runs.plan import Plan
from game.runs.reasons import correct
from game.runs.replay import POP
from game.solvers.storage.marks import GAVE_UP, RUNNING, SOLVED
from game.text import N_, NQ_, _, qgettext

# The keys say what could come next.
EXPECTED = {
    "push": NQ_("expected a push of {cells}"),
    "pop": NQ_("expected pop {cells}"),
    "end": N_("expected the run to end"),
}
UNFINISHED = {
    "push": NQ_("the run stops unfinished; expected a push of {cells} next"),
    "pop": NQ_("the run stops unfinished; expected pop {cells} next"),
    "end": N_("the run stops unfinished; expected the run to end next"),
}
# Each message has a second wording, for a cell that may have been pushed while other items were held.
FALSE_NO_ROUTE = (
    NQ_("it says that there is no route, but {cell} was never pushed"),
    NQ_("it says that there is no route, but {cell} was never pushed with what is now held"),
)
EARLY_POP = (
    NQ_("it is too soon, since its neighbour {cell} was never pushed"),
    NQ_("it is too soon, since its neighbour {cell} was never pushed with what is now held"),
)
MISSED_NEIGHBOUR = (
    NQ_("its neighbour {cell} was never pushed"),
    NQ_("its neighbour {cell} was never pushed with what is now held"),
)
MOST_BELOW = 1_000  # how many entries below the top are checked to explain a push

Choices = tuple[str, list[int]]  # "push", "pop" or "end", and the states that it may be done to


class Form:
    def __init__(self, plan: Plan, name: str) -> None:
        self.plan = plan
        self.rules = plan.rules
        self.name = name
        self.is_queue = name in ("queue", "best-first")
        self.is_path = name in ("backtracking", "route")
        self.steps = 0
        self.exit: int | None = None  # the state in which the run ended, once it has
        self.line: int | None = None  # the line of the last step

    @property
    def is_over(self) -> bool:
        """Whether the run may stop here."""
        raise NotImplementedError

    def entry(self, depth: int) -> int | None:
        """Returns the state that is `depth` entries below the top of a stack."""
        raise NotImplementedError

    def take(self, statement: Statement) -> None:
        if self.exit is not None:
            if statement.push:  # pops are the program printing its route
                raise self.wrong(
                    statement, _("expected the run to end, since {cell} is an exit", cell=self.rules.cell(self.exit))
                )
            return
        if self.steps >= self.plan.max_steps:
            raise too_many_steps(self.steps, statement.line)
        if self.follow(statement):
            self.steps += 1
            self.line = statement.line

    def follow(self, statement: Statement) -> bool:
        """Applies one step. Returns False if the step is not part of the run."""
        raise NotImplementedError

    def finish(self, no_route: Statement | None) -> None:
        """Checks that the run is over. `no_route` is the line that says so, if there is one."""
        raise NotImplementedError

    def replay(self, steps: int) -> Plan:
        raise NotImplementedError

    def wrong(self, statement: Statement, why: str) -> Mistake:
        return Mistake(_("{step}: {reason}", step=statement.in_words(self.is_queue), reason=why), statement.line)


class FreeForm(Form):
    """A search that may try the directions in any order."""

    def __init__(self, plan: Plan, name: str) -> None:
        super().__init__(plan, name)
        self.tape = bytearray()
        self.container: deque[int] = deque()
        self.pushed: set[int] = set()
        self._directions = self.rules.directions(plan.order)

    def follow(self, statement: Statement) -> bool:
        start = self.rules.start
        if not self.steps:
            if not statement.push or statement.cell != self.rules.cell(start):
                why = qgettext(
                    self.is_queue,
                    "expected push {cell}, since a run begins with the start",
                    cell=self.rules.cell(start),
                )
                raise self.wrong(statement, why)
            self.add(start, NOWHERE)
        elif statement.push:
            self.push(statement)
        else:
            return self.pop(statement)
        return True

    def push(self, statement: Statement) -> None:
        raise NotImplementedError

    def pop(self, statement: Statement) -> bool:
        raise NotImplementedError

    def add(self, state: int, direction: int) -> None:
        self.store(state, direction)
        self.pushed.add(state)
        self.tape.append(direction)

    def store(self, state: int, direction: int) -> None:
        self.container.append(state)

    def states(self) -> Iterable[int]:
        return self.container

    @property
    def is_empty(self) -> bool:
        return not self.container

    def entry(self, depth: int) -> int | None:
        return self.container[-1 - depth] if depth < len(self.container) else None

    def move_for(self, statement: Statement, source: int) -> tuple[int, int]:
        """The state that a push names, and the direction that leads to it."""
        assert statement.cell
        move = self.rules.attempt_toward(source, statement.cell)
        if isinstance(move, Refusal):
            raise self.unexpected(statement, move.mistake(self.rules.cell(source), statement.cell))
        return move.state, move.direction

    def untried(self, state: int) -> list[int]:
        neighbours = (self.rules.neighbour(state, way) for way in self._directions)
        return [to for to in neighbours if to != BLOCKED and to not in self.pushed]

    def never_pushed(self, wordings: tuple[str, str], state: int) -> str:
        plain, holding = wordings
        rules, cell = self.rules, self.rules.cell(state)
        words = qgettext(self.is_queue, holding if rules.is_simple and rules.held(state) else plain, cell=cell)
        if rules.is_simple or cell not in map(rules.cell, self.pushed):
            return words
        if rules.is_tight:
            return _("{mistake} with the thread as it now lies", mistake=words)
        if rules.has_minotaur:
            return _("{mistake} with the Minotaur at {cell}", mistake=words, cell=rules.minotaur(state))
        if SWITCH in rules.level.kinds:
            return _("{mistake} with the gates as they now stand", mistake=words)
        return qgettext(self.is_queue, holding, cell=cell)

    def choices(self) -> Choices:
        """What could come next."""
        raise NotImplementedError

    def expectation(self, wordings: dict[str, str]) -> str:
        kind, states = self.choices()
        cells = [str(self.rules.cell(state)) for state in states] or [""]
        either = reduce(lambda one, other: _("{one} or {other}", one=one, other=other), cells)
        return qgettext(self.is_queue, wordings[kind], cells=either)

    def unexpected(self, statement: Statement, why: str) -> Mistake:
        return self.wrong(statement, _("{reason}; {expectation}", reason=why, expectation=self.expectation(EXPECTED)))

    def finish(self, no_route: Statement | None) -> None:
        if self.is_over:
            return
        if not no_route:
            raise Mistake(self.expectation(UNFINISHED), self.line)
        for state in self.states():
            if untried := self.untried(state):
                raise Mistake(self.never_pushed(FALSE_NO_ROUTE, untried[0]), no_route.line)
        while not self.is_empty:  # all has been tried, so only pops are left
            self.take(Statement(no_route.line, cell=self.rules.cell(self.choices()[1][0])))

    def replay(self, steps: int) -> Plan:
        return self.plan._replace(tape=bytes(self.tape[:steps]), tape_form=self.name, goal="first")


class BacktrackingForm(FreeForm):
    """The stack is the path. A pop comes only when every neighbour of the top has been pushed at some time."""

    def __init__(self, plan: Plan, name: str = "backtracking") -> None:
        super().__init__(plan, name)
        self._on_stack: set[int] = set()

    @property
    def is_over(self) -> bool:
        return self.exit is not None or (self.steps > 0 and not self.container)

    def add(self, state: int, direction: int) -> None:
        super().add(state, direction)
        self._on_stack.add(state)
        if self.rules.is_exit(state):
            self.exit = state

    def finish(self, no_route: Statement | None) -> None:
        """A run may end with the start on the stack: in a recursion where the caller pops, nothing pops the start."""
        is_back_at_start = len(self.container) == 1 and self.steps > 1 and not self.untried(self.container[0])
        super().finish(no_route or (Statement(self.line or 0) if is_back_at_start else None))

    def _top(self, statement: Statement) -> int:
        if not self.container:
            raise self.wrong(statement, _("the stack is empty, so the run was over"))
        return self.container[-1]

    def push(self, statement: Statement) -> None:
        top = self._top(statement)
        try:
            state, direction = self.move_for(statement, top)
        except Mistake as mistake:
            raise self._from_below(statement) or mistake from None
        if state in self._on_stack:
            raise self.unexpected(statement, _("{cell} is already on the stack", cell=statement.cell))
        self.add(state, direction)

    def _from_below(self, statement: Statement) -> Mistake | None:
        """Explains a push that is not a move from the top, but would be a move from an entry below the top."""
        cell = self.rules.cell
        for lower in islice(reversed(self.container), 1, MOST_BELOW) if self.name != "route" else ():
            if any(cell(state) == statement.cell for state in self.untried(lower)):
                fields = {"cell": statement.cell, "lower": cell(lower), "top": cell(self.container[-1])}
                return self.unexpected(
                    statement, _("{cell} is a neighbour of {lower}, but the top is now {top}", **fields)
                )
        return None

    def pop(self, statement: Statement) -> bool:
        top = self._top(statement)
        named = statement._replace(cell=self.rules.cell(top))
        if statement.cell not in (None, named.cell):
            raise self.unexpected(statement, _("a pop removes the top, {cell}", cell=named.cell))
        if untried := self.untried(top):
            raise self.wrong(named, self.never_pushed(EARLY_POP, untried[0]))
        self._on_stack.remove(self.container.pop())
        self.tape.append(POP)
        return True

    def choices(self) -> Choices:
        top = self.container[-1]
        return ("push", untried) if (untried := self.untried(top)) else ("pop", [top])


class FrontierForm(FreeForm):
    """Take a state out, then push its neighbours: from a stack that is a `worklist`, and otherwise a `queue`.

    A state may be pushed more than once, as it is by a search that marks a state only when it takes it out.
    The run may end when it pushes an exit, or go on until it takes one out.
    """

    def __init__(self, plan: Plan, name: str) -> None:
        super().__init__(plan, name)
        self._end = 0 if name == "queue" else -1  # the end of the container where entries leave
        self.taken = self.rules.start
        self._taken_line: int | None = None  # None before the first pop
        self.exit_push: tuple[int, int] | None = None  # the state, and the steps up to its push

    @property
    def is_over(self) -> bool:
        return bool(self.exit_push) or (self.steps > 0 and self.is_empty and not self.untried(self.taken))

    def add(self, state: int, direction: int) -> None:
        super().add(state, direction)
        if not self.exit_push and self.rules.is_exit(state):
            self.exit_push = state, self.steps + 1

    def push(self, statement: Statement) -> None:
        if self._taken_line is None:
            raise self.wrong(statement, self.expectation(EXPECTED))
        self.add(*self.move_for(statement, self.taken))

    def pop(self, statement: Statement) -> bool:
        try:
            self._check_pop(statement)
        except Mistake:
            if not self.exit_push:
                raise
            self.end_at_push()
            return False
        self.taken, self._taken_line = self.take_out(statement), statement.line
        self.tape.append(POP)
        if self.rules.is_exit(self.taken):
            self.exit = self.taken
        return True

    def take_out(self, statement: Statement) -> int:
        return self.container.pop() if self._end else self.container.popleft()

    def next_out(self) -> list[int]:
        """The states that may leave."""
        return [self.container[self._end]]

    def _check_pop(self, statement: Statement) -> None:
        self._check_neighbours()
        if self.is_empty:
            raise self.wrong(
                statement, qgettext(self.is_queue, "there is nothing left to take out, so the run was over")
            )
        self.check_turn(statement)

    def check_turn(self, statement: Statement) -> None:
        if statement.cell not in (None, expected := self.rules.cell(self.container[self._end])):
            if self._end:
                raise self.wrong(statement, _("a stack gives its newest entry, so expected pop {cell}", cell=expected))
            raise self.wrong(statement, _("a queue gives its oldest entry, so expected pop {cell}", cell=expected))

    def _check_neighbours(self) -> None:
        if self._taken_line is not None and (untried := self.untried(self.taken)):
            pop = Statement(self._taken_line, False, self.rules.cell(self.taken))
            raise self.wrong(pop, self.never_pushed(MISSED_NEIGHBOUR, untried[0]))

    def end_at_push(self) -> None:
        assert self.exit_push
        self.exit, self.steps = self.exit_push

    def choices(self) -> Choices:
        if self._taken_line is not None and (untried := self.untried(self.taken)):
            return "push", untried
        return ("end", []) if self.is_empty else ("pop", self.next_out())

    def finish(self, no_route: Statement | None) -> None:
        if not self.exit_push:
            if no_route or self.is_empty:
                self._check_neighbours()
            super().finish(no_route)
        elif self.exit is None:
            self.end_at_push()


class ExactForm(Form):
    """Allows only the steps that the plan's own solver makes."""

    def __init__(self, plan: Plan) -> None:
        self._search = plan.search()
        super().__init__(plan, "route" if plan.tape else form_name(self._search.form))

    def entry(self, depth: int) -> int | None:
        return next((entry[0] for entry in self._search.entries(depth)), None) if depth < self._search.size else None

    @property
    def is_over(self) -> bool:
        return self._search.status not in (RUNNING, GAVE_UP)

    def follow(self, statement: Statement) -> bool:
        search = self._search
        self._check_limit(statement.line)
        if self.is_over:
            empty = _("expected the run to end, since the {container} is empty", container=_(search.container_name))
            raise self.wrong(statement, empty)
        if why := correct(search, statement.push, statement.cell):
            message = (
                N_("expected {step}, as in the run of {solver}: {reason}")
                if self.plan.tape is None
                else N_("expected {step}, as in the route of {solver}: {reason}")
            )
            raise self.wrong(statement, _(message, step=self._expected(), solver=self.plan.solver, reason=why))
        search.advance(1)
        if search.status == SOLVED:
            self.exit = search.current
        return True

    def _check_limit(self, line: int | None) -> None:
        if self._search.status == GAVE_UP:
            raise Mistake(_("the search gave up at its limit of states"), line, "limit")

    def _expected(self) -> str:
        push, state = self._search.upcoming()
        return Statement(0, push, self.rules.cell(state)).in_words(self.is_queue)

    def finish(self, no_route: Statement | None) -> None:
        self._check_limit(self.line)
        if not self.is_over:
            raise Mistake(_("the run stops unfinished; expected {step} next", step=self._expected()), self.line)

    def replay(self, steps: int) -> Plan:
        return self.plan._replace(max_steps=steps)


def neighbour_cells(rules: Rules, state: int) -> set[Cell]:
    return {rules.cell(to) for way in rules.directions() if (to := rules.neighbour(state, way)) != BLOCKED}


def form_name(name: str) -> str:
    """Turns a solver's name for its form, such as "priority queue", into the judge's name for it."""
    return "best-first" if name == "priority queue" else name


def free_forms(plan: Plan) -> list[Form]:
    """Returns the forms that a plain stack or queue can have."""
    return [BacktrackingForm(plan), FrontierForm(plan, "worklist"), FrontierForm(plan, "queue")]
