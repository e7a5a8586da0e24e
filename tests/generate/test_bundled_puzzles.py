"""What the bundled levels promise."""

import os
import re
from functools import cache

import networkx as nx
import pytest

import clew
from game.base.jobs import finish
from game.base.paths import LEVELS
from game.formats.level_files import level_files, short_name
from game.maze.rules import Rules
from game.runs.answer import best_route
from tests.generate.figures import bare_par, has_traps, par

WORLDS = ("ice", "tight-thread", "minotaur", "keys-and-coins", "arrows", "gates", "portals", "the-knot")
PACKS = {}
for path in level_files(LEVELS):
    PACKS.setdefault(short_name(os.path.dirname(path)), []).append(short_name(path))
PUZZLES = [name for world in WORLDS for name in PACKS[world]] + PACKS["detours"][:5]  # its first five are puzzles
load = cache(clew.load)


def cheapest(level):
    return finish(best_route(Rules(level))).cost


def cleared(level, cells):
    tiles = bytearray(level.tiles)
    for row, col in cells:
        tiles[row * level.cols + col] = ord(".")
    return level.with_grid(level.rows, level.cols, bytes(tiles))


def special_parts(level):
    """The cells of each thing on the level. A sheet of ice is one thing, and so is a pair of portals."""
    grid = nx.grid_2d_graph(level.rows, level.cols)
    yield from nx.connected_components(grid.subgraph(level.find(ord("~"))))
    yield from (list(level.find(portal)) for portal in b"TUVW" if portal in level.tiles)
    yield from ([cell] for cell in grid if level.tile(cell) not in b"#.SE~TUVW")


def test_the_rules_make_most_puzzles_a_third_longer_and_give_them_traps():
    levels = [load(name) for name in PUZZLES]
    assert len(levels) >= 48
    assert sum(3 * par(level) >= 4 * bare_par(level) for level in levels) >= 36
    assert sum(map(has_traps, levels)) >= 30


@pytest.mark.parametrize("name", PUZZLES)
def test_no_special_tile_or_rule_can_go_without_changing_par(name):
    level = load(name)
    cost = cheapest(level)
    assert [cells for cells in special_parts(level) if cheapest(cleared(level, cells)) == cost] == []
    assert not level.has_tight_thread or cheapest(level.with_setting("thread", None)) < cost


@pytest.mark.parametrize("world", WORLDS)
def test_a_world_opens_with_its_shortest_puzzle_and_ends_with_its_longest(world):
    levels = [load(name) for name in PACKS[world]]
    assert all(level.hint for level in levels[1:])
    moves = [clew.solve(level, "bfs").moves for level in levels]
    assert moves[0] == min(moves) and moves[-1] == max(moves)


def test_every_world_has_scenery_and_hints_with_no_words_about_solvers():
    for name in (name for pack, names in PACKS.items() if pack != "the-stack" for name in names):
        assert load(name).settings.get("scenery"), name
        assert not re.search(r"\b(push|pop|stack|solver|[bd]fs|dijkstra|astar)", load(name).hint.lower()), name


@pytest.mark.parametrize("solver", ["dfs", "textbook"])
def test_the_lesson_on_freeing_has_a_route_only_through_popped_cells(solver):
    level = load("free-the-cell")
    popped = {step.cell for step in clew.steps(level, solver) if step.kind == "pop"}
    assert popped & set(clew.solve(level, solver).path)
    walled = bytes(
        ord("#") if divmod(at, level.cols) in popped and tile == ord(".") else tile
        for at, tile in enumerate(level.tiles)
    )
    assert par(level.with_grid(level.rows, level.cols, walled)) is None
