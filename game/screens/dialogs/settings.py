"""The settings form."""

from functools import partial

from game.play.settings import CHOICES
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog
from game.text import N_, _
from game.view.panels.dialogs import Field, Form
from game.view.widgets import Action

# The words for what is stored.
SETTING_LABELS = {
    "theme": N_("Theme"),
    "text size": N_("Text size"),
    "sound": N_("Sound"),
    "reduced motion": N_("Reduced motion"),
    "fullscreen": N_("Fullscreen"),
}
VALUE_LABELS = {
    "dark": N_("dark"),
    "light": N_("light"),
    "high-contrast": N_("high-contrast"),
    "normal": N_("normal"),
    "large": N_("large"),
    "projector": N_("projector"),
    "on": N_("on"),
    "off": N_("off"),
}


def show_settings(app: Host) -> None:
    fields = []
    for name, values in CHOICES.items():
        labels = {value: _(VALUE_LABELS[value]) for value in values}
        fields.append(Field.choosing(_(SETTING_LABELS[name]), app.settings[name], labels))
        fields[-1].changed = partial(app.settings.__setitem__, name)
    app.show(Dialog(app, Form(_("Settings"), fields=fields, buttons=[Action("done", _("Done"))])))
