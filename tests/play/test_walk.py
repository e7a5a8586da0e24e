import math
import random

import networkx as nx
import pytest

from game.base.jobs import finish
from game.maze.directions import DOWN, LEFT, RIGHT, UP, WAIT
from game.maze.level import Level
from game.maze.moves import Catch, Move
from game.maze.rules import Rules
from game.maze.states import BLOCKED, plain_cost
from game.play.ghost import PACE, Ghost
from game.play.hints import Hint, find_hint
from game.play.plain_ways import plain_way
from game.play.saved_games import SavedGame, SavedGames
from game.play.walk import Walk
from tests.support import for_each, random_puzzle, state_graph, trials


def mixture(rng):
    tiles = rng.choices("#.~3<>^vHh!", [3, 14, 4, 1, 0.5, 0.5, 0.5, 0.5, 1, 1, 1], k=20)
    things = "SE!" + "".join(thing for thing in ("M", "TT", "aA", "$") if rng.random() < 0.4)
    for at, glyph in zip(rng.sample(range(20), len(things)), things, strict=True):
        tiles[at] = glyph
    settings = {"moves": rng.choice([4, 4, 8]), "thread": rng.choice(["", "", "tight", "solid"])}
    return Level.from_rows(*("".join(tiles[row : row + 5]) for row in range(0, 20, 5)), **settings)


def can_win(rules, state):
    seen, todo = {state, BLOCKED}, [state]
    while todo:
        if rules.is_exit(state := todo.pop()):
            return True
        fresh = {rules.move(state, way) for way in rules.directions()} - seen
        seen |= fresh
        todo += fresh
    return False


@for_each(trials(120))
def test_a_walk_keeps_to_the_rules_and_its_hints_and_saves_are_true(seed):
    rng = random.Random(seed)
    level = mixture(rng)
    walk, rules = Walk(level), Rules(level)
    trail = [(rules.start, [(rules.start, 0)])]  # each state, and the thread there with the cost of each of its moves
    for _turn in range(40):
        if walk.won or rng.random() < 0.15:
            walk.undo()
            del trail[max(1, len(trail) - 1) :]
            continue
        direction = rng.choice(rules.directions())
        move, refusal = rules.attempt(trail[-1][0], direction), walk.move(direction)
        assert bool(walk.catch) == isinstance(move, Catch)
        if isinstance(move, Move):
            thread = trail[-1][1]
            is_retraced = len(thread) > 1 and thread[-2][0] == move.state
            trail.append((move.state, thread[:-1] if is_retraced else [*thread, (move.state, move.cost)]))
        elif walk.catch:
            walk.undo()
        elif refusal is None:
            assert rules.is_tight and walk.moves < len(trail) - 1
            del trail[walk.moves + 1 :]
        state, units = trail[-1][0], sum(cost for _state, cost in trail[-1][1])
        assert (walk.cell, walk.held, walk.cost) == (rules.cell(state), rules.held(state), plain_cost(units))
        assert (walk.moves, walk.rules.minotaur(walk.state)) == (len(trail) - 1, rules.minotaur(state))
        assert walk.rules.cell_at(walk.thread.spots[-1]) == walk.cell
    again = Walk(level)
    finish(again.replay(walk.saved()))
    assert (again.saved(), again.cost, again.thread.sheets) == (walk.saved(), walk.cost, walk.thread.sheets)
    if not walk.won:
        hint, free = finish(find_hint(walk)), [can_win(rules, state) for state, _thread in trail]
        if free[-1]:
            assert can_win(rules, rules.move(trail[-1][0], hint.direction))
        else:
            assert hint == Hint(undos=free.count(False) if free[0] else 0)


def test_a_step_back_along_a_tight_thread_undoes_the_waits_too():
    walk = Walk(Level.from_rows("S.E#........M", thread="tight"))
    assert [walk.move(way) for way in (RIGHT, WAIT, LEFT)] == [None] * 3
    assert (walk.moves, walk.cell, walk.can_redo) == (0, (0, 0), True)


def test_on_ice_a_solid_thread_brakes_a_slide_and_a_step_back_undoes_the_whole_of_it():
    walk = Walk(Level.from_rows("~~~~", "S~~~", "~~E~", "~~~~", thread="solid"))
    assert [walk.move(way) for way in (UP, RIGHT, DOWN, LEFT, UP)] == [None] * 5
    assert walk.cell == (2, 0) and "solid" in walk.move(UP).advice
    assert [walk.move(way) for way in (DOWN, RIGHT)] == [None] * 2
    assert (walk.moves, walk.cell, walk.can_redo) == (3, (3, 3), True)


@pytest.mark.parametrize(
    ("rows", "settings", "goal", "way"),
    [
        (("S#.", "..E"), {}, (1, 2), [DOWN, RIGHT, RIGHT]),
        (("S#E", ".#.", "..."), {}, (0, 2), [DOWN, DOWN, RIGHT, RIGHT, UP, UP]),
        (("S#E", ".#.", "...", ".##"), {}, (0, 2), []),  # a fork is the player's to choose
        (("S#.", ".3E"), {}, (1, 2), []),
        (("S#.", "..E"), {"thread": "tight"}, (1, 2), []),
        (("S#.#M", "..E##"), {}, (1, 2), []),
        (("S#.", "..E"), {"fog": 1}, (1, 2), []),
    ],
)
def test_a_plain_way_gives_no_puzzle_away(rows, settings, goal, way):
    assert plain_way(Walk(Level.from_rows(*rows, **settings)), goal) == way


def test_a_damaged_file_of_games_is_set_aside(tmp_path):
    (tmp_path / "games.json").write_text('{"version": 1, "games": {"a": {"directions": "3x3", "moves": 1}}}')
    told = []
    assert SavedGames(tmp_path, told.append).get("a") == SavedGame()
    assert "damaged" in told[0] and (tmp_path / "games.json.damaged-1").exists()


@pytest.mark.parametrize("seed", trials(40))
@pytest.mark.parametrize("solver", ["dfs", "astar"])
def test_a_ghost_and_its_minotaur_keep_to_the_oracles_moves(seed, solver):
    level = random_puzzle(random.Random(seed))
    graph, start, exits = state_graph(level)
    ghost, states = Ghost(level, solver), {start}
    while not ghost.finished:
        ghost.update(1 / PACE, math.inf)
        if ghost.won or not ghost.finished:
            near = {each for state in states for each in nx.all_neighbors(graph, state)}  # a pop goes against a move
            states = {state for state in near if (state.cell, state.minotaur) == (ghost.cell, ghost.minotaur)}
            assert states
    assert ghost.won == bool(exits) == bool(states & set(exits))


def test_a_catch_in_a_trap_is_one_more_move_to_undo():
    walk = Walk(Level.from_rows("E.S.......M"))
    assert [walk.move(RIGHT) for _ in range(3)][-1] is walk.catch is not None
    graph, _start, exits = state_graph(walk.rules.level)
    undos = finish(find_hint(walk)).undos
    for left in reversed(range(undos)):
        walk.undo()
        (state,) = (
            each for each in graph if (each.cell, each.minotaur) == (walk.cell, walk.rules.minotaur(walk.state))
        )
        assert any(nx.has_path(graph, state, end) for end in exits) == (left == 0)
    assert undos > 1
