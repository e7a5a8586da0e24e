"""Levels as a game in one web page. The script plays from tables, so the rules are written only in Python."""

from collections.abc import Generator, Sequence
from html import escape
from string import Template
from urllib.parse import quote

from game.base.errors import ClewError
from game.base.words import cost_text, one_line
from game.maze.level import Level
from game.play.badges import task_of
from game.text import _, language
from game.view.art import marker_art
from game.view.export.game_art import GameArt, thumbnail_url
from game.view.export.game_tables import GameTables, TooManyStates, level_tables
from game.view.export.game_words import game_words
from game.view.export.web import asset, css_colours, icon_markup, packed
from game.view.theme import Theme

# The scripts, in the order that they run.
SCRIPTS = "data store dom walk yarn motion sprites camera ground board input solver panels levels play main"
ICONS = "back forward first play pause plus minus close tick help star no-star undo redo"

NamedLevels = Sequence[tuple[str, Level]]


class GamePage:
    """`finish(GamePage(packs, title, theme).html())` is the page. A link opens a level by its name."""

    def __init__(self, packs: Sequence[tuple[str, NamedLevels]], title: str, theme: Theme) -> None:
        self._packs, self._title, self._theme = packs, one_line(title), theme
        self.left_out: list[str] = []  # the names of the levels that have too many states

    def html(self) -> Generator[None, None, str]:
        """Each level is packed by itself, so that the page unpacks only the one that is played."""
        art, self.left_out = GameArt(self._theme), []
        packs, refusals = [], []
        blocks: dict[str, str] = {}
        for pack, levels in self._packs:
            entries = []
            for name, level in levels:
                try:
                    tables = yield from level_tables(name, level)
                except TooManyStates as error:
                    self.left_out.append(name)
                    refusals.append(error)
                    continue
                index, drawn = len(blocks), (yield from art.of_level(level, tables["looks"]))
                blocks[f"level-{index}"] = yield from packed({"tables": tables, "art": drawn})
                entries.append(self._entry(index, name, level, tables))
            if entries:
                packs.append({"name": one_line(pack), "levels": entries})
        if not packs:
            raise refusals[0] if refusals else ClewError(_("there is no level here that can be played"))
        icons = {name: icon_markup(name) for name in ICONS.split()}
        game = {"title": self._title, "words": game_words(), "icons": icons, "packs": packs}
        blocks["game"] = yield from packed(game | art.shared())
        return self._document(blocks)

    def _entry(self, index: int, name: str, level: Level, tables: GameTables) -> dict[str, object]:
        """What the list of levels shows."""
        return {
            "index": index,
            "name": name,
            "title": one_line(level.title or name),
            "author": _("by {author}", author=one_line(level.author)) if level.author else "",
            "hint": one_line(level.hint or task_of(level)),
            "key": tables["key"],
            "rows": level.rows,
            "cols": level.cols,
            "par": "" if tables["par"] is None else cost_text(tables["par"] / tables["unit"]),
            "picture": thumbnail_url(self._theme, level),
        }

    def _document(self, blocks: dict[str, str]) -> str:
        ball = marker_art(self._theme, "ball").body
        icon = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-35 -35 70 70">{ball}</svg>'
        return Template(asset("game", "game.html")).substitute(
            language=language(),
            title=escape(f"{self._title} - Clew"),
            icon=f"data:image/svg+xml,{quote(icon)}",
            no_script=escape(_("To play this game, open the page in a recent web browser with JavaScript on.")),
            colours=css_colours(self._theme),
            style=asset("game", "game.css"),
            data="\n".join(
                f'<script id="{name}" type="application/octet-stream">{text}</script>' for name, text in blocks.items()
            ),
            script="\n".join(asset("game", f"{name}.js") for name in SCRIPTS.split()),
        )
