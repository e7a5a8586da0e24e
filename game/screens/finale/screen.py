"""The end of the campaign: the ball rolls out of the labyrinth, and each world's stars are counted as it goes."""

from game.play.campaign import campaign_paths, tally, worlds
from game.screens.core.screen import Host, Screen
from game.screens.parts.frame import back_action, draw_screen_frame, title_for
from game.text import _, ngettext
from game.view.panels.finale import draw_finale
from game.view.widgets import Action, Ui

WAY_OUT = 9.0  # seconds
CELEBRATION = 2.5


class FinaleScreen(Screen):
    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self.worlds = [(world.name, tally(world.paths, app.progress)) for world in worlds()]
        self.total = tally(campaign_paths(), app.progress)
        self._time = WAY_OUT + CELEBRATION if app.is_calm else 0.0

    @property
    def window_title(self) -> str:
        return title_for(_("The ending"))

    @property
    def is_out(self) -> bool:
        return self._time >= WAY_OUT

    def actions(self) -> list[Action]:
        label, run = (_("Levels"), self.app.leave) if self.is_out else (_("Skip"), self._skip)
        return [Action("accept", label, ("return", "space"), run, in_bar=True), back_action(self.app.leave)]

    def _skip(self) -> None:
        self._advance(WAY_OUT)

    def _advance(self, time: float) -> None:
        before, self._time = self._time, min(time, WAY_OUT + CELEBRATION)
        each = WAY_OUT / len(self.worlds)
        if before < WAY_OUT <= time:
            self.app.sound("win")
        elif not self.is_out and before // each < time // each:
            self.app.sound("coin")

    def update(self, seconds: float, deadline: float) -> bool:
        before = self._time
        self._advance(before + seconds)
        return self._time != before

    def draw(self, ui: Ui) -> None:
        _header, body = draw_screen_frame(ui, self.app, self.actions())
        way, party = min(1, self._time / WAY_OUT), max(0, self._time - WAY_OUT) / CELEBRATION
        draw_finale(ui.painter, body, self.worlds, self.total, way, party, self._last_words())

    def _last_words(self) -> str:
        if left := self.total.levels - self.total.finished:
            return ngettext(
                "{count:,} level still waits for you inside.", "{count:,} levels still wait for you inside.", left
            )
        if self.total.stars < self.total.most_stars:
            return _("Every level is finished, but some stars are still inside.")
        return _("You have every star. There is a new puzzle each day.")
