"""Hill climbing: change a tile or two, and keep the change unless the puzzle got worse.

The effort is counted in states and never in seconds, so a seed gives the same puzzle on any machine.
"""

from collections.abc import Generator
from dataclasses import dataclass

from game.generate.appraisal import Appraisal, appraise
from game.generate.canvas import Canvas, Work
from game.maze.directions import DELTAS
from game.maze.level import Level
from game.maze.rules import Rules
from game.maze.tiles import ARROWS, COIN, FLOOR, GATES, ICE, SWITCH, WALL
from game.runs.answer import solve

EFFORT = 30_000  # in states; the climb goes past this only if it has not found a puzzle yet
PATIENCE = 3_000  # in states; after this long with no puzzle and no gain, the climb starts again
COST_OF_A_TRY = 12  # in states, apart from those of the level
LOOSE = bytes([SWITCH, COIN]) + ARROWS + GATES  # `_trim` removes any of these tiles that the puzzle does not need


@dataclass(frozen=True)
class PuzzleKind:
    title: str
    hint: str
    scenery: str
    rows: int  # inside the border
    cols: int
    pieces: bytes  # placed once, and then only moved
    paints: bytes  # the other tiles; one that is listed twice is twice as likely
    most_states: int
    thread: str = ""  # the setting
    needs_traps: bool = True


def _is_won_with_a_loose_thread(level: Level) -> Generator[None, None, bool]:
    """If it is not, then a tight thread cannot win it either, since that only takes moves away."""
    answer = yield from solve(Rules(level.with_setting("thread", None)))
    return bool(answer.route)


class Climb:
    """The best level so far is on the canvas."""

    def __init__(self, kind: PuzzleKind, canvas: Canvas) -> None:
        self.kind, self.canvas = kind, canvas
        self.inside = [row * canvas.cols + col for row in range(1, kind.rows + 1) for col in range(1, kind.cols + 1)]
        self.spent = 0
        self.best = Appraisal(0)

    def run(self) -> Generator[None, None, Level]:
        while not self._is_puzzle(self.best):
            yield from self._scatter()
            yield from self._climb()
        yield from self._trim()
        return self._level(self.canvas.tiles)

    def _scatter(self) -> Work:
        self.best = Appraisal(0)
        while not self.best.par:
            free = list(self.inside)
            for piece in self.kind.pieces:
                self.canvas.tiles[free.pop(self.canvas.random_below(len(free)))] = piece
            for at in free:
                self.canvas.tiles[at] = self._any_paint()
            self._clear_blind_arrows(self.canvas.tiles)
            self.best = yield from self._appraise(self.canvas.tiles)

    def _climb(self) -> Work:
        tiles, gained_at = self.canvas.tiles, self.spent
        while self.spent < (EFFORT if self._is_puzzle(self.best) else gained_at + PATIENCE):
            changed = self._changed()
            found = yield from self._appraise(changed)
            gain = self._score(found, changed) - self._score(self.best, tiles)
            if found.par and gain >= 0 and self._is_puzzle(found) >= self._is_puzzle(self.best):
                tiles[:], self.best = changed, found
                gained_at = self.spent if gain else gained_at

    def _changed(self) -> bytearray:
        tiles = bytearray(self.canvas.tiles)
        while tiles == self.canvas.tiles:
            for _change in range(self.canvas.random_between(1, 2)):
                one, other = self._any_place(), self._any_place()
                if tiles[one] in self.kind.pieces or self.canvas.random() < 0.4:
                    tiles[one], tiles[other] = tiles[other], tiles[one]
                else:
                    tiles[one] = self._any_paint()
            self._clear_blind_arrows(tiles)
        return tiles

    def _clear_blind_arrows(self, tiles: bytearray) -> None:
        """Removes arrows that point at a wall, because they are traps that would fool nobody."""
        for arrow, (down, right) in zip(ARROWS, DELTAS, strict=False):
            for at in self.inside if arrow in self.kind.paints else ():
                if tiles[at] == arrow and tiles[at + down * self.canvas.cols + right] == WALL:
                    tiles[at] = FLOOR

    def _trim(self) -> Work:
        """Clears the tiles that make no difference to par, and walls up the cells that cannot be reached."""
        tiles, before = self.canvas.tiles, b""
        while tiles != before:
            before = bytes(tiles)
            for at in self.inside:
                is_unreached = tiles[at] in (FLOOR, ICE, *LOOSE) and not self.best.reached[at]
                if is_unreached or tiles[at] in LOOSE:
                    changed = bytearray(tiles)
                    changed[at] = WALL if is_unreached else FLOOR
                    self._clear_blind_arrows(changed)
                    found = yield from self._appraise(changed)
                    if found.par == self.best.par and self._is_puzzle(found):
                        tiles[:], self.best = changed, found

    def _is_puzzle(self, found: Appraisal) -> bool:
        """Whether the route is long, the puzzle rules make it at least a third longer, and the level has any traps that
        its kind needs.
        """
        is_long = found.par >= self.kind.rows + self.kind.cols and 3 * found.par >= 4 * found.bare_par
        return is_long and (found.traps > 0 or not self.kind.needs_traps)

    def _score(self, found: Appraisal, tiles: bytearray) -> int:
        """Rewards a detour, up to a limit, and room for wrong moves, because one long corridor is not a puzzle."""
        detour = min(found.par - found.bare_par, 4 * self.kind.cols)
        room = min(found.states, 3 * found.par) + sum(found.reached)
        clutter = sum(map(tiles.count, LOOSE))
        return 6 * detour + room + 10 * min(found.traps, 3) - clutter

    def _appraise(self, tiles: bytearray) -> Generator[None, None, Appraisal]:
        level = self._level(tiles)
        is_bypassed = level.has_solid_thread and (yield from _is_won_with_a_loose_thread(level))
        found = Appraisal(0) if is_bypassed else (yield from appraise(level, self.kind.most_states))
        self.spent += found.states + COST_OF_A_TRY
        yield
        return found

    def _level(self, tiles: bytearray) -> Level:
        level = Level(self.canvas.rows, self.canvas.cols, bytes(tiles))
        return level.with_setting("thread", self.kind.thread) if self.kind.thread else level

    def _any_place(self) -> int:
        return self.inside[self.canvas.random_below(len(self.inside))]

    def _any_paint(self) -> int:
        return self.kind.paints[self.canvas.random_below(len(self.kind.paints))]
