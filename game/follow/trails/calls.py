"""Trails of recursive functions."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from game.follow.record import Call, Lookup, ProgramRecord
from game.follow.trails.entries import SAMPLE, WIDEST_ENTRY, projections
from game.follow.trails.trail import FOREVER, TIME, Trail, TrailStep, connected
from game.maze.level import Cell


def from_calls(record: ProgramRecord, marks: list[TrailStep]) -> Iterator[Trail]:
    by_function: dict[str, list[Call]] = defaultdict(list)
    for call in record.calls:
        by_function[call.function].append(call)
    marks_of: dict[Cell, list[TrailStep]] = defaultdict(list)
    for mark in sorted(marks, key=TIME):
        if mark.place.call:  # a path that comes before a call's first statement is its argument
            marks_of[mark.cell].append(mark)
    for function, calls in by_function.items():
        parents = {outer for outer, inner in pairwise(calls) if inner.begun < (outer.ended or FOREVER)}
        if not parents:
            continue
        first = min(parents, key=attrgetter("begun"))
        calls = [call for call in calls if first.begun <= call.begun < (first.ended or FOREVER)]
        busy = parents | {call for call in calls if call.has_written}
        busy |= _looking_around(record, [call for call in calls if call not in busy])
        entries = [call.numbers[:WIDEST_ENTRY] for call in calls[:SAMPLE] if call in busy]
        for width, project in projections(entries, record.farthest):
            steps = (
                step
                for call in calls
                if (cell := project(call.numbers))
                for step in _call_steps(call, cell, marks_of[cell], call in busy)
            )
            yield Trail("calls", function, connected(sorted(steps, key=TIME)), width)


def _looking_around(record: ProgramRecord, leaves: list[Call]) -> set[Call]:
    """The calls that look up two places in one container, and so do more than test their own cell."""

    def keys(looks: list[Lookup], call: Call) -> set[tuple[int, ...]]:
        first = bisect_left(looks, (call.begun,))
        return {look.key for look in looks[first : first + 8] if look.time < (call.ended or FOREVER)}

    busiest = sorted((lookups.looks for lookups in record.lookups.values()), key=len)[-6:]
    return {call for call in leaves if any(len(keys(looks, call)) > 1 for looks in busiest if len(looks[0].key) > 1)}


def _call_steps(call: Call, cell: Cell, marks: list[TrailStep], is_step: bool) -> Iterator[TrailStep]:
    """A call is a push if it goes deeper, looks around or marks its cell. Any other only tested its cell."""
    first = bisect_left(marks, call.begun, key=TIME)
    own = marks[first : bisect_left(marks, call.ended or FOREVER, key=TIME)]
    if not (is_step or own):
        yield TrailStep(call.begun, call.last, True, cell, is_tried_only=True)
        return
    made_here = [mark.place for mark in own if mark.place.call is call]
    yield TrailStep(call.begun, made_here[0] if made_here else call.first, True, cell)
    if call.ended is not None:
        yield TrailStep(call.ended, made_here[-1] if len(made_here) > 1 else call.last, False, cell)
