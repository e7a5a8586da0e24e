"""The badges of the rules in force, and which of them the player has asked about."""

from pygame import Rect

from game.maze.level import Level
from game.play.badges import Badge, badges_of
from game.text import _
from game.view.painter import take
from game.view.panels.badge_row import draw_badges
from game.view.widgets import Action, Ui


class RuleBadges:
    def __init__(self, level: Level) -> None:
        self.badges = badges_of(level)
        self.chosen: int | None = None

    def action(self) -> Action:
        return Action("rules", _("Explain the rules"), ("i",), self._choose_next, enabled=bool(self.badges))

    def _choose_next(self) -> None:
        """After the last badge, none is chosen."""
        following = 0 if self.chosen is None else self.chosen + 1
        self.chosen = following if following < len(self.badges) else None

    def _toggle(self, index: int) -> None:
        self.chosen = None if index == self.chosen else index

    def close(self) -> None:
        self.chosen = None

    def draw(self, ui: Ui, row: Rect) -> Badge | None:
        """Returns the badge that the player is asking about."""
        action = self.action()
        if ui.key_text(action):
            width = ui.cap_width(action.key_text) + ui.painter.px(170)
            ui.key_bar(take(row, "right", width), [], action)
        return draw_badges(ui, row, self.badges, self.chosen, self._toggle)
