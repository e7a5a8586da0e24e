"""From file to route, as whole processes."""

import sys
from statistics import mean

from tools.benchmarks.measure import CLEW, KINDS, ROOT, table, typical

PEERS = ("pyastar2d", "tcod", "scipy", "networkx", "pathfinding")
SIDES = (21, 101, 1001, 3001)
MAZES = 3  # of each perfect size: how far dfs must search varies a lot from one to the next


def peer(name, path):
    return typical([sys.executable, ROOT / "tools/benchmarks/peers.py", name, path])


def clew(solver, path, **environment):
    return typical([*CLEW, "solve", path, "--summary", "--solver", solver], **environment)


def moves(result):
    return int(result.output.split()[2].replace(",", ""))


def row(inputs, kind, side):
    paths = [inputs.maze(kind, side, number) for number in range(MAZES if kind == "perfect" else 1)]
    names = PEERS[:3] if side > 1001 else PEERS  # the two in plain Python take minutes and gigabytes there
    results = {name: [peer(name, path) for path in paths] for name in names}
    ours = {solver: [clew(solver, path) for path in paths] for solver in ("dfs", "bfs", "astar")}
    for index in range(len(paths)):
        lengths = {int(each[index].output) for each in results.values()} | {
            moves(ours[name][index]) for name in ("bfs", "astar")
        }
        assert len(lengths) == 1, f"the routes through {paths[index]} differ in length: {lengths}"
    seconds = {name: mean(each.seconds for each in found) for name, found in (results | ours).items()}
    memory = {name: mean(each.megabytes for each in found) for name, found in (results | ours).items()}
    fastest = min(names, key=seconds.get)
    return [
        f"{kind} {side}",
        f"{fastest}, {seconds[fastest]:.3f} s, {memory[fastest]:.0f} MB",
        *(f"{seconds[name] / seconds[fastest]:.2f} / {memory[name] / memory[fastest]:.2f}" for name in ours),
        *(f"{seconds[name] / seconds[fastest]:.1f}" if name in names else "-" for name in PEERS),
    ]


def report(inputs):
    headings = ["input", "fastest peer", "dfs", "bfs", "astar", *PEERS]
    rows = (row(inputs, kind, side) for kind in KINDS for side in SIDES)
    table("Time / peak memory, as shares of the fastest peer's", headings, rows)
    paths = [inputs.maze("perfect", 1001, number) for number in range(MAZES)]
    plain = mean(clew("dfs", path, CLEW_PURE="1").seconds for path in paths)
    ratios = [f"{mean(peer(name, path).seconds for path in paths) / plain:.1f}x as long" for name in PEERS[3:]]
    table("With no compiler, perfect 1001", ["dfs", *PEERS[3:]], [[f"{plain:.2f} s", *ratios]])
