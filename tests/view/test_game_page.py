"""What a web game's file holds: its art, its words and its levels. No browser is needed."""

import json
import random
import re
import zlib
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import pytest

from game.base.errors import ClewError
from game.base.jobs import finish
from game.edit.block import Box
from game.maze.directions import DELTAS
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.yarn import Yarn
from game.text import set_language
from game.view.board.near import content, stamps
from game.view.board.scene import Scene
from game.view.board.scenery import scenic
from game.view.export import game_tables
from game.view.export.game_art import GameArt
from game.view.export.game_page import GamePage
from game.view.export.game_words import game_words
from game.view.theme import load_theme

DARK = load_theme("dark")
MARKUP = "</title></script><script>window.ran=1</script><!-- '&amp; $data {name} 迷宫"
SMALL = Level.from_rows("S.E")


def unpacked(html):
    blocks = re.findall(r'<script id="([\w-]+)" type="application/octet-stream">([^<]*)', html)
    return {name: json.loads(zlib.decompress(b64decode(text))) for name, text in blocks}


def test_every_look_has_the_windows_art_in_the_windows_order():
    level = Level.from_rows("S$a.A$E", "#.~~3>#", "##...##", scenery="snow", fog=2)
    looks, art = finish(game_tables.level_tables("", level))["looks"], GameArt(DARK)
    drawn, sprites = finish(art.of_level(level, looks)), art.shared()["sprites"]
    assert len(looks) > 3
    for held, dormant in zip(looks, drawn["dormant"], strict=True):
        low, high = [*enumerate(drawn["terrain"])], []
        for index, (cell, kind) in enumerate(drawn["things"]):
            kind, face = drawn["kinds"][kind], index in dormant
            (low if kind["low"][face] else high).append((cell, kind["faces"][face]))
        page = sorted([each for each in low + high if each[1]], key=lambda each: each[0])
        scene = Scene(level, rules=Rules(level), held=held)
        window = stamps(scenic(DARK, level), scene, content(scene, Box(0, 0, level.rows, level.cols)))
        window.sort(key=lambda stamp: stamp[1:])
        for (cell, sprite), (expected, *place) in zip(page, window, strict=True):
            assert divmod(cell, level.cols) == tuple(place)
            assert expected.body in sprites[sprite][4]
    assert {each["coins"] for each in drawn["inventory"]} == {"0/2", "1/2", "2/2"}
    for *_box, markup in sprites:  # a browser draws nothing of an SVG picture that is not well formed
        ElementTree.fromstring(f"<svg>{markup}</svg>")


@pytest.mark.parametrize("moves", [4, 8])
def test_a_tangled_thread_has_a_sprite_for_every_pass(moves):
    art, yarn, rng, cell = GameArt(DARK), Yarn([(0, 0)]), random.Random(1), (0, 0)
    finish(art.of_level(SMALL.with_setting("moves", str(moves)), [0]))
    pieces = art.shared()["yarns"][0]["pieces"]
    for _step in range(300):
        down, right = rng.choice(DELTAS[:moves])
        yarn.push(cell := ((cell[0] + down) % 4, (cell[1] + right) % 4))  # going over the edge is a jump
        assert {",".join(map(str, each.piece)) for each in yarn.passes[-2:]} <= set(pieces)


def test_titles_and_hints_stay_text():
    level = SMALL.with_setting("title", MARKUP).with_setting("hint", MARKUP)
    html = finish(GamePage([(MARKUP, [("one", level)])], MARKUP, DARK).html())
    assert "<script>window.ran" not in html
    assert unescape(re.search("<title>(.*?)</title>", html)[1]) == f"{MARKUP} - Clew"
    [pack] = unpacked(html)["game"]["packs"]
    assert [pack["name"], pack["levels"][0]["title"], pack["levels"][0]["hint"]] == [MARKUP] * 3


def test_a_level_with_too_many_states_is_left_out_and_the_rest_are_numbered_without_it(monkeypatch):
    monkeypatch.setattr(game_tables, "MOST_STATES", 5)
    large = [("large", Level.from_rows("S" + "." * 99 + "E"))]
    page = GamePage([("A", large), ("B", [("small", SMALL)])], "", DARK)
    blocks = unpacked(finish(page.html()))
    [pack] = blocks["game"]["packs"]
    assert page.left_out == ["large"]
    assert [(each["index"], each["name"], each["par"]) for each in pack["levels"]] == [(0, "small", "2")]
    assert blocks["level-0"]["art"]["tiles"] == "S.E"
    with pytest.raises(ClewError, match="large"):
        finish(GamePage([("A", large)], "", DARK).html())


@pytest.mark.parametrize("code", ["es", "zh"])
def test_translated_words_keep_the_fields_that_the_script_fills_in(code):
    english = game_words()
    set_language(code)
    words = game_words()
    assert words["undo"] != english["undo"]
    assert all("{count}" in form for form in words["trapped"].values())
    for key in words:
        fields = [set(re.findall(r"{\w+}", str(each[key]))) for each in (english, words)]
        assert fields[0] == fields[1], key


def test_fog_remembers_walls():
    level = Level.from_rows("S#E", "...", fog=1)
    drawn = finish(GameArt(DARK).of_level(level, finish(game_tables.level_tables("", level))["looks"]))
    assert set(drawn["memory"][0]) == set("#.SE")
