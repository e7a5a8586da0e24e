from itertools import combinations
from typing import get_args

import pygame
import pytest

from game.edit.block import Box
from game.maze.effects import SWITCHED
from game.maze.level import Level
from game.maze.tiles import TILES, Tile
from game.view.art import Art
from game.view.board.board import Board
from game.view.board.far import far_picture
from game.view.board.minotaur_art import Mood, minotaur_art
from game.view.board.scene import Scene
from game.view.board.tile_art import LOOKS, Look, gate_art, lies_low, tile_art
from game.view.painter import Painter
from game.view.shapes import square, stroke
from game.view.sprites import blank, png_bytes
from game.view.theme import load_theme


def test_every_tile_has_art_and_all_art_has_a_tile():
    assert {tile.art for tile in TILES.values()} == set(LOOKS)


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast"])
def test_every_tile_shows_and_no_two_look_alike(theme):
    painter = Painter(blank((40, 40)), load_theme(theme), 1)
    pictures = set()
    for art in [Art(""), *(tile_art(painter.theme, tile) for tile in TILES)]:
        painter.box(painter.area, painter.theme.floor)
        painter.art(art, painter.area.center, 40)
        pictures.add(png_bytes(painter.surface))
    assert len(pictures) == 1 + len(TILES)


def test_the_thread_passes_over_ground_and_what_is_taken_or_open_but_never_an_exit():
    assert bytes(tile for tile in b"SEaAT$5" if lies_low(tile, dormant=False)) == b"5"
    assert bytes(tile for tile in b"EaA$" if lies_low(tile, dormant=True)) == b"aA$"


@pytest.mark.parametrize("side", [3, 100], ids=["near", "far"])
def test_one_row_in_the_table_draws_a_new_tile(monkeypatch, side):
    look = Look(lambda theme, colour, glyph, dormant: Art(square(50, 0, colour)), lambda theme, at: "#12abef")
    monkeypatch.setitem(TILES, ord("?"), Tile("?", "mystery", "mystery"))
    monkeypatch.setitem(LOOKS, "mystery", look)
    theme = load_theme("dark").changed()  # one of its own, since art is kept by theme
    painter = Painter(blank((300, 300)), theme, 1)
    Board().draw(painter, painter.area, Scene(Level(side, side, b"?" * side**2)))
    assert painter.surface.get_at(painter.area.center) == pygame.Color("#12abef")


def picture(theme, art):
    """In grey, so that a difference of colour alone counts for little."""
    painter = Painter(blank((90, 90)), theme, 1)
    painter.box(painter.area, theme.floor)
    painter.art(art, painter.area.center, 60)
    return pygame.transform.grayscale(painter.surface)


def covered(theme, art):
    """The pixels that stand out from the floor."""
    surface = picture(theme, art)
    mask = pygame.mask.from_threshold(surface, surface.get_at((0, 0)), (60, 60, 60))
    mask.invert()
    return mask


@pytest.mark.parametrize("name", ["dark", "light", "high-contrast"])
def test_moods_arrows_and_the_switch_differ_in_shape(name):
    theme = load_theme(name)
    moods = [minotaur_art(theme, mood) for mood in get_args(Mood)]
    arrows = [tile_art(theme, tile) for tile in b"^v<>"]
    for family in (moods, arrows, [tile_art(theme, ord("!"), is_thrown) for is_thrown in (False, True)]):
        for one, other in combinations([covered(theme, art) for art in family], 2):
            assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) > 100


@pytest.mark.parametrize("tile", b"HhA")
def test_a_gate_or_a_door_covers_less_as_it_opens(tile):
    theme = load_theme("dark")
    areas = [covered(theme, gate_art(theme, tile, openness)).count() for openness in (0, 0.3, 0.6, 1)]
    assert areas == sorted(set(areas), reverse=True)


def test_by_itself_a_gate_looks_as_it_starts():
    theme = load_theme("dark")
    assert [tile_art(theme, tile) for tile in b"Hh"] == [gate_art(theme, ord("H"), 0), gate_art(theme, ord("h"), 1)]


def test_from_far_the_gates_swap_too():
    theme, level = load_theme("dark"), Level(1, 2, b"Hh")
    for held, shut in ((0, 0), (SWITCHED, 1)):
        far = far_picture(theme, Scene(level, held=held), Box(0, 0, 1, 2), (2, 1))
        assert [far.get_at((col, 0)) == pygame.Color(theme.gates[col]) for col in (0, 1)] == [shut == 0, shut == 1]


@pytest.mark.parametrize("family", [b"abcd", b"ABCD", b"TUVW"])
def test_keys_doors_and_portals_differ_without_colour_or_letters_and_beside_a_thread(family):
    theme = load_theme("dark").changed(keys=["#ffffff"] * 4, portals=["#ffffff"] * 4)
    thread = stroke("M-50 0H50M0-50V50", theme.thread, 26)
    pictures = {png_bytes(picture(theme, Art(tile_art(theme, tile).body + thread))) for tile in family}
    assert len(pictures) == 4
