"""A level's `; scenery:` setting, as a theme of its own for the board."""

from game.maze.level import Level
from game.view.theme import Theme


def scenic(theme: Theme, level: Level) -> Theme:
    """The theme that this level's board is drawn in."""
    return theme.in_scenery(level.settings.get("scenery", "").lower())
