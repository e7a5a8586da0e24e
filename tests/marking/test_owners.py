"""Never two people in a row, and never one person in two. Where the names leave doubt, the teacher is asked."""

import errno
import json
import os
import re
import sys
from pathlib import Path

import pytest

from game.base.errors import ClewError
from game.marking import file_tree, own_files
from game.marking.file_tree import FileTree
from game.marking.submissions import Finder
from tests.marking.class_layouts import Layout, Person, content, zipped
from tests.support import ROOT, posix_only, trials

RIGHT = (ROOT / "examples/solver.py").read_text()
UNCONFINED = ["--unconfined"] * (sys.platform != "linux")
SOMEBODY = Person(1, "", "", "", 0, "", 0)


@pytest.fixture
def find(tmp_path, monkeypatch):
    """Saves the files, and sorts out those that are named."""
    monkeypatch.chdir(tmp_path)

    def run(files, named="c", answers=()):
        if isinstance(files, str):
            files = {path: content(SOMEBODY, path) for path in files.split()}
        for path, data in files.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(data.encode() if isinstance(data, str) else data)
        return Finder(FileTree(str(tmp_path)), "programs", answers=answers).students(named.split())

    return run


def names(students):
    return " ".join(sorted(student.name for student in students))


def owners(student):
    texts = [Path(path).read_bytes() for each in student.submissions for path in each.files.values()]
    return sorted({int(seat) for text in texts for seat in re.findall(rb"^(?:#|//) owner (\d+)", text)})


def test_generated_classes_have_a_row_for_each_person_or_get_a_question(find):
    asked = []
    for seed in trials(300):
        layout, is_zipped = Layout(seed), seed % 3
        files = {f"{seed}/{path}": data for path, data in layout.files.items()}
        try:
            students = find({"c.zip": zipped(layout.files)}, "c.zip") if is_zipped else find(files, str(seed))
        except ClewError as question:
            assert "--students" in str(question) and layout.kind != "moodle", seed
            asked += [seed] * (not layout.resends)
        else:
            assert sorted(map(owners, students)) == [[seat + 1] for seat in range(layout.size)], seed
    assert len(asked) < 25


@pytest.mark.parametrize(
    ("files", "named", "expected"),
    [
        ("c/hw_3_2714_solver.py c/hw_3_2715_solver.py", "c", "hw_3_2714_solver hw_3_2715_solver"),
        ("c/计科_22_2714_张伟.py c/软件_22_2715_李明.py", "c", "计科_22_2714_张伟 软件_22_2715_李明"),
        ("c/mon/hw_2714.py c/mon/hw_2715.py c/bo.py", "c", "bo hw_2714 hw_2715"),
        ("c/ana/solver.py c/bo/part1/solver.py c/bo/part2/solver.py", "c", "ana bo"),
        ("c/ana/solver.py c/bo/part1/solver.py c/bo/part2/solver.py", "c/ana c/bo", "ana bo"),
        ("c/bo/part1/solver.py c/bo/part2/solver.py", "c/bo", "bo"),
        ("c/ana/solver.py c/ana/solver_old.py c/bo/solver.py", "c/ana/ c/bo/", "ana bo"),
        ("c/mon/solver.py c/mon/solver_ana.py c/mon/solver_bo.py", "c", "mon solver_ana solver_bo"),
        ("c/mon/ana.py c/mon/bo.py c/tue/ana.py c/tue/cy.py", "c", "ana ana bo cy"),
        ("c/bo/solver.py c/bo/maze_10_10_a.txt c/bo/big_20_21_b.txt c/ana.py", "c", "ana bo"),
        ("c/ana_1_101_dfs.py c/ana_1_102_bfs.py c/bo_2_103_solver.py", "c", "ana bo"),
        ("bo/src/app/Solver.java bo/src/model/Cell.java", "bo", "bo"),
    ],
)
def test_who_gets_a_row(find, files, named, expected):
    assert names(find(files, named)) == expected


@pytest.mark.parametrize(
    ("files", "outcomes"),
    [
        ("c/ana.py c/bo/theseus.py c/bo/minos.py", ["ana bo", "ana minos theseus"]),
        ("c/red/ana.py c/red/bo.py c/mon.py", ["mon red", "ana bo mon"]),
        ("c/ana.py c/ana_v2.py", ["ana ana_v2"]),
        ("c/ana/solver.py c/ana.py", ["ana ana"]),
        ("c/20270014.py c/20270014_张伟.py", ["20270014 20270014_张伟"]),
        ("c/计科_22_2714_张伟.py c/计科_22_2715_李明.py", ["计科", "计科_22_2714_张伟 计科_22_2715_李明"]),
        ("c/计科_22_2714_张伟.py c/软件_23_2715_李明.py", ["计科 软件", "计科_22_2714_张伟 软件_23_2715_李明"]),
    ],
)
def test_each_answer_that_a_question_offers_settles_it(find, files, outcomes):
    with pytest.raises(ClewError) as question:
        find(files)
    answers = re.findall(r'--students "?([^\s".]+(?:\.py\})?)', str(question.value))
    assert [names(find(files, answers=[answer])) for answer in answers] == outcomes


def test_one_account_in_two_downloads_is_refused(find):
    with pytest.raises(ClewError, match="Ana is in both"):
        find("c/first/Ana_1_assignsubmission_file/solver.py c/second/Ana_1_assignsubmission_file/solver.py")


def test_a_pattern_names_the_students_and_keeps_their_files_together(clew, find):
    helped = "import helper\n" + RIGHT
    files = {"c/cs_22_14_solver.py": helped, "c/cs_22_14_old.py": "x", "c/cs_22_15_solver.py": "", "c/helper.py": ""}
    find(files, answers=["c/cs_22_{}_*"])
    command = ["grade", "c", "--levels", "dead-end", "--json", *UNCONFINED]
    result = clew(*command, "--students", "c/cs_22_{}_*")
    assert {each["student"]: each["score"] for each in json.loads(result.out)["students"]} == {"14": 100, "15": 0}
    for words, cause in (([], "the same student?"), (["--students", "c"], "needs {}")):
        result = clew(*command, *words)
        assert (result.code, result.out) == (2, "") and cause in result.err
    with pytest.raises(ClewError, match="no submission has such a path"):
        find("d/ana.py", "d", ["class/{}"])


def test_a_java_file_that_is_named_gets_the_other_packages(find):
    (student,) = find("bo/src/app/Solver.java bo/src/model/Cell.java", os.path.join("bo", "src", "app", "Solver.java"))
    assert student.name == "bo"
    assert {Path(name).as_posix() for name in student.submissions[0].files} == {"app/Solver.java", "model/Cell.java"}


def test_the_original_names_are_kept(find):
    students = find("c/Ana_1_assignsubmission_file_/solver.py c/bo_LATE_2_103_solver-1.py c/cy.py")
    assert [(each.service, each.original_names) for each in students] == [
        ("moodle", ("Ana_1_assignsubmission_file_",)),
        ("canvas", ("bo_LATE_2_103_solver-1.py",)),
        (None, ()),
    ]


@pytest.mark.parametrize(
    "shape", ["s{0}.py", "mon/s{0}.py", "s{0}/solver.py", "s{0}_{0}_7{0}_solver.py", "S_{0}_assignsubmission_file/a.py"]
)
def test_the_work_grows_as_the_class_does(find, shape):
    def calls(size):
        files = {f"{size}/{shape.format(number)}": RIGHT for number in range(1, size + 1)}
        find(files, str(size))
        events = []
        sys.setprofile(lambda *_event: events.append(None))
        try:
            students = find({}, str(size))
        finally:
            sys.setprofile(None)
        assert len(students) == size
        return len(events)

    assert calls(150) < 6 * calls(30)


@pytest.mark.parametrize(
    "place",
    [pytest.param("folder", marks=posix_only("Windows limits a path to 260 characters")), "own zip", "class zip"],
)
def test_deep_files_are_read_and_past_the_limit_hold_up_only_their_owner(find, place):
    deep = "d/" * (110 if place == "folder" else 1500) + "solver.py"
    files = {"ana/" + "d/" * 60 + "solver.py": RIGHT, "cy/solver.py": RIGHT, f"cy/{deep}": RIGHT}
    files |= {"bo.zip": zipped({deep: RIGHT})} if place == "own zip" else {f"bo/{deep}": RIGHT}
    students = (
        find({f"c/{p}": t for p, t in files.items()}) if place == "folder" else find({"c.zip": zipped(files)}, "c.zip")
    )
    found = {each.name: (bool(each.submissions[0].main), "100 folders deep" in each.unread) for each in students}
    assert found == {"ana": (True, False), "bo": (False, True), "cy": (True, True)}


def test_a_folder_that_cannot_be_listed_is_not_taken_for_an_empty_one(find, monkeypatch):
    def scandir(path, real=os.scandir):
        if os.path.basename(path) == "bo":
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path)

    monkeypatch.setattr(os, "scandir", scandir)
    ana, bo = find("c/ana/solver.py c/bo/solver.py")
    assert not ana.unread and "bo" in bo.unread


def test_zips_that_use_up_the_room_never_cost_a_classmate_the_mark(find, monkeypatch):
    monkeypatch.setattr(file_tree, "MOST_UNPACKED", 100_000)
    monkeypatch.setattr(own_files, "MOST_UNPACKED", 30_000)
    large, right = zipped({"data.txt": "0" * 33_300}), zipped({"solver.py": RIGHT})
    ana, zoe = find({f"c/ana/hw{number}.zip": large for number in range(3)} | {"c/zoe.zip": right})
    assert "larger than the limit" in ana.submissions[0].fault and not zoe.submissions[0].fault
    with pytest.raises(ClewError, match=r"nothing was marked.*ana\.zip"):
        find({f"d/{name}.zip": large for name in ("ana", "bo", "cy")} | {"d/zoe.zip": right}, "d")


def test_a_full_disk_is_not_the_students_fault(find, monkeypatch):
    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(file_tree, "open", full, raising=False)
    with pytest.raises(ClewError, match="No space left"):
        find({"c/ana.py": RIGHT, "c/bo.zip": zipped({"solver.py": RIGHT})})
