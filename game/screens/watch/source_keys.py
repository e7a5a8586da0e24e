"""The keys that scroll a program's source."""

from functools import partial

from game.runs.run import Run
from game.text import _
from game.view.panels.source import SourcePanel
from game.view.widgets import Action

PAGE_UP, PAGE_DOWN = ("page up", "ctrl+up"), ("page down", "ctrl+down")
LEAP = 8  # rows


def source_actions(source: SourcePanel, run: Run | None) -> list[Action]:
    return [
        Action("source_up", _("Scroll the source up"), PAGE_UP, partial(source.scroll, run, -LEAP), repeats=True),
        Action("source_down", _("Scroll the source down"), PAGE_DOWN, partial(source.scroll, run, LEAP), repeats=True),
    ]
