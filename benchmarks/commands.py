"""Every other command, on a usual input and on one ten times as large."""

import sys
import zipfile

from benchmarks.measure import CLEW, ROOT, run, table, typical
from game.generate.recipe import ALGORITHMS

MAZELIB = {
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "wilson": "Wilsons",
    "division": "Division",
}
MAZELIB_RUN = "from mazelib.generate.{0} import {0}; {0}({1}, {1}).generate()"


def command_rows(inputs):
    out = inputs.folder / "out"
    solver = (ROOT / "examples/solver.py").read_bytes()

    def pack(count):
        for at in range(count):
            path = inputs.write(f"pack-{count}/{at}.txt", inputs.maze("looped", 21, at % 50).read_bytes())
        return path.parent

    def matrix(side):
        return inputs.write(
            f"{side}.csv",
            run([*CLEW, "convert", inputs.maze("perfect", side), "--to", "matrix"]).output.replace(" ", ",").encode(),
        )

    def verify(side):
        maze = inputs.maze("open", side)
        return ["verify", maze, inputs.write(f"{side}.trace", run([*CLEW, "trace", maze]).output.encode())]

    def grade(count):
        students = [inputs.write(f"class-{count}/{number}.py", solver) for number in range(count)]
        return ["grade", *students, "--levels", pack(3), *["--unconfined"] * (sys.platform != "linux")]

    cases = {
        "`trace`, open field of 317 / 1001": [["trace", inputs.maze("open", side)] for side in (317, 1001)],
        "`check`, 100 / 1,000 levels": [["check", pack(count)] for count in (100, 1000)],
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
        "`grade`, 30 / 300 runs": [grade(count) for count in (10, 100)],
        "`worksheet`, 30 / 300 students": [
            ["worksheet", "--students", count, "--seed", inputs.seed, "-o", f"{out}.pdf", "--force"]
            for count in (30, 300)
        ],
    }
    for label, commands in cases.items():
        usual, large = (typical([*CLEW, *command]) for command in commands)
        yield (
            label,
            *(f"{each.seconds:.2f} s, {each.megabytes:.0f} MB" for each in (usual, large)),
            f"{large.seconds / usual.seconds:.1f}",
        )


def class_rows(inputs, students=300):
    """A download from Moodle, in which every third student pops too soon."""
    for at in range(10):
        levels = inputs.write(f"exam/{at}.txt", inputs.maze("looped", 21, at).read_bytes()).parent
    slips = {
        "solver.py": ("if fresh:", "if fresh and len(stack) < {}:"),
        "solver.c": ("di == 4", "di == 4 || size == {}"),
    }
    flags = ["--levels", levels, "--jobs", 2, "--force", *["--unconfined"] * (sys.platform != "linux")]
    for name, (right, wrong) in slips.items():
        source, download = (ROOT / "examples" / name).read_text(), inputs.folder / f"{name}.zip"
        with zipfile.ZipFile(download, "w") as archive:
            for number in range(students):
                text = source if number % 3 else source.replace(right, wrong.format(10 + number % 20))
                archive.writestr(f"Student {number}_{number}_assignsubmission_file/{name}", text)
        command = [*CLEW, "grade", download, *flags, "--scores", inputs.folder / "scores.csv"]
        runs = typical(command), typical([*command, "--feedback", inputs.folder / "pages"])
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
    table(
        "300 students on 10 levels, two jobs", ["each hands in", "`--scores`", "and `--feedback`"], class_rows(inputs)
    )
    headings = ["algorithm", "1001", "1001 to 317 (ten times the area)", "mazelib at 201"]
    table("Generators", headings, (generator_row(inputs, algorithm) for algorithm in ALGORITHMS))
