"""How good a puzzle a level is, for `check` and the editor."""

from collections.abc import Generator
from typing import NamedTuple

from game.edit.best_routes import MOST_STATES, BestRoutes, find_best_routes
from game.edit.bypasses import Bypass, find_bypasses, find_idle_cells
from game.edit.diagnosis import LevelDiagnosis
from game.edit.difficulty import bits_to_find_out, difficulty
from game.maze.level import Cell, Level
from game.maze.rules import Rules
from game.text import _, grouped, listed, ngettext

MOST_SHOWN_COUNT = 1_000_000
MOST_NAMED_CELLS = 12


class LevelReview(NamedTuple):
    """Each part is None if the level is broken, or too large for that part."""

    routes: BestRoutes | None = None
    difficulty: float | None = None
    idle: list[Cell] | None = None
    bypasses: list[Bypass] | None = None

    @property
    def route_count(self) -> int | None:
        return self.routes.count if self.routes else None

    def notes(self) -> list[str]:
        if self.bypasses is None:
            return []
        notes = [bypass.message for bypass in self.bypasses]
        if self.idle:
            cells = [*map(str, self.idle[:MOST_NAMED_CELLS]), *["…"] * (len(self.idle) > MOST_NAMED_CELLS)]
            notes.append(
                ngettext(
                    "{count:,} tile could be floor with no change to the best routes: {cells}",
                    "{count:,} tiles could each be floor with no change to the best routes: {cells}",
                    len(self.idle),
                    cells=listed(cells),
                )
            )
        return notes

    def limit_note(self) -> str:
        is_whole = self.idle is not None and self.bypasses is not None
        return "" if is_whole else _("The level is too large to try without each tile and rule.")


def count_text(count: int) -> str:
    return grouped(count) if count <= MOST_SHOWN_COUNT else ">" + grouped(MOST_SHOWN_COUNT)


def review(level: Level, diagnosis: LevelDiagnosis) -> Generator[None, None, LevelReview]:
    best = diagnosis.best
    if best is None:
        has_no_route = all(problem.is_no_route for problem in diagnosis.problems)
        if not has_no_route:
            return LevelReview()
    elif not best.route or (best.pops or 0) > MOST_STATES:
        return LevelReview()
    routes = yield from find_best_routes(Rules(level))
    if routes is None:
        return LevelReview()
    idle = yield from find_idle_cells(routes)
    if not routes.count:
        return LevelReview(routes, idle=idle)
    bits = yield from bits_to_find_out(routes)
    return LevelReview(routes, difficulty(bits, diagnosis.traps), idle, (yield from find_bypasses(routes)))
