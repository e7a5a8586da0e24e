import pytest

from tests.support import CASES

pytestmark = pytest.mark.usefixtures("no_ink")


def settle(game):
    game.until(lambda: not game.screen.running_to.is_looking and game.screen.run.arrived)
    return game.screen.run.step


def test_the_next_pops_are_those_of_the_trace(launch):
    lines = (CASES / "traces/revisits.textbook").read_text().splitlines()
    pops = [step for step, line in enumerate(lines, 1) if line.startswith("pop")]
    game = launch("watch", CASES / "traces/revisits.txt", "--solver", "textbook")
    game.press("home")
    assert [game.press("n") or settle(game) for _ in range(len(pops) + 1)] == [*pops, pops[-1]]
    assert game.app.notice == "This run has no more pops."


def test_a_click_runs_to_each_push_of_a_cell_and_then_to_the_first(launch):
    lines = (CASES / "traces/revisits.textbook").read_text().splitlines()
    line = max((line for line in lines if line.startswith("push")), key=lines.count)
    pushes = [step for step, each in enumerate(lines, 1) if each == line]
    game = launch("watch", CASES / "traces/revisits.txt", "--solver", "textbook")
    game.press("home")
    cell = tuple(map(int, line.split()[1:]))
    assert len(pushes) > 1
    assert [game.draw(cell) or settle(game) for _ in range(len(pushes) + 1)] == [*pushes, pushes[0]]


def test_a_cell_that_is_never_pushed_leaves_the_run_where_it_is(launch, level_file):
    game = launch("watch", level_file("S.E."))
    game.press("home right")
    game.draw((0, 3))
    assert (settle(game), game.app.notice) == (1, "This run never pushes (0, 3).")


def test_a_long_run_says_its_time_and_finishes_in_ten_seconds(launch, level_file, words):
    game = launch("watch", level_file("S" + "." * 5998 + "E"))
    game.press("home")
    game.until(lambda: game.screen.run.total)
    assert "1:40 left" in words(game)
    game.press("f")
    for tenths in range(1, 120):
        game.app.frame(0.1)
        if game.screen.run.at_end:
            break
        assert tenths != 50 or 2900 < game.screen.run.step < 3100
    assert 99 <= tenths <= 102
    game.press("home")
    assert game.screen.playback.speed == 60


def test_a_pause_brings_back_one_step_a_frame(launch, level_file):
    game = launch("watch", level_file("S" + "." * 5998 + "E"))
    game.press("home")  # on a slow machine, the run would play far on while its length is found
    game.until(lambda: game.screen.run.total)
    game.press("f")
    assert game.screen.playback.speed > 500
    game.press("space space")
    assert game.screen.playback.speed == 60


def test_the_longest_time_left_is_not_cut_short(launch, words, monkeypatch):
    game = launch("watch", "dead-end")
    monkeypatch.setattr(game.screen.playback, "time_left", lambda: "over 40:48:08")
    assert "over 40:48:08" in words(game)
