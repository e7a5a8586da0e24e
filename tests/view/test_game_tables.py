"""A level's tables, played by an interpreter that knows no rules, against the real game."""

import json
import random
import re

import pytest

from game.base.jobs import finish
from game.formats.reader import read_file
from game.maze.directions import DOWN, LEFT, NOWHERE, RIGHT, WAIT
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.states import plain_cost
from game.play.campaign import bundled_packs
from game.play.hints import find_hint
from game.play.progress import fingerprint, stars_for
from game.play.walk import Walk
from game.runs.answer import best_route
from game.runs.reasons import explain
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import RUNNING, SOLVED
from game.view.export import game_tables
from game.view.export.game_tables import TooManyStates, level_tables
from tests.support import random_descent, random_puzzle, sample, trials

UNDO = 10


class TablePlayer:
    def __init__(self, level):
        self.tables = json.loads(json.dumps(finish(level_tables("a level", level))))
        self.thread = [(0, [self.read("cell", 0)], 0)]  # each state, with the cells and the cost of the move to it
        self.history = []  # each move's outcome, and the thread before it
        self.catch = None
        self.seen = set()
        self.look_around()

    @property
    def state(self):
        return self.thread[-1][0]

    def read(self, name, state, direction=None):
        column = self.tables[name] if direction is None else self.tables[name][direction]
        return column[state if len(column) > 1 else 0]

    def place(self, cell):
        return divmod(cell, self.tables["cols"])

    def look_around(self):
        for row, col in map(self.place, self.thread[-1][1]):
            for down, reach in self.tables["sight"]:
                self.seen.update((row + down, col + right) for right in range(-reach, reach + 1))

    def move(self, direction):
        """The outcome, or None for a step back."""
        if self.catch:
            return self.catch
        outcome = self.tables["outcomes"][self.read("moves", self.state, direction)]
        if outcome["kind"] == "catch":
            self.catch = outcome
        elif outcome["kind"] == "move":
            self.history.append((outcome, self.thread))
            target = self.state + self.read("targets", self.state, direction)
            if len(self.thread) > 1 and self.thread[-2][0] == target:
                self.thread = self.thread[:-1]
            else:
                cells = [self.read("cell", self.state) + offset for offset in outcome["cells"]]
                self.thread = [*self.thread, (target, cells, outcome["cost"])]
                self.look_around()
        else:
            entries = [index for index, (made, thread) in enumerate(self.history) if made["back"] != -2]
            if entries and self.history[entries[-1]][0]["back"] == direction:
                while len(self.history) > entries[-1]:
                    self.undo()
                return None
        return outcome

    def undo(self):
        if self.catch:
            self.catch = None
        elif self.history:
            self.thread = self.history.pop()[1]

    def undos_to_freedom(self):
        states = [self.state, *(thread[-1][0] for outcome, thread in reversed(self.history))]
        free = [back for back, state in enumerate(states) if self.read("hint", state) >= 0]
        return free[0] + bool(self.catch) if free else 0


def move_both(player, walk, direction):
    cell, minotaur = player.read("cell", player.state), player.read("minotaur", player.state)
    was_caught = walk.catch
    outcome, refusal = player.move(direction), walk.move(direction)
    assert (outcome and outcome.get("says")) == (refusal and refusal.advice)
    if outcome and outcome["kind"] == "refusal":
        assert outcome["name"] == refusal.name
    elif outcome and not was_caught:
        made, cell_at = walk.last_move, walk.rules.cell_at
        assert [player.place(cell + offset) for offset in outcome["cells"]] == list(map(cell_at, made.spots))
        assert [player.place(minotaur + offset) for offset in outcome["chase"]] == list(map(cell_at, made.chase))
        assert not walk.catch or player.tables["looks"][outcome["look"]] == made.held


def assert_alike(player, walk):
    tables, state, rules = player.tables, player.state, walk.rules
    minotaur = player.read("minotaur", state)
    assert player.place(player.read("cell", state)) == walk.cell
    assert tables["looks"][player.read("look", state)] == walk.held
    assert (player.place(minotaur) if minotaur >= 0 else None) == rules.minotaur(walk.state)
    assert (state in tables["wins"], len(player.history), bool(player.catch)) == (
        walk.won,
        walk.moves,
        bool(walk.catch),
    )
    assert plain_cost(sum(part[2] for part in player.thread)) == walk.cost
    laid = [player.place(cell) for part in player.thread for cell in part[1]]
    assert laid == list(map(rules.cell_at, walk.thread.spots))


def check_random_walk(player, level, rng):
    walk = Walk(level)
    for turn in range(1, 121):
        action = rng.choice([*range(UNDO + 1), UNDO, *4 * player.tables["directions"]])
        if action == UNDO or walk.won or (walk.catch and rng.random() < 0.7):
            player.undo()
            walk.undo()
        else:
            move_both(player, walk, action)
        assert_alike(player, walk)
        if turn % 60 == 0 and not walk.won:
            assert player.undos_to_freedom() == finish(find_hint(walk)).undos
    if level.fog:
        cells = {(row, col) for row in range(level.rows) for col in range(level.cols)}
        assert player.seen & cells == set(filter(walk.sight.knows, cells))
    while walk.can_undo:
        player.undo()
        walk.undo()
    return walk


def check_hints_win_at_par(player, walk):
    par = finish(best_route(Rules(walk.rules.level))).cost
    while (direction := player.read("hint", player.state)) >= 0:
        move_both(player, walk, direction)
    if par is None:
        assert (walk.moves, player.tables["par"], player.tables["stars"]) == (0, None, None)
        return
    assert walk.won
    assert walk.cost == par == plain_cost(player.tables["par"])
    stars = [stars_for(plain_cost(most + more), par) for most in player.tables["stars"] for more in (0, 1)]
    assert stars == [3, 2, 2, 1]


def check_solver(player, level):
    solver, search, stack = player.tables["solver"], SOLVERS["dfs"].search(Rules(level)), []
    for index, step in enumerate(solver["steps"]):
        assert search.status == RUNNING
        search.advance(1)
        if step >= 0:
            stack.append(0 if step == NOWHERE else stack[-1] + player.read("targets", stack[-1], step))
        cell = player.read("cell", stack[-1] if step >= 0 else stack.pop())
        assert (player.place(cell), len(stack)) == (search.rules.cell(search.last), search.size)
        if index < 40:
            parts = re.split(r"\{(-?\d+)\}", solver["sentences"][solver["says"][index]])
            parts[1::2] = [str(player.place(cell + int(offset))) for offset in parts[1::2]]
            assert "".join(parts) == explain(search)
    assert search.status != RUNNING
    assert solver["solved"] == (search.status == SOLVED)


def check_level(level, rng):
    player = TablePlayer(level)
    assert player.tables["key"] == fingerprint(level)
    check_hints_win_at_par(player, check_random_walk(player, level, rng))
    check_solver(player, level)


def test_bundled_levels_play_as_in_the_window():
    for path in sample(path for pack in bundled_packs() for path in pack.paths):
        check_level(read_file(path).level, random.Random(1))


def test_any_mixture_of_rules_plays_as_in_the_window():
    for seed in trials(120):
        rng = random.Random(seed)
        level = rng.choice([random_puzzle, random_puzzle, random_descent])(rng)
        check_level(level.with_setting("fog", rng.choice([None, 1, 2, 99])), rng)


def test_a_step_back_also_undoes_the_waits_since():
    level = Level.from_rows("S..#.......M", "E###########", thread="tight")
    player, walk = TablePlayer(level), Walk(level)
    for direction, moves in (RIGHT, 1), (WAIT, 2), (WAIT, 3), (DOWN, 3), (LEFT, 0):
        move_both(player, walk, direction)
        assert_alike(player, walk)
        assert len(player.history) == moves


def test_a_level_past_the_limit_is_refused_by_name_without_being_explored(monkeypatch):
    monkeypatch.setattr(game_tables, "MOST_STATES", 100)
    assert finish(level_tables("Corridor", Level.from_rows("S" + "." * 98 + "E")))["states"] == 100
    job = level_tables("Long corridor", Level.from_rows("S" + "." * 2000 + "E"))
    with pytest.raises(TooManyStates, match=r"Long corridor has too many states.*100"):
        list(zip(range(200 // game_tables.SLICE), job, strict=False))


def test_a_long_run_keeps_every_step_but_only_the_first_sentences(monkeypatch):
    monkeypatch.setattr(game_tables, "MOST_EXPLAINED", 3)
    solver = finish(level_tables("Corridor", Level.from_rows("S...E")))["solver"]
    assert (solver["steps"], len(solver["says"])) == ([NOWHERE, *[RIGHT] * 4], 3)
