"""python peers.py PEER FILE: prints the moves of a route. Each imports only what it needs."""

import sys


def open_cells(data):
    import numpy

    width = data.index(b"\n") + 1
    grid = numpy.frombuffer(data, numpy.uint8).reshape(-1, width)[:, :-1]
    return grid != ord("#"), divmod(data.index(b"S"), width), divmod(data.index(b"E"), width)


def with_pyastar2d(data):
    import numpy
    import pyastar2d

    is_open, start, end = open_cells(data)
    weights = numpy.where(is_open, numpy.float32(1), numpy.float32("inf"))
    return len(pyastar2d.astar_path(weights, start, end, allow_diagonal=False)) - 1


def with_tcod(data):
    import tcod.path

    is_open, start, end = open_cells(data)
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=is_open.view("int8"), cardinal=1, diagonal=0))
    finder.add_root(start)
    return len(finder.path_to(end)) - 1


def with_scipy(data):
    import numpy
    from scipy.sparse import csgraph, csr_array

    is_open, start, end = open_cells(data)
    numbers = numpy.arange(is_open.size, dtype=numpy.int32).reshape(is_open.shape)
    across, down = numbers[:, :-1][is_open[:, :-1] & is_open[:, 1:]], numbers[:-1][is_open[:-1] & is_open[1:]]
    edges = numpy.concatenate([across, down]), numpy.concatenate([across + 1, down + is_open.shape[1]])
    graph = csr_array((numpy.ones(len(edges[0])), edges), shape=(is_open.size,) * 2)
    _, before = csgraph.breadth_first_order(graph, numbers[start], directed=False)
    before, node, moves = memoryview(before), int(numbers[end]), 0
    while before[node] >= 0:
        node, moves = before[node], moves + 1
    return moves


def with_networkx(data):
    import networkx

    width, wall = data.index(b"\n") + 1, b"#\n"
    data += b"#" * width
    graph = networkx.Graph(
        (at, at + step)
        for at, tile in enumerate(data)
        if tile not in wall
        for step in (1, width)
        if data[at + step] not in wall
    )
    return len(networkx.shortest_path(graph, data.index(b"S"), data.index(b"E"))) - 1


def with_pathfinding(data):
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    width = data.index(b"\n") + 1
    grid = Grid(matrix=[[int(tile != ord("#")) for tile in row] for row in data.split()])
    start, end = (grid.node(*reversed(divmod(data.index(mark), width))) for mark in (b"S", b"E"))
    return len(AStarFinder().find_path(start, end, grid)[0]) - 1


if __name__ == "__main__":
    with open(sys.argv[2], "rb") as file:
        print(globals()[f"with_{sys.argv[1]}"](file.read()))
