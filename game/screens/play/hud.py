"""What lies around the board in play: the first level's banner, the badges, the message and the buttons."""

from collections.abc import Sequence

from pygame import Rect

from game.play.badges import task_of
from game.play.walk import Walk
from game.screens.core.screen import Host
from game.screens.parts.level_source import LevelSource
from game.screens.play.advice import Message
from game.screens.play.rule_badges import RuleBadges
from game.screens.play.welcome import coaching, is_first_level, what_clew_is
from game.text import _
from game.view.painter import Painter, take
from game.view.panels.badge_row import BADGE_HEIGHT, draw_rule
from game.view.panels.inventory import draw_inventory
from game.view.widgets import Action, Ui, draw_message, named


class Hud:
    def __init__(self, app: Host, source: LevelSource) -> None:
        self._app, self._source = app, source
        self._is_first_level = is_first_level(source.opened)
        self.rule_badges = RuleBadges(source.level)

    def draw_banner(self, painter: Painter, body: Rect) -> None:
        """Takes its room from the top of `body`."""
        if self._is_first_level:
            banner = take(body, "top", painter.px(30), painter.px(6))
            painter.text(what_clew_is(), banner, painter.type(19), painter.theme.accent, "centre")

    def take_footer(self, painter: Painter, body: Rect) -> Rect:
        height = painter.px(44) + painter.px(BADGE_HEIGHT + 8) * bool(self.rule_badges.badges)
        return take(body, "bottom", height, painter.px(8))

    def draw_footer(
        self, ui: Ui, footer: Rect, actions: Sequence[Action], walk: Walk, held: int, message: Message | None
    ) -> None:
        painter = ui.painter
        row = take(footer, "bottom", painter.px(44), painter.px(8))
        whole_row = row.copy()
        buttons = take(row, "right", painter.px(5 * 40 - 6), painter.px(8)).inflate(0, -painter.px(10))
        ui.buttons(buttons, named(actions, "undo", "redo", "zoom_in", "zoom_out", "fit"))
        draw_inventory(painter, row, walk.rules, held)
        draw_message(painter, row, *(message or self._standing_message(walk)))
        if self.rule_badges.badges and (badge := self.rule_badges.draw(ui, footer)):
            draw_rule(ui, badge, row, whole_row)

    def _standing_message(self, walk: Walk) -> Message:
        if walk.won:
            return _("Solved!"), "good"
        if self._is_first_level:
            return coaching(walk, self._app.uses_gamepad), ""
        return self._source.opened.hint or task_of(self._source.level), ""
