"""A class, from the download to the scores. The names follow Moodle's and Canvas's own source code."""

import csv
import html
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from unicodedata import normalize

import pytest

from game.course.starter import starter_files
from game.marking.file_tree import FileTree
from game.marking.student import told_apart
from game.marking.submissions import Finder
from tests.marking.class_layouts import zipped
from tests.support import ROOT

RIGHT = (ROOT / "examples/solver.py").read_text()
RIGHT_IN_C = (ROOT / "examples/solver.c").read_text()
WITH_HELPER = "import helper\nassert helper.READY\n" + RIGHT
HELPER = "READY = True\n"
LAZY = "def solve(maze, stack):\n    stack.push(maze.start)\n    stack.pop()\n"
UNCONFINED = ["--unconfined"] * (sys.platform != "linux")
needs_cc = pytest.mark.skipif(os.name != "posix" or not shutil.which("c++"), reason="no C++ compiler")


@pytest.fixture
def download(tmp_path, monkeypatch):
    """Saves files as a folder, or as a zip."""
    monkeypatch.chdir(tmp_path)

    def save(name, files):
        for path, data in ({"": zipped(files)} if name.endswith(".zip") else files).items():
            Path(name, path).parent.mkdir(parents=True, exist_ok=True)
            Path(name, path).write_bytes(data.encode() if isinstance(data, str) else data)
        return name

    return save


@pytest.fixture
def marked(clew):
    def run(*words, levels=("--levels", "dead-end")):
        result = clew("grade", *words, *levels, "--json", *UNCONFINED)
        assert result.code == 0, result.err
        return {each["student"]: each for each in json.loads(result.out)["students"]}

    return run


def scores(students):
    return {name: student["score"] for name, student in students.items()}


@pytest.mark.parametrize(("place", "joint"), [("class.zip", "/"), ("class", "_/"), ("class.zip", "_")])
def test_moodle(download, marked, place, joint):
    def own(student, name):
        return f"{student}_assignsubmission_file{joint}{name}"

    files = {
        own(normalize("NFD", "José Núñez_11"), "solver.py"): WITH_HELPER,
        own(normalize("NFD", "José Núñez_11"), "helper.py"): HELPER,
        own("王伟_12", "作业.zip"): zipped({"hw/迷宫.py": WITH_HELPER, "hw/helper.py": HELPER, "__MACOSX/._a.py": ""}),
        own("王伟_13", "solver.py"): WITH_HELPER,
        own("Cy_14", "essay.pdf"): "%PDF",
        own("Di_15", "work.zip"): "not a zip",
        own("Ed_16", "work.zip"): zipped({"../../solver.py": RIGHT}),
        "José Núñez_11_assignsubmission_onlinetext/onlinetext.html": "<p>Here it is</p>",
    }
    students = marked(download(place, files))
    assert scores(students) == {"José Núñez": 100, "王伟 (12)": 100, "王伟 (13)": 0, "Cy": 0, "Di": 0, "Ed": 0}
    for name, words in {"王伟 (13)": "'helper'", "Cy": "essay.pdf", "Di": "damaged", "Ed": "outside the zip"}.items():
        assert words in students[name]["runs"][0]["message"]


@pytest.mark.parametrize("place", ["submissions.zip", "submissions", "*"])
def test_canvas(download, marked, place):
    files = {
        "garcíaana_LATE_501_9001_solver-2.py": WITH_HELPER,
        "garcíaana_LATE_501_9002_helper-1.py": HELPER,
        "garcíaana_502_9003_solver.py": LAZY,
        "李明_503_9004_hw.zip": zipped({"solver.py": RIGHT}),
        "oneilbo_504_8000_solver.py": RIGHT,
        "oneilbo_504_9005_solver-1.py": LAZY,
        "anon_x7Qk2_9006_solver.py": RIGHT,
        "zed_505_text.html": "<p>Sorry</p>",
    }
    download(place.replace("*", "all"), files)
    students = marked(*(Path("all").iterdir() if place == "*" else [place]))
    right = dict.fromkeys(("garcíaana (501)", "李明", "anon_x7Qk2"), 100)
    assert scores(students) == right | dict.fromkeys(("garcíaana (502)", "oneilbo", "zed"), 0)
    assert [(each["id"], name) for name, each in students.items() if each["late"]] == [("501", "garcíaana (501)")]


@pytest.mark.parametrize(
    ("files", "named", "expected"),
    [
        ("c/ana/solver.py c/ana/solver_old.py c/ana/unused.txt c/bo.py", "c", "ana:solver.py bo:bo.py"),
        ("c/ana/dfs.py c/ana/bfs.py c/bo/src/main.py", "c", "ana:bfs.py,dfs.py bo:src/main.py"),
        ("c/mon/ana.py c/mon/bo.py c/tue/cy/solver.py c/tue/di/a.py", "c", "ana:ana.py bo:bo.py cy:solver.py di:a.py"),
        ("c/mon/ana.py c/mon/bo.py c/mon/solver.py", "c", "ana:ana.py bo:bo.py mon:solver.py"),
        ("c/ana/solver.py c/bo/solver.py", "c/ana/solver.py c/bo/solver.py", "ana:solver.py bo:solver.py"),
        ("c/ana/solver.py c/bo/solver.py", "c/ana c/bo", "ana:solver.py bo:solver.py"),
        ("c/lab_3_1_ana.py c/lab_3_2_bo.py", "c", "lab_3_1_ana:lab_3_1_ana.py lab_3_2_bo:lab_3_2_bo.py"),
        ("c/hw_a.py c/hw_bo.py c/solver.py", "c", "hw_a:hw_a.py hw_bo:hw_bo.py solver:solver.py"),
        ("c/x/submission_1/main.py c/x/submission_2/main.py", "c", "submission_1:main.py submission_2:main.py"),
        ("c/ana/solver.py c/ana/solver_roto.py c/ana/solver2.py", "c", "ana:solver2.py,solver.py"),
        ("c/solver.py c/old.py c/examples/solver.py", "c", "old:old.py solver:solver.py"),
        ("c/ana/hw_3_2027_solver.py c/bo.py", "c", "ana:hw_3_2027_solver.py bo:bo.py"),
        ("c/2027001.py c/2027002.py", "c", "2027001:2027001.py 2027002:2027002.py"),
        ("c/hw1/ana/solver.py c/hw1/bo/solver.py", "c", "ana:solver.py bo:solver.py"),
        ("c/mon/ana.py c/mon/bo.c", "c", "ana:ana.py bo:bo.c"),
        ("c/mon/ana.py c/mon/bo/solver.py", "c", "ana:ana.py bo:solver.py"),
        ("c/ana/theseus.py c/ana/theseus.c c/bo.py", "c", "ana:theseus.c,theseus.py bo:bo.py"),
        ("c/ana/theseus.py c/ana/sketch.c c/bo/theseus.py", "c/ana/theseus.py c/bo/theseus.py",
         "ana:theseus.py bo:theseus.py"),
    ],
)  # fmt: skip
def test_whose_each_file_is(download, tmp_path, files, named, expected):
    download(".", {name: RIGHT_IN_C if name.endswith(".c") else RIGHT for name in files.split()})
    students = told_apart(Finder(FileTree(str(tmp_path)), "programs").students(named.split()))
    found = [f"{each.name}:{','.join(one.main for one in each.submissions)}" for each in students]
    assert " ".join(found).replace(os.sep, "/") == expected


def test_a_zip_for_each_student_and_a_loose_helper(download, marked):
    files = {"ana.zip": zipped({"solver.py": RIGHT}), "bo.py": WITH_HELPER, "cy.py": LAZY, "helper.py": HELPER}
    assert scores(marked(download("class.zip", files))) == {"ana": 100, "bo": 100, "cy": 0}


def test_the_starters_finished_example_earns_nothing(download, marked):
    files = {
        f"{name}/my-solver/{path}": data for name in ("ana", "bo") for path, data in starter_files("python").items()
    }
    assert scores(marked(download("class", files | {"bo/my-solver/solver.py": RIGHT}))) == {"ana": 0, "bo": 100}
    assert scores(marked("class/ana/my-solver")) == {"my-solver": 0}


@needs_cc
def test_c_and_cpp_are_built_once_a_student(download, marked, monkeypatch, tmp_path):
    files = {
        "ana_1_101_solver-1.c": '#include "size.h"\n' + RIGHT_IN_C.replace("int rows = 0;", "int rows = none();"),
        "ana_1_102_size-1.h": "int none(void);",
        "ana_1_103_size.c": "/* no main() here */ int none(void) { return 0; }",
        "bo_2_104_hw.zip": zipped({"main.cpp": "namespace {}\n" + RIGHT_IN_C, "notes.cpp": "?", "a.exe": "MZ"}),
        "cy_3_105_solver.c": "int main(void) { lost++; }",
        "di_4_106_solver.c": "void textbook(int &top) {}\n" + RIGHT_IN_C,
    }
    students = marked(download("class.zip", files), levels=("--levels", "dead-end", "loop"))
    assert scores(students) == {"ana": 100, "bo": 100, "cy": 0, "di": 100}
    assert re.search(r"does not compile.*solver.c:1:18: error.*lost", students["cy"]["runs"][1]["message"])
    download(".", {"solver.c": RIGHT_IN_C, "counting": f'#!/bin/sh\necho "$@" >> {tmp_path}/count\nexec cc "$@"\n'})
    os.chmod("counting", 0o700)
    monkeypatch.setenv("CC", str(tmp_path / "counting"))
    (student,) = marked("solver.c", "--unconfined", levels=("--levels", "the-stack")).values()
    assert (student["passed"], student["levels"], Path("count").read_text().count("solver.c")) == (9, 9, 1)


def test_a_lesson_with_puzzle_rules_is_marked_only_by_name(clew, download):
    download(".", {"ana.py": RIGHT})
    result = clew("grade", "ana.py", "--levels", "the-stack", "--json", *UNCONFINED)
    assert json.loads(result.out)["left_out"] == ["free-the-cell"] and "free-the-cell is left out" in result.err
    result = clew("grade", "ana.py", "--levels", "the-stack", "free-the-cell", *UNCONFINED)
    assert "ana.py,free-the-cell,pass" in result.out and "left out" not in result.err


def test_scores_pages_and_the_exit_code(clew, download):
    name = "=1+1 <b>&"
    # It pops rightly in tiny mazes, and so keeps its mark for first-steps.
    crashes = RIGHT.replace("stack.pop()", "assert len(seen) < 13, '</iframe><script>SECRET'; stack.pop()")
    download(
        "class.zip", {f"{name}_1_assignsubmission_file/solver.py": crashes, "Bo_2_assignsubmission_file/b.py": RIGHT}
    )
    command = ["grade", "class.zip", "--levels", "first-steps", "dead-end", "no-route", *UNCONFINED]
    outputs = ["--scores", "scores.csv", "--feedback", "pages"]
    assert clew(*command, *outputs, "--strict").code == 1
    assert list(csv.reader(Path("scores.csv").read_text().splitlines())) == [
        ["student", "score", "passed", "levels", "id"],
        [f"'{name}", "33.3", "1", "3", "1"],
        ["Bo", "100", "3", "3", "2"],
    ]
    failing, right = (path.read_text(encoding="utf-8") for path in sorted(Path("pages").iterdir()))
    assert html.escape(name) in failing and "<script" not in failing and failing.count("</iframe>") == 1
    player = html.unescape(re.search('srcdoc="([^"]*)"', failing)[1])
    assert "dead-end · solver.py" in player and "b.py" not in failing
    assert "100%" in right and "SECRET" not in right and "<iframe" not in right
    assert clew(*command, *outputs).code == 2
    assert clew(*command, *outputs, "--force").code == 0
    assert clew(*command, "--expect", "queue", "--scores", "-").out.splitlines()[2] == "Bo,0,0,3,2"
    assert clew("grade", ROOT / "examples/solver.py", *command[2:], "--strict").code == 0


@pytest.mark.parametrize(
    "outputs",
    [
        "--scores class/ana/solver.py", "--scores a.csv -o a.csv", "--feedback class", "--feedback class/ana",
        "--feedback no/where", "--feedback class/ana/solver.py", "--json --scores -",
    ],
)  # fmt: skip
def test_bad_outputs_are_refused_before_any_run(clew, download, tmp_path, outputs):
    download("class", {"ana/solver.py": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    assert clew("grade", "class", "--levels", "loop", "--unconfined", "--force", *outputs.split()).code == 2
    assert os.listdir() == ["class"] and os.listdir("class/ana") == ["solver.py"]


@pytest.mark.parametrize("name", ["mistyped.zip", "mistyped", "damaged.zip"])
def test_a_bad_download_leaves_the_old_scores(clew, download, name):
    download(".", {"scores.csv": "old", "damaged.zip": "PK"})
    assert clew("grade", name, "--levels", "loop", "--scores", "scores.csv", "--force", *UNCONFINED).code == 2
    assert Path("scores.csv").read_text() == "old"


def test_typed_traces_are_marked_against_each_students_own_maze(clew, download, marked):
    download(".", {"class.csv": "Name\nAna García\n李明\nCy Fox\nDi Poe\n"})
    assert clew("worksheet", "--roster", "class.csv", "--seed", 1, "--save", "mazes", "-o", "sheets.pdf").code == 0
    sheets = json.loads(Path("mazes/sheets.json").read_bytes())["sheets"]
    traces = {sheet["name"]: clew("trace", f"mazes/{sheet['level']}").out for sheet in sheets}
    files = {
        "Ana García_1_assignsubmission_file/trace.txt": traces["Ana García"],
        "李明_2_assignsubmission_onlinetext/onlinetext.html": "<p>" + traces["李明"].replace("\n", "<br>") + "</p>",
        "Cy Fox_3_assignsubmission_file/trace.txt": traces["Ana García"],
    }
    students = marked(download("traces.zip", files), "--feedback", "pages", levels=("--sheets", "mazes"))
    assert scores(students) == {"Ana García": 100, "李明": 100, "Cy Fox": 0, "Di Poe": 0}
    assert "<iframe" in Path("pages/Cy Fox.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
@pytest.mark.parametrize(
    ("files", "points"), [({"solver.py": RIGHT}, [1]), ({"a.pdf": ""}, [0]), ({"one.py": RIGHT, "two.py": LAZY}, [])]
)
def test_the_gradescope_script_in_the_docs(download, tmp_path, files, points):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/teaching.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    download("submission", files)
    download(".", {"source/levels/a.txt": "S.E", "results/stdout": ""})
    script = script.replace('"/opt/clew/bin/clew"', f"{sys.executable!r}, {str(ROOT / 'main.py')!r}")
    subprocess.run([sys.executable, "-c", script], check=True)
    results = json.loads(Path("results/results.json").read_bytes())
    assert [test["score"] for test in results.get("tests", [])] == points and (points or results["score"] == 0)


@pytest.mark.parametrize(("is_finished", "code"), [(True, 0), (False, 1)])
def test_the_github_workflow_in_the_docs(clew, tmp_path, monkeypatch, is_finished, code):
    docs = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    clew("starter", str(tmp_path / "homework"))
    monkeypatch.chdir(tmp_path / "homework")
    if is_finished:
        Path("examples/solver.py").replace("solver.py")
    assert clew(*shlex.split(re.search("run: clew (.*)", docs)[1])).code == code
    (page,) = Path(re.search("path: (.*)", docs)[1]).iterdir()
    assert ("<iframe" in page.read_text(encoding="utf-8")) != is_finished
