"""All the trails in a record, each once."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, permutations

from game.follow.record import ProgramRecord, RecordedTable
from game.follow.trails.arrays import from_arrays
from game.follow.trails.calls import from_calls
from game.follow.trails.lists import from_lists
from game.follow.trails.marks import from_marks, from_two_marks, marks_in, struck_off
from game.follow.trails.trail import Trail
from game.follow.trails.variants import variants
from game.text import listed

# The study of a record is bounded by counts, and not by seconds, so that a slow computer gives the same answer.
MOST_STEPS = 500_000  # in all the trails of one kind
STEPS_A_TRAIL = 200  # what it costs to find even a short one
MOST_PAIRS = 2_000  # of grids of marks


def _within_budget(trails: Iterable[Trail]) -> Iterator[Trail]:
    """A program that searches over and over has trails without end. Those of its first search come first."""
    spent = 0
    for trail in trails:
        yield trail
        spent += STEPS_A_TRAIL + len(trail.steps)
        if spent > MOST_STEPS:
            return


def _is_a_copy(table: RecordedTable) -> bool:
    """A long path that is passed by value arrives whole, and gets one push and one pop. The calls show that search."""
    return table.kind == "list" and len(table.changes) <= 3 and len(table.changes[0].new) > 8


def find_trails(record: ProgramRecord) -> Iterator[Trail | None]:
    """None is a pause for the window."""
    tables = [table for table in record.tables.values() if len(table.changes) > 1 and not _is_a_copy(table)]
    marks = [(table.name, width, steps) for table in tables for width, steps in marks_in(table, record.farthest)]
    emptied = [(table.name, width, steps) for table in tables for width, steps in struck_off(table, record.farthest)]
    pairs = chain(permutations(marks, 2), ((one, other) for one in marks for other in emptied if one[0] != other[0]))
    seen = set()
    for found in (
        from_lists(record, tables),
        from_arrays(record),
        from_calls(record, [step for _name, _width, steps in marks for step in steps]),
        (trail for name, width, steps in marks for trail in from_marks(name, steps, width)),
        (
            trail
            for (name, width, reached), (other, other_width, done) in islice(pairs, MOST_PAIRS)
            if width == other_width and len(done) <= 2 * len(reached)
            for trail in from_two_marks(listed([name, other]), reached, done, width)
        ),
    ):
        for trail in _within_budget(found):
            yield None
            for variant in variants(trail) if trail.steps and trail.steps[0].push else ():
                key = variant.kind, variant.name, tuple((step.time, step.cell) for step in variant.steps)
                if len({step.cell for step in variant.steps}) > 1 and variant.pushes and key not in seen:
                    seen.add(key)
                    yield variant
