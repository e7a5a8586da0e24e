"""Probes: tiny mazes that decide what a submission's own levels leave in doubt.

Two kinds of run pass, but stay in doubt. Pops after the exit may be the program printing its route, and a run that
never turns back may be luck. If a probe or another level shows a bug, such runs fail on every level.

A probe asks for no more than the teacher's levels do. It has one exit and the moves of the level in doubt. It also has
a border, a route, and its ends in opposite corners, unless the submission has passed a level without them.
"""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from game.formats.level_files import short_name
from game.judge.verdict import Verdict
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.tiles import EXIT, FLOOR, START, WALL
from game.runs.plan import Plan
from game.text import N_, _

RunOn = Callable[[Plan], Generator[None, None, Verdict]]


def _walled(*rows: str) -> list[str]:
    wall = "#" * (len(rows[0]) + 2)
    return [wall, *(f"#{row}#" for row in rows), wall]


def _forks(side: int, closed: str) -> list[str]:
    """Squares joined corner to corner. In each, the way Right or the way Down is closed near its end, or Neither is."""
    size = side * len(closed) + 1
    grid = [["#"] * size for _row in range(size)]
    for first, way in zip(range(0, size - 1, side), closed, strict=True):
        last = first + side
        for along, edge in product(range(first, last + 1), (first, last)):
            grid[edge][along] = grid[along][edge] = "."
        if way != "N":
            row, col = (last - 1, last) if way == "R" else (last, last - 1)
            grid[row][col] = "#"
    grid[0][0], grid[-1][-1] = "S", "E"
    return _walled(*map("".join, grid))


# Every fixed order meets a dead end here, and a search that backtracks has a way left to try when it finds the exit.
DEAD_ENDS = _forks(2, "RDN")
# One way round is longer, so a queue too has cells left to push when it finds the exit.
DETOUR = _walled("S......", ".#####.", ".#...#.", ".#.#.#.", "...#..E")
# The search must try all four edges, and an index of -1 wraps round to a cell that it cannot reach. It is tall, and the
# start's mirror image is open, which shows rows that are taken for columns.
EDGES = [".....", "#...#", ".S###", ".##E#", "...#.", "##.##", ".#.##"]
# A search that marks at the pop meets a cell twice in one room, while the other room still waits.
ROOMS = _walled("..#..", "..S..", "#####", "####E")
# The start has no open neighbour, so the search must end before it has made a move.
SEALED_START = _walled("S#.", "##.", "..E")
# These look alike from each fork, so a search that chooses by what is near meets a dead end in one of the first two.
# One that chooses at random avoids all the dead ends once in 16 million times.
LOOKALIKES = [_forks(3, closed) for closed in ("RRR", "DDD", "RRD", "RDR", "DRR", "RDD", "DRD", "DDR")]

# These say nothing about turning back.
UNRELATED = (None, "no-bounds-check", "missing-direction", "swapped", "counts-from-1")
STRAIGHT = N_(
    "the run on {level} is legal, but it never has to turn back, so it counts only if the search is right elsewhere"
)
POPS_AFTER_EXIT = N_(
    "the run on {level} pops after the exit, so it counts only if the search stops at an exit elsewhere"
)
LOOKS_AHEAD = N_(
    "it never meets a dead end, here or on {count} small test mazes that cannot be solved that way by choosing well "
    "at each fork. Looking ahead: it finds its route some other way, and then pushes only that. "
    "Search with the stack itself: push a cell to try it, and pop it at a dead end"
)


class Evidence(NamedTuple):
    verdict: Verdict  # the verdict of the run that failed
    level: str | None = None  # the level's name, or None for a probe


def settle_doubts(verdicts: Mapping[str, Verdict], demand: Plan, run: RunOn) -> Generator[None, None, list[Verdict]]:
    """Returns one submission's final verdicts, in the order of its levels. Probes run only if a verdict is in doubt."""
    known = list(verdicts.values())
    doubted = [verdict for verdict in known if _is_in_doubt(verdict)]
    if not doubted:
        return known
    evidence = _shown_by_levels(verdicts)
    if not evidence or (any(verdict.is_past_exit for verdict in doubted) and not evidence.verdict.is_past_exit):
        found = yield from _shown_by_probes(known, _like(demand, doubted[0].replay.rules.level), run)
        evidence = found if found and (found.verdict.is_past_exit or not evidence) else evidence
    return [_in_the_light_of(evidence, *each) for each in verdicts.items()] if evidence else known


def _is_in_doubt(verdict: Verdict) -> bool:
    """A run that plainly went on past the exit is wrong already, but a probe can still say why."""
    return verdict.is_straight or (verdict.is_past_exit and not verdict.bug)


def _shown_by_levels(verdicts: Mapping[str, Verdict]) -> Evidence | None:
    """Looks for evidence on levels with only walls. Elsewhere, the program may just have misread a special tile."""
    found = [
        Evidence(verdict, name)
        for name, verdict in verdicts.items()
        if verdict.bug not in UNRELATED and verdict.replay.rules.has_only_walls
    ]
    return max(found, key=lambda evidence: evidence.verdict.is_past_exit, default=None)


def _like(demand: Plan, model: Level) -> Callable[[list[str]], Plan]:
    def plan(rows: list[str]) -> Plan:
        level = Level.from_rows(*rows, title=_("A small test maze"))
        level = level.with_setting("moves", model.moves).with_setting("corners", "cut" if model.cuts_corners else None)
        return demand._replace(rules=Rules(level))

    return plan


def _shown_by_probes(
    known: list[Verdict], plan_for: Callable[[list[str]], Plan], run: RunOn
) -> Generator[None, None, Evidence | None]:
    """Runs probes until one fails, so that at most one of them can use up a whole time limit."""
    tried: list[Verdict] = []
    expect = plan_for(DEAD_ENDS).expect
    for rows in _probes(expect, known, tried):
        plan = plan_for(rows)
        verdict = yield from run(plan)
        if verdict.grade != "pass":
            return Evidence(verdict) if (yield from _is_telling(verdict, plan, known, run)) else None
        tried.append(verdict)
    if expect != "backtracking" or _has_turned_back(known + tried):
        return None
    return Evidence(replace(tried[0], grade="wrong", bug="looks-ahead", message=_(LOOKS_AHEAD, count=len(tried))))


def _probes(expect: str | None, known: list[Verdict], tried: list[Verdict]) -> Iterator[list[str]]:
    """Yields the probes to run, chosen by the results so far. Correct backtracking usually needs only one."""
    passed = [verdict for verdict in known if verdict.grade == "pass"]
    takes_out = any(verdict.form not in ("backtracking", "route") for verdict in passed)  # a worklist or a queue
    knows_no_route = any(verdict.shows_no_route for verdict in passed)
    knows_edges = knows_no_route and any(_has_no_border(verdict.replay.rules.level) for verdict in passed)
    stops_at_exit = _has_turned_back(known) and not any(verdict.is_past_exit for verdict in known)
    if not takes_out and not (knows_edges and stops_at_exit):  # EDGES has dead ends too
        yield DEAD_ENDS
    if takes_out or expect == "shortest" or any(verdict.form != "backtracking" for verdict in tried):
        yield DETOUR
    if expect == "shortest":
        yield ["".join(column) for column in zip(*DETOUR, strict=True)]
    for rows in LOOKALIKES if expect == "backtracking" else LOOKALIKES[:2]:
        if not _has_turned_back(known + tried):
            yield rows
    if knows_edges:
        yield EDGES
    if knows_no_route and takes_out:
        yield ROOMS
    if knows_no_route:
        yield SEALED_START


def _has_no_border(level: Level) -> bool:
    """Whether all four edges have an open cell. Gaps for only the entrance and the exit are not enough."""
    tiles, cols = level.tiles, level.cols
    return all(FLOOR in edge for edge in (tiles[:cols], tiles[-cols:], tiles[::cols], tiles[cols - 1 :: cols]))


def _has_turned_back(verdicts: list[Verdict]) -> bool:
    return any(verdict.has_turned_back for verdict in verdicts)


def _is_telling(failure: Verdict, plan: Plan, known: list[Verdict], run: RunOn) -> Generator[None, None, bool]:
    """A program may assume what all the teacher's levels share, such as their size, and fail a probe for that alone.

    So a failure counts only if the program passes a control: a plain corridor with the probe's size and ends.
    """
    if failure.grade == "limit" and not failure.bug:
        return False
    if not any(verdict.grade == "pass" and _is_in_doubt(verdict) for verdict in known):
        return True  # no score depends on this probe
    control = yield from run(plan._replace(rules=Rules(_corridor(plan.rules.level))))
    looks_elsewhere = control.is_past_exit and not any(verdict.is_past_exit for verdict in known)
    return control.grade == "pass" and not looks_elsewhere


def _corridor(probe: Level) -> Level:
    """Returns a level with one corridor, which goes down from the start and then right to the exit."""
    (top, left), (bottom, right) = probe.start, probe.exits[0]
    tiles = bytearray([WALL]) * len(probe.tiles)
    for row, col in [*product(range(top, bottom), [left]), *product([bottom], range(left, right))]:
        tiles[row * probe.cols + col] = FLOOR
    tiles[top * probe.cols + left], tiles[bottom * probe.cols + right] = START, EXIT
    return probe.with_grid(probe.rows, probe.cols, bytes(tiles))


def _in_the_light_of(evidence: Evidence, name: str, verdict: Verdict) -> Verdict:
    """If the evidence shows that a run in doubt is wrong, returns a failing verdict that says why."""
    shown = evidence.verdict
    is_past_exit = verdict.is_past_exit and shown.is_past_exit and not verdict.bug
    if not (is_past_exit or verdict.is_straight):
        return verdict
    if shown.bug == "looks-ahead":
        return replace(verdict, grade="wrong", form=None, bug=shown.bug).reworded(shown.message, None)
    if verdict.grade == "pass":
        doubt = _(POPS_AFTER_EXIT if is_past_exit else STRAIGHT, level=short_name(name))
    elif shown.bug:
        doubt = verdict.text
    else:
        return verdict
    level = short_name(evidence.level) if evidence.level else _("a small test maze")
    message = _("{doubt}. It goes wrong on {level}: {mistake}", doubt=doubt, level=level, mistake=shown.text)
    lost = shown if verdict.grade == "pass" else verdict
    return replace(lost, grade="wrong", bug=shown.bug, cell=None).reworded(message, None)
