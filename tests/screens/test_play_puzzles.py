import subprocess
import sys

import pygame
import pytest

from game.edit.block import Box
from game.formats.reader import read_file
from game.maze.directions import WAIT
from game.play.progress import Progress
from tests.driver import MOVE_KEYS
from tests.support import CASES, ROOT, best


def scene(game):
    return game.screen.stage.scene(game.app.theme)


def settle(game):
    game.until(lambda: not game.screen.stage.is_moving)


def cell_picture(game, cell):
    return game.picture(game.screen.viewport.camera.pixels(Box(*cell, 1, 1)))


def listen(game):
    heard = []
    game.app.sound = heard.append
    return heard


def test_a_catch_is_seen_in_two_steps_and_stands_until_it_is_undone(launch, level_file):
    game = launch(level_file("E..S..M"))
    heard = listen(game)
    game.press("right left")
    stops = set()
    while game.screen.stage.is_moving:
        game.frames()
        stops.add(tuple(round(part, 6) for part in scene(game).minotaur))
    assert {(0, 6), (0, 5), (0, 4)} <= stops and heard == ["step", "stomp", "stomp", "caught"]
    assert (scene(game).agent, scene(game).minotaur_mood) == ((0, 4), "caught") and "caught" in game.screen.message[0]
    game.press("u")
    settle(game)
    assert (scene(game).agent, scene(game).minotaur, game.screen.walk.moves) == ((0, 3), (0, 6), 0)


def test_space_waits_but_on_a_portal_it_jumps(launch, level_file):
    game = launch(level_file("TSTE#" + "." * 12 + "M"))
    game.press("space right shift+space")
    assert game.screen.walk.saved().directions[::2] == bytes([WAIT, WAIT]) and game.screen.walk.cell == (0, 2)
    game.press("space")
    assert game.screen.walk.cell == (0, 0)


def test_in_a_trap_the_hint_counts_the_moves_to_undo(launch, level_file):
    game = launch(level_file("E.S.>..."))
    game.press("right right right right h")
    game.until(lambda: "Undo 3 moves" in game.screen.message[0])


def test_a_game_is_kept_with_its_history_though_the_window_never_closes(launch, level_file, home):
    path = level_file("S.....E")
    game = launch(path)
    game.press("h right right right u")
    assert not (home / "games.json").exists()
    game.frames(60)
    game = launch(path)
    assert (game.screen.walk.cell, game.screen.walk.assisted) == ((0, 2), True)
    assert "where you stopped" in game.screen.message[0] and not game.app.notice
    game.press("y right escape")
    game = launch(path)
    game.press("u")
    assert game.screen.walk.cell == (0, 3)
    game.press("r escape")
    assert launch(path).screen.walk.saved()[:3] == (b"", 0, False)


def test_help_from_the_editor_costs_one_win_its_stars(launch, level_file, home):
    game = launch(level_file("S.E"))
    key = game.screen.key
    game.press("right")
    game.app.progress.games.mark_helped(key)
    game.frames(60)
    game.press("right")
    game.until(lambda: game.panel)
    assert Progress(home).is_finished(key) and not Progress(home).record(key) and not game.panel.form.stars
    game.press("r right right")
    assert Progress(home).record(key)


def test_dragging_the_ball_draws_a_route_and_dragging_back_takes_it_back(launch, level_file):
    game = launch(level_file("S...", "##.#", "E..."))
    game.draw((0, 0), (0, 1), (0, 3), (0, 2), (1, 2), (2, 1))
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((2, 1), 5)
    game.draw((0, 0), (0, 1))
    game.frames(20)
    assert game.screen.walk.moves == 5


def test_a_drag_does_not_pull_the_ball_back_over_ice(launch, level_file):
    game = launch(level_file("S~~~..E"))
    game.draw(*[(0, col) for col in range(6)])
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((0, 5), 2)


def test_a_click_walks_round_corners(launch, level_file):
    game = launch(level_file("S#E", ".#.", "..."))
    game.draw((0, 2))
    game.until(lambda: game.screen.walk.won, 5)


def test_fog_remembers_walls(launch, level_file):
    game = launch(level_file("; fog: 1", "S..........E", "#.#........#"))
    game.press("right " * 7)
    settle(game)
    assert cell_picture(game, (1, 2)) != cell_picture(game, (1, 3)) != cell_picture(game, (1, 11))
    assert len(set(cell_picture(game, (1, 10)))) <= 3  # the fog's own colour


def test_a_key_waits_for_the_ball_and_then_its_door_opens(launch, level_file):
    game = launch(level_file("EAS~~~~a"))
    key, shut, heard = cell_picture(game, (0, 7)), cell_picture(game, (0, 1)), listen(game)
    tray = (400, 510, 200, 50)
    empty_tray = game.picture(tray)
    game.press("right")
    game.frames(6)
    assert 2 < scene(game).agent[1] < 6 and (cell_picture(game, (0, 7)), cell_picture(game, (0, 1))) == (key, shut)
    assert game.picture(tray) == empty_tray
    doors = set()
    while game.screen.stage.is_moving:
        game.frames()
        doors.add(cell_picture(game, (0, 1)))
    assert len(doors) > 4 and heard == ["slide", "key", "door"] and game.picture(tray) != empty_tray


def test_with_reduced_motion_nothing_is_on_its_way(launch, level_file):
    game = launch(level_file("EAS~~~~a#..M"))
    game.app.settings["reduced motion"] = "on"
    game.press("right up")
    shown = scene(game)
    assert (shown.agent, shown.minotaur, shown.markers, shown.swinging) == ((0, 7), (0, 9), [], ())
    assert not game.screen.stage.update(0.01)


@pytest.mark.parametrize("row", [0, 3, 6])
def test_the_win_card_is_clear_of_the_ball_and_its_stars_land_in_turn(launch, level_file, row):
    game = launch(level_file(*["...SE...." if at == row else "." * 9 for at in range(7)]))
    heard = listen(game)
    game.press("right")
    game.until(lambda: game.panel)
    ball = game.screen.viewport.camera.pixels(Box(row, 4, 1, 1))
    assert game.app.hotspots and not any(spot.rect.colliderect(ball) for spot in game.app.hotspots)
    game.frames(80)
    assert heard == ["step", "win", "star-1", "star-2", "star-3"] and not game.panel.update(0.1, 0)


@pytest.mark.parametrize(("answer", "kept"), [("Cancel", 2), ("Replace", 5)])
def test_taking_control_asks_before_it_replaces_a_kept_game(launch, level_file, answer, kept):
    game = launch(level_file("E.S....#").parent)
    game.press("return right right")
    key = game.screen.key
    game.press("escape w home")
    game.screen.playback.seek(1)
    game.frames(2)
    game.press("tab")
    game.choose(answer)
    if answer == "Replace":
        game.press("right right right right left")
    game.press("escape")
    assert game.app.progress.games.get(key).moves == kept


def test_the_thread_follows_a_sliding_ball_out_and_back(launch, level_file):
    game = launch(level_file("S~~~a~~~~.E"))

    def is_thread(place):
        game.picture()
        point = tuple(map(round, game.screen.viewport.camera.point(place)))
        return game.app.window.get_surface().get_at(point) == pygame.Color(game.app.theme.thread)

    game.press("right")
    game.frames(12)
    assert scene(game).tether and is_thread((0, 1)) and not is_thread((0, 3.5))
    settle(game)
    game.press("right")
    game.frames(14)
    assert scene(game).tether and is_thread((0, 5)) and not is_thread((0, 9))
    settle(game)
    assert is_thread((0, 8))
    game.press("z")
    game.frames(13)
    assert scene(game).tether and is_thread((0, 5)) and not is_thread((0, 8))


@pytest.mark.parametrize("by", ["key", "click"])
@pytest.mark.usefixtures("no_ink")
def test_mud_slows_a_walk_but_no_tap(launch, level_file, by):
    def moves_in_a_second(ground):
        game = launch(level_file("S" + ground * 20 + "E"))
        game.down("right") if by == "key" else game.draw((0, 20))
        game.frames(60)
        game.up("right")
        return game, game.screen.walk.moves

    _, on_floor = moves_in_a_second(".")
    game, in_mud = moves_in_a_second("9")
    assert 2 <= in_mud <= on_floor / 3
    game.press("right right right")
    assert game.screen.walk.moves == in_mud + 3


def test_back_from_the_editors_route_the_player_is_told(launch, level_file):
    game = launch(level_file("S.E"))
    key = game.screen.key
    game.press("ctrl+e o")
    game.until(lambda: game.app.progress.games.get(key).assisted)
    game.press("escape")
    assert "no stars" in game.screen.message[0]


PUZZLES = [path for path in sorted((CASES / "puzzles").glob("*.txt")) if best(read_file(path).level) is not None]


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: path.stem)
@pytest.mark.usefixtures("no_ink")
def test_hints_lead_to_a_win_at_par_that_has_no_stars(launch, path):
    game = launch(path)
    screen, keys = game.screen, {**MOVE_KEYS, WAIT: "shift+space"}
    for _move in range(100):
        if not screen.walk.won:
            game.press("h")
            game.until(lambda: screen.hint is not None)
            game.press(keys[screen.hint])
    assert screen.walk.won and screen.walk.cost == pytest.approx(best(screen.source.level, "weight"), abs=0.01)
    assert game.app.progress.is_finished(screen.key) and not game.app.progress.record(screen.key)


def test_a_step_back_along_a_tight_thread_is_an_undo(launch, level_file):
    game = launch(level_file("; thread: tight", "S~~.", "...E"))
    game.press("right left")
    assert (game.screen.walk.moves, game.screen.walk.can_redo) == (0, True)
    game.press("y")
    game.draw((0, 0))
    assert game.screen.walk.moves == 0


def test_the_first_frame_of_a_new_level_takes_no_lock(level_file, home):
    code = (
        "import sys; from game.cli import main; from game.screens.shell.app import App\n"
        "def run(app): app.frame(); print('filelock' in sys.modules); app.frame(); print('filelock' in sys.modules)\n"
        "App.run = run; main(sys.argv[1:])"
    )
    path = level_file("S.E")
    output = subprocess.check_output([sys.executable, "-c", code, "play", path], cwd=ROOT, text=True)
    assert output.split()[-2:] == ["False", "True"] and Progress(home).last == str(path)
