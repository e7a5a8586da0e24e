"""What the solvers' names mean, for every place in the window that shows one."""

from game.text import N_, _

# Each solver in a word or two, and what it does.
SOLVER_WORDS = {
    "dfs": (N_("depth-first"), N_("follows one way, and backs up at dead ends")),
    "textbook": (N_("forgetful dfs"), N_("like dfs, but frees the cells that it leaves")),
    "worklist": (N_("newest first"), N_("stacks cells to visit, and takes the newest")),
    "bfs": (N_("breadth-first"), N_("spreads in rings, and finds the fewest moves")),
    "dijkstra": (N_("cheapest first"), N_("spreads by cost, and finds the lowest cost")),
    "astar": (N_("A* search"), N_("like dijkstra, but aims at the exit")),
}


def solver_label(name: str) -> str:
    """Such as "dfs · depth-first". A student's solver has only its name."""
    return f"{name} · {_(SOLVER_WORDS[name][0])}" if name in SOLVER_WORDS else name


def solver_note(name: str) -> str:
    """What the solver does, or "" for a student's solver."""
    return _(SOLVER_WORDS[name][1]) if name in SOLVER_WORDS else ""
