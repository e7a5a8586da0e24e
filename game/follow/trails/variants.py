"""The same search, written in other ways."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import replace

from game.follow.trails.trail import TIME, Trail, TrailStep, container_trail
from game.maze.level import Cell

FIRST_STEPS = 9
MOST_PUT_BACKS = 17  # before and after each of eight directions


def variants(trail: Trail) -> Iterator[Trail]:
    if trail.kind != "calls":
        trail = _before_next_run(trail)
    if trail.kind in ("calls", "marks", "scanned"):
        yield trail
        return
    yield container_trail(trail.name, _without_put_backs(trail.steps), trail.width, trail.slack)
    if early := _popped_on_reading(trail.steps):
        yield replace(trail, steps=early)


def _before_next_run(trail: Trail) -> Trail:
    """A function that is called again, for another maze, pushes a new start into what seems the same container."""
    steps, call = trail.steps, trail.steps[0].place.call
    while call and call.ended and call.ended < steps[:FIRST_STEPS][-1].time:
        call = call.caller.call  # It is a helper such as push(), and not the search.
    end = bisect_left(steps, call.ended, key=TIME) if call and call.ended else len(steps)
    again = next((step for step in steps[end:] if step.push), None)
    # The start's second mark is not seen if a new set begins with the same cell.
    lines = [step.place.moment.line for step in steps[: FIRST_STEPS if trail.kind == "marks" else 1]]
    return replace(trail, steps=steps[:end]) if again and again.place.moment.line in lines else trail


def _without_put_backs(steps: list[TrailStep]) -> list[TrailStep]:
    """Many programs pop the top only to change its direction and push it again. Doing so for ever is a bug."""
    kept: list[TrailStep] = []
    put_backs: Counter[Cell] = Counter()
    for step in steps:
        if step.push and kept and not kept[-1].push and kept[-1].cell == step.cell:
            kept.pop()
            put_backs[step.cell] += 1
            if put_backs[step.cell] > MOST_PUT_BACKS:
                return steps
        else:
            put_backs[step.cell] *= not step.push
            kept.append(step)
    return kept


def _popped_on_reading(steps: list[TrailStep]) -> list[TrailStep]:
    """A queue whose front is removed after its neighbours are pushed. Empty for any other steps."""
    pushed, popped = ([step.cell for step in steps if step.push == push] for push in (True, False))
    if len(steps) < 3 or not steps[1].push or not popped or pushed[: len(popped)] != popped:
        return []
    waiting: deque[Cell] = deque()
    early = [steps[0], next(step for step in steps if not step.push)._replace(time=steps[0].time)]
    for step in steps[1:]:
        if step.push:
            waiting.append(step.cell)
            early.append(step)
        elif waiting:
            early.append(step._replace(cell=waiting.popleft()))
    return early
