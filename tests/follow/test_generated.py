"""Generated programs, against their twins. `python -m tests.follow.generated 1000` is the long version."""

import shutil
from dataclasses import replace
from itertools import count, islice

import pytest

from tests.follow.generated.comparing import compare, difference
from tests.follow.generated.recipes import LANGUAGES, language_for
from tests.follow.generated.twins import BUILDS, CRASHED, UNDEFINED, generate, real_twin, truth_of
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


@pytest.mark.parametrize("language", list(LANGUAGES) if ALL_TRIALS else ["python", "c"])
def test_a_twin_in_its_own_language_and_several_files_prints_the_same(language, tmp_path):
    truth = next(truth for _seed, truth in truths(language) if truth.ends and truth.recipe.container == "own")
    assert real_twin(replace(truth.recipe, layout="search-apart"), tmp_path) == truth.printed


def small_recipe(**changes):
    plain = {"language": "python", "search": "queue", "container": "list", "entry": "tuple", "variant": False}
    given = {"input": "stdin", "indexing": "from-0", "layout": "one-file", "menu": None, "bug": None}
    level = {"maze": ("...",) * 3, "start": (0, 0), "exit": (2, 2), "ways": ((1, 0), (0, 1), (0, -1), (-1, 0))}
    return replace(generate(0).recipe, **plain | given | level | changes)


@pytest.mark.parametrize(("language", "ending"), [("java", CRASHED), ("cpp", UNDEFINED)])
def test_a_twin_stops_at_a_negative_index_unless_it_is_python(language, ending):
    steps = ["push 0 0", "pop 0 0", "push 1 0", "push 0 1"]
    strict, wrapping = (
        [line for line in truth_of(small_recipe(language=name, bug="no-bounds-check")).printed if line[0] in "pCU"]
        for name in (language, "python")
    )
    assert strict == [*steps, ending]
    assert wrapping[:5] == [*steps, "push 0 -1"]


def test_a_search_without_an_exit_test_goes_past_the_exit():
    verdict = truth_of(small_recipe(bug="no-exit-test")).verdict
    assert (verdict.grade, verdict.is_past_exit) == ("wrong", True)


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
    truth = truth_of(small_recipe())
    assert difference(truth, truth.verdict) is None
    assert difference(truth, truth_of(replace(truth.recipe, **change)).verdict).startswith(cause)


@pytest.mark.skipif(not (ALL_TRIALS and shutil.which(BUILDS["cpp"][0])), reason="slow, and needs a C++ compiler")
def test_a_looping_recursion_that_passes_its_path_by_value_is_answered(tmp_path):
    assert compare(generate(100577), tmp_path).kind == "right"
