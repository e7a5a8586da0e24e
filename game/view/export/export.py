"""A run as a picture, an animation or a page, drawn as the window draws it but with no display."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from pygame import Rect

from game.base.errors import ClewError
from game.base.files import atomic_file
from game.base.task import in_thread
from game.runs.plan import Plan
from game.runs.run import END, Run
from game.runs.shown_run import ShownRun
from game.text import _, listed
from game.view.board.board import Board
from game.view.board.run_scene import run_scene
from game.view.board.scenery import scenic
from game.view.export.page import Page, check_step
from game.view.export.svg import SvgPainter
from game.view.painter import Painter, take
from game.view.panels import container
from game.view.panels.inventory import draw_inventory
from game.view.panels.notes import draw_note
from game.view.panels.run_text import assumptions, caption, caption_height, run_stats
from game.view.panels.source import SourcePanel, take_for_source
from game.view.sprites import blank, png_bytes
from game.view.theme import Theme
from game.view.widgets import Ui, draw_message, draw_stats

SUFFIXES = (".gif", ".png", ".svg", ".html")
FRAMES_A_SECOND = 25  # at most; browsers slow a GIF down whose frames are much shorter
LONGEST_STEP = 400  # milliseconds
LAST_FRAME = 2000
RULER_DIGIT = 8  # pixels


@dataclass(frozen=True)
class Export:
    plan: Plan
    title: str
    theme: Theme
    size: tuple[int, int] | None = None
    panel: bool = True
    # The step that a picture shows, an animation ends at (None for the last) or a page opens at.
    step: int | None = None
    seconds: float = 12.0  # the longest that an animation runs before its last frame
    span: tuple[int, int] = (0, END)  # the first and last steps of a page

    def write(self, path: Path, replace: bool) -> Generator[None, None, str]:
        """Returns a warning if a page leaves steps out."""
        suffix = path.suffix.lower()
        if suffix not in SUFFIXES:
            raise ClewError(
                _("{path}: the name must end in .gif, .png, .svg or .html, or for a book in .pdf", path=path)
            )
        if suffix == ".html":
            with atomic_file(path, replace=replace) as file:
                page = Page(self.plan, self.title, self.theme, *self.span, self.step, self.panel)
                file.write((yield from page.html()).encode())
            return page.thinning
        shown = ShownRun(Run(self.plan))
        yield from shown.reach(END if self.step is None else self.step)
        check_step(self.step or 0, shown.run.step)
        size, scale = self._shape()
        with atomic_file(path, replace=replace) as file:
            if suffix == ".svg":
                svg = SvgPainter(size, self.theme, scale)
                self._draw(svg, Board(), shown)
                file.write(svg.document())
            elif suffix == ".png":
                painter = Painter(blank(size), self.theme, scale)
                self._draw(painter, Board(), shown)
                file.write(png_bytes(painter.surface))
            else:
                yield from self._animate(file, Painter(blank(size), self.theme, scale), shown)
        return ""

    def _shape(self) -> tuple[tuple[int, int], float]:
        """The size in pixels, and the scale of text."""
        level = self.plan.rules.level
        if self.panel:
            width, height = self.size or (960, 540)
            return (width, height), min(width / 860, height / 500)
        cell = min(960 / level.cols, 720 / level.rows, 64)
        cell = int(cell) if cell >= 4 else cell
        ruler = RULER_DIGIT * max(0, len(str(level.rows - 1)) - 3)  # the margin has room for three digits
        size = self.size or (max(1, round(cell * level.cols)) + 58 + ruler, max(1, round(cell * level.rows)) + 52)
        return size, max(1, min(size) / 800)

    def _draw(self, painter: Painter, board: Board, shown: ShownRun) -> None:
        painter.box(painter.area, self.theme.background)
        area: Rect = painter.area.inflate(-painter.px(20), -painter.px(20))
        scene = run_scene(shown, self.theme)
        if self.panel:
            top = take(area, "top", painter.px(30), painter.px(8))
            draw_stats(painter, top, run_stats(shown))
            painter.text(
                f"{self.title}  ·  {self.plan.solver}", top.move(painter.px(4), 0), painter.type(19, bold=True)
            )
            if notes := assumptions(self.plan):
                draw_note(painter, area, listed(notes, " "), "bottom")
            bottom = take(area, "bottom", caption_height(painter, self.plan), painter.px(8))
            draw_inventory(painter, bottom, self.plan.rules, scene.held)
            draw_message(painter, bottom, *caption(shown))
            self._draw_side(painter, area, shown.run)
        board.draw(painter, area, scene, rulers=True)

    def _draw_side(self, painter: Painter, area: Rect, run: Run) -> None:
        if self._source:
            side, place = take_for_source(painter, area, self.plan.rules.level)
            self._source.draw(painter, place, run)
            container.draw_container(Ui(painter), side, run)
        else:
            side = take(area, "right", painter.px(container.WIDTH), painter.px(10))
            container.draw_side_panel(Ui(painter), side, run)

    @cached_property
    def _source(self) -> SourcePanel | None:
        return SourcePanel(self.plan.listing) if self.plan.listing else None

    def _animate(self, file: BinaryIO, painter: Painter, shown: ShownRun) -> Generator[None, None, None]:
        from game.view.export.gif import GifWriter

        board, last = Board(), shown.run.step
        frames = max(1, min(last, int(self.seconds * FRAMES_A_SECOND)))
        steps = [round(1 + (last - 1) * index / max(1, frames - 1)) for index in range(frames - 1)] + [last]
        samples = []
        for step in [*steps[:: max(1, frames // 3)], last]:
            yield from shown.reach(step)
            self._draw(painter, board, shown)
            samples.append(painter.surface.copy())
        code = self.theme.code.values() if self.panel and self._source else ()
        colours = [*scenic(self.theme, self.plan.rules.level).colours, *code]
        gif = yield from in_thread(lambda: GifWriter(file, samples, colours))  # choosing its palette takes many frames
        span = min(LONGEST_STEP, 1000 * self.seconds / frames)
        with closing(gif):
            for index, step in enumerate(steps):
                yield from shown.reach(step)
                self._draw(painter, board, shown)
                yield
                # A GIF counts in hundredths of a second; rounding the running total keeps the whole on time.
                delay = 10 * (round(span * (index + 1) / 10) - round(span * index / 10))
                gif.add(painter.surface, LAST_FRAME if step == last else delay)
