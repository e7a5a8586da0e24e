from itertools import product

import pygame
import pytest

import clew
from game.edit.block import Box
from game.screens.editor.forms import SCENERY
from game.view.board import near
from game.view.board.board import Board
from game.view.board.scene import Scene
from game.view.board.scenery_art import SCENERIES, scenery_of
from game.view.board.tile_art import tile_colour
from game.view.painter import Painter
from game.view.sprites import blank
from game.view.theme import load_theme
from tests.view.test_export import luminance

THEMES = ["dark", "light", "high-contrast"]
MAZE = "#########\n#S.~~~.9#\n#.#~~~#.#\n#..~#~.E#\n#########"


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def drawn(scenery, theme="dark"):
    painter = Painter(blank((400, 240)), load_theme(theme), 1)
    Board().draw(painter, painter.area, Scene(clew.parse(f"; scenery: {scenery}\n{MAZE}")))
    return pygame.image.tobytes(painter.surface, "RGB")


@pytest.mark.parametrize("theme", THEMES)
def test_each_scenery_has_its_own_walls_floor_and_costly_ground(theme):
    plain = load_theme(theme)
    assert set(SCENERY) == set(SCENERIES) == set(plain.sceneries)
    themes = [plain, *map(plain.in_scenery, SCENERIES)]
    assert len({each.wall for each in themes}) == len({each.ground for each in themes}) == 10
    for part in ("face", "floor", "rough"):
        assert len({getattr(scenery_of(each), part) for each in themes}) == 10
    assert len({drawn(name, theme) for name in ["", *SCENERIES]}) == 10


def test_an_unknown_scenery_is_the_usual_look():
    assert drawn("moon") == drawn("") != drawn("Snow") == drawn("snow")


@pytest.mark.parametrize(("name", "scenery"), list(product(THEMES, SCENERIES)))
def test_the_thread_marks_and_digits_stand_out(name, scenery):
    theme = load_theme(name).in_scenery(scenery)
    for colour in (theme.thread, theme.retreat, theme.frontier, theme.exit, theme.arrow, *theme.gates, *theme.keys):
        assert contrast(colour, theme.floor) >= 2.7, colour
    assert contrast(theme.wall, theme.floor) >= (7 if name == "high-contrast" else 2.3)
    assert contrast(theme.text, tile_colour(theme, ord("9"))) >= 4.5


def test_ice_and_ornaments_do_not_depend_on_where_chunks_meet(monkeypatch):
    in_chunks = drawn("garden")
    monkeypatch.setattr(near, "CHUNK", 10_000)
    assert drawn("garden") == in_chunks


@pytest.mark.parametrize("name", THEMES)
def test_firm_ground_is_lighter_than_the_ice_around_it_so_it_is_no_hole(name):
    for scenery in ["", *SCENERIES]:
        painter, board = Painter(blank((130, 50)), load_theme(name), 1), Board()
        board.draw(painter, painter.area, Scene(clew.parse(f"; scenery: {scenery}\nS~.~E")))
        ice, firm = (painter.surface.subsurface(board.camera.pixels(Box(0, col, 1, 1))) for col in (1, 2))
        ice, firm = ("#{:02x}{:02x}{:02x}".format(*pygame.transform.average_color(each)) for each in (ice, firm))
        assert luminance(firm) > luminance(ice), scenery
