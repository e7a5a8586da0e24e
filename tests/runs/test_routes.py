import random

import networkx as nx
import pytest

from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.answer import cells
from game.runs.plan import Plan
from game.runs.routes import Routes
from game.runs.run import END, Run
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import SOLVED
from tests.support import for_each, random_level, snapshot, state_graph, trials


@for_each(trials(200))
def test_all_paths_are_those_of_networkx(seed):
    rng = random.Random(seed)
    level = random_level(rng, rich=seed % 2, largest=3 if seed % 2 else 4)
    graph, start, exits = state_graph(level)
    if len(graph) > 16:
        level = level.with_grid(level.rows, level.cols, level.tiles.translate(bytes.maketrans(b"$bc", b"###")))
        graph, start, exits = state_graph(level)
    expected = [[state.cell for state in path] for end in exits for path in nx.all_simple_paths(graph, start, end)]
    rules = Rules(level)
    routes = Routes(Plan(rules, goal="paths", most_paths=10**6))
    assert sorted(cells(rules, route) for route in routes) == sorted(expected)
    assert routes.complete


def test_a_dead_end_room_does_not_stall_the_paths():
    level = Level.from_rows(*["." * 30] * 30, "#." + "#" * 28, "S" + "." * 28 + "E")
    routes = Routes(Plan(Rules(level), goal="paths", max_steps=10_000))
    assert len(list(routes)) == 1 and routes.complete


@for_each(trials(80))
def test_all_exits_are_found_and_the_best_way(seed):
    level = random_level(random.Random(seed), rich=True, largest=6)
    graph, start, exits = state_graph(level)
    lengths = nx.shortest_path_length(graph, start)
    expected = {cell: min(lengths[end] for end in exits if end[0] == cell) for cell, *_ in exits}
    for solver in ("dfs", "worklist", "bfs", "astar"):
        rules = Rules(level)
        found = [(rules.cell(route[-1]), len(route) - 1) for route in Routes(Plan(rules, solver, goal="exits"))]
        assert sorted(cell for cell, _ in found) == sorted(expected)
        assert solver != "bfs" or dict(found) == expected


def test_textbook_lists_the_exits_beyond_a_room_at_once():
    level = Level.from_rows(*["#" + "." * 12] * 12, "#." + "#" * 11, "ES" + "." * 10 + "E")
    routes = Routes(Plan(Rules(level), "textbook", goal="exits"))
    assert len(list(routes)) == 2 and routes.answer.pushes is None


@pytest.mark.parametrize(
    ("solver", "goal"), [*((name, "exits") for name in SOLVERS), ("dfs", "paths"), ("bfs", "first")]
)
@pytest.mark.parametrize("memory", [2**27, 12_000])
def test_a_run_is_the_same_at_a_step_however_it_got_there(solver, goal, memory):
    level = Level.from_rows(
        "S" + ".2." * 7 + "E", *[".#$...#...3#..........#", "." * 23, "." * 23] * 2, "E" + "." * 21 + "E"
    )
    plan = Plan(Rules(level), solver, goal=goal, max_steps=6000)
    run = Run(plan, memory)
    run.go(END)
    steps, straight, expected = random.Random(0).sample(range(run.total), 25), plan.search(), {}
    for step in range(run.total + 1):
        if step in steps:
            expected[step] = snapshot(straight)
        if straight.status == SOLVED:
            straight.carry_on()
        straight.advance(1)
    for step in steps:
        run.go(step)
        assert snapshot(run.search) == expected[step]


def test_an_exponential_run_keeps_within_its_memory():
    run = Run(
        Plan(Rules(Level.from_rows("S" + "." * 29 + "#E", *["." * 30 + "##"] * 29)), "textbook", max_steps=600_000),
        200_000,
    )
    run.go(END)
    assert run.step == 600_000 and len(run.depths) <= 1025
    assert 0 < sum(len(buffer) for _, saved in run._checkpoints for buffer in saved[1]) < 200_000
