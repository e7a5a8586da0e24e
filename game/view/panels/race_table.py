"""The table under a race."""

from collections.abc import Sequence

from pygame import Rect

from game.base.words import cost_text
from game.runs.shown_run import ShownRun
from game.solvers.storage.marks import GAVE_UP, NO_ROUTE, SOLVED
from game.text import N_, _
from game.view.painter import Painter, take

ROW = 20
HEADINGS = (N_("solver"), N_("steps"), N_("peak size"), N_("moves"), N_("cost"), N_("result"))
SHARES = (0.36, 0.12, 0.13, 0.11, 0.1, 0.18)
PLACES = (N_("1st to the exit"), N_("2nd to the exit"), N_("3rd to the exit"), N_("4th to the exit"))


def results(runs: Sequence[ShownRun]) -> list[tuple[float | None, ...]]:
    """Steps, peak size of the container, moves and cost, so far."""
    return [(each.run.step, each.run.search.peak, each.moves, each.cost) for each in runs]


def outcome(shown: ShownRun, runs: Sequence[ShownRun]) -> str:
    run = shown.run
    if run.status == SOLVED:
        return _(PLACES[sum(each.run.status == SOLVED and each.run.step < run.step for each in runs)])
    if run.status == GAVE_UP:
        return _("went wrong") if run.plan.mistake else _("gave up")
    return _("no route") if run.status == NO_ROUTE else _("searching")


def table_height(painter: Painter, count: int) -> int:
    return painter.px(ROW) * (count + 1) + painter.px(12)


def draw_table(
    painter: Painter, rect: Rect, names: Sequence[str], runs: Sequence[ShownRun], colours: Sequence[str] = ()
) -> None:
    """Once all have finished, the best figure in each column is marked."""
    theme, figures = painter.theme, results(runs)
    painter.panel(rect)
    inside = rect.inflate(-painter.px(28), -painter.px(12))
    solved = [row for row, each in zip(figures, runs, strict=True) if each.run.status == SOLVED]
    is_over = all(each.run.at_end for each in runs)
    best = [min((row[at] for row in solved), key=lambda figure: figure or 0, default=None) for at in range(4)]

    def cells() -> list[Rect]:
        row = take(inside, "top", painter.px(ROW))
        return [take(row, "left", int(inside.w * share)) for share in SHARES]

    for index, (heading, cell) in enumerate(zip(HEADINGS, cells(), strict=True)):
        painter.text(_(heading), cell, painter.type(13), theme.dim, "right" if index else "left")
    for index, (name, shown, row) in enumerate(zip(names, runs, figures, strict=True)):
        first, *middle, last = cells()
        if colours:
            swatch = take(first, "left", painter.px(12), painter.px(7))
            painter.box(swatch.inflate(0, swatch.w - swatch.h), colours[index], 3)
        painter.text(name, first, painter.type(15))
        for figure, least, cell in zip(row, best, middle, strict=True):
            is_best = is_over and shown.run.status == SOLVED and figure == least
            text = "–" if figure is None else cost_text(figure)
            place = painter.text(text, cell, painter.type(15, mono=True), theme.good if is_best else None, "right")
            if is_best:
                painter.icon("star", (place.x - painter.px(11), place.centery), theme.good, 13)
        painter.text(outcome(shown, runs), last, painter.type(15), None if shown.run.at_end else theme.dim, "right")
