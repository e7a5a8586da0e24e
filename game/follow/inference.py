"""Works out the search from a record alone. The judge is not asked until that is done.

trails     offers each container, recursive function and grid of marks as a series of pushes and pops
indexing   keeps the trails at whose cells the program looks something up, and says how it indexes it
grids      finds the maze among what is looked up
drivers    picks the trail that the search takes its next cell from
hands      weighs a trail against the reads of the maze
exits      finds the exit in the program's own `comparisons`, with `unnamed_exits` for those that name no cell
searches   lays the steps on the level
doubts     says why a trail is refused
"""

from collections.abc import Generator
from dataclasses import dataclass

from game.follow.doubts import NoEvidence, glimpse_of, unconfirmed
from game.follow.drivers import (
    SHORTEST_SEARCH,
    driver,
    is_a_batch,
    is_a_scan,
    is_a_search_before,
    is_frontier_behind,
    of_first_search,
    spreads_before,
)
from game.follow.grids import ProgramGrid, grid_that_is_read, grid_that_is_walked
from game.follow.hands import is_confirmed
from game.follow.indexing import LookIndex, Tie, tie
from game.follow.mazes import Clues
from game.follow.passages import walls_between_cells
from game.follow.record import ProgramRecord
from game.follow.searches import FoundSearch, search_of
from game.follow.trails.finding import find_trails
from game.follow.trails.positions import last_resorts
from game.follow.trails.trail import Trail
from game.text import _

__all__ = ["Clues", "Finding", "infer"]

MOST_TRAILS = 60
MOST_CONTAINERS = 16  # whose lookups are compared with each trail


@dataclass
class Finding:
    search: FoundSearch | None = None
    why_not: str = ""  # empty if no search was seen at all
    other_grid: str = ""  # the name of a maze that the program searches in place of the given one
    passed_over: str = ""  # the name of an earlier trail that is like a search
    glimpse: str = ""  # what was seen in place of a search, to be said if there is no better reason
    is_seen: bool = False  # the search itself is beyond doubt, though it is refused

    @property
    def has_steps(self) -> bool:
        return bool(self.search)

    @property
    def worth(self) -> tuple[bool, int]:
        """How well the program has taken its input."""
        search = self.search
        return (bool(search.board.grid.table), search.board.grid.trail.reach) if search else (False, 0)

    @property
    def is_conclusive(self) -> bool:
        return self.worth >= (True, 2) or bool(self.search and self.search.reaches_exit)


def infer(record: ProgramRecord, clues: Clues, has_ended: bool) -> Generator[None, None, Finding]:
    """`has_ended` is false for a program that crashed, was stopped, or is still running."""
    trails = []
    for trail in find_trails(record):
        trails += [trail] if trail and not (is_a_scan(trail) or is_a_batch(trail)) else []
        yield
    finding = yield from _finding_among(trails, record, clues, has_ended)
    grid = finding.search.board.grid if finding.search else None
    if finding.other_grid or finding.is_seen or (grid and (is_confirmed(grid) or grid.trail.coherence == 1)):
        return finding
    resorts = last_resorts(record, trails)
    for trail in resorts:
        other = yield from _finding_among([trail], record, clues, has_ended)
        if other.search and other.search.board.grid.tie and other.search.reaches_exit:
            return other
    finding.glimpse = glimpse_of([*trails, *resorts])
    return finding


def _finding_among(
    trails: list[Trail], record: ProgramRecord, clues: Clues, has_ended: bool
) -> Generator[None, None, Finding]:
    trails.sort(key=lambda trail: (-trail.reach, -trail.coherence))
    busiest = sorted(record.lookups.values(), key=lambda lookups: -len(lookups.looks))[:MOST_CONTAINERS]
    indexes = [LookIndex(lookups) for lookups in busiest]
    tied: list[tuple[Trail, list[Tie]]] = []
    grids: list[ProgramGrid] = []
    for trail in trails[:MOST_TRAILS]:
        if ties := [found for index in indexes if (found := tie(trail, index))]:
            tied.append((trail, ties))
            grids += filter(None, [grid_that_is_read(record, trail, ties)])
        yield
    if reason := walls_between_cells(record, tied):
        return Finding(why_not=reason)
    read_ones = [grid for grid in grids if grid.trail.kind != "marks" and grid.distance < 2]
    if not (read_ones or any(grid.trail.reach >= 0.8 * tied[0][0].reach for grid in grids)):
        read = {id(grid.trail): grid for grid in grids}
        walked = (read.get(id(trail)) or grid_that_is_walked(record, trail, clues) for trail, _ties in tied)
        grids = [grid for grid in walked if grid] or grids
    try:
        if not grids:
            if tied and tied[0][0].reach > 4 and tied[0][0].coherence > 0.9:
                message = _(
                    "cannot follow the search: cells go through {name}, but Clew found no grid of walls that it reads",
                    name=tied[0][0].name,
                )
                raise NoEvidence(message)
            return Finding()
        grids = of_first_search(grids)
        grid = driver(grids)
        if frontier := next((trail for trail in trails if is_frontier_behind(trail, grid.trail)), None):
            raise NoEvidence(unconfirmed(frontier))
    except NoEvidence as reason:
        return Finding(why_not=str(reason))
    try:
        search = search_of(record, grid, grids, indexes, clues, has_ended)
    except NoEvidence as reason:
        is_whole = grid.trail.coherence == 1 and grid.trail.reach >= SHORTEST_SEARCH
        return Finding(why_not=str(reason), is_seen=is_whole and is_confirmed(grid))
    if clues.is_given and not search.board.known:
        message = _("the program searches {name}, which is another maze than LEVEL; leave LEVEL out", name=grid.name)
        return Finding(why_not=message, other_grid=grid.name)
    earlier = (
        trail.name
        for trail, ties in tied
        if is_a_search_before(trail, grid.trail) or spreads_before(trail, ties, grid.trail)
    )
    return Finding(search, passed_over=next(earlier, ""))
