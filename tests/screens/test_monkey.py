from tests.monkey import RULES, rampage


def test_random_events_raise_nothing_and_lose_no_edit():
    seen = rampage(4000, seed=1)
    assert {"PlayScreen", "WatchScreen", "EditorScreen", "PickerScreen", "EndingScreen", "gamepad"} <= set(seen)
    assert "ReadingsScreen" in seen
    assert RULES.keys() & seen.keys()
    assert {"duplicate", "reorder", "move", "undo"} <= set(seen)


def test_random_events_in_the_course_raise_nothing():
    assert {"CourseScreen", "LessonScreen"} <= set(rampage(800, seed=1, openings=["lesson"]))
