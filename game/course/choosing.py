"""Exercises in which the learner picks one item of a list: an answer, or the wrong step of a run."""

from collections.abc import Sequence

from game.course.exercise import Exercise, tape_of
from game.course.stepping import steps_of
from game.judge.judge import Judge
from game.judge.traces import Statement
from game.judge.verdict import Mistake
from game.runs.plan import Plan
from game.runs.reasons import correct, explain
from game.text import _


class Choosing(Exercise):
    def __init__(self, plan: Plan, task: str, moral: str) -> None:
        super().__init__(plan, task, moral)
        self.focus = 0
        self.ruled_out: set[int] = set()

    @property
    def items(self) -> list[str]:
        raise NotImplementedError

    def focus_on(self, index: int) -> None:
        self.focus = max(0, min(index, len(self.items) - 1))

    def choose(self) -> None:
        """Pick the item that has the focus."""
        raise NotImplementedError

    def pick(self, index: int) -> None:
        self.focus_on(index)
        self.choose()


class Question(Choosing):
    """A question about one step of a run. Each answer is paired with why it is wrong, or with None if it is right."""

    def __init__(
        self,
        plan: Plan,
        task: str,
        moral: str,
        step: int,
        answers: Sequence[tuple[str, str | None]],
        is_code: bool = False,
    ) -> None:
        super().__init__(plan, task, moral)
        self.answers, self.is_code = answers, is_code
        self.run.go(step)

    @property
    def items(self) -> list[str]:
        return [text if self.is_code else _(text) for text, _why in self.answers]

    def choose(self) -> None:
        if why := self.answers[self.focus][1]:
            self.ruled_out.add(self.focus)
            self.refuse(_(why))
        else:
            self.accept(is_done=True)


class BugHunt(Choosing):
    """A faulty run, to be stepped through. The judge says which step is the first that the solver would not take."""

    has_order = True

    def __init__(self, plan: Plan, task: str, moral: str, steps: str) -> None:
        super().__init__(plan, task, moral)
        self._steps = [Statement(index, *step) for index, step in enumerate(steps_of(plan, steps))]
        self._first_wrong = self._judge()
        self.show_tape(tape_of(steps))
        self.focus_on(0)

    def _judge(self) -> int:
        judge = Judge(self.plan._replace(exact=True))
        try:
            for statement in self._steps:
                judge.take(statement)
        except Mistake:
            # A pop is known to be wrong only at the next step, which might have pushed the cell back.
            return judge.steps
        raise ValueError("the run has no wrong step")

    @property
    def items(self) -> list[str]:
        return [step.in_words(is_queue=False) for step in self._steps]

    @property
    def moral(self) -> str:
        search, step = self.plan.search(), self._steps[self._first_wrong]
        search.advance(self._first_wrong)
        return _("Found it: {reason}. {moral}", reason=correct(search, step.push, step.cell), moral=super().moral)

    def focus_on(self, index: int) -> None:
        super().focus_on(index)
        self.run.go(self.focus + 1)
        self.accept()

    def choose(self) -> None:
        if self.focus == self._first_wrong:
            self.accept(is_done=True)
            self.fault = self._steps[self.focus].cell
            return
        self.ruled_out.add(self.focus)
        if self.focus > self._first_wrong:
            self.refuse(_("The run had gone wrong before this step. Look earlier."))
        else:
            search = self.plan.search()
            search.advance(self.focus + 1)
            self.refuse(_("This step is right, so look later. {step}", step=explain(search)))
