"""A route to every exit, or every path, one at a time."""

from array import array
from collections.abc import Iterator
from dataclasses import replace

from game.base.jobs import finish
from game.runs.answer import Answer, flood, patience, solve
from game.runs.plan import Plan, RouteSearch
from game.solvers.storage.marks import NO_ROUTE, SOLVED


class Routes:
    """Iterate over it for the routes. After that, `answer` has the first and the counts."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.answer = Answer(plan.search())
        self.complete = False

    def __iter__(self) -> Iterator["array[int]"]:
        plan = self.plan
        if not finish(flood(plan.rules)).exits:
            solver = "dfs" if plan.goal == "paths" else plan.solver
            self.answer = finish(solve(plan.rules, solver, plan.order, plan.max_steps))
            self.complete = self.answer.status == NO_ROUTE
            return
        counted = not (plan.algorithm == "textbook" and self._outlasts_patience())
        if not counted:  # the routes of textbook are always those of dfs
            plan = replace(plan, solver="dfs", chosen_order=plan.order)
        hunt = RouteSearch(replace(plan, most_paths=plan.most_paths + 1))  # one more tells whether those were all
        first = None
        for found in hunt.slices():
            if found and (plan.goal == "exits" or hunt.found <= plan.most_paths):
                route = hunt.search.route()
                first = first or route
                yield route
        self.answer = Answer(hunt.search, counted)
        self.answer.status = hunt.status
        self.answer.route = first if hunt.status == SOLVED else None
        self.complete = hunt.complete

    def _outlasts_patience(self) -> bool:
        steps = patience(self.plan.rules.level)
        if steps >= self.plan.max_steps:
            return False
        trial = RouteSearch(replace(self.plan, max_steps=steps))
        for _ in trial.slices():
            pass
        return not trial.complete
