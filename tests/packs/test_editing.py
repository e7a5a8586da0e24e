"""Changes to packs, against a model of lists, under real kills, and on the names that other systems refuse."""

import json
import ntpath
import os
import random
import subprocess
import sys
import time
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

import pytest

from game.base.errors import ClewError
from game.formats.reader import read_file
from game.packs import editing
from game.packs.details import DETAILS_FILE
from game.packs.editing import LevelInPack
from game.packs.history import History
from game.packs.reading import details_of, pack_files
from game.play.campaign import worlds
from tests.support import ROOT, trials

TITLES = ["Cave", "cave", "CAVE", "con", "NUL.x", "com1", "a/b", "../up", "a:b?", "License plate", "readme", ".hid"]
TITLES += ["...", "迷宫" * 90, "café", "cafe\u0301", "end. ", "x.png", "v1.2", "back\\slash", "~"]
is_reserved = getattr(ntpath, "isreserved", lambda name: PureWindowsPath(name).is_reserved())


def make_pack(folder, widths):
    """A level is known by its width. Every third is a matrix, which cannot hold a title."""
    folder.mkdir()
    for width in widths:
        if width % 3:
            text = f"; title: Level {width}\n; a remark\nS{'.' * (width - 2)}E\n"
            (folder / f"{width}.txt").write_text(text, newline="\r\n" if width % 2 else "\n")
        else:
            rows = ["1" * width, "0" * width, "1" * width]
            (folder / f"{width}.csv").write_text("".join(",".join(row) + "\n" for row in rows))
    return str(folder)


def widths(pack):
    return [read_file(path).level.cols for path in pack_files(pack)]


def contents(pack):
    return [(path, Path(path).read_bytes()) for path in pack_files(pack)]


def place(pack, index):
    return LevelInPack(pack, pack_files(pack)[index])


def change_at_random(rng, history, model):
    """`model` has the widths of each pack, and is changed to match."""
    pack = rng.choice([pack for pack in model if model[pack]])
    other, mine = next(each for each in model if each != pack), model[pack]
    index, to = rng.randrange(len(mine)), rng.randrange(len(mine))
    level = place(pack, index)
    match rng.choice(["reorder", "rename", "rename", "move", "duplicate", "copy", "delete"]):
        case "reorder":
            history.reorder(level, to)
            mine.insert(to, mine.pop(index))
        case "rename":
            history.rename(level, rng.choice(TITLES))
        case "move":
            history.move(level, other)
            model[other].append(mine.pop(index))
        case "copy":
            history.copy(level.path, other)
            model[other].append(mine[index])
        case "delete" if len(mine) > 1:
            history.delete(level)
            del mine[index]
        case _:
            history.duplicate(level)
            mine.insert(index, mine[index])


@pytest.mark.parametrize("seed", trials(4))
def test_changes_follow_a_model_and_are_all_undone(tmp_path, seed):
    model = {make_pack(tmp_path / name, some): list(some) for name, some in (("a", range(4, 9)), ("b", range(9, 12)))}
    rng, history, states = random.Random(seed), History(str(tmp_path / "trash")), []
    for _ in range(40):
        states.append([contents(pack) for pack in model])
        change_at_random(rng, history, model)
        for pack in model:
            assert widths(pack) == model[pack]
            names = os.listdir(pack)
            assert len({normalize("NFC", name).lower() for name in names}) == len(names)
            assert not any(is_reserved(name) or set(name) & set('<>:"\\|?*') or name[-1] in ". " for name in names)
    while states:
        history.undo()
        assert [contents(pack) for pack in model] == states.pop()
    assert sorted(os.listdir(tmp_path)) == ["a", "b", "trash"] and not history.can_undo


@pytest.mark.parametrize("title", TITLES)
def test_any_title_gives_a_level_that_is_listed(tmp_path, title):
    pack = make_pack(tmp_path / "a", [4, 6])
    editing.rename(place(pack, 0), title)
    editing.rename(place(pack, 1), title)
    editing.add(read_file(pack_files(pack)[0]).level, pack)
    assert widths(pack) == [4, 6, 4] and read_file(pack_files(pack)[0]).level.title == title.strip()


def test_a_name_that_differs_only_in_case_is_taken(tmp_path):
    one, other = make_pack(tmp_path / "a", []), make_pack(tmp_path / "b", [])
    Path(one, "maze.txt").write_text("S.E\n")
    Path(other, "MAZE.TXT").write_text("S..E\n")
    assert Path(editing.move(place(one, 0), other).path).name == "maze-2.txt" and widths(other) == [4, 3]


def test_a_plain_folder_gets_no_details_until_it_needs_them(tmp_path):
    pack = make_pack(tmp_path / "a", [])
    for name in ("01-one", "02-two", "10-ten"):
        Path(pack, f"{name}.txt").write_text("S.E\n")
    editing.rename(place(pack, 1), "Zebra")
    editing.move(place(pack, 0), str(tmp_path / "b"))
    assert sorted(os.listdir(pack)) == ["02-zebra.txt", "10-ten.txt"]
    editing.reorder(place(pack, 1), 0)
    assert details_of(pack).order == ("10-ten.txt", "02-zebra.txt")


def test_undo_keeps_a_file_that_took_the_name_meanwhile(tmp_path):
    pack, history = make_pack(tmp_path / "a", [4, 5]), History(str(tmp_path / "trash"))
    history.delete(history.rename(place(pack, 0), "Cave"))
    Path(pack, "cave.txt").write_text("; title: New\nS.E\n")
    history.undo()
    history.undo()
    assert [read_file(path).level.title for path in pack_files(pack)] == ["Level 4", "Level 5", "New"]


def test_the_details_keep_what_an_author_added(tmp_path):
    pack = make_pack(tmp_path / "a", [4, 5, 7])
    Path(pack, DETAILS_FILE).write_text('{"licence": "mine", "order": ["gone.txt", "7.TXT"]}', "utf-8-sig")
    editing.describe(pack, "洞", "Ana", "")
    assert widths(pack) == [7, 4, 5] and details_of(pack).title == "洞"
    assert json.loads(Path(pack, DETAILS_FILE).read_bytes())["licence"] == "mine"


@pytest.mark.parametrize("text", ['{"title": "x",}', "[]", '{"order": "a"}', '{"title": 3}', '{"version": 2}'])
def test_details_that_cannot_be_understood_are_left_alone(tmp_path, text):
    one, other = make_pack(tmp_path / "a", [4]), make_pack(tmp_path / "b", [])
    Path(other, DETAILS_FILE).write_text(text)
    for change in (lambda: editing.describe(other, "t", "", ""), lambda: editing.move(place(one, 0), other)):
        with pytest.raises(ClewError, match=DETAILS_FILE):
            change()
    assert widths(one) == [4] and Path(other, DETAILS_FILE).read_text() == text


def test_a_bundled_level_can_only_be_copied(tmp_path, monkeypatch):
    first = worlds()[0].paths[0]  # before the folder is replaced, because the list of bundled levels is cached
    bundled = make_pack(tmp_path / "levels", [4, 5])
    monkeypatch.setattr("game.formats.level_files.LEVELS", bundled)
    history, own, level = History(str(tmp_path / "trash")), make_pack(tmp_path / "a", []), place(bundled, 0)
    for change, *arguments in (
        (history.delete, level),
        (history.duplicate, level),
        (history.rename, level, "x"),
        (history.reorder, level, 1),
        (history.copy, level.path, bundled),
        (editing.describe, bundled, "t", "", ""),
    ):
        with pytest.raises(ClewError, match="bundled"):
            change(*arguments)
    assert sorted(os.listdir(bundled)) == ["4.txt", "5.txt"]
    assert Path(history.copy(first, own).path).read_bytes() == Path(first).read_bytes()


@pytest.mark.parametrize("change", ["move", "rename", "delete"])
def test_a_stop_between_any_two_steps_keeps_the_level_in_its_place(tmp_path, monkeypatch, change):
    """Kills seldom fall in the short gaps, so this stops at each in turn."""
    for steps in range(99):
        folder = tmp_path / str(steps)
        folder.mkdir()
        pack, other, left = make_pack(folder / "a", [4, 5, 7]), str(folder / "b"), iter(range(steps))
        history, level = History(other), place(pack, 1)
        arguments = {"move": [other], "rename": ["0 first"], "delete": []}[change]
        with monkeypatch.context() as patch:
            for name in ("replace", "rename", "unlink"):
                real = getattr(os, name)
                patch.setattr(os, name, lambda *paths, real=real, left=left: (next(left), real(*paths)))
            try:
                getattr(history, change)(level, *arguments)
                break
            except (StopIteration, RuntimeError):
                pass
        assert widths(pack) == [4, 5, 7] or (change != "rename" and (widths(pack), widths(other)) == ([4, 7], [5]))
    assert 2 < steps < 98


SHUFFLER = """
import random, sys
from game.packs.reading import pack_files
from game.packs.editing import LevelInPack
from game.packs.history import History
seed, trash, *packs = sys.argv[1:]
rng, history = random.Random(seed), History(trash)
print(flush=True)
while True:
    level = rng.choice([LevelInPack(pack, path) for pack in packs for path in pack_files(pack)])
    history.reorder(level, rng.randrange(5))
    level = history.rename(level, rng.choice(["Cave", "cave", "Lake"]))
    history.delete(level)
    level = history.undo()
    history.move(level, next(pack for pack in packs if pack != level.pack))
"""


def test_a_kill_during_changes_loses_no_level(tmp_path):
    """CLEW_KILLS=200 makes it the long run. Each level is there only once before each kill."""
    rng, sizes, seen = random.Random(0), [5000, 5002, 5003, 6], set()
    for kill in range(int(os.environ.get("CLEW_KILLS", 8))):
        folder = tmp_path / str(kill)
        folder.mkdir()
        packs = [str(folder / "trash"), make_pack(folder / "a", sizes[:2]), make_pack(folder / "b", sizes[2:])]
        command = [sys.executable, "-c", SHUFFLER, str(kill), *packs]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as shuffler:
            assert shuffler.stdout.readline()
            time.sleep(rng.uniform(0.02, 0.15))
            assert shuffler.poll() is None
            shuffler.kill()
        found = [width for pack in packs for width in widths(pack)]
        assert set(found) == set(sizes) and len(found) <= len(sizes) + 1
        seen.add(tuple(found))
    assert len(seen) > 1


def everything_in(pack):
    return {path.name: path.read_bytes() for path in Path(pack).iterdir()}


ODD_FILES = [
    b"\xef\xbb\xbf; title: Old\r\n#####\r\n#S.E#\r\n#####",
    b";title:Old  \n    #####\n    #S.E#\n    #####\n\n\n",
    "; title: Old\n#####\n#S.E#\n#####\n".encode("utf-16"),
    b"#####\r\n#S.E#  \n#####\n",
    b"1,1,1\n0,0,0\n1,1,1\n",
]
ODD_NAMES = ["My Maze (1).TXT", "maze", " cafe\u0301 .txt", "x" * 130 + ".txt"]
ODD_NAMES += ["what?.txt", "con.txt", "a\\b.txt", "B.txt", "end. "] * (sys.platform == "linux")


@pytest.mark.parametrize("name", ODD_NAMES)
@pytest.mark.parametrize("details", [None, b'\xef\xbb\xbf{"title":"Mine"}'])
def test_an_undo_gives_back_every_byte_and_name(tmp_path, name, details):
    pack, other, history = make_pack(tmp_path / "a", []), make_pack(tmp_path / "b", []), History(str(tmp_path / "t"))
    level = LevelInPack(pack, os.path.join(pack, name))
    Path(pack, "b.txt").write_text("S.E\n")
    if details:
        Path(pack, DETAILS_FILE).write_bytes(details)
    for data in ODD_FILES:
        Path(level.path).write_bytes(data)
        before = everything_in(pack)
        history.delete(history.move(history.rename(history.rename(level, "Zebra"), "0 first"), other))
        while history.can_undo:
            history.undo()
        assert (everything_in(pack), everything_in(other)) == (before, {})


def test_undoing_a_rename_keeps_an_edit_made_since(tmp_path):
    pack, history = make_pack(tmp_path / "a", [4]), History(str(tmp_path / "trash"))
    Path(history.rename(place(pack, 0), "Cave").path).write_text("; title: Cave\nS....E\n", newline="\n")
    assert Path(history.undo().path).name == "4.txt"
    assert Path(pack, "4.txt").read_bytes() == b"; title: Level 4\nS....E\n"
