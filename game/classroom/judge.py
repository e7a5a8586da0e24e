"""Deciding whether somebody's steps are a legal, finished run. Every command that judges a run asks here."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from game.base.jobs import finish
from game.base.words import cost_text
from game.classroom.bugs import Bug
from game.classroom.diagnosis import Case, Diagnosis
from game.classroom.forms import BacktrackingForm, ExactForm, Form, FreeForm, free_forms
from game.classroom.traces import Kind, Statement
from game.classroom.verdict import Mistake, Verdict, too_many_steps
from game.classroom.written_route import WrittenRoute
from game.maze.directions import NOWHERE
from game.maze.level import Cell
from game.runs.answer import Answer, best_route, run_until, solve
from game.runs.plan import Plan
from game.text import N_, _, ngettext, qgettext

STEPS_IN_A_SLICE = 200
MOST_KEPT = 40_000  # statements, for a diagnosis. A bug shows early
READ_ON, READ_ON_SECONDS = 2_000, 0.7  # how far past the first mistake
# A run that has pushed nothing new for so many steps is searched for a loop. A queue may get out of one by brute force.
STALE_STEPS = {"backtracking": 1_000, "worklist": 1_000, "queue": 20_000}
SLIPS: list[tuple[Bug, str, Callable[[Cell], Cell]]] = [
    (
        "counts-from-1",
        N_("It seems that it counts rows and columns from 1, where Clew counts from 0"),
        lambda cell: (cell[0] - 1, cell[1] - 1),
    ),
    (
        "swapped",
        N_("It seems that row and column are swapped, where Clew gives the row first"),
        lambda cell: cell[::-1],
    ),
    (
        "swapped",
        N_("It seems that row and column are swapped, and it counts from 1"),
        lambda cell: (cell[1] - 1, cell[0] - 1),
    ),
]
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
    "priority queue": N_("{found}, but a priority queue run is expected"),
}


class Judge:
    """Follows the steps in every form at once, and drops each form that they break.

    `take` and `finish` raise a Mistake when no form is left, or when the run is not what the plan demands.
    `failed` then names the bug, if the steps show it.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._forms: list[Form] = [ExactForm(plan)] if plan.exact else free_forms(plan)
        self._route = WrittenRoute(plan.rules)
        self._has_begun = False  # with a push or a pop
        self._no_route: Statement | None = None  # these two are lines since the last step
        self._remark: Statement | None = None
        self._is_chatty = False  # whether remarks have stood between right steps
        self._kept: list[Statement] = []
        self._wrong: Statement | None = None  # the step that no form allows
        self._known = self._check_at = 0  # states pushed so far, and the step at which to look for a loop
        self._loop: Diagnosis | None = None

    @classmethod
    def of_program(cls, plan: Plan, name: str) -> "Judge":
        """The replay has the program's name, unless a solver's very run is demanded."""
        return cls(plan if plan.exact else replace(plan, solver=name, chosen_order=plan.order))

    @property
    def steps(self) -> int:
        return self._forms[0].steps

    def take_all(self, statements: Iterable[Statement | None]) -> Generator[None, None, None]:
        """None stands for a moment of waiting. It reads on past a wrong step, since what follows tells the bug."""
        rest = iter(statements)
        try:
            for count, statement in enumerate(rest, 1):
                if statement:
                    self.take(statement)
                if not statement or count % STEPS_IN_A_SLICE == 0:
                    yield
        except Mistake as mistake:
            if self._wrong and mistake.grade == "wrong":
                with suppress(Mistake):
                    yield from self._read_on(rest)
            raise

    def _read_on(self, statements: Iterator[Statement | None]) -> Generator[None, None, None]:
        enough, waited = len(self._kept) + READ_ON, 0.0
        while len(self._kept) < enough and waited < READ_ON_SECONDS:
            began = time.monotonic()
            statement = next(statements, False)
            if isinstance(statement, bool):
                return
            if statement:
                self._kept.append(statement)
            if not statement or len(self._kept) % STEPS_IN_A_SLICE == 0:
                yield
            waited += 0 if statement else time.monotonic() - began

    def take(self, statement: Statement) -> None:
        if len(self._kept) < MOST_KEPT:
            self._kept.append(statement)
        match statement.kind:
            case Kind.STACK | Kind.QUEUE:
                if statement.kind == Kind.QUEUE and not self._has_begun:  # where both forms fit, its own word names it
                    self._forms.sort(key=lambda form: form.name != "queue")
                self._has_begun = True
                self._follow(statement)
                self._is_chatty |= bool(self._remark) and self.steps > 1
                self._no_route = self._remark = None
                self._check_progress()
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
            self._wrong = statement
            raise self._with_remark(mistakes[0])
        self._forms = fitting

    def _check_progress(self) -> None:
        """Stops a loop of steps that are each legal."""
        form = self._forms[0]
        if not isinstance(form, FreeForm):
            return
        if len(form.pushed) > self._known:
            self._known, self._check_at = len(form.pushed), max(self._check_at, form.steps + STALE_STEPS[form.name])
        elif self._check_at <= form.steps < MOST_KEPT and not form.is_over:
            self._check_at, self._loop = 2 * form.steps, self._case().endless_loop()
            if self._loop:
                step = self._steps()[self._loop.step]
                message = str(form.wrong(step, _("the search goes round in a loop")))
                raise Mistake(message, step.line, steps=self._loop.step + 1)

    def is_at_first_dead_end(self) -> bool:
        """Whether the next step must be the run's first pop."""
        return len(self._kept) < MOST_KEPT and self._case().run.is_at_first_dead_end

    def check_idle(self, line: int | None) -> None:
        """For a program that has long been busy and made no step."""
        if self.is_at_first_dead_end():
            raise Mistake(_("it keeps running, but makes no more steps"), line, "limit", is_endless=True)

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
            is_queue = plan.expect == "queue" or self._forms[0].is_queue
            if self._no_route:
                message = qgettext(
                    is_queue, "it says that there is no route, but does not show the pushes and pops that prove it"
                )
                raise Mistake(message, self._no_route.line)
            if self._remark:
                raise _unreadable(self._remark)
            raise Mistake(
                qgettext(is_queue, "there are no steps; expected push {cell}", cell=plan.rules.cell(plan.rules.start)),
                None,
            )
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

    def failed(self, mistake: Mistake, marks_at_pop: bool = False) -> Verdict:
        """`marks_at_pop` is for a program that is known to. Steps that never come to a pop cannot show it."""
        steps = self.steps if mistake.steps is None else mistake.steps
        verdict = Verdict(mistake.grade, "", None, steps, self._forms[0].replay(steps))
        verdict = verdict.reworded(str(mistake), mistake.line)
        found = self._loop or self._diagnose(mistake, marks_at_pop)
        return _diagnosed(verdict, found) if found else verdict

    def _steps(self) -> list[Statement]:
        return [statement for statement in self._kept if statement.kind in (Kind.STACK, Kind.QUEUE)]

    def _case(self) -> Case:
        return Case(self.plan, self._steps(), self._forms[0].name == "queue")

    def _diagnose(self, mistake: Mistake, marks_at_pop: bool) -> Diagnosis | None:
        if slip := self._slip(mistake):
            is_chance = self._has_begun and not self.plan.exact and not self._case().run.stray
            return None if is_chance else slip  # steps that are all moves as they stand may fit it by chance
        if self._remark and not self._is_chatty and mistake.grade == "wrong":
            return None  # that line may be the step which seems to be missing
        if self._forms[0].name not in STALE_STEPS or (self.steps >= MOST_KEPT and mistake.grade != "limit"):
            return None
        return self._case().diagnose(mistake, self.steps if self._wrong else None, marks_at_pop)

    def _slip(self, mistake: Mistake) -> Diagnosis | None:
        """Judges a wrong run again with each of the usual slips undone, to say which it has made."""
        for bug, slip, fix in SLIPS if mistake.grade == "wrong" else ():
            judge = Judge(self.plan)
            try:
                for statement in self._kept:
                    judge.take(statement._replace(cell=fix(statement.cell)) if statement.cell else statement)
                finish(judge.finish())
                advice = _("{slip}: read that way, the trace is right", slip=_(slip))
            except Mistake:
                if judge.steps < self.steps + 4:
                    continue
                advice = ngettext(
                    "{slip}: read that way, the first step is right",
                    "{slip}: read that way, the first {count:,} steps are right",
                    judge.steps,
                    slip=_(slip),
                )
            return Diagnosis(bug, fix(self._wrong.cell) if self._wrong and self._wrong.cell else None, advice)
        return None


def _diagnosed(verdict: Verdict, found: Diagnosis) -> Verdict:
    shown = verdict.replay.rules.level.nearest(found.cell) if found.cell else None
    verdict = replace(verdict, bug=found.bug, cell=found.cell, replay=replace(verdict.replay, mistake_cell=shown))
    is_question = verdict.message.endswith(("?", "？"))
    both = N_("{question} {diagnosis}") if is_question else N_("{mistake}. {diagnosis}")
    message = _(both, question=verdict.message, mistake=verdict.message, diagnosis=found.advice)
    return verdict.reworded(message, verdict.line)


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
