"""Whole traces, against each solver written again from docs/watching.md."""

import heapq
import math
import random
from itertools import combinations, count, islice

import networkx as nx
import pytest

from game.maze.level import Level
from tests.support import random_level, state_graph, trials

STRAIGHT = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
DIAGONAL = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
UNIT, DIAGONAL_UNIT = 10**9, round(10**9 * math.sqrt(2))  # whole numbers, so that equal costs tie exactly
MOST_STEPS = 1500


class Maze:
    def __init__(self, level, order):
        self.level = level
        self.graph, self.start, self.exits = state_graph(level)
        self.deltas = [STRAIGHT[letter] for letter in order] + (DIAGONAL if level.moves == 8 else [])

    def neighbours(self, state):
        """In the order of the directions, and a portal's twin last."""
        row, col = state.cell
        beyond = {(after.cell[0] - row, after.cell[1] - col): after for after in self.graph[state]}
        walks = [
            (down, right)
            for down, right in self.deltas
            if (down, right) in beyond and (not (down and right) or {(down, 0), (0, right)} <= beyond.keys())
        ]
        return [beyond.pop(delta) for delta in walks] + list(beyond.values())

    def cost(self, state, neighbour):
        weight = self.graph[state][neighbour]["weight"]
        return int(weight) * UNIT if weight == int(weight) else round(weight / math.sqrt(2)) * DIAGONAL_UNIT

    def estimates(self):
        """For each cell, the cost to the nearest exit if every cell were floor."""
        level = self.level
        floor = nx.grid_2d_graph(level.rows, level.cols)
        nx.set_edge_attributes(floor, UNIT, "weight")
        for row, col in list(floor) if level.moves == 8 else ():
            for beside in {(row + 1, col - 1), (row + 1, col + 1)} & floor.nodes:
                floor.add_edge((row, col), beside, weight=DIAGONAL_UNIT)
        for portal in b"TUVW":
            floor.add_edges_from(combinations(level.find(portal), 2), weight=UNIT)
        return nx.multi_source_dijkstra_path_length(floor, set(level.find(ord("E"))))


def backtrack(maze, frees):
    stack, marked = [(maze.start, iter(maze.neighbours(maze.start)))], {maze.start}
    yield "push", maze.start
    while stack and stack[-1][0] not in maze.exits:
        top, untried = stack[-1]
        if neighbour := next((state for state in untried if state not in marked), None):
            marked.add(neighbour)
            stack.append((neighbour, iter(maze.neighbours(neighbour))))
            yield "push", neighbour
        else:
            stack.pop()
            if frees:
                marked.remove(top)
            yield "pop", top


def explore(maze, end):
    waiting, marked = [maze.start], {maze.start}
    yield "push", maze.start
    while waiting:
        state = waiting.pop(end)
        yield "pop", state
        if state in maze.exits:
            return
        for neighbour in maze.neighbours(state):
            if neighbour not in marked:
                marked.add(neighbour)
                waiting.append(neighbour)
                yield "push", neighbour


def cheapest(maze, estimates):
    pushes, costs = count(), {maze.start: 0}
    waiting = [(0, 0, next(pushes), 0, maze.start)]
    yield "push", maze.start
    while waiting:
        *_, cost, state = heapq.heappop(waiting)
        if cost > costs[state]:
            continue
        yield "pop", state
        if state in maze.exits:
            return
        for neighbour in maze.neighbours(state):
            through = cost + maze.cost(state, neighbour)
            if through < costs.get(neighbour, math.inf):
                costs[neighbour], estimate = through, estimates.get(neighbour.cell, 0)
                heapq.heappush(waiting, (through + estimate, estimate, next(pushes), through, neighbour))
                yield "push", neighbour


REFERENCES = {
    "dfs": lambda maze: backtrack(maze, frees=False),
    "textbook": lambda maze: backtrack(maze, frees=True),
    "worklist": lambda maze: explore(maze, end=-1),
    "bfs": lambda maze: explore(maze, end=0),
    "dijkstra": lambda maze: cheapest(maze, {}),
    "astar": lambda maze: cheapest(maze, maze.estimates()),
}


@pytest.mark.parametrize("rich", [False, True], ids=["walls", "every rule"])
@pytest.mark.parametrize("solver", REFERENCES)
def test_a_trace_is_that_of_the_reference(clew, solver, rich):
    rng = random.Random(f"{solver} {rich}")
    for attempt in trials(60):
        level = random_level(rng, rich, largest=7)
        text = b"\n".join(bytes(level.row(row)) for row in range(level.rows))
        options = ["--solver", solver, "--moves", level.moves, "--max-steps", MOST_STEPS]
        order = "URDL" if solver == "textbook" else "UDLR"
        if attempt % 2:
            order = "".join(rng.sample(order, 4))
            options += ["--order", order]
        steps = islice(REFERENCES[solver](Maze(level, order)), MOST_STEPS)
        expected = ["{} {} {}".format(verb, *state.cell) for verb, state in steps]
        assert clew("trace", "-", *options, stdin=text).out.splitlines() == expected, (text, options)


@pytest.mark.parametrize("solver", ["dijkstra", "astar"])
def test_ties_keep_their_order_in_a_wide_frontier(clew, solver):
    tiles = bytearray(random.Random(0).choices(b"......#2", k=40 * 150))
    tiles[:2], tiles[-1] = b"S.", ord("E")
    level = Level(40, 150, bytes(tiles))
    expected = ["{} {} {}".format(verb, *state.cell) for verb, state in REFERENCES[solver](Maze(level, "UDLR"))]
    text = b"\n".join(map(level.row, range(level.rows)))
    assert len(expected) > 5000 and clew("trace", "-", "--solver", solver, stdin=text).out.splitlines() == expected
