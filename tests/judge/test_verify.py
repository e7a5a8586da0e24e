import json
import random

import pytest

from game.base.jobs import finish
from game.judge.verify import verify
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.plan import Plan
from game.solvers.registry import SOLVERS
from tests.support import CASES, random_level, trials

LEVEL = Level.from_rows("S..", ".#E")


def judged(text, level=LEVEL, solver=None, expect=None):
    return finish(verify(Plan(Rules(level), solver or "dfs", exact=bool(solver), expect=expect), text))


@pytest.mark.parametrize("solver", ["dfs", "bfs"])
@pytest.mark.parametrize("exact", [False, True])
def test_a_run_may_take_as_many_steps_as_the_limit_and_no_more(clew, solver, exact):
    trace = clew("trace", "-", "--solver", solver, stdin=b"S..#E").out
    assert trace.count("push") + trace.count("pop") == 6
    rules = Rules(Level.from_rows("S..#E"))
    enough, too_few = (finish(verify(Plan(rules, solver, exact=exact, max_steps=most), trace)) for most in (6, 5))
    assert (enough.grade, enough.steps) == ("pass", 6)
    assert (too_few.grade, too_few.steps) == ("limit", 5) and "gave up after 5 steps" in too_few.message


@pytest.mark.parametrize(
    "text",
    [
        "push 0 0\npush 1 0\npop 1 0\npush 0 1\npush 0 2\npush 1 2",
        "Homework 3\r\n\r\nPUSH (0,0)\r\nPush: 1, 0\r\npop\r\npush(0, 1)\r\npush [0][2]\r\npush 1,2.\r\nFound it!",
        "1. push 0 0\n2) push 1 0\n3: pop\nStep 4 - push 0 1\n5 push row 0 col 2  # right\n#6 push (1, 2, -1)",
        'step,action,row,col\n1,push,0,0\n2,push,1,0\n3,pop,,\n"4","push","0","1"\n5;push;0;2\n6\tpush\t1\t2',
        "push 0 0, push 1 0; pop, push 0 1 push 0 2 pushed 1 2",
        "[(0, 0), (0, 1), (0, 2), (1, 2)]",
        "(0,0) -> (0,1)->(0,2) → (1,2)",
        "0 0\n0 1\n0,2\n1 2\n",
        "1. (0, 0)\n2. (0, 1)\n3 0 2\n4: 1 2",
        "[0,0][0,1][0,2][1,2]",
        "[0][0] [0][1] [0][2] [1][2]",
        "(0,0,1) (0,1,1) (0,2,2) (1,2,-1)",
        "(0,0,1)\n(0,1,1)\n(0,2,2)\n(1,2,0)",
        "2027-01-15\n20271234\n2 3\nPath (3 moves): (0,0) (0,1) (0,2) (1,2)\nLength: 3\n3 4",
        "(1,2)<-(0,2)\n<-(0,1) ← (0,0)",
        "RRD",
        "\x1b[1;32mpush\x1b[0m 0 0\npush 1.0 0.0\npop\npush 0 1\npush 0 2\npush 1 2",
        "push 0 0\nenter 0 0\nlen 1\ndeque([(0, 0)])\n队列: (0,0)\nend\npush 1 0\npop\npush 0 1\npush 0 2\npush 1 2",
        "Du\nRuta: r, r, d",
        "right\nright\ndown",
        "2027-01-15\n2 3\n0 0 0\nPush Pop\npush 0 0 1\npush 1 0 -1\npop\npush 0 1\npush 0 2\npush 1 2",
        "push 0 0\ntop (0,0)\npush 1 0\nat 1 0, depth 2\n[(0, 0), (1, 0)]\npop (dead end)\npushing neighbours\n"
        "push 0 1 depth=2\nPushed (0,2) onto the stack\nstack.push((1, 2))",
        "push 0 0\npush 1 0\npop\npush 0 1\npush 0 2\npush 1 2\npop\npop\npop 0 1\n(0,0) (0,1)\npush: 5, pop: 1",
        "(0,0)入栈\n第2步 入栈【1、0】\n出栈\nPaso 4: apilar fila 0 columna 1\n(0, 2) pushed\n"
        "\uff50\uff55\uff53\uff48 \uff11 \uff12",
    ],
)
def test_traces_are_read_as_students_type_them(text):
    assert judged(text).grade == judged(text, solver="dfs").grade == "pass"


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("push 0 1", 1, "expected push (0, 0)"),
        ("pop", 1, "expected push (0, 0)"),
        ("push 0 0\n\npush 0 2", 3, "not one move from (0, 0)"),
        ("push 0 0\npush 0 1\npush 1 1", 3, "(1, 1) is a wall; expected a push of (0, 2)"),
        ("push 0 0\npush -1 0", 2, "outside"),
        ("push 0 0\npush 0 1\npush 0 0", 3, "already on the stack"),
        ("push 0 0\npush 0 1\npop 0 0", 3, "a pop removes the top, (0, 1)"),
        ("push 0 0\npush 0 1", 2, "unfinished"),
        ("push 0 0\npop", 2, "(1, 0) was never pushed"),
        ("push 0 0\npush 0 1\npop\npush 1 0", 3, "pop (0, 1): it is too soon, since its neighbour (0, 2) was never"),
        ("push 0 0\npop\npush 0 1\npop\npush 0 2\npop\npush 1 2", 2, "(1, 0) was never pushed"),
        ("push 0 0\npop\npush 0 1\npush 1 0\npop 0 0", 5, "expected pop (1, 0)"),
        ("push 0 0\npush 1 0\nNo route", 3, "(0, 1) was never pushed"),
        ("no route", 1, "does not show the pushes"),
        ("push 0 0\nvisit 0 1\npush 0 2", 3, "Line 2, 'visit 0 1', was not read as a step"),
        ("push 0 0\npush l 0", 2, "cannot read"),
        ("push 0 0\npush 1 0.5", 2, "cannot read"),
        ("push 0 0\npush 0 1 psuh 0 2", 2, "cannot read"),
        ("push 0 0\npush 0 1 0 2", 2, "cannot read"),
        ("push 0 0\npush 1 0\npip 1 0", 3, "cannot read"),
        ("apilar 0 0\napliar 1 0", 2, "cannot read"),
        ("(0,0) (0,1) (0", 1, "cannot read"),
        ("(1,2) (0,2) (0,1) (0,0)", 1, "write it from the start"),
        ("RD", 1, "move 2, down from (0, 1), is blocked: wall"),
        ("1 1\npush 0 0\npsuh 0 1\npush 0 1", 3, "cannot read"),
        ("?,0\n0,1", 2, "Line 1, '?,0', was not read"),
        ("RR", 1, "unfinished"),
        ("push 0 0\npush 0 1\npush 0 2\npush 1 2\npop\npush 0 1", 6, "(1, 2) is an exit"),
        ("push 0 0\npsuh 0 1\npush 0 2", 2, "cannot read"),
        ("push 0 0\npush 1 0\npp\npush 0 1", 3, "cannot read"),
        ("push 0 0\npush 1", 2, "cannot read"),
        ("push 1 1\npush 1 2\npush 1 3\npush 2 3", 1, "counts rows and columns from 1"),
        ("push 0 0\npush 1 0\npush 2 0\npush 2 1", 3, "swapped"),
        ("", None, "no steps"),
    ],
)
def test_the_first_wrong_line_is_named(text, line, reason):
    verdict = judged(text)
    assert verdict.grade != "pass" and verdict.line == line and reason in verdict.message


def test_exact_means_that_very_run(clew):
    level, trace = CASES / "traces/revisits.txt", CASES / "traces/revisits.textbook"
    assert clew("verify", level, trace).code == clew("verify", level, trace, "--solver", "textbook").code == 0
    result = clew("verify", level, trace, "--order", "URDL", "--json")
    verdict = json.loads(result.out)
    assert (result.code, verdict["ok"], verdict["line"]) == (1, False, 14) and "already marked" in verdict["message"]


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_solvers_own_run_passes_and_a_changed_one_fails_there(solver):
    for seed in trials(40):
        rng = random.Random(seed)
        level = random_level(rng, rich=solver != "textbook", largest=4)
        rules = Rules(level)
        steps = [(push, rules.cell(state)) for push, state in SOLVERS[solver].search(rules).each_step(10**5)]
        lines = [f"{'push' if push else 'pop'} {cell}" for push, cell in steps]
        assert judged("\n".join(lines), level, solver).grade == "pass"
        at = rng.randrange(len(lines))
        lines[at] = rng.choice(
            [line for line in ("push 1 1", "push 0 1", "pop 1 0") if line != lines[at].translate(dict.fromkeys(b"(,)"))]
        )
        is_look = lines[at : at + 2] == ["pop 1 0", "push (1, 0)"]
        assert is_look or judged("\n".join(lines), level, solver).line == at + 1


@pytest.mark.parametrize(("pops", "code"), [(1, 1), (2, 0), (3, 0)])
def test_a_run_that_is_back_at_the_start_has_shown_that_there_is_no_route(clew, tmp_path, pops, code):
    (tmp_path / "level.txt").write_text("S..#E\n")
    (tmp_path / "trace.txt").write_text("push 0 0\npush 0 1\npush 0 2\n" + "pop\n" * pops)
    assert clew("verify", tmp_path / "level.txt", tmp_path / "trace.txt").code == code
