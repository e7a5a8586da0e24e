import random
import time
import zlib

import networkx as nx
import pytest

from game.base.jobs import finish
from game.edit.block import Block
from game.edit.diagnosis import dead_ends, diagnose
from game.edit.document import Document
from game.edit.inspector import inspect
from game.edit.saving import Draft
from game.edit.walls import walls_to_remove
from game.maze.level import Level
from game.maze.rules import Rules
from game.runs.answer import flood
from tests.support import best, for_each, random_level, trials


def grid_graph(level):
    return nx.grid_2d_graph(level.rows, level.cols)


@for_each(trials(60))
def test_fill_paints_one_region(seed):
    rng = random.Random(seed)
    level = random_level(rng)
    cell = rng.randrange(level.rows), rng.randrange(level.cols)
    alike = grid_graph(level).subgraph(level.find(level.tile(cell)))
    document = Document(level)
    finish(document.fill(cell, ord("7")))
    document.commit()
    assert set(document.level.find(ord("7"))) == nx.node_connected_component(alike, cell)


def test_large_undo_records_are_compressed_one_at_a_time(monkeypatch):
    compress, running, seen = zlib.compress, [], []

    def slowly(*arguments):
        running.append(None)
        time.sleep(0.02)
        seen.append(len(running))
        running.pop()
        return compress(*arguments)

    monkeypatch.setattr(zlib, "compress", slowly)
    document = Document(Level(300, 400, b"." * 120_000))
    for _ in range(5):
        document.resize(right=1)
    assert len(seen) >= 4 and max(seen) == 1


def test_large_changes_are_undone():
    level = Level(300, 400, bytes(random.Random(0).choices(b"#.", k=120_000)))
    document = Document(level)
    document.transform(Block.rotated)
    document.resize(top=-5, right=9)
    document.paint([(0, 0), (390, 300)], ord("E"))
    for _ in range(3):
        document.undo()
    assert document.level == level and not document.can_undo


@pytest.mark.parametrize("settings", [{}, {"format": "clew"}, {"title": "T", "format": "my own"}])
def test_a_draft_gives_back_the_level_as_it_was(tmp_path, settings):
    level, draft = Level.from_rows("1111", "1S11", **settings), Draft.new(tmp_path)
    draft.keep(level, None)
    draft.release()
    assert draft.load() == (level, None)


def test_turns():
    block = Block(2, 3, b"abcdef")
    assert (block.rotated(), block.mirrored().tiles, block.flipped().tiles) == ((3, 2, b"daebfc"), b"cbafed", b"defabc")


@for_each(trials(150))
def test_the_fewest_walls_and_the_dead_ends_are_those_of_networkx(seed):
    level = random_level(random.Random(seed))
    graph = grid_graph(level)
    floor = graph.subgraph(cell for cell in graph if level.tile(cell) != ord("#"))
    assert dead_ends(level) == sum(floor.degree(cell) == 1 for cell in level.find(ord(".")))
    walls = nx.shortest_path_length(graph, level.start, weight=lambda _, cell, __: level.tile(cell) == ord("#"))
    problems = finish(diagnose(level)).problems
    marked = [cell for problem in problems for cell in problem.cells]
    if any("diagonals" in problem.message for problem in problems):  # that advice takes the place of the walls
        marked = finish(walls_to_remove(finish(flood(Rules(level)))))
    assert len(marked) == min(walls[cell] for cell in level.exits)
    document = Document(level)
    document.paint(marked, ord("."))
    document.commit()
    assert best(document.level)


@pytest.mark.parametrize(
    ("row", "reason", "cell"),
    [
        ("S.A.a.E", "key a is behind its own door", (0, 4)),
        ("S.B.E", "door B has no key b", (0, 2)),
        ("a#S.A.E", "key a is out of reach", (0, 0)),
        ("$#S.E", "coin is out of reach", (0, 0)),
        ("S.T.E", "no twin", (0, 2)),
    ],
)
def test_it_says_why_and_marks_the_place(row, reason, cell):
    problem = finish(diagnose(Level.from_rows(row))).problems[0]
    assert reason in problem.message and problem.cells[0] == cell


def test_what_cannot_be_reached_is_counted():
    reports = []
    finish(inspect(Level.from_rows("S2E#.."), reports.append))
    assert reports[-1].text == "Solvable. Par is 3. 2 cells cannot be reached. Difficulty is 2.0."
