import hashlib
import random
import shlex

import networkx as nx
import pytest

from game.base.jobs import finish
from game.generate.recipe import ALGORITHMS, Recipe, endless
from game.maze.problems import find_problems
from game.maze.rules import Rules
from game.runs.answer import flood
from tests.support import best, state_graph


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_size_is_exact_and_all_its_floor_is_joined(algorithm):
    for seed, (rows, cols) in enumerate((rows, cols) for rows in (5, 6, 9, 24) for cols in (5, 6, 7, 12, 31)):
        level = finish(Recipe(algorithm, rows, cols, seed).make())
        graph = state_graph(level)[0].to_undirected()
        assert (level.rows, level.cols, find_problems(level)) == (rows, cols, [])
        assert len(graph) == rows * cols - level.tiles.count(b"#")
        assert nx.is_tree(graph) or algorithm in ("rooms", "caves")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_furnished_levels_are_solvable_and_need_each_key(algorithm):
    for seed in range(8):
        rng = random.Random(seed)
        keys = rng.randint(1, 4)
        level = finish(
            Recipe(algorithm, 13 + seed, 18, seed, rng.random() / 2, 0.3, 2, 1, keys, rng.choice([4, 8])).make()
        )
        assert not find_problems(level) and best(level) and level.tiles.count(b"$") == 1 and b"U" in level.tiles
        for key in b"abcd"[:keys]:
            assert best(level.with_grid(level.rows, level.cols, level.tiles.replace(bytes([key]), b"."))) is None


def test_more_loops_open_more_cycles():
    graphs = [state_graph(finish(Recipe(loops=share).make()))[0].to_undirected() for share in (0, 0.1, 0.5)]
    cycles = [len(nx.cycle_basis(graph)) for graph in graphs]
    assert 0 == cycles[0] < cycles[1] < cycles[2]


def test_wilson_makes_every_maze_equally_often():
    made = [finish(Recipe("wilson", 5, 7, seed).make()).tiles for seed in range(1500)]
    counts = [made.count(tiles) for tiles in set(made)]
    assert len(counts) == 15 and 65 < min(counts) <= max(counts) < 135  # a 2x3 grid has 15 spanning trees


def test_a_seed_gives_the_level_that_it_always_gave():
    """Levels record their seeds, so a change to this digest breaks what users have stored."""
    levels = [finish(Recipe(algorithm, 20, 31, 7, 0.1, 0.2, 1, 2, 2).make()) for algorithm in ALGORITHMS]
    assert hashlib.sha256(b"".join(level.tiles for level in levels)).hexdigest()[:16] == "9dfd0c75ed588dfc"


def test_a_large_level_is_also_the_one_that_it_always_was():
    """At this size, kruskal draws its walls in batches, and a cave is filled in many slices."""
    levels = [finish(Recipe(algorithm, 700, 650, 1).make()) for algorithm in ("kruskal", "caves", "rooms")]
    assert hashlib.sha256(b"".join(level.tiles for level in levels)).hexdigest()[:16] == "96ee68d4f390a183"


def test_a_level_records_the_command_that_makes_it_again(clew):
    first = clew("generate", "--algorithm", "rooms", "--loops", 0.15, "--keys", 1, "--moves", 8).out
    command = next(line for line in first.splitlines() if line.startswith("; generated: clew "))
    assert clew(*shlex.split(command)[3:]).out == first


def test_endless_stages_can_be_solved():
    assert all(finish(flood(Rules(finish(endless(stage).make())))).exits for stage in range(1, 120))
