"""Deciding whether somebody's steps are a legal, finished run. Every command that judges a run asks here."""

from collections.abc import Generator
from dataclasses import replace
from itertools import pairwise

from game.base.words import cost_text, plural
from game.classroom.forms import Backtracking, Exact, Form, Frontier
from game.classroom.traces import Kind, Step
from game.classroom.verdict import Mistake, Verdict
from game.classroom.written_route import WrittenRoute
from game.maze.directions import NOWHERE
from game.runs.answer import Answer, best_route, run_until, solve
from game.runs.plan import Plan

__all__ = ["Judge", "Mistake", "Verdict", "judge_for"]

STEPS_IN_A_SLICE = 200


class Judge:
    """Follows the steps in every form at once, and drops each form that they break.

    `take` and `finish` raise a Mistake when no form is left, or when the run is not what the plan demands.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._forms: list[Form] = (
            [Exact(plan)] if plan.exact else [Backtracking(plan), Frontier(plan, "worklist"), Frontier(plan, "queue")]
        )
        self._route = WrittenRoute(plan.rules)
        self._has_begun = False  # with a push or a pop
        self._no_route: Step | None = None  # these two are lines since the last step
        self._remark: Step | None = None

    @property
    def steps(self) -> int:
        return self._forms[0].steps

    def take(self, step: Step) -> None:
        match step.kind:
            case Kind.STACK | Kind.QUEUE:
                if step.kind == Kind.QUEUE and not self._has_begun:  # where both forms fit, its own word names it
                    self._forms.sort(key=lambda form: form.name != "queue")
                self._has_begun = True
                self._follow(step)
                self._no_route = self._remark = None
            case Kind.NO_ROUTE:
                self._no_route = step
            case Kind.UNREADABLE:
                is_heading = not self._has_begun and (self._route or not any(map(str.isdigit, step.text)))
                if not (is_heading or any(form.is_over for form in self._forms)):
                    raise _unreadable(step)
                self._remark = step
            case Kind.REMARK:
                self._remark = step
            case _ if not self._has_begun:
                self._route.add(step)
                if len(self._route) > self.plan.max_steps:
                    raise Mistake(f"gave up after {self.plan.max_steps:,} steps", step.line, "limit")

    def _follow(self, step: Step) -> None:
        fitting, mistakes = [], []
        for form in self._forms:
            try:
                form.take(step)
                fitting.append(form)
            except Mistake as mistake:
                mistakes.append(mistake)
        if not fitting:
            raise self._with_remark(mistakes[0])
        self._forms = fitting

    def _with_remark(self, mistake: Mistake) -> Mistake:
        """The line before a mistake may have been meant as a step."""
        if not self._remark or mistake.grade != "wrong":
            return mistake
        note = f"Line {self._remark.line}, {self._remark.text!r}, was not read as a step"
        return Mistake(f"{mistake}. {note}", mistake.line)

    def finish(self) -> Generator[None, None, str]:
        """Checks that the run is over and is what was demanded, and says how it ended."""
        if not self._has_begun:
            yield from self._follow_route()
        forms = sorted(self._forms, key=lambda form: (form.name != self.plan.expect, -form.steps))
        mistakes = []
        for form in forms:
            self._forms = [form]
            try:
                return (yield from self._ending(form))
            except Mistake as mistake:
                mistakes.append(mistake)
        self._forms = forms
        raise mistakes[0]

    def _follow_route(self) -> Generator[None, None, None]:
        plan = self.plan
        if not self._route:
            if self._no_route:
                message = "it says that there is no route, but does not show the pushes and pops that prove it"
                raise Mistake(message, self._no_route.line)
            if self._remark:
                raise _unreadable(self._remark)
            raise Mistake(f"there are no steps; expected push {plan.rules.cell(plan.rules.start)}", None)
        self._forms = [Exact((yield from _solvers_route(plan))) if plan.exact else Backtracking(plan, "route")]
        for step in self._route.pushes():
            if self._forms[0].is_over and step.cell and step.cell not in plan.rules.level:
                break  # figures below the route
            self._follow(step)
            if self.steps % STEPS_IN_A_SLICE == 0:
                yield

    def _ending(self, form: Form) -> Generator[None, None, str]:
        plan = self.plan
        try:
            form.finish(self._no_route)
        except Mistake as mistake:
            raise self._with_remark(mistake) from None
        if plan.expect not in (None, "shortest", form.name):
            raise Mistake(f"it is {_a(form.name)}, but {_a(plan.expect)} is expected", None)
        what = f"it is {_a(form.name)}" + f", the same as that of {plan.solver} in this order" * plan.exact
        if form.exit is None:
            return f"{what}, and it shows that there is no route"
        search = form.replay(form.steps).search()
        yield from run_until(search, form.steps)
        found = Answer(search)
        if plan.expect == "shortest":
            yield from _check_shortest(found)
        return f"{what}, and it reaches the exit at {plan.rules.cell(form.exit)} in {plural(found.moves or 0, 'move')}"

    def passed(self, message: str) -> Verdict:
        form = self._forms[0]
        return Verdict("pass", message, None, form.steps, form.replay(form.steps), form.name)

    def failed(self, mistake: Mistake) -> Verdict:
        steps = self.steps if mistake.steps is None else mistake.steps
        verdict = Verdict(mistake.grade, str(mistake), mistake.line, steps, self._forms[0].replay(steps))
        return replace(verdict, replay=replace(verdict.replay, mistake=verdict.text))


def judge_for(plan: Plan) -> Judge:
    """The judge for what the plan demands."""
    return Judge(plan)


def _a(form: str | None) -> str:
    return "a route" if form == "route" else f"a {form} run"


def _unreadable(step: Step) -> Mistake:
    return Mistake(f"cannot read {step.text!r} as a step: expected push ROW COL, or pop", step.line, "error")


def _solvers_route(plan: Plan) -> Generator[None, None, Plan]:
    route = (yield from solve(plan.rules, plan.solver, plan.order, plan.max_steps)).route
    if not route:
        raise Mistake(f"this is a route, but {plan.solver} finds none", None)
    return replace(plan, tape=bytes([NOWHERE, *(plan.rules.direction_to(*move) for move in pairwise(route))]))


def _check_shortest(found: Answer) -> Generator[None, None, None]:
    lowest = (yield from best_route(found.rules)).cost
    if lowest is None or found.cost is None:
        raise Mistake("the level has too many states to find its lowest cost", None, "limit")
    if found.cost > lowest:
        raise Mistake(f"its route costs {cost_text(found.cost)}, but the lowest cost is {cost_text(lowest)}", None)
