"""Deciding whether somebody's steps are a legal, finished run. Every command that judges a run asks here."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from game.base.jobs import finish
from game.base.words import cost_text
from game.judge.answers import OwnAnswer, bug_past_exit
from game.judge.bugs import Bug
from game.judge.diagnosis import Case, Diagnosis
from game.judge.equivalents import Follower, PeekingFollower, followers, without_looks
from game.judge.forms import BacktrackingForm, ExactForm, Form, FreeForm, form_name, neighbour_cells
from game.judge.traces import Statement, StatementKind
from game.judge.verdict import Mistake, Verdict, too_many_steps
from game.judge.written_route import WrittenRoute
from game.maze.directions import NOWHERE
from game.maze.level import Cell
from game.runs.answer import Answer, best_route, run_until, solve
from game.runs.plan import Plan
from game.text import N_, _, ngettext, qgettext

STEPS_IN_A_SLICE = 200
LONG_RUN = 1_000  # steps
MOST_KEPT = 40_000  # how many statements are kept for a diagnosis; a bug shows early
READ_ON = 2_000  # how many statements are read after the first mistake
# A run that has pushed nothing new for this many steps is checked for an endless loop. A queue gets more steps, because
# it may still reach the exit after many repeats.
STALE_STEPS = {"backtracking": 1_000, "worklist": 1_000, "queue": 20_000, "best-first": 20_000}
MOST_COPIES = 100  # the limit on steps for each state, in a run that no diagnosis can follow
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
    "best-first": N_("it is a best-first run"),
    "route": N_("it is a route"),
}
EXPECTED_FORMS = {
    "backtracking": N_("{found}, but a backtracking run is expected"),
    "worklist": N_("{found}, but a worklist run is expected"),
    "queue": N_("{found}, but a queue run is expected"),
    "best-first": N_("{found}, but a best-first run is expected"),
}


class Judge:
    """Follows the steps in every form at once, and drops each form that they break.

    `take` and `finish` raise a Mistake when no form is left, or when the run is not what the plan demands.
    `failed` then names the bug, if the steps show it.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.is_recursive = False  # whether the program is known to be recursive
        self._followers = followers(plan)
        self._expect = plan.expect and form_name(plan.expect)
        self._route = WrittenRoute(plan.rules)  # used if the trace has no pushes or pops
        self._answer = OwnAnswer(plan)
        self._count = 0  # how many pushes and pops have come
        self._has_begun = False  # whether the first push or pop has come
        self._remark: Statement | None = None  # a line since the last step that was not read as a step
        self._is_chatty = False  # whether remarks have stood between right steps
        self._kept: list[Statement] = []
        # The last simpler follower and its mistake. They are reported if the run only seemed to be a peeking worklist.
        self._plainer: tuple[Follower, Mistake] | None = None
        self._case: tuple[object, Case] | None = None  # the latest Case, and the point in the run when it was made
        self._ended: Answer | None = None  # the result of a run that passed
        self._known = self._check_at = 0  # states pushed so far, and the step at which to look for a loop
        self._loop: Diagnosis | None = None

    @classmethod
    def of_program(cls, plan: Plan, name: str) -> "Judge":
        """Makes a judge whose replay has the program's name, unless the exact run of a solver is required."""
        return cls(plan if plan.exact else plan._replace(solver=name, chosen_order=plan.order))

    @property
    def steps(self) -> int:
        return self._form.steps

    @property
    def origins(self) -> Sequence[int]:
        """For each step, the number of the push or pop that made it."""
        return self._followers[0].origins

    @property
    def _form(self) -> Form:
        return self._followers[0].form

    @property
    def _wrong(self) -> Statement | None:
        """The step that no form allows."""
        refused = self._followers[0].refused
        return refused[1] if refused else None

    def take_all(
        self, statements: Iterable[Statement | None], has_stalled: Callable[[], bool] = lambda: False
    ) -> Generator[None, None, None]:
        """Takes every statement. A None means that the next statement has not come yet.

        Reading continues after a wrong step, because the later steps help to name the bug.
        """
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
                    yield from self._read_on(rest, has_stalled)
            raise

    def _read_on(
        self, statements: Iterator[Statement | None], has_stalled: Callable[[], bool]
    ) -> Generator[None, None, None]:
        enough = len(self._kept) + READ_ON
        while len(self._kept) < enough:
            statement = next(statements, False)
            if isinstance(statement, bool) or (statement is None and has_stalled()):
                return
            if statement:
                self._kept.append(statement)
            if not statement or len(self._kept) % STEPS_IN_A_SLICE == 0:
                yield

    def take(self, statement: Statement) -> None:
        if len(self._kept) < MOST_KEPT:
            self._kept.append(statement)
        match statement.kind:
            case StatementKind.STACK | StatementKind.QUEUE:
                if (
                    statement.kind == StatementKind.QUEUE and not self._has_begun
                ):  # if both forms fit, the word "enqueue" decides
                    self._followers.sort(key=lambda follower: follower.form.name != "queue")
                self._has_begun = True
                self._follow(statement)
                self._is_chatty |= bool(self._remark) and self.steps > 1
                self._remark = None
                self._answer.note_step(statement)
                self._check_progress()
            case StatementKind.NO_ROUTE | StatementKind.FOUND:
                self._answer.take(statement)
            case StatementKind.RETURNED if not self._has_begun:
                pass  # the route is then the whole run
            case StatementKind.UNREADABLE:
                is_heading = not self._has_begun and (self._route or not any(map(str.isdigit, statement.text)))
                if not (is_heading or any(follower.is_over for follower in self._followers)):
                    raise _unreadable(statement)
                self._remark = statement
            case StatementKind.REMARK:
                self._remark = statement
            case _ if not self._has_begun:
                self._route.add(statement)
                if len(self._route) > self.plan.max_steps:
                    raise too_many_steps(self.plan.max_steps, statement.line)
            case _:
                self._answer.take(statement)

    def _follow(self, statement: Statement) -> None:
        number, self._count = self._count, self._count + 1
        self._narrow(lambda follower: follower.take(number, statement))
        if number == LONG_RUN and len(self._followers) > 1:
            self._followers[-1].rest()

    def _narrow(self, attempt: Callable[[Follower], object]) -> None:
        """Drops the followers that fail. If all fail, raises the mistake of the follower that got furthest."""
        failures = []
        for follower in self._followers:
            try:
                attempt(follower)
            except Mistake as mistake:
                failures.append((follower, mistake))
        if not failures:
            return
        if len(failures) == len(self._followers) - 1 and (last := self._followers[-1]).is_resting:
            try:
                last.catch_up()
            except Mistake as mistake:
                failures.append((last, mistake))
        furthest, why = max(failures, key=lambda failure: self._progress(failure[0]))
        self._followers = [follower for follower in self._followers if not follower.refused] or [furthest]
        if furthest is self._followers[0]:
            raise self._with_remark(why)
        if self._followers[0].is_loose and not self._plainer:
            self._plainer = furthest, self._with_remark(why)

    def _progress(self, follower: Follower) -> tuple[int, bool]:
        return follower.refused[0] if follower.refused else 0, follower.form.name == self._expect

    def _check_progress(self) -> None:
        """Stops a loop of steps that are each legal."""
        form = self._form
        if not isinstance(form, FreeForm):
            return
        if len(form.pushed) > self._known:
            self._known, self._check_at = len(form.pushed), max(self._check_at, form.steps + STALE_STEPS[form.name])
        elif form.steps < self._check_at:
            return
        elif not self._is_plain:
            if form.steps > MOST_COPIES * self._known:
                raise Mistake(_("the search goes round in a loop"), form.line)
        elif form.steps < MOST_KEPT and not form.is_over:
            self._check_at, self._loop = 2 * form.steps, self.case().endless_loop()
            if self._loop:
                step = self._steps()[self._loop.step]
                message = str(form.wrong(step, _("the search goes round in a loop")))
                raise Mistake(message, step.line, steps=self._loop.step + 1)

    @property
    def _is_plain(self) -> bool:
        """Whether the run uses a plain stack or queue. Only such runs can be diagnosed."""
        return self._form.name in ("backtracking", "worklist", "queue") and not self._followers[0].is_loose

    def is_at_first_dead_end(self) -> bool:
        """Whether the next step must be the run's first pop."""
        return len(self._kept) < MOST_KEPT and self.case().run.is_at_first_dead_end

    def check_idle(self, line: int | None) -> None:
        """Raises a Mistake if a program that has long been busy without a step is stuck at its first dead end."""
        if self.is_at_first_dead_end():
            message = _("it keeps running, but makes no more steps")
            raise Mistake(message, line, "limit", is_endless=True, is_idle=True)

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
        route = yield from self._stop_beside_exit()
        self._narrow(Follower.settle)
        ranked = sorted(self._followers, key=lambda one: (one.form.name != self._expect, one.is_loose, -one.form.steps))
        mistakes = []
        for follower in ranked:
            self._followers = [follower]
            try:
                return (yield from self._ending(follower, route))
            except Mistake as mistake:
                mistakes.append(mistake)
        self._followers = ranked
        raise mistakes[0]

    def _stop_beside_exit(self) -> Generator[None, None, Form | Mistake | None]:
        """Lets a run stop beside the exit if its answer is the whole route. Returns that route, or its mistake."""
        try:
            route = yield from self._answer.route()
        except Mistake as mistake:
            return mistake
        if route and route.exit is not None:
            for follower in self._followers:
                if not follower.form.is_over:
                    follower.stop_beside(self.plan.rules.cell(route.exit), self._count - 1)
        return route

    def _follow_route(self) -> Generator[None, None, None]:
        plan = self.plan
        if not self._route:
            is_queue = self._expect in ("queue", "best-first") or self._form.is_queue
            if no_route := self._answer.no_route:
                message = qgettext(
                    is_queue, "it says that there is no route, but does not show the pushes and pops that prove it"
                )
                raise Mistake(message, no_route.line)
            if self._remark:
                raise _unreadable(self._remark)
            raise Mistake(
                qgettext(is_queue, "there are no steps; expected push {cell}", cell=plan.rules.cell(plan.rules.start)),
                None,
            )
        form = ExactForm((yield from _solvers_route(plan))) if plan.exact else BacktrackingForm(plan, "route")
        self._followers = [Follower(form)]
        for statement in self._route.pushes():
            if form.is_over and statement.cell and statement.cell not in plan.rules.level:
                break  # these numbers below the route are not cells
            self._follow(statement)
            if self.steps % STEPS_IN_A_SLICE == 0:
                yield

    def _ending(self, follower: Follower, route: Form | Mistake | None) -> Generator[None, None, str]:
        plan, form = self.plan, follower.form
        try:
            follower.finish(self._answer.no_route)
        except Mistake as mistake:
            raise self._with_remark(mistake) from None
        found = _(FOUND_FORMS[form.name])
        if self._expect in EXPECTED_FORMS and self._expect != form.name:
            raise Mistake(_(EXPECTED_FORMS[self._expect], found=found), None)
        self._answer.check(form)
        if isinstance(route, Mistake):
            raise route
        if plan.exact:
            found = _("{found}, the same as that of {solver} in this order", found=found, solver=plan.solver)
        if form.exit is None:
            return _("{found}, and it shows that there is no route", found=found)
        answer = self._ended = yield from _replayed(form)
        if plan.expect == "shortest":
            yield from _check_shortest((yield from _replayed(route)) if route and self._answer.is_returned else answer)
        return ngettext(
            "{found}, and it reaches the exit at {cell} in {count:,} move",
            "{found}, and it reaches the exit at {cell} in {count:,} moves",
            answer.moves or 0,
            found=found,
            cell=plan.rules.cell(form.exit),
        )

    def passed(self, message: str) -> Verdict:
        form, ended = self._form, self._ended
        verdict = Verdict("pass", message, None, form.steps, form.replay(form.steps), form.name)
        if form.exit is None:
            return replace(verdict, shows_no_route=True)
        if not (ended and ended.route) or form.name == "route":
            return verdict
        is_straight, has_collected = ended.pushes == len(ended.route), self._followers[0].has_collected
        return replace(verdict, is_past_exit=has_collected, is_straight=is_straight, has_turned_back=not is_straight)

    def first_mistake(self, mistake: Mistake) -> tuple[Mistake, int | None]:
        """Returns a failed run's first mistake, and the number of the push or pop that was at fault.

        This may be earlier than `mistake`, because a waiting pop is checked only now.
        """
        if not self._wrong:
            try:
                self._narrow(lambda follower: None if follower.has_looked else follower.settle())
            except Mistake as earlier:
                mistake = earlier
        follower = self._followers[0]
        if self._plainer and isinstance(follower, PeekingFollower) and follower.may_be_chance:
            self._followers = [self._plainer[0]]
        if self._plainer and self._plainer[0] is self._followers[0]:
            mistake = self._plainer[1]
        refused = self._followers[0].refused
        return mistake, refused[0] if refused else None

    def failed(self, mistake: Mistake, found: Diagnosis | None = None) -> Verdict:
        """Returns the verdict on a failed run. Pass `found` if something other than the steps has shown the bug."""
        mistake = self.first_mistake(mistake)[0]
        verdict = self.undiagnosed(mistake)
        found = found or self._loop or self._diagnose(mistake, verdict.is_past_exit)
        return _diagnosed(verdict, found) if found else verdict

    def undiagnosed(self, mistake: Mistake) -> Verdict:
        """Returns the verdict on a failed run, with its first mistake and no bug."""
        mistake = self.first_mistake(mistake)[0]
        steps = self.steps if mistake.steps is None else mistake.steps
        goes_on = self._form.exit is not None and bool(self._wrong or self._answer.no_route)
        verdict = Verdict(mistake.grade, "", None, steps, self._form.replay(steps), is_past_exit=goes_on)
        return replace(verdict, is_idle=mistake.is_idle).reworded(str(mistake), mistake.line)

    def _steps(self) -> list[Statement]:
        steps = [statement for statement in self._kept if statement.kind in (StatementKind.STACK, StatementKind.QUEUE)]
        return without_looks(steps) if self._followers[0].has_looked else steps

    def case(self) -> Case:
        """Returns the run as a Case to diagnose. Looks at the top are left out."""
        moment = len(self._kept), self._followers[0]
        if not self._case or self._case[0] != moment:
            self._case = moment, Case(self.plan, self._steps(), self._form.is_queue)
        return self._case[1]

    def _bug_past_exit(self) -> Diagnosis | None:
        form, rules = self._form, self.plan.rules
        route = finish(_replayed(form)).route
        if not route or form.name == "route":
            return None
        pushed = {step.cell for step in self._kept if step.push}
        is_untried = self.is_recursive and len(self._kept) < MOST_KEPT and neighbour_cells(rules, route[-1]) - pushed
        push = self._wrong.cell if self._wrong else None
        popped = self._followers[0].collected
        return bug_past_exit(rules, route, popped, push, bool(is_untried) if form.is_path else None)

    def _diagnose(self, mistake: Mistake, goes_on: bool) -> Diagnosis | None:
        if slip := self._slip(mistake):
            is_chance = self._has_begun and not self.plan.exact and not self.case().run.stray
            return None if is_chance else slip  # steps that are already legal moves may fit a slip by chance
        if goes_on and (found := self._bug_past_exit()):
            return found
        if self._remark and not self._is_chatty and mistake.grade == "wrong":
            return None  # that line may be the step which seems to be missing
        if not self._is_plain or (self.steps >= MOST_KEPT and mistake.grade != "limit"):
            return None
        return self.case().diagnose(mistake, self.steps if self._wrong and not mistake.is_endless else None)

    def _slip(self, mistake: Mistake) -> Diagnosis | None:
        """Judges a wrong run again with each of the SLIPS corrected, to find out which one the student made."""
        for bug, slip, fix in SLIPS if mistake.grade == "wrong" else ():
            judge = Judge(self.plan)
            try:
                for statement in self._kept:
                    judge.take(statement._replace(cell=fix(statement.cell)) if statement.cell else statement)
                finish(judge.finish())
                advice = _("{slip}: read that way, the trace is right", slip=_(slip))
            except Mistake:
                cells = [step.cell for step in self._steps()[: judge.steps] if step.cell]
                # Cells in one line may fit by chance.
                is_in_line = any(len(set(line)) == 1 for line in zip(*cells, strict=True))
                if judge.steps < self.steps + 4 or is_in_line or judge._followers[0].is_loose:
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
    verdict = replace(verdict, bug=found.bug, cell=found.cell, replay=verdict.replay._replace(mistake_cell=shown))
    is_question = verdict.message.endswith(("?", "？"))
    both = N_("{question} {diagnosis}") if is_question else N_("{mistake}. {diagnosis}")
    message = _(both, question=verdict.message, mistake=verdict.message, diagnosis=found.advice)
    return verdict.reworded(message, verdict.line)


def _replayed(form: Form) -> Generator[None, None, Answer]:
    search = form.replay(form.steps).search()
    yield from run_until(search, form.steps)
    return Answer(search)


def _unreadable(statement: Statement) -> Mistake:
    message = _("cannot read {text!r} as a step: expected push ROW COL, or pop", text=statement.text)
    return Mistake(message, statement.line, "error")


def _solvers_route(plan: Plan) -> Generator[None, None, Plan]:
    route = (yield from solve(plan.rules, plan.solver, plan.order, plan.max_steps)).route
    if not route:
        raise Mistake(_("this is a route, but {solver} finds none", solver=plan.solver), None)
    return plan._replace(tape=bytes([NOWHERE, *(plan.rules.direction_to(*move) for move in pairwise(route))]))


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
