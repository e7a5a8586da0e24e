"""Every other command, on a usual input and on one ten times as large."""

import sys
import zipfile
from itertools import cycle
from pathlib import Path

from PIL import Image, ImageOps

import clew
from game.base.paths import LEVELS
from game.generate.puzzles import KINDS
from game.generate.recipe import ALGORITHMS
from game.maze.tiles import WALL
from tools.benchmarks.measure import CLEW, ROOT, run, table, typical

MAZELIB = {
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "wilson": "Wilsons",
    "division": "Division",
}
MAZELIB_RUN = "from mazelib.generate.{0} import {0}; {0}({1}, {1}).generate()"
PUZZLE_PACKS = ("ice", "arrows", "gates", "minotaur", "tight-thread")
PAINT = {"#": b"\0\0\0", "S": b"\0\xc0\0", "E": b"\xff\0\0"}
SOLVE_ALL = (
    "import clew, pathlib, sys; [clew.solve(clew.load(p), 'bfs') for p in pathlib.Path(sys.argv[1]).glob('*.txt')]"
)
TEN_PUZZLES = "import clew, sys; [clew.generate(puzzle=sys.argv[1], seed=int(sys.argv[2]) + n) for n in range(10)]"
WINDOW = "import sys; from tools.benchmarks.opening import open_in_window; open_in_window(sys.argv[1])"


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
        yield timed_row(label, *(typical([*CLEW, *command]) for command in commands))


def feature_rows(inputs):
    """Puzzles, other people's mazes, packs and pages, by each way in that offers them."""
    out = inputs.folder / "out"

    def folder(name, sources, count):
        for at, source in zip(range(count), cycle(sources)):
            path = inputs.write(f"{name}-{count}/{at}.txt", source.read_bytes())
        return path.parent

    def picture(side):
        maze, path = clew.load(inputs.maze("perfect", side)), inputs.folder / f"{side}.png"
        cells = Image.frombytes("P", (side, side), maze.tiles)
        cells.putpalette(b"".join(PAINT.get(chr(tile), b"\xff\xff\xff") for tile in range(256)))
        framed = ImageOps.expand(cells.convert("RGB"), 1, "white")  # with no margin, Clew may ask which is the wall
        framed.resize((8 * framed.width, 8 * framed.height), Image.Resampling.NEAREST).save(path)
        return path

    def program(side):
        tiles = clew.load(inputs.maze("perfect", side)).tiles
        rows = [", ".join("01"[tile == WALL] for tile in tiles[at : at + side]) for at in range(0, len(tiles), side)]
        grid = ",\n".join(f"    {{{row}}}" for row in rows)
        ends = f"int startX = 1, startY = 1, endX = {side - 2}, endY = {side - 2};"
        return inputs.write(
            f"{side}.c", f"#define WALL 1\nint maze[{side}][{side}] = {{\n{grid}\n}};\n{ends}\n".encode()
        )

    def zipped(pack):
        typical([*CLEW, "zip", pack, "-o", f"{pack}.zip", "--force"])
        return f"{pack}.zip"

    def python(code, *arguments):
        return [sys.executable, "-c", code, *arguments]

    def writing(command, source, suffix, *flags):
        return [*CLEW, command, source, "-o", f"{out}.{suffix}", "--force", *flags]

    bundled = [path for pack in PUZZLE_PACKS for path in sorted(Path(LEVELS).glob(f"*-{pack}/*.txt"))[:2]]
    puzzles = [folder("puzzles", bundled, count) for count in (10, 100)]
    packs = [folder("mazes", [inputs.maze("looped", 21, at) for at in range(10)], count) for count in (20, 200)]
    zips = list(map(zipped, packs))
    cases = {
        "`check`, 10 / 100 puzzles": [[*CLEW, "check", pack] for pack in puzzles],
        "library, solving 10 / 100 puzzles": [python(SOLVE_ALL, pack) for pack in puzzles],
        "window, opening 10 / 100 puzzles": [python(WINDOW, pack) for pack in puzzles],
    }
    for name, files in {
        "a picture of 264 / 824 pixels": [picture(31), picture(101)],
        "a C program with a maze of 31 / 101": [program(31), program(101)],
    }.items():
        cases[f"`convert`, {name}"] = [[*CLEW, "convert", path] for path in files]
        cases[f"library, {name}"] = [python("import clew, sys; clew.load(sys.argv[1])", path) for path in files]
        cases[f"window, {name}"] = [python(WINDOW, path) for path in files]
    cases |= {
        "`zip`, 20 / 200 levels": [writing("zip", pack, "zip") for pack in packs],
        "`check`, a zip of 20 / 200": [[*CLEW, "check", path] for path in zips],
        "window, a zip of 20 / 200": [python(WINDOW, path) for path in zips],
        "`export`, a book of 20 / 200": [writing("export", pack, "pdf") for pack in packs],
        "`export`, a page of 100 / 1,000 steps": [
            writing("export", inputs.maze("open", 33), "html", "--range", f"0-{steps}") for steps in (100, 1000)
        ],
    }
    for label, commands in cases.items():
        yield timed_row(label, *map(typical, commands))


def puzzle_row(inputs, kind):
    """A puzzle has no size to choose, and its search takes as long as the seed makes it."""
    one = typical([*CLEW, "generate", "--puzzle", kind, "--seed", inputs.seed])
    ten = typical([sys.executable, "-c", TEN_PUZZLES, kind, inputs.seed])
    return timed_row(kind, one, ten)


def timed_row(label, usual, large):
    figures = (f"{each.seconds:.2f} s, {each.megabytes:.0f} MB" for each in (usual, large))
    return label, *figures, f"{large.seconds / usual.seconds:.1f}"


def class_rows(inputs, students=300):
    """A download from Moodle, in which every third student pops too soon."""
    for at in range(10):
        levels = inputs.write(f"exam/{at}.txt", inputs.maze("looped", 21, at).read_bytes()).parent
    slips = {
        "solver.py": ("if fresh:", "if fresh and len(stack) < {}:"),
        "solver.c": ("di == 4", "di == 4 || size == {}"),
    }
    flags = ["--levels", levels, "--jobs", 2, "--force", *["--unconfined"] * (sys.platform != "linux")]
    rows = (f"Participant {number},Student {number},Submitted,,10.00,Yes,-\n" for number in range(students))
    headings = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
    sheet, upload = inputs.write("worksheet.csv", "".join([headings, *rows]).encode()), inputs.folder / "pages.zip"
    for name, (right, wrong) in slips.items():
        source, download = (ROOT / "examples" / name).read_text(), inputs.folder / f"{name}.zip"
        with zipfile.ZipFile(download, "w") as archive:
            for number in range(students):
                text = source if number % 3 else source.replace(right, wrong.format(10 + number % 20))
                archive.writestr(f"Student {number}_{number}_assignsubmission_file/{name}", text)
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
    table("Puzzles, formats and packs", ["what", "usual", "ten times that", "ratio of times"], feature_rows(inputs))
    headings = ["kind", "`generate --puzzle`", "ten, from the library", "ratio of times"]
    table("Generating puzzles", headings, (puzzle_row(inputs, kind) for kind in KINDS))
    headings = ["each hands in", "`--scores`", "and `--feedback`", "`--gradebook` and a zip of pages"]
    table("300 students on 10 levels, two jobs", headings, class_rows(inputs))
    headings = ["algorithm", "1001", "1001 to 317 (ten times the area)", "mazelib at 201"]
    table("Generators", headings, (generator_row(inputs, algorithm) for algorithm in ALGORITHMS))
