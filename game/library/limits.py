"""The error and the messages for a search that stops at a limit."""

from game.base.errors import GAVE_UP, ClewError
from game.solvers.storage.marks import NUMBERED_STATE_LIMIT
from game.text import _


class GaveUpError(ClewError):
    """The search reached a limit before it knew whether there is a route."""

    exit_code = GAVE_UP


def limit_message(state_limit: int | None, max_steps: int) -> str:
    """`state_limit` is set if that is what stopped the search."""
    if state_limit == NUMBERED_STATE_LIMIT:
        return _(
            "gave up at the limit of {limit:,} states (a cell, with what is held, the gates, the Minotaur and a tight "
            "thread); there may still be a route",
            limit=state_limit,
        )
    if state_limit:
        return _(
            "gave up at the limit of {limit:,} states (a cell, with what is held); there may still be a route, and dfs "
            "often needs far fewer",
            limit=state_limit,
        )
    return _("gave up at the limit of {limit:,} steps; --max-steps raises it", limit=max_steps)
