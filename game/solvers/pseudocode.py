"""Each solver in a few lines, and which of them the last step ran."""

from game.solvers.search import Search
from game.solvers.storage.marks import NO_ROUTE, SOLVED

START, FOUND, PUSH, POP, FAILED = "start", "found", "push", "pop", "failed"
Listing = tuple[tuple[str, str], ...]  # each line, with the kind of step that lights it


def _backtracking(push: str, pop: str, found: str = "stop", test: str = "an unmarked neighbour") -> Listing:
    return (
        ("mark and push the start", START),
        ("while the stack is not empty:", ""),
        (f"  if top is an exit: {found}", FOUND),
        (f"  if {test}:", ""),
        (f"    {push}", PUSH),
        (f"  else: {pop}", POP),
        ("no route" if found == "stop" else "no more paths", FAILED),
    )


def _frontier(container: str, pop: str, neighbours: str, push: str) -> Listing:
    return (
        ("push the start", START),
        (f"while the {container} is not empty:", ""),
        (f"  pop {pop}", POP),
        ("  if it is an exit: stop", FOUND),
        (f"  for each {neighbours}:", ""),
        (f"    {push}", PUSH),
        ("no route", FAILED),
    )


LISTINGS = {
    "dfs": _backtracking("mark it and push it", "pop"),
    "textbook": _backtracking("set di, block it, push it", "pop, and free the cell", test="a free neighbour after di"),
    "paths": _backtracking("mark it and push it", "pop; free it if it helped", found="note path"),
    "tape": _backtracking("push it", "pop", test="it chooses a neighbour"),
    "worklist": _frontier("stack", "the newest cell", "unmarked neighbour", "mark it and push it"),
    "bfs": _frontier("queue", "the oldest cell", "unmarked neighbour", "mark it and push it"),
    "dijkstra": _frontier("queue", "the lowest cost", "cheaper neighbour", "push it with that cost"),
    "astar": _frontier("queue", "lowest cost + estimate", "cheaper neighbour", "push it with that cost"),
}


def step_kind(search: Search) -> str | None:
    if search.steps == 0:
        return None
    if search.status in (SOLVED, NO_ROUTE):
        return FOUND if search.status == SOLVED else FAILED
    return START if search.steps == 1 else PUSH if search.last_was_push else POP
