"""Deciding whether somebody's steps are a legal, finished run. Every command that judges a run asks here."""

from collections.abc import Generator
from dataclasses import replace
from itertools import pairwise

from game.base.words import cost_text
from game.classroom.forms import BacktrackingForm, ExactForm, Form, FrontierForm
from game.classroom.traces import Kind, Statement
from game.classroom.verdict import Mistake, Verdict, too_many_steps
from game.classroom.written_route import WrittenRoute
from game.maze.directions import NOWHERE
from game.runs.answer import Answer, best_route, run_until, solve
from game.runs.plan import Plan
from game.text import N_, _, ngettext

__all__ = ["Judge", "Mistake", "Verdict"]

STEPS_IN_A_SLICE = 200
FOUND_FORMS = {
    "backtracking": N_("it is a backtracking run"),
    "worklist": N_("it is a worklist run"),
    "queue": N_("it is a queue run"),
    "priority queue": N_("it is a priority queue run"),
    "route": N_("it is a route"),
}
EXPECTED_FORMS = {
    "backtracking": N_("{found}, but a backtracking run is expected"),
    "worklist": N_("{found}, but a worklist run is expected"),
    "queue": N_("{found}, but a queue run is expected"),
}


class Judge:
    """Follows the steps in every form at once, and drops each form that they break.

    `take` and `finish` raise a Mistake when no form is left, or when the run is not what the plan demands.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._forms: list[Form] = (
            [ExactForm(plan)]
            if plan.exact
            else [BacktrackingForm(plan), FrontierForm(plan, "worklist"), FrontierForm(plan, "queue")]
        )
        self._route = WrittenRoute(plan.rules)
        self._has_begun = False  # with a push or a pop
        self._no_route: Statement | None = None  # these two are lines since the last step
        self._remark: Statement | None = None

    @property
    def steps(self) -> int:
        return self._forms[0].steps

    def take(self, statement: Statement) -> None:
        match statement.kind:
            case Kind.STACK | Kind.QUEUE:
                if statement.kind == Kind.QUEUE and not self._has_begun:  # where both forms fit, its own word names it
                    self._forms.sort(key=lambda form: form.name != "queue")
                self._has_begun = True
                self._follow(statement)
                self._no_route = self._remark = None
            case Kind.NO_ROUTE:
                self._no_route = statement
            case Kind.UNREADABLE:
                is_heading = not self._has_begun and (self._route or not any(map(str.isdigit, statement.text)))
                if not (is_heading or any(form.is_over for form in self._forms)):
                    raise _unreadable(statement)
                self._remark = statement
            case Kind.REMARK:
                self._remark = statement
            case _ if not self._has_begun:
                self._route.add(statement)
                if len(self._route) > self.plan.max_steps:
                    raise too_many_steps(self.plan.max_steps, statement.line)

    def _follow(self, statement: Statement) -> None:
        fitting, mistakes = [], []
        for form in self._forms:
            try:
                form.take(statement)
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
        message = _(
            "{mistake}. Line {line}, {text!r}, was not read as a step",
            mistake=mistake,
            line=self._remark.line,
            text=self._remark.text,
        )
        return Mistake(message, mistake.line)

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
                message = _("it says that there is no route, but does not show the pushes and pops that prove it")
                raise Mistake(message, self._no_route.line)
            if self._remark:
                raise _unreadable(self._remark)
            raise Mistake(_("there are no steps; expected push {cell}", cell=plan.rules.cell(plan.rules.start)), None)
        self._forms = [ExactForm((yield from _solvers_route(plan))) if plan.exact else BacktrackingForm(plan, "route")]
        for statement in self._route.pushes():
            if self._forms[0].is_over and statement.cell and statement.cell not in plan.rules.level:
                break  # figures below the route
            self._follow(statement)
            if self.steps % STEPS_IN_A_SLICE == 0:
                yield

    def _ending(self, form: Form) -> Generator[None, None, str]:
        plan = self.plan
        try:
            form.finish(self._no_route)
        except Mistake as mistake:
            raise self._with_remark(mistake) from None
        found = _(FOUND_FORMS[form.name])
        if plan.expect in EXPECTED_FORMS and plan.expect != form.name:
            raise Mistake(_(EXPECTED_FORMS[plan.expect], found=found), None)
        if plan.exact:
            found = _("{found}, the same as that of {solver} in this order", found=found, solver=plan.solver)
        if form.exit is None:
            return _("{found}, and it shows that there is no route", found=found)
        search = form.replay(form.steps).search()
        yield from run_until(search, form.steps)
        answer = Answer(search)
        if plan.expect == "shortest":
            yield from _check_shortest(answer)
        return ngettext(
            "{found}, and it reaches the exit at {cell} in {count:,} move",
            "{found}, and it reaches the exit at {cell} in {count:,} moves",
            answer.moves or 0,
            found=found,
            cell=plan.rules.cell(form.exit),
        )

    def passed(self, message: str) -> Verdict:
        form = self._forms[0]
        return Verdict("pass", message, None, form.steps, form.replay(form.steps), form.name)

    def failed(self, mistake: Mistake) -> Verdict:
        steps = self.steps if mistake.steps is None else mistake.steps
        verdict = Verdict(mistake.grade, str(mistake), mistake.line, steps, self._forms[0].replay(steps))
        return replace(verdict, replay=replace(verdict.replay, mistake=verdict.text))


def _unreadable(statement: Statement) -> Mistake:
    message = _("cannot read {text!r} as a step: expected push ROW COL, or pop", text=statement.text)
    return Mistake(message, statement.line, "error")


def _solvers_route(plan: Plan) -> Generator[None, None, Plan]:
    route = (yield from solve(plan.rules, plan.solver, plan.order, plan.max_steps)).route
    if not route:
        raise Mistake(_("this is a route, but {solver} finds none", solver=plan.solver), None)
    return replace(plan, tape=bytes([NOWHERE, *(plan.rules.direction_to(*move) for move in pairwise(route))]))


def _check_shortest(answer: Answer) -> Generator[None, None, None]:
    lowest = (yield from best_route(answer.rules)).cost
    if lowest is None or answer.cost is None:
        raise Mistake(_("the level has too many states to find its lowest cost"), None, "limit")
    if answer.cost > lowest:
        message = _(
            "its route costs {cost}, but the lowest cost is {lowest}",
            cost=cost_text(answer.cost),
            lowest=cost_text(lowest),
        )
        raise Mistake(message, None)
