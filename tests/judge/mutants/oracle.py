"""What a solver really does, from runs on many small mazes. It uses nothing of Clew's."""

import ast
import random
from collections import Counter
from functools import cache
from itertools import pairwise

import networkx

MOVES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
MAZES, MAZES_IF_WRONG = 300, 30
MOST_TURNS = 8_000  # of loops and calls


class EndlessError(BaseException):
    pass


class Maze:
    def __init__(self, rows, start, end):
        self._rows, self.start, self.exit = rows, start, end
        self.rows, self.cols = len(rows), len(rows[0])
        self.grid = [list(row) for row in rows]
        self._near = {}

    def in_bounds(self, *cell):
        row, col = place(cell)
        return 0 <= row < self.rows and 0 <= col < self.cols

    def is_open(self, *cell):
        row, col = place(cell)
        return 0 <= row < self.rows and 0 <= col < self.cols and self._rows[row][col] != "#"

    def is_wall(self, *cell):
        return not self.is_open(*cell)

    def is_exit(self, *cell):
        return self._inside(cell) == self.exit

    def neighbours(self, *cell):
        row, col = self._inside(cell)
        if (row, col) not in self._near:
            around = [(row + down, col + right) for down, right in MOVES]
            self._near[row, col] = [each for each in around if self.is_open(*each)]
        return self._near[row, col].copy()

    def _inside(self, cell):
        row, col = place(cell)
        if not (0 <= row < self.rows and 0 <= col < self.cols):
            raise IndexError(cell)
        return row, col


def place(entry):
    first = entry[0]
    return (first, entry[1]) if isinstance(first, int) else place(first)


class Stack(list):
    def __init__(self):
        self.steps = []  # each is whether it pushes, and the cell

    def push(self, entry):
        self.steps.append((True, place(entry)))
        super().append(entry)

    append = push

    def pop(self, index=-1):
        self.steps.append((False, place(self[index])))
        return super().pop(index)

    def popleft(self):
        return self.pop(0)

    def peek(self):
        return self[-1]

    def is_empty(self):
        return not self


@cache
def sample(seed):
    """A maze's rows, start and exit, and the cells that can be reached."""
    rng = random.Random(seed)
    graph = networkx.grid_2d_graph(rows := rng.randint(2, 5), cols := rng.randint(2, 6))
    start, end, *others = rng.sample(sorted(graph), len(graph))
    graph.remove_nodes_from(others[: int(len(others) * rng.uniform(0.3, 0.5))])
    tiles = dict.fromkeys(graph, ".") | {start: "S", end: "E"}
    text = ["".join(tiles.get((row, col), "#") for col in range(cols)) for row in range(rows)]
    return text, start, end, networkx.node_connected_component(graph, start)


def with_turns_counted(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            node.body[:0] = ast.parse("_turn()").body
    return compile(tree, "solver", "exec")


def run(code, maze, most_turns):
    """Its steps, what it returned or raised, and what it printed."""
    stack, printed, turns = Stack(), [], iter(range(most_turns))

    def turn():
        if next(turns, None) is None:
            raise EndlessError

    scope = {"_turn": turn, "print": lambda *words: printed.extend(words)}
    try:
        exec(code, scope)
        answer = scope["solve"](maze, stack)
    except (Exception, EndlessError) as error:
        answer = error
    return stack.steps, answer, printed


def is_route(cells, maze):
    is_joined = all(maze.is_open(one) and other in maze.neighbours(one) for one, other in pairwise(cells))
    return is_joined and (cells[0], cells[-1]) == (maze.start, maze.exit) and len(set(cells)) == len(cells)


def is_solved(maze, reach, steps, answer, printed):
    pushed = [cell for is_push, cell in steps if is_push]
    if isinstance(answer, BaseException) or pushed[:1] != [maze.start] or not set(pushed) <= reach:
        return False
    if maze.exit not in reach:
        return set(pushed) == reach and not answer and "found" not in printed
    if (False, maze.exit) in steps:
        later = steps[steps.index((False, maze.exit)) :]
        if any(is_push and cell != maze.exit for is_push, cell in later):
            return False
    if answer and isinstance(answer, list):
        return all(answer) and is_route(list(map(place, answer)), maze)
    return maze.exit in pushed and answer in (None, True) and "no route" not in printed


def without_looks(steps):
    """A pop and a push of the same cell leave the stack as it was."""
    kept = []
    for is_push, cell in steps:
        if is_push and kept[-1:] == [(False, cell)]:
            kept.pop()
        else:
            kept.append((is_push, cell))
    return kept


def habits(maze, steps):
    """Plain facts about one run."""

    def near(cell):
        return maze.neighbours(cell) if cell and maze.in_bounds(cell) else []

    taken, waiting, popped = None, Counter(), set()
    for number, (is_push, cell) in enumerate(steps):
        if is_push and number:
            yield from ["not a frontier"] * (cell not in near(taken))
            yield from ["pushes what it just popped"] * (steps[number - 1] == (False, cell))
        taken = taken if is_push else cell
    path, children, steps = [], [set()], without_looks(steps)
    for before, (is_push, cell) in pairwise(steps):
        yield from ["pops"] * (is_push and not before[0])  # and then goes on: a last pop may only tidy up
        yield from ["goes on from the exit"] * (before == (True, maze.exit) and is_push and cell in near(maze.exit))
    for is_push, cell in steps:
        if not is_push:
            waiting[cell] -= 1
            popped.add(cell)
            del path[-1], children[-1]
            continue
        if path:
            yield from ["not a path"] * (cell not in near(path[-1]) or cell in path or maze.exit in path)
            yield from ["pushes a sibling"] * (cell not in near(path[-1]) and any(cell in near(old) for old in path))
            yield from ["deeper than two"] * (len(path) > 1)
            yield from ["branches"] * bool(children[-1] - {cell})
        if waiting[cell] or cell in popped:
            yield "start again" if cell == maze.start else "pushes a waiting cell" if waiting[cell] else "returns"
        yield from ["outside"] * (not maze.in_bounds(cell))
        waiting[cell] += 1
        children[-1].add(cell)
        path.append(cell)
        children.append(set())


def facts(source):
    """All that was seen on any maze. "wrong" is a crash, a loop, a wrong answer or a search past the exit."""
    code, seen = with_turns_counted(source), set()
    for seed in range(MAZES):
        *parts, reach = sample(seed)
        maze = Maze(*parts)
        may_be_only_slow = seed > 10 and "wrong" not in seen
        steps, answer, printed = run(code, maze, MOST_TURNS * (30 if may_be_only_slow else 1))
        seen |= set(habits(maze, steps[:100]))
        if not is_solved(maze, reach, steps, answer, printed):
            seen.add("wrong")
        pushed = {cell for is_push, cell in steps if is_push}
        if maze.exit in pushed and not pushed.issuperset(maze.neighbours(maze.exit)):
            seen.add("turns back at the exit")
        if isinstance(answer, IndexError):
            seen.add("outside")
        if seed >= MAZES_IF_WRONG and "wrong" in seen:
            break
    return seen


def truth(seen, must_backtrack):
    """Right or wrong; None if its answers are right, but its steps are of no kind that is known here."""
    if "wrong" in seen or (must_backtrack and "not a path" in seen):
        return "wrong"
    return None if {"not a path", "not a frontier"} <= seen else "right"
