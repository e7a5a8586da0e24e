"""Deciding whether somebody's steps are a legal, finished run."""

from array import array
from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Literal

from game.classroom.traces import Step
from game.maze.directions import NOWHERE
from game.maze.obstacles import direction_toward, why_no_move
from game.maze.states import BLOCKED
from game.search.answer import flood
from game.search.marks import GAVE_UP, RUNNING, SOLVED
from game.search.plan import Plan
from game.search.reasons import correct
from game.search.replay import POP, Replay

Grade = Literal["pass", "wrong", "error", "limit"]


@dataclass(frozen=True)
class Verdict:
    grade: Grade
    message: str
    line: int | None  # of the trace, or of the student's program
    steps: int  # how many were right
    replay: Plan  # runs those steps

    @property
    def text(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message


class Mistake(Exception):
    def __init__(self, message: str, line: int | None, grade: Grade = "wrong", steps: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.grade: Grade = grade
        self.steps = steps  # how many steps to keep, if not all that were taken


class Judge:
    """Accepts any backtracking run. `take` and `finish` raise a Mistake at the first thing that is wrong."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.steps = 0
        self._tape = bytearray()
        self._stack = array("i")
        self._on_stack: set[int] = set()
        self._line: int | None = None
        self._passed_exit: Mistake | None = None

    def take(self, step: Step) -> None:
        if self.steps >= self.plan.max_steps:
            raise Mistake(f"gave up after {self.steps:,} steps", step.line, "limit")
        self._judge(step)
        self.steps += 1
        self._line = step.line

    def _judge(self, step: Step) -> None:
        rules, stack = self.plan.rules, self._stack
        if not stack:
            if self.steps:
                raise self._wrong(step, "the stack is empty, so the run was over")
            if not step.push or step.cell != rules.cell(rules.start):
                raise self._wrong(step, f"expected push {rules.cell(rules.start)}, since a run begins with the start")
            self._push(rules.start, NOWHERE)
            return
        top = stack[-1]
        if not self._passed_exit and rules.is_exit(top):
            message = f"{step}: expected the run to end, since {rules.cell(top)} is an exit"
            self._passed_exit = Mistake(message, step.line, steps=self.steps)
        if step.push and step.cell:
            direction = direction_toward(rules, top, step.cell)
            state = BLOCKED if direction == NOWHERE else rules.move(top, direction)
            if state == BLOCKED or state in self._on_stack:
                why = why_no_move(rules, top, step.cell) if state == BLOCKED else f"{step.cell} is already on the stack"
                raise self._wrong(step, f"{why}; expected {self._choices(top)}")
            self._push(state, direction)
        elif step.cell not in (None, rules.cell(top)):
            raise self._wrong(step, f"a pop removes the top; expected pop {rules.cell(top)}")
        else:
            self._on_stack.remove(stack.pop())
            self._tape.append(POP)

    def _push(self, state: int, direction: int) -> None:
        self._stack.append(state)
        self._on_stack.add(state)
        self._tape.append(direction)

    def _choices(self, top: int) -> str:
        rules = self.plan.rules
        states = [rules.move(top, direction) for direction in rules.directions(self.plan.order)]
        cells = [str(rules.cell(state)) for state in states if state != BLOCKED and state not in self._on_stack]
        return (f"a push of {' or '.join(cells)}, or " if cells else "") + f"pop {rules.cell(top)}"

    def _wrong(self, step: Step, why: str) -> Mistake:
        return self._passed_exit or Mistake(f"{step}: {why}", step.line)

    def finish(self) -> Generator[None, None, str]:
        """Checks that the run is over, and says how it ended."""
        rules, stack = self.plan.rules, self._stack
        if stack and rules.is_exit(stack[-1]):
            return f"it reaches the exit at {rules.cell(stack[-1])} in {len(stack) - 1:,} moves"
        if self._passed_exit:
            raise self._passed_exit
        if not self.steps:
            raise Mistake(f"there are no steps; expected push {rules.cell(rules.start)}", None)
        if stack:
            message = f"the run stops unfinished, on {rules.cell(stack[-1])}; expected {self._choices(stack[-1])} next"
            raise Mistake(message, self._line)
        if (yield from flood(rules)).exits:
            message = f"pop {rules.cell(rules.start)} empties the stack, which says no route, but there is one"
            raise Mistake(message, self._line)
        return "it ends with an empty stack, and there is no route"

    def replay(self, steps: int) -> Plan:
        return replace(self.plan, tape=bytes(self._tape[:steps]), goal="first")

    def passed(self, message: str) -> Verdict:
        return Verdict("pass", message, None, self.steps, self.replay(self.steps))

    def failed(self, mistake: Mistake) -> Verdict:
        steps = self.steps if mistake.steps is None else mistake.steps
        verdict = Verdict(mistake.grade, str(mistake), mistake.line, steps, self.replay(steps))
        return replace(verdict, replay=replace(verdict.replay, mistake=verdict.text))


class ExactJudge(Judge):
    """Accepts the plan's own run and no other."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        self._search = plan.search()

    def _judge(self, step: Step) -> None:
        search = self._search
        if search.status == GAVE_UP:
            raise Mistake("the search gave up at its limit of states", step.line, "limit")
        if search.status != RUNNING:
            raise self._wrong(step, f"expected the run to end, since {self._ending()}")
        if why := correct(search, step.push, step.cell):
            if isinstance(search, Replay):
                why += f", on the route of {self.plan.solver}"
            raise self._wrong(step, f"expected {self._expected()}: {why}")
        search.advance(1)

    def _expected(self) -> Step:
        push, state = self._search.upcoming()
        return Step(0, push, self.plan.rules.cell(state))

    def _ending(self) -> str:
        if self._search.status == SOLVED:
            return f"{self.plan.rules.cell(self._search.current)} is an exit"
        return f"the {self.plan.container} is empty, and there is no route"

    def finish(self) -> Generator[None, None, str]:
        yield
        if self._search.status == RUNNING:
            raise Mistake(f"the run stops unfinished; expected {self._expected()} next", self._line)
        return f"it is what {self.plan.solver} does in this order, and {self._ending()}"

    def replay(self, steps: int) -> Plan:
        return replace(self.plan, max_steps=steps)


def judge_for(plan: Plan) -> Judge:
    """The judge for what the plan demands."""
    return ExactJudge(plan) if plan.exact else Judge(plan)
