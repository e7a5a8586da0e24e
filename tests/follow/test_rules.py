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


def unchanged(given):
    return given


# A rule, what stands in for it, its sample, and the sample's grade or "refused".
RULES = [
    ("drivers._is_a_walk", never, "wall-follower.py", "pass"),
    ("drivers._with_own_index", unchanged, "gives-up.c", "wrong"),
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
    ("drivers._lags", never, "path-without-top.py", "pass"),
    ("drivers._is_unpopped_stack", never, "unpopped-stack.py", "wrong"),
    ("inference.is_a_batch", never, "open-margin.py", "pass"),
    ("audit.is_confirmed", always, "looped-numbers.py", "refused"),
    ("grids._part_filled_in", never, "open-margin.py", "pass"),
    ("searches._marked_beforehand", never, "start-only-marked.py", "pass"),
    ("trails.variants._before_next_run", unchanged, "two-mazes.py", "pass"),
]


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
        return ("refused",)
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
