import pygame
import pytest

from game.maze.level import Level
from game.maze.tiles import TILES, Tile
from game.view.board.art import Art
from game.view.board.board import Board
from game.view.board.scene import Scene
from game.view.board.shapes import square
from game.view.board.tile_art import LOOKS, Look, lies_low, tile_art
from game.view.painter import Painter
from game.view.sprites import blank, png_bytes
from game.view.theme import Theme, load_theme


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
    theme = Theme(**vars(load_theme("dark")))  # one of its own, since art is kept by theme
    painter = Painter(blank((300, 300)), theme, 1)
    Board().draw(painter, painter.area, Scene(Level(side, side, b"?" * side**2)))
    assert painter.surface.get_at(painter.area.center) == pygame.Color("#12abef")
