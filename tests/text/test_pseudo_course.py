"""The course in a longer language: nothing skips the catalogue, and its own words are not cut."""

import pytest

from game.course.choosing import Choosing, Question
from tests.course.answers import COURSE, presses
from tests.text.pseudo import english_in

pytestmark = pytest.mark.usefixtures("no_ink")


@pytest.mark.usefixtures("pseudo")
def test_every_part_is_translated_and_fits_the_smallest_window(launch, words):
    game = launch("--lang", "es")
    game.press("a return")
    for actions in (actions for parts in COURSE for actions in parts):
        exercise = game.screen.exercise
        code = exercise.items if isinstance(exercise, Question) and exercise.is_code else []
        game.press(presses(actions))
        shown = " ".join(words(game))
        answers = exercise.items if isinstance(exercise, Choosing) else []
        assert all(" ".join(text.split()) in shown for text in (exercise.task, exercise.moral, *answers))
        assert not english_in(shown, " ".join(english_in(" ".join(code))))
        game.press("return")


@pytest.mark.parametrize("code", ["es", "zh"])
def test_the_real_translations_fit_too(launch, words, code):
    game = launch("--lang", code)
    game.press("a return")
    for actions in (actions for parts in COURSE for actions in parts):
        exercise = game.screen.exercise
        game.press(presses(actions))
        shown = "".join("".join(words(game)).split())
        answers = exercise.items if isinstance(exercise, Choosing) else []
        assert not [text for text in (exercise.task, exercise.moral, *answers) if "".join(text.split()) not in shown]
        game.press("return")


def test_the_arrow_keys_are_not_called_by_the_name_of_the_arrow_tiles(launch):
    game = launch("--lang", "zh")
    for chord in ("a", "return"):  # the list of lessons, then the first lesson
        game.press(chord)
        assert "方向键" in {action.key_caption for action in game.app.actions()}
