import random

import pytest

from game.base.errors import ClewError
from game.base.jobs import finish
from game.formats.plain import text_pieces
from game.formats.reader import read_file
from game.maze.directions import DOWN, DOWN_RIGHT, JUMP, RIGHT, order_text, parse_order
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.states import BLOCKED, UNIT
from game.play.walk import Walk
from game.runs.answer import best_route
from tests.support import CASES, for_each, random_level, state_graph, trials


@for_each(trials(100))
def test_the_moves_are_those_of_the_independent_graph(seed):
    level = random_level(random.Random(seed), rich=True, largest=5)
    graph, start, _ = state_graph(level)
    rules = Rules(level)
    todo, seen = [(rules.start, start)], {rules.start}
    while todo:
        state, node = todo.pop()
        moves = {way: target for way in rules.directions() if (target := rules.neighbour(state, way)) != BLOCKED}
        theirs = {after[0]: after for after in graph[node]}
        assert sorted(map(rules.cell, moves.values())) == sorted(theirs)
        for way, target in moves.items():
            assert rules.cost(state, way) / UNIT == pytest.approx(graph[node][theirs[rules.cell(target)]]["weight"])
            if target not in seen:
                seen.add(target)
                todo.append((target, theirs[rules.cell(target)]))
    assert len(seen) == len(graph)


@for_each(trials(40))
def test_undo_and_redo_retrace_a_walk_exactly(seed):
    rng = random.Random(seed)
    walk = Walk(random_level(rng, rich=True, largest=4))

    def snapshot():
        return walk.state, walk.cost, list(walk.thread.states), [bytes(sheet) for sheet in walk.thread.sheets]

    history = [snapshot()]
    for _ in range(200):
        if walk.move(rng.randrange(9)) is None:
            history.append(snapshot())
    for change, states in ((walk.undo, history[-2::-1]), (walk.redo, history[1:])):
        for expected in states:
            change()
            assert snapshot() == expected


def test_no_walk_beats_par_where_twins_are_diagonal_neighbours():
    level = read_file(str(CASES / "puzzles" / "twins-side-by-side.txt")).level
    assert finish(best_route(Rules(level))).cost == 3
    for between in (JUMP, DOWN_RIGHT):
        walk = Walk(level)
        assert [walk.move(way) for way in (RIGHT, between, DOWN)] == [None] * 3
        assert (walk.won, walk.cost) == (True, 3)


def test_orders():
    assert order_text(parse_order("rdlu"), 8) == order_text(parse_order("R,D,L,U"), 8) == "R D L U UR DR DL UL"
    assert order_text(parse_order("U,UL,R,D,L"), 8) == "U UL R D L UR DR DL"
    for text in ("UDL", "UDLRR", "NESW", ""):
        with pytest.raises(ClewError):
            parse_order(text)


def test_a_tall_level_is_walled_like_any_other():
    level = Level.from_rows("S.", *["#."] * 40, ".E")
    assert level.walled == b"####S." + b"##." * 40 + b"#.E####"


@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (42, 2), (150_000, 3), (700, 500), (3, 200_000)])
def test_a_level_of_any_shape_is_walled_and_written_row_by_row(rows, cols):
    level = Level(rows, cols, bytes(random.Random(0).choices(b"#.7", k=rows * cols)), ((rows // 2, "half"),))
    lines, edge = [level.row(row) for row in range(rows)], b"#" * (cols + 1)
    assert level.walled == b"#".join([edge, *lines, edge])
    assert level.features == b"7" * level.tiles.count(b"7")
    lines.insert(rows // 2, b";half")
    assert b"".join(text_pieces(level)) == b"\n".join(lines) + b"\n"
