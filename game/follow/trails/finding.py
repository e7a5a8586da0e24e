"""All the trails in a record, each once."""

from collections.abc import Iterable, Iterator

from game.follow.record import ProgramRecord
from game.follow.trails.arrays import from_arrays
from game.follow.trails.calls import from_calls
from game.follow.trails.lists import from_lists
from game.follow.trails.marks import from_marks, marks_in
from game.follow.trails.trail import Trail
from game.follow.trails.variants import variants


def find_trails(record: ProgramRecord, widths: Iterable[int]) -> Iterator[Trail | None]:
    """`widths` are those that the maze may have, for cells kept as one number. None is a pause for the window."""
    widths = sorted(set(widths))
    tables = list(record.tables.values())
    marks = [(table, list(marks_in(table, widths))) for table in tables]
    seen = set()
    for found in (
        from_lists(record, tables, widths),
        from_arrays(record, tables, widths),
        from_calls(record, [step for _table, readings in marks for steps in readings for step in steps], widths),
        (trail for table, readings in marks for steps in readings for trail in from_marks(table.name, steps)),
    ):
        for trail in found:
            yield None
            for variant in variants(trail) if trail.steps and trail.steps[0].push else ():
                key = variant.kind, tuple((step.push, step.cell, step.is_tried_only) for step in variant.steps)
                if variant.pushes and key not in seen:
                    seen.add(key)
                    yield variant
