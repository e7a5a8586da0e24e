"""The search alone: one process, with the level loaded and the peer's array made."""

import os
import random
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy
import pyastar2d
import tcod.path

import clew
from tools.benchmarks.measure import table

KINDS = {
    "perfect": ("backtracker", {}),
    "looped": ("backtracker", {"loops": 0.1}),
    "caves": ("caves", {}),
    "weighted": ("backtracker", {"loops": 0.1, "weights": 0.5}),
}
QUERIES = 1000
REACH = 20  # cells, in rows and in columns, from a short query's start to its exit


def seconds(action, times):
    def once():
        began = perf_counter()
        action()
        return perf_counter() - began

    return median(once() for _ in range(times))


def weights_of(level):
    costs = numpy.ones(256, numpy.float32)
    costs[ord("#")], costs[ord("1") : ord("9") + 1] = numpy.inf, range(1, 10)
    return costs[numpy.frombuffer(level.tiles, numpy.uint8)].reshape(level.rows, level.cols)


def row(kind, side, seed):
    algorithm, extras = KINDS[kind]
    level, times = clew.generate(algorithm, (side, side), seed=seed, **extras), 51 if side < 200 else 3
    weights, cells = weights_of(level), [f"{kind} {side}"]
    peer = partial(pyastar2d.astar_path, weights, level.start, level.exits[0])
    assert clew.solve(level, "astar").cost == sum(float(weights[row, col]) for row, col in peer()[1:])
    for moves in (4, 8):
        theirs = seconds(partial(peer, allow_diagonal=moves == 8), times)
        ours = seconds(partial(clew.solve, level.with_setting("moves", moves), "astar"), times)
        cells += [f"{1000 * theirs:.2f} ms", f"{ours / theirs:.2f}"]
    return cells


def short_queries(level, rng):
    """Pairs of open cells, near each other, with a short route between them."""
    while True:
        start = rng.randrange(level.rows), rng.randrange(level.cols)
        end = tuple(at + rng.randint(-REACH, REACH) for at in start)
        is_open = start != end and level.tile(start) == level.tile(end) == ord(".")
        if is_open and clew.solve(level, "astar", start=start, exit=end, max_steps=2000):
            yield start, end


def query_maps(seed):
    """With a Moving AI map too, if CLEW_CORPUS names the folder of other people's mazes."""
    for side in (128, 512, 2048):
        yield f"caves {side}", clew.generate("caves", (side, side), seed=seed, moves=8)
    if corpus := os.environ.get("CLEW_CORPUS"):
        yield (
            "8room_000.map, 512",
            clew.load(Path(corpus, "movingai/8room_000.map"), start=(1, 1), exit=(1, 2), moves=8),
        )


def query_row(name, level, seed):
    pairs = short_queries(level, random.Random(seed))
    queries, weights = [next(pairs) for _ in range(QUERIES)], weights_of(level)
    finder = tcod.path.AStar(numpy.isfinite(weights).astype(numpy.int8), diagonal=2**0.5)
    solvers = (
        lambda start, end: clew.solve(level, "astar", start=start, exit=end),
        lambda start, end: pyastar2d.astar_path(weights, start, end, allow_diagonal=True),
        lambda start, end: finder.get_path(*start, *end),
    )
    counts = (QUERIES, *[QUERIES if level.rows < 1000 else QUERIES // 20] * 2)  # the peers' cost grows with the map
    times = [
        seconds(lambda solve=solve, count=count: [solve(*query) for query in queries[:count]], 1) / count
        for solve, count in zip(solvers, counts, strict=True)
    ]
    return name, *(f"{1e6 * each:,.0f} µs" for each in times), f"{times[0] / min(times[1:]):.2f}"


def report(inputs):
    headings = ["input", "pyastar2d", "astar", "pyastar2d, diagonal", "astar, 8 moves"]
    table("The search alone", headings, (row(kind, side, inputs.seed) for side in (101, 1001, 3001) for kind in KINDS))
    headings = ["map", "Clew", "pyastar2d", "tcod", "to the faster peer"]
    table("A short query", headings, (query_row(*each, inputs.seed) for each in query_maps(inputs.seed)))
