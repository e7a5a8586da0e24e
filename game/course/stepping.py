"""Exercises in which the learner takes a search's steps."""

from game.base.jobs import finish
from game.course.exercise import Exercise, tape_of
from game.judge.forms import BacktrackingForm
from game.judge.traces import Statement
from game.judge.verdict import Mistake
from game.maze.directions import DELTAS, NAMES, OPPOSITE
from game.maze.level import Cell
from game.maze.refusals import Refusal
from game.maze.states import BLOCKED
from game.play.quiz import Quiz
from game.runs.answer import best_route
from game.runs.plan import Plan
from game.runs.reasons import explain
from game.text import _


def not_that(reason: str) -> str:
    return _("Not that: {reason}.", reason=reason)


class Stepping(Exercise):
    has_pop = True  # whether popping is an action of its own

    def step(self, push: bool, cell: Cell | None = None) -> None:
        """Takes the learner's push or pop. For a pop, `cell` may be None."""
        raise NotImplementedError

    @property
    def here(self) -> Cell:
        return self.plan.rules.cell(self.run.search.current)

    def move(self, direction: int) -> None:
        (row, col), (down, right) = self.here, DELTAS[direction]
        self.step(True, (row + down, col + right))

    def point_at(self, cell: Cell) -> None:
        """A click on the ball or on a cell in the stack or queue of cells to visit is a pop.

        Any other click is a push.
        """
        search = self.run.search
        waiting = [] if search.is_path else [search.rules.cell(entry[0]) for entry in search.entries()]
        if cell in waiting:
            self.step(False, cell)
        elif cell == self.here:
            self.step(False)
        else:
            self.step(True, cell)


class LearnersForm(BacktrackingForm):
    """The judge's rules for backtracking. A mistake gives only its reason, so the learner must find the right step."""

    def unexpected(self, statement: Statement, why: str) -> Mistake:
        return Mistake(why, None)


class MarkingForm(LearnersForm):
    """A popped cell keeps its mark."""

    def push(self, statement: Statement) -> None:
        state = self.move_for(statement, self.container[-1])[0]
        if state in self.container:
            raise self.unexpected(statement, _("that cell is already on the stack, and the only way back is to pop"))
        if state in self.pushed:
            raise self.unexpected(statement, _("that cell is marked, because you have been there and it led nowhere"))
        super().push(statement)


class WalkingForm(LearnersForm):
    """A walker may turn back anywhere."""

    def untried(self, state: int) -> list[int]:
        return []


class ByHand(Stepping):
    """The learner chooses each step, after those in `begun`, and the judge allows or refuses it."""

    form_type: type[LearnersForm] = MarkingForm

    def __init__(self, plan: Plan, task: str, moral: str, begun: str = "") -> None:
        super().__init__(plan, task, moral)
        self._form = self.form_type(plan)
        for push, cell in steps_of(plan, begun):
            self._form.take(Statement(0, push, cell))
        self.show_tape(bytes(self._form.tape))

    def step(self, push: bool, cell: Cell | None = None) -> None:
        try:
            self._form.take(Statement(0, push, cell))
        except Mistake as mistake:
            self.refuse(not_that(str(mistake)), cell)
            return
        self.show_tape(bytes(self._form.tape))
        self.accept(explain(self.run.search), self._form.is_over)


def steps_of(plan: Plan, steps: str) -> list[tuple[bool, Cell]]:
    """For each step of `tape_of(steps)`: whether it is a push, and its cell."""
    tape = tape_of(steps)
    search = plan._replace(tape=tape).search()
    return [(push, plan.rules.cell(state)) for push, state in search.each_step(len(tape))]


class Walking(ByHand):
    """A step back along the thread is the pop."""

    form_type, has_pop = WalkingForm, False

    def step(self, push: bool, cell: Cell | None = None) -> None:
        stack = self._form.container
        if len(stack) > 1 and cell == self.plan.rules.cell(stack[-2]):
            super().step(False)
        elif push:
            super().step(push, cell)


class WalkingShortest(Walking):
    def step(self, push: bool, cell: Cell | None = None) -> None:
        rules, moves = self.plan.rules, len(self._form.container)
        move = rules.attempt_toward(self.run.search.current, cell) if cell else None
        is_last = move and not isinstance(move, Refusal) and rules.is_exit(move.state)
        if is_last and moves != finish(best_route(rules)).moves:
            self.refuse(_("That route has {moves} moves. Walk back, and look for a shorter one.", moves=moves), cell)
        else:
            super().step(push, cell)


class PredictingSteps(Stepping):
    """The learner must predict the solver's next step. Any other step is refused."""

    shows_code = has_order = True

    def __init__(self, plan: Plan, task: str, moral: str) -> None:
        super().__init__(plan, task, moral)
        self.quiz = Quiz()
        self.run.go(1)

    def step(self, push: bool, cell: Cell | None = None) -> None:
        if reason := self.quiz.answer(self.run.search, push, cell):
            self.refuse(not_that(reason), cell)
            return
        self.run.go(self.run.step + 1)
        self.run.scout_to(self.run.step + 1)
        self.accept(explain(self.run.search), self.run.at_end)


class WithoutMarks(Stepping):
    """The learner takes the steps of a solver that never ends. The exercise stops after `pushes` pushes."""

    has_order = True

    def __init__(self, plan: Plan, task: str, moral: str, pushes: int, turns_back: bool) -> None:
        super().__init__(plan, task, moral)
        self._pushes, self._turns_back = pushes, turns_back
        self._tape = tape_of("")
        self.show_tape(self._tape)

    def step(self, push: bool, cell: Cell | None = None) -> None:
        rules, top = self.plan.rules, self.run.search.current
        back = None if self._turns_back or len(self._tape) == 1 else OPPOSITE[self._tape[-1]]
        way = next(way for way in rules.directions(self.plan.order) if way != back and rules.move(top, way) != BLOCKED)
        move = rules.attempt_toward(top, cell) if push and cell else None
        if move is None or cell is None:
            self.refuse(not_that(_("it pops only when no way is open, and {direction} is", direction=_(NAMES[way]))))
        elif isinstance(move, Refusal):
            self.refuse(not_that(move.mistake(self.here, cell)), cell)
        elif move.direction == back:
            self.refuse(not_that(_("this solver never goes straight back")), cell)
        elif move.direction != way:
            reason = _("{direction} comes first, and without marks any open cell looks new", direction=_(NAMES[way]))
            self.refuse(not_that(reason), cell)
        else:
            is_again = move.state in self.run.search.path()
            self._tape += bytes([way])
            self.show_tape(self._tape)
            again = _("{cell} is on the stack again, but the solver cannot know that. Go on.", cell=cell)
            self.accept(again if is_again else explain(self.run.search), len(self._tape) > self._pushes)
