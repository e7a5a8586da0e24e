"""Checking a whole trace."""

import re
from collections.abc import Generator

from game.judge.judge import Judge
from game.judge.traces import TraceReader
from game.judge.verdict import Mistake, Verdict
from game.runs.plan import Plan


def verify(plan: Plan, text: str) -> Generator[None, None, Verdict]:
    reader, judge = TraceReader(), Judge(plan)
    lines = re.finditer(r"([^\r\n]*+)(?:\r\n?|\n|\Z)", text)
    try:
        yield from judge.take_all(statement for line in lines for statement in reader.read(line[1]))
        return judge.passed((yield from judge.finish()))
    except Mistake as mistake:
        return judge.failed(mistake)
