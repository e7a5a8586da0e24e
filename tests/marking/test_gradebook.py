import os
import zipfile
from pathlib import Path

import pytest

from game.worksheets.handout import load_handout
from tests.marking.services import (
    MOODLE,
    canvas_gradebook,
    canvas_grades,
    canvas_pages,
    load,
    moodle_grades,
    moodle_pages,
    moodle_worksheet,
    save,
)
from tests.support import CONFINED_IF_POSSIBLE

RIGHT = (Path(__file__).parents[2] / "examples/solver.py").read_text()
# Of LEVELS, it passes only dead-end.
PARTLY = (
    RIGHT + "\nright = solve\ndef solve(maze, stack):\n    assert maze.start == (6, 1)\n    return right(maze, stack)"
)
LEVELS = ("--levels", "first-steps", "dead-end", "no-route", *CONFINED_IF_POSSIBLE)
UPLOAD = ("--gradebook", "book.csv", "--scores", "up.csv")
PEOPLE = {11: "Ana García", 12: "王伟", 13: "王伟", 14: "Bo Li"}
FROM_MOODLE = {
    "Ana García_11_assignsubmission_file/solver.py": RIGHT,
    "王伟_12_assignsubmission_file_/solver.py": PARTLY,
    "王伟_13_assignsubmission_file_notes.txt": "no program",
    "Eva Ruiz_99_assignsubmission_file/solver.py": RIGHT,
}
FROM_CANVAS = {
    "garciaana_LATE_11_701_linked_stack.py": RIGHT,
    "王伟_12_702_solver-1.py": PARTLY,
    "王伟_13_text.html": "<p>no program</p>",
    "ruizeva_99_704_solver.py": RIGHT,
}


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def download(files, path="class.zip"):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def without(rows, column):
    return [row[:column] + row[column + 1 :] for row in rows]


@pytest.mark.parametrize("language", MOODLE)
def test_moodle_reads_the_filled_worksheet_in_its_language(clew, language):
    sheet = moodle_worksheet(PEOPLE | {99: "Eva Ruiz"}, language, locked=[99])
    save("book.csv", sheet)
    result = clew("grade", download(FROM_MOODLE), *LEVELS, *UPLOAD)
    assert moodle_grades("up.csv", language) == {11: 10, 12: 3.33, 13: 0}
    assert without(load("up.csv"), 4) == without(sheet, 4)
    assert "Eva Ruiz has a grade that is locked" in result.err and "3 of 5 rows" in result.err


def test_moodle_gives_each_page_to_its_student(clew):
    save("book.csv", moodle_worksheet(PEOPLE))
    result = clew("grade", download(FROM_MOODLE), *LEVELS, *UPLOAD, "--feedback", "up.zip")
    assert result.code == 0 and "Eva Ruiz, with the id 99, is not in the gradebook" in result.err
    pages = moodle_pages("up.zip")
    assert set(pages) == {11, 12, 13, 99}
    assert "Ana García" in pages[11] and ">33.3%<" in pages[12] and ">0%<" in pages[13]


@pytest.mark.parametrize(("delimiter", "points", "third"), [(",", "1,000.00", 333.33), (";", "7,50", 2.5)])
def test_canvas_reads_both_files(clew, delimiter, points, third):
    sheet = canvas_gradebook(PEOPLE, points)
    save("book.csv", sheet, delimiter)
    result = clew("grade", download(FROM_CANVAS), *LEVELS, *UPLOAD, "--assignment", "mazes", "--feedback", "up.zip")
    assert canvas_grades("up.csv") == {11: round(third * 3, 1), 12: third, 13: 0}
    assert without(load("up.csv", delimiter), 6) == without(sheet, 6) and load("up.csv", delimiter)[:3] == sheet[:3]
    pages = canvas_pages("up.zip", {(11, 701), (12, 702), (99, 704)})
    assert set(pages) == {11, 12, 99} and ">Ana García<" in pages[11] and ">33.3%<" in pages[12]
    assert "ruizeva, with the id 99, is not" in result.err and "send them yourself: 王伟 (13).html" in result.err


def test_an_excuse_stays_and_a_replaced_grade_is_reported(clew):
    sheet = canvas_gradebook(PEOPLE)
    for row, grade in zip(sheet[3:], ["6.00", "EX", "N/A", "8.00"], strict=True):
        row[6] = grade
    save("book.csv", sheet)
    result = clew("grade", download(FROM_CANVAS), *LEVELS, *UPLOAD, "--assignment", "311")
    assert canvas_grades("up.csv") == {11: 10, 12: "EX", 13: "N/A", 14: 8}
    assert "garciaana (6.00 → 10.00)" in result.err and "is excused" in result.err and "has N/A" in result.err


@pytest.mark.parametrize(
    ("delimiter", "encoding", "flags"), [(";", "cp1252", ["--encoding", "cp1252"]), ("\t", "utf-16", [])]
)
def test_a_worksheet_that_excel_saved_again(clew, delimiter, encoding, flags):
    sheet = moodle_worksheet({11: "Ana García", 12: "Wei Wang"}, "es", maximum="20")
    save("book.csv", [["Grupo B"], [], *([*row, "", ""] for row in sheet), [""] * 9], delimiter, encoding)
    assert clew("grade", download(FROM_MOODLE), *LEVELS, *UPLOAD, *flags).code == 0
    assert moodle_grades("up.csv", "es", 20) == {11: 20, 12: 6.67}
    assert without(load("up.csv"), 4) == without(sheet, 4)


def test_other_columns_of_numbers_are_not_taken_for_the_grades(clew):
    sheet = moodle_worksheet(PEOPLE, "de", locked=[12])
    extra = [["Matrikel", "Gruppe", "Workflow"], *([f"2027{id}", "1", "Unbewertet"] for id in PEOPLE)]
    save("book.csv", [[*a[:2], b[0], *a[2:4], b[1], *a[4:6], b[2], *a[6:]] for a, b in zip(sheet, extra, strict=True)])
    clew("grade", download(FROM_MOODLE), *LEVELS, *UPLOAD)
    assert moodle_grades("up.csv", "de") == {11: 10, 13: 0}


def test_files_from_no_service_need_a_whole_name_or_an_id(clew):
    sheet = canvas_gradebook(PEOPLE | {15: "Ruiz, Eva", 16: "Ruiz Paz, Eva", 17: "Soto, Luis", 18: "Paz, Ivo"})
    sheet[7][3] = "eva"
    save("book.csv", sheet)
    names = ["garcia-ana", "王伟", "027013", "bo", "eva", "Luis Soto 027555", "Ivo Paz", "u18"]
    files = {f"{name}/solver.py": RIGHT for name in names}
    result = clew("grade", download(files), *LEVELS, *UPLOAD, "--assignment", "Mazes")
    assert canvas_grades("up.csv") == {11: 10, 13: 10}
    assert result.err.count("Not filled in") == 6


def test_every_member_gets_the_groups_grade_and_page(clew):
    groups = ["Grupo", "Equipo_A", "Equipo B", "Equipo_A", "Equipo C"]
    sheet = moodle_worksheet(PEOPLE, "es")
    save("book.csv", [[*row[:4], group, *row[4:]] for group, row in zip(groups, sheet, strict=True)])
    files = {"Equipo A_14_assignsubmission_file/a.py": RIGHT, "Equipo B_2_assignsubmission_file/b.py": PARTLY}
    clew("grade", download(files), *LEVELS, *UPLOAD, "--feedback", "up.zip")
    assert moodle_grades("up.csv", "es") == {11: 10, 12: 3.33, 13: 10}
    assert {id: "Equipo A" in page for id, page in moodle_pages("up.zip").items()} == {11: True, 12: False, 13: True}


def test_a_groups_number_is_not_taken_for_a_participants(clew):
    sheet = moodle_worksheet(PEOPLE)
    save("book.csv", [[*row[:4], "Team A" if place else "Ryhmä", *row[4:]] for place, row in enumerate(sheet)])
    files = FROM_MOODLE | {"Team A_14_assignsubmission_file/solver.py": RIGHT}
    result = clew("grade", download(files), *LEVELS, *UPLOAD, "--feedback", "up.zip")
    assert 14 not in moodle_grades("up.csv") and 14 not in moodle_pages("up.zip")
    assert "which the gradebook gives to Bo Li" in result.err


def test_typed_traces_go_back_too(clew):
    save("book.csv", moodle_worksheet(PEOPLE))
    clew("worksheet", "--roster", "book.csv", "--save", "mazes", "--seed", 1, "-o", "a.pdf")
    handout = load_handout("mazes")
    ana, _first, second, _bo = (clew("trace", handout.path(sheet)).out for sheet in handout.sheets)
    files = {
        "ana-garcia.txt": ana,
        "王伟_13_assignsubmission_file/a.txt": second,
        "王伟_12_assignsubmission_file/a.txt": ana,
    }
    result = clew("grade", download(files), "--sheets", "mazes", *UPLOAD, "--feedback", "up.zip")
    assert moodle_grades("up.csv") == {11: 10, 12: 0, 13: 10} and "Not filled in" not in result.err
    assert set(moodle_pages("up.zip")) == {11, 12, 13}


def _with(rows, line, column, cell):
    rows[line][column] = cell
    return rows


MAZES = ("--assignment", "Mazes")
BAD = {
    "graded on a scale": (moodle_worksheet(PEOPLE, "zh", "不及格\n及格"), ()),
    "on a scale": (moodle_worksheet(PEOPLE, "de", "nicht bestanden\nbestanden"), ()),
    "above 0 and the same": (moodle_worksheet(PEOPLE, maximum="0.00"), ()),
    "same in every row": (_with(moodle_worksheet(PEOPLE), 2, 5, "20.00"), ()),
    "locked or overridden": (moodle_worksheet(PEOPLE, locked=[11]), ()),
    "this assignment?": (moodle_worksheet({21: "Ana García"}), ()),
    "leave out --assignment": (moodle_worksheet(PEOPLE), MAZES),
    "also on line 2": (_with(moodle_worksheet(PEOPLE), 2, 0, "Participant 11"), ()),
    "more cells": ([*moodle_worksheet(PEOPLE), ["Participant 15", *"abcdefghi"]], ()),
    "no rows of a Moodle": ([["Name", "ID"], ["Ana García", "11"]], ()),
    'from "Lab 1 (310)", "Mazes (311)"\n': (canvas_gradebook(PEOPLE), ()),
    "choose the column": (canvas_gradebook(PEOPLE), ("--assignment", "Lab")),
    "points above 0": (canvas_gradebook(PEOPLE, "0.00"), MAZES),
    "has '1,000'": (canvas_gradebook(PEOPLE, "1,000"), MAZES),
    "not a Canvas ID": (_with(canvas_gradebook(PEOPLE), 4, 1, "1.2E+13"), MAZES),
    "is from Canvas": (canvas_gradebook(PEOPLE), MAZES),
    "reads that file": (moodle_worksheet(PEOPLE), ("--scores", "book.csv", "--force")),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_gradebook_is_refused_before_any_run(clew, tmp_path, cause):
    rows, flags = BAD[cause]
    save("book.csv", rows)
    telltale = f"open({str(tmp_path / 'ran')!r}, 'w')\ndef solve(maze, stack): pass"
    result = clew("grade", download({"Ana García_11_assignsubmission_file/s.py": telltale}), *LEVELS, *UPLOAD, *flags)
    assert result.code == 2 and cause in result.err
    assert sorted(os.listdir()) == ["book.csv", "class.zip"]


def test_the_scores_end_with_the_id(clew):
    rows = clew("grade", download(FROM_CANVAS), *LEVELS, "--scores", "-").out.lstrip("\ufeff").splitlines()
    assert rows[:2] == ["student,score,passed,levels,id", "garciaana,100,3,3,11"]


def test_force_removes_old_pages_and_nothing_else(clew):
    clew("grade", download({"ana.py": RIGHT, "bo.py": PARTLY}), *LEVELS, "--feedback", "pages")
    clew("export", "loop", "-o", "pages/lesson.html")
    Path("pages/index.html").write_text("<p>mine</p>")
    assert (
        clew("grade", download({"ana.py": RIGHT, "cy.py": RIGHT}), *LEVELS, "--feedback", "pages", "--force").code == 0
    )
    assert sorted(os.listdir("pages")) == ["ana.html", "cy.html", "index.html", "lesson.html"]


def test_a_zip_of_pages_is_no_submission_and_replaces_no_submission(clew):
    os.mkdir("class")
    Path("class/ana.py").write_text(RIGHT)
    download({"solver.py": RIGHT}, "class/bo.zip")
    for _again in range(2):
        assert clew("grade", "class", *LEVELS, "--feedback", "class/pages.zip", "--force").code == 0
        with zipfile.ZipFile("class/pages.zip") as archive:
            assert archive.namelist() == ["ana.html", "bo.html"]
    assert "more than Clew's pages" in clew("grade", "class", *LEVELS, "--feedback", "class/bo.zip", "--force").err
