"""The same search written in other ways, best-first runs, and the program's own answer."""

import heapq
import json
import random
from itertools import count

import pytest

from game.base.jobs import finish
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.answer import Answer
from game.runs.plan import Plan
from game.runs.reasons import explain
from game.runs.run import Run
from game.solvers.registry import SOLVERS
from game.students.program import Program
from game.students.runner import run_program
from tests.judge.test_judge import steps_of, text_of
from tests.judge.test_verify import judged
from tests.support import best, random_level, state_graph, trials

FORK = Level.from_rows("S..", ".#.", ".#E")
MUD = Level.from_rows("S9.E", ".#..", "....")


@pytest.mark.parametrize("solver", [None, "dfs"])
def test_a_look_at_the_top_is_no_step(solver):
    for seed in trials(60):
        rng = random.Random(seed)
        level = random_level(rng, rich=True, largest=4)
        steps, written, stack = steps_of(SOLVERS["dfs"].search(Rules(level))), [], []
        for push, cell in steps:
            stack.append(cell) if push else stack.pop()
            written += [(push, cell), *[(False, top) for top in stack[-1:]], *[(True, top) for top in stack[-1:]]]
        verdict = judged(text_of(written), level, solver, expect="backtracking")
        assert verdict.grade == "pass", verdict.text
        assert steps_of(verdict.replay.search()) == steps


def test_endless_looks_are_stopped():
    verdict = judged("push 0 0\n" + "pop\npush 0 0\n" * 2000, FORK)
    assert verdict.grade == "wrong" and "again and again" in verdict.message


@pytest.mark.parametrize("marks_late", [False, True])
def test_a_worklist_may_peek(marks_late):
    for seed in trials(150):
        rng = random.Random(seed)
        level = random_level(rng, rich=True, largest=5)
        graph, start, exits = state_graph(level)
        stack, seen, steps = [start], {start}, [(True, start.cell)]
        while stack and stack[-1] not in exits:
            seen.add(stack[-1])
            fresh = [state for state in graph[stack[-1]] if state not in seen]
            rng.shuffle(fresh)
            steps += [(True, state.cell) for state in fresh] or [(False, stack.pop().cell)]
            stack += fresh
            seen.update([] if marks_late else fresh)
        verdict = judged(text_of(steps), level, expect="worklist")
        assert (verdict.grade, verdict.form) == ("pass", "worklist"), (seed, verdict.text)
        assert verdict.shows_no_route == (not exits)


@pytest.mark.parametrize(
    ("ending", "grade"),
    [
        ("(0,0) (0,1) (0,2) (1,2) (2,2)", "pass"),
        ("RRDD", "pass"),
        ("pop\npop\npop\npop\nRRDD", "pass"),
        ("", "wrong"),
        ("pop\npop\npop\npop", "wrong"),
        ("(0,0) (0,1) (0,2) (1,2)", "wrong"),
        ("(0,0) (2,2)", "wrong"),
        ("push 2 2\npop\npop\npush 1 2\npush 2 2", "pass"),
        ("push 2 2\nNo hay camino", "wrong"),
        ("push 2 2\n(0,0) (1,0) (0,1)", "pass"),
    ],
)
def test_how_a_trace_may_end(ending, grade):
    verdict = judged(f"push 0 0\npush 0 1\npush 0 2\npush 1 2\n{ending}", FORK, expect="backtracking")
    assert verdict.grade == grade
    assert grade == "wrong" or Answer(_ended(verdict.replay)).moves == 4


def _ended(plan):
    search = plan.search()
    search.advance(10**6)
    return search


def dijkstra(level, rng):
    """On the oracle's graph, with ties broken at random. Gives its steps."""
    graph, start, exits = state_graph(level)
    serial, steps = count(), [(True, start.cell)]
    heap, costs, done = [(0, 0, 0, start)], {start: 0}, set()
    while heap:
        cost, _, _, state = heapq.heappop(heap)
        steps.append((False, state.cell))
        if state in exits:
            break
        for to, edge in graph[state].items() if state not in done else ():
            if (total := round(cost + edge["weight"], 6)) < costs.get(to, 1e9):
                costs[to] = total
                heapq.heappush(heap, (total, rng.random(), next(serial), to))
                steps.append((True, to.cell))
        done.add(state)
    return steps


def test_dijkstra_is_best_first_and_shortest_and_replays():
    for seed in trials(150):
        rng = random.Random(seed)
        level = random_level(rng, rich=True, largest=5)
        steps = dijkstra(level, rng)
        assert (verdict := judged(text_of(steps), level, expect="shortest")).grade == "pass", (seed, verdict.text)
        verdict = judged(text_of(steps), level, expect="best-first")
        assert steps_of(replay := verdict.replay.search()) == steps
        assert (Answer(replay).cost is None) == (best(level) is None)


def test_a_best_first_replay_shows_its_queue_after_seeking():
    level = Level.from_rows("S" + "3.." * 13, *[".5.2" * 10] * 38, "." * 39 + "E")
    steps = dijkstra(level, random.Random(1))
    run = Run(judged(text_of(steps), level).replay)
    for step in (len(steps) - 1, 5, len(steps) // 2):
        run.go(step)
        waiting = [cell for push, cell in steps[:step] if push]
        for cell in (cell for push, cell in steps[:step] if not push):
            waiting.remove(cell)
        shown = [run.search.rules.cell(entry[0]) for entry in run.search.entries()]
        assert sorted(shown) == sorted(waiting) and run.search.container_name == "priority queue"
    run.go(2)
    assert "the program chose it" in explain(run.search)


def test_a_long_queue_run_may_still_prove_to_be_best_first():
    level = Level.from_rows("S" + "." * 39, *["." * 40] * 30, *["3." * 20] * 8, "." * 39 + "E")
    queue = steps_of(SOLVERS["bfs"].search(Rules(level)))
    steps = steps_of(SOLVERS["dijkstra"].search(Rules(level)))
    assert steps[:1001] == queue[:1001] and steps != queue
    verdict = judged(text_of(steps), level)
    assert (verdict.form, verdict.steps) == ("best-first", len(steps))
    assert judged(text_of(queue), level).form == "queue"
    assert judged(text_of(queue[:1500]), level).grade == "wrong"


def test_best_first_has_its_rules():
    greedy = "push 0 0\npop\npush 1 0\npush 0 1\npop 0 1\npush 0 2\npop 1 0\npush 2 0\npop 0 2\npush 0 3"
    assert judged(greedy, MUD).form == "best-first"
    assert judged(greedy, MUD, expect="shortest").message == "its route costs 11, but the lowest cost is 7"
    assert judged(greedy, MUD, expect="queue").grade == "wrong"
    assert "not in the queue" in judged("push 0 0\npop\npush 1 0\npush 0 1\npop 2 2", MUD, expect="best-first").message
    assert "(0, 1) was never pushed" in judged("push 0 0\npop\npush 1 0\npop 1 0", MUD, expect="best-first").message


def solved(tmp_path, source, level, expect=None):
    (tmp_path / "mine.py").write_text(source)
    return finish(run_program(Program(str(tmp_path / "mine.py")), Plan(Rules(level), expect=expect)))


SEARCH = """\
import heapq, queue
from heapq import heappush as put, heappop
class Node:
    def __init__(self, g, pos): self.g, self.pos = g, pos
    def __lt__(self, other): return self.g < other.g
def solve(maze, {name}):
    cell, g, costs = maze.start, 0, {{maze.start: 0}}
    {begin}
    while not ({empty}):
        {pop}
        if maze.is_exit(cell): return True
        for cell, g in [(to, costs[cell] + (9 if maze[to] == "9" else 1)) for to in maze.neighbours(cell)]:
            if g < costs.get(cell, 99): costs[cell] = g; {push}
    return False
"""


@pytest.mark.parametrize(
    ("name", "own", "push", "pop"),
    [
        ("pq", "", "pq.push((g, cell))", "_, cell = pq.pop()"),
        ("pq", "", "pq.put(cell, g)", "cell = pq.get()"),
        ("pq", "", "heapq.heappush(pq, (g + 1, g, *cell))", "cell = heapq.heappop(pq)[2:]"),
        ("frontier", "", "put(frontier, (g, [maze.start, cell][not g :]))", "cell = heappop(frontier)[1][-1]"),
        ("frontier", "", "put(frontier, Node(g, cell))", "cell = heappop(frontier).pos"),
        ("todo", "", "todo.append((g, cell))", "cell = min(todo)[1]; todo.remove(min(todo))"),
        ("todo", "", "todo.append((cell, g))", "todo.sort(key=lambda entry: entry[1]); cell = todo.pop(0)[0]"),
        ("pq", "pq = [(0, cell)]", "heapq.heappush(pq, (g, cell))", "_, cell = heapq.heappop(pq)"),
        ("pq", "pq = queue.PriorityQueue(); pq.put((0, cell))", "pq.put((g, cell))", "_, cell = pq.get()"),
    ],
)
def test_a_solve_may_use_a_priority_queue(tmp_path, name, own, push, pop):
    empty = "pq.empty()" if "Priority" in own else f"not {name}"
    source = SEARCH.format(name=name, begin=own or push, empty=empty, push=push, pop=pop)
    verdict = solved(tmp_path, source, MUD, "shortest")
    assert (verdict.grade, verdict.form) == ("pass", "best-first"), verdict.text


def test_a_solve_may_hold_one_cell_in_several_states(tmp_path):
    push = "pq.push(cell, g - cell[0] - cell[1])"
    source = SEARCH.format(name="pq", begin=push, empty="not pq", push=push, pop="cell = pq.pop()")
    level = Level.from_rows("S.a...", "b.....", "..$...", "####A#", "EB....")
    assert solved(tmp_path, source, level, "best-first").grade == "pass"


def test_a_heap_of_its_own_is_judged_only_if_that_is_needed(tmp_path):
    source = SEARCH.format(
        name="start", begin="pq = [(0, cell)]", empty="not pq", push="put(pq, (g, cell))", pop="cell = heappop(pq)[1]"
    ).replace("return True", "return 'DDRRUUR'")
    assert solved(tmp_path, source, MUD).form == "route"
    assert solved(tmp_path, source, MUD, "best-first").form == "best-first"
    assert solved(tmp_path, source, Level.from_rows("S.#E")).shows_no_route


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        *[(f"return {answer}", "") for answer in ("None", "True", "path", "stack", "4", "(path, 4)", "set(path)")],
        ("return 'RRDD'", ""),
        ("return False", "answer is 'False'"),
        ("return []", "answer is '[]'"),
        ("print('No', 'path', 'found')", "answer is 'No path found'"),
        ("print('no route'); raise SystemExit", "answer is 'no route'"),
        ("return path[:2] + path[3:]", "is not a route"),
        ("return path[:-1]", "does not end at an exit"),
        ("return path[::-1]", "reverse it"),
    ],
)
def test_the_answer_counts(tmp_path, ending, words):
    path = "path = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]"
    verdict = solved(
        tmp_path, f"def solve(maze, stack):\n {path}\n print('no route yet')\n stack += path\n {ending}", FORK
    )
    assert verdict.grade == ("wrong" if words else "pass") and words in verdict.message


def test_true_is_wrong_with_no_exit_reached(tmp_path):
    source = "def solve(maze, stack):\n stack.push(0, 0)\n stack.pop()\n return True"
    assert solved(tmp_path, source, Level.from_rows("S#E")).message == "it returns True, but it has reached no exit"


def test_a_best_first_run_makes_a_page(clew, tmp_path):
    (tmp_path / "mud.txt").write_text("S9.E\n.#..\n....\n")
    push = "pq.push((g, cell))"
    (tmp_path / "a.py").write_text(
        SEARCH.format(name="pq", begin=push, empty="not pq", push=push, pop="_, cell = pq.pop()")
    )
    flags = tmp_path / "mud.txt", "--solver", tmp_path / "a.py", "--expect", "best-first"
    assert json.loads(clew("solve", *flags, "--json").out)["cost"] == 7
    assert clew("export", *flags, "-o", tmp_path / "run.html").code == 0
    assert "priority queue" in (tmp_path / "run.html").read_text(encoding="utf-8")
