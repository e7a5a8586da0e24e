"""Everything that decides a generated level."""

import re
from collections.abc import Generator
from dataclasses import dataclass, fields

from game.base.errors import ClewError
from game.generate import perfect, spaces
from game.generate.braid import open_loops
from game.generate.canvas import Canvas
from game.generate.descent import open_descent
from game.generate.furnish import Furnisher
from game.maze.level import Level
from game.maze.tiles import KEYS, MAX_CELLS, MAX_COINS, PORTALS
from game.text import _

ALGORITHMS = {
    carve.__name__: carve
    for carve in (perfect.backtracker, perfect.prim, perfect.kruskal, perfect.wilson, perfect.division)
} | {"rooms": spaces.rooms, "caves": spaces.caves}
SMALLEST_SIDE = 5
MOST = {"loops": 1, "weights": 1, "portals": len(PORTALS), "coins": MAX_COINS, "keys": len(KEYS)}


@dataclass(frozen=True)
class Recipe:
    algorithm: str = "backtracker"
    rows: int = 21
    cols: int = 31
    seed: int = 0
    loops: float = 0
    weights: float = 0
    portals: int = 0
    coins: int = 0
    keys: int = 0
    moves: int = 4

    def __post_init__(self) -> None:
        if min(self.rows, self.cols) < SMALLEST_SIDE or self.rows * self.cols > MAX_CELLS:
            raise ClewError(
                _(
                    "{rows}x{cols}: a generated level is at least {least}x{least}, "
                    "and has at most {limit} million cells",
                    rows=self.rows,
                    cols=self.cols,
                    least=SMALLEST_SIDE,
                    limit=MAX_CELLS // 10**6,
                )
            )
        for name, most in MOST.items():
            if not 0 <= (value := getattr(self, name)) <= most:
                raise ClewError(_("{name} goes from 0 to {most}, not {value}", name=name, most=most, value=value))
        if self.moves == 2 and (self.coins or self.keys):
            raise ClewError(_("a generated level with two moves has no coins or keys: they would be out of reach"))

    @property
    def command(self) -> str:
        extras = [
            f" --{field.name} {getattr(self, field.name)}"
            for field in fields(self)[4:]
            if getattr(self, field.name) != field.default
        ]
        size = f"{self.rows}x{self.cols}"
        return f"clew generate --algorithm {self.algorithm} --size {size} --seed {self.seed}{''.join(extras)}"

    def canvas(self) -> Canvas:
        return Canvas(self.rows, self.cols, self.seed)

    def make(self, canvas: Canvas | None = None) -> Generator[None, None, Level]:
        """Pass a new `canvas()` to watch the work."""
        canvas = canvas or self.canvas()
        yield from ALGORITHMS[self.algorithm](canvas)
        if self.loops:
            yield from open_loops(canvas, self.loops)
        if self.moves == 2:
            yield from open_descent(canvas)
        furnisher = Furnisher(canvas)
        if self.keys:
            yield from furnisher.add_doors(self.keys)
        yield from furnisher.pair_portals(self.portals)
        yield from furnisher.scatter_coins(self.coins)
        if self.weights:
            yield from furnisher.spill_ground(self.weights)
        return (
            Level(self.rows, self.cols, bytes(canvas.tiles))
            .with_setting("title", f"{self.algorithm.capitalize()} {self.seed}")
            .with_setting("generated", self.command)
            .with_setting("moves", None if self.moves == 4 else self.moves)
        )


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})(?:\s*[x×,]\s*(\d{1,9}))?", text.strip().lower())
    if not match:
        raise ClewError(_("{text!r} is not a size: write ROWSxCOLS, such as 21x31", text=text))
    return int(match[1]), int(match[2] or match[1])


def endless(stage: int) -> Recipe:
    """The level at a stage of the endless mode, from 1: larger as it goes, with each rule coming in by turns."""
    rows = min(7 + stage // 2 * 2, 31)
    algorithm = list(ALGORITHMS)[(stage - 1) % len(ALGORITHMS)]
    return Recipe(
        algorithm,
        rows + 4 * (algorithm in ("rooms", "caves")),
        rows + rows // 4 * 2 + 4,
        seed=stage,
        loops=0.12 if stage > 2 else 0,
        weights=0.25 if stage % 4 == 0 else 0,
        portals=min(stage // 10 + 1, 3) if stage % 5 == 0 else 0,
        coins=min(stage // 3 + 1, 6) if stage % 3 == 0 else 0,
        keys=min(stage // 7, 3) if stage % 2 else 0,
        moves=8 if algorithm == "caves" else 4,
    )
