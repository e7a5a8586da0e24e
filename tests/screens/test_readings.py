"""The chooser, by every way in."""

import threading

import pygame
import pytest
from PIL import Image

from game.base.jobs import finish
from game.edit.saving import Draft, SaveTarget
from game.formats.reader import read_file, read_text
from game.maze.level import Level
from game.screens.choose_ends.screen import ChooseEndsScreen
from game.screens.core.opened_level import load
from game.screens.editor.screen import EditorScreen
from game.screens.play.screen import PlayScreen
from game.screens.readings.screen import ReadingsScreen
from game.screens.readings.words import caption_of
from game.screens.shell.app import App
from tests.driver import Driver
from tests.support import CASES
from tests.virtual_pad import VirtualPad

FIRST, SECOND = "#####\n#S.E#\n#####\n", "######\n#S..E#\n#....#\n######\n"
TWO = f"{FIRST}\n{SECOND}"


@pytest.fixture
def two(tmp_path):
    (tmp_path / "mazes").mkdir()
    (path := tmp_path / "mazes/two.txt").write_text(TWO)
    return path


def asked(path):
    game = Driver()
    game.drop(path)
    game.until(lambda: isinstance(game.screen, ReadingsScreen) and game.screen.previews.is_done)
    return game


def played(game):
    assert isinstance(game.screen, PlayScreen)
    return game.screen.source.level


def test_each_card_shows_its_own_maze_and_route(tmp_path):
    (path := tmp_path / "a.txt").write_text(TWO.replace("S.E", "S#E"))
    game = asked(path)
    previews = game.screen.previews.made
    assert [previews[at].verdict for at in (0, 1)] == ["No route", "Solved in 3 moves"]
    surface, thread = game.app.window.get_surface(), game.app.theme.thread
    insides = [surface.subsurface(place.inflate(-30, -30)) for place in game.screen.places]
    assert [pygame.mask.from_threshold(each, thread, (2, 2, 2)).count() > 200 for each in insides] == [False, True]


@pytest.mark.parametrize("device", ["keyboard", "mouse", "gamepad"])
def test_any_device_picks_one(two, device):
    game = asked(two)
    if device == "keyboard":
        game.press("right return")
    elif device == "mouse":
        game.drag(game.screen.places[1].center)
    else:
        pad = VirtualPad(game)
        pad.plug_in()
        game.frames()
        pad.press("right A")
        pad.pull_out()
    assert played(game).cols == 6


def test_captions_say_what_the_wall_is_in_plain_words():
    game = asked(CASES / "readings/one-is-open-rat.txt")
    assert "Walls are “0”. From (0,0) to (2,3). 3×4 cells." in map(caption_of, game.screen.readings)


def test_a_map_with_no_ends_goes_straight_to_the_clicks(tmp_path):
    (path := tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 3\nmap\n...\n")
    game = Driver()
    game.drop(path)
    assert isinstance(game.screen, ChooseEndsScreen)


def test_going_back_opens_nothing(two):
    game = asked(two)
    game.press("escape")
    assert len(game.app.screens) == 1


def test_many_readings_come_in_pages(tmp_path):
    (path := tmp_path / "a.txt").write_text(
        "\n".join(f"{'#' * (n + 4)}\n#S{'.' * n}E#\n{'#' * (n + 4)}\n" for n in range(9))
    )
    game = asked(path)
    assert game.screen.page == range(4)
    game.press("down down")
    assert game.screen.page == range(4, 8)
    game.post(pygame.MOUSEWHEEL, y=-1, precise_y=-1)
    game.frames(2)
    assert game.screen.page == range(8, 9)
    game.drag(game.screen.places[0].center)
    assert played(game).cols == 12


def test_the_choice_and_the_marked_ends_hold_when_the_file_changes(two):
    game = asked(two)
    game.press("right e escape")
    assert isinstance(game.screen, ReadingsScreen)
    game.press("e")
    game.draw((1, 2))
    game.press("u")
    game.draw((1, 4))
    game.draw((2, 1))
    assert (played(game).start, played(game).exits) == ((1, 4), [(2, 1)])
    two.write_text(TWO.replace("#....#", "#..#.#") + "\n")
    game.until(lambda: played(game).row(2) == b"#E.#.#")
    assert played(game).row(1) == b"#...S#" and not game.screen.source.error


def test_the_choice_is_not_carried_to_the_next_level(two):
    two.with_name("zz.txt").write_text(TWO)
    game = Driver()
    game.drop(two.parent)
    game.until(lambda: game.screen.cards.get(str(two)))
    card = game.screen.cards.get(str(two))
    assert card.picture and not card.is_broken and card.detail == "choose one of 2"
    game.press("return return right right")
    game.until(lambda: game.panel)
    game.press("return")
    assert isinstance(game.screen, ReadingsScreen) and game.screen.name == "zz.txt"


def test_a_paste_asks_in_the_picker_and_in_the_editor():
    game = Driver()
    pygame.scrap.put_text(TWO)
    for keys in ("ctrl+v", "escape n ctrl+v"):
        game.press(keys)
        game.until(lambda: isinstance(game.screen, ReadingsScreen))
        game.press("right return")
        assert (game.screen.document.level if "n " in keys else played(game)).cols == 6


def test_open_lists_pictures_and_programs_and_asks(two, monkeypatch):
    for name in ("a.png", "b.java"):
        two.with_name(name).touch()
    monkeypatch.chdir(two.parent)
    game = Driver()
    game.press("ctrl+o")
    game.type(two.parent)
    game.press("return")
    assert [name for _is_file, name in game.panel._entries] == ["..", "a.png", "b.java", "two.txt"]
    game.press("down down down down return")
    assert isinstance(game.screen, ReadingsScreen)


def test_a_drop_on_the_chooser_takes_its_place(two):
    two.with_name("one.txt").write_text(FIRST)
    game = asked(two)
    game.drop(two.with_name("one.txt"))
    assert played(game) and len(game.app.screens) == 2


@pytest.mark.parametrize("command", ["play", "watch", "race", "edit"])
def test_the_commands_ask_in_the_window(clew, two, monkeypatch, command):
    def run(app):
        game = Driver(app)
        game.press("right return")
        seen.append((type(game.screen).__name__, app.request.opened.level.cols))
        app.close()

    seen = []
    monkeypatch.setattr(App, "run", run)
    assert clew(command, two).code == 0
    assert seen == [("EditorScreen" if command == "edit" else f"{command.title()}Screen", 6)]


def editing(path, keys=""):
    game = Driver()
    game.press("n")
    game.drop(path)
    game.until(lambda: not game.panel)
    game.press(keys)
    assert isinstance(game.screen, EditorScreen) and game.screen.file.name == path.stem
    return game


@pytest.mark.parametrize("name", ["whole-source.c", "picture.png", "two.txt"])
def test_saving_leaves_a_program_a_picture_or_other_mazes_alone(tmp_path, name):
    before = TWO.encode() if name == "two.txt" else (CASES / "readings" / name).read_bytes()
    (path := tmp_path / name).write_bytes(before)
    game = editing(path, "return" * name.endswith(".txt"))
    game.press("ctrl+s return")
    (saved,) = set(tmp_path.glob("*.txt")) - {path}
    assert path.read_bytes() == before and read_file(saved).level.tiles == game.screen.document.level.tiles


def test_the_editor_asks_before_it_loses_replaced_bytes(tmp_path):
    before = "; title: 迷宫\nS..E\n".encode("gbk")
    (path := tmp_path / "a.txt").write_bytes(before)
    game = editing(path)
    game.press("ctrl+s")
    assert "could not read" in game.panel.form.text and path.read_bytes() == before
    game.choose("Replace it")
    game.press("ctrl+s")
    assert path.read_bytes() != before and not game.panel


def test_a_draft_remembers_that_bytes_were_replaced(home):
    draft = Draft.new(home)
    draft.keep(Level.from_rows("S.E"), SaveTarget(home / "a.txt", (1, 2, 3), lossy=True))
    draft.release()
    assert draft.load()[1].lossy


def test_a_matrix_that_needs_diagonals_is_shown_both_ways():
    game = asked(CASES / "readings/diagonal-only.txt")
    assert [game.screen.previews.made[at].verdict for at in (0, 1)] == ["No route", "Solved in 4 moves"]
    assert ["With diagonal moves." in caption_of(each) for each in game.screen.readings] == [False, True]
    game.press("right return")
    assert played(game).moves == 8 and played(game).cuts_corners


def test_a_picture_in_a_small_file_is_not_read_by_the_game_loop(tmp_path, monkeypatch):
    """A few kilobytes can hold millions of pixels."""
    readers = []

    def read(path, options):
        readers.append(threading.current_thread())
        return read_text("S.E", path, options)

    path = tmp_path / "maze.png"
    Image.new("1", (9, 9)).save(path)
    monkeypatch.setattr("game.screens.core.opened_level.read_file", read)
    finish(load(str(path)))
    assert readers and threading.main_thread() not in readers
