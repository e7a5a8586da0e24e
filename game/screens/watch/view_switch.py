"""Which view of a run is on show, and the key, the button and the menu that change it."""

from functools import partial
from time import perf_counter

from pygame import Rect

from game.screens.core.screen import HURRY, Host
from game.screens.dialogs.panels import Menu
from game.screens.parts.playback import Playback
from game.screens.watch.view import Records, View
from game.text import _
from game.view.painter import take
from game.view.panels.container import CORNER, HEADING
from game.view.panels.source import SourcePanel
from game.view.widgets import Action, Hotspot, Ui


def _views() -> dict[str, type[View]]:
    from game.screens.watch.views import VIEWS  # not needed at launch

    return VIEWS


class ViewSwitch:
    def __init__(self, app: Host, playback: Playback) -> None:
        self.app, self.playback = app, playback
        self._records = Records(playback.solver_runs[0].run)
        self.show(View)

    @property
    def source(self) -> SourcePanel | None:
        """A student's source, if it is on show. The other views need its room."""
        return self._records.source if type(self.view) is View else None

    def show(self, kind: type[View]) -> None:
        self.view = kind(self._records, self.playback.seek)
        self.view.work(perf_counter())

    def follow_run(self) -> None:
        """The view stays when the solver, the order or the level changes."""
        if (run := self.playback.solver_runs[0].run) is not self._records.run:
            self._records = Records(run)
            self.show(type(self.view))

    def update(self, deadline: float) -> bool:
        """While the run stands still, the view is all that the user waits for, so it gets most of the frame."""
        is_moving = self.playback.is_playing and not self.playback.at_end
        return self.view.work(max(deadline, perf_counter() + HURRY * (0.5 if is_moving else 1.5)))

    def actions(self) -> list[Action]:
        return [
            Action("next_view", _("Next view"), ("v",), partial(self._turn, 1), in_bar=True),
            Action("previous_view", _("View before"), ("shift+v",), partial(self._turn, -1)),
        ]

    def _turn(self, by: int) -> None:
        kinds = list(_views().values())
        self.show(kinds[(kinds.index(type(self.view)) + by) % len(kinds)])

    def _open_menu(self) -> None:
        items = [
            Action(name, _(kind.label), run=partial(self.show, kind), on=kind is type(self.view))
            for name, kind in _views().items()
        ]
        self.app.show(Menu(self.app, self.app.layout.place("view").bottomleft, items))

    def draw_button(self, ui: Ui, panel: Rect) -> None:
        """Draws the button in the corner that the panel's heading leaves free."""
        painter, theme = ui.painter, ui.painter.theme
        rect = Rect(0, panel.y + painter.px(6), painter.px(CORNER), painter.px(HEADING))
        rect.right = panel.right - painter.px(10)
        ui.layout.places["view"] = rect.copy()
        is_pointed = ui.hotspot(Hotspot(rect.copy(), self._open_menu, tip=f"({self.actions()[0].key_text})"))
        painter.box(rect, theme.hover if is_pointed else theme.raised, 7)
        painter.icon("down", take(rect, "right", painter.px(22)).center, theme.text, 16)
        painter.text(_("View"), rect.move(painter.px(4), 0), painter.type(13), align="centre")
