"""The search tree, the visits and the visited array, against networkx and against models of the lessons' own code."""

import random

import networkx as nx
import pytest

from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.states import plain_cost
from game.runs.plan import Plan
from game.runs.run import END, Run
from game.runs.tree import SearchTree
from game.runs.visited import has_array, visited_value
from game.runs.visits import Visits
from game.view.panels.search_tree import PART, WHOLE, tree_picture
from tests.support import random_level, random_puzzle, state_graph


def levels(count=40):
    rng = random.Random(14)
    return [random_puzzle(rng) if index % 2 else random_level(rng, rich=index % 4, largest=6) for index in range(count)]


def ended(level, solver, goal="first"):
    run = Run(Plan(Rules(level), solver, (0, 1, 2, 3, 4, 5, 6, 7), goal, most_paths=20, max_steps=3000))
    run.go(END)
    return run


def recorded(kind, run):
    record = kind(run.plan.search())
    record.record(run.total)
    return record


@pytest.mark.parametrize(("solver", "edges"), [("dfs", nx.dfs_edges), ("bfs", nx.bfs_edges)])
def test_the_tree_is_networkxs(solver, edges):
    for level in levels():
        run, (graph, start, _exits) = ended(level, solver), state_graph(level)
        tree = recorded(SearchTree, run)
        cells = [run.plan.rules.cell(tree.states[node]) for node in range(1, tree.count + 1)]
        found = [(cells[tree.parents[node] - 1], cells[node - 1]) for node in range(2, tree.count + 1)]
        assert tree.count == run.search.pushes
        assert found == [(one.cell, other.cell) for one, other in edges(graph, start)][: len(found)]


@pytest.mark.parametrize(
    ("solver", "goal"),
    [
        *((name, "first") for name in ("dfs", "textbook", "worklist", "bfs", "dijkstra", "astar")),
        ("dfs", "paths"),
        ("bfs", "exits"),
    ],
)
def test_a_whole_tree_shows_any_earlier_step(solver, goal):
    for level in levels(16):
        run = ended(level, solver, goal)
        tree = recorded(SearchTree, run)
        for step in range(run.total, 0, -max(1, run.total // 12)):
            run.go(step)
            search, picture = run.search, tree_picture(tree, step)
            assert picture.total == search.pushes
            held = [tree.states[node] for node in range(1, picture.total + 1) if tree.is_held(node, step)]
            assert sorted(held) == sorted(entry[0] for entry in search.entries())
            if picture.current and picture.total <= WHOLE:
                assert [node.state for node in picture.nodes.values() if node.kind == "path"] == list(search.route())
            assert len({(node.across, node.level) for node in picture.nodes.values()}) == len(picture.nodes)


def test_of_a_large_tree_a_connected_part_is_shown():
    run = ended(Level.from_rows("S" + "." * 39, *["." * 40] * 38, "." * 39 + "E"), "bfs")
    picture = tree_picture(recorded(SearchTree, run), 2000)
    assert picture.current in picture.nodes and PART <= len(picture.nodes) < PART + 10 < picture.total
    assert sum(node.parent not in picture.nodes for node in picture.nodes.values()) == 1


def test_a_tree_stops_at_its_limit():
    tree = SearchTree(Plan(Rules(Level.from_rows("S......E"))).search(), 3)
    tree.record(8)
    assert tree.is_full and tree.search.steps == 3


@pytest.mark.parametrize(("solver", "weight"), [("bfs", None), ("dijkstra", "weight")])
def test_distances_are_the_shortest(solver, weight):
    for level in levels():
        run, (graph, start, _exits) = ended(level, solver), state_graph(level)
        visits, least = recorded(Visits, run), {}
        for state, length in nx.shortest_path_length(graph, start, weight=weight).items():
            least[state.cell] = min(length, least.get(state.cell, length))
        found = {
            run.plan.rules.cell_at(visits.spots[at]): plain_cost(visits.distances[at]) for at in range(visits.count)
        }
        assert found == pytest.approx({cell: least[cell] for cell in found})
        assert {cell for cell in least if least[cell] < max(found.values()) - 1e-6} <= set(found)


def test_the_order_of_dfs_is_the_preorder():
    for level in levels():
        run, (graph, start, _exits) = ended(level, "dfs"), state_graph(level)
        visits = recorded(Visits, run)
        preorder = [state.cell for state in nx.dfs_preorder_nodes(graph, start)][: run.search.pushes]
        assert [run.plan.rules.cell_at(visits.spots[at]) for at in range(visits.count)] == list(dict.fromkeys(preorder))


def test_tones_do_not_depend_on_what_was_shown_before():
    run, rng = ended(Level.from_rows("S" + "." * 29, *["." * 30] * 28, "." * 29 + "E"), "bfs"), random.Random(1)
    visits = recorded(Visits, run)
    for _ in range(30):
        visits.paint(rng.randint(0, visits.count), rng.random() < 0.5, 100)  # which is left half done
        count, of_distance, fresh = rng.randint(1, visits.count), rng.random() < 0.5, recorded(Visits, run)
        while not visits.paint(count, of_distance, 100):
            pass
        assert fresh.paint(count, of_distance, 10**6) and bytes(visits.tones) == bytes(fresh.tones)
        assert sum(map(bool, bytes(visits.tones))) == count
        assert visits.largest(count, True) == max(visits.distances[at] for at in range(count))


@pytest.mark.parametrize("solver", ["dfs", "textbook"])
def test_the_array_is_the_one_that_a_recursion_keeps(solver):
    checked = 0
    for level in levels(120):
        run, (graph, start, exits) = ended(level, solver), state_graph(level)
        marks, history = set(), []

        def solve(state, caller, marks=marks, history=history, graph=graph, exits=exits):
            marks.add(state)
            history.append((state, set(marks)))
            if state in exits or len(history) > 60:
                return True
            if any(after not in marks and solve(after, state) for after in graph[state]):
                return True
            if solver == "textbook":
                marks.remove(state)
            history.append((caller, set(marks)))
            return False

        solve(start, start)
        for step, (top, marked) in list(enumerate(history, 1))[::-1] if has_array(run.search) else ():
            run.go(step)
            cells = {state.cell for state in marked if (state.held, state.swapped) == (top.held, top.swapped)}
            cells = top.thread if top.thread and marked else cells
            mark, wall = (-1, 1) if solver == "textbook" else (1, None)
            for cell in [(row, col) for row in range(level.rows) for col in range(level.cols)]:
                assert visited_value(run.search, cell) == (
                    wall if level.tile(cell) == ord("#") else mark * (cell in cells)
                )
            checked += 1
    assert checked > 500
