import json

import pytest

from tests.support import ROOT

EXAMPLE = (ROOT / "examples/solver.py").read_text()
QUEUE = """\
def solve(maze, {name}):
    seen = {{maze.start}}
    {name}.{put}(maze.start)
    while not {name}.empty():
        cell = {name}.{take}
        if maze.is_exit(*cell):
            return
        for other in maze.neighbors(cell):
            if other not in seen:
                seen.add(other)
                {name}.{put}(other)
"""
GRID = """\
def solve(grid, stack, start, end):
    stack.push((*start, 0))
    while not stack.isEmpty() and stack.top()[:2] != end:
        r, c, di = stack[-1]
        grid[r][c] = "*"
        if di == 4:
            del stack[-1]
            continue
        stack[-1] = (r, c, di + 1)
        r, c = r + (-1, 1, 0, 0)[di], c + (0, 0, -1, 1)[di]
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r, c] in ".E":
            stack.push(r, c, 0)
"""
PATHS = """\
def solve(maze, queue):
    queue.append([maze.start])
    seen = {maze.start}
    while queue:
        path = queue.popleft()
        if maze.is_exit(path[-1]):
            return path
        fresh = [cell for cell in maze.neighbours(path[-1]) if cell not in seen]
        seen.update(fresh)
        queue += [path + [cell] for cell in fresh]
"""
OWN = PATHS.replace("maze, queue):", "maze):\n    from collections import deque; queue = deque()")


@pytest.fixture
def run(clew, hand_in):
    return lambda source, command="trace", *flags: clew(command, "loop", "--solver", hand_in("mine.py", source), *flags)


def test_a_stack_as_students_spell_it(clew, run):
    spelt = EXAMPLE.replace("stack.push", "stack.append").replace("stack.peek()", "stack[-1]")
    spelt = spelt.replace("len(stack) > 0", "not stack.is_empty()").replace("neighbours", "neighbors")
    for source in spelt, GRID:
        result = run(source)
        assert (result.code, result.out) == (0, clew("trace", "loop").out), result.err


@pytest.mark.parametrize(
    "source",
    [
        QUEUE.format(name="queue", put="push", take="pop()"),
        QUEUE.format(name="q", put="put", take="get()"),
        QUEUE.format(name="frontier", put="append", take="pop(0)"),
        PATHS,
    ],
)
def test_a_queue_is_breadth_first(clew, run, source):
    result, ours = run(source, "trace", "--expect", "queue"), clew("trace", "loop", "--solver", "bfs").out
    assert result.code == 0 and result.out.startswith(ours), result.err


def test_a_returned_path_is_judged_as_a_route(clew, run, hand_in):
    shortest = json.loads(clew("solve", "loop", "--solver", "bfs", "--json").out)["moves"]
    assert json.loads(run(OWN, "solve", "--json", "--expect", "shortest").out)["moves"] == shortest
    assert "it is a route, but" in run(OWN, "solve", "--expect", "queue").err
    letters = hand_in("letters.py", "def solve(maze): return 'RRD'")
    assert clew("solve", "-", "--solver", letters, stdin=b"S..\n.#E").code == 0


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        (OWN.replace("return path", "return path[::-1]"), 1, "reverse it"),
        (OWN.replace("return path", "return path[::2]"), 1, "is not one move from"),
        (OWN.replace("return path", "return True"), 1, "returned no path"),
        ("def solve(maze, stack): maze.neigbours", 2, "did you mean neighbours?"),
        ("def solve(maze, queue): queue.shift()", 2, "queue has no shift. It has push(cell)"),
        ("def solve(maze, stack, seen): pass", 2, "line 1: solve cannot be given seen"),
        ("def solve(maze, queue): queue.pop()", 2, "the queue is empty"),
        ("def solve(maze, stack): stack.push(maze.start); stack[-1] = 0, 0", 2, "only by one for the same cell"),
    ],
)
def test_the_rest_gets_a_helpful_message(run, source, code, words):
    result = run(source, "solve")
    assert result.code == code and words in result.err
