import random
from itertools import pairwise
from math import dist

import pygame
import pytest

from game.base.jobs import finish
from game.formats.plain import write_level
from game.generate.recipe import Recipe
from game.solvers.registry import SOLVERS
from game.view.panels.run_text import caption
from tests.support import CASES, ROOT


@pytest.fixture
def maze(tmp_path):
    def write(**details):
        path = tmp_path / "maze.txt"
        path.write_bytes(write_level(finish(Recipe(**details).make())))
        return path

    return write


def steps_by_frame(game, frames):
    steps = [game.screen.playback.step]
    for _ in range(frames):
        game.frames()
        steps.append(game.screen.playback.step)
    return [after - before for before, after in pairwise(steps)]


def test_a_long_run_takes_one_step_a_frame_even_after_a_stall(launch, maze):
    game = launch("watch", maze(rows=61, cols=61))
    assert steps_by_frame(game, 50) == [1] * 50
    before = game.screen.playback.step
    game.app.frame(2.0)
    assert game.screen.playback.step == before + 1


def test_a_short_run_starts_at_six_steps_a_second(launch):
    taken = steps_by_frame(launch("watch", CASES / "traces/two-exits.txt"), 30)
    assert (sum(taken), max(taken)) == (3, 1)


def test_speeds_go_from_one_a_second_to_thousands_a_frame(launch, maze):
    game = launch("watch", maze(rows=61, cols=61), "--speed", 600)
    assert set(steps_by_frame(game, 5)) == {10}
    game.press("up " * 20)
    assert game.screen.playback.speed >= 60 * 2000
    game.press("down " * 20)
    assert game.screen.playback.speed == 1


@pytest.mark.parametrize("solver", SOLVERS)
def test_going_back_restores_the_picture_exactly(launch, maze, solver):
    game = launch("watch", maze(rows=31, cols=31, seed=4, loops=0.03, coins=3, keys=1, portals=1), "--solver", solver)
    game.app.settings["reduced motion"] = "on"
    game.press("space")
    game.screen.run.scout_to(5000)
    body = pygame.Rect(0, 50, 800, 460)
    steps, pictures = random.Random(1).sample(range(min(5000, game.screen.run.known)), 5), {}
    for step in sorted(steps) + steps:
        game.screen.playback.seek(step + 1)
        game.press("left")
        game.until(lambda: game.screen.run.arrived)
        assert game.screen.playback.step == step
        assert pictures.setdefault(step, game.picture(body)) == game.picture(body)
    assert len(set(pictures.values())) == len(steps)


def test_the_ends_are_plain(launch):
    game = launch("watch", CASES / "traces/no-border.txt")
    game.press("end")
    assert game.title == "no-border - solved in 15 moves - Clew"
    game.press("home")
    assert (game.title, game.screen.playback.step) == ("no-border - Clew", 0)
    game = launch("watch", CASES / "traces/sealed-room.txt")
    game.press("end")
    assert game.title == "sealed-room - no route - Clew" and game.screen.run.search.size == 0


def test_the_wait_for_an_exponential_end_can_be_stopped(launch, level_file):
    game = launch("watch", level_file("S" + "." * 29 + "#E", *["." * 30 + "##"] * 29), "--solver", "textbook")
    game.press("end")
    game.until(lambda: game.screen.playback.step > 5000)
    game.press("space")
    step = game.screen.playback.step
    game.frames(5)
    assert game.screen.playback.step == step and not game.screen.playback.at_end


def test_the_timeline_is_dragged(launch):
    game = launch("watch", "dead-end")
    track = game.screen.playback.timeline.track
    game.drag(track.midleft, track.midright, track.center)
    assert game.screen.playback.step == game.screen.run.total // 2 and not game.screen.playback.is_playing


def test_solver_and_order_are_chosen_in_the_window(launch):
    game = launch("watch", CASES / "traces/revisits.txt")
    game.press("s")
    game.choose("textbook")
    game.press("end")
    assert game.screen.playback.step == len((CASES / "traces/revisits.textbook").read_text().splitlines())
    game.press("o")
    game.choose("D R U L")
    game.press("end")
    assert game.screen.playback.step == 6


def test_pointing_at_an_entry_marks_its_cell(launch):
    game = launch("watch", "dead-end")
    game.press("home right right right")
    game.frames(30)
    board = game.screen.viewport.camera.shown
    before = game.picture(board)
    game.post(pygame.MOUSEMOTION, pos=game.app.layout.place("side_panel").move(0, -30).center)
    game.frames()
    assert game.picture(board) != before


@pytest.mark.usefixtures("no_ink")
def test_zoom_pan_minimap_and_following(launch, maze):
    game = launch("watch", maze(rows=201, cols=201), "--speed", 600)
    board = game.screen.viewport.boards[0]
    assert board.camera.fitted and not board.minimap
    game.press("0")
    game.frames(100)
    assert board.minimap and board.camera.rect.collidepoint(board.camera.point(game.screen.figures.ball.place))
    game.drag(board.minimap.shown.center)
    origin, (x, y) = board.camera.origin, board.camera.rect.center
    game.drag((x, y), (x - 50, y - 20))
    game.frames(20)
    assert board.camera.origin == (origin[0] - 50, origin[1] - 20)
    under = board.camera.cell_at((x - 50, y - 20))
    game.post(pygame.MOUSEWHEEL, y=1, precise_y=1.0)
    game.frames()
    assert board.camera.size > 32 and board.camera.cell_at((x - 50, y - 20)) == under


@pytest.mark.usefixtures("no_ink")
def test_the_camera_rests_between_leaps_after_a_frontier(launch, level_file):
    rows = ["." * 301] * 150
    game = launch("watch", level_file(*rows, "." * 150 + "S" + "." * 149 + "E", *rows), "--solver", "bfs")
    camera = game.screen.viewport.camera
    game.screen.playback.seek(20_000, pause=False)
    game.screen.playback.chosen_speed = 6000
    game.press("0")
    origins = []
    for _ in range(120):
        game.frames()
        origins.append(camera.origin)
    assert 2 <= sum(dist(*pair) > camera.rect.h / 2 for pair in pairwise(origins)) <= 5
    game.press("space")
    assert camera.rect.collidepoint(camera.point(game.screen.figures.ball.place))


def test_paths_are_paged_through(launch, level_file):
    game = launch("watch", level_file("S..", "...", "..E"), "--all-paths")
    game.press("home")
    routes = set()
    for _ in range(13):
        game.down("page down")
        game.up("page down")
        game.frames()
        routes.add(bytes(game.screen.run.search.route()))
    assert len(routes) == 12 and caption(game.screen.playback.solver_runs[0].shown)[0].startswith("Path 12 of 12:")


def test_predicting_is_scored_and_a_wrong_answer_gets_its_reason(launch, level_file):
    game = launch("watch", level_file("#.#", "#S.", "##E"))
    game.press("p right")
    assert game.screen._caption()[0] == "Not that: up comes first in this order, and (0, 1) is unmarked."
    game.press("up backspace")
    game.draw((1, 2))
    game.press("down")
    assert (game.screen.predicting.quiz.right, game.screen.predicting.quiz.asked, game.screen.playback.at_end) == (
        3,
        4,
        True,
    )


def test_a_trace_is_replayed_up_to_its_mistake(launch, level_file):
    trace = level_file("push 0 0", "push 0 1", "push 1 1", "push 1 2", name="trace.txt")
    game = launch("watch", level_file("S..", ".#E"), "--trace", trace)
    game.until(lambda: game.screen.playback.at_end and game.screen.playback.solver_runs[0].is_ready)
    assert game.screen.playback.step == 2 and game.screen._caption()[0].startswith(
        "Line 3: push (1, 1): (1, 1) is a wall"
    )


def test_an_own_solver_runs_again_when_it_is_saved(launch, level_file):
    solver = level_file("def solve(maze, stack):", "    stack.push(maze.start)", "    1 / 0", name="mine.py")
    game = launch("watch", level_file("S..E"), "--solver", solver)
    game.until(lambda: "Line 3: ZeroDivisionError" in game.screen._caption()[0])
    assert game.screen.playback.step == 1
    solver.write_text((ROOT / "examples/solver.py").read_text())
    game.until(lambda: game.title == "maze - solved in 3 moves - Clew")


def test_a_race_keeps_one_clock_and_ends_in_a_table(launch):
    game = launch("race", CASES / "rules/mud.txt", "--solvers", "dfs,bfs,dijkstra,dfs:RDLU")
    game.press("home right right right")
    assert [solver_run.run.step for solver_run in game.screen.playback.solver_runs] == [3] * 4
    game.press("end")
    game.until(lambda: game.screen.playback.at_end)
    assert [(each.shown.moves, each.shown.cost) for each in game.screen.playback.solver_runs] == [
        (7, 7),
        (3, 19),
        (7, 7),
        (3, 19),
    ]


def test_a_key_exports_the_run(launch, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = launch("watch", "dead-end")
    game.press("x right return return")
    game.until(lambda: not game.panel)
    assert pygame.image.load(tmp_path / "a-dead-end-dfs.png").size == (960, 540)


def test_an_idle_window_draws_nothing(launch, monkeypatch):
    game = launch("watch", "dead-end")
    game.press("space")
    game.frames(40)
    drawn = []
    monkeypatch.setattr(game.screen, "draw", drawn.append)
    game.frames(20)
    assert not drawn
    game.press("right")
    assert drawn
