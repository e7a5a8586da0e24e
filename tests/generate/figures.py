"""A puzzle's figures, by the oracle."""

import networkx as nx

from game.maze.level import Level
from tests.support import Oracle


def walks(level):
    """The graph of states in which a win ends the walk, its start, and its wins."""
    oracle = Oracle(level)
    graph, todo = nx.DiGraph(), [oracle.start]
    graph.add_node(oracle.start)
    for state in todo:
        for after, cost in {} if oracle.wins(state) else oracle.moves(state).items():
            todo += [after] * (after not in graph)
            graph.add_edge(state, after, weight=cost)
    return graph, oracle.start, [state for state in graph if oracle.wins(state)]


def par(level):
    graph, start, wins = walks(level)
    costs = nx.single_source_dijkstra_path_length(graph, start)
    return min((costs[win] for win in wins), default=None)


def bare_par(level):
    """With floor in place of the puzzle tiles, and a loose thread."""
    tiles = level.tiles.translate(bytes.maketrans(b"~^v<>!HhM", b"........."))
    return par(Level(level.rows, level.cols, tiles))


def has_traps(level):
    graph, _start, wins = walks(level)
    return len(nx.multi_source_dijkstra_path_length(graph.reverse(copy=False), wins)) < len(graph)
