"""The header of the play screen: the level's name, the thread's length against par, and whether there was help."""

from pygame import Rect

from game.base.task import Task
from game.base.words import cost_text
from game.play.walk import Walk
from game.screens.core.opened_level import OpenedLevel
from game.text import _, pgettext
from game.view.chrome import draw_title
from game.view.painter import take
from game.view.sprites import text_width
from game.view.widgets import Hotspot, Ui, draw_stats


def draw_header(ui: Ui, row: Rect, opened: OpenedLevel, walk: Walk, par: Task[float | None]) -> None:
    par_text = cost_text(par.result) if par.result else "–" if par.done else "…"
    figures = row.copy()
    draw_stats(ui.painter, row, [(pgettext("length", "thread"), cost_text(walk.cost)), (_("par"), par_text)])
    take(figures, "left", row.w)
    ui.hotspot(Hotspot(figures, tip=_("Par is the shortest thread that reaches the exit. It earns three stars.")))
    if walk.assisted:
        _draw_help_mark(ui, row)
    author = opened.level.author
    draw_title(ui.painter, row, opened.title, _("by {author}", author=author) if author else "")


def _draw_help_mark(ui: Ui, row: Rect) -> None:
    painter, text, style = ui.painter, _("Helped: no stars"), ui.painter.type(13)
    mark = take(row, "right", text_width(text, style) + painter.px(42), painter.px(8)).inflate(0, -painter.px(6))
    ui.hotspot(Hotspot(mark.copy(), tip=_("Restart to play for stars.")))
    painter.box(mark, painter.theme.panel, 9, painter.theme.accent, 1.5)
    painter.icon("no-star", take(mark, "left", painter.px(32)).center, painter.theme.accent, 18)
    painter.text(text, mark, style)
