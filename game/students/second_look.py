"""Telling apart bugs that make the same steps on a level, by one more run of the program or by its text."""

from collections.abc import Generator

from game.formats.plain import write_level
from game.judge.diagnosis import Case, Diagnosis
from game.judge.imitations import imitated
from game.judge.solver_text import has_di, marking_bug
from game.judge.traces import Statement, StatementKind, TraceReader
from game.judge.verdict import Verdict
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


def second_look(
    program: Program, folder: str | None, case: Case, verdict: Verdict
) -> Generator[None, None, Diagnosis | None]:
    """A better diagnosis than the verdict's, if there is one."""
    if verdict.bug == "no-marking" and not program.is_command:
        steps = yield from _steps_on(TWO_WAYS, program, folder, "one-way")
        pushed = sorted(step.cell for step in steps if step.push and step.cell)
        return case.late_marking(marks_at_pop=True) if pushed == [(0, 0), (0, 1), (1, 0), (1, 1)] else None
    if verdict.bug == "di-not-resumed" and case.run.retry:
        bug = None if program.is_command else marking_bug(program.source)
        return case.at(bug, case.run.retry) if bug else None
    bug = verdict.bug
    if verdict.grade == "wrong" and case.suspects:
        steps = yield from _steps_on(CROSS, program, folder)
        if len(confirmed := case.suspects & imitated(Plan(Rules(CROSS)), steps)) == 1:
            (bug,) = confirmed
    if bug == "di-not-resumed" and not program.is_command and not has_di(program.source):
        bug = "gives-up"
    return case.imitation(bug) if bug and bug != verdict.bug else None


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
            if len(steps) > MOST_STEPS:
                break
            yield
    return steps
