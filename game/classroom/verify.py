"""Checking a whole trace."""

import re
from collections.abc import Callable, Generator
from dataclasses import replace

from game.classroom.judge import STEPS_IN_A_SLICE, Judge
from game.classroom.traces import TraceReader
from game.classroom.verdict import Mistake, Verdict
from game.maze.level import Cell
from game.runs.plan import Plan
from game.text import N_, _

SLIPS: dict[str, Callable[[Cell], Cell]] = {
    N_("It seems that it counts rows and columns from 1, where Clew counts from 0"): lambda cell: (
        cell[0] - 1,
        cell[1] - 1,
    ),
    N_("It seems that row and column are swapped, where Clew gives the row first"): lambda cell: (cell[1], cell[0]),
    N_("It seems that row and column are swapped, and it counts from 1"): lambda cell: (cell[1] - 1, cell[0] - 1),
}


def verify(plan: Plan, text: str) -> Generator[None, None, Verdict]:
    """A wrong trace is judged again with each of the usual slips undone, to say which it has made."""
    verdict = yield from _judge(plan, text, lambda cell: cell)
    if verdict.grade == "wrong":
        for slip, fix in SLIPS.items():
            fixed = yield from _judge(plan, text, fix)
            if fixed.grade == "pass" or fixed.steps >= verdict.steps + 4:
                advice = (
                    N_("{mistake}. {slip}: read that way, the trace is right up to line {line}")
                    if fixed.grade != "pass" and fixed.line
                    else N_("{mistake}. {slip}: read that way, the trace is right")
                )
                verdict = replace(verdict, message=_(advice, mistake=verdict.message, slip=_(slip), line=fixed.line))
                return replace(verdict, replay=replace(verdict.replay, mistake=verdict.text))
    return verdict


def _judge(plan: Plan, text: str, fix: Callable[[Cell], Cell]) -> Generator[None, None, Verdict]:
    reader, judge = TraceReader(), Judge(plan)
    statements = (
        statement for line in re.finditer(r"([^\r\n]*+)(?:\r\n?|\n|\Z)", text) for statement in reader.read(line[1])
    )
    try:
        for count, statement in enumerate(statements, 1):
            judge.take(statement._replace(cell=fix(statement.cell)) if statement.cell else statement)
            if count % STEPS_IN_A_SLICE == 0:
                yield
        return judge.passed((yield from judge.finish()))
    except Mistake as mistake:
        return judge.failed(mistake)
