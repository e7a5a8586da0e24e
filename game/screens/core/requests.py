"""All that passes between screens. A screen asks for the next one with a request, and may get a result back."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.base.errors import ClewError
from game.maze.rules import Rules
from game.maze.thread import Thread
from game.screens.core.choice import SolverChoice
from game.screens.core.opened_level import OpenedLevel
from game.solvers.search import Search

if TYPE_CHECKING:
    from game.edit.saving import Draft, SaveTarget
    from game.screens.core.whole_program import WholeProgram
    from game.view.board.camera import Camera


class Handover(NamedTuple):
    """What play passes to the auto-solver: the rules, the player's state and the camera."""

    rules: Rules
    state: int
    camera: "Camera"
    thread: Thread | None = None  # the player's thread, which stays in view


class Takeover(NamedTuple):
    """What a solver passes to play. The player walks to the place that the search has reached."""

    opened: OpenedLevel
    search: Search


class Play(NamedTuple):
    opened: OpenedLevel
    choice: SolverChoice | None = None  # the solver that the auto-solver uses
    takeover: Takeover | None = None


class Follow(NamedTuple):
    """Builds and runs a whole program, and then watches its search."""

    program: "WholeProgram"
    choice: SolverChoice | None = None
    speed: float | None = None
    error: ClewError | None = None  # of a run that has just failed, which is shown instead of running it again


class Watch(NamedTuple):
    """Its result is a `Watched`."""

    opened: OpenedLevel
    choice: SolverChoice | None = None
    speed: float | None = None
    handover: Handover | None = None
    follow: Follow | None = None  # what is asked for if the program that is watched can no longer be followed


class Watched(NamedTuple):
    choice: SolverChoice
    camera: "Camera"
    takeover: Takeover | None


class Race(NamedTuple):
    opened: OpenedLevel
    choices: Sequence[SolverChoice]
    speed: float | None = None


class Edit(NamedTuple):
    opened: OpenedLevel | None = None
    folder: Path | None = None  # where a level with no file of its own is offered a place
    recovered: "tuple[Draft, SaveTarget | None] | None" = None  # unsaved work from an earlier start, and its file
    is_own: bool = False  # whether the user came to work on the level, and not from playing or browsing


class ChooseEnds(NamedTuple):
    """Asks the user to mark a start and an exit. The result is the level with those ends."""

    opened: OpenedLevel


class ChooseReading(NamedTuple):
    """Asks the user to pick one reading of a file. The result is that reading, with its ends."""

    readings: Sequence[OpenedLevel]


class Finale(NamedTuple):
    """Shows the ending of the campaign."""


class Learn(NamedTuple):
    """The course's list of lessons."""


class TakeLesson(NamedTuple):
    lesson: int  # its place in the course


class WriteSolver(NamedTuple):
    """The course's last lesson."""

    language: str


Learning = Learn | TakeLesson | WriteSolver
Request = Play | Follow | Watch | Race | Edit | ChooseEnds | ChooseReading | Finale | Learning
