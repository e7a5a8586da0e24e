"""A route to every exit, or every path, one at a time."""

from array import array
from collections.abc import Iterator

from game.base.jobs import finish
from game.runs.answer import Answer, flood, patience, solve
from game.runs.plan import Plan, RouteSearch
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import NO_ROUTE, SOLVED


class Routes:
    """Iterate over it to get the routes. After that, `answer` has the first route and the counts of steps."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.answer = Answer(plan.search())
        self.complete = False

    def __iter__(self) -> Iterator["array[int]"]:
        plan = self.plan
        if plan.rules.is_simple and not finish(flood(plan.rules)).exits:
            solver = "dfs" if plan.goal == "paths" else plan.solver
            self.answer = finish(solve(plan.rules, solver, plan.order, plan.max_steps))
            self.complete = self.answer.status == NO_ROUTE
            return
        quicker = None if plan.goal == "paths" else SOLVERS[plan.solver].same_route_as
        counted = not (quicker and self._outlasts_patience())
        if quicker and not counted:
            plan = plan._replace(solver=quicker.name, chosen_order=plan.order)
        looking = RouteSearch(plan._replace(most_paths=plan.most_paths + 1))  # one more tells whether those were all
        first = None
        for found in looking.slices():
            if found and (plan.goal == "exits" or looking.found <= plan.most_paths):
                route = looking.search.route()
                first = first or route
                yield route
        self.answer = Answer(looking.search, counted)
        self.answer.status = looking.status
        self.answer.route = first if looking.status == SOLVED else None
        self.complete = looking.complete

    def _outlasts_patience(self) -> bool:
        steps = patience(self.plan.rules.level)
        if steps >= self.plan.max_steps:
            return False
        trial = RouteSearch(self.plan._replace(max_steps=steps))
        for _ in trial.slices():
            pass
        return not trial.complete
