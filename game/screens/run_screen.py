"""What watching and racing share: runs on one clock, and the controls for it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from pygame import Rect

from game.maze.rules import Rules
from game.runs.run import END, MEMORY
from game.screens.entrant import Choice, Entrant
from game.screens.keys import Key
from game.screens.level_screen import LevelScreen
from game.screens.screen import Position
from game.screens.subject import Subject
from game.solvers.backtrack import Backtracker
from game.view.painter import take
from game.view.panels.timeline import Timeline
from game.view.sprites import text_width
from game.view.widgets import Action, Hotspot, Ui

if TYPE_CHECKING:
    from game.screens.app import App

FRAME_RATE = 60
SPEEDS = (1, 2, 4, 6, 10, 15, 30, 60, 120, 300, 600, 1800, 6000, 30_000, 120_000, 600_000)  # steps a second
SLOWEST_START = 6
SHORT_RUN = 4  # seconds
SEEKING = 0.012  # of a frame, while the user waits for a far step


def starting_speed(total: int | None) -> float:
    """One step a frame, or slower for a run that would otherwise be over before it was seen."""
    return FRAME_RATE if total is None else min(FRAME_RATE, max(SLOWEST_START, total // SHORT_RUN))


class RunScreen(LevelScreen):
    def __init__(self, app: App, subject: Subject, choices: Sequence[Choice], speed: float | None) -> None:
        super().__init__(app, subject, len(choices))
        self.choices = list(choices)
        self.chosen_speed = speed
        self.entrants: list[Entrant] = []
        self.timeline = Timeline()
        self.level_changed()

    def rules(self) -> Rules:
        return Rules(self.subject.level)

    def level_changed(self) -> None:
        self.closed()
        self.entrants = [Entrant(choice, self.rules(), MEMORY // len(self.choices)) for choice in self.choices]
        self.rewind()

    def rewind(self) -> None:
        self.is_playing = True
        self._due = 0.0
        self.seek(0, pause=False)

    def closed(self) -> None:
        for entrant in self.entrants:
            entrant.close()

    @property
    def speed(self) -> float:
        totals = [entrant.run.total for entrant in self.entrants]
        return self.chosen_speed or starting_speed(None if None in totals else max(total or 0 for total in totals))

    @property
    def step(self) -> int:
        return max(entrant.run.step for entrant in self.entrants)

    @property
    def at_end(self) -> bool:
        return all(entrant.run.at_end for entrant in self.entrants)

    @property
    def _has_arrived(self) -> bool:
        return all(entrant.run.arrived for entrant in self.entrants)

    def seek(self, step: int, pause: bool = True) -> None:
        self.is_playing &= not pause
        self._target = max(0, step)
        for entrant in self.entrants:
            entrant.run.seek(step)

    def step_by(self, count: int) -> None:
        """From the step that was last asked for, so that no quick tap is lost."""
        totals = [END if entrant.run.total is None else entrant.run.total for entrant in self.entrants]
        self.seek(
            min(self._target, max(totals)) + count if self._target < END or END not in totals else self.step + count
        )

    def toggle(self) -> None:
        if self.at_end:
            self.rewind()
        else:
            self.is_playing = not self.is_playing
            self.seek(self._target if self._target < END else self.step, pause=False)

    def change_speed(self, faster: bool) -> None:
        others = [speed for speed in SPEEDS if (speed > self.speed if faster else speed < self.speed)]
        self.chosen_speed = (min if faster else max)(others, default=self.speed)

    def clock_actions(self) -> list[Action]:
        is_playing = self.is_playing and not self.at_end
        return [
            Action("To the start", ("home", "ctrl+left"), partial(self.seek, 0), "first"),
            Action("Step back", ("left", ","), partial(self.step_by, -1), "back", repeats=True, in_bar=True),
            Action(
                "Pause" if is_playing else "Play",
                ("space",),
                self.toggle,
                "pause" if is_playing else "play",
                in_bar=True,
            ),
            Action("Step", ("right", "."), partial(self.step_by, 1), "forward", repeats=True, in_bar=True),
            Action("To the end", ("end", "ctrl+right"), partial(self.seek, END), "last"),
            Action("Slower", ("down", "["), partial(self.change_speed, False), "minus", repeats=True),
            Action("Faster", ("up", "]"), partial(self.change_speed, True), "plus", repeats=True),
            Action("Back a tenth", ("shift+left",), partial(self._skip, -1), repeats=True),
            Action("On a tenth", ("shift+right",), partial(self._skip, 1), repeats=True),
        ]

    def _skip(self, sign: int) -> None:
        self.step_by(sign * max(1, self.timeline.length // 10))

    def key_down(self, key: Key) -> bool:
        """Space and Esc stop a long wait for the end."""
        if self._target == END and not self.at_end and key.name in ("space", "escape"):
            self.seek(self.step)
            return True
        return False

    def update(self, seconds: float, deadline: float) -> bool:
        changed = self.update_level(seconds)
        if any([entrant.update(seconds) for entrant in self.entrants]):  # noqa: C419  (each must be asked)
            changed = True
            self.rewind()
        is_seeking = not self._has_arrived  # still, since the frame before
        if self.is_playing and self._has_arrived and not self.at_end and all(each.is_ready for each in self.entrants):
            self.seek(self.next_target(self._steps_due(seconds)), pause=False)
        before = self._picture()
        for index, entrant in enumerate(self.entrants):
            if entrant.shown.busy:
                end = deadline + (SEEKING if is_seeking else 0)
                entrant.shown.work(perf_counter() + (end - perf_counter()) / (len(self.entrants) - index))
        return changed or before != self._picture()

    def hops(self, index: int) -> bool:
        return self.is_playing and not isinstance(self.entrants[index].run.search, Backtracker)

    def _picture(self) -> list[object]:
        return [(each.run.step, each.run.known, each.run.total, each.shown.moves) for each in self.entrants]

    def next_target(self, steps: int) -> int:
        return self.step + steps

    def _steps_due(self, seconds: float) -> int:
        """From 60 a second up, speed is so many steps a frame, however long frames take. Below, never above one."""
        speed = self.speed
        self._due += speed / FRAME_RATE if speed >= FRAME_RATE else min(1.0, speed * seconds)
        steps = int(self._due + 1e-9)
        self._due -= steps
        return steps

    def draw_transport(self, ui: Ui, row: Rect) -> None:
        painter, actions = ui.painter, self.clock_actions()
        buttons = row.inflate(0, painter.px(34) - row.h)
        ui.buttons(buttons, actions[:5])
        ui.buttons(buttons, actions[6:7], from_right=True)
        style = painter.type(14)
        label = take(buttons, "right", text_width("600,000/s", style), painter.px(6))
        painter.text(f"{self.speed:,g}/s", label, style, align="centre")
        ui.buttons(buttons, actions[5:6], from_right=True)
        track = Rect(buttons.x + painter.px(2), row.y, buttons.w - painter.px(4), row.h)
        self.timeline.draw(painter, track, [entrant.run for entrant in self.entrants], self.step)
        ui.hotspot(Hotspot(track, drag=self.scrub))

    def scrub(self, position: Position) -> None:
        self.seek(self.timeline.step_at(position[0]))
