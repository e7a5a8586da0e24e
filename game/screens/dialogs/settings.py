"""The settings form."""

from functools import partial

from game.play.settings import SETTINGS
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog
from game.text import _, language, set_language
from game.text.languages import LANGUAGES, spoken, system_language
from game.view.panels.dialogs import DialogForm, Field
from game.view.widgets import Action


def show_settings(app: Host, focus: int = 0) -> None:
    def change_language(value: str) -> None:
        app.settings["language"] = value
        set_language(_meant_by(value))
        app.dismiss(dialog)
        show_settings(app, list(SETTINGS).index("language"))

    fields = {}
    for name, setting in SETTINGS.items():
        labels = {value: LANGUAGES.get(value) or _(label) for value, label in setting.choices.items()}
        fields[name] = Field.choosing(_(setting.label), app.settings[name], labels)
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
