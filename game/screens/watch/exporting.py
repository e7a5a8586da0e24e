"""Exporting a run from the window."""

from pathlib import Path

from game.edit.saving import free_path
from game.runs.plan import Plan
from game.screens.core.screen import Host
from game.screens.dialogs.browser import ask_where_to_write
from game.screens.dialogs.fields import number_in
from game.screens.dialogs.panels import Dialog, cancel_button, wait_for
from game.text import N_, _
from game.view.export.export import Export
from game.view.panels.dialogs import DialogForm, Field
from game.view.widgets import Action

KINDS = {
    ".gif": N_("GIF of the run"),
    ".png": N_("PNG of this step"),
    ".svg": N_("SVG of this step"),
    ".html": N_("HTML player"),
}


def ask_to_export(app: Host, title: str, plan: Plan, step: int) -> None:
    kind = Field.choosing(_("What"), ".gif", {suffix: _(label) for suffix, label in KINDS.items()})
    panel = Field.choosing(_("Side panel"), "on", {"on": _("with"), "off": _("without")})
    seconds = Field(_("GIF seconds"), "12", numbers=range(1, 601))

    def choose_file() -> None:
        suffix = kind.value
        last = None if suffix in (".gif", ".html") else step
        export = Export(plan, title, app.theme, panel=panel.value == "on", step=last, seconds=number_in(seconds))

        def write(path: Path, replace: bool) -> None:
            wait_for(
                app,
                _("Writing {name}…", name=path.name),
                export.write(path, replace),
                lambda _result: app.tell(_("Saved {path}", path=path)),
            )

        ask_where_to_write(app, free_path(Path.cwd(), f"{title} {plan.solver}", suffix).name, write)

    buttons = [Action("export", _("Export…"), run=choose_file), cancel_button()]
    app.show(Dialog(app, DialogForm(_("Export"), fields=[kind, panel, seconds], buttons=buttons)))
