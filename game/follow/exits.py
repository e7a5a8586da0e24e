"""The exit, as the program's own tests show it."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

from game.follow.grids import ProgramGrid, code
from game.follow.indexing import LookIndex
from game.follow.record import Comparison, Lookup, ProgramRecord, TableRow
from game.follow.trails.trail import TIME, in_hand
from game.maze.level import Cell

LOOKS_AFTER = 10  # of the maze, after the last step. Later tests belong to the printing of the answer
MOST_SIGNS = 4
# After the first half: `&& col == last - 1`, up to the end of the condition.
SECOND_HALF = (
    r"[\s)]*(?:(?:and|&&)[\s(]*[^\s=]+\s*==|(?:or|\|\|)[\s(]*[^\s!]+\s*!=)\s*([\w.]+)(?:\s*-\s*(\d+))?\s*[):;\n]"
)


class ExitTest(NamedTuple):
    cells: list[Cell]  # in the grid's indexes
    passed: list[Comparison]  # the times at which it came out true


class ExitTests:
    def __init__(self, record: ProgramRecord, grid: ProgramGrid, source: str) -> None:
        self._record, self._source = record, source
        self._grid, self._steps = grid, grid.trail.steps
        self._times, self._in_hand = [step.time for step in self._steps], in_hand(self._steps)
        begin, last, end = self._times[0], self._times[-1], record.time + 1
        if grid.tie and (later := grid.tie.index.looks[grid.tie.index.at(last) + LOOKS_AFTER :][:1]):
            end = later[0].time
        sites = [
            tests[bisect_left(tests, (begin,)) : bisect_left(tests, (end,))] for tests in record.comparisons.values()
        ]
        self._sites = [tests for tests in sites if tests]
        texts = (text for _line, text in record.comparisons)
        self._texts = {tests[0].number: text for tests, text in zip(sites, texts, strict=True) if tests}
        self._last = last if len(self._steps) > 3 else end
        self._reads = {look.time: look for look in grid.tie.index.looks} if grid.tie else {}

    def found(self) -> list[ExitTest]:
        """Tests of a cell come first: a sign that is tested beside them may be a coin or a key."""
        merged: dict[tuple[Cell, ...], list[Comparison]] = {}
        of_cells = chain(self._of_cells(), self._of_rows_and_columns())
        for tests in (of_cells, self._of_signs(), self._of_halves(), self._of_edges()):
            for cells, passed in tests:
                if cells != [self._grid.start] and self._grid.value(cells[0]) is not None:
                    merged.setdefault(tuple(cells), []).extend(passed)
            if merged:
                break
        return [ExitTest(list(cells), sorted(passed, key=TIME)) for cells, passed in merged.items()]

    def half_tested(self) -> Iterator[tuple[int, int, Comparison, str]]:
        """Tests such as `row == 7`, which were never true: the axis, the number, the first test and its text."""
        for tests in self._number_sites():
            readings = sorted(
                (closeness, axis, goal)
                for axis, side in product((0, 1), repeat=2)
                if (goal := _constant(tests, side)) is not None and (closeness := self._tracking(tests, side, axis))
            )
            is_clear = len(readings) == 1 or (readings and readings[-1][0] > readings[-2][0])
            if is_clear and not any(test.is_equal for test in tests):
                yield *readings[-1][1:], tests[0], self._texts[tests[0].number]

    def after_the_search(self, index: LookIndex) -> list[Lookup]:
        """The looks made by lines that did not run while the search did."""
        places, last = self._record.places, self._times[-1]
        during = places[bisect_left(places, (self._times[0],)) : bisect_left(places, (last,))]
        lines = {place.moment.line for _time, place in during}
        later = index.looks[index.at(last) :]
        return [look for look in later if places[bisect_left(places, (look.time,)) - 1][1].moment.line not in lines]

    def _of_halves(self) -> Iterator[ExitTest]:
        """The second half of `row == 7 and col == last` never ran, so it is read from the source."""
        for axis, goal, test, text in self.half_tested():
            halves = re.findall(r"\s*".join(map(re.escape, text.split())) + SECOND_HALF, self._source)
            others = {self._evaluated(name, test.time, int(less or 0)) for name, less in halves}
            if len(others) == 1 and (other := others.pop()) is not None:
                yield ExitTest([self._grid.indexing.cell((other, goal) if axis else (goal, other))], [])

    def _of_edges(self) -> Iterator[ExitTest]:
        """`row == 0 or row == 7 or ...`: any cell on the edge will do, so the exit is the one that passes."""
        grid, edges = self._grid, []
        for tests in self._number_sites():
            for axis, side in product((0, 1), repeat=2):
                size = len(grid.rows[0] if axis ^ grid.indexing.is_swapped else grid.rows)
                goal = _constant(tests, side)
                if (
                    goal is not None
                    and goal - grid.indexing.shift in (0, size - 1)
                    and self._tracking(tests, side, axis)
                ):
                    edges.append((axis, goal, [test for test in tests if test.is_equal]))
        last = grid.trail.pushes[-1]
        for axis, goal, passed in edges if len(edges) > 1 else ():
            if len(passed) == 1 and last.cell[axis] == goal and passed[0].time > grid.trail.pushes[-2:][0].time:
                yield ExitTest([grid.indexing.cell(last.cell)], passed)

    def _evaluated(self, name: str, time: int, less: int) -> int | None:
        values = [
            value
            for number in self._record.numbers.values()
            if number.name == name
            for value in number.values[: bisect_left(number.values, (time,))][-1:]
        ]
        defined = re.findall(
            rf"(?:#\s*define\s+{re.escape(name)}\s+|\b{re.escape(name)}\s*=\s*)(\d+)\s*[;,\n]", self._source
        )
        literals = [name] if name.isdecimal() else defined
        if values:
            return max(values, key=TIME).number - less
        return int(literals[0]) - less if len(literals) == 1 else None

    def _nearby(self, time: int) -> list[Cell]:
        at = bisect_left(self._times, time)
        cells = [step.cell for step in self._steps[max(at - 1, 0) : at + 1]]
        return [*cells, self._in_hand[max(at - 1, 0)] or cells[0]]

    def _tracking(self, tests: list[Comparison], side: int, axis: int) -> float:
        """How closely one side of a test follows the row or the column of the search. It is 0 if it does not."""
        gaps = [
            min(abs(cell[axis] - number) for cell in self._nearby(test.time))
            for test in tests[:200]
            if isinstance(number := (test.left, test.right)[side][0], int)
        ]
        if not gaps or sum(gap > 1 for gap in gaps) > len(gaps) // 10:
            return 0
        # Near the diagonal a row fits a column too, and the cell in hand then decides.
        held = sum((test.left, test.right)[side][0] == self._nearby(test.time)[-1][axis] for test in tests[:200])
        return 1 + (gaps.count(0) + held / 10) / len(gaps)

    def _entry(self, numbers: TableRow) -> Cell | None:
        match numbers:
            case [int(number)] if self._grid.trail.width:
                return divmod(number, self._grid.trail.width)
            case [int(number)] if (width := self._grid.indexing.width) and not any(self._grid.indexing[:2]):
                return divmod(number, width)
            case [int(one), int(other), *_]:
                return one, other
        return None

    def _is_of_a_value(self, tests: list[Comparison]) -> bool:
        def follows_a_read(test: Comparison) -> bool:
            look = self._reads.get(test.time - 1)
            return bool(look and code(look.value) in (code(test.left[0]), code(test.right[0])))

        return all(map(follows_a_read, tests[:20]))

    def _number_sites(self) -> list[list[Comparison]]:
        sites = [tests for tests in self._sites if all(len(test.left) == 1 == len(test.right) for test in tests)]
        return [tests for tests in sites if not self._is_of_a_value(tests)]

    def _of_cells(self) -> Iterator[ExitTest]:
        """`cell == goal`: one side stays the same, while the other goes with the search."""
        for tests in self._sites:
            pairs = [(test, self._entry(test.left), self._entry(test.right)) for test in tests]
            sides = [(test, (left, right)) for test, left, right in pairs if left and right]
            for side in (1, 0) if sides and not self._is_of_a_value(tests) else ():
                goal = sides[0][1][side]
                tried = [(test, cells[1 - side]) for test, cells in sides if cells[side] == goal]
                near = sum(
                    any(max(abs(row - cell[0]), abs(col - cell[1])) <= 1 for row, col in self._nearby(test.time))
                    for test, cell in tried[:200]
                )
                cells = {cell for _test, cell in tried}
                if len({row for row, _col in cells}) == 1 < len({cell[0] for cell, _step in self._grid.trail.moves}):
                    continue  # a row or a column alone, read as a cell's number, never leaves the top row
                is_throughout = 2 * len(cells) >= len({cell for cell, _step in self._grid.trail.moves})
                if near >= 0.9 * len(tried[:200]) and len(cells) > 1 and is_throughout:
                    yield ExitTest([self._grid.indexing.cell(goal)], [test for test, _cell in tried if test.is_equal])
                    break

    def _of_rows_and_columns(self) -> Iterator[ExitTest]:
        """`row == 7 and col == 9`: the second test runs each time that the first is true, and only then."""
        sites = self._number_sites()
        by_first = {tests[0].number: tests for tests in sites}
        for firsts in sites:
            passed = [test for test in firsts if test.is_equal]
            seconds = by_first.get(passed[0].number + 1) if passed else None
            if (
                not seconds
                or firsts[0].time > self._last
                or [test.number + 1 for test in passed][: len(seconds)] != [test.number for test in seconds]
            ):
                continue
            readings = []
            for axis, side, other_side in product((0, 1), repeat=3):
                one, other = _constant(firsts, side), _constant(seconds, other_side)
                if one is None and _constant(firsts, 1 - side) is None and self._tracking(firsts, 1 - side, 1 - axis):
                    one = other  # row == col == 7
                closeness = self._tracking(firsts, side, axis) * self._tracking(seconds, other_side, 1 - axis)
                if one is not None and other is not None and closeness:
                    readings.append((closeness, (other, one) if axis else (one, other)))
            if readings and len(seconds) >= len(passed) - 1:
                goal = max(readings, key=lambda reading: reading[0])[1]
                yield ExitTest([self._grid.indexing.cell(goal)], [test for test in seconds if test.is_equal])

    def _of_signs(self) -> Iterator[ExitTest]:
        """`maze[row][col] == "E"`: a value of the maze is compared with one that is rare in it."""
        grid = self._grid
        counts = Counter({code(value): count for value, count in grid.counts.items() if value not in grid.walls})
        floors = {code(value) for value in grid.floors if value is not None and grid.counts[value] > 1}
        for tests in self._sites:
            if tests[0].time > self._last or any(len(test.left) != 1 or len(test.right) != 1 for test in tests):
                continue
            lefts, rights = {code(test.left[0]) for test in tests}, {code(test.right[0]) for test in tests}
            signs, others = (
                (rights, lefts) if len(rights) == 1 and counts[next(iter(rights))] <= MOST_SIGNS else (lefts, rights)
            )
            sign = signs.pop()
            is_of_maze = self._is_of_a_value(tests) or isinstance(tests[0].left[0], str) or others <= floors | {sign}
            if not signs and is_of_maze and 0 < counts[sign] <= MOST_SIGNS and sign not in floors:
                cells = [
                    (row, col)
                    for row, line in enumerate(grid.rows)
                    for col, value in enumerate(line)
                    if code(value) == sign
                ]
                yield ExitTest(cells, [test for test in tests if test.is_equal])


def _constant(tests: list[Comparison], varying_side: int) -> int | None:
    numbers = {(test.right, test.left)[varying_side][0] for test in tests}
    return number if len(numbers) == 1 and isinstance(number := numbers.pop(), int) else None
