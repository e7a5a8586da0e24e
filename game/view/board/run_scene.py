"""Describes the current step of a run as a scene for the board. It never advances the run."""

from collections.abc import Iterator, Sequence
from typing import Any

from game.maze.directions import JUMP
from game.maze.rules import Rules
from game.maze.thread import Thread
from game.maze.yarn import LANES
from game.runs.shown_run import ShownRun
from game.solvers.search import Search
from game.solvers.solver import NONE
from game.solvers.storage.marks import RUNNING
from game.view.art import Art, marker_art
from game.view.board.minotaur_art import Mood
from game.view.board.scene import ByteGrid, Scene, layer_sheet, marks_ink, thread_sheets
from game.view.board.scenery import scenic
from game.view.theme import Theme

LONGEST_TAIL = 120  # cells that are drawn of the route back from a frontier search's current state


def run_scene(shown: ShownRun, theme: Theme, with_sides: bool = True) -> Scene:
    """The run at its current step. `with_sides` marks the directions that the top of the stack has tried."""
    run, search = shown.run, shown.run.search
    rules = search.rules
    theme = scenic(theme, rules.level)
    thread = shown.route_thread
    scene = Scene(rules.level, (run, run.step, bool(thread)), rules=rules, held=rules.held(search.current))
    is_on_board = search.size or (not search.is_path and search.pops and run.status == RUNNING)
    scene.agent = rules.cell(search.current) if is_on_board or run.at_find else None
    if rules.has_minotaur:
        scene.minotaur, scene.minotaur_mood = rules.minotaur(search.current), _mood(search, search.current)
    if run.at_end and (cell := run.plan.mistake_cell) and cell in rules.level:
        scene.markers.append((cell, marker_art(theme, "fault")))
    if search.is_path:
        _show_path(shown, scene, theme)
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
        scene.tail = _tail(search, search.current)
    return scene


def point_out(search: Search, scene: Scene, theme: Theme, state: int) -> None:
    """Mark an entry's cell. On a puzzle, show the rest of its state too: gates, Minotaur, and the way to it."""
    rules = search.rules
    if not rules.is_simple:
        scene.agent, scene.tether, scene.markers = rules.cell(state), None, []
        scene.version, scene.held = (scene.version, state), rules.held(state)
        scene.minotaur, scene.minotaur_mood = rules.minotaur(state), _mood(search, state)
        scene.tail = () if search.is_path else _tail(search, state)
    scene.markers.append((rules.cell(state), marker_art(theme, "pointed")))


def _tail(search: Search, state: int) -> Sequence[int]:
    return search.rules.spots_along(search.maze.way_back(state, LONGEST_TAIL)[::-1])


def _mood(search: Search, state: int) -> Mood:
    """The Minotaur looks stuck if he did not move on the way to this state."""
    rules, last_two = search.rules, search.maze.way_back(state, 2)
    if len(last_two) < 2:
        return "calm"
    return "stuck" if rules.minotaur(state) == rules.minotaur(last_two[1]) else "hunting"


def _show_path(shown: ShownRun, scene: Scene, theme: Theme) -> None:
    search = shown.run.search
    rules, path = search.rules, search.path()
    if rules.is_simple:  # the marks alone show the whole stack
        layers = rules.layers_along(path) or [0]
        scene.outline = _Spots(rules, path) if layers[-1] else path
        for index, layer in enumerate(layers):
            ink = marks_ink(theme, LANES[index % len(LANES)], layer == layers[-1])
            scene.sheets.append(layer_sheet(rules, memoryview(search.maze.marks), layer, ink))
        return
    thread = shown.stack_thread()
    scene.sheets = [layer_sheet(rules, memoryview(search.maze.overview), 0, marks_ink(theme))]
    scene.sheets += thread_sheets(theme, thread)
    scene.outline = thread.spots


def players_sheets(theme: Theme, thread: Thread) -> list[ByteGrid]:
    """The thread of a player who has handed over. It lies to one side, so a solver that goes back does not hide it."""
    return thread_sheets(scenic(theme, thread.rules.level), thread, "old_thread", first_lane=1)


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

    def __iter__(self) -> Iterator[int]:
        return map(self._rules.spot_of, self._states)

    def __getitem__(self, index: Any) -> Any:
        picked = self._states[index]
        return _Spots(self._rules, picked) if isinstance(index, slice) else self._rules.spot_of(picked)
