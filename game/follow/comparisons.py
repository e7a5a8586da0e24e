"""The comparisons that a program made during its search, and how they go with the cell in hand."""

from bisect import bisect_left
from itertools import product
from typing import NamedTuple

from game.follow.grids import ProgramGrid, code
from game.follow.record import Comparison, Lookup, ProgramRecord, SourcePlace, TableRow
from game.follow.trails.trail import in_hand
from game.maze.level import Cell

LOOKS_AFTER = 10  # of the maze, after the last step. Later tests belong to the printing of the answer
FEWEST_TRIES = 4  # A test that was made fewer times may follow the search by chance.


class ExitTest(NamedTuple):
    cells: list[Cell]  # in the grid's indexes
    passed: list[Comparison]  # the times at which it came out true


class SearchComparisons:
    def __init__(self, record: ProgramRecord, grid: ProgramGrid) -> None:
        self.record = record
        self.grid, self.steps = grid, grid.trail.steps
        self.times, self.in_hand = [step.time for step in self.steps], in_hand(self.steps)
        begin, last, end = self.times[0], self.times[-1], record.time + 1
        if grid.tie and (later := grid.tie.index.looks[grid.tie.index.at(last) + LOOKS_AFTER :][:1]):
            end = later[0].time
        if grid.tie:  # A function that goes on to another maze has begun another search.
            others = (each for each in record.lookups.values() if each.name == grid.tie.index.name)
            end = min([end, *(each.looks[0].time for each in others if each.looks[0].time > last)])
        if grid.trail.kind == "calls" and (root := self.steps[0].place.call):  # So has one that is called afresh.
            again = (call for call in record.calls if (call.function, call.numbers) == (root.function, root.numbers))
            end = min([end, *(call.begun for call in again if root.ended and call.begun > max(last, root.ended))])
        sites = [
            tests[bisect_left(tests, (begin,)) : bisect_left(tests, (end,))] for tests in record.comparisons.values()
        ]
        self.sites = [tests for tests in sites if tests]
        texts = (text for _line, text in record.comparisons)
        self.texts = {tests[0].number: text for tests, text in zip(sites, texts, strict=True) if tests}
        self.end, self.last = end, last if len(self.steps) > 3 else end
        self._expanded = len({cell for cell, _step in grid.trail.moves})
        self._reads = {look.time: look for look in grid.tie.index.looks} if grid.tie else {}

    def readings(self, tests: list[Comparison]) -> list[tuple[float, int, int]]:
        """The ways to read a test as `row == 7`, the best last: how closely it follows, the axis and the number."""
        return sorted(
            (closeness, axis, goal)
            for axis, side in product((0, 1), repeat=2)
            if (goal := constant_side(tests, side)) is not None and (closeness := self.tracking(tests, side, axis))
        )

    def looks(self, begin: int, end: int) -> list[Lookup]:
        tie = self.grid.tie
        return tie.index.looks[tie.index.at(begin) : tie.index.at(end)] if tie else []

    def place(self, time: int) -> SourcePlace:
        return self.record.places[bisect_left(self.record.places, (time,)) - 1][1]

    def is_throughout(self, tries: int) -> bool:
        """A search tests for its exit wherever it goes. A rarer test, such as a heap's, follows it only by chance."""
        return 2 * tries >= self._expanded

    def is_near(self, cell: Cell, time: int) -> bool:
        return any(max(abs(row - cell[0]), abs(col - cell[1])) <= 1 for row, col in self.nearby(time))

    def nearby(self, time: int) -> list[Cell]:
        at = bisect_left(self.times, time)
        cells = [step.cell for step in self.steps[max(at - 1, 0) : at + 1]]
        return [*cells, self.in_hand[max(at - 1, 0)] or cells[0]]

    def tracking(self, tests: list[Comparison], side: int, axis: int) -> float:
        """How closely one side of a test follows the row or the column of the search. It is 0 if it does not."""
        gaps = [
            min(abs(cell[axis] - number) for cell in self.nearby(test.time))
            for test in tests[:200]
            if isinstance(number := (test.left, test.right)[side][0], int)
        ]
        if not gaps or sum(gap > 1 for gap in gaps) > len(gaps) // 10:
            return 0
        # Near the diagonal a row fits a column too, and the cell in hand then decides.
        held = sum((test.left, test.right)[side][0] == self.nearby(test.time)[-1][axis] for test in tests[:200])
        return 1 + (gaps.count(0) + held / 10) / len(gaps)

    def entry(self, numbers: TableRow) -> Cell | None:
        match numbers:
            case [int(number)] if self.grid.trail.width:
                return divmod(number, self.grid.trail.width)
            case [int(number)] if (width := self.grid.indexing.width) and not any(self.grid.indexing[:2]):
                return divmod(number, width)
            case [int(one), int(other), *_]:
                return one, other
        return None

    def is_of_a_value(self, tests: list[Comparison]) -> bool:
        def follows_a_read(test: Comparison) -> bool:
            look = self._reads.get(test.time - 1)
            return bool(look and code(look.value) in (code(test.left[0]), code(test.right[0])))

        return all(map(follows_a_read, tests[:20]))

    def is_of_a_copied_value(self, tests: list[Comparison]) -> bool:
        """`value = maze[row][col]`, and later `value == 3`: each test is of the value that was read last."""
        tie = self.grid.tie
        if not tie or len(tests) < 3 or self.readings(tests)[-1:] > [(2, 0, 0)]:
            return False
        reads = ((test, tie.index.looks[max(tie.index.at(test.time) - 1, 0)]) for test in tests[:20])
        return all(code(look.value) == code(test.left[0]) for test, look in reads)

    def number_sites(self) -> list[list[Comparison]]:
        sites = [tests for tests in self.sites if all(len(test.left) == 1 == len(test.right) for test in tests)]
        return [tests for tests in sites if not self.is_of_a_value(tests)]


def constant_side(tests: list[Comparison], varying_side: int) -> int | None:
    numbers = {(test.right, test.left)[varying_side][0] for test in tests}
    return number if len(numbers) == 1 and isinstance(number := numbers.pop(), int) else None
