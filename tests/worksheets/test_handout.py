import json
import re

import pytest

from game.base.jobs import finish
from game.judge.verify import verify
from game.solvers.registry import SOLVERS
from game.worksheets.handout import load_handout
from tests.support import sample
from tests.worksheets.test_worksheet import pages

ROSTER = "Name,ID\nAna García,20271\nBo Li,20272\nBo Li,20273\nEva Ruiz,20274\n"


@pytest.fixture
def hand_out(clew, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(roster, folder, *flags, encoding="utf-8"):
        (tmp_path / "r.csv").write_text(roster, encoding)
        result = clew("worksheet", "--roster", "r.csv", "--save", folder, "-o", "a.pdf", "--force", *flags)
        assert result.code == 0, result.err
        return {sheet.label: sheet.seed for sheet in load_handout(folder).sheets}

    return run


@pytest.mark.parametrize("solver", sample(SOLVERS))
def test_a_class_gets_different_mazes_of_one_difficulty(clew, hand_out, tmp_path, solver):
    hand_out(ROSTER, "m", "--solver", solver, "--seed", 1)
    levels = list((tmp_path / "m").glob("*.txt"))
    runs = [json.loads(clew("solve", level, "--solver", solver, "--json").out) for level in levels]
    ((_pushes, pops),) = {(run["pushes"], run["pops"]) for run in runs}
    assert pops >= 4 and len({level.read_text().partition("#")[2] for level in levels}) == 4


def test_no_two_sheets_share_a_trace_even_if_one_was_saved_earlier(clew, hand_out, tmp_path):
    flags = "--size", "7x7", "--solver", "textbook", "--seed", 1
    names = [f"Student {letter}" for letter in "ABCDEFGHIJ"]
    before = hand_out("\n".join(["Name", *names[:5]]), "m", *flags)
    assert before.items() < hand_out("\n".join(["Name", *names]), "m", *flags).items()
    traces = [clew("trace", level, "--solver", "textbook").out for level in (tmp_path / "m").glob("*.txt")]
    assert len({tuple(re.findall(r"^(?:push|pop).*", trace, re.MULTILINE)) for trace in traces}) == len(names)


def test_a_new_student_changes_nobody_elses_maze(hand_out):
    before = hand_out(ROSTER, "one", "--seed", 5)
    after = hand_out(ROSTER.replace("ID\n", "ID\nAbel,20270\nBo Li,20279\n"), "two", "--seed", 5)
    assert before.items() < after.items()
    assert not set(before.values()) & set(hand_out(ROSTER, "three", "--seed", 6).values())


def test_saved_sheets_outlast_corrections_and_other_flags(clew, hand_out):
    before = hand_out(ROSTER, "m")
    after = hand_out("Name,ID\nZoe,20279\nBo Li,20273\nBo Li,20272\nAna García López,20271\n", "m")
    before["Ana García López"] = before.pop("Ana García")
    assert before.items() < after.items()
    refused = clew("worksheet", "--roster", "r.csv", "--save", "m", "--solver", "bfs", "-o", "a.pdf", "--force")
    assert refused.code == 2 and "--solver dfs" in refused.err


def test_namesakes_who_are_given_ids_inherit_no_sheet_by_chance(hand_out):
    before = hand_out("Name\nBo Li\nBo Li\n", "m")
    after = hand_out("Name,ID\nBo Li,20273\nBo Li,20272\n", "m")
    assert before.items() < after.items() and len(set(after.values())) == 4


def test_the_printed_seed_gives_the_saved_maze(clew, hand_out, tmp_path):
    seeds = hand_out(ROSTER, "m", "--encoding", "cp1252", encoding="cp1252")
    name, seed = re.match(r"\s*(.*)\nSheet 1: maze (\d+)", pages("a.pdf")[0]).groups()
    assert seeds[name] == int(seed) and name == "Ana García"
    made = clew("generate", "--size", "9x11", "--loops", 0.15, "--seed", seed).out
    assert (tmp_path / f"m/ana-garcia-{seed}.txt").read_text() == made


def test_a_seed_on_a_released_sheet_gives_its_maze(clew, tmp_path):
    assert clew("worksheet", "--seed", 2031, "--save", tmp_path / "m", "-o", tmp_path / "a.pdf").code == 0
    rows = "#S..#.....# #.#.#.#.### #.#.#.....# #...#.###.# #.#...#.#.# #.#####.#.# #.....#..E#"
    assert (tmp_path / "m/sheet-1-2031.txt").read_text().splitlines()[-8:-1] == rows.split()


@pytest.mark.parametrize("solver", ["textbook", "bfs"])
def test_a_saved_sheet_demands_its_solver_and_order(clew, hand_out, solver):
    hand_out("Name\nAna\n", "m", "--solver", solver, "--order", "LDRU", "--seed", 1)
    handout = load_handout("m")
    (sheet,) = handout.sheets

    def grade(*flags):
        return finish(
            verify(handout.plan(sheet), f"# maze {sheet.seed}\n" + clew(*flags, handout.path(sheet)).out)
        ).grade

    assert grade("trace", "--solver", solver, "--order", "LDRU") == "pass"
    assert grade("trace", "--solver", "dfs") == "wrong"
    path = json.loads(clew("solve", handout.path(sheet), "--solver", solver, "--order", "LDRU", "--json").out)["path"]
    assert finish(verify(handout.plan(sheet), " ".join(f"({r},{c})" for r, c in path))).grade == "wrong"
