"""A frame that is out of time draws less, and the frames after it make up the same picture."""

from math import inf

import pygame
import pytest

import clew
from game.view.board.board import Board
from game.view.board.scene import Scene
from game.view.painter import Painter
from game.view.sprites import art_sprite, blank
from game.view.theme import load_theme


def drawn(board, scene, deadline):
    painter = Painter(blank((400, 400)), load_theme("dark"), 1)
    board.draw(painter, painter.area, scene, deadline=deadline)
    return pygame.image.tobytes(painter.surface, "RGB")


@pytest.mark.parametrize("level", [lambda: clew.load("glacier"), lambda: clew.generate("rooms", (501, 501), seed=1)])
def test_late_frames_end_in_the_whole_picture(level):
    scene, board = Scene(level()), Board()
    art_sprite.cache_clear()
    first = picture = drawn(board, scene, 0)
    assert not board.is_whole and art_sprite.cache_info().misses <= 3
    for _ in range(200):
        picture = picture if board.is_whole else drawn(board, scene, 0)
    assert board.is_whole and first != picture == drawn(Board(), scene, inf)
