import csv
import json

import pytest

import clew
from game.cli import main
from tests.support import CASES

PUZZLES = CASES / "puzzles"


def test_check_gives_the_share_of_traps(capsys):
    for case in csv.DictReader((PUZZLES / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        main(["check", str(PUZZLES / case["file"]), "--json"])
        assert f"{json.loads(capsys.readouterr().out)[0]['traps']:.2f}" == case["trap_share"], case
    main(["check", str(PUZZLES / "arrow-trap.txt")])
    assert "42%" in capsys.readouterr().out


def test_corners_are_cut_by_flag_and_by_keyword(tmp_path, capsys):
    path = tmp_path / "maze.txt"
    path.write_text("S#\n#E\n")
    assert [main(["solve", str(path), "--moves", "8", *flags]) for flags in ([], ["--corners", "cut"])] == [1, 0]
    assert clew.solve(clew.load(path, moves=8, corners="cut")).path == [(0, 0), (1, 1)]
    with pytest.raises(clew.ClewError):
        clew.load(path, corners="round")


@pytest.mark.parametrize("rule", ["tight", "solid"])
def test_a_matrix_cannot_hold_a_rule_for_the_thread(tmp_path, capsys, rule):
    path = tmp_path / "maze.txt"
    path.write_text(f"; thread: {rule}\nS.#\n#.E\n")
    assert main(["convert", str(path), "--to", "matrix"]) == 2
    assert f"{rule} thread" in capsys.readouterr().err


def test_the_picture_shows_a_whole_slide(tmp_path, capsys):
    path = tmp_path / "maze.txt"
    path.write_text("S~~E\n#~##\n")
    assert main(["solve", str(path)]) == 0
    assert capsys.readouterr().out.startswith("S**E\n#~##\n\n(0, 0) (0, 3)\n")
