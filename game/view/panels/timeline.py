"""The size of the container over a run, as far as it has been seen. What lies ahead is blank, so it spoils nothing."""

from bisect import bisect_right
from collections.abc import Sequence
from math import log2
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.runs.run import Run
from game.view.painter import Painter
from game.view.sprites import blank, text_width
from game.view.theme import mix

MOST_FINDS = 60  # more routes than this are not marked one by one
MOST_POINTS = 250  # across the whole track, roughly
SMOOTHING = 2


class Lane(NamedTuple):
    """The label and the colour of one run in a race."""

    label: str
    colour: str


class Timeline:
    def __init__(self) -> None:
        self.track = Rect(0, 0, 1, 1)
        self.length = 1
        self._runs: list[Run] = []
        self._seen = 0  # the furthest step of these runs that has been shown
        self._key: object = None
        self._plots: tuple[Surface, ...] = ()

    @property
    def has_shown_end(self) -> bool:
        return all(run.total is not None and run.total <= self._seen for run in self._runs)

    def step_at(self, x: int) -> int:
        return round(min(max((x - self.track.x) / max(1, self.track.w), 0), 1) * self.length)

    def draw(self, painter: Painter, rect: Rect, runs: Sequence[Run], step: int, lanes: Sequence[Lane] = ()) -> None:
        theme = painter.theme
        painter.box(rect, theme.panel, 9, theme.edge)
        self.track = track = rect.inflate(-painter.px(20), -painter.px(8))
        self.length = max(1, *(run.known for run in runs))
        self._seen = min(max(step, self._seen if self._runs == list(runs) else 0), self.length)
        self._runs = list(runs)
        # While the scout runs, the plot is made again only when it has grown noticeably.
        grown = [run.total for run in runs], int(4 * log2(1 + sum(run.known for run in runs)))
        if (key := (theme, track.size, list(runs), grown)) != self._key:
            self._key, self._plots = key, self._plot(painter, runs, lanes)
        x = round(track.w * min(step, self.length) / self.length)
        painter.image(self._plots[0].subsurface(0, 0, x, track.h), track.topleft)
        seen = round(track.w * self._seen / self.length)
        painter.image(self._plots[1].subsurface(x, 0, seen - x, track.h), (track.x + x, track.y))
        painter.box(Rect(track.x + seen, track.bottom - painter.px(2), track.w - seen, painter.px(2)), theme.edge)
        if len(runs[0].finds) <= MOST_FINDS and runs[0].plan.goal != "first":
            for found in runs[0].finds[: bisect_right(runs[0].finds, self._seen)]:
                painter.box(Rect(track.x + track.w * found // self.length - 1, track.y, 2, painter.px(7)), theme.good)
        self._draw_labels(painter, runs, lanes)
        painter.box(
            Rect(track.x + x - painter.px(2), rect.y + painter.px(2), painter.px(4), rect.h - painter.px(4)),
            theme.text,
            2,
        )

    def _draw_labels(self, painter: Painter, runs: Sequence[Run], lanes: Sequence[Lane]) -> None:
        """A flag for each lane, in a row of its own. The flags advance together, and each stops where its run ends."""
        track, style = self.track, painter.type(11, bold=True)
        for index, (run, lane) in enumerate(zip(runs, lanes, strict=False)):
            x = track.x + track.w * min(run.known, self._seen) // self.length
            height = min(track.h // len(lanes), painter.px(16))
            width = min(text_width(lane.label, style) + painter.px(8), track.w // 2)
            flag = Rect(x if x + width <= track.right else x - width, track.y + index * height, width, height - 1)
            painter.box(Rect(x - 1, flag.y, 2, track.bottom - flag.y), lane.colour)
            painter.box(flag, lane.colour, 3)
            painter.text(lane.label, flag, style, painter.theme.ink, "centre")

    def _plot(self, painter: Painter, runs: Sequence[Run], lanes: Sequence[Lane]) -> tuple[Surface, ...]:
        """Two versions of the plot: one to show before the current step, and one to show after it."""
        theme, width, height = painter.theme, self.track.w, self.track.h * SMOOTHING
        peak = max(1, *(run.peak for run in runs))
        lines = []
        for run in runs:
            skip = max(1, self.length // (run.stride * MOST_POINTS))
            across, up = skip * width * run.stride / self.length, (height - 3) / peak
            points = [(index * across, height - 2 - depth * up) for index, depth in enumerate(run.depths[::skip])]
            lines.append(points)
        plots = []
        behind = [lane.colour for lane in lanes] or [theme.accent] * len(runs)
        ahead = [mix(theme.panel, lane.colour, 0.5) for lane in lanes] or [theme.retreat] * len(runs)
        for colours in (behind, ahead):
            plot = blank((width, height))
            plot.fill(theme.panel)
            for points, colour in zip(lines, colours, strict=True):
                if len(points) < 2:
                    continue
                if len(runs) == 1:
                    area = [*points, (points[-1][0], height), (0, height)]
                    pygame.draw.polygon(plot, mix(theme.panel, colour, 0.3), area)
                pygame.draw.lines(plot, colour, False, points, SMOOTHING + 1)
            plots.append(pygame.transform.smoothscale(plot, (max(1, width), max(1, self.track.h))))
        return tuple(plots)
