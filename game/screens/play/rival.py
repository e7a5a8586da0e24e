"""The ghost that a player races, as it is seen."""

from collections.abc import Callable
from functools import partial

from game.maze.level import Level
from game.play.ghost import Ghost
from game.screens.parts.glide import Glide
from game.solvers.registry import SOLVERS
from game.text import _
from game.view.art import faded, marker_art
from game.view.board.minotaur_art import minotaur_art
from game.view.board.scene import Scene
from game.view.solver_words import solver_note
from game.view.theme import Theme
from game.view.widgets import Action


def ghost_choices(current: str | None, choose: Callable[[str | None], object]) -> list[Action]:
    return [
        Action(
            name or "no_ghost",
            name or _("no ghost"),
            run=partial(choose, name),
            on=name == current,
            note=solver_note(name or ""),
        )
        for name in (None, *SOLVERS)
    ]


class Rival:
    def __init__(self, level: Level, solver: str) -> None:
        self.ghost = Ghost(level, solver)
        self._glide = Glide(self.ghost.cell)
        self._minotaur = Glide(self.ghost.minotaur) if self.ghost.minotaur else None

    @property
    def outcome(self) -> str:
        solver = self.ghost.solver
        if self.ghost.won:
            return _("{solver} got there first.", solver=solver)
        return _("{solver} found no route.", solver=solver)

    def update(self, seconds: float, is_calm: bool) -> bool:
        """Catch up with the ghost. True if there is something new to draw."""
        ghost, changed = self.ghost, False
        for glide, cell, slides in (
            (self._glide, ghost.cell, not ghost.has_jumped),
            (self._minotaur, ghost.minotaur, True),
        ):
            if glide and cell:
                changed |= cell != glide.cell
                glide.head_for(cell, is_calm, slides)
                changed |= glide.update(seconds)
        return changed

    def add_to(self, scene: Scene, theme: Theme) -> None:
        if self._minotaur and self._minotaur.place != scene.minotaur and not scene.fog:
            scene.markers.append((self._minotaur.place, faded(minotaur_art(theme, "calm"))))
        if self._glide.place != scene.agent:
            scene.markers.append((self._glide.place, marker_art(theme, "ghost")))
