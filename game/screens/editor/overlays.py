"""The best route and the traps, which the editor can show over a level. Seeing either counts as help in play."""

from dataclasses import replace

from game.edit.inspector import Findings
from game.maze.level import Level
from game.play.progress import fingerprint
from game.screens.core.screen import Host
from game.text import _
from game.view.widgets import Action


class Overlays:
    def __init__(self, app: Host) -> None:
        self._app = app
        self.shows_route = True
        self.shows_traps = False
        self._revealed: Level | None = None

    def actions(self) -> list[Action]:
        return [
            Action("best_route", _("Show best route"), ("o",), self._toggle_route, on=self.shows_route),
            Action("traps", _("Shade traps"), ("q",), self._toggle_traps, on=self.shows_traps),
        ]

    def buttons(self) -> list[Action]:
        route, traps = self.actions()
        return [replace(route, label=_("Route")), replace(traps, label=_("Traps"))]

    def _toggle_route(self) -> None:
        self.shows_route = not self.shows_route

    def _toggle_traps(self) -> None:
        self.shows_traps = not self.shows_traps

    def reveal_anything(self, findings: Findings | None) -> bool:
        return bool(findings and findings.route and (self.shows_route or (self.shows_traps and findings.trapped)))

    def count_as_help(self, level: Level) -> None:
        if level is not self._revealed:
            self._revealed = level
            self._app.progress.games.mark_helped(fingerprint(level))
