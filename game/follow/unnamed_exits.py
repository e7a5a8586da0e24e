"""Tests that name no cell. The exit is the cell that passes, so most tell nothing where there is no route."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product

from game.follow.comparisons import FEWEST_TRIES, ExitTest, SearchComparisons, constant_side
from game.follow.record import Call, Comparison, Lookup, TableRow
from game.judge.cells import around, shares_a_side
from game.maze.level import Cell

MOST_GAPS = 4
EdgeTest = tuple[int, int, list[Comparison]]  # the axis, the row or column, and the times at which it passed


class UnnamedExits:
    def __init__(self, search: SearchComparisons) -> None:
        self._search = search

    def found(self) -> Iterator[ExitTest]:
        edges = list(self._edges())
        # One row or one column is also what `while row != 7 and col != 9` stops at, where the corner was meant.
        if sorted(axis for axis, _goal in {edge[:2] for edge in edges}) != [0, 1]:
            tests = chain(self._of_edges(edges), self._of_distances(), self._of_members(), self._of_helpers())
            yield from list(tests) or list(self._of_results()) or self._of_border()

    def _edges(self) -> Iterator[EdgeTest]:
        grid = self._search.grid
        for tests in self._search.number_sites():
            for _closeness, axis, goal in self._search.readings(tests)[-1:]:
                size = len(grid.rows[0] if axis ^ grid.indexing.is_swapped else grid.rows)
                if goal - grid.indexing.shift in (0, size - 1):
                    yield axis, goal, [test for test in tests if test.is_equal]

    def _of_edges(self, edges: list[EdgeTest]) -> Iterator[ExitTest]:
        """`row == 7`, or `row == 0 or row == 7 or ...`: any cell on the edge will do."""
        for axis, goal, passed in edges:
            if len(passed) == 1 and len(cells := self._tested(passed[0].time, axis, goal)) == 1:
                yield from self._if_it_stops(cells[0], passed[0])

    def _of_border(self) -> Iterator[ExitTest]:
        """One condition asks for all four edges, in a maze whose outer wall has few gaps. Each gap is then an exit."""
        search, grid = self._search, self._search.grid
        by_line: dict[tuple[int, int], dict[tuple[int, int], list[Comparison]]] = defaultdict(dict)
        for tests in search.number_sites():
            for _closeness, axis, goal in search.readings(tests)[-1:] if search.is_throughout(len(tests)) else ():
                moment = tests[0].place.moment
                by_line[moment.file, moment.line][axis, goal] = tests
        for edges in by_line.values():
            rows, cols = (sorted(goal for axis, goal in edges if axis == each) for each in (0, 1))
            if len(rows) != 2 or len(cols) != 2:
                continue
            border = {*product(rows, range(cols[0], cols[1] + 1)), *product(range(rows[0], rows[1] + 1), cols)}
            cells = sorted(set(map(grid.indexing.cell, border)) - {grid.start})
            gaps = [cell for cell in cells if grid.value(cell) not in grid.walls]
            is_inside = all(
                rows[0] <= step.cell[0] <= rows[1] and cols[0] <= step.cell[1] <= cols[1] for step in search.steps
            )
            # A test that only keeps the search inside never lets it come to a gap.
            if is_inside and len(gaps) <= min(MOST_GAPS, len(cells) // 4) and (reached := grid.pushed & set(gaps)):
                passed = (test for tests in edges.values() for test in tests if test.is_equal)
                held = ((test, grid.indexing.cell(search.nearby(test.time)[-1])) for test in passed)
                if at_gaps := [test for test, cell in held if cell in reached]:
                    yield ExitTest(gaps, at_gaps)

    def _tested(self, time: int, axis: int, number: int) -> list[Cell]:
        """The cells in that row or column that a test can be about: the latest, or else the floor beside it."""
        at = max(bisect_left(self._search.times, time) - 1, 0)
        grid, held = self._search.grid, self._search.in_hand[at] or self._search.steps[at].cell
        own = [cell for cell in (self._search.steps[at].cell, held) if cell[axis] == number]
        beside = (cell for cell in around(held) if shares_a_side(held, cell) and cell[axis] == number)
        return own[:1] or [cell for cell in beside if grid.value(grid.indexing.cell(cell)) not in grid.walls]

    def _of_distances(self) -> Iterator[ExitTest]:
        """`abs(row - 7) + abs(col - 9) == 0`: each number that was tested is the distance to the cell that passed."""
        for tests in self._search.number_sites():
            if len(tests) >= FEWEST_TRIES and tests[-1].is_equal and constant_side(tests, 0) == 0:
                for goal in set(self._search.nearby(tests[-1].time)):
                    if all(
                        any(
                            test.left[0] == abs(row - goal[0]) + abs(col - goal[1])
                            for row, col in self._search.nearby(test.time)
                        )
                        for test in tests
                    ):
                        yield from self._if_it_stops(goal, tests[-1])

    def _of_members(self) -> Iterator[ExitTest]:
        """`cell in doors`."""
        by_name: dict[str, list[Lookup]] = defaultdict(list)  # A list that is written in the test is new each time.
        for (kind, *_key), lookups in self._search.record.lookups.items():
            by_name[lookups.name] += lookups.looks if kind == "has" else ()
        for looks in by_name.values():
            yield from self._of_answers(sorted((look.time, look.key, bool(look.value)) for look in looks))

    def _of_results(self) -> Iterator[ExitTest]:
        """A recursive call that returns true of its own accord, and not because a deeper one did."""
        calls = [(step.cell, call) for step in self._search.steps if step.push and (call := step.place.call)]
        if self._search.grid.trail.kind == "calls" and calls and calls[0][1].result == 1 == calls[-1][1].result:
            yield from self._of_answers([(call.begun + 1, cell, call is calls[-1][1]) for cell, call in calls])

    def _of_helpers(self) -> Iterator[ExitTest]:
        """`is_exit(row, col)`, however it decides. One that reads the maze may be asking for a dead end instead."""
        calls: dict[str, list[Call]] = defaultdict(list)
        for call in self._search.record.calls:
            calls[call.function].append(call)
        for same in calls.values():
            if all(
                call.ended and call.result in (0, 1) and not self._search.looks(call.begun, call.ended) for call in same
            ):
                yield from self._of_answers([(call.begun, call.numbers, bool(call.result)) for call in same])

    def _of_answers(self, answers: list[tuple[int, TableRow, bool]]) -> Iterator[ExitTest]:
        """A question that is asked of the search's cells, and is answered with yes for one of them alone."""
        asked = [
            (time, cell, is_yes)
            for time, numbers, is_yes in answers
            if self._search.times[0] <= time < self._search.end and (cell := self._search.entry(numbers))
        ]
        passed = [(time, cell) for time, cell, is_yes in asked if is_yes]
        cells = {cell for _time, cell, _is_yes in asked}
        is_of_one_cell = len({cell for _time, cell in passed}) == 1 and len(cells) >= FEWEST_TRIES
        if is_of_one_cell and all(self._search.is_near(cell, time) for time, cell, _is_yes in asked[:200]):
            time, cell = passed[0]
            # A cell that passes only when it is asked about again is one that has been marked.
            if not any(other == cell and not is_yes for _time, other, is_yes in asked):
                yield from self._if_it_stops(cell, Comparison(time, self._search.place(time), cell, cell, True, 0))

    def _if_it_stops(self, entry: Cell, passed: Comparison) -> Iterator[ExitTest]:
        """A test that names no cell is of the exit only if it ends the search before the search looks on from there."""
        grid, cell = self._search.grid, self._search.grid.indexing.cell(entry)
        if not grid.tie or cell == grid.start or grid.value(cell) in grid.walls:
            return
        lines = {
            self._search.place(look.time).moment.line for look in self._search.looks(self._search.times[0], passed.time)
        }
        arrived = next(
            (step.time for step in self._search.steps[::-1] if step.cell == entry and step.time < passed.time), None
        )
        looks = self._search.looks(arrived or passed.time, self._search.end)
        looks_on = any(
            grid.indexing.looked_at(look) != cell and self._search.place(look.time).moment.line in lines
            for look in looks
        )
        if not looks_on and all(step.cell == entry for step in grid.trail.pushes if step.time > passed.time):
            yield ExitTest([cell], [passed])
