"""What a program really does, as its twin prints it, and the verdict on those steps and that answer."""

import io
import subprocess
import sys
from dataclasses import replace
from random import Random
from typing import NamedTuple

from game.base.jobs import finish
from game.judge.judge import Judge
from game.judge.traces import TraceReader
from game.judge.verdict import Mistake, Verdict
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.plan import Plan
from tests.follow.generated.programs import FOUND, NOT_FOUND, Program
from tests.follow.generated.recipes import Recipe, draw, language_for

MOST_LINES = 700  # a twin that prints more is taken to be endless
MOST_TURNS = 5_000
# After an index outside an array, Python and Java crash, and C and C++ may do anything.
CRASHED, UNDEFINED = "Crashed", "Undefined"
BUILDS = {"c": ["gcc", "-o", "twin"], "cpp": ["g++", "-o", "twin"], "java": ["javac"]}


class Endless(Exception):
    pass


class Truth(NamedTuple):
    recipe: Recipe
    printed: list
    level: Level
    verdict: Verdict

    @property
    def ends(self):
        return self.printed[-1] in (FOUND, NOT_FOUND, CRASHED)

    @property
    def is_undefined(self):
        return self.printed[-1] == UNDEFINED


def _not_negative(index):
    if index < 0:
        raise IndexError
    return index


def python_twin(recipe):
    """The lines that the twin prints. It runs in this process, in Python whatever the recipe's language."""
    program = Program(replace(recipe, language="python", layout="one-file"), is_twin=True)
    may_stray = recipe.bug == "no-bounds-check"
    if may_stray:
        program.grids.imitate(recipe)
    printed, turns = [], iter(range(MOST_TURNS))

    def note(*words):
        printed.append(" ".join(map(str, words)))
        if len(printed) == MOST_LINES:
            raise Endless

    def counted_range(*limits):
        if next(turns, None) is None:
            raise Endless
        return range(*limits)

    names = {
        "print": note,
        "input": io.StringIO(program.typed()).readline,
        "open": lambda _name: io.StringIO(program.grids.input_text()),
        "range": counted_range,
        "not_negative": _not_negative,
    }
    try:
        exec(*program.files().values(), names)
    except Endless:
        pass
    except IndexError:
        if not may_stray:
            raise
        printed.append(UNDEFINED if recipe.language in ("c", "cpp") else CRASHED)
    return printed


def real_twin(recipe, folder):
    """The lines that the twin prints in the recipe's own language and files. The recipe must be one that ends."""
    program = Program(recipe, is_twin=True)
    path = program.save(folder)
    if recipe.language in BUILDS:
        subprocess.run([*BUILDS[recipe.language], *folder.glob(f"*{path.suffix}")], cwd=folder, check=True)
    command = {"python": [sys.executable, path], "java": ["java", "Main"]}.get(recipe.language, [folder / "twin"])
    ran = subprocess.run(command, cwd=folder, input=program.typed(), text=True, capture_output=True)
    return ran.stdout.splitlines() + [CRASHED] * bool(ran.returncode)


def truth_of(recipe):
    printed = python_twin(recipe)
    rows = [["#"] * len(row) for row in recipe.maze]
    for _word, row, col in (line.split() for line in printed if line.startswith("floor")):
        rows[int(row)][int(col)] = "."
    rows[recipe.start[0]][recipe.start[1]], rows[recipe.exit[0]][recipe.exit[1]] = "SE"
    level = Level.from_rows(*map("".join, rows), **({"moves": 2} if len(recipe.ways) == 2 else {}))
    judge, reader = Judge.of_program(Plan(Rules(level)), "twin"), TraceReader()
    judge.is_recursive = recipe.search == "recursion"
    said = [line.replace("push", "enqueue") if recipe.search == "queue" else line for line in printed]
    said = [line for line in said if not line.startswith(("floor", "at", "Free", "Size", CRASHED, UNDEFINED))]
    try:
        finish(judge.take_all(step for line in said for step in reader.read(line)))
        if printed[-1] in (CRASHED, UNDEFINED):
            raise Mistake("it looks outside its array", None, "error")
        if printed[-1] not in (FOUND, NOT_FOUND):
            raise Mistake("it never ends", None, "limit", is_endless=True)
        verdict = judge.passed(finish(judge.finish()))
    except Mistake as mistake:
        verdict = judge.failed(mistake)
    return Truth(recipe, printed, level, verdict)


def generate(seed):
    """The first recipe of this seed whose search gets going, and either ends soon or is sure never to end."""
    rng = Random(f"recipe {seed}")
    while True:
        truth = truth_of(draw(rng, language_for(seed)))
        recipe = truth.recipe
        is_endless = recipe.bug == "no-pop" or (recipe.bug == "no-marking" and recipe.search != "queue")
        pushes = {line for line in truth.printed if line.startswith("push")}
        if len(pushes) >= 4 and (truth.ends or truth.is_undefined or is_endless):
            return truth
