"""A view fills the side panel, and lays something over the board. This is the first one; views.py has the others."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from pygame import Rect

from game.runs.run import Run
from game.runs.tree import SearchTree
from game.runs.visits import Visits
from game.text import N_
from game.view.board.board import Board
from game.view.board.scene import Scene
from game.view.panels import container
from game.view.panels.source import SourcePanel
from game.view.widgets import Ui


class Records:
    """What the views record of a run. Nothing is recorded until a view asks for it."""

    def __init__(self, run: Run) -> None:
        self.run = run

    @cached_property
    def tree(self) -> SearchTree:
        return SearchTree(self.run.plan.search())

    @cached_property
    def visits(self) -> Visits:
        return Visits(self.run.plan.search())

    @cached_property
    def source(self) -> SourcePanel | None:
        return SourcePanel(self.run.plan.listing) if self.run.plan.listing else None


class Display(NamedTuple):
    """What a view is drawn on."""

    ui: Ui
    panel: Rect  # once it is drawn, the part that has the heading
    board: Board
    scene: Scene
    skip: int  # entries that the list is scrolled by
    hide_sides: bool


class View:
    """The stack or the queue, and the solver's own pseudocode unless a student's source is beside it."""

    label = N_("Stack or queue")
    is_greedy = False  # whether the panel also takes the width that the board leaves empty

    def __init__(self, records: Records, seek: Callable[[int], object]) -> None:
        self.records, self.run, self.seek = records, records.run, seek

    def work(self, deadline: float) -> bool:
        """Catch up with the run. True if there is something new to draw."""
        return False

    def draw_panel(self, display: Display) -> int | None:
        """Draws the side panel, and may change the scene, which is drawn next. Returns the state under the pointer."""
        draw = container.draw_container if self.run.plan.listing else container.draw_side_panel
        return draw(display.ui, display.panel, self.run, display.skip, display.hide_sides)

    def draw_over_board(self, display: Display) -> None:
        pass
