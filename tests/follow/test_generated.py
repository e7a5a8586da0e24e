"""Generated programs, against their twins. `python -m tests.follow.generated 1000` is the long version."""

import shutil
from dataclasses import replace
from itertools import count, islice

import pytest

from tests.follow.generated.comparing import compare, difference
from tests.follow.generated.recipes import language_for
from tests.follow.generated.twins import BUILDS, compiled_twin, generate, truth_of
from tests.support import ALL_TRIALS, trials


def truths(language):
    if language in BUILDS and not shutil.which(BUILDS[language][0]):
        pytest.skip(f"no {BUILDS[language][0]}")
    return ((seed, generate(seed)) for seed in count() if language_for(seed) == language)


@pytest.mark.parametrize(("language", "number"), [("python", 32), ("c", 8), *[("cpp", 4), ("java", 4)] * ALL_TRIALS])
def test_no_program_is_shown_or_judged_wrongly(language, number, tmp_path_factory):
    outcomes = {
        seed: compare(truth, tmp_path_factory.mktemp("program"))
        for seed, truth in islice(truths(language), len(trials(number)))
    }
    assert {seed: outcome.cause for seed, outcome in outcomes.items() if outcome.kind == "wrong"} == {}
    assert sum(outcome.kind == "right" for outcome in outcomes.values()) >= 0.75 * len(outcomes), outcomes


@pytest.mark.parametrize("language", list(BUILDS) if ALL_TRIALS else ["c"])
def test_a_compiled_twin_prints_what_the_python_twin_does(language, tmp_path):
    truth = next(truth for _seed, truth in truths(language) if truth.ends)
    assert compiled_twin(truth.recipe, tmp_path) == truth.printed


def test_programs_without_a_bug_deserve_a_pass():
    assert {truth.verdict.grade for truth in map(generate, trials(160)) if not truth.recipe.bug} == {"pass"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"maze": ("...", "...", "#..")}, "maze: the floor"),
        ({"exit": (2, 1)}, "maze: the exit"),
        ({"ways": ((0, 1), (1, 0), (0, -1), (-1, 0))}, "steps"),
        ({"bug": "wrong-answer"}, "verdict"),
    ],
)
def test_the_comparison_sees_a_difference(change, cause):
    plain = {"search": "queue", "container": "list", "entry": "tuple", "input": "stdin", "bug": None}
    level = {"maze": ("...",) * 3, "start": (0, 0), "exit": (2, 2), "ways": ((1, 0), (0, 1), (0, -1), (-1, 0))}
    truth = truth_of(replace(generate(0).recipe, variant=False, **plain, **level))
    assert difference(truth, truth.verdict) is None
    assert difference(truth, truth_of(replace(truth.recipe, **change)).verdict).startswith(cause)


@pytest.mark.skipif(not (ALL_TRIALS and shutil.which(BUILDS["cpp"][0])), reason="slow, and needs a C++ compiler")
def test_a_looping_recursion_that_passes_its_path_by_value_is_answered(tmp_path):
    assert compare(generate(100577), tmp_path).kind == "right"
