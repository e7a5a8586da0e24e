"""A seeded part of `python -m tests.judge.mutants`."""

import pytest

from tests.judge.mutants.marking import STYLES, compare, submissions
from tests.judge.mutants.oracle import facts, truth
from tests.support import CASES, trials


def test_right_solvers_and_some_of_their_mutants_get_true_marks(tmp_path):
    counts, faults = compare(submissions(sorted(STYLES.glob("*.py"))[::4], most=len(trials(12)), seed=1), tmp_path)
    assert not faults
    assert counts["any form", "right"] >= 5 and counts["any form", "wrong, with a name"]


@pytest.mark.parametrize(
    ("file", "in_any_form", "as_backtracking"),
    [
        ("right-textbook", "right", "right"),
        ("right-stops-beside", "right", "right"),
        ("no-break", None, "wrong"),
        ("no-exit-test", "wrong", "wrong"),
        ("lost-return", "wrong", "wrong"),
        ("marks-the-top", "wrong", "wrong"),
    ],
)
def test_the_oracle_knows_the_class(file, in_any_form, as_backtracking):
    seen = facts((CASES / f"class/{file}.py").read_text(encoding="utf-8"))
    assert (truth(seen, must_backtrack=False), truth(seen, must_backtrack=True)) == (in_any_form, as_backtracking)
