"""Checking a whole trace."""

import re
from collections.abc import Callable, Generator
from dataclasses import replace

from game.classroom.judge import STEPS_IN_A_SLICE, judge_for
from game.classroom.traces import TraceReader
from game.classroom.verdict import Mistake, Verdict
from game.maze.level import Cell
from game.runs.plan import Plan

SLIPS: dict[str, Callable[[Cell], Cell]] = {
    "it counts rows and columns from 1, where Clew counts from 0": lambda cell: (cell[0] - 1, cell[1] - 1),
    "row and column are swapped, where Clew gives the row first": lambda cell: (cell[1], cell[0]),
    "row and column are swapped, and it counts from 1": lambda cell: (cell[1] - 1, cell[0] - 1),
}


def verify(plan: Plan, text: str) -> Generator[None, None, Verdict]:
    """A wrong trace is judged again with each of the usual slips undone, to say which it has made."""
    verdict = yield from _judge(plan, text, lambda cell: cell)
    if verdict.grade == "wrong":
        for slip, mend in SLIPS.items():
            mended = yield from _judge(plan, text, mend)
            if mended.grade == "pass" or mended.steps >= verdict.steps + 4:
                extent = "" if mended.grade == "pass" or not mended.line else f" up to line {mended.line}"
                advice = f"It seems that {slip}: read that way, the trace is right{extent}"
                verdict = replace(verdict, message=f"{verdict.message}. {advice}")
                return replace(verdict, replay=replace(verdict.replay, mistake=verdict.text))
    return verdict


def _judge(plan: Plan, text: str, mend: Callable[[Cell], Cell]) -> Generator[None, None, Verdict]:
    reader, judge = TraceReader(), judge_for(plan)
    steps = (step for line in re.finditer(r"([^\r\n]*+)(?:\r\n?|\n|\Z)", text) for step in reader.read(line[1]))
    try:
        for count, step in enumerate(steps, 1):
            judge.take(step._replace(cell=mend(step.cell)) if step.cell else step)
            if count % STEPS_IN_A_SLICE == 0:
                yield
        return judge.passed((yield from judge.finish()))
    except Mistake as mistake:
        return judge.failed(mistake)
