"""The settings form."""

from functools import partial

from game.play.settings import CHOICES, NAME_LABELS, VALUE_LABELS
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog
from game.text import _
from game.view.panels.dialogs import Field, Form
from game.view.widgets import Action


def show_settings(app: Host) -> None:
    fields = []
    for name, values in CHOICES.items():
        labels = {value: _(VALUE_LABELS[value]) for value in values}
        fields.append(Field.choosing(_(NAME_LABELS[name]), app.settings[name], labels))
        fields[-1].changed = partial(app.settings.__setitem__, name)
    app.show(Dialog(app, Form(_("Settings"), fields=fields, buttons=[Action("done", _("Done"))])))
