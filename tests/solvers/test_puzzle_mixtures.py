"""Random mixtures of all the rules, against the oracle in support.py."""

import random
from functools import cache
from itertools import islice, pairwise

import networkx as nx
import pytest

from game.base.jobs import finish
from game.maze import numbering
from game.maze.directions import LETTERS, parse_order
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.answer import cells, solve
from game.runs.plan import Plan
from game.runs.reasons import correct, explain
from game.runs.routes import Routes
from game.runs.run import END, Run
from game.runs.survey import Survey
from game.solvers.registry import COMPILED, SOLVERS
from game.solvers.storage.marks import GAVE_UP, NO_ROUTE, RUNNING, SOLVED
from game.students.harness.interface import Maze
from tests.judge.test_judge import steps_of, text_of
from tests.judge.test_verify import judged
from tests.support import for_each, random_descent, random_puzzle, random_solid, snapshot, state_graph, trials

SEEDS = 150  # for each of the makers
MAKERS = (random_puzzle, random_descent, random_solid)
MIXTURES = [*trials(SEEDS), *(first + seed for first in (SEEDS, 2 * SEEDS) for seed in trials(SEEDS // 2))]
SOME_MIXTURES = [*range(SEEDS // 3), *range(SEEDS, SEEDS + SEEDS // 6), *range(2 * SEEDS, 2 * SEEDS + SEEDS // 10)]


@cache
def puzzle(seed):
    level = MAKERS[seed // SEEDS](random.Random(seed))
    return level, *state_graph(level)


def backtrack(graph, start, exits):
    steps, stack, seen = [(True, start.cell)], [start], {start}
    while stack and stack[-1] not in exits:
        if after := next((state for state in graph[stack[-1]] if state not in seen), None):
            seen.add(after)
            stack.append(after)
        steps.append((True, after.cell) if after else (False, stack.pop().cell))
    return steps, [state.cell for state in stack] or None


def follow(graph, start, path):
    states = [start]
    for cell in path[1:]:
        (after,) = (state for state in graph[states[-1]] if state.cell == cell)
        states.append(after)
    return states


def lowest(graph, start, exits, weight):
    lengths = nx.shortest_path_length(graph, start, weight=weight)
    return min((lengths[state] for state in exits if state in lengths), default=None)


@for_each(MIXTURES)
def test_every_solver(seed):
    level, graph, start, exits = puzzle(seed)
    steps, route = backtrack(graph, start, exits)
    assert steps_of(SOLVERS["dfs"].search(Rules(level))) == steps
    if len(graph) < 20 or level.has_tight_thread:
        assert finish(solve(Rules(level), "textbook", parse_order("UDLR"))).path == route
    for solver in SOLVERS.keys() - {"textbook"}:
        found = finish(solve(Rules(level), solver))
        assert found.status == (SOLVED if exits else NO_ROUTE)
        if exits:
            states = follow(graph, start, found.path)
            assert states[-1] in exits and found.cost == pytest.approx(nx.path_weight(graph, states, "weight"))
            assert solver != "bfs" or found.moves == lowest(graph, start, exits, None)
            if solver in ("dijkstra", "astar"):
                assert found.cost == pytest.approx(lowest(graph, start, exits, "weight"))


@for_each(MIXTURES)
def test_the_share_of_traps(seed):
    level, graph, start, exits = puzzle(seed)
    played = graph.copy()
    played.remove_edges_from(list(graph.out_edges(exits)))
    reached = nx.descendants(played, start) | {start}
    winners = set().union(*nx.bfs_layers(played.reverse(), exits)) if exits else set()
    if not Rules(level).is_reversible:
        survey = Survey(level)
        assert survey.advance(10**6)
        assert survey.trap_share == pytest.approx(len(reached - winners) / len(reached))


@for_each(MIXTURES)
def test_all_exits_and_all_paths(seed):
    level, graph, start, exits = puzzle(seed)
    rules = Rules(level)
    for solver in ("dfs", "bfs", "astar"):
        routes = Routes(Plan(rules, solver, goal="exits"))
        assert sorted(rules.cell(route[-1]) for route in routes) == sorted({state.cell for state in exits})
        assert routes.complete
    routes = Routes(Plan(rules, goal="paths", most_paths=60))
    found = [tuple(follow(graph, start, cells(rules, route))) for route in routes]
    assert len(set(found)) == len(found) and all(len(set(path)) == len(path) and path[-1] in exits for path in found)
    paths = (path for end in exits for path in nx.shortest_simple_paths(graph, start, end))
    expected = len(list(islice(paths, 61)))
    assert (len(found), routes.complete) == (min(expected, 60), expected <= 60)


@for_each(MIXTURES)
def test_par_from_a_game_under_way(seed):
    level, graph, node, exits = puzzle(seed)
    rules, rng = Rules(level), random.Random(seed)
    state = rules.start
    for _ in range(4):
        if onward := list(graph[node]):
            node = rng.choice(onward)
            state = rules.attempt_toward(state, node.cell).state
    expected, found = lowest(graph, node, exits, "weight"), finish(solve(rules.starting_at(state), "astar"))
    assert rules.minotaur(state) == node.minotaur
    assert found.cost == (None if expected is None else pytest.approx(expected))


@for_each(MIXTURES)
def test_a_students_maze_is_the_graph_of_states(seed):
    level, graph, start, exits = puzzle(seed)
    maze = Maze(Rules(level), "UDLR")
    names = {start: maze.start}
    for node in nx.bfs_tree(graph, start):
        assert maze.is_exit(names[node]) == (node in exits)
        for after, cell in zip(graph[node], maze.neighbours(names[node]), strict=True):
            assert cell[:2] == after.cell and names.setdefault(after, cell) == cell
    assert len(set(names.values())) == len(graph)


@for_each(SOME_MIXTURES, ["dfs", "bfs", "astar"])
def test_seeking_predicting_and_explaining(seed, solver):
    level = puzzle(seed)[0]
    plan = Plan(Rules(level), solver, max_steps=40)
    search, snapshots, rng = plan.search(), {}, random.Random(seed)
    while search.status == RUNNING and search.steps < plan.max_steps:
        push, state = search.upcoming()
        cell, guess = plan.rules.cell(state), (rng.randrange(level.rows), rng.randrange(level.cols))
        assert correct(search, push, cell) is None
        assert bool(correct(search, True, guess)) != (push and guess == cell)
        search.advance(1)
        assert explain(search).startswith(f"{'push' if push else 'pop'} {cell}: ")
        snapshots[search.steps] = snapshot(search)
    run = Run(plan)
    run.go(END)
    for step in rng.choices(list(snapshots), k=5):
        run.go(step)
        assert snapshot(run.search) == snapshots[step]


@for_each(SOME_MIXTURES)
def test_the_judge_in_every_form(seed):
    level, _, _, exits = puzzle(seed)
    rules = Rules(level)
    for solver, form in (("dfs", "backtracking"), ("worklist", "worklist"), ("bfs", "queue")):
        steps = steps_of(SOLVERS[solver].search(rules))
        for demand in ({"expect": form}, {"solver": solver}):
            verdict = judged(text_of(steps), level, **demand)
            assert verdict.grade == "pass", verdict.text
            assert steps_of(verdict.replay.search())[: len(steps)] == steps
        assert not exits or judged(text_of(steps[:1]) + "\nno route", level).grade == "wrong"
    if route := finish(solve(rules, "astar")).route:
        letters = [LETTERS[rules.direction_to(*move)] for move in pairwise(route)]
        for text in [" -> ".join(map(str, cells(rules, route)))] + [", ".join(letters)] * (len(letters) > 1):
            assert judged(text, level, expect="shortest").grade == "pass"


@pytest.mark.skipif(COMPILED, reason="compiled code holds its own copy of the limit")
def test_a_run_whose_threads_fill_their_memory_can_be_shown_again(monkeypatch):
    monkeypatch.setattr(numbering, "MOST_RECORDS", 200)
    plan = Plan(Rules(Level.from_rows("S....#E", *[".....##"] * 4, thread="tight")))
    first, second = plan.search(), plan.search()
    assert steps_of(first) == steps_of(second) and first.status == second.status == GAVE_UP
