import pytest

from game.text.languages import LANGUAGES
from tests.monkey import MIXTURES, OPENINGS, RARE_OPENINGS, SESSION, TOURS, rampage
from tests.support import trials

pytestmark = pytest.mark.usefixtures("no_ink")


def test_random_events_raise_nothing_and_lose_no_edit():
    session = len(trials(SESSION))
    seen = rampage(SESSION, seed=1) + rampage(9 * session, seed=1, openings=OPENINGS[1:], session=session)
    assert {"PlayScreen", "WatchScreen", "EditorScreen", "PickerScreen", "FinaleScreen", "gamepad"} <= set(seen)
    assert "ReadingsScreen" in seen
    assert {"duplicate", "reorder", "move", "undo"} <= set(seen)


def test_random_events_in_every_language_and_on_the_rarer_screens_raise_nothing():
    seen = rampage(1600, seed=1, openings=RARE_OPENINGS, frame_chances=[0.05])
    assert {"ChooseEndsScreen", "OwnSolverScreen", "WatchScreen", *LANGUAGES} <= set(seen)


def test_random_events_after_each_tour_raise_nothing():
    seen = rampage(40 * 6, seed=1, openings=[*TOURS, "mixture"], frame_chances=[0.05], session=40)
    assert {"welcome", "WinCard", "open badge", "mirror pen", "button resize"} <= set(seen) and seen["web game"]
    assert set(" ".join(MIXTURES).split()) <= set(seen)


def test_random_events_in_the_course_raise_nothing():
    assert {"CourseScreen", "LessonScreen"} <= set(rampage(800, seed=1, openings=["lesson"]))
