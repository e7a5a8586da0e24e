"""Why a step happened, and why another step would be wrong."""

from game.base.words import cost_text
from game.maze.directions import JUMP, NAMES
from game.maze.level import Cell
from game.maze.refusals import Refusal
from game.maze.states import BLOCKED, plain_cost
from game.maze.tiles import EXIT, tile_name
from game.runs.replay import FrontierReplay, Replay
from game.solvers.backtrack import Backtracker, Textbook
from game.solvers.explore import Cheapest, Explorer
from game.solvers.frontiers import Queue
from game.solvers.search import Search
from game.solvers.storage.marks import DIRECTION, FREED, MARKED, ON_STACK, PICKED_UP, SHADE, SOLVED, UNSEEN

WHERE = ("above", "below", "to the left", "to the right", "up-right", "down-right", "down-left", "up-left", "")
MOST_SIDES = 4  # a longer list of reasons is shortened to a count


def shade(search: Search, state: int) -> int:
    return search.marks[state] & SHADE if state < search.room else UNSEEN


def explain(search: Search) -> str:
    """One sentence on the last step."""
    rules = search.rules
    if search.steps == 0:
        return "Nothing has been pushed yet."
    cell = rules.cell(search.last)
    if search.steps == 1:
        return f"push {cell}: every search begins with the start."
    if not search.last_was_push:
        return f"pop {cell}: {_why_pop(search)}."
    reason = _why_push(search)
    if search.marks[search.last] & PICKED_UP:
        reason += f"; it picks up {tile_name(rules.tile(search.last))}, so every cell is new again"
    elif rules.tile(search.last) == EXIT and not rules.is_exit(search.last):
        reason += "; this exit waits for all the coins"
    elif search.status == SOLVED:
        reason += "; it is an exit"
    return f"push {cell}: {reason}."


def _why_push(search: Search) -> str:
    if isinstance(search, FrontierReplay):
        source = search.came_from[search.last] if search.status == SOLVED else search.current
        return f"{NAMES[search.tape[search.steps - 1]]} from {search.rules.cell(source)}"
    direction = search.marks[search.last] & DIRECTION
    if isinstance(search, Cheapest):
        cell, cost = search.rules.cell(search.current), _cost(search.costs[search.last])
        return f"{NAMES[direction]} from {cell} is the cheapest way to it so far, at {cost}"
    if not isinstance(search, Backtracker):
        return f"{NAMES[direction]} from {search.rules.cell(search.current)}, and not yet marked"
    source = search.stack[search.size - 2]
    if isinstance(search, Replay):
        return f"{NAMES[direction]} from {search.rules.cell(source)}"
    passed = _sides(search, source, search.order[: search.order.index(direction)])
    free = "free" if isinstance(search, Textbook) else "unmarked"
    return f"{passed}, but {NAMES[direction]} is {free}" if passed else f"{NAMES[direction]} comes first, and is {free}"


def _why_pop(search: Search) -> str:
    if isinstance(search, Replay):
        return f"back to {search.rules.cell(search.current)}" if search.size else "the stack is empty"
    if isinstance(search, Backtracker):
        ending = "; it is free again" if shade(search, search.last) == FREED else ""
        return _sides(search, search.last, search.order) + ending
    return _why_first(search, search.last) + ("; it is an exit" if search.status == SOLVED else "")


def _why_first(search: Search, state: int) -> str:
    if isinstance(search, Cheapest):
        cost, estimate = _cost(search.costs[state]), search.estimate(state)
        if search.aimed:
            return f"its cost so far plus its estimate, {cost} + {_cost(estimate)}, is the lowest"
        return f"its cost so far, {cost}, is the lowest"
    is_queue = isinstance(search, Explorer) and isinstance(search.frontier, Queue)
    is_queue |= isinstance(search, FrontierReplay) and search.is_queue
    return "it has waited longest" if is_queue else "it was pushed last"


def _cost(units: int) -> str:
    return cost_text(plain_cost(units))


def _sides(search: Search, state: int, directions: bytes) -> str:
    """What stood in the way on each of these sides."""
    rules, closed, taken = search.rules, [], []
    for direction in directions:
        neighbour = rules.neighbour(state, direction)
        if neighbour != BLOCKED:
            mark = shade(search, neighbour)
            word = "seen" if mark >= MARKED else "tried"
            word = "on the stack" if mark == ON_STACK and isinstance(search, Textbook) else word
            taken.append((direction, f"{rules.cell(neighbour)} {word}"))
        elif direction != JUMP and isinstance(refusal := rules.attempt(state, direction), Refusal):
            closed.append((direction, refusal.side(WHERE[direction], NAMES[direction])))
    if len(closed) + len(taken) > MOST_SIDES:
        counts = ((len(closed), "blocked"), (len(taken), "seen"))
        return " and ".join(f"{count} {'way' if count == 1 else 'ways'} {word}" for count, word in counts if count)
    return ", ".join(text for _, text in sorted(closed + taken, key=lambda side: directions.index(side[0])))


def correct(search: Search, push: bool, cell: Cell | None) -> str | None:
    """Why this is not the next step of a running search; None if it is. A pop need not name its cell."""
    rules = search.rules
    will_push, state = search.upcoming()
    expected = rules.cell(state)
    if push == will_push and cell in (None, expected):
        return None
    if search.steps == 0:
        return f"the first step pushes the start, {expected}"
    if not push and not will_push:
        return (
            f"{expected} is on top"
            if isinstance(search, Backtracker)
            else f"{expected} is next: {_why_first(search, state)}"
        )
    if push and cell is not None and (objection := _objection(search, cell)):
        return objection
    if isinstance(search, Replay | FrontierReplay):
        return f"the run goes on to {expected}" if will_push else f"the run pops {expected}"
    if not will_push:
        return f"{expected} must be popped before its neighbours are pushed"
    way = NAMES[rules.direction_to(search.current, state)]
    free = "is unmarked" if shade(search, state) < MARKED else "is cheaper this way"
    if push:
        return f"{way} comes first in this order, and {expected} {free}"
    return f"it is too soon to pop: {way} is still to try, and {expected} {free}"


def _objection(search: Search, cell: Cell) -> str | None:
    """What rules this push out, apart from the order."""
    rules = search.rules
    move = rules.attempt_toward(search.current, cell)
    if isinstance(move, Refusal):
        return move.mistake(rules.cell(search.current), cell)
    direction, state = move.direction, move.state
    mark = shade(search, state)
    if isinstance(search, Explorer) and search.is_worth_pushing(state, direction):
        return None
    if mark >= MARKED and not isinstance(search, FrontierReplay):
        return f"{cell} is already {'on the stack' if mark == ON_STACK else 'marked'}"
    if isinstance(search, Backtracker) and direction in search.order[: search.tried[search.size - 1]]:
        return f"{NAMES[direction]} has been tried from {rules.cell(search.current)}, and the search resumes after it"
    return None
