"""Timing whole processes, and making their inputs."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from game.base.jobs import finish
from game.formats.plain import write_level
from game.generate.recipe import Recipe
from game.maze.level import Level

ROOT = Path(__file__).parents[2]
CLEW = [sys.executable, str(ROOT / "main.py")]
KINDS = ("perfect", "looped", "rooms", "open")
# A child's peak memory starts from its parent's, so a small process stands between.
STOPWATCH = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n[{time.perf_counter() - began}, {usage.ru_maxrss}, {os.waitstatus_to_exitcode(status)}]", file=sys.stderr)
"""


class Result(NamedTuple):
    seconds: float
    megabytes: float
    code: int
    output: str
    errors: str


def run(command, **environment) -> Result:
    command = [sys.executable, "-I", "-S", "-c", STOPWATCH, *map(str, command)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, cwd=ROOT, check=True)
    errors, _, figures = done.stderr.rstrip().rpartition("\n")
    seconds, peak, code = json.loads(figures)
    return Result(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), code, done.stdout, errors)


def typical(command, **environment) -> Result:
    """The median of five runs after one to warm up; or that one alone, if it is slow."""
    first = run(command, **environment)
    if first.code:
        raise SystemExit(f"{command} exited with {first.code}: {first.errors}")
    if first.seconds > 1:
        return first
    return first._replace(seconds=median(run(command, **environment).seconds for _ in range(5)))


def table(title, headings, rows):
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


class Inputs:
    def __init__(self, folder, seed):
        self.folder, self.seed = folder, seed
        self.maze = cache(self._maze)

    def _maze(self, kind, side, number=0):
        if kind == "open":
            level = Level(side, side, b"S" + b"." * (side * side - 2) + b"E")
        else:
            algorithm, loops = "rooms" if kind == "rooms" else "backtracker", 0.1 * (kind == "looped")
            level = finish(Recipe(algorithm, side, side, self.seed + number, loops).make())
        return self.write(f"{kind}-{side}-{number}.txt", write_level(Level(side, side, level.tiles)))

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        return path
