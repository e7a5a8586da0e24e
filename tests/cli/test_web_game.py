"""clew export --play: what goes into the game, and what is refused."""

import base64
import json
import re
import zlib
from pathlib import Path

import pytest

from game.play.campaign import worlds


def contents(path="game.html"):
    packed = re.search(r'<script id="game"[^>]*>([^<]*)<', Path(path).read_text(encoding="utf-8"))[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def names():
    return [level["name"] for pack in contents()["packs"] for level in pack["levels"]]


@pytest.fixture
def export(clew, hand_in):
    return lambda *words, **options: clew("export", "--play", "-o", "game.html", *words, **options)


def test_a_bundled_level_is_in_the_language_that_was_asked_for(export):
    assert export("dead-end", "--lang", "es").code == 0
    assert names() == ["dead-end"] and "sin salida" in contents()["title"]


def test_a_matrix_is_read_with_its_flags(export):
    result = export("-", "--legend", "wall=1 floor=0", "--start", "0,0", "--exit", "1,2", stdin=b"0 0 1\n1 0 0\n")
    (level,) = contents()["packs"][0]["levels"]
    assert (result.code, level["rows"], level["cols"]) == (0, 2, 3)


def test_with_no_level_it_is_the_campaign(export, monkeypatch):
    short = [world._replace(paths=world.paths[:1]) for world in worlds()[:2]]
    monkeypatch.setattr("game.cli.web_game.worlds", lambda: short)
    assert export().code == 0
    assert [pack["name"] for pack in contents()["packs"]] == [world.name for world in short]


@pytest.mark.parametrize("source", ["caves", "caves.zip"])
def test_a_pack_keeps_its_order_and_each_level_has_its_own_name(clew, export, hand_in, source):
    for name in ("1-b.txt", "2-a.txt", "3-b.txt"):
        hand_in(f"caves/{name}", "S.E\n")
    clew("zip", "caves", "-o", "caves.zip")
    assert export(source).code == 0
    assert (contents()["title"], names()) == ("caves", ["b", "a", "b-2"])


def test_levels_that_cannot_be_played_are_named_and_left_out(export, hand_in, monkeypatch):
    monkeypatch.setattr("game.view.export.game_tables.MOST_STATES", 10)
    hand_in("caves/good.txt", "S.E\n")
    hand_in("caves/long.txt", f"S{'.' * 20}E\n")
    hand_in("caves/broken.txt", "; title: Two starts\n#####\n#SSE#\n#####\n")
    hand_in("caves/unsure.txt", "0 1 0\n1 0 1\n0 1 0\n")
    result = export("caves")
    assert (result.code, names()) == (1, ["good"])
    assert [re.search("broken|unsure|long", line)[0] for line in re.findall("left out: .*", result.err)] == [
        "broken",
        "unsure",
        "long",
    ]
    before = Path("game.html").read_bytes()
    for alone in ("long", "broken", "unsure"):
        result = export(f"caves/{alone}.txt", "--force")
        assert result.code == 2 and alone in result.err and Path("game.html").read_bytes() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("dead-end --solver bfs --no-panel", "leave out --no-panel, --solver"),
        ("dead-end --step 0", "leave out --step"),
        ("--program maze.c", "leave out --program"),
        ("--moves 8", "the campaign, so leave out --moves"),
        ("dead-end -o game.gif", "must end in .html"),
        ("dead-ned", "did you mean dead-end"),
    ],
)
def test_what_does_not_apply_is_refused(export, words, cause):
    result = export(*words.split())
    assert result.code == 2 and cause in result.err and not list(Path().glob("game.*"))


def test_a_file_is_replaced_only_with_force(export, hand_in):
    old = hand_in("game.html", "old")
    assert "--force" in export("dead-end").err and old.read_text() == "old"
    assert export("dead-end", "--force").code == 0 and names() == ["dead-end"]
