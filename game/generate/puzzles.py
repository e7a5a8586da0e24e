"""Puzzles that are searched for from a seed: on request, for the endless mode, and one for each day."""

from collections.abc import Generator
from dataclasses import dataclass
from datetime import date

from game.base.errors import ClewError
from game.base.jobs import finish
from game.generate.canvas import Canvas
from game.generate.climb import Climb, PuzzleKind
from game.maze.level import Level
from game.text import N_, NP_, _, listed

KINDS = {
    "ice": PuzzleKind(
        N_("Ice"),
        N_("You slide until something stops you."),
        "snow",
        rows=7,
        cols=9,
        pieces=b"SE",
        paints=b"~~~~~#",
        most_states=100,
    ),
    "arrows": PuzzleKind(
        NP_("tiles", "Arrows"),
        N_("You leave an arrow only the way it points."),
        "river",
        rows=6,
        cols=8,
        pieces=b"SE$",
        paints=b"........###^v<>",
        most_states=200,
    ),
    "gates": PuzzleKind(
        N_("Gates"),
        N_("Each step onto a switch swaps all the gates."),
        "castle",
        rows=6,
        cols=7,
        pieces=b"SE!",
        paints=b"......######HHhh!",
        most_states=200,
        needs_traps=False,  # most switches can be stepped on again
    ),
    "minotaur": PuzzleKind(
        N_("Minotaur"),
        N_("He takes two steps for each of yours, sideways first. Lead him behind a wall."),
        "ruins",
        rows=6,
        cols=7,
        pieces=b"SEM",
        paints=b"...#",
        most_states=250,
    ),
    "thread": PuzzleKind(
        N_("Tight thread"),
        N_("Collect every coin, and enter no cell twice."),
        "loom",
        rows=5,
        cols=6,
        pieces=b"SE$$",
        paints=b"..#",
        most_states=250,
        thread="tight",
    ),
    "solid": PuzzleKind(
        N_("Solid thread"),
        N_("Your thread is a wall: a slide stops just before it."),
        "snow",
        rows=6,
        cols=7,
        pieces=b"SE$",  # without the coin, many seeds climb to the same puzzle
        paints=b"~~~~~~~#",
        most_states=250,
        thread="solid",
    ),
}
# The kinds that take turns. Any change here would change the daily and endless puzzles that people have played.
ROTATION = ("ice", "arrows", "gates", "minotaur", "thread")


@dataclass(frozen=True)
class PuzzleRecipe:
    kind: str
    seed: int

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ClewError(_("no puzzle is called {name!r}; there are {names}", name=self.kind, names=listed(KINDS)))

    @property
    def command(self) -> str:
        return f"clew generate --puzzle {self.kind} --seed {self.seed}"

    def canvas(self) -> Canvas:
        return Canvas(KINDS[self.kind].rows + 2, KINDS[self.kind].cols + 2, self.seed)

    def make(self, canvas: Canvas | None = None) -> Generator[None, None, Level]:
        """Pass a new `canvas()` to watch the work. The settings are in English, so that a seed gives one file."""
        kind = KINDS[self.kind]
        level = yield from Climb(kind, canvas or self.canvas()).run()
        return (
            level.with_setting("title", f"{kind.title} {self.seed}")
            .with_setting("hint", kind.hint)
            .with_setting("scenery", kind.scenery)
            .with_setting("generated", self.command)
        )


def find_puzzle(kind: str, seed: int) -> Level:
    return finish(PuzzleRecipe(kind, seed).make())


def endless_puzzle(number: int) -> PuzzleRecipe:
    """The puzzle with that number, counted from 1. The kinds of puzzle take turns."""
    return PuzzleRecipe(ROTATION[(number - 1) % len(ROTATION)], number)


def daily(day: date) -> PuzzleRecipe:
    """The kinds take turns, and the seed is the date: 20270131."""
    return PuzzleRecipe(ROTATION[day.toordinal() % len(ROTATION)], day.year * 10_000 + day.month * 100 + day.day)
