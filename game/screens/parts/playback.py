"""Plays runs in step with each other, and has the controls for that. Watching has one run, and a race several.

`Playback.advance` is where a frame moves the solvers on.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from time import perf_counter

from pygame import Rect

from game.maze.rules import Rules
from game.play.settings import FASTEST
from game.runs.run import END, MEMORY
from game.screens.core.choice import SolverChoice
from game.screens.core.keys import Key
from game.screens.core.screen import Position
from game.screens.parts.solver_run import SolverRun
from game.text import _, pgettext
from game.view.painter import take
from game.view.panels.timeline import Lane, Timeline
from game.view.sprites import text_width
from game.view.widgets import Action, Hotspot, Ui, named

FRAME_RATE = 60
SPEEDS = (1, 2, 4, 6, 10, 15, 30, 60, 120, 300, 600, 1800, 6000, 30_000, 120_000, FASTEST)  # steps a second
SLOWEST_START = 6
SHORT_RUN = 4  # seconds
FINISH = 10  # seconds
SEEKING = 0.012  # extra seconds of solving in a frame, while the user waits for a far step


def starting_speed(total: int | None) -> float:
    """One step a frame, or slower for a run that would otherwise be over before it was seen."""
    return FRAME_RATE if total is None else min(FRAME_RATE, max(SLOWEST_START, total // SHORT_RUN))


def _speed_text(speed: float) -> str:
    return _("{speed:,g}/s", speed=speed) if speed < 10**6 else _("{millions:.1f}M/s", millions=speed / 10**6)


def duration_text(seconds: float) -> str:
    minutes, rest = divmod(ceil(seconds), 60)
    if minutes >= 100 * 60:
        return _("{days:,} days", days=round(minutes / 60 / 24))
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


class Playback:
    def __init__(
        self,
        choices: Sequence[SolverChoice],
        rules: Callable[[], Rules],
        speed: float | None,
        on_rewind: Callable[[], object] | None = None,
        on_speed: Callable[[int], object] | None = None,
    ) -> None:
        """`rules` makes separate rules for each run. `on_rewind` is called when the runs restart, but not at first.

        `on_speed` gets each speed that the user chooses.
        """
        self.chosen_speed, self._on_rewind, self._on_speed = speed, on_rewind, on_speed
        self.timeline = Timeline()
        self._load(choices, rules)
        self._start()

    def update(self, seconds: float, deadline: float, limit: Callable[[int], int] | None = None) -> bool:
        """Called once a frame. True if there is something new to draw."""
        has_new_run = any([each.update(seconds) for each in self.solver_runs])  # noqa: C419  (each must be asked)
        if has_new_run:
            self.rewind()
        self._count_down(seconds)
        before = self._progress()
        self.advance(seconds, deadline, limit)
        return has_new_run or before != self._progress()

    def advance(self, seconds: float, deadline: float, limit: Callable[[int], int] | None = None) -> None:
        """One push or pop a frame, at the usual speed. `limit` may replace the step that is due by an earlier one."""
        if not self._has_arrived:  # the solvers are still on their way to a step that was asked for earlier
            deadline += SEEKING
        elif self._can_go_on:
            due = self.step + self._steps_due(seconds)
            self.seek(limit(due) if limit and self._finishing is None else due, pause=False)
        self._work(deadline)

    def _steps_due(self, seconds: float) -> int:
        """At 60 steps a second this is 1 in every frame, however long the frame took.

        Higher speeds also count frames. Lower speeds follow the clock, with at most one step in a frame.
        """
        speed = self._usual_speed
        due = speed / FRAME_RATE if speed >= FRAME_RATE else min(1.0, speed * seconds)
        if self._finishing is not None and seconds:  # "Finish in 10 s" follows the clock
            due = max(due, self._steps_left * seconds / (self._finishing + seconds))
        self._due += due
        steps = int(self._due + 1e-9)
        self._due -= steps
        return steps

    def _load(self, choices: Sequence[SolverChoice], rules: Callable[[], Rules]) -> None:
        self.choices = list(choices)
        self.solver_runs = [SolverRun(choice, rules(), MEMORY // len(choices)) for choice in choices]

    def _start(self) -> None:
        self.is_playing = True
        self._due = 0.0
        self._finishing: float | None = None  # the seconds in which to reach the end
        self.seek(0, pause=False)

    def reload(self, choices: Sequence[SolverChoice], rules: Callable[[], Rules]) -> None:
        """Replaces the runs, and keeps the speed."""
        self.close()
        self._load(choices, rules)
        self.rewind()

    def rewind(self) -> None:
        self._start()
        if self._on_rewind:
            self._on_rewind()

    def close(self) -> None:
        for solver_run in self.solver_runs:
            solver_run.close()

    @property
    def speed(self) -> float:
        if self._finishing is not None:
            return max(self._usual_speed, round(self._steps_left / max(self._finishing, 1 / FRAME_RATE)))
        return self._usual_speed

    @property
    def _usual_speed(self) -> float:
        totals = [solver_run.run.total for solver_run in self.solver_runs]
        return self.chosen_speed or starting_speed(None if None in totals else max(total or 0 for total in totals))

    @property
    def _steps_left(self) -> int:
        """A lower bound, until the length of every run is known."""
        return max(solver_run.run.known for solver_run in self.solver_runs) - self.step

    @property
    def _is_scouted(self) -> bool:
        return all(solver_run.run.total is not None for solver_run in self.solver_runs)

    @property
    def _is_long(self) -> bool:
        return self._steps_left > FINISH * self._usual_speed

    def time_left(self) -> str:
        """The time to the end at this speed, or "" if the whole run is short."""
        if self.at_end or self._steps_left + self.step <= FINISH * self._usual_speed:
            return ""
        time = duration_text(self._steps_left / self.speed)
        return _("{time} left", time=time) if self._is_scouted else _("over {time}", time=time)

    @property
    def step(self) -> int:
        return max(solver_run.run.step for solver_run in self.solver_runs)

    @property
    def at_end(self) -> bool:
        return all(solver_run.run.at_end for solver_run in self.solver_runs)

    @property
    def _has_arrived(self) -> bool:
        return all(solver_run.run.arrived for solver_run in self.solver_runs)

    def seek(self, step: int, pause: bool = True) -> None:
        if pause:
            self.is_playing, self._finishing = False, None
        self._target = max(0, step)
        for solver_run in self.solver_runs:
            solver_run.run.seek(step)

    def step_by(self, count: int) -> None:
        """Counts from the step that was last asked for, so that no quick key press is lost."""
        totals = [END if solver_run.run.total is None else solver_run.run.total for solver_run in self.solver_runs]
        self.seek(
            min(self._target, max(totals)) + count if self._target < END or END not in totals else self.step + count
        )

    def toggle(self) -> None:
        if self.at_end:
            self.rewind()
        else:
            was_playing = self.is_playing
            self.pause()
            self.is_playing = not was_playing

    def pause(self) -> None:
        self.seek(self._target if self._target < END else self.step)

    def finish(self) -> None:
        """Play the rest in ten seconds. A pause or a seek brings back the speed from before."""
        self.pause()
        self.is_playing, self._finishing = True, FINISH

    def change_speed(self, faster: bool) -> None:
        others = [speed for speed in SPEEDS if (speed > self.speed if faster else speed < self.speed)]
        self.chosen_speed, self._finishing = (min if faster else max)(others, default=self.speed), None
        if others and self._on_speed:
            self._on_speed(int(self.chosen_speed))

    def actions(self) -> list[Action]:
        is_playing = self.is_playing and not self.at_end
        return [
            Action("to_start", _("To the start"), ("home", "ctrl+left"), partial(self.seek, 0), "first"),
            Action(
                "step_back", _("Step back"), ("left", ","), partial(self.step_by, -1), "back", repeats=True, in_bar=True
            ),
            Action(
                "play_pause",
                _("Pause") if is_playing else pgettext("playback", "Play"),
                ("space",),
                self.toggle,
                "pause" if is_playing else "play",
                in_bar=True,
            ),
            Action("step", _("Step"), ("right", "."), partial(self.step_by, 1), "forward", repeats=True, in_bar=True),
            Action("finish", _("Finish in 10 s"), ("f",), self.finish, enabled=not self.at_end, in_bar=self._is_long),
            Action("to_end", _("To the end"), ("end", "ctrl+right"), partial(self.seek, END), "last"),
            Action("slower", _("Slower"), ("down", "["), partial(self.change_speed, False), "minus", repeats=True),
            Action("faster", _("Faster"), ("up", "]"), partial(self.change_speed, True), "plus", repeats=True),
            Action("skip_back", _("Back a tenth"), ("shift+left",), partial(self._skip, -1), repeats=True),
            Action("skip_on", _("On a tenth"), ("shift+right",), partial(self._skip, 1), repeats=True),
        ]

    def _skip(self, sign: int) -> None:
        self.step_by(sign * max(1, self.timeline.length // 10))

    def key_down(self, key: Key) -> bool:
        """Space and Esc stop a long wait for the end."""
        if self._target == END and not self.at_end and key.name in ("space", "escape"):
            self.seek(self.step)
            return True
        return False

    @property
    def _can_go_on(self) -> bool:
        return self.is_playing and not self.at_end and all(each.is_ready for each in self.solver_runs)

    def _work(self, deadline: float) -> None:
        """Lets each solver run to the step that it was asked for. They share the time until the deadline."""
        for index, solver_run in enumerate(self.solver_runs):
            if solver_run.shown.busy:
                share = (deadline - perf_counter()) / (len(self.solver_runs) - index)
                solver_run.shown.work(perf_counter() + share)

    def _count_down(self, seconds: float) -> None:
        """The ten seconds begin once the run's length is known."""
        if self._finishing is not None and self._is_scouted:
            self._finishing = None if self.at_end else max(0, self._finishing - seconds)

    @property
    def hopping(self) -> list[int]:
        """The runs whose next step may be anywhere on the board."""
        return [index for index, each in enumerate(self.solver_runs) if self.is_playing and not each.run.search.is_path]

    def _progress(self) -> list[object]:
        return [(each.run.step, each.run.known, each.run.total, each.shown.moves) for each in self.solver_runs]

    def draw(self, ui: Ui, row: Rect, lanes: Sequence[Lane] = ()) -> None:
        painter, actions = ui.painter, self.actions()
        buttons = row.inflate(0, painter.px(34) - row.h)
        ui.buttons(buttons, named(actions, "to_start", "step_back", "play_pause", "step", "to_end"))
        ui.buttons(buttons, named(actions, "faster"), from_right=True)
        style, small = painter.type(14), painter.type(12)
        longest = _("{time} left", time="44:44:44"), _("over {time}", time="44:44:44")  # 4 is the widest digit
        width = max(text_width(_speed_text(max(SPEEDS)), style), *(text_width(text, small) for text in longest))
        label = take(buttons, "right", width, painter.px(6))
        if left := self.time_left():
            is_pointed = ui.hotspot(Hotspot(label.copy(), self.finish, tip=_("Finish in 10 s")))
            colour = painter.theme.text if is_pointed else painter.theme.dim
            painter.text(left, take(label, "bottom", label.h // 2), small, colour, "centre")
        painter.text(_speed_text(self.speed), label, style, align="centre")
        ui.buttons(buttons, named(actions, "slower"), from_right=True)
        track = Rect(buttons.x + painter.px(2), row.y, buttons.w - painter.px(4), row.h)
        self.timeline.draw(painter, track, [solver_run.run for solver_run in self.solver_runs], self.step, lanes)
        ui.hotspot(Hotspot(track, drag=self.scrub))

    def scrub(self, position: Position) -> None:
        self.seek(self.timeline.step_at(position[0]))
