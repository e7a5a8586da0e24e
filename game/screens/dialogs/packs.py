"""The forms that name a pack, and that choose one."""

from collections.abc import Callable, Sequence

from game.base.errors import ClewError
from game.packs.details import Details
from game.screens.core.screen import Host
from game.screens.dialogs.panels import Dialog, cancel_button
from game.text import _
from game.view.panels.dialogs import DialogForm, Field
from game.view.widgets import Action

NEW_PACK = ""  # stands for "a new pack" among the folders to choose from


def title_in(field: Field) -> str:
    if not field.value.strip():
        raise ClewError(_("Type a title."))
    return " ".join(field.value.split())


def ask_for_details(
    app: Host, heading: str, button: str, details: Details, then: Callable[[str, str, str], object], text: str = ""
) -> None:
    """`then` gets the title, the author and the description."""
    title, author = Field(_("Title"), details.title), Field(_("Author"), details.author)
    description = Field(_("Description"), details.description)
    accept = Action("apply", button, run=lambda: then(title_in(title), author.value, description.value))
    app.show(Dialog(app, DialogForm(heading, text, [title, author, description], [accept, cancel_button()])))


def ask_for_new_pack(app: Host, then: Callable[[str], object]) -> None:
    """`then` gets the new pack's folder."""
    ask_for_details(app, _("New pack"), _("Create"), Details(), lambda *texts: then(app.packs.create(*texts)))


def ask_for_pack(
    app: Host, heading: str, button: str, then: Callable[[str], object], title: Field | None = None, but: str = ""
) -> None:
    """Asks for one of the user's packs, or a new one.

    `title` is a field for a level's title, if that is wanted too. `but` is a folder to leave out.
    """
    names = {folder: name for folder, name in app.packs.names().items() if folder not in (but, app.packs.trash)}
    names[NEW_PACK] = _("A new pack…")
    pack = Field.choosing(_("Pack"), app.packs.current if app.packs.current in names else next(iter(names)), names)

    def chosen(folder: str) -> None:
        app.packs.current = folder
        then(folder)

    def accept() -> None:
        if title:
            title.value = title_in(title)
        ask_for_new_pack(app, chosen) if pack.value == NEW_PACK else chosen(pack.value)

    fields: Sequence[Field] = [title, pack] if title else [pack]
    app.show(Dialog(app, DialogForm(heading, "", fields, [Action("apply", button, run=accept), cancel_button()])))
