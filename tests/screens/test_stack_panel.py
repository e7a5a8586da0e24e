import pytest

from game.screens.core.requests import TakeLesson
from game.view.painter import Painter


@pytest.fixture
def written(monkeypatch):
    """Gives where each text of a new frame is written."""
    places, text = {}, Painter.text

    def record(painter, words, *rest, **named):
        places[words] = text(painter, words, *rest, **named)
        return places[words]

    def written(game):
        places.clear()
        game.app._draw()
        return dict(places)

    monkeypatch.setattr(Painter, "text", record)
    return written


def test_a_stack_grows_up_from_a_fixed_bottom_and_keeps_its_top_in_view(launch, level_file, written):
    game = launch("watch", level_file("S" + "." * 30 + "E"))
    game.press("home right right")
    low = written(game)
    game.press("right right")
    high = written(game)
    assert high["(0, 0)"] == low["(0, 0)"]
    assert high["(0, 3)"].y < high["(0, 2)"].y < high["(0, 1)"].y == low["(0, 1)"].y
    game.press_quickly("right " * 24)
    tall = written(game)
    assert any("# blocked" in spot.tip for spot in game.app.hotspots)  # the legend has given way
    assert str(game.screen.run.plan.rules.cell(game.screen.run.search.current)) in tall and "(0, 0)" not in tall


def test_a_lessons_stack_stands_on_the_bottom_too(launch, written):
    game = launch()
    game.app.go(TakeLesson(0))
    game.frames(2)
    search = game.screen.exercise.run.search
    first = str(search.rules.cell(search.current))
    before = written(game)[first]
    game.press("right down")
    assert game.screen.exercise.run.search.size > 1
    assert written(game)[first] == before and before.y > 300


@pytest.mark.parametrize(("solver", "has_signs"), [("dfs", True), ("bfs", False)])
def test_the_top_entrys_signs_are_explained_where_they_appear(launch, level_file, written, solver, has_signs):
    game = launch("watch", level_file("S...E"), "--solver", solver)
    game.press("home right right")
    texts = " ".join(written(game))
    assert [part in texts for part in ("U# D# L·", "U up, D down, L left, R right", "# blocked")] == [has_signs] * 3
