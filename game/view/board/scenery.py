"""A level's `; scenery:` setting and its ice, as a theme of its own for the board."""

from game.maze.level import Level
from game.view.theme import Theme, frozen_over


def scenic(theme: Theme, level: Level) -> Theme:
    """The theme that this level's board is drawn in."""
    theme = theme.in_scenery(level.settings.get("scenery", "").lower())
    return frozen_over(theme) if level.has_ice and not theme.is_icy else theme
