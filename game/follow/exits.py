"""The exit, as the program's own tests show it. Those that name no cell are in unnamed_exits.py."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import chain, product

from game.follow.comparisons import FEWEST_TRIES, ExitTest, SearchComparisons, constant_side
from game.follow.grids import GridValue, ProgramGrid, code
from game.follow.indexing import LookIndex
from game.follow.record import Comparison, Lookup, ProgramRecord
from game.follow.trails.trail import FOREVER, TIME
from game.follow.unnamed_exits import UnnamedExits
from game.judge.cells import shares_a_side
from game.maze.level import Cell

MOST_SIGNS = 4
MOST_FIELDS = 8  # of a cell object
PLUS_ONE = r"[\w.]+\s*\+\s*1\s*[=!]=.*"
# After the first half: `&& col == last - 1`, up to the end of the condition.
SECOND_HALF = (
    r"[\s)]*(?:(?:and|&&)[\s(]*[^\s=]+\s*==|(?:or|\|\|)[\s(]*[^\s!]+\s*!=)\s*([\w.]+)(?:\s*-\s*(\d+))?\s*[):;\n]"
)


def _is_one_condition(first: Comparison, second: Comparison) -> bool:
    """Tests in two functions follow each other by chance, unless they are two calls of one helper."""
    one, other = first.place.call, second.place.call
    return one is other or bool(one and other and one.caller.moment.line == other.caller.moment.line)


class ExitTests:
    def __init__(self, record: ProgramRecord, grid: ProgramGrid, source: str) -> None:
        self._search, self._source = SearchComparisons(record, grid), source

    def found(self) -> list[ExitTest]:
        """Tests of a cell come first: a sign that is tested beside them may be a coin or a key."""
        merged: dict[tuple[Cell, ...], list[Comparison]] = {}
        of_rows = self._joined(list(self._of_rows_and_columns(self._search.number_sites())))
        of_cells = chain(self._of_cells(), of_rows, self._of_marks())
        rarer = chain(self._of_sizes(), (test for test, _start in self._of_objects()), self._of_digits())
        for tests in (of_cells, self._of_signs(), self._of_halves(), UnnamedExits(self._search).found(), rarer):
            for cells, passed in tests:
                if cells != [self._search.grid.start] and self._search.grid.value(cells[0]) is not None:
                    merged.setdefault(tuple(cells), []).extend(passed)
            if merged:
                break
        return [ExitTest(list(cells), sorted(passed, key=TIME)) for cells, passed in merged.items()]

    def half_tested(self) -> Iterator[tuple[int, int, Comparison, str]]:
        """Tests such as `row == 7`, which were never true: the axis, the number, the first test and its text."""
        for tests in self._search.number_sites():
            readings = self._search.readings(tests)
            is_clear = len(readings) == 1 or (readings and readings[-1][0] > readings[-2][0])
            if is_clear and self._search.is_throughout(len(tests)) and not any(test.is_equal for test in tests):
                yield *readings[-1][1:], tests[0], self._search.texts[tests[0].number]

    def after_the_search(self, index: LookIndex) -> list[Lookup]:
        """The looks made by lines that did not run while the search did, up to the next search."""
        places, last = self._search.record.places, self._search.times[-1]
        during = places[bisect_left(places, (self._search.times[0],)) : bisect_left(places, (last,))]
        lines = {place.moment.line for _time, place in during}
        later = index.looks[index.at(last) :]
        looks = [look for look in later if self._search.place(look.time).moment.line not in lines]
        again = self._next_search(looks[0].time, lines) if looks else FOREVER
        return [look for look in looks if look.time < again]

    def _next_search(self, time: int, lines: set[int]) -> int:
        """When the search's own lines next read the maze."""
        of_maze = self._search.looks(time, FOREVER)
        return next((look.time for look in of_maze if self._search.place(look.time).moment.line in lines), FOREVER)

    def walked_back_from(self, index: LookIndex) -> Cell | None:
        """`cell = parent[cell]`: after a flood, the looks lead from one cell to the start, a step at a time."""
        grid = self._search.grid
        width = grid.indexing.width or grid.trail.width
        if index.is_flat and not width:
            return None
        looks = self.after_the_search(index)
        keys = (divmod(look.key[0], width) if index.is_flat else look.key for look in looks)
        route = list(dict.fromkeys((key[0], key[1]) for key in keys if len(key) == 2))
        if route[-1:] != [grid.start]:
            route.append(grid.start)
        is_route = len(route) > 3 and set(route) <= grid.pushed and route.count(grid.start) == 1
        return route[0] if is_route and all(map(shares_a_side, route, route[1:])) else None

    def _joined(self, tests: list[ExitTest]) -> list[ExitTest]:
        """`(row == 0 and col == 0) or (row == 7 and col == 9)`: one condition that passes at each of several exits."""
        tests = [test for test in tests if test.cells != [self._search.grid.start]]
        lines = {(passed.place.moment.file, passed.place.moment.line) for test in tests for passed in test.passed}
        if len(lines) != 1 or not all(test.passed for test in tests):
            return tests
        cells = sorted({cell for test in tests for cell in test.cells})
        return [ExitTest(cells, [passed for test in tests for passed in test.passed])]

    def _of_halves(self) -> Iterator[ExitTest]:
        """The second half of `row == 7 and col == last` never ran, so it is read from the source."""
        for axis, goal, test, text in self.half_tested():
            halves = re.findall(r"\s*".join(map(re.escape, text.split())) + SECOND_HALF, self._source)
            others = {
                goal if name == text.split()[-1] and not less else self._evaluated(name, test.time, int(less or 0))
                for name, less in halves
            }
            if len(others) == 1 and (other := others.pop()) is not None:
                yield ExitTest([self._search.grid.indexing.cell((other, goal) if axis else (goal, other))], [])

    def _evaluated(self, name: str, time: int, less: int) -> int | None:
        values = [
            value
            for number in self._search.record.numbers.values()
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

    def _stays_in_one_row(self, tests: list[Comparison], side: int, cells: set[Cell]) -> bool:
        """A row, a column or a menu's choice, read as a cell's number, never leaves the top row."""
        rows, held = {row for row, _col in cells}, {cell[0] for cell in self._search.in_hand if cell}
        is_top_row = len(tests[0].left) == 1 and rows == {0}
        return len(rows) == 1 < len(held) or (
            is_top_row and (held != rows or self._search.tracking(tests, side, 0) >= 2)
        )

    def _of_cells(self) -> Iterator[ExitTest]:
        """`cell == goal`: one side stays the same, while the other goes with the search."""
        for tests in self._search.sites:
            pairs = [(test, self._search.entry(test.left), self._search.entry(test.right)) for test in tests]
            sides = [(test, (left, right)) for test, left, right in pairs if left and right]
            for side in (1, 0) if sides and not self._search.is_of_a_value(tests) else ():
                goal = sides[0][1][side]
                tried = [(test, cells[1 - side]) for test, cells in sides if cells[side] == goal]
                near = sum(self._search.is_near(cell, test.time) for test, cell in tried[:200])
                cells = {cell for _test, cell in tried}
                if self._stays_in_one_row(tests, 1 - side, cells):
                    continue
                if near >= 0.9 * len(tried[:200]) and len(cells) > 1 and self._search.is_throughout(len(cells)):
                    yield ExitTest(
                        [self._search.grid.indexing.cell(goal)], [test for test, _cell in tried if test.is_equal]
                    )
                    break

    def unpushed_start(self) -> Cell | None:
        """The cell object that is compared with the exit before anything is pushed."""
        return next((start for _test, start in self._of_objects()), None)

    def _of_objects(self) -> Iterator[tuple[ExitTest, Cell | None]]:
        """`cell == goal`, where a cell is an object with other fields before its row and its column."""
        grid, search = self._search.grid, self._search
        for tests in self._search.sites:
            fields = min(len(tests[0].left), len(tests[0].right), MOST_FIELDS)
            for at, side in product(range(1, fields - 1), (0, 1)):
                goals = {(test.left, test.right)[side][at : at + 2] for test in tests}
                tried = [(test.time, (test.right, test.left)[side][at : at + 2]) for test in tests]
                count = len({cell for _time, cell in tried})
                if (
                    len(goals) == 1
                    and (goal := self._search.entry(goals.pop()))
                    and count >= FEWEST_TRIES
                    and self._search.is_throughout(count)
                    and sum(cell not in self._search.nearby(time) for time, cell in tried[:200]) <= 1  # the start
                ):
                    first = search.record.comparisons[tests[0].place.moment.line, search.texts[tests[0].number]][0]
                    start = search.entry((first.right, first.left)[side][at:]) if first.time < search.times[0] else None
                    found = ExitTest([grid.indexing.cell(goal)], [test for test in tests if test.is_equal])
                    yield found, start and grid.indexing.cell(start)

    def _of_sizes(self) -> Iterator[ExitTest]:
        """`row + 1 == rows and col + 1 == cols`. Inside the maze, the same test would be of a neighbour."""
        sites = [
            [
                test._replace(left=(int(test.left[0]) - 1,), right=(int(test.right[0]) - 1,))
                for test in tests
                if isinstance(test.left[0], int) and isinstance(test.right[0], int)
            ]
            for tests in self._search.number_sites()
            if re.fullmatch(PLUS_ONE, self._search.texts[tests[0].number])
        ]
        rows = self._search.grid.rows
        found = self._of_rows_and_columns([tests for tests in sites if tests])
        yield from (test for test in found if test.cells == [(len(rows) - 1, len(rows[-1]) - 1)])

    def _of_digits(self) -> Iterator[ExitTest]:
        """`maze[row][col] == 9` in a maze that was read from the source, where each number is a character."""
        grid = self._search.grid
        for tests in self._search.number_sites() if not grid.table else ():
            sign, passed = str(constant_side(tests, 0)), [test for test in tests if test.is_equal]
            if grid.counts[sign] == 1 and passed and self._search.is_throughout(len(tests)):
                cell = next((row, line.index(sign)) for row, line in enumerate(grid.rows) if sign in line)
                if all(
                    str(test.left[0]) in map(grid.value, self._search.nearby(test.time)) for test in tests[:200]
                ) and all(cell in self._search.nearby(test.time) for test in passed):
                    yield ExitTest([cell], passed)

    def _of_rows_and_columns(self, sites: list[list[Comparison]]) -> Iterator[ExitTest]:
        """`row == 7 and col == 9`: the second test runs each time that the first is true, and only then."""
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
                or firsts[0].time > self._search.last
                or not _is_one_condition(passed[0], seconds[0])
                or not (self._search.is_throughout(len(firsts)) or seconds[-1].is_equal)
                or [test.number + 1 for test in passed][: len(seconds)] != [test.number for test in seconds]
            ):
                continue
            readings = []
            for axis, side, other_side in product((0, 1), repeat=3):
                one, other = constant_side(firsts, side), constant_side(seconds, other_side)
                if (
                    one is None
                    and constant_side(firsts, 1 - side) is None
                    and self._search.tracking(firsts, 1 - side, 1 - axis)
                ):
                    one = other  # row == col == 7
                closeness = self._search.tracking(firsts, side, axis) * self._search.tracking(
                    seconds, other_side, 1 - axis
                )
                if one is not None and other is not None and closeness:
                    readings.append((closeness, (other, one) if axis else (one, other)))
            if readings and len(seconds) >= len(passed) - 1:
                goal = max(readings, key=lambda reading: reading[0])[1]
                yield ExitTest([self._search.grid.indexing.cell(goal)], [test for test in seconds if test.is_equal])

    def _of_marks(self) -> Iterator[ExitTest]:
        """`marks[7][9] == 2`: wherever the search is, it asks whether one and the same cell has been marked yet."""
        grid = self._search.grid
        for lookups in self._search.record.lookups.values() if not grid.indexing.width else ():
            marked = {
                write.key for write in self._search.record.writes.get(lookups.base, ()) if write.time < self._search.end
            }
            if 2 * len(marked & grid.pushed) < len(grid.pushed):
                continue
            keys = {look.time + 1: look.key for look in lookups.looks}
            for tests in self._search.sites:
                key = keys.get(tests[0].time, ())
                is_enough = len(key) == 2 and len(tests) >= FEWEST_TRIES and self._search.is_throughout(len(tests))
                if is_enough and all(keys.get(test.time) == key for test in tests):
                    yield ExitTest([(key[0], key[1])], [test for test in tests if test.left != tests[0].left])

    def _marks_written(self, before: Counter[GridValue | None]) -> set[GridValue | None]:
        """The values that the search writes all over the maze. The start may have one already, but it is no sign."""
        table = self._search.grid.table
        rows = table.rows_at(self._search.times[-1]) if table else []
        written = Counter(code(value) for row in rows for value in row) - before
        return {value for value, count in written.items() if count > MOST_SIGNS}

    def _of_signs(self) -> Iterator[ExitTest]:
        """`maze[row][col] == "E"`: a value of the maze is compared with one that is rare in it."""
        grid = self._search.grid
        counts = Counter({code(value): count for value, count in grid.counts.items() if value not in grid.walls})
        floors = {code(value) for value in grid.floors if value is not None and grid.counts[value] > 1}
        marks = self._marks_written(counts)
        for tests in self._search.sites:
            if tests[0].time > self._search.last or any(len(test.left) != 1 or len(test.right) != 1 for test in tests):
                continue
            lefts, rights = {code(test.left[0]) for test in tests}, {code(test.right[0]) for test in tests}
            signs, others = (
                (rights, lefts) if len(rights) == 1 and counts[next(iter(rights))] <= MOST_SIGNS else (lefts, rights)
            )
            sign = signs.pop()
            is_read = self._search.is_of_a_value(tests) or self._search.is_of_a_copied_value(tests)
            is_of_maze = is_read or isinstance(tests[0].left[0], str) or others <= floors | {sign}
            if not signs and is_of_maze and 0 < counts[sign] <= MOST_SIGNS and sign not in floors | marks:
                cells = [
                    (row, col)
                    for row, line in enumerate(grid.rows)
                    for col, value in enumerate(line)
                    if code(value) == sign
                ]
                yield ExitTest(cells, [test for test in tests if test.is_equal])
