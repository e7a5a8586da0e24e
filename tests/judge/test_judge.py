import csv
import json
import random
import sys
from collections import deque

import networkx as nx
import pytest

from game.base.jobs import finish
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.answer import Answer, solve
from game.runs.run import Run
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import NO_ROUTE, SOLVED
from tests.judge.test_verify import judged
from tests.support import CASES, best, random_level, state_graph, trials

MARKING = CASES / "marking"
ROWS = list(csv.DictReader((MARKING / "expected.tsv").read_text().splitlines(), delimiter="\t"))
LEVEL = MARKING / "level.txt"


def text_of(steps):
    return "\n".join(f"{'push' if push else 'pop'} {cell}" for push, cell in steps)


def steps_of(search):
    return [(push, search.rules.cell(state)) for push, state in search.each_step(10**6)]


def printing(tmp_path, trace):
    """A command that prints this trace."""
    script = tmp_path / "show.py"
    script.write_text(f"import sys\nsys.stdout.buffer.write({trace.read_bytes()!r})")
    return f'"{sys.executable}" "{script}"'


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_each_known_case_has_its_verdict(clew, tmp_path, row):
    file, level = MARKING / row["file"], MARKING / row["level"]
    own = ["--solver", file] if file.suffix == ".py" else ["--run", printing(tmp_path, file)]
    result = clew("solve", level, *own, "--json")
    assert (result.code, json.loads(result.out)["moves"]) == ((0, 8) if row["verdict"] == "pass" else (1, None))
    if row["verdict"] == "wrong":
        assert row["why"].partition("while ")[2] in result.err
    if file.suffix == ".trace":
        assert clew("verify", level, file).code == 0


@pytest.mark.parametrize(
    ("trace", "flags", "code"),
    [
        ("queue", [], 0),
        ("queue", ["--solver", "bfs"], 0),
        ("queue", ["--solver", "dfs"], 1),
        ("queue", ["--expect", "queue", "--order", "RDLU"], 0),
        ("queue", ["--expect", "worklist"], 1),
        ("queue", ["--expect", "backtracking"], 1),
        ("heading", ["--expect", "backtracking"], 0),
        ("heading", ["--solver", "bfs"], 1),
        ("heading", ["--solver", "dfs", "--order", "RDLU"], 1),
        ("letters", ["--solver", "bfs"], 0),
        ("letters", ["--expect", "shortest"], 0),
        ("letters", ["--solver", "dfs", "--expect", "backtracking"], 1),
    ],
)
def test_the_commands_agree(clew, tmp_path, trace, flags, code):
    trace = MARKING / f"{trace}.trace"
    assert clew("verify", LEVEL, trace, *flags).code == code
    for command in ("solve", "trace"):
        assert clew(command, LEVEL, "--run", printing(tmp_path, trace), *flags).code == code
    marks = clew(
        "grade", tmp_path / "show.py", "--levels", LEVEL, "--run", f'"{sys.executable}" {{}}', *flags, "--unconfined"
    )
    assert next(csv.DictReader(marks.out.splitlines()))["verdict"] == ("pass", "wrong")[code]


def test_the_form_is_named_and_a_demand_needs_a_run(clew):
    for name, form in (("heading", "backtracking"), ("queue", "queue"), ("backwards", "route")):
        verdict = json.loads(clew("verify", LEVEL, MARKING / f"{name}.trace", "--json").out)
        assert verdict["form"] == form and form in verdict["message"]
    assert judged("enqueue 0 0\ndequeue\nenqueue 0 1", Level.from_rows("SE")).form == "queue"
    assert clew("solve", LEVEL, "--expect", "queue").code == 2


@pytest.mark.parametrize(
    ("solver", "form"),
    {"dfs": "backtracking", "textbook": "backtracking", "worklist": "worklist", "bfs": "queue"}.items(),
)
def test_a_solvers_run_passes_with_no_demand_and_replays_and_a_damaged_one_fails(solver, form):
    for seed in trials(150):
        rng = random.Random(seed)
        level = random_level(rng, rich=True, largest=3 if solver == "textbook" else 5)
        steps = steps_of(SOLVERS[solver].search(Rules(level)))
        if len(steps) > 2000:
            continue
        verdict = judged(text_of(steps), level, expect=form)
        assert (verdict.grade, verdict.form) == ("pass", form)
        assert steps_of(replay := verdict.replay.search()) == steps
        assert Answer(replay).path == finish(solve(Rules(level), solver)).path
        assert replay.status == (NO_ROUTE if best(level) is None else SOLVED)

        # Damage that no order of directions can explain. Past an exit's push, a run may end in many ways.
        exits = (at for at, (_, cell) in enumerate(steps) if level.tile(cell) == ord("E"))
        at = rng.randrange(next(exits, len(steps) - 1) + 1)
        push, (row, col) = steps[at]
        far = [*steps[:at], (push, (row + 9, col)), *steps[at + 1 :]]
        assert judged(text_of(far), level).line == at + 1
        assert judged(text_of(steps[:at]), level, expect=form).grade == "wrong"


@pytest.mark.parametrize("form", ["worklist", "queue"])
@pytest.mark.parametrize("names_pops", [True, False])
def test_marking_on_pop_pushes_a_state_twice_and_is_right(form, names_pops):
    repeats = 0
    for seed in trials(80):
        rng = random.Random(seed)
        level = random_level(rng, rich=True, largest=5)
        graph, start, exits = state_graph(level)
        waiting, seen, steps, route = deque([[start]]), set(), [(True, start[0])], None
        while waiting and not route:
            path = waiting.pop() if form == "worklist" else waiting.popleft()
            steps.append((False, path[-1][0]))
            if path[-1] in exits:
                route = [state.cell for state in path]
            elif path[-1] in seen:
                repeats += 1
            else:
                seen.add(path[-1])
                for state in rng.sample(list(graph[path[-1]]), len(graph[path[-1]])):
                    if state not in seen:
                        waiting.append([*path, state])
                        steps.append((True, state[0]))
        text = text_of((push, cell if push or names_pops else "") for push, cell in steps)
        verdict = judged(text, level, expect=form)
        assert verdict.grade == "pass", verdict.text
        assert steps_of(replay := verdict.replay.search()) == steps
        assert Answer(replay).path == route
    assert repeats


@pytest.mark.parametrize("solver", ["dfs", "worklist", "bfs"])
def test_no_route_is_wrong_if_a_state_was_left_out(solver):
    judged_count = 0
    for seed in range(800):
        rng = random.Random(seed)
        level = random_level(rng, largest=5)
        graph, start, exits = state_graph(level)
        if not exits and len(graph) > 1:
            row, col = rng.choice(sorted(nx.descendants(graph, start)))[0]
            tiles = bytearray(level.tiles)
            tiles[row * level.cols + col] = ord("#")
            steps = steps_of(SOLVERS[solver].search(Rules(Level(level.rows, level.cols, bytes(tiles)))))
            assert f"{(row, col)} was never pushed" in judged(text_of(steps), level).message
            judged_count += 1
    assert judged_count > 10


def test_no_route_may_be_said_once_all_is_pushed():
    verdict = judged("push 0 0\npush 0 1\nNo hay camino", Level.from_rows("S.#E"))
    assert verdict.grade == "pass" and steps_of(verdict.replay.search())[2:] == [(False, (0, 1)), (False, (0, 0))]


@pytest.mark.parametrize("ending", ["", "push 0 0", "push 0 0\npop 0 0", "pop 0 1\npop 0 0\nDone"])
def test_a_worklist_may_stop_when_it_pushes_an_exit(ending):
    verdict = judged(f"push 0 0\npop\npush 0 1\npop\npush 0 2\n{ending}", Level.from_rows("S.E"))
    search = verdict.replay.search()
    assert (verdict.grade, len(steps_of(search)), Answer(search).path) == ("pass", 5, [(0, 0), (0, 1), (0, 2)])


def test_shortest_means_the_lowest_cost():
    level = Level.from_rows("S9E", "...")
    assert judged("DRRU", level, expect="shortest").grade == "pass"
    assert judged("RR", level, expect="shortest").message == "its route costs 10, but the lowest cost is 4"


def test_letters_have_diagonals_and_jumps():
    assert judged("DR, R", Level.from_rows("S..", "..E", moves=8)).steps == 3
    assert judged("RJR", Level.from_rows("ST#TE")).steps == 4


@pytest.mark.parametrize("solver", ["worklist", "bfs"])
def test_a_replay_is_the_same_after_seeking(solver):
    level = Level.from_rows("Sa" + "." * 38, *["." * 40] * 38, "." * 37 + "##A", "." * 38 + "#E")
    plan = judged(text_of(steps_of(SOLVERS[solver].search(Rules(level)))), level).replay
    run = Run(plan)
    for step in (len(plan.tape), 5, len(plan.tape) - 1, len(plan.tape) // 2):
        run.go(step)
        straight = SOLVERS[solver].search(plan.rules)
        straight.advance(step)
        assert (list(run.search.entries()), run.search.route()) == (list(straight.entries()), straight.route())
