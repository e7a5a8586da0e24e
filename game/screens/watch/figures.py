"""The ball and the Minotaur, on their way from one step of a run to the next."""

from game.maze.directions import JUMP, NOWHERE
from game.maze.level import Cell
from game.maze.moves import Move
from game.maze.rules import Rules
from game.screens.parts.glide import Glide
from game.solvers.search import Search
from game.view.board.scene import Scene

LONGEST_SLIDE = 64  # cells; a longer one is shown at once


class Figures:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._state = rules, rules.start
        self.ball = Glide(rules.cell(rules.start))
        self._minotaur = Glide(rules.minotaur(rules.start) or self.ball.cell)
        self._strides: list[Cell] = []  # the Minotaur's steps that have not begun yet
        self._slide: list[Cell] = []  # the cells that the last move entered, if it entered several
        self._is_laying = True

    def follow(self, search: Search, is_laying: bool, at_once: bool) -> None:
        """Set out for the current state. Taking a move back plays it backwards."""
        rules, before, after = self._rules, self._state, search.current
        self._state, self._is_laying = after, is_laying
        move = None
        if search.is_path and not at_once and not rules.is_simple:
            move = self._move(before, after) if is_laying else self._move(after, before)
        is_slide = move is not None and move.direction < JUMP and 1 < len(move.spots) <= LONGEST_SLIDE
        self._slide = list(map(rules.cell_at, move.spots)) if move and is_slide else []
        self.ball.head_for(rules.cell(after), at_once, slides=is_slide)
        if goal := rules.minotaur(after):
            self._strides = [rules.cell_at(move.chase[0]), goal] if move and move.chase else []
            self._minotaur = Glide((rules.minotaur(before) or goal) if self._strides else goal)

    def _move(self, source: int, target: int) -> Move | None:
        direction = self._rules.direction_to(source, target)
        move = None if direction == NOWHERE else self._rules.attempt(source, direction)
        return move if isinstance(move, Move) else None

    @property
    def is_moving(self) -> bool:
        return self.ball.is_moving or self._minotaur.is_moving or bool(self._strides)

    def update(self, seconds: float) -> bool:
        """True if there is something new to draw."""
        was_moving = self.is_moving
        if self._strides and not self._minotaur.is_moving:
            self._minotaur.head_for(self._strides.pop(0), at_once=False)
        self.ball.update(seconds)
        self._minotaur.update(2 * seconds)  # two strides in the time of one move
        return was_moving

    def add_to(self, scene: Scene, is_path: bool) -> None:
        if scene.minotaur and self.is_moving:
            scene.minotaur = self._minotaur.place
        if not (scene.agent and self.ball.is_moving):
            return
        scene.markers.clear()
        if is_path:
            self.ball.add_to(scene, self._is_laying)
            if self._is_laying and self._slide:
                scene.hidden = tuple((cell, 0) for cell in self._slide)
