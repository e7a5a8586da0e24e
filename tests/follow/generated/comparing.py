"""Follows a generated program, and compares what Clew shows and says with the truth."""

import re
import traceback
from dataclasses import replace
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.jobs import finish
from game.follow.follow import Assignment, follow
from game.formats.source import Options
from game.runs.plan import Plan
from tests.follow.generated.programs import Program
from tests.follow.generated.twins import generate

SECONDS = 10


class Outcome(NamedTuple):
    kind: str  # "right", "refused" or "wrong"
    cause: str = ""


def try_seed(seed, kept):
    """Leaves the program and its truth in a folder of `kept`, and prints what was not right."""
    truth, folder = generate(seed), kept / str(seed)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        outcome = compare(truth, folder)
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        outcome = Outcome("wrong", f"crash: {error!r} at {place.filename}:{place.lineno}")
    (folder / "truth.log").write_text("\n".join([str(truth.recipe), *truth.printed, truth.verdict.text, ""]))
    if outcome.kind != "right":
        print(f"{outcome.kind} {seed} ({truth.recipe}): {outcome.cause}", flush=True)
    return truth.recipe.language, outcome.kind


def compare(truth, folder):
    program = Program(truth.recipe)
    path, typed = program.save(folder), program.typed()
    if typed:
        (folder / "input.txt").write_text(typed)
    if truth.recipe.input == "level":
        assignment = Assignment(str(path), SECONDS, level=("input.txt", typed.encode()))
    else:
        assignment = Assignment(str(path), SECONDS, typed=typed.encode())
    try:
        followed = _followed(assignment, truth.recipe)
    except ClewError as error:
        return Outcome("refused", str(error).removeprefix(f"{path}: "))
    cause = difference(truth, followed.verdict) or _misplaced_line(program.function, followed.verdict)
    return Outcome("wrong", f"{cause} [{'; '.join(followed.notes)}]") if cause else Outcome("right")


def _followed(assignment, recipe):
    """A program without an exit test may not show its exit. When Clew asks for it, a user gives it."""
    try:
        return finish(follow(assignment, Plan))
    except ClewError as error:
        if recipe.bug != "no-exit-test" or "--exit" not in str(error):
            raise
    border = recipe.indexing == "from-1" and recipe.input == "source"
    options = Options(exits=(tuple(index + border for index in recipe.exit),))
    return finish(follow(replace(assignment, options=options), Plan))


def difference(truth, shown):
    """Says how a verdict and its replay differ from the true ones, if they do."""
    true = truth.verdict
    for part, expected, found in zip(("floor", "exit"), _layout(true), _layout(shown), strict=True):
        if expected != found:
            return f"maze: the {part} differs at {sorted(expected ^ found)[:4]}, counted from the start"
    expected, found = _steps(true), _steps(shown)
    if truth.is_undefined and true.grade == "error":  # only the steps before the look outside are known
        found = found[: len(expected)]
    elif not truth.ends and not truth.is_undefined:  # an endless run may be cut anywhere after the first steps
        shared = max(min(len(expected), len(found)), min(len(expected), 4))
        expected, found = expected[:shared], found[:shared]
    if expected != found:
        at = next(at for at in range(len(expected) + 1) if expected[at : at + 1] != found[at : at + 1])
        return f"steps: step {at + 1} is {expected[at : at + 1]}, not {found[at : at + 1]} ({shown.text})"
    if truth.is_undefined and true.grade == "error":
        return None
    if shown.grade != true.grade and (truth.ends or shown.grade == "pass"):
        return f"verdict: it is {true.grade} ({true.message}), not {shown.grade} ({shown.text})"
    if shown.bug not in (true.bug, truth.recipe.bug or true.bug):
        return f"bug: it is {true.bug}, not {shown.bug} ({shown.text})"
    return None


def _misplaced_line(function, shown):
    """Each step must light a line of the search itself, and not one inside a container's functions."""
    listing = shown.replay.listing
    file, first = next(
        (file, number)
        for file, listed in enumerate(listing.files)
        for number, line in enumerate(listed.lines, 1)
        if re.search(rf" {function}\(.*[:{{]$", line)
    )
    for step, moment in enumerate(listing.moments[: shown.steps], 1):
        if moment.file != file or moment.line < first:
            return f"line: step {step} lights {listing.files[moment.file].name}:{moment.line}, outside {function}()"
    return None


def _from_start(rules, cell):
    """A maze may be shown with a border of walls, so cells are compared by their distance from the start."""
    row, col = rules.cell(rules.start)
    return cell[0] - row, cell[1] - col


def _layout(verdict):
    rules = verdict.replay.rules
    cells = [(row, col) for row in range(rules.level.rows) for col in range(rules.level.cols)]
    tiles = {_from_start(rules, cell): chr(rules.level.tile(cell)) for cell in cells}
    return {cell for cell in tiles if tiles[cell] != "#"}, {cell for cell in tiles if tiles[cell] == "E"}


def _steps(verdict):
    """The steps that the window shows."""
    search, rules, steps = verdict.replay.search(), verdict.replay.rules, []
    for _ in range(verdict.steps):
        is_push, state = search.upcoming()
        steps.append(f"{'push' if is_push else 'pop'} {_from_start(rules, rules.cell(state))}")
        search.advance(1)
    return steps
