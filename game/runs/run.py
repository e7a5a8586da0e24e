"""A run that can be shown at any step.

Nothing is stored for each step. A second search, the *scout*, runs ahead and saves checkpoints. To reach a step, the
search that is shown is restored from the checkpoint before that step, and runs on from there.
"""

from array import array
from bisect import bisect_right
from collections.abc import Generator
from time import perf_counter

from game.base.memory import zero_bytes
from game.base.task import Task
from game.runs.plan import Plan, RouteSearch
from game.solvers.registry import SLICE
from game.solvers.search import Search
from game.solvers.storage.marks import RUNNING, SOLVED
from game.solvers.storage.saved import Saved

END = 2**62
MEMORY = 150 * 2**20  # for both searches and the checkpoints
MOST_CHECKPOINTS = 256
MOST_SAMPLES = 1024
COPIED_AT_ONCE = 2**18
JUST_BEFORE = 256  # after going back, a checkpoint is saved this many steps earlier, so going back again is quick


def _weight(saved: Saved) -> int:
    return sum(map(len, saved[1]))


class Run:
    def __init__(self, plan: Plan, memory: int = MEMORY) -> None:
        self.plan = plan
        self._memory = memory
        self.search = plan.search()
        self.search.maze.keep_layer()
        self.target = 0
        self.known = 0  # how far the scout has come
        self.outcome = RUNNING  # until the scout has ended
        self.complete = False
        self.finds = array("q")  # the steps at which a route is found
        self.depths = array("i", [0])  # the container's size at every `stride` steps
        self.stride = 1
        self.peak = 0
        self.rewinding = False  # True between a checkpoint and the target, where steps should not be drawn
        self._checkpoints: list[tuple[int, Saved]] = []
        self._recent: tuple[int, Saved] | None = None
        self._interval = max(1024, plan.rules.area // 64)
        self._footprint = 0  # of the scout
        self._scouting = Task(self._scout())

    @property
    def step(self) -> int:
        return self.search.steps

    @property
    def total(self) -> int | None:
        return self.known if self._scouting.done else None

    @property
    def at_end(self) -> bool:
        return self.step == self.total

    @property
    def status(self) -> int:
        return self.outcome if self.at_end else RUNNING

    @property
    def found(self) -> int:
        """How many routes have been found by this step."""
        return bisect_right(self.finds, self.step)

    @property
    def at_find(self) -> bool:
        return self.found > 0 and self.finds[self.found - 1] == self.step

    @property
    def arrived(self) -> bool:
        return self.step == self.target or (self.at_end and self.target > self.step)

    @property
    def busy(self) -> bool:
        return not (self.arrived and self._scouting.done)

    @property
    def checkpoint_steps(self) -> list[int]:
        """The steps that can be reached without running."""
        return [step for step, _ in self._checkpoints]

    def close(self) -> None:
        """Stop the scout. It refers to the run, so otherwise only the garbage collector could free them."""
        self._scouting.cancel()

    def seek(self, step: int) -> None:
        """Set the step to go to, or END. Calls to `work` then move the search there."""
        self.target = max(0, step)

    def go(self, step: int) -> None:
        """Get to a step now, however long that takes."""
        self.seek(step)
        while not self.arrived:
            self.work(perf_counter())

    def scout_to(self, step: int) -> None:
        while self.known < step and not self._scouting.work(0):
            pass

    def work(self, deadline: float) -> None:
        """Get to the target, then scout ahead, until the deadline. Every call makes some progress."""
        while self.known <= self.target and not self._scouting.work(0) and perf_counter() < deadline:
            pass
        if self.target <= self.known or self._scouting.done or self.known - self.step >= self._interval:
            self._approach(min(self.target, self.known), deadline)
        if perf_counter() < deadline:
            self._scouting.work(deadline)

    def _approach(self, target: int, deadline: float) -> None:
        search = self.search
        marks = [*self._checkpoints, *([self._recent] if self._recent else [])]
        step, saved = max((mark for mark in marks if mark[0] <= target), key=lambda mark: mark[0], default=(0, None))
        if target < search.steps or step > search.steps + SLICE:
            self.rewinding = target < search.steps
            if saved:
                search.restore(saved)
            else:
                search.restore(self.plan.search().views())
        while search.steps < target:
            if search.status == SOLVED:
                search.carry_on()
            left = target - search.steps
            keeps_recent = self.rewinding and left > JUST_BEFORE
            search.advance(min(SLICE, left - JUST_BEFORE if keeps_recent else left))
            if (
                keeps_recent
                and search.steps == target - JUST_BEFORE
                and self._spare_memory(search) > -self._memory // 8
            ):
                self._recent = None  # freed first
                self._recent = search.steps, search.save()
            if search.steps < target and perf_counter() >= deadline and left > JUST_BEFORE:
                return
        self.rewinding = False

    def _scout(self) -> Generator[None, None, None]:
        yield  # making the search that is shown was enough work for this frame
        looking = RouteSearch(self.plan)
        scout = looking.search
        self._footprint = scout.footprint()
        for found in looking.slices(lambda count: scout.advance(min(count, self.stride - scout.steps % self.stride))):
            self.known, self.peak = scout.steps, scout.peak
            if found:
                self.finds.append(scout.steps)
            if scout.steps == len(self.depths) * self.stride:
                self.depths.append(scout.size)
                grown, self._footprint = scout.footprint() - self._footprint, scout.footprint()
                if grown and self._checkpoints and self._spare_memory(scout) < -_weight(scout.views()):
                    yield from self._thin_out()  # the searches have grown into the checkpoints' room
                if len(self.depths) > MOST_SAMPLES:
                    self.depths, self.stride = self.depths[::2], 2 * self.stride
            if scout.steps >= (self._checkpoints[-1][0] if self._checkpoints else 0) + self._interval:
                yield from self._keep(scout)
            yield
        self.outcome, self.complete = looking.status, looking.complete

    def _spare_memory(self, search: Search) -> int:
        """What would be left after a checkpoint of this search."""
        kept = [_weight(saved) for _, saved in self._checkpoints]
        allowed = max(self._memory - 2 * self._footprint, self._memory // 4)  # a few, even beside large searches
        return allowed - sum(kept) - _weight(search.views())

    def _thin_out(self) -> Generator[None, None, None]:
        self._interval *= 2
        for index in range(0, len(self._checkpoints), 2)[::-1]:
            del self._checkpoints[index]
            yield  # freeing a large checkpoint takes time

    def _keep(self, scout: Search) -> Generator[None, None, None]:
        if self._spare_memory(scout) < 0 or len(self._checkpoints) >= MOST_CHECKPOINTS:
            yield from self._thin_out()
        if self._spare_memory(scout) >= 0:
            numbers, views = scout.views()
            copies = tuple(zero_bytes(len(view)) for view in views)
            for view, copy in zip(views, copies, strict=True):
                for first in range(0, len(view), COPIED_AT_ONCE):
                    copy[first : first + COPIED_AT_ONCE] = view[first : first + COPIED_AT_ONCE]
                    yield
            self._checkpoints.append((scout.steps, (numbers, copies)))
