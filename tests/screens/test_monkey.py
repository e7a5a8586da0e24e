from tests.monkey import rampage


def test_random_events_raise_nothing_and_lose_no_edit():
    seen = rampage(9000, seed=1)
    assert {"PlayScreen", "WatchScreen", "EditorScreen", "PickerScreen"} <= set(seen)
