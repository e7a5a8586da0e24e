import random

import pygame
import pytest

import clew
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.runs.run import Run
from game.runs.shown_run import ShownRun
from game.view.board.board import Board
from game.view.board.camera import Camera
from game.view.board.near import Chunks
from game.view.board.run_scene import run_scene
from game.view.board.scene import Scene
from game.view.painter import Painter
from game.view.sprites import blank
from game.view.theme import load_theme


def test_with_no_time_to_spare_a_busy_agent_does_not_keep_the_rest_rough():
    level, camera, chunks = Level(60, 60, b"." * 3600), Camera(), Chunks()
    painter = Painter(blank((600, 600)), load_theme("dark"), 1)
    camera.frame(painter.area, 60, 60)
    rough = []
    for frame in range(40):
        scene = Scene(level, frame, tiles=[b"#", b"."][frame % 2] + level.tiles[1:])
        scene.agent = 0, 0
        chunks.draw(painter, camera, scene, 0, lambda _, frame=frame: rough.append(frame))
    assert rough[0] == 0 and rough[-1] < 20


@pytest.mark.parametrize("solver", ["dfs", "bfs"])
@pytest.mark.parametrize("name", ["couriers", "glacier", "hem", "labyrinth"])
def test_a_board_that_is_kept_up_looks_like_one_drawn_anew(name, solver):
    shown, rng, kept = ShownRun(Run(Plan(Rules(clew.load(name)), solver))), random.Random(1), Board()

    def pixels(board):
        painter = Painter(blank((420, 300)), load_theme("dark"), 1)
        board.draw(painter, painter.area, run_scene(shown, painter.theme))
        return pygame.image.tobytes(painter.surface, "RGB")

    pixels(kept)
    kept.camera.zoom_to(max(24, kept.camera.size + 6))
    for _ in range(40):
        shown.run.go(shown.run.step + rng.choice([1, 1, 1, 5, -2]))
        kept.camera.pan(rng.choice([0, 0, 90, -90]), rng.choice([0, 0, 90, -90]))
        anew = Board()
        anew.camera = kept.camera
        assert pixels(kept) == pixels(anew)
