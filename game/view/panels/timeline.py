"""The size of the container over a run, with the place that the run has reached."""

from collections.abc import Sequence
from math import log2

import pygame
from pygame import Rect, Surface

from game.runs.run import Run
from game.view.painter import Painter
from game.view.sprites import blank
from game.view.theme import mix

MOST_FINDS = 60  # more routes than this are not marked one by one
MOST_POINTS = 250  # across the whole track, roughly
SMOOTHING = 2


class Timeline:
    def __init__(self) -> None:
        self.track = Rect(0, 0, 1, 1)
        self.length = 1
        self._key: object = None
        self._plots: tuple[Surface, ...] = ()

    def step_at(self, x: int) -> int:
        return round(min(max((x - self.track.x) / max(1, self.track.w), 0), 1) * self.length)

    def draw(self, painter: Painter, rect: Rect, runs: Sequence[Run], step: int) -> None:
        theme = painter.theme
        painter.box(rect, theme.panel, 9, theme.edge)
        self.track = track = rect.inflate(-painter.px(20), -painter.px(8))
        self.length = max(1, *(run.known for run in runs))
        # While the scout runs, the plot is made again only when it has grown noticeably.
        grown = [run.total for run in runs], int(4 * log2(1 + sum(run.known for run in runs)))
        if (key := (theme, track.size, list(runs), grown)) != self._key:
            self._key, self._plots = key, self._plot(painter, runs)
        x = round(track.w * min(step, self.length) / self.length)
        painter.image(self._plots[0].subsurface(0, 0, x, track.h), track.topleft)
        painter.image(self._plots[1].subsurface(x, 0, self._plots[1].width - x, track.h), (track.x + x, track.y))
        if len(runs[0].finds) <= MOST_FINDS and runs[0].plan.goal != "first":
            for found in runs[0].finds:
                painter.box(Rect(track.x + track.w * found // self.length - 1, track.y, 2, painter.px(7)), theme.good)
        painter.box(
            Rect(track.x + x - painter.px(2), rect.y + painter.px(2), painter.px(4), rect.h - painter.px(4)),
            theme.text,
            2,
        )

    def _plot(self, painter: Painter, runs: Sequence[Run]) -> tuple[Surface, ...]:
        """As it looks behind the current step, and ahead of it."""
        theme, width, height = painter.theme, self.track.w, self.track.h * SMOOTHING
        peak = max(1, *(run.peak for run in runs))
        lines = []
        for run in runs:
            skip = max(1, self.length // (run.stride * MOST_POINTS))
            across, up = skip * width * run.stride / self.length, (height - 3) / peak
            points = [(index * across, height - 2 - depth * up) for index, depth in enumerate(run.depths[::skip])]
            lines += [points] * (len(points) > 1)
        plots = []
        for colour in (theme.accent, theme.retreat):
            plot = blank((width, height))
            plot.fill(theme.panel)
            for points in lines:
                if len(runs) == 1:
                    area = [*points, (points[-1][0], height), (0, height)]
                    pygame.draw.polygon(plot, mix(theme.panel, colour, 0.3), area)
                pygame.draw.lines(plot, colour, False, points, SMOOTHING + 1)
            plots.append(pygame.transform.smoothscale(plot, (max(1, width), max(1, self.track.h))))
        return tuple(plots)
