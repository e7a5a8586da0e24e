"""Trails of recursive functions."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from game.follow.record import Call, ProgramRecord
from game.follow.trails.entries import WIDEST_ENTRY, projections
from game.follow.trails.trail import FOREVER, Trail, TrailStep, connected
from game.maze.level import Cell


def from_calls(record: ProgramRecord, marks: list[TrailStep], widths: list[int]) -> Iterator[Trail]:
    by_function: dict[str, list[Call]] = defaultdict(list)
    for call in record.calls:
        by_function[call.function].append(call)
    marks_of: dict[Cell, list[TrailStep]] = defaultdict(list)
    for mark in sorted(marks, key=lambda mark: mark.time):
        marks_of[mark.cell].append(mark)
    for function, calls in by_function.items():
        parents = {outer for outer, inner in pairwise(calls) if inner.begun < (outer.ended or FOREVER)}
        if not parents:
            continue
        for project in projections(min(len(calls[0].numbers), WIDEST_ENTRY), widths):
            for counts_all in (False, True):
                steps = (
                    step
                    for call in calls
                    if (cell := project(call.numbers))
                    for step in _call_steps(call, cell, marks_of[cell], counts_all or call in parents)
                )
                yield Trail("calls", function, connected(sorted(steps, key=lambda step: step.time)), counts_all)


def _call_steps(call: Call, cell: Cell, marks: list[TrailStep], is_step: bool) -> Iterator[TrailStep]:
    """A call is a push if it goes deeper or marks its cell. Any other only looked at a wall or at a marked cell."""
    first = bisect_left(marks, call.begun, key=lambda mark: mark.time)
    own = marks[first : bisect_left(marks, call.ended or FOREVER, key=lambda mark: mark.time)]
    if not (is_step or own):
        yield TrailStep(call.begun, call.last, True, cell, is_tried_only=True)
        return
    made_here = [mark.place for mark in own if mark.place.call is call]
    yield TrailStep(call.begun, made_here[0] if made_here else call.first, True, cell)
    if call.ended is not None:
        yield TrailStep(call.ended, made_here[-1] if len(made_here) > 1 else call.last, False, cell)
