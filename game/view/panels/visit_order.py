"""The key to visit order or distance, above the stack or queue."""

from pygame import Rect

from game.base.words import cost_text
from game.maze.states import plain_cost
from game.runs.reasons import has_queue
from game.runs.visits import Visits
from game.text import _, qgettext
from game.view.board.ramp import SHADES, ramp_colour
from game.view.painter import Painter, take
from game.view.panels.notes import draw_note


def value_text(value: int, of_distance: bool) -> str:
    """The value as text that is short enough for a cell."""
    return f"{plain_cost(value):.1f}".removesuffix(".0") if of_distance else str(value)


def meaning(visits: Visits, of_distance: bool) -> str:
    if not of_distance and visits.search.is_path:
        text = _("The order in which the cells were first pushed.")
    elif not of_distance:
        text = qgettext(has_queue(visits.search), "The order in which the cells were first taken out.")
    elif visits.is_by_cost:
        text = _("The cost from the start to each cell that was taken out.")
    else:
        text = _("Moves from the start, along the way by which this search first came.")
    if visits.search.rules.has_situations:
        return text + "\n" + _("A cell may be visited again in another state. Its first visit counts.")
    return text


def draw_key(painter: Painter, inside: Rect, largest: int, of_distance: bool) -> None:
    """Draws the colour scale at the top of `inside`, and shrinks `inside` by that much."""
    bar = take(inside, "top", painter.px(14), painter.px(2)).inflate(-painter.px(8), 0)
    for index in range(SHADES):
        left, right = bar.w * index // SHADES, bar.w * (index + 1) // SHADES
        painter.box(Rect(bar.x + left, bar.y, right - left, bar.h), ramp_colour(index / (SHADES - 1)))
    ends, style = (
        take(inside, "top", painter.px(20), painter.px(4)).inflate(-painter.px(8), 0),
        painter.type(14, mono=True),
    )
    painter.text("0" if of_distance or not largest else "1", ends, style)
    painter.text(cost_text(plain_cost(largest) if of_distance else largest), ends, style, align="right")


def draw_catching_up(painter: Painter, inside: Rect, share: float) -> None:
    draw_note(
        painter, inside, _("Going through the run: {percent}%", percent=int(100 * share)), "top", painter.theme.text
    )
