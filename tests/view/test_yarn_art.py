import pygame
import pytest

from game.maze.directions import RIGHT
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.thread import Thread
from game.view.board import board as board_module
from game.view.board.board import Board
from game.view.board.scene import Scene, thread_sheets
from game.view.painter import Painter
from game.view.sprites import blank
from game.view.theme import load_theme


def widths(row, kind=""):
    """How much of each cell has the thread's colour, after four moves to the right."""
    level, theme = Level(1, len(row), row), load_theme("dark")
    rules = Rules(level.with_setting("thread", kind) if kind else level)
    thread = Thread(rules, rules.start)
    for _move in range(4):
        thread.lay(rules.move(thread.states[-1], RIGHT))
    scene = Scene(rules.level, sheets=thread_sheets(theme, thread), rules=rules, outline=thread.spots)
    painter, board = Painter(blank((400, 80)), theme, 1), Board()
    board.draw(painter, painter.area, scene)
    size = board.camera.size
    cells = [pygame.Rect(0, 0, size, size).move_to(center=board.camera.point((0, col))) for col in (1, 2, 3)]
    masks = [pygame.mask.from_threshold(painter.surface.subsurface(cell), theme.thread, (2, 2, 2)) for cell in cells]
    return [mask.count() for mask in masks]


def test_it_is_as_bright_over_a_key_and_before_it_as_on_bare_floor():
    bare = widths(b"S....E")
    assert min(bare) > 200 and all(over >= under for over, under in zip(widths(b"S.a..E"), bare, strict=True))


def test_the_more_it_blocks_the_thicker_it_is():
    loose, tight, solid = (widths(b"S....E", kind)[1] for kind in ("", "tight", "solid"))
    assert loose < tight < solid and solid > 1.8 * loose


@pytest.mark.parametrize("kind", ["", "solid"])
def test_a_thread_too_long_to_keep_in_order_has_the_same_art(monkeypatch, kind):
    in_order = widths(b"S....E", kind)
    monkeypatch.setattr(board_module, "LONGEST_YARN", 0)
    assert widths(b"S....E", kind) == in_order
