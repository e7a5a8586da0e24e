"""What Jupyter shows. The drawing code is imported only when something is shown."""

from game.base.jobs import finish
from game.maze.directions import Order
from game.maze.level import Level
from game.maze.rules import Rules

THEME = "light"


def level_picture(level: Level) -> bytes:
    """Draws the level as a PNG."""
    from game.view.board.board import Board
    from game.view.board.scene import Scene
    from game.view.export.page import board_size
    from game.view.painter import Painter
    from game.view.sprites import blank, png_bytes
    from game.view.theme import load_theme

    painter = Painter(blank(board_size(level)), load_theme(THEME), 1)
    painter.box(painter.area, painter.theme.background)
    Board().draw(painter, painter.area.inflate(-4, -4), Scene(level), rulers=True)
    return png_bytes(painter.surface)


def player(rules: Rules, solver: str, order: Order | None, max_steps: int) -> str:
    """Returns the run's page, open at its last step. An iframe keeps its names, styles and keys out of the notebook."""
    from html import escape

    from game.runs.plan import Plan
    from game.runs.run import END
    from game.view.export.page import Page
    from game.view.theme import load_theme

    title = rules.level.title
    page = Page(Plan(rules, solver, order, max_steps=max_steps), title, load_theme(THEME), opens_at=END)
    return (
        f'<iframe title="{escape(title or solver)}" sandbox="allow-scripts" '
        f'style="width:100%;max-width:1000px;height:640px;border:0" srcdoc="{escape(finish(page.html()))}"></iframe>'
    )
