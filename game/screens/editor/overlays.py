"""What the editor can give away about a level: its best routes, its traps and the review's notes.

Asking for any of them counts as help in play.
"""

from functools import partial

from pygame import Rect

from game.edit.inspector import Findings, Inspector
from game.edit.review import count_text
from game.formats.level_files import is_bundled
from game.maze.level import Level
from game.play.progress import fingerprint
from game.screens.core.requests import Edit
from game.screens.core.screen import Host
from game.screens.dialogs.panels import ask
from game.text import _
from game.view.painter import take
from game.view.widgets import Action, Ui


def _could_spoil(app: Host, request: Edit) -> bool:
    opened = request.opened
    if not opened or request.recovered:
        return False
    if opened.path and is_bundled(opened.path):
        return True
    return not (request.is_own or app.progress.is_finished(fingerprint(opened.level)))


class Overlays:
    def __init__(self, app: Host, request: Edit, inspector: Inspector) -> None:
        self._app, self._inspector = app, inspector
        self.shows_route = not _could_spoil(app, request)
        self.shows_traps = False
        self.findings: Findings | None = None
        self._has_asked = False
        self._revealed: Level | None = None

    def actions(self) -> list[Action]:
        return [
            Action("best_route", _("Show best route"), ("o",), self._toggle_route, on=self.shows_route),
            Action("traps", _("Shade traps"), ("q",), self._toggle_traps, on=self.shows_traps),
        ]

    def review_actions(self) -> list[Action]:
        has_several = self._route_count > 1
        return [
            Action("next_route", _("Next best route"), ("n",), partial(self._turn, 1), enabled=has_several),
            Action("last_route", _("Previous best route"), ("shift+n",), partial(self._turn, -1), enabled=has_several),
            Action("notes", _("Notes…"), ("ctrl+k",), self._show_notes, enabled=self._route_count > 0),
        ]

    def buttons(self) -> list[Action]:
        route, traps = self.actions()
        return [route._replace(label=_("Route")), traps._replace(label=_("Traps"))]

    @property
    def _route_count(self) -> int:
        return (self.findings and self.findings.review and self.findings.review.route_count) or 0

    def _toggle_route(self) -> None:
        self.shows_route = not self.shows_route
        self._has_asked |= self.shows_route

    def _toggle_traps(self) -> None:
        self.shows_traps = not self.shows_traps
        self._has_asked |= self.shows_traps

    def _turn(self, by: int) -> None:
        self._inspector.turn_route(by * self.shows_route)
        self.shows_route = self._has_asked = True

    def _show_notes(self) -> None:
        if review := self.findings and self.findings.review:
            self.shows_route = self._has_asked = True  # the idle tiles are marked along with the route
            notes = "\n".join(filter(None, [*review.notes(), review.limit_note()]))
            ask(self._app, _("Notes"), notes or _("No idle tile and no bypass was found."), Action("ok", _("OK")))

    def update(self, findings: Findings | None, saved_level: Level) -> None:
        self.findings = findings
        is_revealing = findings and findings.route and (self.shows_route or (self.shows_traps and findings.trapped))
        if is_revealing and self._has_asked:
            self.count_as_help(saved_level)

    def count_as_help(self, level: Level) -> None:
        if level is not self._revealed:
            self._revealed = level
            self._app.progress.games.mark_helped(fingerprint(level))

    def draw_review(self, ui: Ui, row: Rect) -> None:
        """Draws the button for the notes, and the pager for the best routes, at the right of `row`."""
        painter, count = ui.painter, self._route_count
        following, previous, notes = self.review_actions()
        review = self.findings and self.findings.review
        if review and self.shows_route and (found := len(review.notes())):
            notes = notes._replace(label=_("Notes ({count})…", count=found), on=True)
        ui.buttons(row, [notes], from_right=True)
        if not count:
            return
        if self.shows_route and count > 1:
            ui.buttons(row, [previous._replace(icon="back"), following._replace(icon="forward")], from_right=True)
            text = _("Best route {number} of {count}", number=self._inspector.route_number + 1, count=count_text(count))
        else:
            text = _("Best routes: {count}", count=count_text(count))
        take(row, "right", painter.px(6))
        painter.text(text, row, painter.type(15), painter.theme.dim, "right")
