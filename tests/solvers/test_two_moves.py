"""The rule `moves: 2` beyond the solvers' answers, which test_puzzle_mixtures.py checks against the oracle."""

import json
import random
from math import comb

import networkx as nx
import pytest

import clew
from game.base.jobs import finish
from game.cli import main
from game.edit.diagnosis import diagnose
from game.edit.walls import walls_to_remove
from game.generate.recipe import ALGORITHMS
from game.maze.directions import DOWN, LEFT, RIGHT, UP
from game.maze.level import Level
from game.maze.refusals import ONLY_DOWN_AND_RIGHT
from game.maze.rules import Rules
from game.paper.key import key_of
from game.play.hints import Hint, find_hint
from game.play.progress import fingerprint
from game.play.walk import Walk
from game.runs.answer import flood
from game.runs.plan import Plan
from game.runs.routes import Routes
from tests.edit.test_walls import without
from tests.support import CASES, best, for_each, random_level, trials

ROWS = "S..#", ".#..", "..#.", "#.#E"
CASE = str(CASES / "puzzles" / "two-moves.txt")


def test_an_open_grid_has_a_binomial_number_of_paths():
    level = Level.from_rows("S.....", *["......"] * 3, ".....E", moves=2)
    assert len(list(Routes(Plan(Rules(level), goal="paths")))) == comb(9, 4)


def test_a_level_too_large_for_a_puzzle_is_solved():
    side = 1500
    level = Level(side, side, b"S" + b"." * (side * side - 2) + b"E").with_setting("moves", 2)
    assert Rules(level).is_simple and clew.solve(level).moves == 2 * side - 2


@for_each(trials(40))
def test_searches_between_other_ends_leave_no_marks_behind(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices("#....", k=14)) for _ in range(14)]
    level = Level.from_rows("S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "E", moves=2)
    floor = list(level.find(ord(".")))
    graph = nx.DiGraph([((r, c), to) for r in range(14) for c in range(14) for to in ((r + 1, c), (r, c + 1))])
    graph.remove_nodes_from([cell for cell in list(graph) if level.tile(cell) == ord("#")])
    for _ in range(15):
        start, end = sorted(rng.sample(floor, 2))
        found = clew.solve(level, rng.choice(["dfs", "bfs", "astar"]), start=start, exit=end)
        assert found.moves == nx.shortest_path_length(graph, start).get(end)


@for_each(trials(60))
def test_the_walls_to_remove_are_the_fewest_on_a_way_down_and_right(seed):
    level = random_level(random.Random(seed)).with_setting("moves", 2)
    cells = [(row, col) for row in range(level.rows) for col in range(level.cols)]
    graph = nx.DiGraph([((r, c), to) for r, c in cells for to in ((r + 1, c), (r, c + 1)) if to in level])
    graph.add_node(level.start)
    crossed = nx.shortest_path_length(graph, level.start, weight=lambda _, to, __: int(level.tile(to) == ord("#")))
    fewest = min((crossed[end] for end in level.exits if end in crossed), default=None)
    walls = finish(walls_to_remove(finish(flood(Rules(level)))))
    assert (None if walls is None else len(walls)) == fewest
    assert walls is None or best(without(level, walls))


def test_the_diagnosis_names_the_rule_and_offers_no_diagonals():
    def reasons(*rows):
        return [problem.reason for problem in finish(diagnose(Level.from_rows(*rows, moves=2))).problems]

    assert reasons("S#", "#E") == ["removing 1 wall would reach an exit"]
    assert "above or to the left" in reasons("E.", ".S")[0]
    assert reasons("SAE") == ["door A has no key a", "doors shut off every exit"]
    assert reasons("S$", "$E") == ["no way of playing reaches an exit"]


def test_a_step_back_is_an_undo_and_any_other_step_up_or_left_is_refused():
    walk = Walk(Level.from_rows("S..", "...", "..E", moves=2))
    assert [walk.move(way) for way in (RIGHT, DOWN, LEFT)] == [None, None, ONLY_DOWN_AND_RIGHT]
    assert walk.move(UP) is None and (walk.cell, walk.moves, walk.cost) == ((0, 1), 1, 1)


def test_a_hint_leads_out_of_a_trap():
    walk = Walk(Level.from_rows(*ROWS, moves=2))
    assert finish(find_hint(walk)) == Hint(RIGHT)
    for way in DOWN, DOWN, RIGHT:
        walk.move(way)
    assert finish(find_hint(walk)) == Hint(undos=3)


def test_records_are_kept_apart_and_paper_states_the_rule():
    two, four = Level.from_rows(*ROWS, moves=2), Level.from_rows(*ROWS)
    assert fingerprint(two) != fingerprint(four)
    assert [line.text for line in key_of(two) if line not in key_of(four)] == ["You may move only down and right."]


def test_an_order_of_two_letters_is_only_for_two_moves(capsys):
    assert main(["solve", CASE, "--order", "RD", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["pops"] == 0
    assert main(["solve", CASE, "--order", "RD", "--moves", "4"]) == 2
    assert "--moves 2" in capsys.readouterr().err


def test_a_matrix_is_read_back_with_the_flag(capsys):
    assert main(["convert", CASE, "--to", "matrix"]) == 0
    written = capsys.readouterr()
    assert "--moves 2" in written.err and clew.parse(written.out, moves=2).tiles == "".join(ROWS).encode()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_generated_level_has_a_route(algorithm):
    for seed in range(8):
        level = clew.generate(algorithm, (9 + seed, 20 - seed), seed=seed, moves=2, portals=seed % 2, weights=0.2)
        assert level.moves == 2 and best(level)
    with pytest.raises(clew.ClewError, match="two moves"):
        clew.generate(algorithm, moves=2, coins=1)
