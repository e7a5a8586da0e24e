import random
from heapq import heappop, heappush
from itertools import pairwise

import pytest

from game.base.jobs import finish
from game.maze.directions import parse_order
from game.maze.estimate import Estimate
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.states import BLOCKED
from game.runs.answer import best_route, flood, solve
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import GAVE_UP, NO_ROUTE, RUNNING, SOLVED
from tests.support import best, for_each, random_level, snapshot, state_graph, trials


def answer(level, solver, **options):
    return finish(solve(Rules(level), solver, **options))


def walk_cost(level, path):
    """Follows the cells through the independent graph, which fails on an illegal move."""
    graph, state, exits = state_graph(level)
    assert path[0] == state[0]
    cost = 0
    for cell in path[1:]:
        (after,) = (neighbour for neighbour in graph[state] if neighbour[0] == cell)
        cost += graph[state][after]["weight"]
        state = after
    assert state in exits
    return cost


@for_each(trials(300))
def test_solvers_agree_with_networkx(seed):
    rng = random.Random(seed)
    level = random_level(rng, rich=seed % 4 > 0)
    order = parse_order("".join(rng.sample("UDLR", 4)))
    fewest, lowest = best(level), best(level, "weight")
    assert bool(finish(flood(Rules(level))).exits) == (fewest is not None)
    for solver in SOLVERS.keys() - {"textbook"}:
        found = answer(level, solver, order=order)
        assert found.status == (NO_ROUTE if fewest is None else SOLVED)
        if fewest is not None:
            assert found.cost == pytest.approx(walk_cost(level, found.path))
            if solver == "bfs":
                assert found.moves == fewest
            if solver in ("dijkstra", "astar"):
                assert found.cost == pytest.approx(lowest)


@for_each(trials(60))
def test_textbook_finds_the_route_of_dfs(seed):
    rng = random.Random(seed)
    level = random_level(rng, largest=4)
    order = parse_order("".join(rng.sample("UDLR", 4)))
    textbook = answer(level, "textbook", order=order)
    assert textbook.pushes is not None
    assert textbook.path == answer(level, "dfs", order=order).path


def test_textbook_takes_the_published_steps_in_a_sealed_room():
    found = answer(Level.from_rows("S....#E", *[".....##"] * 4), "textbook")
    assert (found.status, found.pushes + found.pops) == (NO_ROUTE, 307_490)


def test_exponential_runs_are_answered_without_counts():
    room = Level.from_rows("S" + "." * 29 + "#E", *["." * 30 + "##"] * 29)
    coins = Level.from_rows("S" + "$." * 12 + "#E", *["." * 25 + "##"] * 24)
    for level, solver in ((room, "textbook"), (coins, "dfs"), (coins, "bfs")):
        found = answer(level, solver)
        assert (found.status, found.pushes, found.pops) == (NO_ROUTE, None, None)


def test_a_run_gives_up_one_step_short_and_not_at_its_length():
    level = Level.from_rows("S..#E")
    for solver in SOLVERS:
        assert answer(level, solver, max_steps=5).status == GAVE_UP
        assert answer(level, solver, max_steps=6).status == NO_ROUTE


def test_a_search_gives_up_at_its_state_limit():
    rules = Rules(Level.from_rows("$.$.S.$.$E"))
    search = SOLVERS["dijkstra"].search(rules)
    search.maze.state_limit = 3 * rules.area
    search.advance(10_000)
    assert search.status == GAVE_UP
    assert len(search.maze.marks) <= 3 * rules.area


def test_the_estimate_holds_with_many_exits():
    level = Level.from_rows("S" + "9" * 19, "." * 20, "." * 20, "#" + "E" * 19)
    assert finish(best_route(Rules(level))).cost == best(level, "weight")


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_step_is_one_push_or_pop_and_is_the_one_announced(solver):
    for seed in trials(30):
        search = SOLVERS[solver].search(Rules(random_level(random.Random(seed), rich=True)))
        counts = [0]
        while search.status == RUNNING and search.steps < 300:
            announced = search.upcoming()
            assert list(search.each_step(1)) == [announced]
            counts.append(search.steps)
        assert all(after == before + 1 for before, after in pairwise(counts))


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_restored_search_runs_on_as_the_first_did(solver):
    for seed in trials(40):
        rules = Rules(random_level(random.Random(seed), rich=True))
        first, second = SOLVERS[solver].search(rules), SOLVERS[solver].search(rules)
        first.advance(seed)
        second.advance(100 - 2 * seed)
        second.restore(first.save())
        assert list(second.each_step(500)) == list(first.each_step(500))
        assert snapshot(second) == snapshot(first)


@pytest.mark.parametrize("moves", [4, 8])
def test_a_large_frontier_keeps_its_order(moves):
    tiles = bytearray(random.Random(moves).choices(b"....#2359", k=130 * 130))
    tiles[65 * 130 + 65], tiles[0], tiles[1] = b"SE."
    level = Level(130, 130, bytes(tiles)).with_setting("moves", moves)
    assert answer(level, "bfs").moves == best(level)
    assert answer(level, "astar").cost == answer(level, "dijkstra").cost == pytest.approx(best(level, "weight"))
    search = SOLVERS["astar"].search(Rules(level))
    search.advance(9000)
    entries = [(cost + estimate, estimate) for _, _, cost, estimate in search.entries()]
    assert len(entries) > 200 and entries == sorted(entries)


def steps_by_heapq(rules, estimate):
    """The documented order: the lowest total, then the smaller estimate, then the earlier push."""
    steps, costs, popped = [(True, rules.start)], {rules.start: 0}, set()
    heap = [(0, 0, 0, rules.start)]
    while heap:
        state = heappop(heap)[-1]
        if state not in popped:
            popped.add(state)
            steps.append((False, state))
            if rules.is_exit(state):
                break
            for way in rules.directions():
                if (neighbour := rules.neighbour(state, way)) != BLOCKED and neighbour not in popped:
                    cost = costs[state] + rules.attempt(state, way).cost
                    if cost < costs.get(neighbour, cost + 1):
                        costs[neighbour] = cost
                        steps.append((True, neighbour))
                        heappush(heap, (cost + estimate.of(neighbour), estimate.of(neighbour), len(steps), neighbour))
    return steps


@pytest.mark.parametrize("solver", ["dijkstra", "astar"])
@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize("ground", [b".", b"........#", b"....#2359", b"~" * 25 + b".#9"])
def test_ties_and_long_slides_leave_in_the_order_of_a_heap(solver, moves, ground):
    tiles = bytearray(random.Random(moves).choices(ground, k=60 * 90))
    tiles[25 * 90 + 20], tiles[-1], tiles[-2] = b"SE#"
    tiles[-91] = ord("#") if moves == 8 else ord(".")  # with no route, every state is searched
    rules = Rules(Level(60, 90, bytes(tiles)).with_setting("moves", moves))
    expected = steps_by_heapq(rules, Estimate(rules, solver == "astar"))
    search, steps = SOLVERS[solver].search(rules), []
    while search.status == RUNNING:
        waiting = [state for state, *_ in search.entries()]
        steps += search.each_step(997)
        known = set(waiting) - {state for is_push, state in steps[-997:] if is_push}
        left = [state for is_push, state in steps[-997:] if not is_push and state in known]
        assert left == [state for state in waiting if state in known][: len(left)]
        search, saved = SOLVERS[solver].search(rules), search.save()
        search.restore(saved)
    assert steps == expected and len(steps) > 100


def test_a_search_from_elsewhere_leaves_nothing_behind_for_the_next():
    """A small level keeps the marks that its first search began with."""
    level = Level.from_rows("S...#", ".##..", "...#E")
    SOLVERS["bfs"].search(Rules(level, (2, 2))).advance(100)
    for solver in ("dfs", "bfs", "astar"):
        used, fresh = (SOLVERS[solver].search(Rules(each)) for each in (level, level.twin()))
        assert list(used.each_step(100)) == list(fresh.each_step(100))
