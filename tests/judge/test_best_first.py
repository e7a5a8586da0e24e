"""Runs in which one cell waits in several states. The searches are made on the oracle's graph."""

import heapq
import random
from itertools import count

import networkx as nx
import pytest

from game.maze.level import Level
from game.runs.answer import Answer
from game.runs.run import Run
from tests.judge.test_judge import steps_of, text_of
from tests.judge.test_verify import judged
from tests.support import best, random_puzzle, state_graph, trials

TIES = {
    "oldest": lambda serial, cost, rng: serial,
    "newest": lambda serial, cost, rng: -serial,
    "random": lambda serial, cost, rng: rng.random(),
    "deepest": lambda serial, cost, rng: (-cost, rng.random()),
}


def keyed_level(rng):
    rows, cols, floors = rng.randint(3, 6), rng.randint(3, 6), rng.choice([".", "......#", "....23#"])
    tiles = rng.choices(floors, k=rows * cols)
    things = "SE" + rng.choice(["aAbB", "aAAbBB", "$$", "$$$", "aA$$", "abAB$"])
    for glyph, at in zip(things, rng.sample(range(rows * cols), len(things)), strict=True):
        tiles[at] = glyph
    return Level.from_rows(
        *("".join(tiles[at : at + cols]) for at in range(0, len(tiles), cols)), moves=rng.choice([4, 8])
    )


def search(level, rng, tie, weight, marks_late=False, mark=lambda state: state):
    """Dijkstra's search if `weight` is 0. Otherwise A*, with an estimate that knows what is held."""
    graph, start, exits = state_graph(level)
    left = nx.multi_source_dijkstra_path_length(graph.reverse(copy=False), exits) if exits and weight else {}
    serial, steps = count(), [(True, start.cell)]
    heap, costs, done = [(0, 0, 0, start)], {mark(start): 0}, set()
    while heap:
        cost, state = heapq.heappop(heap)[2:]
        steps.append((False, state.cell))
        if state in exits:
            break
        for to, edge in graph[state].items() if state not in done else ():
            total = round(cost + edge["weight"], 6)
            if to not in done if marks_late else total < costs.get(mark(to), 1e9):
                costs[mark(to)], priority = total, round(total + weight * left.get(to, 99), 6)
                heapq.heappush(heap, (priority, TIES[tie](next(serial), total, rng), total, to))
                steps.append((True, to.cell))
        done.add(state)
    return steps


@pytest.mark.parametrize("tie", TIES)
def test_no_right_search_fails_and_each_replays_with_a_cheapest_route(tie):
    for seed in trials(60):
        rng = random.Random(f"{tie}{seed}")
        level = keyed_level(rng) if seed % 5 else random_puzzle(rng)
        steps = search(level, rng, tie, weight=rng.choice([0, 0.8]), marks_late=seed % 3 == 0)
        verdict = judged(text_of(steps), level, expect="shortest")
        assert verdict.grade == "pass", (seed, verdict.text)
        assert steps_of(replay := verdict.replay.search()) == steps
        assert Answer(replay).cost == pytest.approx(best(level, "weight"), abs=1e-3)


def test_a_search_that_marks_cells_and_not_states_is_wrong():
    level = Level.from_rows("a.S.b", ".....", "##A##", "##B##", "##E##")
    for tie in TIES:
        steps = search(level, random.Random(1), tie, 0, mark=lambda state: state.cell)
        assert "with what is now held" in judged(text_of(steps), level, expect="best-first").message


def test_a_corrected_replay_is_the_same_after_seeking():
    level = keyed_level(rng := random.Random(27))
    steps = search(level, rng, "random", 0)
    plan = judged(text_of(steps), level, expect="best-first").replay
    assert len(plan.corrections) > 1
    run = Run(plan)
    for step in (len(steps) - 1, len(steps) // 2, len(steps)):
        run.go(step)
        (fresh := plan.search()).advance(step)
        assert list(run.search.route()) == list(fresh.route())
    assert Answer(run.search).cost == pytest.approx(best(level, "weight"), abs=1e-3)


def test_a_peeking_worklist_may_push_a_waiting_cell_beside_a_key():
    for seed in trials(160):
        rng = random.Random(seed)
        level = Level.from_rows("Sa.", "$.b", "AB#", "##E", moves=8)
        graph, start, _exits = state_graph(level)
        stack, seen, steps = [start], set(), [(True, start.cell)]
        while stack:
            seen.add(stack[-1])
            fresh = rng.sample(fresh := [state for state in graph[stack[-1]] if state not in seen], len(fresh))
            steps += [(True, state.cell) for state in fresh] or [(False, stack.pop().cell)]
            stack += fresh
        assert judged(text_of(steps), level, expect="worklist").grade == "pass", seed
