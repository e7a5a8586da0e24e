"""Going through a run one step at a time, to find a step to stop at."""

from game.solvers.search import Search
from game.solvers.storage.marks import SOLVED

ANY_POP = -1


def take_step(search: Search) -> bool:
    """Take the next step, even from an exit. The run must have such a step. True for a push."""
    pops = search.pops
    if search.status == SOLVED:
        search.carry_on()
    search.advance(1)
    return search.pops == pops


def run_to(search: Search, spot: int, limit: int) -> bool:
    """Take steps until one pushes that spot, or is ANY_POP. False if step `limit` is reached with none."""
    while search.steps < limit:
        is_push = take_step(search)
        if (not is_push) if spot == ANY_POP else (is_push and search.rules.spot_of(search.last) == spot):
            return True
    return False
