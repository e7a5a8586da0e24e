"""Each rule of inference has a sample program that gets another answer without it."""

import shutil

import pytest

from game.base.jobs import finish
from game.follow import drivers, follow
from game.follow.inference import infer
from game.follow.verdicts import verdict_of
from game.runs.plan import Plan
from tests.support import CASES, sample


def never(*_arguments):
    return False


def always(*_arguments):
    return True


def unchanged(given, *_others):
    return given


NEVER_SET = property(never, never)  # It stands in for a field, which then stays false.

# A rule, what stands in for it, its sample, and the sample's grade or "refused".
RULES = [
    ("drivers._is_a_walk", never, "wall-follower.py", "pass"),
    ("drivers._with_own_index", unchanged, "gives-up.c", "wrong"),
    ("drivers._not_walking_pointers", unchanged, "walking-pointer.c", "pass"),
    ("drivers._seen_to_lead", unchanged, "start-not-pushed.py", "pass"),
    ("drivers._recursions", unchanged, "path-by-value.py", "pass"),
    ("drivers._read_soonest", unchanged, "cost-like-a-row.py", "pass"),
    ("drivers._not_headed", unchanged, "linked.c", "pass"),
    ("drivers._nearest_the_reads", unchanged, "stack.c", "pass"),
    ("drivers._first_taken_from", unchanged, "logged-corridor.py", "pass"),
    ("drivers._agreed", lambda grids: grids[0], "numbers-of-any-width.py", "refused"),
    ("drivers._before_crossing", unchanged, "larger-maze-next.py", "pass"),
    ("drivers._without_chance_fits", unchanged, "path_without_top.cpp", "pass"),
    ("drivers._is_a_whole_search", never, "larger-maze-next.py", "pass"),
    ("drivers.fits_the_reads", always, "few-marks.py", "refused"),
    ("drivers._lags", never, "no-top-no-marks.py", "refused"),
    ("drivers._is_unpopped_stack", never, "unpopped-stack.py", "wrong"),
    ("drivers._turned_like", unchanged, "column-first-no-top.py", "pass"),
    ("drivers._feeds", never, "visited-list-of-one.py", "pass"),
    ("trails.positions._fronts", lambda *_arguments: [], "front-of-each-distance.py", "pass"),
    ("audit._beside_the_point", lambda *_arguments: set(), "pops-the-junction.py", "wrong"),
    ("grids._has_no_room_for_margin", never, "bounds-off-by-one.py", "wrong"),
    ("inference.is_a_batch", never, "open-margin.py", "pass"),
    ("audit.is_confirmed", always, "looped-numbers.py", "refused"),
    ("grids._part_filled_in", never, "open-margin.py", "pass"),
    ("searches._marked_beforehand", never, "start-only-marked.py", "pass"),
    ("trails.variants._before_next_run", unchanged, "two-mazes.py", "pass"),
    ("inference.is_a_scan", never, "copied-walls.py", "pass"),
    ("inference.is_a_search_before", never, "calls-before-search.py", "pass"),
    ("inference.spreads_before", never, "cells-before-search.py", "pass"),
    ("inference.Finding.is_seen", NEVER_SET, "flood-then-walk.py", "refused"),
    ("audit.is_backed", always, "portal.py", "refused"),
    ("audit._is_too_short_to_tell", never, "one-move.py", "refused"),
    ("searches._asks_about_another", never, "two-goals.py", "refused"),
    ("audit._only_jumps", never, "blocked-knight.py", "refused"),
    ("audit._rests_on_assumptions", never, "rule-of-its-own.py", "refused"),
    ("audit._has_other_starts", never, "two-marked-starts.py", "refused"),
    ("audit._has_other_starts", never, "two-queued-starts.py", "refused"),
    ("searches._is_indexed_by_cell", always, "slots-like-cells.py", "pass"),
    ("searches.FoundSearch.doubts_exit", NEVER_SET, "exit-in-second-try.py", "refused"),
    ("hands._unwrapped", unchanged, "off-the-side.py", "wrong"),
    ("exits._is_one_condition", always, "tests-in-two-functions.py", "pass"),
    ("grids._has_only_marks", never, "walls-in-bits.py", "refused"),
]
# Each of these samples does something that could pass for a test of another exit.
TRUE_EXITS = {"column-like-a-number.py": (1, 4), "mark-like-a-sign.py": (3, 0), "second-flood.py": (2, 6)}


class Recorded(Exception):
    pass


def record_of(name, monkeypatch):
    """The run of a sample, and what is known of it, just before it would be judged."""

    def keep(follower, attempt):
        raise Recorded(attempt, follower._clues())

    monkeypatch.setattr(follow.ProgramFollower, "_judge", keep)
    with pytest.raises(Recorded) as recorded:
        finish(follow.follow(follow.Assignment(str(CASES / "programs" / name)), Plan))
    return recorded.value.args


def answer(attempt, clues):
    finding = finish(infer(attempt.record, clues, has_ended=True))
    judged = finish(verdict_of(finding, attempt.record, None, attempt.printed, "sample", Plan))
    if not judged:
        return "refused", finding.why_not
    steps = [(step.push, step.cell) for step in finding.search.steps]
    return judged.verdict.grade, judged.verdict.bug, judged.notes, finding.search.level.tiles, steps


@pytest.mark.parametrize(("rule", "stand_in", "name", "grade"), sample(RULES), ids=[case[0] for case in sample(RULES)])
def test_a_rule_is_needed(monkeypatch, rule, stand_in, name, grade):
    if not name.endswith(".py") and not shutil.which("g++"):
        pytest.skip("no compiler")
    attempt, clues = record_of(name, monkeypatch)
    with_it = answer(attempt, clues)
    monkeypatch.setattr(f"game.follow.{rule}", stand_in)
    monkeypatch.setattr(drivers, "RULES", [getattr(drivers, kept.__name__) for kept in drivers.RULES])
    assert with_it[0] == grade and answer(attempt, clues) != with_it


@pytest.mark.parametrize("name", sample(TRUE_EXITS))
def test_a_chance_likeness_is_not_the_exit(monkeypatch, name):
    attempt, clues = record_of(name, monkeypatch)
    assert finish(infer(attempt.record, clues, has_ended=True)).search.level.exits == [TRUE_EXITS[name]]


def test_the_reason_comes_from_the_run_whose_menu_was_answered():
    with pytest.raises(follow.Unfollowed, match="It found none"):
        finish(follow.follow(follow.Assignment(str(CASES / "programs" / "menu-without-search.py")), Plan))


def test_no_pops_are_worked_out_from_marks_in_a_line(monkeypatch):
    level = "maze.txt", b".#.#S...\n....####\nE..###..\n.#.##.##\n"
    assignment = follow.Assignment(str(CASES / "programs" / "marks-in-a-line.py"), level=level)
    with pytest.raises(follow.Unfollowed, match="do not show the steps"):
        finish(follow.follow(assignment, Plan))
    monkeypatch.setattr("game.follow.audit._are_marks_in_a_line", never)
    assert finish(follow.follow(assignment, Plan)).verdict.replay.tape_form == "backtracking"  # though it is a queue
