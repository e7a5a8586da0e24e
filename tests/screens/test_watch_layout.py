import pygame
import pytest

from game.base.jobs import finish
from game.formats.plain import write_level
from game.generate.recipe import Recipe


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720), (1024, 768)])
@pytest.mark.usefixtures("no_ink")
def test_a_projector_shows_a_whole_stack_of_eight(launch, words, size):
    game = launch("watch", "dead-end")
    game.app.settings["text size"] = "projector"
    game.app.window.size = size
    game.press("home" + " right" * 8)
    walked = [(6, 1), (6, 2), (6, 3), (5, 3), (4, 3), (4, 2), (4, 1), (3, 1)]
    assert [text for text in words(game) if text.startswith("(")] == [str(cell) for cell in walked[::-1]]


@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast"])
@pytest.mark.parametrize("solver", ["dfs", "bfs"])
def test_from_far_explored_ground_differs_in_lightness_and_hue(launch, tmp_path, theme, solver):
    level = finish(Recipe(algorithm="prim", rows=301, cols=501, seed=1).make())
    path = tmp_path / "maze.txt"
    path.write_bytes(write_level(level.with_grid(301, 501, level.tiles.replace(b"E", b".")[:-1] + b"E")))
    game = launch("watch", path, "--solver", solver)
    game.app.settings["theme"] = theme
    colours = []
    for key in ("home", "end"):
        game.press(key)
        game.until(lambda: not game.screen.solver_run.shown.busy)
        game.picture()
        middle = game.screen.viewport.camera.shown.scale_by(0.5)
        colours.append(pygame.transform.average_color(game.app.window.get_surface(), middle)[:3])
    change = [abs(one - other) for one, other in zip(*colours, strict=True)]
    assert sum(change) > 120 and max(change) - min(change) > 25


def test_each_lane_of_a_race_has_its_colour_its_label_and_its_container(launch, level_file, words):
    game = launch("race", level_file("S...", "....", "...E"), "--solvers", "dfs,bfs,dfs:RDLU")
    game.press("home right right right right")
    drawn = words(game)
    assert {"dfs UDLR", "bfs", "dfs RDLU", "stack: 4", "queue: 2"} <= set(drawn)
    stack, queue, other = [(2, 1), (2, 0), (1, 0), (0, 0)], [(1, 0), (0, 1)], [(0, 3), (0, 2), (0, 1), (0, 0)]
    assert [text for text in drawn if text.startswith("(")] == [str(cell) for cell in stack + queue + other]
    game.picture()
    surface, track = game.app.window.get_surface(), game.screen.playback.timeline.track
    colours = {
        tuple(surface.get_at((x, y))) for x in range(track.left, track.right) for y in range(track.top, track.bottom)
    }
    first, _, third = (board.camera for board in game.boards)
    threads = {
        tuple(surface.get_at([round(part) for part in camera.point(cell)]))
        for camera, cell in ((first, (1, 0)), (third, (0, 1)))
    }
    assert len(threads) == 2 and threads <= colours


def test_after_a_quick_zoom_every_lane_shows_what_a_slow_one_does(launch):
    def zoomed(frames_between):
        game = launch("race", "labyrinth", "--solvers", "dfs,bfs,astar,worklist")
        game.press("home" + " right" * 9)
        game.post(pygame.MOUSEMOTION, pos=game.boards[0].camera.rect.center)
        waited = set()
        for _ in range(6):
            game.post(pygame.MOUSEWHEEL, y=1)
            game.frames(frames_between)
            waited |= {index for index, board in enumerate(game.boards) if board.is_zooming}
            assert not any(board.is_whole for board in game.boards if board.is_zooming)
        return waited, [game.picture(board.camera.rect) for board in game.boards]

    (waited, quick), (none, slow) = zoomed(1), zoomed(3)
    assert waited == {0, 1, 2, 3} and not none and quick == slow


def test_a_ball_just_out_of_a_zoomed_lane_is_not_drawn_over_what_lies_beside_it(launch):
    game = launch("race", "labyrinth", "--solvers", "dfs,bfs")
    game.press("home" + " right" * 9)
    game.screen.viewport.follows = False
    camera, (row, col) = game.boards[0].camera, game.screen.viewport.focus[0]
    camera.zoom_to(128)
    pictures = []
    for beyond in (0.3, 3):  # cells from the lane's left edge to the ball's centre
        camera.look_at((row, col + beyond + camera.rect.w / 256))
        game.post(pygame.WINDOWEXPOSED)
        game.frames()
        pictures.append(game.picture(pygame.Rect(0, camera.rect.top, camera.rect.left - 6, camera.rect.h)))
    assert pictures[0] == pictures[1]
