"""Making, arranging and sharing packs in the picker."""

import os
from pathlib import Path

import pygame
import pytest
from PIL import Image

from game.formats.reader import read_file
from game.packs.details import DETAILS_FILE
from game.packs.reading import details_of, pack_files
from game.play.campaign import worlds
from tests.packs.test_zips import make_zip

pytestmark = pytest.mark.usefixtures("no_ink")


@pytest.fixture
def pack(level_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, title in enumerate("ABCDE", 1):
        folder = level_file(f"; title: {title}", f"S{'.' * number}E", name=f"caves/{title.lower()}.txt").parent
    return folder


def titles(folder):
    return " ".join(read_file(path).level.title for path in pack_files(str(folder)))


def chosen(game):
    return read_file(game.screen.pack.sources[game.screen.chosen]).level.title


def card(game, index):
    return game.screen.grid.place(index, game.screen.scroll).center


def row(game, name):
    return game.screen.sidebar.place_of([pack.name for pack in game.screen.packs].index(name)).center


def drag_to_pack(game, index, name):
    """The user's packs come into view once the card is on its way."""
    game.post(pygame.MOUSEBUTTONDOWN, pos=card(game, index), button=1)
    game.post(pygame.MOUSEMOTION, pos=(100, 300))
    game.frames()
    game.post(pygame.MOUSEMOTION, pos=row(game, name))
    game.post(pygame.MOUSEBUTTONUP, pos=row(game, name), button=1)
    game.frames()


def fill_in(game, *texts):
    for index, text in enumerate(texts):
        game.press("tab" if index else "")
        game.type(text)
    game.press("return")


def test_keys_arrange_a_pack_and_undo_it_all(launch, pack, home, words):
    game = launch(pack)
    game.press("shift+right shift+down")
    assert (titles(pack), chosen(game)) == ("B C D E A", "A")
    game.press("home ctrl+d t")
    fill_in(game, "Zed")
    game.press("right delete")
    assert (titles(pack), chosen(game)) == ("B Zed D E A", "D")
    game.until(lambda: all(map(game.screen.cards.get, game.screen.visible)))
    assert [word for word in words(game) if word in ["A", "B", "C", "D", "E", "Zed"]][-5:] == titles(pack).split()
    game.press("x return")
    assert (titles(pack), titles(home / "levels")) == ("B Zed E A", "D")
    game.press("ctrl+z " * 6)
    assert (titles(pack), titles(home / "levels"), chosen(game)) == ("A B C D E", "", "A")


def test_the_mouse_arranges_a_pack(launch, pack, home):
    game = launch(pack)
    game.drag(card(game, 0), card(game, 1), card(game, 4))
    assert titles(pack) == "B C D E A" and len(game.app.screens) == 1
    game.drag(card(game, 1), game.screen.sidebar.rect.move(50, 20).topleft)
    game.drag(card(game, 1), row(game, "My levels"))
    assert (titles(pack), titles(home / "levels")) == ("B D E A", "C")
    game.drag(card(game, 2), button=3)
    game.choose("Duplicate")
    assert titles(pack) == "B D E E copy A"
    x, y = card(game, 0)
    game.drag((x, y), (x + 3, y))
    assert game.title == "B - Clew"


def test_a_drag_scrolls_at_the_edge_and_escape_drops_it(launch, pack):
    for number in range(30):
        (pack / f"z{number}.txt").write_text("S.E\n")
    game = launch(pack)
    game.post(pygame.MOUSEBUTTONDOWN, pos=card(game, 0), button=1)
    game.post(pygame.MOUSEMOTION, pos=(700, 560))
    game.until(lambda: game.screen.pack.sources[-1] in game.screen.visible)
    game.press("escape")
    game.post(pygame.MOUSEBUTTONUP, pos=(700, 560), button=1)
    game.frames()
    assert not (pack / DETAILS_FILE).exists() and len(game.app.screens) == 1


def test_a_bundled_level_is_copied_and_never_changed(launch, home):
    game = launch("the-stack")
    folder = game.screen.pack.folder
    before = sorted(os.listdir(folder))
    game.press("ctrl+d t delete shift+right x i f")
    game.drag(card(game, 0), card(game, 2))
    drag_to_pack(game, 1, "My levels")
    assert game.panel is None and sorted(os.listdir(folder)) == before and titles(home / "levels") == "A dead end"
    game.show_pack("Endless mazes")
    game.press("c return")
    game.until(lambda: titles(home / "levels") == "A dead end Endless 1")
    assert launch().screen.packs[-1].name == "My levels"


def test_records_and_games_follow_a_level(launch, pack):
    game = launch(pack)
    game.press("return right right")
    game.until(lambda: game.panel)
    game.choose("Levels")
    game.press("end return right right escape")
    for key, title in (("end", "Last"), ("home", "First")):
        game.press(f"{key} t")
        fill_in(game, title)
        game.press("x return")
    game.app.close()
    game = launch()
    assert (game.screen.pack.name, chosen(game)) == ("My levels", "Last")
    game.press("return")
    game.until(lambda: game.screen.walk.moves == 2)
    game.press("n")
    assert game.title == "First - Clew" and game.app.progress.record(game.screen.key).stars == 3


def test_a_pack_is_remembered_until_it_is_forgotten(launch, pack, tmp_path):
    launch(pack)
    assert launch(f"{pack}/../caves").screen.packs[-2].name == "My levels"
    pack.rename(tmp_path / "away")
    assert launch().screen.packs[-1].name == "My levels"
    (tmp_path / "away").rename(pack)
    game = launch()
    game.show_pack("caves")
    game.press("f return")
    assert game.screen.pack.name == launch().screen.packs[-1].name == "My levels" and titles(pack) == "A B C D E"


def test_a_deleted_level_outlives_the_window(launch, pack):
    launch(pack).press("delete")
    game = launch()
    game.press("shift+d delete x right return")
    assert titles(pack) == "B C D E A"


def test_a_saved_level_is_selected_and_comes_last(launch, pack, tmp_path):
    game = launch(pack)
    game.press("i return")
    for name in ("9.txt", "1.txt", tmp_path / "elsewhere.txt"):
        game.press("n ctrl+s")
        fill_in(game, name)
        game.press("escape")
        assert game.screen.pack.sources[game.screen.chosen] == str(pack / name)
    assert [Path(path).name for path in pack_files(str(pack))[-2:]] == ["9.txt", "1.txt"]
    assert launch().screen.packs[-1].name == "caves"


def test_a_pasted_maze_is_kept_in_a_new_pack_and_played_from_its_zip(launch, pack, home, monkeypatch, words):
    game = launch()
    pygame.scrap.put_text("1 1 1 1\n0 0 0 0\n1 1 1 1")
    game.press("ctrl+v")
    game.until(lambda: len(game.app.screens) == 2)
    assert "Keep in a pack…" in words(game)
    game.press("k")
    game.type("Hall")
    game.press("tab left return return")
    assert game.panel.form.error == "Type a title."
    fill_in(game, "Week 1", "Ana", "Easy ones.")
    assert "Keep in a pack…" not in words(game)
    game.press("escape")
    assert (game.screen.pack.name, chosen(game)) == ("Week 1", "Hall")
    for name in ("b.txt", "a.txt", "missing.txt"):
        game.post(pygame.DROPFILE, file=str(pack / name))
    game.frames()
    game.press("return")
    game.until(lambda: game.panel and "missing.txt" in game.panel.form.text)
    game.press("return s return return")
    game.until(lambda: Path("week-1.zip").exists())

    monkeypatch.setenv("CLEW_HOME", str(home.with_name("friend")))
    game = launch("week-1.zip")
    game.until(lambda: not game.panel)
    assert {"Week 1", "by Ana", "Easy ones."} <= set(words(game)) and titles(game.screen.pack.folder) == "Hall A B"
    game.press("return right right right")
    assert game.screen.walk.won
    game.drop("week-1.zip")
    game.until(lambda: not game.panel)
    assert [each.name for each in game.screen.packs[-2:]] == ["My levels", "Week 1"]


def test_the_window_says_which_names_in_a_zip_are_a_guess(launch, pack):
    game = launch(make_zip({"río.txt".encode("cp850"): "S.E"}))
    game.until(lambda: not game.panel)
    assert "these are a guess: río.txt" in game.app.notice


def test_damaged_details_are_shown_and_the_levels_still_play(launch, pack, words):
    (pack / DETAILS_FILE).write_text("{oops")
    game = launch(pack)
    assert any(word.startswith(f"{DETAILS_FILE}:1:2") for word in words(game))
    game.press("shift+right")
    assert "damaged" in game.panel.form.text and (pack / DETAILS_FILE).read_text() == "{oops"
    game.press("escape return")
    assert game.title == "A - Clew"


def test_a_level_that_another_program_removed(launch, pack):
    game = launch(pack)
    (pack / "a.txt").unlink()
    game.press("ctrl+d")
    assert "a.txt: no such file" in game.panel.form.text and len(game.screen.pack.sources) == 4


@pytest.mark.parametrize("key", ["p", "shift+p"])
def test_printing(launch, pack, home, key):
    game = launch(pack)
    game.press("i")
    fill_in(game, "Deep")
    game.press(f"{key} return")
    game.until(lambda: list(home.glob("prints/*.pdf")))
    assert [path.stem for path in home.glob("prints/*.pdf")] == ["a" if key == "p" else "deep"]
    assert details_of(str(pack)).title == "Deep"


def test_a_dropped_picture_is_kept_as_text(launch, pack):
    rows = ["#.#####", "#.#...#", "#.#.#.#", "#...#.#", "#####.#"]
    picture = Image.frombytes("L", (7, 5), bytes(255 * (char == ".") for char in "".join(rows)))
    picture.resize((70, 50), Image.Resampling.NEAREST).save("Scan.png")
    game = launch(pack)
    game.drop("Scan.png")
    game.until(lambda: len(game.app.screens) == 2)
    game.press("k return escape")
    assert (titles(pack), chosen(game)) == ("A B C D E Scan", "Scan")
    assert (pack / "scan.txt").read_text().splitlines()[1:] == ["#S#####", *rows[1:-1], "#####E#"]


def test_a_pack_is_shared_as_a_web_game_without_its_broken_level(launch, pack):
    (pack / "b.txt").write_text("; title: B\n#####\n#SSE#\n#####\n")
    game = launch(pack)
    game.press("s right return return")
    game.until(lambda: game.panel and "Saved 4 levels" in game.panel.form.text)
    assert "b.txt" in game.panel.form.text
    assert Path("caves.html").read_text(encoding="utf-8").count('<script id="level-') == 4


def test_a_world_is_shared_with_all_the_others(launch, pack, monkeypatch):
    others = [world._replace(folder=str(pack)) for world in worlds()[:2]]
    monkeypatch.setattr("game.screens.picker.sharing.worlds", lambda: others)
    game = launch()
    game.press("s left return return")
    game.until(Path("campaign.html").exists)
    assert Path("campaign.html").read_text(encoding="utf-8").count('<script id="level-') == 10
