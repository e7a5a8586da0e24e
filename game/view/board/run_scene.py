"""A run, as a scene for the board."""

from bisect import bisect_right
from collections.abc import Generator, Sequence

from game.base.task import Task
from game.maze.directions import JUMP
from game.maze.states import BLOCKED, plain_cost
from game.maze.thread import Thread
from game.runs.answer import route_of, thread_along
from game.runs.reasons import shade
from game.runs.replay import FrontierReplay, Replay
from game.runs.run import Run
from game.solvers.backtrack import Backtracker
from game.solvers.explore import Explorer
from game.solvers.registry import SLICE
from game.solvers.storage.marks import MARKED, RUNNING
from game.view.board.art import LANES, marker_art
from game.view.board.scene import Scene, layer_sheet, marks_ink, thread_sheets
from game.view.theme import Theme

LONGEST_TAIL = 120  # cells of the way back from the state that a frontier search has in hand
MOST_LAYERS = 17  # one more than there can be things to pick up


class RunScene:
    """Also measures the route at each step where the run has found one."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.moves: int | None = None
        self.cost: float | None = None
        self._thread: Thread | None = None
        self._measuring: Task[None] | None = None
        self._measured_at = -1

    @property
    def busy(self) -> bool:
        return self.run.busy or (self.run.at_find and (self.moves is None or self._measured_at != self.run.step))

    def work(self, deadline: float) -> None:
        run = self.run
        run.work(deadline)
        if self._measured_at != run.step or not run.arrived:
            self.moves = self.cost = self._thread = self._measuring = None
            self._measured_at = -1
            if run.at_find and run.arrived:
                self._measured_at, self._measuring = run.step, Task(self._measure())
        if self._measuring:
            self._measuring.work(deadline)

    def _measure(self) -> Generator[None, None, None]:
        search, units = self.run.search, 0
        route: Sequence[int]
        if isinstance(search, Backtracker):
            route = memoryview(search.stack)[: search.size]
        else:
            route = yield from route_of(search)
            self._thread = yield from thread_along(search.rules, route)
        for first in range(0, len(route) - 1, 8 * SLICE):
            units += search.rules.route_cost(route[first : first + 8 * SLICE + 1])
            yield
        self.moves, self.cost = len(route) - 1, plain_cost(units)

    def scene(self, theme: Theme, with_sides: bool = True) -> Scene:
        run, search = self.run, self.run.search
        rules = search.rules
        thread = self._thread if self._measured_at == run.step else None
        scene = Scene(rules.level, (run, run.step, bool(thread)), rules=rules, held=rules.held(search.current))
        is_on_board = search.size or (not isinstance(search, Backtracker) and search.pops and run.status == RUNNING)
        scene.agent = rules.cell(search.current) if is_on_board or run.at_find else None
        marks = memoryview(search.marks)
        if isinstance(search, Backtracker):
            scene.outline = stack = memoryview(search.stack)[: search.size]
            layers = _layers(stack, rules.area) or [0]
            for index, layer in enumerate(layers):
                scene.lane = index % len(LANES)
                scene.sheets.append(layer_sheet(rules, marks, layer, marks_ink(theme, scene.lane, layer == layers[-1])))
            if with_sides and scene.agent and not run.at_find and not isinstance(search, Replay):
                tried = search.tried[search.size - 1]
                for index, way in enumerate(search.order):
                    beyond = rules.neighbour(search.current, way)
                    if way != JUMP and (index < tried or (beyond != BLOCKED and shade(search, beyond) < MARKED)):
                        scene.markers.append(
                            (scene.agent, marker_art(theme, "tried" if index < tried else "untried", way))
                        )
        elif isinstance(search, Explorer | FrontierReplay):
            is_layered = rules.level.has_pickups
            scene.sheets = [
                layer_sheet(rules, memoryview(search.overview) if is_layered else marks, 0, marks_ink(theme))
            ]
            if thread:
                scene.sheets += thread_sheets(theme, thread)
                scene.outline = thread.states
            elif scene.agent:
                scene.tail = search.way_back(search.current, LONGEST_TAIL)
        return scene


def _layers(stack: Sequence[int], area: int) -> list[int]:
    """The layers that a stack passes through, found by bisection: it never returns to one."""
    layers: list[int] = []
    index = 0
    while index < len(stack) and len(layers) < MOST_LAYERS:
        layers.append(layer := stack[index] // area)
        index = bisect_right(stack, False, index, key=lambda state: state // area != layer)
    return layers
