"""A student with several solutions gets a score only where it is no guess."""

import csv
import json
import os
import re
import shlex
import sys
import zipfile
from pathlib import Path

import pytest

from game.course.skeletons import skeleton
from game.marking.picking import meant_by_name, pick_flag
from tests.marking.class_layouts import zipped
from tests.support import ROOT

RIGHT = (ROOT / "examples/solver.py").read_text()
WRONG = "def solve(maze, stack):\n    stack.push(maze.start)\n    stack.pop()\n"
BROKEN = "def solve(maze, stack:\n"
FLAGS = ["--levels", "dead-end", "--unconfined", "--force"]


@pytest.fixture
def grade(clew, tmp_path, monkeypatch):
    """Marks a download from Moodle, in which each student's number is the length of their name."""
    monkeypatch.chdir(tmp_path)

    def run(students, *words, flags=FLAGS):
        files = {
            f"{student}_{len(student)}_assignsubmission_file/{name}": text
            for student, own in students.items()
            for name, text in own.items()
        }
        Path("c.zip").write_bytes(zipped(files))
        result = clew("grade", "c.zip", *flags, "--json", *words)
        result.scores = {each["student"]: each["score"] for each in json.loads(result.out)["students"]}
        return result

    return run


@pytest.mark.parametrize(
    ("names", "meant"),
    [
        ("solver.py dfs.py solver_slow.py more/solver.py", "solver.py"),
        ("dfs.py dfs_old.py", "dfs.py"),
        ("maze.py backup/solver.py", "maze.py"),
        ("迷宫.c 迷宫旧版.c", "迷宫.c"),
        ("hw3/solver.py hw3/solver_slow.py", "hw3/solver.py"),
        ("solver.py solver2.py v2/solver.py maze_final.py bfs.py", "solver.py solver2.py v2/solver.py maze_final.py"),
        ("part1/solver.py part2/solver.py", "part1/solver.py part2/solver.py"),
    ],
)
def test_what_the_names_say(names, meant):
    assert meant_by_name({name: os.path.normpath(name) for name in names.split()}) == meant.split()


def test_a_doubtful_score_is_in_no_output_and_the_others_are_marked(grade):
    students = {"Bo": {"dfs.py": RIGHT, "second.py": BROKEN}, "Ana": {"dfs.py": RIGHT, "again.py": RIGHT}}
    result = grade(students, "--scores", "scores.csv", "--feedback", "pages")
    assert (result.code, result.scores) == (1, {"Ana": 100, "Bo": None})
    assert Path("scores.csv").read_text().splitlines()[1:] == ["Ana,100,1,1,3", "Bo,,,1,2"]
    assert os.listdir("pages") == ["Ana.html"] and "1 of 2 students passed" in result.err
    rows = "".join(f"Participant {len(name)},{name},Submitted,4.00,10.00,Yes\n" for name in students)
    Path("book.csv").write_text("Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed\n" + rows)
    grade(students, "--gradebook", "book.csv", "--scores", "upload.csv", "--feedback", "pages.zip")
    assert [row[3] for row in csv.reader(Path("upload.csv").read_text().splitlines())] == ["Grade", "4.00", "10.00"]
    with zipfile.ZipFile("pages.zip") as pages:
        assert [name[:3] for name in pages.namelist()] == ["Ana"]


def test_each_answer_that_is_offered_gives_the_score_that_it_promised(grade, clew):
    students = {"Bo": {"solver.py": RIGHT, "solver ($2).py": WRONG}}
    offers = re.findall(r'(--pick ".*")  passes (\d) of 1', grade(students).err)
    assert sorted(passed for _flag, passed in offers) == ["0", "1"]
    for flag, passed in [*offers, ("--pick best", 1), ("--pick *.py --pick solver.py", 1)]:
        result = grade(students, *shlex.split(flag))
        assert (result.code, result.scores) == (0, {"Bo": 100 * int(passed)})
    result = clew("grade", "c.zip", *FLAGS, "--pick", "olver.py")
    assert result.code == 2 and "no solution has such a path" in result.err


def test_an_offered_flag_holds_nothing_that_a_shell_would_run():
    assert pick_flag('c/$(a)`b`".py') == '--pick "c/*(a)*b**.py"'


def test_an_untouched_starter_is_no_rival(grade):
    assert grade({"Bo": {"solver.py": skeleton("python"), "mine.py": RIGHT}}).scores == {"Bo": 100}


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
def test_helpers_tests_and_data_that_take_no_step_are_no_rivals(grade, clew):
    right = f"cat <<END\n{clew('trace', 'dead-end').out}END\n"
    students = {
        "Bo": {"walk.sh": "# source grid.sh\n" + right, "grid.sh": "", "test.sh": "", "settings.json": "{}"},
        "Ana": {"walk.sh": right, "second.sh": "("},
    }
    assert grade(students, "--run", "sh {}").scores == {"Bo": 100, "Ana": None}


def test_work_that_clew_cannot_unpack_is_not_given_zero(grade):
    with zipfile.ZipFile("hw.zip", "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr("solver.py", RIGHT)
    students = {"Bo": {"hw.rar": "Rar!"}, "Ana": {"hw.zip": Path("hw.zip").read_bytes()}, "Cyra": {"essay.pdf": ""}}
    result = grade(students)
    assert result.scores == {"Bo": None, "Ana": None, "Cyra": 0} and "hw.rar" in result.err


def test_a_note_beside_a_typed_trace_is_no_rival_but_a_second_trace_is(grade, clew):
    Path("class.csv").write_text("Name\nAna\nBo\n")
    clew("worksheet", "--roster", "class.csv", "--seed", 1, "--save", "mazes", "-o", "sheets.pdf")
    sheets = json.loads(Path("mazes/sheets.json").read_bytes())["sheets"]
    students = {sheet["name"]: {"trace.txt": clew("trace", f"mazes/{sheet['level']}").out} for sheet in sheets}
    students["Ana"]["note.txt"], students["Bo"]["second.txt"] = "Here it is.\nThank you, Ana", "push 0 0"
    assert grade(students, flags=["--sheets", "mazes"]).scores == {"Ana": 100, "Bo": None}


def test_a_trace_that_fits_nobody_leaves_the_unanswered_sheets_open(grade, clew):
    Path("class.csv").write_text("Name\nAna\nRobert\n")
    clew("worksheet", "--roster", "class.csv", "--seed", 1, "--save", "mazes", "-o", "sheets.pdf")
    students, flags = {"Ana": {"trace.txt": "push 0 0"}}, ["--sheets", "mazes"]
    assert grade(students, flags=flags).scores == {"Ana": 0, "Robert": 0}
    assert grade(students | {"Bo": {"trace.txt": "push 1 1"}}, flags=flags).scores == {"Ana": 0, "Robert": None}


def test_work_past_a_limit_is_not_given_zero(grade, monkeypatch):
    monkeypatch.setattr("game.packs.safe_zip.MOST_ENTRIES", 5)
    monkeypatch.setattr("game.marking.own_files.MOST_BYTES", 5000)
    project = zipped({"solver.py": RIGHT} | {f"venv/{number}.py": "" for number in range(5)})
    students = {"Bo": {"hw.zip": project}, "Ana": {"solver.py": RIGHT, "film.mp4": "0" * 5000}}
    assert grade(students).scores == {"Bo": None, "Ana": None}


@pytest.mark.usefixtures("grade")
def test_canvas_files_that_are_named_one_by_one(clew):
    files = {
        "ana_1_101_solver-1.py": WRONG.encode(),
        "ana_1_102_solver-2.py": RIGHT.encode(),
        "bo_2_103_report.pdf": b"",
        "bo_2_104_hw.zip": zipped({"solver.py": RIGHT}),
        "cy_LATE_3_105_solver.py": RIGHT.encode(),
    }
    for name, data in files.items():
        Path(name).write_bytes(data)
    assert clew("grade", *files, *FLAGS, "--scores", "-").out.count(",100,") == 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.usefixtures("grade")
def test_a_link_in_the_class_is_named_as_skipped(clew):
    os.mkdir("c")
    Path("c/ana.py").write_text(RIGHT)
    os.symlink("ana.py", "c/bo.py")
    assert "bo.py is skipped" in clew("grade", "c", *FLAGS).err
