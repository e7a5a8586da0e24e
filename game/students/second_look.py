"""Telling apart bugs that make the same steps on a level, by one more run of the program or by its text."""

from collections.abc import Generator
from itertools import pairwise

from game.formats.plain import write_level
from game.judge.bugs import Bug
from game.judge.equivalents import without_looks
from game.judge.imitations import imitated
from game.judge.judge import Judge
from game.judge.solver_text import has_di, marking_bug
from game.judge.traces import Statement, StatementKind, TraceReader
from game.judge.verdict import Mistake, Verdict
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.students.process.child import Child
from game.students.program import Program, launch_of

# With moves only down and right, a search cannot go in a circle, but it reaches (1, 1) in two ways.
TWO_WAYS = Level.from_rows("S.#", "..#", "##E")
# Each arm bends back and forks, so that no two imitations make the same steps, in any order of directions.
CROSS = Level.from_rows(
    "###########",
    "#####...###",
    "##.##.#..##",
    "#...#.#.###",
    "#.###.#####",
    "#....S....#",
    "#####.###.#",
    "###.#.#...#",
    "##..#.##.##",
    "###...###E#",
    "###########",
)
MOST_STEPS = 200


def second_look(program: Program, folder: str | None, judge: Judge, mistake: Mistake) -> Generator[None, None, Verdict]:
    """The verdict on a failed run. The bug that its steps suggest may be replaced, or withdrawn."""
    verdict, case = judge.failed(mistake), judge.case()
    bug, found = verdict.bug, None
    if bug == "no-marking" and not program.is_command:
        steps = yield from _steps_on(TWO_WAYS, program, folder, "one-way")
        pushed = sorted(step.cell for step in steps if step.push and step.cell)
        found = case.late_marking(marks_at_pop=True) if pushed == [(0, 0), (0, 1), (1, 0), (1, 1)] else None
    elif bug == "di-not-resumed" and case.run.retry:
        bug = None if program.is_command else marking_bug(program.source)
        found = case.at(bug, case.run.retry) if bug else None
    else:
        has_suspects = verdict.grade == "wrong" and case.suspects
        # A program that hangs would use up its time limit again, unless the harness can tell that it is idle.
        may_pop = bug == "no-pop" and (verdict.grade == "wrong" or (verdict.is_idle and not program.is_command))
        steps = (yield from _steps_on(CROSS, program, folder)) if has_suspects or may_pop else []
        if has_suspects and len(confirmed := case.suspects & imitated(Plan(Rules(CROSS)), steps)) == 1:
            (bug,) = confirmed
        if bug == "di-not-resumed" and not program.is_command and not has_di(program.source):
            bug = "gives-up"
        if _rules_out(bug, steps):
            return judge.undiagnosed(mistake)
        found = case.imitation(bug) if bug and bug != verdict.bug else None
    return judge.failed(mistake, found) if found else verdict


def _rules_out(bug: Bug | None, steps: list[Statement]) -> bool:
    """A search that goes back by a wrong distance may pop nothing on one level, or everything, but not on all."""
    pushes = [step.push for step in without_looks(steps)]
    if bug == "no-pop":
        return not all(pushes)
    return bug == "gives-up" and (False, True) in pairwise(pushes)


def _steps_on(
    level: Level, program: Program, folder: str | None, *options: str
) -> Generator[None, None, list[Statement]]:
    reader, steps = TraceReader(), list[Statement]()
    with Child(launch_of(program, "U,D,L,R", folder, *options), write_level(level)) as child:
        for line in child.lines():
            text = (
                (line or "") if program.is_command else (line or "").rpartition(" ")[0]
            )  # a report ends with a line number, which is removed
            steps += [step for step in reader.read(text) if step.kind in (StatementKind.STACK, StatementKind.QUEUE)]
            if len(steps) > MOST_STEPS or (text == "idle" and not program.is_command):
                break
            yield
    return steps
