"""What students read about the puzzle rules: verdicts, reasons and worksheets."""

import pytest

from game.maze.level import Level
from game.maze.rules import Rules
from game.paper.drawing import ROUTE_GREY
from game.runs.plan import Plan
from game.runs.reasons import explain
from game.worksheets.exercise import exercise
from game.worksheets.worksheet import Worksheets
from tests.judge.test_verify import judged
from tests.support import CASES, ROOT
from tests.worksheets.test_worksheet import pages


def reasons(level):
    search = Plan(Rules(level)).search()
    return [explain(search) for _ in search.each_step(100)]


def test_a_slide_is_one_move_and_an_arrow_has_no_way_back():
    level = Level.from_rows("S~~.>E")
    for trace in ("push 0 0\npush 0 3\npush 0 4\npush 0 5", "RRR", "(0, 0) -> (0, 3) -> (0, 4) -> (0, 5)"):
        assert judged(trace, level).message.endswith("reaches the exit at (0, 5) in 3 moves")
    assert "the ice carries a move from (0, 0) past (0, 1)" in judged("push 0 0\npush 0 1", level).message
    assert judged("RRL", level).message == "move 3, left from (0, 4), is blocked: arrow"


def test_a_wait_is_a_letter_a_word_or_the_same_cell():
    level = Level.from_rows("ES#...M")
    for trace in ("WL", "wait, left", "(0, 1) (0, 1) (0, 0)", "push 0 1\npush 0 1\npush 0 0"):
        assert judged(trace, level).message.endswith("in 2 moves")
    assert judged("WWWL", level).message.endswith("a wait that changes nothing")


def test_an_early_pop_says_why_a_cell_is_new():
    there_and_back = "push 0 1\npush 0 0\npush 0 1\npush 0 2\npop\npush 0 0\npop\npop\npop\npop"
    verdict = judged(there_and_back, Level.from_rows("!S.#E"))
    assert verdict.text.endswith("(0, 2) was never pushed with the gates as they now stand")


def test_reasons_name_the_rule_and_say_what_it_did():
    chase = reasons(Level.from_rows("S..ME"))
    assert chase[1].endswith("right is a catch, but the wait is unmarked; the Minotaur goes to (0, 1).")
    assert chase[2] == (
        "pop (0, 0): 3 ways blocked, right is a catch, the wait is a catch; the Minotaur goes back to (0, 3)."
    )
    assert reasons(Level.from_rows("S~~E"))[1].endswith("it slides 3 cells.")
    assert reasons(Level.from_rows("!S#E"))[-2].endswith("the gates swap back.")
    assert "left crosses the thread" in reasons(Level.from_rows("S.#E", thread="tight"))[2]


@pytest.mark.parametrize("name", ["thread", "thread-dead-end", "corners-cut", "minotaur-wait", "gates-parity"])
def test_a_students_solver_is_given_every_rule(clew, name):
    path = CASES / "puzzles" / f"{name}.txt"
    assert clew("trace", path, "--solver", ROOT / "examples" / "solver.py").out == path.with_suffix(".dfs").read_text()


def test_a_worksheet_gives_each_rule_once_and_draws_a_slide(tmp_path):
    level = Level.from_rows("S~~.E", "#####", "TT23M", "A>a..", moves=8, corners="cut", thread="tight")
    sheets, paths = Worksheets("a4"), {}
    sheets.paint = lambda path, origin, unit, grey, width=None: paths.update({grey: "".join(path)})
    sheets.add_sheets([exercise("new", Plan(Rules(level)))], answers=True)
    sheets.output(tmp_path / "a.pdf")
    text = " ".join(pages(tmp_path / "a.pdf")[0].split())
    rules = ("A digit", "A door", "On ice", "An arrow", "From a portal", "try waiting", "needs only", "is tight")
    assert sorted(rules, key=text.index) == list(rules) and text.count("A digit") == 1 and "Gate H" not in text
    ends = [curve.split()[-2:] for curve in paths[ROUTE_GREY].split(" c")[:-1]]  # in hundredths of a cell
    assert [(int(x), int(y)) for x, y in ends] == [(50, 0), (150, 0), (250, 0), (350, 0), (400, 0)]
