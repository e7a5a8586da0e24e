from types import SimpleNamespace

from game.solvers.storage.marks import GAVE_UP, NO_ROUTE, RUNNING, SOLVED
from game.view.panels.race_table import outcome


def outcomes(*lanes):
    runs = [
        SimpleNamespace(run=SimpleNamespace(status=status, step=step, plan=SimpleNamespace(mistake=mistake)))
        for status, step, mistake in lanes
    ]
    return [outcome(each, runs) for each in runs]


def test_places_go_by_steps_and_a_tie_shares_one():
    assert outcomes(*[(SOLVED, step, None) for step in (9, 5, 5, 7)]) == [
        f"{place} to the exit" for place in ("4th", "1st", "1st", "3rd")
    ]


def test_a_run_that_is_not_at_the_exit_says_why_and_takes_no_place():
    lanes = (RUNNING, 1, None), (NO_ROUTE, 1, None), (GAVE_UP, 1, None), (GAVE_UP, 1, "a mistake"), (SOLVED, 2, None)
    assert outcomes(*lanes) == ["searching", "no route", "gave up", "went wrong", "1st to the exit"]
