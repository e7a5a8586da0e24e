"""The settings form."""

from functools import partial

from game.play.settings import CHOICES
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog
from game.text import N_, _, language, set_language
from game.text.languages import LANGUAGES, spoken, system_language
from game.view.panels.dialogs import DialogForm, Field
from game.view.widgets import Action

# The words for what is stored.
SETTING_LABELS = {
    "theme": N_("Theme"),
    "text size": N_("Text size"),
    "sound": N_("Sound"),
    "reduced motion": N_("Reduced motion"),
    "fullscreen": N_("Fullscreen"),
    "language": N_("Language"),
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
    "system": N_("as the system"),
}


def show_settings(app: Host, focus: int = 0) -> None:
    def change_language(value: str) -> None:
        app.settings["language"] = value
        set_language(_meant_by(value))
        app.dismiss(dialog)
        show_settings(app, list(CHOICES).index("language"))

    fields = {}
    for name, values in CHOICES.items():
        labels = {value: LANGUAGES.get(value) or _(VALUE_LABELS[value]) for value in values}
        fields[name] = Field.choosing(_(SETTING_LABELS[name]), app.settings[name], labels)
        fields[name].changed = partial(app.settings.__setitem__, name)
    fields["language"].changed = change_language
    if _meant_by(app.settings["language"]) != language():  # --lang chose another
        fields["language"].value = language()
    note = _("The translations are model-made.")
    dialog = Dialog(app, DialogForm(_("Settings"), note, list(fields.values()), [Action("done", _("Done"))]))
    dialog.focus = focus
    app.show(dialog)


def _meant_by(setting: str) -> str:
    return spoken(setting) or system_language()
