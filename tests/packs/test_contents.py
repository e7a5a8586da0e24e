"""A zip has the levels, the details, and a README or licence. Clew names all else that lay in the folder."""

import zipfile
from pathlib import Path

import pytest

from game.formats.level_files import level_files
from game.formats.reader import read_bytes
from tests.support import ROOT

MAZE = "#####\n#S.E#\n#####\n"
SHARED = {
    "a.txt": "; title: One\n" + MAZE,
    "matrix.csv": "1,1,1\n0,0,0\n1,1,1\n",
    "titled.txt": "Cave one\n" + MAZE,
    "unfinished.txt": "#####\n#S..#\n#####\n",
    "README.zh-CN.md": "hello",
    "LICENSE-MIT": "free",
}
PRIVATE = {
    "scores.csv": "name,score\nAna,10\nLi,7\n",
    "numbers.csv": "101,10,9\n102,7,8\n103,9,9\n",
    "passed.csv": "1,0,1\n0,1,1\n1,1,0\n",
    "answers.docx": "PK\3\4\0\0",
    "notes.txt": "Ana copied.\nCall her parents.\n",
    "pin": "1234\n",
    "Solution.java": 'class A { String[] maze = {"#####",\n"#S.E#",\n"#####"}; }\n',
    "solution.py": "pass\n",
    "readme-answers.txt": "RRDD",
    "license-keys.csv": "1234",
    "README.md.bak": "old",
    "marks/README.md": "Li: 7",
}


@pytest.fixture(autouse=True)
def week(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("week/marks").mkdir(parents=True)
    for name, text in (SHARED | PRIVATE | {".hidden": MAZE, "Thumbs.db": ""}).items():
        Path("week", name).write_bytes(text.encode())


def packed(path):
    with zipfile.ZipFile(path) as archive:
        return {Path(name).name: archive.read(name).decode() for name in archive.namelist()[1:]}


def left_out(said):
    return sorted(said.partition("Left out: ")[2].splitlines()[0].split(", "))


def test_only_levels_and_papers_are_packed_and_the_rest_is_named(clew):
    for _again in range(2):  # the zip does not name itself
        result = clew("zip", "week", "-o", "week/week.zip", "--force")
        assert result.code == 0 and packed("week/week.zip") == SHARED
        assert "4 levels\nAlso packed: LICENSE-MIT, README.zh-CN.md\n" in result.err
        assert left_out(result.err) == sorted(PRIVATE)


def test_files_that_a_shell_lists_are_sifted_too(clew):
    result = clew("zip", *sorted(Path("week").glob("[!l]*.csv")), "-o", "week.zip")
    assert list(packed("week.zip")) == ["matrix.csv"]
    assert left_out(result.err) == ["week/numbers.csv", "week/passed.csv", "week/scores.csv"]


def test_a_zip_is_sifted_when_it_is_zipped_again(clew):
    with zipfile.ZipFile("old.zip", "w") as archive:
        for name in ("a.txt", "scores.csv"):
            archive.write(f"week/{name}")
    assert left_out(clew("zip", "old.zip", "-o", "new.zip").err) == ["scores.csv"]
    assert list(packed("new.zip")) == ["a.txt"]


def test_notes_around_a_maze_stay_at_home(clew):
    Path("week/plan.text").write_text(f"Do not share!\n\n{MAZE}\nAna copied from Li.\n")
    assert "without the text around the maze: plan.text" in clew("zip", "week", "-o", "week.zip").err
    assert packed("week.zip")["plan.txt"] == MAZE


def test_no_zip_is_made_of_no_levels(clew):
    result = clew("zip", "week/scores.csv", "-o", "week.zip")
    assert result.code == 2 and "nothing here is a level" in result.err and not Path("week.zip").exists()


@pytest.mark.parametrize("folder", ["levels", "tests/cases/forms"])
def test_no_real_level_is_lost(clew, folder):
    paths = [path for path in level_files(ROOT / folder) if path.endswith((".txt", ".csv"))]
    assert "Left out" not in clew("zip", *paths, "-o", "all.zip").err
    with zipfile.ZipFile("all.zip") as archive:
        levels = [read_bytes(archive.read(name), name).level for name in archive.namelist()[1:]]
    assert [level.tiles for level in levels] == [read_bytes(Path(path).read_bytes(), "").level.tiles for path in paths]


def test_the_window_packs_the_same_and_says_so(clew):
    from tests.driver import Driver

    game = Driver()
    game.drop(Path("week").absolute())
    game.press("s return return")
    game.until(lambda: Path("week.zip").exists() and game.panel)
    assert packed("week.zip") == SHARED and "Left out: " in game.panel.form.text
    assert "answers.docx" in game.panel.form.text and "4 more" in game.panel.form.text
    game.app.close()
