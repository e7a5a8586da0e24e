"""The rules that find the exit and the maze. Each has a sample here that goes wrong without it."""

import json

import pytest

from game.base.jobs import finish
from game.follow.follow import Assignment, follow
from game.runs.plan import Plan
from tests.follow.exit_samples import BETWEEN, CARVED, EXITS, MAZE, MAZES, MENU, NO_EXITS, RETRIED, SEARCHES, program
from tests.support import sample


@pytest.fixture
def run(clew, tmp_path):
    def run(source, *command):
        (tmp_path / "mine.py").write_text(source)
        return clew(*command, "--program", tmp_path / "mine.py")

    return run


@pytest.mark.parametrize("rule", sample(EXITS))
def test_the_exit_is_the_one_that_the_program_tests_for(run, rule):
    found = json.loads(run(program(*EXITS[rule]), "solve", "--json").out)
    assert (found["verdict"], found["moves"], found["path"][-1]) == ("pass", 13, [3, 6])


@pytest.mark.parametrize("rule", sample(NO_EXITS))
def test_a_test_that_does_not_settle_the_exit_asks_for_it(run, rule):
    ran = run(program(*NO_EXITS[rule]), "trace")
    assert (ran.code, ran.out) == (2, "") and "--exit" in ran.err


@pytest.mark.parametrize("rule", sample(MAZES))
def test_the_maze_is_the_one_that_the_program_reads(tmp_path, rule):
    source, rows = MAZES[rule]
    (tmp_path / "mine.py").write_text(source)
    level = finish(follow(Assignment(str(tmp_path / "mine.py")), Plan)).verdict.replay.rules.level
    assert [level.row(row).decode() for row in range(level.rows)] == rows.split()


def test_a_gap_in_the_outer_wall_is_an_exit_though_the_search_goes_on(run):
    walled = "maze = [[1, 0, 1, 1, 1, 1, 1], [1, 0, 0, 0, 0, 0, 1], [1, 0, 1, 1, 1, 0, 1], [1, 0, 1, 1, 1, 1, 1]]"
    source = program("stack", "r == 0 or c == 0 or r == 3 or c == 6", walled).replace("(0, 0)", "(0, 1)")
    found = json.loads(run(source.replace(": break", ": print(r, c)"), "solve", "--json").out)
    assert (found["verdict"], found["path"][-1]) == ("pass", [3, 1])


def test_a_choice_from_a_menu_is_no_numbered_cell(run):
    ran = run(MENU, "trace")
    assert "push 2 3" in ran.out and "push 0 3" not in ran.out


def test_an_answered_menu_is_not_blamed_for_a_missing_exit(run):
    search = "".join(f"    {line}\n" for line in SEARCHES["queue"].replace("TEST", "False").splitlines())
    menu = 'while input("1. Solve\\n2. Quit\\n") != "2":\n'
    assert "--exit" in run(MAZE + menu + search, "trace").err


def test_the_making_of_a_maze_is_no_search(run):
    ran = run(CARVED, "trace")
    assert (ran.code, ran.out) == (2, "") and "no grid of walls" in ran.err


def test_the_marks_in_a_later_maze_are_not_followed(run):
    later = 'solve("*...#. .##... ..#.#. .#..#. .#.##. .#..#.")\n' * 17
    ran = run(RETRIED.partition('solve("')[0] + 'solve("*.# ### ...")\n' + later, "trace")
    assert "the marks in" not in ran.err and "--exit" not in ran.err
    assert ran.out.partition("\n")[0] in ("", "push 0 0")


@pytest.mark.parametrize("walls", sample(BETWEEN))
def test_walls_between_cells_are_named_as_the_reason(run, walls):
    ran = run(BETWEEN[walls] + SEARCHES["queue"].replace("TEST", "r == 3 and c == 3"), "trace")
    assert (ran.code, ran.out) == (2, "") and "walls between the cells" in ran.err
