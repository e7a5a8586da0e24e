"""A class's marks, with the benefit of the doubt given or lost."""

import csv
import json
import shutil

import pytest

from game.course.starter import starter_levels
from game.formats.plain import write_level
from tests.support import CASES, CONFINED_IF_POSSIBLE

CLASS = CASES / "class"
ROWS = list(csv.DictReader((CLASS / "expected.tsv").read_text().splitlines(), delimiter="\t"))
RIGHT = (CLASS / "right.py").read_text()
NEIGHBOURS = "maze.neighbours(top)"
AROUND = "[(top[0] + r, top[1] + c) for r, c in ((-1, 0), (1, 0), (0, -1), (0, 1)) if {}]"


@pytest.fixture
def grade(clew, tmp_path):
    """Gives one submission's result, on the starter's levels or on those named."""
    levels = {name: tmp_path / f"{name}.txt" for name in starter_levels()}
    for name, level in starter_levels().items():
        levels[name].write_bytes(write_level(level))
    levels["large"] = tmp_path / "large.txt"
    clew("generate", "--size", "21x21", "--seed", "1", "-o", levels["large"])

    def grade(source, *names, flags=("--expect", "backtracking")):
        if isinstance(source, str):
            (path := tmp_path / "mine.py").write_text(source)
            source = path
        paths = map(levels.get, names or levels)
        ran = clew("grade", source, "--levels", *paths, *flags, "--json", *CONFINED_IF_POSSIBLE)
        return json.loads(ran.out)["students"][0]

    return grade


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_the_class_gets_its_scores(grade, row):
    if row["file"].endswith(".java") and not shutil.which("javac"):
        pytest.skip("no Java")
    result = grade(CLASS / row["file"])
    assert result["score"] <= 20 if row["score"] == "at most 20" else result["score"] == int(row["score"])
    bugs = {run["bug"] for run in result["runs"]} - {None}
    assert len(bugs) == 1 if row["bug"] == "named" else bugs == {row["bug"]} - {""}


def test_pushing_every_neighbour_passes_with_no_demand(grade):
    assert grade(CLASS / "no-break.py", flags=())["score"] == 100


@pytest.mark.parametrize(
    ("file", "bug", "words"),
    [
        ("no-exit-test.py", "no-exit-test", "pops after the exit"),
        ("unmarks-without-di.py", "di-not-resumed", "never has to turn back"),
        ("looks-ahead.py", "looks-ahead", "never meets a dead end"),
    ],
)
def test_a_probe_shows_what_the_only_level_cannot(grade, file, bug, words):
    [run] = grade(CLASS / file, "first-steps")["runs"]
    assert (run["verdict"], run["bug"]) == ("wrong", bug)
    assert words in run["message"] and "small test maze" in run["message"]


@pytest.mark.parametrize(
    "changes",
    [
        {NEIGHBOURS: f"sorted({NEIGHBOURS}, key=lambda n: abs(n[0] - maze.exit[0]) + abs(n[1] - maze.exit[1]))"},
        {NEIGHBOURS: f"sorted({NEIGHBOURS}, key=lambda n: (n[0] - maze.exit[0]) ** 2 + (n[1] - maze.exit[1]) ** 2)"},
        {NEIGHBOURS: f"sorted({NEIGHBOURS}, key=lambda n: __import__('random').Random(str(n)).random())"},
        {NEIGHBOURS: AROUND.format("maze.grid[top[0] + r][top[1] + c] != '#'")},
        {"len(stack) > 0": "True"},
        {"maze.is_exit(top)": "top == (5, 9)", "            return\n": "            return True\n"},
        {"    marked =": "    assert maze.rows == 7\n    marked ="},
    ],
    ids=["nearest", "straight line", "random", "border", "route", "exit", "size"],
)
def test_a_solver_may_assume_what_the_levels_share(grade, changes):
    source = RIGHT
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    assert grade(source, "first-steps")["score"] == 100


def test_a_lost_bound_that_the_levels_hide_costs_a_mark(grade):
    test = "1 <= top[1] + c and maze.is_open(top[0] + r, top[1] + c)"
    result = grade(RIGHT.replace(NEIGHBOURS, AROUND.format(test)))
    assert [run["verdict"] for run in result["runs"]] == ["wrong", *["pass"] * 5]


def test_a_solver_that_counts_on_a_first_move_loses_a_mark_only_if_a_level_has_no_route(grade):
    source = RIGHT.replace("    while", "    first = maze.neighbours(maze.start)[0]\n    while")
    [lost] = [run for run in grade(source)["runs"] if run["verdict"] != "pass"]
    assert "small test maze" in lost["message"] and "IndexError" in lost["message"]
    assert grade(source, "first-steps")["score"] == 100


def test_a_right_solver_needs_one_probe(grade, tmp_path):
    log = tmp_path / "runs.log"
    source, flags = f"open({str(log)!r}, 'a').write('x')\n{RIGHT}", ("--expect", "backtracking", "--unconfined")
    assert grade(source, "first-steps", "dead-end", flags=flags)["score"] == 100
    assert log.read_text() == "xxx"
