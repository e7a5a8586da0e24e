"""What it costs to write a route, a trace or a new maze, beside the search alone."""

import subprocess
from time import perf_counter

from game.generate.recipe import ALGORITHMS
from tools.benchmarks.measure import CLEW, table

SIDE = 3001


def seconds(*arguments, runs):
    """The least of a few runs. The output is thrown away, so that no reader's time is counted."""
    times = []
    for _run in range(runs):
        began = perf_counter()
        subprocess.run([*CLEW, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)
        times.append(perf_counter() - began)
    return min(times)


def writing(maze, solver):
    solve = ["solve", maze, "--solver", solver]
    summary = seconds(*solve, "--summary", runs=5)
    others = seconds(*solve, "--json", runs=5), seconds(*solve, runs=5), seconds("trace", *solve[1:], runs=2)
    return [solver, f"{summary:.2f} s", *(f"{other / summary:.2f}" for other in others)]


def generating(inputs, algorithm, summary):
    taken = seconds("generate", "--algorithm", algorithm, "--size", SIDE, "--seed", inputs.seed, runs=1)
    return [algorithm, f"{taken:.2f} s", f"{taken / summary:.1f}"]


def report(inputs):
    maze = inputs.maze("perfect", SIDE)
    headings = ["solver", "`solve --summary`", "`solve --json`", "`solve`", "`trace`"]
    rows = (writing(maze, solver) for solver in ("dfs", "bfs", "astar"))
    table(f"Output, as multiples of `solve --summary`, perfect {SIDE}", headings, rows)
    summary = seconds("solve", maze, "--solver", "bfs", "--summary", runs=3)
    rows = (generating(inputs, algorithm, summary) for algorithm in ALGORITHMS)
    table(f"`generate` at {SIDE}", ["algorithm", "time", "multiple of `solve --summary` with `bfs`"], rows)
