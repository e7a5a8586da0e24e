"""All that passes between screens. A screen asks for the next one with a request, and may get a result back."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from game.maze.rules import Rules
from game.screens.core.choice import SolverChoice
from game.screens.core.opened_level import OpenedLevel
from game.solvers.search import Search

if TYPE_CHECKING:
    from game.edit.saving import Draft, Target
    from game.view.board.camera import Camera


@dataclass(frozen=True)
class Handover:
    """From a player to the auto-solver: the player's state under these rules, and their view."""

    rules: Rules
    state: int
    camera: "Camera"


@dataclass(frozen=True)
class Takeover:
    """From a solver to a player, who walks to where the search has got to."""

    opened: OpenedLevel
    search: Search


@dataclass(frozen=True)
class Play:
    opened: OpenedLevel
    choice: SolverChoice | None = None  # of the auto-solver
    takeover: Takeover | None = None


@dataclass(frozen=True)
class Watch:
    """Its result is a `Watched`."""

    opened: OpenedLevel
    choice: SolverChoice | None = None
    speed: float | None = None
    handover: Handover | None = None


@dataclass(frozen=True)
class Watched:
    choice: SolverChoice
    camera: "Camera"
    takeover: Takeover | None


@dataclass(frozen=True)
class Race:
    opened: OpenedLevel
    choices: Sequence[SolverChoice]
    speed: float | None = None


@dataclass(frozen=True)
class Edit:
    opened: OpenedLevel | None = None
    folder: Path | None = None  # where a level with no file of its own is offered a place
    recovered: "tuple[Draft, Target | None] | None" = None  # unsaved work from an earlier start, and its file


@dataclass(frozen=True)
class ChooseEnds:
    """Its result is the level with its ends."""

    opened: OpenedLevel


Request = Play | Watch | Race | Edit | ChooseEnds
