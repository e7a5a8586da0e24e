"""A new player's first level, the rules' badges, what counts as help, and the win card."""

import pygame
import pytest

from game.maze.level import Level
from game.play.badges import badges_of
from game.play.progress import Record
from game.screens.play.winning import WinCard
from game.text import _
from game.view.painter import Painter

ROUTE = "right " * 4 + "down " * 2 + "right " * 4 + "up " * 2
FORK = "#######", "#S...E#", "#.#####", "#.#####", "#######"


def win(game, keys):
    game.press_quickly(keys)
    game.until(lambda: isinstance(game.panel, WinCard))


def test_a_new_player_meets_a_dead_end_wins_watches_and_goes_on(launch, words):
    game = launch(welcome=True)
    play, said = game.screen, " ".join(words(game))
    assert "your thread is a stack" in said
    assert "arrow keys" in said
    game.press_quickly("right " * 12)
    assert "dead end" in " ".join(words(game))
    game.press("left")
    assert "winds back" in " ".join(words(game))
    game.press("r")
    win(game, ROUTE)
    assert game.panel.form.buttons[0].label == "Watch the stack"
    game.press("return")
    game.until(lambda: game.screen.playback.step >= 1)
    for _frame in range(30):
        game.undrawn_frame()
    assert 2 <= game.screen.playback.step <= 5
    game.press("escape")
    game.until(lambda: game.panel)
    assert game.app.progress.record(play.key).stars == 3
    game.press("return")
    assert game.screen.source.opened.path == play.source.opened.following[0]


@pytest.mark.parametrize(
    ("row", "settings", "codes"),
    [
        ("S1.E", {}, ""),
        ("S~>!HTTaA$5ME", {}, "ice arrows gates portals keys coins costs minotaur"),
        ("S.E", {"thread": "tight", "fog": 2, "moves": 2}, "tight fog two-moves"),
        ("S.E", {"thread": "solid", "moves": 8, "corners": "cut"}, "solid eight-moves cut-corners"),
        ("S.E", {"corners": "cut"}, ""),
    ],
)
def test_each_rule_in_force_has_a_badge(row, settings, codes):
    assert [badge.code for badge in badges_of(Level.from_rows(row, **settings))] == codes.split()


def test_a_badge_explains_itself_by_key_hover_and_click(launch, level_file, words):
    game = launch(level_file("; fog: 3", "#######", "#S.$.E#", "#######"))

    def explained():
        said = " ".join(words(game))
        return [name for name, part in (("coins", "every coin"), ("fog", "cells near you")) if part in said]

    assert {"Coins", "Fog"} <= set(words(game))
    for keys, expected in (("", []), ("i", ["coins"]), ("i", ["fog"]), ("i", []), ("i escape", []), ("i right", [])):
        game.press(keys)
        assert explained() == expected
    fog = next(spot.rect.center for spot in reversed(game.app.hotspots) if spot.click)
    game.post(pygame.MOUSEMOTION, pos=fog)
    assert explained() == ["fog"]
    game.post(pygame.MOUSEMOTION, pos=(0, 0))
    assert explained() == []
    game.drag(fog)
    game.post(pygame.MOUSEMOTION, pos=(0, 0))
    assert explained() == ["fog"]


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_rule_is_shown_whole_and_leaves_the_board_in_view(launch, words, language):
    game = launch("--lang", language, "masterpiece")

    def board():
        return pygame.image.tobytes(game.app.window.get_surface().subsurface(game.screen.viewport.camera.rect), "RGB")

    uncovered = board()
    for badge in badges_of(game.screen.source.level):
        game.press("i")
        assert badge.sentence in " ".join(words(game))
        game.app.command("nothing")
        game.frames()
        assert board() == uncovered


@pytest.mark.parametrize("key", ["up", "h", "r"])
def test_an_open_rule_gives_way_to_a_message(launch, level_file, words, key):
    game = launch(level_file("#######", "#S.$.E#", "#######"))
    game.press(f"i {key}")
    assert "every coin" not in " ".join(words(game))


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_first_watch_shows_its_title_and_its_stack_in_the_smallest_window(launch, monkeypatch, language):
    game, places = launch("--lang", language, welcome=True), {}
    win(game, ROUTE)
    monkeypatch.setattr(Painter, "glyphs", lambda _painter, text, place, *_rest: places.update({text: place}))
    game.press("return")
    assert game.screen.source.opened.title in places
    notice = places[_("When you have seen enough, press Esc to go on.")]
    assert not notice.colliderect(game.app.layout.place("side_panel"))


def test_only_ctrl_e_opens_the_editor(launch, level_file):
    game = launch(level_file(*FORK))
    play = game.screen
    game.press("e")
    assert game.screen is play
    game.press("ctrl+e")
    assert type(game.screen).__name__ == "EditorScreen"


@pytest.mark.parametrize(
    ("keys", "is_help"), [("tab end escape", False), ("tab right right right tab", True), ("h", True)]
)
def test_watching_is_free_and_help_shows_at_once(launch, level_file, words, keys, is_help):
    game = launch(level_file(*FORK))
    game.press(keys)
    assert ("Helped: no stars" in words(game)) == is_help
    win(game, "up up right right right right")
    assert game.panel.form.stars == (0 if is_help else 3)


def test_the_header_the_card_and_the_stars_go_by_the_threads_length(launch, level_file, words):
    game = launch(level_file("; title: Fork", *FORK))
    game.press("down down up")
    shown = words(game)
    assert shown[shown.index("thread") - 1] == "1"
    assert "moves" not in shown
    win(game, "up right right right right")
    assert game.panel.form.text == "Your thread is 4 long. That is par."
    assert game.app.progress.record(game.screen.key) == Record(4, 8, 3)
    assert game.title == "Fork - solved in 8 moves - Clew"


def test_a_stored_record_keeps_its_stars(launch, level_file):
    game = launch(level_file("S.E", "...", "..."))
    game.app.progress.add_record(game.screen.key, Record(8, 8, 3))
    win(game, "down down right right up up")
    assert game.app.progress.record(game.screen.key) == Record(6, 6, 3)


def test_the_win_card_leaves_the_board_in_view_and_enter_works_after_esc(launch, level_file):
    game = launch(level_file("S.E", *["..."] * 12))
    play = game.screen
    win(game, "right right")
    card = max((spot.rect for spot in game.app.fresh_hotspots()), key=lambda rect: rect.w)
    assert not card.colliderect(play.viewport.camera.shown)
    game.press("escape")
    assert (game.screen, game.panel) == (play, None)
    game.press("return")
    assert game.screen is not play
