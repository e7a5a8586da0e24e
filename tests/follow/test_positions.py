"""Searches that are followed by the variables that hold the current cell."""

import json

import pytest

from tests.support import CASES, sample

PROGRAMS = CASES / "programs"
WALK = "+00 +10 +20 +30 -30 -20 -10 +01 +02 +12 +22"
FLOOD = "+00 -00 +10 +01 -10 +20 -01 +02 -20 +30 -02 +12 -30 -12 +22"
SEARCHES = [
    ("all-queued-at-first", "cost, waiting", "+00 -00 +10 +01 -01 +02 -10 +20 -02 +12"),
    ("wall-follower", "r, c", WALK),
    ("stack-of-directions", "r, c", WALK),
    ("looped-queue", "queue", FLOOD),
    ("list-for-each-distance", "frontier, following", FLOOD),
]


@pytest.mark.parametrize(("name", "variables", "first_steps"), sample(SEARCHES))
def test_the_current_cell_gives_the_steps(clew, name, variables, first_steps):
    ran = clew("trace", "--program", PROGRAMS / f"{name}.py")
    steps = ran.out.replace("push ", "+").replace("pop ", "-").replace(" ", "").split()
    assert ran.code == 0 and " ".join(steps).startswith(first_steps) and steps[-1][1:] == "36"
    assert f"the steps are those of {variables}\n" in ran.err


def test_a_walk_along_a_route_that_was_found_before_is_not_the_search(clew):
    ran = clew("trace", "--program", PROGRAMS / "retraced-route.py")
    assert (ran.code, ran.out) == (2, "")


def test_a_stack_of_numbers_that_never_leaves_the_top_row(clew):
    found = json.loads(clew("solve", "--program", PROGRAMS / "top-row.py", "--json").out)
    assert (found["bug"], found["pushes"]) == ("no-marking", 5)


def test_a_front_that_counts_as_the_columns_do(clew):
    ran = clew("trace", "--program", PROGRAMS / "front-like-a-column.py")
    assert ran.out.splitlines() == ["push 2 1", "pop 2 1", "push 2 2", "pop 2 2", "push 2 3", "push 1 2"]
