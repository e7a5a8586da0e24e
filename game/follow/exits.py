"""The exit, as the program's own tests show it."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, product
from typing import NamedTuple

from game.follow.grids import ProgramGrid, code
from game.follow.indexing import LookIndex
from game.follow.record import Call, Comparison, Lookup, ProgramRecord, SourcePlace, TableRow
from game.follow.trails.trail import TIME, in_hand
from game.judge.cells import around, shares_a_side
from game.maze.level import Cell

LOOKS_AFTER = 10  # of the maze, after the last step. Later tests belong to the printing of the answer
MOST_SIGNS = 4
FEWEST_TRIES = 4  # A test that was made fewer times may follow the search by chance.
# After the first half: `&& col == last - 1`, up to the end of the condition.
SECOND_HALF = (
    r"[\s)]*(?:(?:and|&&)[\s(]*[^\s=]+\s*==|(?:or|\|\|)[\s(]*[^\s!]+\s*!=)\s*([\w.]+)(?:\s*-\s*(\d+))?\s*[):;\n]"
)
EdgeTest = tuple[int, int, list[Comparison]]  # the axis, the row or column, and the times at which it passed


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
        if grid.tie:  # A function that goes on to another maze has begun another search.
            others = (each for each in record.lookups.values() if each.name == grid.tie.index.name)
            end = min([end, *(each.looks[0].time for each in others if each.looks[0].time > last)])
        sites = [
            tests[bisect_left(tests, (begin,)) : bisect_left(tests, (end,))] for tests in record.comparisons.values()
        ]
        self._sites = [tests for tests in sites if tests]
        texts = (text for _line, text in record.comparisons)
        self._texts = {tests[0].number: text for tests, text in zip(sites, texts, strict=True) if tests}
        self._end, self._last = end, last if len(self._steps) > 3 else end
        self._expanded = len({cell for cell, _step in grid.trail.moves})
        self._reads = {look.time: look for look in grid.tie.index.looks} if grid.tie else {}

    def found(self) -> list[ExitTest]:
        """Tests of a cell come first: a sign that is tested beside them may be a coin or a key."""
        merged: dict[tuple[Cell, ...], list[Comparison]] = {}
        of_cells = chain(self._of_cells(), self._of_rows_and_columns(), self._of_marks())
        for tests in (of_cells, self._of_signs(), self._of_halves(), self._of_unnamed()):
            for cells, passed in tests:
                if cells != [self._grid.start] and self._grid.value(cells[0]) is not None:
                    merged.setdefault(tuple(cells), []).extend(passed)
            if merged:
                break
        return [ExitTest(list(cells), sorted(passed, key=TIME)) for cells, passed in merged.items()]

    def half_tested(self) -> Iterator[tuple[int, int, Comparison, str]]:
        """Tests such as `row == 7`, which were never true: the axis, the number, the first test and its text."""
        for tests in self._number_sites():
            readings = self._readings(tests)
            is_clear = len(readings) == 1 or (readings and readings[-1][0] > readings[-2][0])
            if is_clear and self._is_throughout(len(tests)) and not any(test.is_equal for test in tests):
                yield *readings[-1][1:], tests[0], self._texts[tests[0].number]

    def _readings(self, tests: list[Comparison]) -> list[tuple[float, int, int]]:
        """The ways to read a test as `row == 7`, the best last: how closely it follows, the axis and the number."""
        return sorted(
            (closeness, axis, goal)
            for axis, side in product((0, 1), repeat=2)
            if (goal := _constant(tests, side)) is not None and (closeness := self._tracking(tests, side, axis))
        )

    def after_the_search(self, index: LookIndex) -> list[Lookup]:
        """The looks made by lines that did not run while the search did."""
        places, last = self._record.places, self._times[-1]
        during = places[bisect_left(places, (self._times[0],)) : bisect_left(places, (last,))]
        lines = {place.moment.line for _time, place in during}
        later = index.looks[index.at(last) :]
        return [look for look in later if self._place(look.time).moment.line not in lines]

    def _of_halves(self) -> Iterator[ExitTest]:
        """The second half of `row == 7 and col == last` never ran, so it is read from the source."""
        for axis, goal, test, text in self.half_tested():
            halves = re.findall(r"\s*".join(map(re.escape, text.split())) + SECOND_HALF, self._source)
            others = {
                goal if name == text.split()[-1] and not less else self._evaluated(name, test.time, int(less or 0))
                for name, less in halves
            }
            if len(others) == 1 and (other := others.pop()) is not None:
                yield ExitTest([self._grid.indexing.cell((other, goal) if axis else (goal, other))], [])

    def _of_unnamed(self) -> Iterator[ExitTest]:
        """Tests that name no cell. The exit is the cell that passes, so they tell nothing where there is no route."""
        edges = list(self._edges())
        # One row or one column is also what `while row != 7 and col != 9` stops at, where the corner was meant.
        if sorted(axis for axis, _goal in {edge[:2] for edge in edges}) != [0, 1]:
            tests = chain(self._of_edges(edges), self._of_distances(), self._of_members(), self._of_helpers())
            yield from list(tests) or self._of_results()

    def _edges(self) -> Iterator[EdgeTest]:
        grid = self._grid
        for tests in self._number_sites():
            for _closeness, axis, goal in self._readings(tests)[-1:]:
                size = len(grid.rows[0] if axis ^ grid.indexing.is_swapped else grid.rows)
                if goal - grid.indexing.shift in (0, size - 1):
                    yield axis, goal, [test for test in tests if test.is_equal]

    def _of_edges(self, edges: list[EdgeTest]) -> Iterator[ExitTest]:
        """`row == 7`, or `row == 0 or row == 7 or ...`: any cell on the edge will do."""
        for axis, goal, passed in edges:
            if len(passed) == 1 and len(cells := self._tested(passed[0].time, axis, goal)) == 1:
                yield from self._if_it_stops(cells[0], passed[0])

    def _tested(self, time: int, axis: int, number: int) -> list[Cell]:
        """The cells in that row or column that a test can be about: the latest, or else the floor beside it."""
        at = max(bisect_left(self._times, time) - 1, 0)
        grid, held = self._grid, self._in_hand[at] or self._steps[at].cell
        own = [cell for cell in (self._steps[at].cell, held) if cell[axis] == number]
        beside = (cell for cell in around(held) if shares_a_side(held, cell) and cell[axis] == number)
        return own[:1] or [cell for cell in beside if grid.value(grid.indexing.cell(cell)) not in grid.walls]

    def _of_distances(self) -> Iterator[ExitTest]:
        """`abs(row - 7) + abs(col - 9) == 0`: each number that was tested is the distance to the cell that passed."""
        for tests in self._number_sites():
            if len(tests) >= FEWEST_TRIES and tests[-1].is_equal and _constant(tests, 0) == 0:
                for goal in set(self._nearby(tests[-1].time)):
                    if all(
                        any(
                            test.left[0] == abs(row - goal[0]) + abs(col - goal[1])
                            for row, col in self._nearby(test.time)
                        )
                        for test in tests
                    ):
                        yield from self._if_it_stops(goal, tests[-1])

    def _of_members(self) -> Iterator[ExitTest]:
        """`cell in doors`."""
        by_name: dict[str, list[Lookup]] = defaultdict(list)  # A list that is written in the test is new each time.
        for (kind, *_key), lookups in self._record.lookups.items():
            by_name[lookups.name] += lookups.looks if kind == "has" else ()
        for looks in by_name.values():
            yield from self._of_answers(sorted((look.time, look.key, bool(look.value)) for look in looks))

    def _of_results(self) -> Iterator[ExitTest]:
        """A recursive call that returns true of its own accord, and not because a deeper one did."""
        calls = [(step.cell, call) for step in self._steps if step.push and (call := step.place.call)]
        if self._grid.trail.kind == "calls" and calls and calls[0][1].result == 1 == calls[-1][1].result:
            yield from self._of_answers([(call.begun + 1, cell, call is calls[-1][1]) for cell, call in calls])

    def _of_helpers(self) -> Iterator[ExitTest]:
        """`is_exit(row, col)`, however it decides. One that reads the maze may be asking for a dead end instead."""
        calls: dict[str, list[Call]] = defaultdict(list)
        for call in self._record.calls:
            calls[call.function].append(call)
        for same in calls.values():
            if all(call.ended and call.result in (0, 1) and not self._looks(call.begun, call.ended) for call in same):
                yield from self._of_answers([(call.begun, call.numbers, bool(call.result)) for call in same])

    def _of_answers(self, answers: list[tuple[int, TableRow, bool]]) -> Iterator[ExitTest]:
        """A question that is asked of the search's cells, and is answered with yes for one of them alone."""
        asked = [
            (time, cell, is_yes)
            for time, numbers, is_yes in answers
            if self._times[0] <= time < self._end and (cell := self._entry(numbers))
        ]
        passed = [(time, cell) for time, cell, is_yes in asked if is_yes]
        cells = {cell for _time, cell, _is_yes in asked}
        is_of_one_cell = len({cell for _time, cell in passed}) == 1 and len(cells) >= FEWEST_TRIES
        if is_of_one_cell and all(self._is_near(cell, time) for time, cell, _is_yes in asked[:200]):
            time, cell = passed[0]
            # A cell that passes only when it is asked about again is one that has been marked.
            if not any(other == cell and not is_yes for _time, other, is_yes in asked):
                yield from self._if_it_stops(cell, Comparison(time, self._place(time), cell, cell, True, 0))

    def _if_it_stops(self, entry: Cell, passed: Comparison) -> Iterator[ExitTest]:
        """A test that names no cell is of the exit only if it ends the search before the search looks on from there."""
        grid, cell = self._grid, self._grid.indexing.cell(entry)
        if not grid.tie or grid.value(cell) in grid.walls:
            return
        lines = {self._place(look.time).moment.line for look in self._looks(self._times[0], passed.time)}
        arrived = next(
            (step.time for step in self._steps[::-1] if step.cell == entry and step.time < passed.time), None
        )
        looks = self._looks(arrived or passed.time, self._end)
        looks_on = any(
            grid.indexing.looked_at(look) != cell and self._place(look.time).moment.line in lines for look in looks
        )
        if not looks_on and all(step.cell == entry for step in grid.trail.pushes if step.time > passed.time):
            yield ExitTest([cell], [passed])

    def _looks(self, begin: int, end: int) -> list[Lookup]:
        tie = self._grid.tie
        return tie.index.looks[tie.index.at(begin) : tie.index.at(end)] if tie else []

    def _place(self, time: int) -> SourcePlace:
        return self._record.places[bisect_left(self._record.places, (time,)) - 1][1]

    def _is_throughout(self, tries: int) -> bool:
        """A search tests for its exit wherever it goes. A rarer test, such as a heap's, follows it only by chance."""
        return 2 * tries >= self._expanded

    def _is_near(self, cell: Cell, time: int) -> bool:
        return any(max(abs(row - cell[0]), abs(col - cell[1])) <= 1 for row, col in self._nearby(time))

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
                near = sum(self._is_near(cell, test.time) for test, cell in tried[:200])
                cells = {cell for _test, cell in tried}
                if len({row for row, _col in cells}) == 1 < len({cell[0] for cell, _step in self._grid.trail.moves}):
                    continue  # a row or a column alone, read as a cell's number, never leaves the top row
                if near >= 0.9 * len(tried[:200]) and len(cells) > 1 and self._is_throughout(len(cells)):
                    yield ExitTest([self._grid.indexing.cell(goal)], [test for test, _cell in tried if test.is_equal])
                    break

    def _of_rows_and_columns(self) -> Iterator[ExitTest]:
        """`row == 7 and col == 9`: the second test runs each time that the first is true, and only then."""
        sites = self._number_sites()
        by_first = {tests[0].number: tests for tests in sites}
        for firsts in sites:
            passed = [test for test in firsts if test.is_equal]
            seconds = by_first.get(passed[0].number + 1) if passed else None
            each = by_first.get(firsts[0].number + 1, [])
            if [test.number + 1 for test in firsts] == [test.number for test in each]:
                # Both run every time, as with `&` or two flags. They are halves if the search went on after one alone.
                is_alone = [one.is_equal != other.is_equal for one, other in zip(firsts, each, strict=True)]
                if any(is_alone[:-1]) and not is_alone[-1]:
                    numbers = {test.number + 1 for test in passed}
                    seconds = [test for test in each if test.number in numbers]
            if (
                not seconds
                or firsts[0].time > self._last
                or not (self._is_throughout(len(firsts)) or seconds[-1].is_equal)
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

    def _of_marks(self) -> Iterator[ExitTest]:
        """`marks[7][9] == 2`: wherever the search is, it asks whether one and the same cell has been marked yet."""
        grid = self._grid
        for lookups in self._record.lookups.values() if not grid.indexing.width else ():
            marked = {write.key for write in self._record.writes.get(lookups.base, ()) if write.time < self._end}
            if 2 * len(marked & grid.pushed) < len(grid.pushed):
                continue
            keys = {look.time + 1: look.key for look in lookups.looks}
            for tests in self._sites:
                key = keys.get(tests[0].time, ())
                is_enough = len(key) == 2 and len(tests) >= FEWEST_TRIES and self._is_throughout(len(tests))
                if is_enough and all(keys.get(test.time) == key for test in tests):
                    yield ExitTest([(key[0], key[1])], [test for test in tests if test.left != tests[0].left])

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
