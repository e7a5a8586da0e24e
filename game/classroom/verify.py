"""Checking a whole trace."""

import re
from collections.abc import Callable, Generator
from dataclasses import replace
from itertools import pairwise

from game.classroom.judge import ExactJudge, Judge, Mistake, Verdict
from game.classroom.traces import TraceError, TraceReader
from game.maze.directions import NOWHERE
from game.maze.level import Cell
from game.search.answer import solve
from game.search.plan import Plan

SLIPS: dict[str, Callable[[Cell], Cell]] = {
    "it counts rows and columns from 1, where Clew counts from 0": lambda cell: (cell[0] - 1, cell[1] - 1),
    "row and column are swapped, where Clew gives the row first": lambda cell: (cell[1], cell[0]),
    "row and column are swapped, and it counts from 1": lambda cell: (cell[1] - 1, cell[0] - 1),
}


def verify(plan: Plan, text: str, exact: bool) -> Generator[None, None, Verdict]:
    """With `exact`, the trace must be the plan's run; a list of cells, the plan's route."""
    verdict = yield from _judge(plan, text, exact, lambda cell: cell)
    if verdict.grade == "wrong":
        for slip, mend in SLIPS.items():
            mended = yield from _judge(plan, text, exact, mend)
            if mended.grade == "pass" or mended.steps >= verdict.steps + 4:
                extent = "" if mended.grade == "pass" else f" up to line {mended.line}"
                advice = f"It seems that {slip}: read that way, the trace is right{extent}"
                verdict = replace(verdict, message=f"{verdict.message}. {advice}")
                return replace(verdict, replay=replace(verdict.replay, mistake=verdict.text))
    return verdict


def _judge(plan: Plan, text: str, exact: bool, mend: Callable[[Cell], Cell]) -> Generator[None, None, Verdict]:
    reader = TraceReader()
    judge = ExactJudge(plan) if exact else Judge(plan)
    try:
        for line in re.finditer(r"([^\r\n]*+)(?:\r\n?|\n|\Z)", text):
            for step in reader.read(line[1]):
                if exact and reader.is_route and judge.steps == 0:
                    judge = ExactJudge((yield from _route_plan(plan)))
                judge.take(step._replace(cell=mend(step.cell)) if step.cell else step)
                if judge.steps % 200 == 0:
                    yield
        return judge.passed((yield from judge.finish()))
    except TraceError as error:
        return judge.failed(Mistake(str(error), error.line, "error"))
    except Mistake as mistake:
        return judge.failed(mistake)


def _route_plan(plan: Plan) -> Generator[None, None, Plan]:
    route = (yield from solve(plan.rules, plan.solver, plan.order, plan.max_steps)).route
    if not route:
        raise Mistake(f"this is a route, but {plan.solver} finds none", 1)
    return replace(plan, tape=bytes([NOWHERE, *(plan.rules.direction_to(*move) for move in pairwise(route))]))
