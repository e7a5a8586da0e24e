import csv
import zipfile
from pathlib import Path

import pytest

from game.worksheets.handout import load_handout

MOODLE = (
    "Identifier,Full name\nParticipant 11,Ana García\nParticipant 12,伟 张\n"
    "Participant 13,伟 张\nParticipant 14,Bo Li\n",
    "{}_{}_assignsubmission_file/trace.txt",
    ["Ana García", "伟 张", "伟 张", "Eva Ruiz"],
)
CANVAS = (
    'Student,ID,SIS Login ID\nPoints Possible,,\n"García, Ana",11,ag\n张伟,12,zw1\n张伟,13,zw2\n"Li, Bo",14,bl\n',
    "{}_{}_70001_trace.txt",
    ["garciaana", "张伟", "张伟", "ruizeva"],
)


@pytest.mark.parametrize(("roster", "pattern", "names"), [MOODLE, CANVAS], ids=["moodle", "canvas"])
def test_each_trace_is_marked_against_its_own_maze(clew, tmp_path, monkeypatch, roster, pattern, names):
    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text(roster, "utf-8-sig")
    assert clew("worksheet", "--roster", "class.csv", "--save", "mazes", "--seed", 1, "-o", "a.pdf").code == 0
    handout = load_handout("mazes")
    traces = [clew("trace", handout.path(sheet)).out for sheet in handout.sheets]
    traces[1] = traces[0]  # copied from Ana. The last is Bo's, but from somebody who is not in the class
    with zipfile.ZipFile("traces.zip", "w") as download:
        for name, account, trace in zip(names, (11, 12, 13, 99), traces, strict=True):
            download.writestr(pattern.format(name, account), trace)
    result = clew("grade", "traces.zip", "--sheets", "mazes", "--scores", "scores.csv")
    rows = csv.DictReader(Path("scores.csv").read_text("utf-8-sig").splitlines())
    scores = {row["student"]: row["score"] for row in rows}
    assert [scores[sheet.label] for sheet in handout.sheets] == ["100", "0", "100", ""]
    assert f"{names[3]} is not marked" in result.err
