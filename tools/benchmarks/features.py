"""Each feature by each way in that offers it, at its usual size and at ten times that.

A command is timed as a whole process, and a call to the library without the import of `clew`. The window's figures
are the time until the result shows, and the longest frame. A maze's size is its side, so 101 has ten times the cells
of 31.
"""

import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tools.benchmarks import samples
from tools.benchmarks.measure import CLEW, run, table

CALL = """
import clew, glob, sys, time
path, out = sys.argv[1:]
def levels(): return map(clew.load, glob.glob(path + "/*.txt"))
began = time.perf_counter()
{}
print(time.perf_counter() - began)
"""
QUICK = 0.2  # seconds; a quicker command or call gets the least of three runs
GRADE = "grade {path} --levels {exam} --jobs 2 --gradebook {sheet} --scores {out}.csv --feedback {out}-pages.zip"
GRADE += " --force" + " --unconfined" * (sys.platform != "linux")
READING = {"command": "convert {path}", "library": "clew.load(path)", "window": "open"}
SOLVING = {"command": "solve {path} --summary", "library": "clew.solve(clew.load(path))"}
CHECKING = {"command": "check {path}"}
SOLVING_ALL = {"library": "[clew.solve(level, 'bfs') for level in levels()]"}
PAGE = {"command": "export {path} -o {out}.html --force", "library": "clew.solve(clew.load(path))._repr_html_()"}
GAME = {
    "command": "export {path} --play -o {out}.html --force",
    "library": "clew.export_game(path, out + '.html', force=True)",
}


class Feature(NamedTuple):
    label: str
    sample: Callable
    sizes: tuple[int, int]
    ways: dict[str, str]  # a command's words, a library's call, or one of the window's scenes


def export(suffix, flags=""):
    return {"command": f"export {{path}} -o {{out}}.{suffix} --force {flags}"}


FEATURES = [
    Feature("reading a picture of a maze", samples.picture, (31, 101), READING),
    Feature("reading a screenshot, pixels a side", samples.screenshot, (1265, 4000), READING),
    Feature("reading a C program's maze", samples.program, (31, 101), READING | {"window": "program"}),
    Feature(
        "making a zip of levels",
        samples.mazes,
        (20, 200),
        {"command": "zip {path} -o {out}.zip --force", "window": "zip"},
    ),
    Feature("opening a zip of levels", samples.zipped, (20, 200), CHECKING | {"window": "pack"}),
    Feature("opening a folder of levels", samples.mazes, (100, 1000), {"window": "pack"}),
    Feature("scrolling 30 rows of levels", samples.mazes, (100, 1000), {"window": "scroll"}),
    Feature("reviewing plain mazes", samples.mazes, (100, 1000), CHECKING),
    Feature("reviewing one maze", samples.looped, (61, 201), CHECKING | {"window": "review"}),
    Feature("reviewing puzzles", samples.puzzles, (10, 100), CHECKING),
    Feature("solving puzzles", samples.puzzles, (10, 100), SOLVING_ALL),
    Feature("reviewing puzzles with a solid thread", samples.solid_puzzles, (9, 90), CHECKING),
    Feature("solving puzzles with a solid thread", samples.solid_puzzles, (9, 90), SOLVING_ALL),
    Feature("generating puzzles with a solid thread, animated", samples.seeds, (1, 10), {"window": "generate"}),
    Feature("solving a maze with a solid thread", samples.solid, (31, 101), SOLVING | {"window": "hint"}),
    Feature("reviewing a maze with a solid thread", samples.solid, (31, 101), CHECKING | {"window": "review"}),
    Feature("solving a maze with two moves", samples.two_moves, (101, 317), SOLVING | {"window": "hint"}),
    Feature("reviewing a maze with two moves", samples.two_moves, (31, 101), CHECKING | {"window": "review"}),
    Feature("resizing a maze", samples.looped, (317, 1001), {"window": "resize"}),
    Feature("a stroke of the mirror pen", samples.looped, (317, 1001), {"window": "mirror"}),
    Feature("30 moves, cells of thread", samples.field, (1000, 10_000), {"window": "walk"}),
    Feature("a restart and its undo, moves", samples.field, (9000, 90_000), {"window": "restart"}),
    Feature("an SVG, cells of thread", samples.field, (300, 3000), export("svg") | {"window": "svg"}),
    Feature("a GIF, cells of thread", samples.field, (300, 3000), export("gif") | {"window": "gif"}),
    Feature("a PDF of a maze and its thread", samples.perfect, (31, 101), export("pdf")),
    Feature("a book of levels", samples.mazes, (20, 200), export("pdf") | {"window": "print"}),
    Feature("the tree view at the end of a run", samples.perfect, (949, 3001), {"window": "tree"}),
    Feature("the order view at the end of a run", samples.perfect, (949, 3001), {"window": "order"}),
    Feature("a run's page, steps", samples.field, (1000, 10_000), PAGE | {"window": "page"}),
    Feature("`--range` of a run's page, steps", samples.field, (400, 4000), export("html", "--range 0-{size}")),
    Feature("a web game of one maze", samples.perfect, (31, 101), GAME),
    Feature("a web game of levels", samples.mazes, (10, 100), GAME | {"window": "game"}),
    *(
        Feature(
            f"`grade` on 3 levels, with a gradebook and pages, students with `{name}`",
            partial(samples.download, name=name),
            sizes,
            {"command": GRADE},
        )
        for name, sizes in (("solver.py", (30, 300)), ("Solver.java", (3, 30)))
    ),
]


def measured(inputs, way, how, path, size):
    """The seconds, and for the window also its longest frame."""
    out = inputs.folder / "out"
    if way == "command":
        names = {"path": path, "size": size, "out": out}
        names |= {"sheet": path.with_suffix(".csv"), "exam": samples.mazes(inputs, 3)}
        result = run([*CLEW, *(word.format(**names) for word in how.split())])
    elif way == "library":
        result = run([sys.executable, "-c", CALL.format(how), path, out])
    else:
        result = run([sys.executable, "-m", "tools.benchmarks.scenes", how, path])
    if result.code:
        raise SystemExit(f"{how} exited with {result.code} on {path}: {result.errors}")
    return [result.seconds] if way == "command" else [*map(float, result.output.splitlines()[-1].split())]


def least(*case):
    first = measured(*case)
    repeats = 2 if len(first) == 1 and first[0] < QUICK else 0
    return min([first, *(measured(*case) for _run in range(repeats))])


def rows(inputs, features):
    for label, sample, sizes, ways in features:
        cases = [(sample(inputs, size), size) for size in sizes]
        for way, how in ways.items():
            (usual, *usual_frame), (large, *large_frame) = (least(inputs, way, how, *each) for each in cases)
            frames = " / ".join(f"{1000 * seconds:.0f}" for seconds in usual_frame + large_frame)
            times = f"{usual:.3f} s", f"{large:.3f} s", f"{large / usual:.1f}"
            yield "{}: {:,} / {:,}".format(label, *sizes), way, *times, frames or "-"


def report(inputs):
    headings = ["what", "by", "usual", "ten times that", "ratio of times", "longest frames, ms"]
    table("Features", headings, rows(inputs, FEATURES))
