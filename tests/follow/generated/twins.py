"""What a program really does, as its twin prints it, and the verdict on those steps and that answer."""

import io
import subprocess
from contextlib import suppress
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
        return self.printed[-1] in (FOUND, NOT_FOUND)


def python_twin(recipe):
    """The lines that the twin prints. It runs in this process, in Python whatever the recipe's language."""
    program = Program(replace(recipe, language="python"), is_twin=True)
    printed, given, turns = [], io.StringIO(program.grids.input_text()), iter(range(MOST_TURNS))

    def note(*words):
        printed.append(" ".join(map(str, words)))
        if len(printed) == MOST_LINES:
            raise Endless

    def counted_range(*limits):
        if next(turns, None) is None:
            raise Endless
        return range(*limits)

    with suppress(Endless):
        exec(
            program.source(), {"print": note, "input": given.readline, "open": lambda _: given, "range": counted_range}
        )
    return printed


def compiled_twin(recipe, folder):
    """The lines that the twin prints in the recipe's own language. The recipe must be one that ends."""
    path, typed = Program(recipe, is_twin=True).save(folder)
    subprocess.run([*BUILDS[recipe.language], path.name], cwd=folder, check=True)
    command = ["java", "Main"] if recipe.language == "java" else [folder / "twin"]
    return subprocess.run(command, cwd=folder, input=typed, text=True, capture_output=True).stdout.splitlines()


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
    try:
        finish(
            judge.take_all(
                step for line in said if not line.startswith(("floor", "at", "Free")) for step in reader.read(line)
            )
        )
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
        if len({line for line in truth.printed if line.startswith("push")}) >= 4 and (truth.ends or is_endless):
            return truth
