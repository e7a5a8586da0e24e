from itertools import pairwise

import pygame
import pytest

from game.base.jobs import finish
from game.base.paths import LEVELS
from game.formats.level_files import level_files, short_name
from game.formats.reader import read_file
from game.maze.directions import RIGHT
from game.maze.rules import Rules
from game.play.progress import Progress, fingerprint
from game.runs.answer import best_route
from game.screens.picker.screen import PickerScreen
from tests.driver import MOVE_KEYS
from tests.support import CASES, best, sample

CAMPAIGN = level_files(LEVELS)


@pytest.mark.parametrize("path", sample(CAMPAIGN), ids=short_name)
@pytest.mark.usefixtures("no_ink")
def test_each_level_is_won_at_par_by_its_keys(launch, home, path):
    level, game = read_file(path).level, launch(path)
    assert level.title
    answer = finish(best_route(Rules(level)))
    if level.expects_no_route:
        assert best(level) is None and answer.route is None
        return
    assert answer.cost == pytest.approx(best(level, "weight"))
    game.press_quickly(" ".join(MOVE_KEYS[answer.rules.direction_to(*move)] for move in pairwise(answer.route)))
    game.until(lambda: game.panel and not game.app._tasks)
    assert game.title == f"{level.title} - solved in {answer.moves} moves - Clew"
    assert Progress(home).record(fingerprint(level)) == (answer.cost, answer.moves, 3)


def test_the_campaign_has_thirty_levels_with_names_of_their_own():
    assert len({short_name(path) for path in CAMPAIGN}) == len(CAMPAIGN) >= 30
    no_border = next(path for path in CAMPAIGN if short_name(path) == "no-border")
    assert read_file(no_border).level.tiles == read_file(CASES / "traces/no-border.txt").level.tiles


def test_no_tap_is_lost_within_one_frame(launch, level_file):
    game = launch(level_file("S.....", ".....E"))
    for key in ("right", "d", "right", "s", "a"):
        game.down(key)
        game.up(key)
    game.frames()
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((1, 2), 5)


def test_a_held_key_walks_until_focus_is_lost(launch, level_file):
    game = launch(level_file("S" + "." * 60 + "E"))
    game.down("right")
    game.frames(60)
    walked = game.screen.walk.moves
    assert 8 <= walked <= 12
    game.post(pygame.WINDOWFOCUSLOST)
    game.frames(30)
    assert game.screen.walk.moves == walked


def test_two_arrows_together_are_one_diagonal(launch, level_file):
    game = launch(level_file("; moves: 8", "S...", "....", "...E"))
    game.down("down")
    game.frames()
    game.down("right")
    game.up("down")
    game.frames()
    game.up("right")
    game.frames(30)
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((1, 1), 1)
    game.press("right up")
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((0, 2), 3)


def test_retracing_winds_the_thread_back_and_still_counts(launch, level_file):
    game = launch(level_file("S...E"))
    game.press("right right up left")
    walk = game.screen.walk
    assert (walk.moves, len(walk.thread.states)) == (3, 2)
    game.press("u")
    assert (walk.moves, len(walk.thread.states)) == (2, 3)
    game.press("u u u y")
    assert (walk.moves, walk.cell) == (1, (0, 1))
    game.press("r")
    assert game.screen.walk.moves == 0


def test_undo_puts_a_key_back(launch, level_file):
    game = launch(level_file("aSAE"))
    game.frames(5)
    before = game.picture(game.screen.viewport.camera.shown)
    game.press("left right right")
    assert game.screen.walk.cell == (0, 2)
    game.press("u u u right")
    game.frames(30)
    assert game.screen.walk.cell == (0, 1) and "locked" in game.screen.message[0]
    assert game.picture(game.screen.viewport.camera.shown) == before


def test_tab_hands_over_and_takes_back_and_sets_no_record(launch, level_file, home):
    game = launch(level_file("S" + "." * 12 + "E"))
    game.press("right right tab space")
    assert game.screen.run.plan.rules.cell(game.screen.run.plan.rules.start) == (0, 2)
    game.press("home right right")
    assert game.screen.run.search.rules.cell(game.screen.run.search.current) == (0, 1)
    game.press("tab")
    assert (game.screen.walk.cell, game.screen.walk.moves) == ((0, 1), 3)
    game.press("tab end tab")
    game.until(lambda: game.panel)
    assert "no record" in game.panel.form.text
    assert Progress(home).record(game.screen.key) is None


def test_a_hint_gives_the_next_move_or_says_there_is_none(launch, level_file):
    game = launch(level_file(".S.E"))
    game.press("h")
    game.until(lambda: game.screen.hint is not None)
    assert game.screen.hint == RIGHT and game.screen.walk.assisted
    game = launch(level_file("S.#E"))
    game.press("h")
    game.until(lambda: "no route" in game.screen.message[0])


def test_the_mouse_alone_walks_and_jumps(launch, level_file):
    game = launch(level_file("S..T#T.E"))
    for cell, moves in (((0, 3), 3), ((0, 5), 4), ((0, 7), 6)):
        game.draw(cell)
        game.until(lambda moves=moves: game.screen.walk.moves == moves)
    assert game.screen.walk.won


def test_the_win_panel_leads_on_and_the_picker_remembers(launch, level_file, tmp_path):
    level_file("; title: Two", "S..E", name="pack/2.txt")
    level_file("; title: Ten", "S...E", name="pack/10.txt")
    game = launch(tmp_path / "pack")
    game.press("return right right right")
    game.until(lambda: game.panel)
    game.press("return")
    assert game.title == "Ten - Clew"
    game.press("escape")
    assert isinstance(game.screen, PickerScreen) and game.screen.chosen == 1


def test_an_edited_level_loses_its_record(launch, level_file):
    path = level_file("S.E")
    game = launch(path)
    game.press("right right")
    game.until(lambda: game.panel)
    game.press("escape")
    assert game.app.progress.record(game.screen.key)
    level_file("S..E")
    game.until(lambda: game.screen.source.opened.level.cols == 4)
    assert game.app.progress.record(game.screen.key) is None


def test_a_broken_file_shows_its_error_and_the_last_good_level_stays(launch, level_file):
    game = launch(level_file("S..E"))
    game.press("right")
    level_file("S.x.E")
    game.until(lambda: game.screen.source.error)
    assert ":1:3: unknown tile 'x'" in game.screen.source.error and game.screen.walk.moves == 1
    level_file("S....E")
    game.until(lambda: not game.screen.source.error)
    assert game.screen.source.opened.level.cols == 6


def test_fog_hides_what_is_out_of_sight(launch, level_file):
    pictures = []
    for far in ("..#.E", "#.$E."):
        game = launch(level_file("; fog: 2", "S......." + far))
        pictures.append(game.picture(game.screen.viewport.camera.shown))
    assert pictures[0] == pictures[1]


def test_a_ghost_sets_off_with_the_player(launch, level_file):
    game = launch(level_file("S...E"))
    game.press("g down return")
    game.frames(60)
    assert game.screen.ghost.moves == 0
    game.press("right")
    game.until(lambda: game.screen.ghost.won)
    assert game.screen.ghost.moves == 4 and "first" in game.screen.message[0]


def test_a_dropped_file_opens_and_a_bad_one_is_a_panel(launch):
    game = launch()
    game.drop(CASES / "bad/typo.txt")
    assert "typo.txt:3:6" in game.panel.form.text
    game.press("return")
    game.drop(CASES / "forms/matrix.csv")
    assert game.title == "matrix - Clew" and "matrix" in game.app.notice


def test_the_picker_opens_a_typed_path_and_pasted_text(launch):
    game = launch()
    game.press("o")
    game.type(CASES / "forms/crlf.txt")
    game.press("return")
    assert game.title == "crlf - Clew"
    game.press("escape")
    pygame.scrap.put_text("```\r\n+-+-+\r\n|S E|\r\n+-+-+\r\n```")
    game.press("ctrl+v right right")
    assert game.screen.walk.won


def test_a_map_gets_its_ends_from_clicks(launch, level_file):
    game = launch(level_file("type octile", "height 2", "width 3", "map", "S.@", "..G", name="arena.map"))
    for cell in ((0, 2), (0, 0), (1, 2)):
        game.draw(cell)
    level = game.screen.source.opened.level
    assert (level.start, level.exits, level.moves) == ((0, 0), [(1, 2)], 8)


@pytest.mark.usefixtures("no_ink")
def test_endless_stages_follow_one_another(launch):
    game = launch()
    game.show_pack("Endless mazes")
    game.press("return")
    assert game.title == "Endless 1 - Clew"
    game.press("n")
    assert game.title == "Endless 2 - Clew"


def test_settings_apply_at_once_and_last(launch):
    game = launch()
    game.press("f2 right escape m")
    assert game.app.window.get_surface().get_at((1, 1)) == pygame.Color(game.app.theme.background)
    again = launch()
    assert (again.app.settings["theme"], again.app.settings["sound"]) == ("light", "off")
