"""A level that has been won: its record, and the panel that says so."""

from collections.abc import Callable, Generator

from game.base.task import Task
from game.base.words import cost_text
from game.play.ghost import Ghost
from game.play.progress import Record, stars_for
from game.play.walk import Walk
from game.screens.core.opened_level import OpenedLevel
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog
from game.screens.parts.onward import next_level_action, reach_next_stage
from game.screens.play.welcome import invitation, is_first_level
from game.text import _, listed
from game.view.panels.dialogs import DialogForm
from game.view.panels.win_card import draw_win_card
from game.view.widgets import Action, Ui

STAR_TIME = 0.26  # seconds for each star to land


class Win:
    def __init__(self, app: Host, opened: OpenedLevel, key: str, walk: Walk, par: Task[float | None]) -> None:
        """Records the win at once, and again with the right stars if par is still being worked out."""
        self.app, self._key, self._par = app, key, par
        self._opened, self._assisted = opened, walk.assisted
        self.invites_to_watch = is_first_level(opened)
        self.is_due = True  # whether the card is waiting to be shown
        self.card: WinCard | None = None  # from when the win is celebrated
        self._record = Record(walk.cost, walk.moves, 1)
        self._old_record = None if opened.is_trial else app.progress.record(key)
        reach_next_stage(app.progress, opened)
        if walk.assisted and not opened.is_trial:
            app.progress.add_finish(key)
        elif not opened.is_trial:
            self._save()
            if not par.done:
                app.start(self._rest_of_par(), lambda _result: self._save())

    @property
    def _stars(self) -> int:
        return stars_for(self._record.cost, self._par.result) if self._par.done and not self._assisted else 0

    def _save(self) -> None:
        """A shorter thread never has fewer stars than the record that it replaces."""
        old = self._old_record
        least = old.stars if old and self._record.cost <= old.cost else 1
        self.app.progress.add_record(self._key, self._record._replace(stars=max(least, self._stars)))

    def _rest_of_par(self) -> Generator[None, None, None]:
        while not self._par.work(0):
            yield

    def buttons(self, restart: Callable[[], object], watch: Callable[[], object]) -> list[Action]:
        """What the player can do next. Enter does the first."""
        onward = next_level_action(self.app, self._opened)
        leave = Action("leave", _("Back to the editor") if self._opened.is_trial else _("Levels"), run=self.app.leave)
        if self.invites_to_watch:
            return [Action("watch_stack", _("Watch the stack"), run=watch), *[onward] * onward.enabled, leave]
        return [*[onward] * onward.enabled, leave, Action("restart", _("Again"), ("r",), restart)]

    def celebrate(self, ghost: Ghost | None, buttons: list[Action]) -> None:
        """Shows the card. Only the first time does it have sounds and falling stars."""
        is_new, self.is_due = not self.card, False
        form = DialogForm(_("Solved!"), listed(self._sentences(ghost), " "), buttons=buttons, stars=self._stars)
        self.card = WinCard(self.app, form, is_new)
        if is_new:
            self.app.sound("win")
        self.app.show(self.card)

    def _sentences(self, ghost: Ghost | None) -> list[str]:
        cost, par = self._record.cost, self._par.result
        lines = [_("Your thread is {length} long.", length=cost_text(cost))]
        if par:
            lines.append(_("That is par.") if cost <= par else _("Par is {par}.", par=cost_text(par)))
        if ghost and ghost.won:
            lines.append(_("{solver} was faster.", solver=ghost.solver))
        elif ghost:
            lines.append(_("You beat {solver}.", solver=ghost.solver))
        if self._assisted:
            lines.append(_("With help, it counts as finished, but has no stars and sets no record."))
        elif old := self._old_record:
            lines.append(_("A new best.") if cost < old.cost else _("Your best is {cost}.", cost=cost_text(old.cost)))
        return lines + [invitation()] * self.invites_to_watch


class WinCard(Dialog):
    """Its stars land one by one, and its buttons work from the start."""

    dims = False

    def __init__(self, app: Host, form: DialogForm, is_new: bool) -> None:
        super().__init__(app, form)
        self.is_open = True
        self._stars = form.stars or 0
        self.landed: float = -1 if is_new and not app.is_calm else self._stars  # a fraction is a star on its way

    def update(self, seconds: float, deadline: float) -> bool:
        before, self.landed = self.landed, min(self._stars, self.landed + seconds / STAR_TIME)
        if int(self.landed) > max(0, int(before)):
            self.app.sound(f"star-{int(self.landed)}")
        return self.landed != before

    def closed(self) -> None:
        self.is_open = False

    def draw(self, ui: Ui) -> None:
        draw_win_card(ui, self.form, self.focus, self.landed)
