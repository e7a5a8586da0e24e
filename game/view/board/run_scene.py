"""A run, as a scene for the board."""

from collections.abc import Generator, Iterator, Sequence
from typing import Any

from game.base.task import Task
from game.maze.directions import JUMP
from game.maze.rules import Rules
from game.maze.states import plain_cost
from game.maze.thread import Thread
from game.runs.answer import route_of, thread_along
from game.runs.run import Run
from game.solvers.registry import SLICE
from game.solvers.search import Search
from game.solvers.solver import NONE
from game.solvers.storage.marks import RUNNING
from game.view.art import LANES, Art, marker_art
from game.view.board.minotaur_art import Mood
from game.view.board.scene import ByteGrid, Scene, layer_sheet, marks_ink, thread_ink, thread_sheets
from game.view.board.scenery import scenic
from game.view.theme import Theme

LONGEST_TAIL = 120  # cells of the way back from the state that a frontier search has in hand


class RunScene:
    """Also measures the route at each step where the run has found one."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.moves: int | None = None
        self.cost: float | None = None
        self._thread: Thread | None = None
        self._stack_thread: Thread | None = None  # where the marks cannot show the stack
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
        if search.is_path:
            route = search.path()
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
        theme = scenic(theme, rules.level)
        thread = self._thread if self._measured_at == run.step else None
        scene = Scene(rules.level, (run, run.step, bool(thread)), rules=rules, held=rules.held(search.current))
        is_on_board = search.size or (not search.is_path and search.pops and run.status == RUNNING)
        scene.agent = rules.cell(search.current) if is_on_board or run.at_find else None
        if rules.has_minotaur:
            scene.minotaur, scene.minotaur_mood = rules.minotaur(search.current), self._mood(search.current)
        if run.at_end and (cell := run.plan.mistake_cell) and cell in rules.level:
            scene.markers.append((cell, marker_art(theme, "fault")))
        if search.is_path:
            self._show_path(scene, theme)
            if with_sides and scene.agent and not run.at_find and search.solver.follows_order:
                scene.markers += [(scene.agent, art) for art in _side_markers(search, theme)]
            return scene
        maze = search.maze
        marks = memoryview(maze.overview if maze.has_overview else maze.marks)
        scene.sheets = [layer_sheet(rules, marks, 0, marks_ink(theme))]
        if thread:
            scene.sheets += thread_sheets(theme, thread)
            scene.outline = thread.spots
        elif scene.agent:
            scene.tail = self._tail(search.current)
        return scene

    def point_out(self, scene: Scene, theme: Theme, state: int) -> None:
        """Mark an entry's cell. On a puzzle, show the rest of its state too: gates, Minotaur, and the way to it."""
        search, rules = self.run.search, self.run.search.rules
        if not rules.is_simple:
            scene.agent, scene.tether, scene.markers = rules.cell(state), None, []
            scene.version, scene.held = (scene.version, state), rules.held(state)
            scene.minotaur, scene.minotaur_mood = rules.minotaur(state), self._mood(state)
            scene.tail = () if search.is_path else self._tail(state)
        scene.markers.append((rules.cell(state), marker_art(theme, "pointed")))

    def _tail(self, state: int) -> Sequence[int]:
        search = self.run.search
        return search.rules.spots_along(search.maze.way_back(state, LONGEST_TAIL)[::-1])[::-1]

    def _mood(self, state: int) -> Mood:
        """By how the Minotaur answered the move to this state."""
        rules, last_two = self.run.search.rules, self.run.search.maze.way_back(state, 2)
        if len(last_two) < 2:
            return "calm"
        return "stuck" if rules.minotaur(state) == rules.minotaur(last_two[1]) else "hunting"

    def _show_path(self, scene: Scene, theme: Theme) -> None:
        search = self.run.search
        rules, path = search.rules, search.path()
        if rules.is_simple:  # the marks show it all
            scene.outline = _Spots(rules, path)
            layers = rules.layers_along(path) or [0]
            for index, layer in enumerate(layers):
                scene.lane = index % len(LANES)
                ink = marks_ink(theme, scene.lane, layer == layers[-1])
                scene.sheets.append(layer_sheet(rules, memoryview(search.maze.marks), layer, ink))
            return
        thread = self._stack_thread = self._stack_thread or Thread(rules, rules.start)
        thread.lay_along(path or [rules.start])
        scene.sheets = [layer_sheet(rules, memoryview(search.maze.overview), 0, marks_ink(theme))]
        scene.sheets += thread_sheets(theme, thread)
        scene.lane, scene.outline = (len(thread.sheets) - 1) % len(LANES), thread.spots


def players_sheets(theme: Theme, thread: Thread) -> list[ByteGrid]:
    """The thread of a player who has handed over. It lies to one side, so a solver that goes back does not hide it."""
    theme = scenic(theme, thread.rules.level)
    return [
        layer_sheet(thread.rules, data, 0, thread_ink(theme, 1 + index % (len(LANES) - 1), "old_thread"))
        for index, data in enumerate(thread.sheets)
    ]


def _side_markers(search: Search, theme: Theme) -> Iterator[Art]:
    """Which ways out of the top cell have been tried, and which are still open."""
    for di, direction in enumerate(search.maze.order):
        if direction < JUMP and di <= search.di:
            yield marker_art(theme, "tried", direction)
        elif direction < JUMP and search.maze.unmarked(search.current, di) != NONE:
            yield marker_art(theme, "untried", direction)


class _Spots(Sequence[int]):
    """The spots of some states, worked out only for those that are looked at."""

    def __init__(self, rules: Rules, states: Sequence[int]) -> None:
        self._rules, self._states = rules, states

    def __len__(self) -> int:
        return len(self._states)

    def __getitem__(self, index: Any) -> Any:
        picked = self._states[index]
        return _Spots(self._rules, picked) if isinstance(index, slice) else self._rules.spot_of(picked)
