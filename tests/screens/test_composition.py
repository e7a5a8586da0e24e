"""Screens take named commands, pass one another only data, and draw without changing anything."""

import gc
import weakref
from array import array
from collections import Counter
from gettext import NullTranslations

import pygame
import pytest

from game.maze.tiles import ALL_TILES
from game.view.painter import Painter
from game.view.widgets import Ui
from tests.driver import Driver
from tests.screens.test_keyboards import SCREENS

STATES = [*SCREENS, ("play", "o"), ("play", "r"), ("play", "f2"), ("watch dead-end", "s"), ("play dead-end", "f1")]


def send(game, names):
    """As a device with no keys would."""
    for name in names.split():
        game.app.command(name)
        game.frames()


def snapshot(thing, seen):
    """The values that can be reached from a screen, but for the app and the view's own caches and cameras."""
    module = type(thing).__module__
    if isinstance(thing, int | float | str | bytes | bytearray | array | pygame.Rect | None):
        return repr(thing)
    if isinstance(thing, dict):
        return [snapshot(item, seen) for item in thing.items()]
    if isinstance(thing, list | tuple):
        return [snapshot(item, seen) for item in thing]
    if id(thing) in seen or not module.startswith(("game.screens", "game.play", "game.edit")) or ".shell." in module:
        return id(thing)
    seen.add(id(thing))
    return snapshot(vars(thing), seen)


@pytest.fixture
def shouting(monkeypatch):
    """A language in which no label is what it is in English."""

    class Shouting(NullTranslations):
        def gettext(self, message):
            return f"¡{message}!"

    monkeypatch.setattr("game.text._translations", Shouting())


@pytest.mark.parametrize(("command", "keys"), STATES)
def test_drawing_changes_nothing(launch, command, keys):
    game = launch(*command.split())
    game.press(keys)
    front = game.app.front
    before = snapshot(front, set())
    front.draw(Ui(Painter(pygame.Surface((1400, 500)), game.app.theme, 1.2), pointer=(700, 200)))
    assert snapshot(front, set()) == before


@pytest.mark.parametrize(("command", "keys"), SCREENS)
def test_actions_have_names_of_their_own_in_any_language(launch, request, command, keys):
    game = launch(*command.split())
    game.press(keys)
    english = game.app.actions()
    assert set(Counter(action.name for action in english).values()) == {1}
    request.getfixturevalue("shouting")
    assert [action.name for action in game.app.actions()] == [action.name for action in english]
    for action, before in zip(game.app.shared_actions(), ("All keys", "Settings"), strict=False):
        assert action.label == f"¡{before}!"


def test_commands_alone_choose_play_and_leave_a_level(launch, level_file, shouting):
    level_file("S..E", name="pack/1.txt")
    game = launch(level_file("S.", ".E", name="pack/2.txt").parent)
    picker = game.screen
    send(game, "move_right play move_right undo move_down move_right")
    game.until(lambda: game.panel)
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((1, 1), 2)
    send(game, "accept")
    assert game.screen is picker and game.panel is None


def test_commands_alone_draw_and_fill_in_a_form(launch, level_file, shouting):
    game = launch("edit", level_file("S..", "...", "..E"))
    send(game, "tile_7 move_up accept accept details" + " move_down" * 5 + " move_right accept")
    level = game.screen.document.level
    assert level.row(0) == b"S7." and level.expects_no_route


def test_commands_alone_work_a_menu_and_a_race(launch, shouting):
    game = launch("watch", "dead-end")
    send(game, "solver move_down accept race accept")
    assert [choice.name for choice in game.screen.playback.choices] == ["textbook", "dfs", "bfs"]
    send(game, "to_start step step")
    assert game.screen.playback.step == 2


def test_a_command_that_is_unknown_or_disabled_does_nothing(launch, level_file):
    game = launch(level_file("S..E"))
    screen = game.screen
    send(game, "next_level rotate")
    assert game.screen is screen and game.panel is None


def test_the_player_gets_the_solver_and_the_view_back_only_when_watching_ends(launch, level_file):
    game = launch(level_file("S" + "." * 60 + "E"))
    player = game.screen
    size = player.viewport.camera.size
    game.press("tab = = s")
    game.choose("bfs")
    zoomed = game.screen.viewport.camera.size
    assert player.choice.name == "dfs" and player.viewport.camera.size == size < zoomed
    game.press("escape")
    assert game.screen is player and (player.choice.name, player.viewport.camera.size) == ("bfs", zoomed)


@pytest.mark.parametrize(("saved", "cell"), [("S......E", (0, 7)), ("; a note\nS....E", (0, 5))])
def test_control_is_taken_back_after_the_file_has_changed(launch, level_file, saved, cell):
    game = launch(level_file("S....E"))
    game.press("right right tab")
    before = game.screen.source.level
    level_file(saved)
    game.until(lambda: game.screen.source.level is not before)
    game.press("end tab")
    assert game.app.screens[:-1] in ([], [game.app.picker])
    assert (game.screen.walk.cell, game.screen.walk.won) == (cell, True)


def test_every_tile_is_in_the_palette_and_has_its_key(launch):
    game = launch("edit")
    for tile in ALL_TILES:
        game.post(pygame.KEYDOWN, key=ord(chr(tile).lower()), unicode=chr(tile))
        game.frames()
        assert game.screen.tools.tile == tile
    game.press("s")
    assert game.screen.tools.tile == ord("S")


def test_the_loop_frees_a_closed_screen_at_once():
    game = Driver()
    game.press("w")
    watched = weakref.ref(game.screen)
    assert game.app.request
    gc.disable()
    try:
        game.down("escape")
        pygame.time.set_timer(pygame.QUIT, 100, 1)
        game.app.run()
        assert watched() is None
    finally:
        gc.enable()


def test_a_run_that_is_not_scouted_yet_is_freed_when_another_solver_is_chosen(launch, tmp_path):
    (path := tmp_path / "sealed.txt").write_text("S.......#E\n" + "........##\n" * 7)
    game = launch("watch", path, "--solver", "textbook")
    run = weakref.ref(game.screen.solver_run.run)
    assert run().total is None
    gc.disable()
    try:
        game.press("s down return")
        game.frames(3)
        assert run() is None
    finally:
        gc.enable()
