"""The forms that a run can have. Each follows the steps, and raises a Mistake at the first that it does not allow."""

from collections import deque
from dataclasses import replace

from game.classroom.traces import Step
from game.classroom.verdict import Mistake
from game.maze.directions import NOWHERE
from game.maze.refusals import Refusal
from game.maze.states import BLOCKED
from game.runs.plan import Plan
from game.runs.reasons import correct
from game.runs.replay import POP
from game.solvers.storage.marks import GAVE_UP, RUNNING, SOLVED

SOLVER_FORMS = {"dfs": "backtracking", "textbook": "backtracking", "worklist": "worklist", "bfs": "queue"}


class Form:
    def __init__(self, plan: Plan, name: str) -> None:
        self.plan = plan
        self.rules = plan.rules
        self.name = name
        self.steps = 0
        self.exit: int | None = None  # the state in which the run ended, once it has
        self.line: int | None = None  # of the last step

    @property
    def is_over(self) -> bool:
        """Whether the run may stop here."""
        raise NotImplementedError

    def take(self, step: Step) -> None:
        if self.exit is not None:
            if step.push:  # pops are the program printing its route
                raise wrong(step, f"expected the run to end, since {self.rules.cell(self.exit)} is an exit")
            return
        if self.steps >= self.plan.max_steps:
            raise Mistake(f"gave up after {self.steps:,} steps", step.line, "limit")
        if self.follow(step):
            self.steps += 1
            self.line = step.line

    def follow(self, step: Step) -> bool:
        """False if the step is no part of the run."""
        raise NotImplementedError

    def finish(self, no_route: Step | None) -> None:
        """Checks that the run is over. `no_route` is the line that says so, if there is one."""
        raise NotImplementedError

    def replay(self, steps: int) -> Plan:
        raise NotImplementedError


def wrong(step: Step, why: str) -> Mistake:
    return Mistake(f"{step}: {why}", step.line)


class FreeForm(Form):
    """A search that may try the directions in any order."""

    def __init__(self, plan: Plan, name: str) -> None:
        super().__init__(plan, name)
        self.tape = bytearray()
        self.container: deque[int] = deque()
        self.pushed: set[int] = set()
        self._directions = self.rules.directions(plan.order)

    def follow(self, step: Step) -> bool:
        start = self.rules.start
        if not self.steps:
            if not step.push or step.cell != self.rules.cell(start):
                raise wrong(step, f"expected push {self.rules.cell(start)}, since a run begins with the start")
            self.add(start, NOWHERE)
        elif step.push:
            self.push(step)
        else:
            return self.pop(step)
        return True

    def push(self, step: Step) -> None:
        raise NotImplementedError

    def pop(self, step: Step) -> bool:
        raise NotImplementedError

    def add(self, state: int, direction: int) -> None:
        self.container.append(state)
        self.pushed.add(state)
        self.tape.append(direction)

    def moves(self, state: int) -> list[tuple[int, int]]:
        """Each neighbour, with the direction that leads to it."""
        move = self.rules.neighbour
        return [(to, way) for way in self._directions if (to := move(state, way)) != BLOCKED]

    def move_for(self, step: Step, source: int) -> tuple[int, int]:
        assert step.cell
        move = self.rules.attempt_toward(source, step.cell)
        if isinstance(move, Refusal):
            raise wrong(step, f"{move.mistake(self.rules.cell(source), step.cell)}; expected {self.choices()}")
        return move.state, move.direction

    def untried(self, state: int) -> list[int]:
        return [to for to, _ in self.moves(state) if to not in self.pushed]

    def never_pushed(self, state: int) -> str:
        return f"{self.rules.cell(state)} was never pushed" + " with what is now held" * bool(self.rules.held(state))

    def pushes_from(self, state: int) -> str:
        cells = [str(self.rules.cell(to)) for to in self.untried(state)]
        return f"a push of {' or '.join(cells)}" if cells else ""

    def choices(self) -> str:
        """What could come next."""
        raise NotImplementedError

    def finish(self, no_route: Step | None) -> None:
        if self.is_over:
            return
        if not no_route:
            raise Mistake(f"the run stops unfinished; expected {self.choices()} next", self.line)
        for state in self.container:
            if untried := self.untried(state):
                raise Mistake(f"it says that there is no route, but {self.never_pushed(untried[0])}", no_route.line)
        while self.container:  # all has been tried, so only pops are left
            self.take(Step(no_route.line))

    def replay(self, steps: int) -> Plan:
        return replace(self.plan, tape=bytes(self.tape[:steps]), tape_form=self.name, goal="first")


class Backtracking(FreeForm):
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

    def _top(self, step: Step) -> int:
        if not self.container:
            raise wrong(step, "the stack is empty, so the run was over")
        return self.container[-1]

    def push(self, step: Step) -> None:
        state, direction = self.move_for(step, self._top(step))
        if state in self._on_stack:
            raise wrong(step, f"{step.cell} is already on the stack; expected {self.choices()}")
        self.add(state, direction)

    def pop(self, step: Step) -> bool:
        top = self._top(step)
        named = step._replace(cell=self.rules.cell(top))
        if step.cell not in (None, named.cell):
            raise wrong(step, f"a pop removes the top, {named.cell}; expected {self.choices()}")
        if untried := self.untried(top):
            raise wrong(named, f"it is too soon, since its neighbour {self.never_pushed(untried[0])}")
        self._on_stack.remove(self.container.pop())
        self.tape.append(POP)
        return True

    def choices(self) -> str:
        return self.pushes_from(self.container[-1]) or f"pop {self.rules.cell(self.container[-1])}"


class Frontier(FreeForm):
    """Take a state out, then push its neighbours: from a stack that is a `worklist`, and otherwise a `queue`.

    A state may be pushed more than once, as it is by a search that marks a state only when it takes it out.
    The run may end when it pushes an exit, or go on until it takes one out.
    """

    def __init__(self, plan: Plan, name: str) -> None:
        super().__init__(plan, name)
        self._end = 0 if name == "queue" else -1  # of the container: where entries leave
        self._taken = self.rules.start
        self._taken_line: int | None = None  # None before the first pop
        self._first_exit: tuple[int, int] | None = None  # the state, and the steps up to its push

    @property
    def is_over(self) -> bool:
        return bool(self._first_exit) or (self.steps > 0 and not self.container and not self.untried(self._taken))

    def add(self, state: int, direction: int) -> None:
        super().add(state, direction)
        if not self._first_exit and self.rules.is_exit(state):
            self._first_exit = state, self.steps + 1

    def push(self, step: Step) -> None:
        if self._taken_line is None:
            raise wrong(step, f"expected {self.choices()}")
        self.add(*self.move_for(step, self._taken))

    def pop(self, step: Step) -> bool:
        try:
            self._check_pop(step)
        except Mistake:
            if not self._first_exit:
                raise
            self._end_at_push()
            return False
        self._taken, self._taken_line = self.container.pop() if self._end else self.container.popleft(), step.line
        self.tape.append(POP)
        if self.rules.is_exit(self._taken):
            self.exit = self._taken
        return True

    def _check_pop(self, step: Step) -> None:
        self._check_neighbours()
        if not self.container:
            raise wrong(step, "there is nothing left to take out, so the run was over")
        if step.cell not in (None, expected := self.rules.cell(self.container[self._end])):
            rule = "a stack gives its newest entry" if self._end else "a queue gives its oldest entry"
            raise wrong(step, f"{rule}, so expected pop {expected}")

    def _check_neighbours(self) -> None:
        if self._taken_line is not None and (untried := self.untried(self._taken)):
            message = f"pop {self.rules.cell(self._taken)}: its neighbour {self.never_pushed(untried[0])}"
            raise Mistake(message, self._taken_line)

    def _end_at_push(self) -> None:
        assert self._first_exit
        self.exit, self.steps = self._first_exit

    def choices(self) -> str:
        pushes = "" if self._taken_line is None else self.pushes_from(self._taken)
        return pushes or (f"pop {self.rules.cell(self.container[self._end])}" if self.container else "the run to end")

    def finish(self, no_route: Step | None) -> None:
        if not self._first_exit:
            if no_route or not self.container:
                self._check_neighbours()
            super().finish(no_route)
        elif self.exit is None:
            self._end_at_push()


class Exact(Form):
    """The plan's own run, and no other."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan, "route" if plan.tape else SOLVER_FORMS.get(plan.solver, plan.container))
        self._search = plan.search()

    @property
    def is_over(self) -> bool:
        return self._search.status not in (RUNNING, GAVE_UP)

    def follow(self, step: Step) -> bool:
        search = self._search
        self._check_limit(step.line)
        if self.is_over:
            raise wrong(step, f"expected the run to end, since the {self.plan.container} is empty")
        if why := correct(search, step.push, step.cell):
            run = "run" if self.plan.tape is None else "route"
            raise wrong(step, f"expected {self._expected()}, as in the {run} of {self.plan.solver}: {why}")
        search.advance(1)
        if search.status == SOLVED:
            self.exit = search.current
        return True

    def _check_limit(self, line: int | None) -> None:
        if self._search.status == GAVE_UP:
            raise Mistake("the search gave up at its limit of states", line, "limit")

    def _expected(self) -> Step:
        push, state = self._search.upcoming()
        return Step(0, push, self.rules.cell(state))

    def finish(self, no_route: Step | None) -> None:
        self._check_limit(self.line)
        if not self.is_over:
            raise Mistake(f"the run stops unfinished; expected {self._expected()} next", self.line)

    def replay(self, steps: int) -> Plan:
        return replace(self.plan, max_steps=steps)
