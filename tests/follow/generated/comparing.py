"""Follows a generated program, and compares what Clew shows and says with the truth."""

from typing import NamedTuple

from game.base.errors import ClewError
from game.base.jobs import finish
from game.follow.follow import Assignment, follow
from game.runs.plan import Plan
from tests.follow.generated.programs import Program

SECONDS = 10


class Outcome(NamedTuple):
    kind: str  # "right", "refused" or "wrong"
    cause: str = ""


def compare(truth, folder):
    path, typed = Program(truth.recipe).save(folder)
    if typed:
        (folder / "input.txt").write_text(typed)
    if truth.recipe.input == "level":
        assignment = Assignment(str(path), SECONDS, level=("input.txt", typed.encode()))
    else:
        assignment = Assignment(str(path), SECONDS, typed=typed.encode())
    try:
        followed = finish(follow(assignment, Plan))
    except ClewError as error:
        return Outcome("refused", str(error).removeprefix(f"{path}: "))
    cause = difference(truth, followed.verdict) or _misplaced_line(truth, followed.verdict, path)
    return Outcome("wrong", f"{cause} [{'; '.join(followed.notes)}]") if cause else Outcome("right")


def difference(truth, shown):
    """Says how a verdict and its replay differ from the true ones, if they do."""
    true = truth.verdict
    for part, expected, found in zip(("floor", "exit"), _layout(true), _layout(shown), strict=True):
        if expected != found:
            return f"maze: the {part} differs at {sorted(expected ^ found)[:4]}, counted from the start"
    expected, found = _steps(true), _steps(shown)
    if not truth.ends:  # an endless run may be cut anywhere after the first steps
        shared = max(min(len(expected), len(found)), min(len(expected), 4))
        expected, found = expected[:shared], found[:shared]
    if expected != found:
        at = next(at for at in range(len(expected) + 1) if expected[at : at + 1] != found[at : at + 1])
        return f"steps: step {at + 1} is {expected[at : at + 1]}, not {found[at : at + 1]} ({shown.text})"
    if shown.grade != true.grade and (truth.ends or shown.grade == "pass"):
        return f"verdict: it is {true.grade} ({true.message}), not {shown.grade} ({shown.text})"
    if shown.bug not in (true.bug, truth.recipe.bug or true.bug):
        return f"bug: it is {true.bug}, not {shown.bug} ({shown.text})"
    return None


def _misplaced_line(truth, shown, path):
    """Each step must light a line of the search itself, and not one inside a container's functions."""
    lines = path.read_text().split("\n")
    name = Program(truth.recipe).function
    first = next(number for number, line in enumerate(lines, 1) if f" {name}(" in line)
    for step, moment in enumerate(shown.replay.listing.moments[: shown.steps], 1):
        if moment.line < first:
            return f"line: step {step} lights line {moment.line}, above {name}() at line {first}"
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
