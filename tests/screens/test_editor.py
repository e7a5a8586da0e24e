import errno
import os
from pathlib import Path

import pygame
import pytest

from game.formats.level_files import resolve
from game.formats.reader import read_file
from game.generate.puzzles import find_puzzle
from game.screens.editor.screen import EditorScreen

pytestmark = pytest.mark.usefixtures("no_ink")


def rows(game):
    level = game.screen.document.level
    return [level.row(row).decode() for row in range(level.rows)]


@pytest.fixture
def path(level_file):
    return level_file("; a note", "S....", ".....", "; between", ".....", "....E")


@pytest.fixture
def game(launch, path):
    return launch("edit", path)


def test_a_fast_drag_leaves_no_gaps_and_is_one_undo(game):
    before = rows(game)
    game.draw((0, 4), (3, 1))
    assert rows(game) == ["S..##", "..##.", ".##..", ".#..E"]
    game.press("ctrl+z")
    assert rows(game) == before and not game.screen.file.is_unsaved


def test_the_keyboard_alone_draws_shapes(game):
    game.press("r space down down right right space")
    assert rows(game) == ["S....", ".###.", ".#.#.", ".###E"]
    game.press("f 7 left up space p s left left space shift+a up space")
    assert rows(game) == [".....", "A###.", "S#7#.", ".###E"]


def test_move_copy_paste_and_turn(game):
    game.draw((1, 1), (1, 2))
    game.press("m")
    game.draw((1, 1), (2, 2))
    game.draw((1, 1), (0, 3))
    assert rows(game) == ["S..##", ".....", ".....", "....E"]
    game.press("ctrl+c ctrl+v ctrl+r")
    game.draw((2, 0))
    assert rows(game) == ["S..##", ".....", ".#...", ".#..E"]
    assert pygame.scrap.get_text() == "##\n..\n"
    game.press("escape ctrl+h")
    assert rows(game) == ["##..S", ".....", "...#.", "E..#."]


def test_every_change_is_undone_and_redone(game):
    seen = [game.screen.document.level]
    for keys in ("ctrl+up", "ctrl+shift+right", "ctrl+r", "ctrl+j", "ctrl+i t return", "space"):
        game.press(keys)
        seen.append(game.screen.document.level)
    assert all(seen.count(level) == 1 for level in seen) and seen[-1].title == "t"
    for keys, levels in (("ctrl+z", seen[-2::-1]), ("ctrl+y", seen[1:])):
        for level in levels:
            game.press(keys)
            assert game.screen.document.level == level and game.screen.document.tiles == level.tiles


def test_a_pasted_maze_is_playable_at_once_and_the_edits_survive_a_win(game):
    editor = game.screen
    pygame.scrap.put_text("\xa0\xa0*****\r\n\xa0\xa0*S E*\r\n\xa0\xa0*****\r\n")
    game.press("ctrl+v tab right right")
    game.until(lambda: game.panel)
    game.choose("Back to the editor")
    assert game.screen is editor and rows(game) == ["#####", "#S.E#", "#####"]
    game.press("f6 end e ctrl+z")
    assert game.screen is editor and len(rows(game)) == 4


def test_it_says_why_there_is_no_route(game):
    game.draw((0, 2), (3, 2))
    game.until(lambda: game.screen.inspector.findings(game.screen.document.level))
    assert (
        game.screen.inspector.findings(game.screen.document.level).text
        == "No route: removing 1 wall would reach an exit."
    )


def test_an_unfinished_level_is_saved_with_its_comments_and_opens_again(game, launch, path):
    game.draw((3, 4), button=3)
    game.press("ctrl+s")
    assert path.read_text() == "; a note\n; format: clew\nS....\n.....\n; between\n.....\n.....\n"
    assert rows(launch("edit", path)) == rows(game)


def test_closing_asks_first(game, path):
    game.press("space")
    game.post(pygame.QUIT)
    game.frames()
    game.choose("Cancel")
    assert game.app.running and game.screen.file.is_unsaved
    game.press("tab ctrl+q")
    game.choose("Save")
    assert not game.app.running and ".#..." in path.read_text()


def test_work_is_offered_again_only_once_its_window_has_gone(game, launch, path):
    game.press("space")
    game.until(lambda: game.screen.file.draft.path.exists() and not game.screen.file.draft.is_writing)
    level = game.screen.document.level
    assert launch().panel is None
    game.screen.file.draft.release()  # as a kill would
    later = launch()
    later.choose("Open it")
    assert later.screen.document.level == level
    later.press("ctrl+s")
    assert read_file(path).level == level and launch().panel is None


def test_a_full_disk_leaves_the_file_and_the_edits(game, path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = path.read_bytes()
    game.press("space")
    monkeypatch.setattr(os, "fsync", full)
    game.press("ctrl+s")
    assert "No space" in game.panel.form.text and game.screen.file.is_unsaved
    assert path.read_bytes() == before and not list(path.parent.glob(".*.tmp"))


@pytest.mark.parametrize(
    ("text", "changed", "reason"), [("S.\n.E", True, "changed on disk"), ("0 1\n0 0", False, "another format")]
)
def test_it_asks_before_replacing(launch, level_file, text, changed, reason):
    path = level_file(text)
    game = launch("edit", path)
    if changed:
        level_file("S..E")
    before = path.read_text()
    game.press("ctrl+up ctrl+s")
    assert reason in game.panel.form.text and path.read_text() == before
    game.choose("Replace it")
    assert read_file(path).level.rows == 3


def test_a_bundled_level_is_saved_among_the_users_own(launch, home):
    bundled = Path(resolve("dead-end"))
    before = bundled.read_bytes()
    game = launch("dead-end")
    game.press("ctrl+e space ctrl+s return escape escape")
    assert bundled.read_bytes() == before
    assert next(pack.sources for pack in game.screen.packs if pack.name == "My levels") == [
        str(home / "levels/dead-end.txt")
    ]


def test_a_generator_is_watched_and_undone(game):
    before = rows(game)
    game.press("ctrl+g down")
    game.type(15)
    game.press("return")
    game.frames(10)
    assert game.screen.carving and rows(game) == before
    game.until(lambda: not game.screen.carving)
    assert len(rows(game)) == 15 and "--size 15x5" in game.screen.document.level.settings["generated"]
    game.press("ctrl+z")
    assert rows(game) == before


def test_a_puzzle_is_generated_with_its_rule_and_a_maze_after_it_is_loose(game):
    game.press("ctrl+g up up return left left down")
    game.type(7)
    game.press("return")
    game.until(lambda: not game.screen.carving)
    level = game.screen.document.level
    assert level.tiles == find_puzzle("thread", 7).tiles and level.has_tight_thread
    game.press("ctrl+g return")
    game.until(lambda: not game.screen.carving)
    assert not game.screen.document.level.has_tight_thread


def test_a_dropped_file_does_not_close_unsaved_work(game, level_file):
    first = game.screen
    game.press("space")
    game.drop(level_file("S.E", name="other.txt"))
    assert isinstance(game.screen, EditorScreen) and rows(game) == ["S.E"]
    game.press("escape")
    assert game.screen is first and first.file.is_unsaved
