"""A gamepad, through SDL's own events."""

import pytest

from game.screens.shell.pad_bindings import captions
from tests.screens.test_keyboards import SCREENS
from tests.virtual_pad import VirtualPad

pytestmark = pytest.mark.usefixtures("no_ink")
HALL = ["S" + "." * 30, *["." * 31] * 8, "." * 30 + "E"]


@pytest.fixture
def plug(launch):
    pads = []

    def plug(game):
        pads.append(VirtualPad(game))
        pads[-1].plug_in()
        game.frames(2)
        return pads[-1]

    yield plug
    for pad in reversed(pads):
        pad.pull_out()


def test_a_gamepad_alone_chooses_plays_and_goes_on(launch, level_file, plug):
    level_file("S.E", name="pack/1.txt")
    level_file("S.", "#E", name="pack/2.txt")
    game = launch(level_file("SE", name="pack/3.txt").parent)
    pad = plug(game)
    pad.press("right A right X")
    assert (game.title, game.screen.walk.moves) == ("2 - Clew", 0)
    pad.press("RB down")
    game.until(lambda: game.panel)
    pad.press("A")
    assert game.title == "3 - Clew"
    pad.press("B")
    assert game.title == "Clew"


def test_a_held_direction_repeats_until_the_pad_is_pulled_out(launch, level_file, plug):
    game = launch(level_file(*HALL))
    pad = plug(game)
    pad.set_button("right", True)
    game.frames(5)
    assert game.screen.walk.moves == 1
    game.frames(50)
    pad.pull_out()
    game.frames(2)
    moves = game.screen.walk.moves
    game.frames(40)
    assert 3 < moves == game.screen.walk.moves and "disconnected" in game.app.notice
    plug(game).press("down")
    assert game.screen.walk.cell == (1, moves)


def test_a_pad_that_is_there_before_the_launch_works_and_so_does_a_second(launch, level_file, plug):
    first = plug(launch())
    first.game = game = launch(level_file(*HALL))
    first.press("right")
    plug(game).press("down")
    assert game.screen.walk.cell == (1, 1)


def test_a_stick_ignores_drift_and_moves_once_for_a_shaky_push(launch, level_file, plug):
    game = launch(level_file(*HALL))
    pad = plug(game)
    for x, y, cell in [(0.3, 0.2, (0, 0)), (0.7, 0.5, (0, 1)), (0.5, 0.1, (0, 1)), (0.65, 0.7, (0, 1)), (0, 0, (0, 1))]:
        pad.tilt(x=x, y=y)
        game.frames()
        assert game.screen.walk.cell == cell


def test_a_stick_makes_a_diagonal_where_the_level_has_them(launch, level_file, plug):
    game = launch(level_file("; moves: 8", *HALL))
    plug(game).tilt(x=0.7, y=0.7)
    game.frames(5)
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((1, 1), 1)


def test_a_held_stick_runs_through_the_picker_and_a_held_button_accepts_once(launch, plug):
    game = launch("the-stack")
    pad = plug(game)
    pad.tilt(x=1)
    game.frames(45)
    pad.tilt(x=0)
    assert game.screen.chosen > 2
    pad.set_button("A", True)
    game.frames(60)
    assert len(game.app.screens) == 2 and game.screen.walk.moves == 0 and game.screen.message is None


def test_it_works_the_watch_screen(launch, plug):
    game = launch("watch", "dead-end")
    pad = plug(game)
    pad.press("LB right right right left")
    assert (game.screen.playback.step, game.screen.playback.is_playing) == (2, False)
    size = game.screen.viewport.camera.size
    pad.tilt(RT=1)
    game.frames(10)
    pad.tilt(RT=-1)
    assert game.screen.viewport.camera.size > size
    pad.press("X down A RB")
    game.until(lambda: game.screen.run.at_end)
    assert game.screen.solver_run.choice.name == "textbook"
    pad.press("Y")
    assert game.screen.predicting
    pad.press("B")
    assert not game.screen.predicting


def test_the_menu_reaches_an_action_with_no_button_and_a_form_can_be_filled_in(launch, plug):
    game = launch("dead-end")
    pad = plug(game)
    pad.press("Start")
    pad.press("down " * [action.name for action in game.panel.items].index("settings") + "A right B")
    assert game.app.settings["theme"] == "light" and game.panel is None


def test_hints_follow_the_device_that_was_last_touched(launch, plug, words):
    game = launch("dead-end")
    assert {"Arrows", "U", "F1"} <= set(words(game))
    pad = plug(game)
    shown = words(game)
    assert shown[shown.index("Undo") - 1] == "X" and "D-pad" in shown and not {"Arrows", "U", "F1"} & set(shown)
    game.press("r")
    assert "Arrows" in words(game)
    pad.press("LB")
    assert "D-pad" in words(game)
    assert captions(game.app.actions(), "PS5 Controller")["undo"] == "□"


@pytest.mark.parametrize(("command", "keys"), SCREENS)
def test_every_screen_has_a_way_back_and_a_menu_that_draws(launch, plug, command, keys):
    game = launch(*command.split())
    game.press(keys)
    pad = plug(game)
    if game.panel:
        pad.press("B")
    pad.press("Start")
    assert "quit" in [action.name for action in game.panel.items]
    pad.press("Start")
    assert game.panel is None


def test_it_waits_for_the_minotaur_and_undoes_a_catch(launch, level_file, plug, words):
    game = launch(level_file("E..S...M"))
    pad = plug(game)
    shown = words(game)
    assert shown[shown.index("Wait") - 1] == "A"
    pad.press("A A")
    assert game.screen.walk.catch and "with U" not in game.screen.message[0]
    pad.press("X")
    assert not game.screen.walk.catch and game.screen.walk.moves == 1


def test_a_gamepad_may_be_picked_up_while_the_help_lists_waiting(launch, level_file, plug):
    game = launch(level_file("S..E", "####", "M..."))
    game.press("f1")
    plug(game)
    assert game.app.uses_gamepad and game.panel
