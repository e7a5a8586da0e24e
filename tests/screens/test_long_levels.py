"""Levels of one very long row or column."""

import pygame
import pytest
from pygame import Rect

from game.edit.block import Box
from game.maze.level import Level
from game.maze.tiles import MAX_CELLS
from game.view.board.camera import Camera
from game.view.board.far import far_picture
from game.view.board.scene import Scene
from game.view.theme import load_theme
from tests.driver import leave_out_ink
from tests.support import ALL_TRIALS

CORRIDOR = "S" + "." * 70_000 + "E"
ZOOMING = "0 = = = = = = alt+right alt+down " + "- " * 40


@pytest.fixture(params=["wide", "tall"])
def path(request, level_file):
    return level_file(*([CORRIDOR] if request.param == "wide" else CORRIDOR), name="pack/long.txt")


@pytest.mark.parametrize("command", ["play", "watch", "race", "edit"])
def test_every_screen_shows_it_from_far_and_near(launch, path, command, monkeypatch):
    game = launch(command, path)
    far = game.picture()
    game.press("0")
    assert game.picture() != far and game.screen.viewport.camera.size == 32
    if not ALL_TRIALS:
        leave_out_ink(monkeypatch)
    game.press(ZOOMING)
    assert game.panel is None


def test_it_is_watched_to_the_end(launch, path):
    game = launch("watch", path)
    game.press("end")
    game.until(lambda: "solved in 70001 moves" in game.title)


def test_the_picker_has_a_card_for_it(launch, path):
    game = launch("play", path.parent)
    game.until(lambda: game.screen.cards.get(str(path)))
    assert game.screen.cards.get(str(path)).picture


@pytest.mark.parametrize("flags", [[], ["--no-panel"], ["--size", "200x200"]])
@pytest.mark.parametrize(("name", "magic"), [("a.png", b"\x89PNG"), ("a.gif", b"GIF89a"), ("a.svg", b"<svg")])
def test_it_is_exported(clew, path, tmp_path, name, magic, flags):
    assert clew("export", path, "-o", tmp_path / name, "--duration", "0.1", *flags).code == 0
    assert (tmp_path / name).read_bytes().startswith(magic)


@pytest.mark.parametrize("way", [1, -1])
def test_walls_are_shown_where_they_are(way):
    (rows, cols), size = (1, 100_000)[::way], (100, 1)[::way]
    level = Level(rows, cols, b"." * 75_000 + b"#" * 25_000)
    picture = far_picture(load_theme("dark"), Scene(level), Box(0, 0, rows, cols), size)
    is_floor = [picture.get_at((at, 0)[::way]) == pygame.Color(load_theme("dark").floor) for at in range(100)]
    assert is_floor == [True] * 75 + [False] * 25


@pytest.mark.parametrize("way", [1, -1])
def test_the_far_end_of_the_longest_level_can_be_seen_from_near(way):
    camera, last = Camera(), (0, MAX_CELLS - 1)[::way]
    camera.frame(Rect(0, 0, 800, 600), *(1, MAX_CELLS)[::way])
    camera.zoom_to(1000)
    camera.look_at(last)
    assert camera.size >= 32 and camera.shown.collidepoint(camera.point(last))
