"""Zips as Clew writes them, as other programs do, and as they should never be."""

import json
import os
import random
import stat
import struct
import zipfile
import zlib
from pathlib import Path

import pytest

from game.base.errors import ClewError
from game.base.jobs import finish
from game.packs import editing, safe_zip
from game.packs.reading import details_of, pack_files
from game.packs.safe_zip import SafeZip
from game.packs.unzipping import install

LEVEL = "S.E\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make_zip(entries, method=zipfile.ZIP_DEFLATED):
    """A name in bytes is stored as it is, with no mark of its encoding."""
    raw = {name: f"@{index}".ljust(len(name), "@") for index, name in enumerate(entries) if isinstance(name, bytes)}
    with zipfile.ZipFile("pack.zip", "w", method) as archive:
        for name, text in entries.items():
            archive.writestr(raw.get(name, name), text)
    data = Path("pack.zip").read_bytes()
    for name, stand_in in raw.items():
        data = data.replace(stand_in.encode(), name)
    Path("pack.zip").write_bytes(data)
    return "pack.zip"


def patch_index(offset, form, value):
    """Change a field of the first entry in the zip's index."""
    data = bytearray(Path("pack.zip").read_bytes())
    struct.pack_into(form, data, data.index(b"PK\1\2") + offset, value)
    Path("pack.zip").write_bytes(data)


def checked(clew, path):
    return [(report["file"], report["par"]) for report in json.loads(clew("check", path, "--json").out)]


def installed(path="pack.zip"):
    return [(Path(each).name, Path(each).read_text()) for each in pack_files(finish(install(path, "packs")))]


@pytest.fixture
def caves():
    Path("caves/deep").mkdir(parents=True)
    for name, width in (("a.txt", 1), ("b.txt", 2), ("deep/A.txt", 3), ("README.md", 0), (".secret", 0), ("x.py", 0)):
        Path("caves", name).write_text(f"S{'.' * width}E\n")
    editing.describe("caves", "Cuevas 洞", "Ana", "Dark.")
    editing.reorder(editing.LevelInPack("caves", os.path.join("caves", "b.txt")), 0)
    return "caves"


def test_a_pack_keeps_its_order_and_details_through_a_zip(clew, caves):
    assert clew("zip", caves, "-o", "one.zip").code == clew("zip", "one.zip", "-o", "two.zip").code == 0
    assert Path("one.zip").read_bytes() == Path("two.zip").read_bytes()
    with zipfile.ZipFile("one.zip") as archive:
        names = ["clew-pack.json", "b.txt", "a.txt", "a-2.txt", "README.md"]
        assert archive.namelist() == [f"cuevas-洞/{name}" for name in names]
        archive.extractall("by-another-program")
    for copy in ("one.zip", "by-another-program/cuevas-洞", finish(install("one.zip", "packs")), caves):
        assert [par for _name, par in checked(clew, copy)] == [3, 2, 4]
        assert details_of(copy)[:3] == ("Cuevas 洞", "Ana", "Dark.")


def test_levels_are_zipped_in_the_order_given(clew, caves):
    assert clew("zip", "caves/b.txt", "dead-end", "caves/a.txt", "-o", "week.zip", "--author", "Li").code == 0
    assert details_of("week.zip") == ("week", "Li", "", ["b.txt", "02-dead-end.txt", "a.txt"])
    assert "no such file" in clew("zip", "caves/c.txt", "-o", "x.zip").err
    assert "pass over" in clew("zip", "caves/x.py", "-o", "x.zip").err
    assert "--force" in clew("zip", caves, "-o", "week.zip").err and not Path("x.zip").exists()


def test_a_zip_is_taken_wherever_a_folder_is_and_never_written_over(clew, caves):
    clew("zip", caves, "-o", "pack.zip")
    before = Path("pack.zip").read_bytes()
    assert "3 mazes" in clew("export", "pack.zip", "-o", "book.pdf").err
    assert clew("worksheet", "pack.zip", "-o", "sheets.pdf").code == 0
    assert "reads that file" in clew("zip", "pack.zip", "-o", "pack.zip", "--force").err
    assert Path("pack.zip").read_bytes() == before


def test_problems_name_the_level_within_the_zip(clew):
    result = clew("check", make_zip({"top/bad.txt": "#####\n#S.S#\n#.E.#\n#####\n"}))
    assert result.code == 1 and "\npack.zip/top/bad.txt:2:" in result.out


@pytest.mark.parametrize(
    ("names", "title", "levels"),
    [
        (["10.txt", "sub/1.txt", "2.txt"], "pack", ["2.txt", "10.txt", "1.txt"]),
        (["My/", "My/a.txt", "My/.DS_Store", "__MACOSX/My/._a.txt", "My/Thumbs.db"], "My", ["a.txt"]),
        (["./out/in/a.txt", "./out/in/b.txt", "./out/README.md"], "in", ["a.txt", "b.txt"]),
        (["My\\", "My\\a.txt", "My\\sub\\b.txt"], "My", ["a.txt", "b.txt"]),
        (["迷宫/第一.txt"], "迷宫", ["第一.txt"]),
        (["迷宫/第一.txt".encode()], "迷宫", ["第一.txt"]),
        (["迷宫/第一.txt".encode("gbk")], "迷宫", ["第一.txt"]),
        ([f"迷宫/{name}.txt".encode("gbk") for name in ("张玥", "李明")], "迷宫", ["张玥.txt", "李明.txt"]),
        (["Cañón/río.txt".encode("cp850")], "Cañón", ["río.txt"]),
        (["cafe\u0301.txt".encode(), "café.txt"], "pack", ["café.txt", "café-2.txt"]),
        (["a.txt", "A.TXT", "b:c.txt", "nul.txt", "z. "], "pack", ["a.txt", "a-2.txt", "b_c.txt", "_nul.txt", "z"]),
        (["a", "a/b.txt", "x.py.", "z" * 400 + ".txt"], "pack", ["a", "level-x.py.txt", "z" * 120 + ".txt", "b.txt"]),
    ],
)
def test_zips_as_people_make_them(clew, names, title, levels):
    make_zip(dict.fromkeys(names, LEVEL))
    assert installed() == [(name, LEVEL) for name in levels] and details_of("pack.zip").title == title
    assert len(checked(clew, "pack.zip")) == len(levels)


def test_a_link_is_left_out():
    with zipfile.ZipFile(make_zip({"a.txt": LEVEL}), "a") as archive:
        link = zipfile.ZipInfo("link.txt")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        archive.writestr(link, "../outside.txt")
    assert installed() == [("a.txt", LEVEL)]


def refused(clew, cause):
    result = clew("check", "pack.zip")
    assert result.code == 2 and cause in result.err and result.err.startswith("pack.zip")
    with pytest.raises(ClewError, match=cause):
        installed()
    assert [path.name for path in Path().rglob("*") if path.name != "packs"] == ["pack.zip"]


@pytest.mark.parametrize("name", ["../a.txt", "x/../../a.txt", "..\\a.txt", "/a.txt", "C:\\a.txt", "\\\\a\\b.txt"])
def test_an_entry_that_leads_outside(clew, name):
    make_zip({"fine.txt": LEVEL, name: LEVEL})
    refused(clew, "leads outside")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: patch_index(8, "<H", 1), "password"),
        (lambda: patch_index(10, "<H", 9), "compression"),
        (lambda: patch_index(16, "<I", 0), "damaged"),
        (lambda: patch_index(24, "<I", 4), "damaged"),  # it holds more than it declares
        (lambda: patch_index(24, "<I", 65 << 20), "64 MiB"),
        (lambda: os.truncate("pack.zip", 60), "damaged"),
        (lambda: Path("pack.zip").write_text("<html>"), "not a zip"),
        (lambda: make_zip({"README.md": "hello"}), "no level"),
        (lambda: make_zip({"a.txt": LEVEL, "clew-pack.json": "{"}), "details are damaged"),
        (lambda: make_zip(dict.fromkeys(map(str, range(10_001)), "")), "10,000 entries"),
    ],
)
def test_a_zip_that_is_refused(clew, spoil, cause):
    make_zip({"a.txt": LEVEL * 50})
    spoil()
    refused(clew, cause)


@pytest.mark.parametrize(("limit", "cause"), [("MOST_UNPACKED", "unpacked"), ("LONGEST_INDEX", "entries")])
def test_the_limits_on_sizes(clew, monkeypatch, limit, cause):
    make_zip({f"{number}.txt": LEVEL * 20 for number in range(9)})
    monkeypatch.setattr(safe_zip, limit, 300)
    refused(clew, cause)


def test_any_damage_gives_the_same_levels_or_a_message():
    whole, rng, outcomes = (
        Path(make_zip({"p/a.txt": LEVEL * 9, "p/é.txt": LEVEL})).read_bytes(),
        random.Random(0),
        set(),
    )
    for _ in range(400):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        Path("pack.zip").write_bytes(data)
        try:
            assert {text for _name, text in installed()} <= {LEVEL * 9, LEVEL}
            outcomes.add("opened")
        except ClewError:
            outcomes.add("refused")
    assert len(outcomes) == 2


def test_a_zip_is_unpacked_once_and_never_over_changes():
    first = finish(install(make_zip({"a.txt": LEVEL}), "packs"))
    assert finish(install("pack.zip", "packs")) == first
    Path(first, "a.txt").write_text("E.S\n")
    assert installed() == [("a.txt", LEVEL)] and Path(first, "a.txt").read_text() == "E.S\n"
    cancelled = install(make_zip({"b.txt": LEVEL}), "packs")
    next(cancelled)
    cancelled.close()
    assert sorted(os.listdir("packs")) == ["pack", "pack-2"]


def test_a_note_names_the_level_within_the_zip_and_a_zip_is_no_level(clew):
    assert clew("check", make_zip({"m.csv": "1,1,1\n0,0,0\n1,1,1\n"})).err.startswith("pack.zip/m.csv: ")
    assert "this is a zip" in clew("solve", "pack.zip").err


def names_in(archive):
    with SafeZip(archive) as opened:
        return [name for name, _entry in opened.visible_entries()]


CHINESE = ["张玥", "王喆", "李堃", "陈昞", "朱镕", "刘赟", "郑伟", "玥", "芝", "李明", "阿依·买买提", "作业（一）"]
WESTERN = ["Pérez", "José", "Álvaro", "Müller", "Ángel Núñez", "ÍÑIGO", "JoséÁlvarez", "Él", "1º año", "¿Qué", "Çelik"]


@pytest.mark.parametrize(
    ("people", "encoding"),
    [
        (CHINESE, "gbk"),
        (WESTERN, "cp850"),
        (CHINESE + WESTERN + ["Иван", "Νίκος", "שרה", "Nguyễn", "Łukasz", "5×5", "Ян"], "utf-8"),
    ],
)
@pytest.mark.parametrize("form", ["{}.txt", "{}_12_assignsubmission_file/solver.py", "{}_503_9004_hw.py"])
def test_names_keep_their_letters_alone_and_together(people, encoding, form):
    for some in (people, *([person] for person in people)):
        names = [form.format(person) for person in some]
        assert names_in(make_zip({name.encode(encoding): LEVEL for name in names})) == names


def test_one_broken_name_spoils_no_other():
    names = names_in(make_zip({"张玥.txt".encode("gbk"): "", "李明.txt".encode("gbk"): "", b"\xd5.txt": ""}))
    assert names[:2] == ["张玥.txt", "李明.txt"]


@pytest.mark.parametrize(("checked_name", "name"), [(b"____.txt", "Иван.txt"), (b"renamed", "____.txt")])
def test_a_name_that_the_zip_repeats_in_unicode(checked_name, name):
    entry, field = zipfile.ZipInfo("____.txt"), struct.pack("<BI", 1, zlib.crc32(checked_name)) + "Иван.txt".encode()
    entry.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile("pack.zip", "w") as archive:
        archive.writestr(entry, LEVEL)
    assert names_in("pack.zip") == [name]


def test_a_class_download_from_chinese_windows(tmp_path):
    from game.marking.downloads import read_label
    from game.marking.file_tree import FileTree

    people, tree = ["张玥", "李明", "陈昞"], FileTree(str(tmp_path))
    tree.open_zip(make_zip({f"{name}_7_assignsubmission_file/迷宫.py".encode("gbk"): "" for name in people}))
    folders = tree.entries("pack.zip").folders
    assert [read_label(os.path.basename(folder), True).student for folder in folders] == people


@pytest.mark.parametrize(("name", "encoding"), [("迷宮", "big5"), ("Лабиринт", "cp866"), ("迷宫", "gbk")])
def test_a_guessed_name_is_reported_unless_the_details_confirm_it(clew, name, encoding):
    files = {f"{name}.txt".encode(encoding): LEVEL, "a.txt": LEVEL}
    assert "these are a guess" in clew("check", make_zip(files)).err
    make_zip(files | {"clew-pack.json": json.dumps({"order": [f"{name}.txt", "a.txt"]})})
    assert "guess" not in clew("check", "pack.zip").err
    assert details_of("pack.zip").order == [f"{name}.txt", "a.txt"]


@pytest.mark.parametrize("name", ["José.txt", "José.txt".encode(), "迷宫.txt".encode()])
def test_a_name_in_utf8_is_no_guess(clew, name):
    make_zip({name: LEVEL})
    patch_index(5, "B", 3)  # made on Unix or macOS
    assert "guess" not in clew("check", "pack.zip").err


def test_a_students_name_is_confirmed_by_the_gradebook_or_the_teacher_or_else_called_a_guess(clew):
    def marked(*words):
        result = clew("grade", "pack.zip", "--levels", "dead-end", "--unconfined", "--json", *words)
        return json.loads(result.out)["students"][-1]["student"], "these are a guess" in result.err

    make_zip({"陳美玲/essay.pdf".encode("big5"): "", "bo/solver.py": ""})
    Path("book.csv").write_text("Student,ID,Section,Mazes (3)\nPoints Possible,,,10\n陳美玲,7,B,\n", encoding="utf-8")
    assert marked()[1]
    assert marked("--zip-encoding", "big5") == ("陳美玲", False)
    assert marked("--gradebook", "book.csv", "--scores", "upload.csv") == ("陳美玲", False)
