"""The commands that the features' table leaves out, on a usual input and on one ten times as large."""

import sys

from game.generate.puzzles import KINDS
from game.generate.recipe import ALGORITHMS
from tools.benchmarks import samples
from tools.benchmarks.measure import CLEW, run, table, typical

MAZELIB = {
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "wilson": "Wilsons",
    "division": "Division",
}
MAZELIB_RUN = "from mazelib.generate.{0} import {0}; {0}({1}, {1}).generate()"
TEN_PUZZLES = "import clew, sys; [clew.generate(puzzle=sys.argv[1], seed=int(sys.argv[2]) + n) for n in range(10)]"


def command_rows(inputs):
    out = inputs.folder / "out"

    def matrix(side):
        return inputs.write(
            f"{side}.csv",
            run([*CLEW, "convert", inputs.maze("perfect", side), "--to", "matrix"]).output.replace(" ", ",").encode(),
        )

    def verify(side):
        maze = inputs.maze("open", side)
        return ["verify", maze, inputs.write(f"{side}.trace", run([*CLEW, "trace", maze]).output.encode())]

    cases = {
        "`trace`, open field of 317 / 1001": [["trace", inputs.maze("open", side)] for side in (317, 1001)],
        "`check`, one of 317 / 1001": [["check", inputs.maze("looped", side)] for side in (317, 1001)],
        "`convert`, CSV of 949 / 3001": [["convert", matrix(side)] for side in (949, 3001)],
        "`export`, PNG of 317 / 1001": [
            ["export", inputs.maze("perfect", side), "-o", f"{out}.png", "--force"] for side in (317, 1001)
        ],
        "`export`, GIF of 6 / 60 s": [
            ["export", inputs.maze("perfect", 101), "--duration", seconds, "-o", f"{out}.gif", "--force"]
            for seconds in (6, 60)
        ],
        "`verify`, 10,000 / 100,000 steps": [verify(side) for side in (101, 317)],
        "`worksheet`, 30 / 300 students": [
            ["worksheet", "--students", count, "--seed", inputs.seed, "-o", f"{out}.pdf", "--force"]
            for count in (30, 300)
        ],
    }
    for label, commands in cases.items():
        yield timed_row(label, *(typical([*CLEW, *command]) for command in commands))


def puzzle_row(inputs, kind):
    """A puzzle has no size to choose, and its search takes as long as the seed makes it."""
    one = typical([*CLEW, "generate", "--puzzle", kind, "--seed", inputs.seed])
    ten = typical([sys.executable, "-c", TEN_PUZZLES, kind, inputs.seed])
    return timed_row(kind, one, ten)


def timed_row(label, usual, large):
    figures = (f"{each.seconds:.2f} s, {each.megabytes:.0f} MB" for each in (usual, large))
    return label, *figures, f"{large.seconds / usual.seconds:.1f}"


def class_rows(inputs, students=300):
    flags = [
        "--levels",
        samples.mazes(inputs, 10),
        "--jobs",
        2,
        "--force",
        *["--unconfined"] * (sys.platform != "linux"),
    ]
    for name in ("solver.py", "solver.c"):
        download = samples.download(inputs, students, name)
        sheet, upload = download.with_suffix(".csv"), inputs.folder / "pages.zip"
        command = [*CLEW, "grade", download, *flags, "--scores", inputs.folder / "scores.csv"]
        extras = [], ["--feedback", inputs.folder / "pages"], ["--gradebook", sheet, "--feedback", upload]
        runs = [typical([*command, *extra]) for extra in extras]
        yield name, *(f"{each.seconds:.1f} s, {each.megabytes:.0f} MB" for each in runs)


def generator_row(inputs, algorithm):
    small, usual, large = (
        typical([*CLEW, "generate", "--algorithm", algorithm, "--size", side, "--seed", inputs.seed]).seconds
        for side in (201, 317, 1001)
    )
    theirs = (
        typical([sys.executable, "-c", MAZELIB_RUN.format(MAZELIB[algorithm], 100)]).seconds
        if algorithm in MAZELIB
        else None
    )
    return algorithm, f"{large:.2f} s", f"{large / usual:.1f}", f"{theirs / small:.1f}x as long" if theirs else "-"


def report(inputs):
    table("Other commands", ["command", "usual", "ten times that", "ratio of times"], command_rows(inputs))
    headings = ["kind", "`generate --puzzle`", "ten, from the library", "ratio of times"]
    table("Generating puzzles", headings, (puzzle_row(inputs, kind) for kind in KINDS))
    headings = ["each hands in", "`--scores`", "and `--feedback`", "`--gradebook` and a zip of pages"]
    table("300 students on 10 levels, two jobs", headings, class_rows(inputs))
    headings = ["algorithm", "1001", "1001 to 317 (ten times the area)", "mazelib at 201"]
    table("Generators", headings, (generator_row(inputs, algorithm) for algorithm in ALGORITHMS))
