"""The Python recorder, run as Clew runs it. Plain Python and the program's own prints are the independent answers."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from game.follow.project import Project
from game.follow.recorders.python import build as recorder
from game.students.process.launch import Launch

PYTHON = os.environ.get("CLEW_STUDENT_PYTHON", sys.executable)  # to try an older one


class Recording:
    def __init__(self, folder, source, typed="", arguments=(), **modules):
        texts = {"main": source, **modules}
        for name, text in texts.items():
            (folder / f"{name}.py").write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        project = Project(folder, folder / "work", tuple(Path(f"{name}.py") for name in texts), arguments, PYTHON)
        job = recorder.build(project, Launch([], 10, 10, {**os.environ, "CLEW_MOST_EVENTS": "50000"}))
        with pytest.raises(StopIteration) as built:
            while True:
                next(job)
        launch = built.value.value
        ran = subprocess.run(
            launch.command, env=launch.environment, cwd=folder, input=typed, capture_output=True, encoding="utf-8"
        )
        self.printed, self.size = ran.stderr, len(ran.stdout)
        self.events = [event for line in ran.stdout.splitlines() if line for event in json.loads(line[1:])]

    def of(self, *kinds):
        return [event for event in self.events if event[0] in kinds]

    def accesses(self):
        return [(event[0], *event[2:]) for event in self.of("read", "write", "has")]

    def history(self, name):
        """The rows of the table with this name, after each change."""
        rows, history = [], []
        for event in self.of("rows", "set"):
            if event[2] == name and event[0] == "rows":
                rows[event[4] : event[4] + event[5]] = event[6]
            elif event[2] == name:
                rows = [row for row in rows if row not in event[3]] + event[4]
            else:
                continue
            history.append(list(rows))
        return history


def test_a_program_does_what_it_does_unrecorded(tmp_path):
    source = '''
        """Its docstring."""
        from __future__ import annotations
        import collections, dataclasses, enum, functools, typing
        def say(value):
            print("evaluated", value)
            return value
        class Kind(enum.Enum):
            WALL = "#"
        @dataclasses.dataclass(order=True)
        class Entry:
            cost: float
            cell: typing.Tuple[int, int] = dataclasses.field(compare=False)
        class Base:
            __slots__ = ("__secret",)
            def __init__(self):
                self.__secret = [1]
                self.__secret += [2]
            def secret(self):
                "A docstring."
                return self.__secret
        class Child(Base):
            def secret(self):
                return super().secret()[::-1]
        def counter():
            count = 0
            def step():
                nonlocal count
                count += 1
                return count
            return step
        def cells(n):
            got = yield n
            yield from range(got)
        @functools.lru_cache(None)
        def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
        Pair = typing.List[int]
        grid, step, año = [[0, 1], [2, 3]], counter(), "ñ"
        say(grid)[say(0)][say(1)] += say(5)
        grid[say(1)][0], grid[0][0] = say(7), say(8)
        for grid[1][1] in range(2): pass
        del grid[0][say(0)]
        print(say(1) == say(2) and say(3), say(1) != say(1) == say(4), say(1) not in say([1]), año[0] == "ñ")
        try:
            grid[say(9)][say(10)]
        except IndexError as error:
            print(error)
        while step() < 3: continue
        else: print("else", step())
        for unused in range(0): missing[0] = 0
        walker = cells(1)
        counts = collections.defaultdict(list)
        counts[1, 2].append(3)
        print(next(walker), walker.send(2), list(walker), fib(20), Child().secret(), Base.secret.__doc__, __doc__)
        print(grid, counts, min(Entry(2.5, (0, 1)), Entry(1, (1, 1))), Kind("#") is Kind.WALL, f"{grid[0]=}", 10**30)
    '''
    recording = Recording(tmp_path, source)
    plain = subprocess.run([PYTHON, "-X", "utf8", "main.py"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (plain.returncode, recording.of("error")) == (0, [])
    assert recording.printed == plain.stdout
    assert len(recording.of("at")) > 50


def test_reads_writes_and_tests(tmp_path):
    source = """
        maze, seen, cost = ["S#", ".E"], {(0, 0)}, [[0, 0], [0, 0]]
        def look(grid, cell):
            return grid[cell[0]][cell[1]] != "#" and cell not in seen
        look(maze, (1, -1))
        cost[1][0] += 2
        walls = {(0, 1): True}
        walls.get((0, 1))
        maze[2][1]
    """
    recording = Recording(tmp_path, source)
    assert recording.accesses() == [
        ("read", "grid", [1, -1], "E"),
        ("has", "seen", [1, -1], False),
        ("read", "cost", [1, 0], 0),
        ("write", "cost", [1, 0], 2),
        ("read", "walls", [0, 1], 1),
        ("read", "maze", [2, 1], None),
    ]
    assert recording.of("read")[0][1] == recording.of("read")[-1][1]
    assert recording.of("test") == [["test", ["E"], ["#"], False, 'grid[cell[0]][cell[1]] != "#"']]
    assert recording.of("call", "return")[1:] == [["call", "look", [1, -1]], ["return", True]]
    assert recording.of("error") == [["error", 8, "IndexError: list index out of range", [2, 1], 0]]


def test_a_cell_that_is_an_object_is_read_through_any_name(tmp_path):
    source = """
        class Cell:
            def __init__(self): self.seen = False
        grid = [[Cell(), Cell()]]
        cell = grid[0][1]
        cell.seen = True
        grid[0][1].seen
    """
    fields = [access for access in Recording(tmp_path, source).accesses() if access[1] == "grid.seen"]
    assert fields == [("write", "grid.seen", [0, 1], 1), ("read", "grid.seen", [0, 1], 1)]


def test_a_chain_of_comparisons_is_a_test_for_each_link(tmp_path):
    tests = Recording(tmp_path, "x, y = 2, 2\nx == y == 4 - 1 == missing").of("test")
    assert tests == [["test", [2], [2], True, "x == y"], ["test", [2], [3], False, "y == 4 - 1"]]


def test_grids_of_objects_and_dicts_of_cells_are_plain_grids_too(tmp_path):
    source = """
        class Cell:
            def __init__(self, wall): self.wall = wall
        grid = [[Cell(r == c) for c in range(2)] for r in range(2)]
        for cell in grid[1]:
            cell.wall = True
        tiles = {}
        for y, line in enumerate(["S#.", "..E"]):
            for x, tile in enumerate(line):
                tiles[x, y] = tile
        tiles[0, 1] = "*"
    """
    recording = Recording(tmp_path, source)
    assert recording.history("grid.wall") == [[[1, 0], [0, 1]], [[1, 0], [1, 1]]]
    recording.events = recording.of("rows")
    assert recording.history("tiles")[-2:] == [[[*"S#."], [*"..E"]], [[*"S#."], [*"*.E"]]]


def test_a_slot_is_reported_each_time_that_it_is_written(tmp_path):
    recording = Recording(tmp_path, "stack = [None]\nstack[0] = (1, 2)\nstack[0] = (1, 2)")
    assert recording.history("stack") == [[[]], [[1, 2]], [[1, 2]]]


LINKED = """
class Node:
    def __init__(self, cell, next): self.cell, self.next = cell, next
class Stack:
    def __init__(self): self.top = None
    def push(self, cell): self.top = Node(cell, self.top)
    def pop(self): self.top = self.top.next
box = Stack()
"""
ENTRY = "from dataclasses import dataclass\n@dataclass\nclass Entry:\n    r: int\n    c: int\nbox = []"
NAMED = "from collections import namedtuple, deque\nP = namedtuple('P', 'r c')\nbox = deque()"


@pytest.mark.parametrize(
    ("setup", "push", "pop", "name", "left"),
    [
        ("box = []; push = box.append", "push(cell)", "del box[-1]", "box", [1, 2]),
        ("box = []", "box += [cell]", "box = box[1:]", "box", [0, 3]),
        (ENTRY, "box.append(Entry(*cell))", "box.pop(0)", "box", [0, 3]),
        (NAMED, "box.append(P(*cell))", "box.popleft()", "box", [0, 3]),
        ("from heapq import *; box = []", "heappush(box, cell)", "heappop(box)", "box", [1, 2]),
        ("import queue; box = queue.PriorityQueue()", "box.put(cell)", "box.get()", "box", [1, 2]),
        ("import queue; box = queue.LifoQueue()", "box.put(cell)", "box.get()", "box", [1, 2]),
        ("box = set()", "box.add(cell)", "box.remove((0, 3))", "box", [1, 2]),
        ("box = {}", "box[cell] = 0", "box.pop((1, 2))", "box", [0, 3]),
        (LINKED, "box.push(cell)", "box.pop()", "self.top", [1, 2]),
    ],
    ids=["alias", "copies", "dataclass", "deque", "heapq", "priority", "lifo", "set", "dict", "linked"],
)
def test_each_container_is_a_table(tmp_path, setup, push, pop, name, left):
    history = Recording(tmp_path, f"{setup}\nfor cell in (1, 2), (0, 3):\n    {push}\n{pop}\npass").history(name)
    assert [sorted(rows) for rows in history] == [[[1, 2]], [[0, 3], [1, 2]], [left]]


def test_a_long_chain_is_reported_a_node_at_a_time(tmp_path):
    source = """
for r in range(200):
    node = Node((r, 0), None)
    node.next = box.top
    box.top = node
"""
    recording = Recording(tmp_path, LINKED + source)
    assert recording.history("box.top")[-1] == [[r, 0] for r in reversed(range(200))]
    assert sum(len(event[6]) for event in recording.of("rows")) < 500


def test_a_path_passed_by_value_grows_and_shrinks(tmp_path):
    source = """
        def go(path):
            if len(path) < 3:
                go(path + [(0, len(path))])
            return path
        go([(0, 0)])
    """
    recording = Recording(tmp_path, source)
    assert [len(rows) for rows in recording.history("path")] == [1, 2, 3, 2, 1]
    assert recording.of("return")[0] == ["return", {"size": 3}]


def test_grids_from_one_function_are_apart_and_shared_rows_change_together(tmp_path):
    source = """
        def blank():
            grid = [[0] * 2] * 2
            return grid
        maze = blank()
        seen = blank()
        maze[0][1] = 1
        row = seen[0]
        row[0] = 2
    """
    recording = Recording(tmp_path, source)
    keys = [event[1] for event in recording.of("rows") if event[6] in ([[0, 1]], [[2, 0]])]
    assert keys[0] == keys[1] == recording.of("write")[0][1] != keys[2] == keys[3]


def test_numpy_grids(tmp_path):
    if subprocess.run([PYTHON, "-c", "import numpy"], capture_output=True).returncode:
        pytest.skip("NumPy is not installed")
    source = """
        import numpy as np
        grid, cell = np.zeros((2, 2)), np.array([1, 0])
        grid[tuple(cell)] = 1
        grid[0][1] = grid[1, 0] + 1
        grid[grid == 0] = 5
    """
    recording = Recording(tmp_path, source)
    assert recording.accesses()[:3] == [
        ("write", "grid", [1, 0], 1),
        ("read", "grid", [1, 0], 1),
        ("write", "grid", [0, 1], 2),
    ]
    assert recording.history("grid")[1:] == [[[0, 0], [1, 0]], [[0, 2], [1, 0]], [[5, 2], [1, 5]]]


def test_a_large_blank_grid_is_reported_as_far_as_it_is_used(tmp_path):
    source = """
        seen = [[0] * 1000 for _ in range(1000)]
        for r in range(1000):
            for c in range(1000):
                seen[r][c] = -1
        seen[70][3] = 1
    """
    recording = Recording(tmp_path, source)
    rows = recording.history("seen")[-1]
    assert rows[70][2:4] == [-1, 1] and len(rows) < 200
    assert len(recording.events) < 20 and recording.size < 200_000


def test_a_large_maze_with_an_open_middle_row_is_reported_whole(tmp_path):
    recording = Recording(tmp_path, "maze = [[int(r != 150)] * 301 for r in range(301)]\ndone = 1")
    rows = recording.history("maze")[-1]
    assert (len(rows), len(rows[-1])) == (301, 301)


def test_modules_named_as_the_recorders_are_the_students_own(tmp_path):
    source = "import sys, game, random\nprint(random.NAME, sys.argv[1:])\ngame.fail()"
    game = "\n\ndef fail():\n    x = 1\n    x / 0"
    recording = Recording(tmp_path, source, arguments=("a b",), game=f"#{game}", random="NAME = 'own'")
    assert recording.printed == "own ['a b']\n"
    assert recording.events[-2:] == [
        ["at", 5, [["x", "1"]], 1],
        ["error", 5, "ZeroDivisionError: division by zero", None, 1],
    ]


def test_a_syntax_error_has_its_file_and_line(tmp_path):
    [error] = Recording(tmp_path, "import helper", helper="x = 1\nif x\n").of("error")
    assert (error[1], error[2].partition(":")[0], error[4]) == (2, "SyntaxError", 1)


def test_calls_left_by_an_exception_return_only_if_it_is_caught(tmp_path):
    source = """
        def go(depth, leave):
            go(depth + 1, leave) if depth < 2 else leave()
        try:
            go(0, lambda: 1 / 0)
        except ZeroDivisionError:
            go(0, exit)
    """
    kinds = [event[0] for event in Recording(tmp_path, source).of("call", "return", "error")]
    assert kinds[1:] == ["call"] * 3 + ["return"] * 3 + ["call"] * 3


def test_recursion_goes_as_deep_as_the_program_allows_in_a_thread_too(tmp_path):
    source = """
        import sys, threading
        def go(depth):
            return depth == 0 or go(depth - 1)
        def main():
            print(go(1900))
            go(2100)
        sys.setrecursionlimit(2000)
        threading.stack_size(2**26)
        threading.Thread(target=main).start()
    """
    recording = Recording(tmp_path, source)
    assert recording.printed == "True\n"
    assert [error[2].partition(":")[0] for error in recording.of("error")] == ["RecursionError"]


def test_nothing_is_waited_for_and_an_endless_loop_is_cut(tmp_path):
    source = """
        import os, sys, time
        print(input(), next(sys.stdin).strip())
        input("Press Enter")
        time.sleep(1000)
        os.system("pause")
        while True: pass
    """
    recording = Recording(tmp_path, source, typed="5\n6\n")
    assert recording.printed == "5 6\nPress Enter"
    assert recording.of("input", "cut", "error") == [["input"]] * 3 + [["cut"]]


def test_the_recorder_has_the_syntax_of_python_3_8():
    folder = Path(recorder.__file__).parent
    for path in {*folder.glob("*.py"), folder.parent / "report.py"} - {folder / "build.py"}:
        assert ast.parse(path.read_text(encoding="utf-8"), feature_version=(3, 8)).body


def test_a_long_list_that_is_sorted_is_reported_only_as_entries_come_and_go(tmp_path):
    source = """
        entries = [(n * 7 % 40, n) for n in range(40)]
        entries.sort()
        entries.pop(0)
        entries.append((5, 99))
        entries.sort()
        entries.pop(0)
        print(entries)
    """
    recording = Recording(tmp_path, source)
    assert [(event[5], len(event[6])) for event in recording.of("rows")] == [(0, 40), (1, 0), (0, 1), (1, 0)]
    assert str(sorted(map(tuple, recording.history("entries")[-1]))) == recording.printed.strip()
