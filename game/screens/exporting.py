"""Exporting a run from the window."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from game.edit.saving import free_path
from game.runs.plan import Plan
from game.screens.browser import Browser
from game.screens.dialogs import CANCEL, Dialog, ask, number_in, wait_for
from game.view.export.export import Export
from game.view.panels.dialogs import Field, Form
from game.view.widgets import Action

if TYPE_CHECKING:
    from game.screens.app import App

KINDS = {"GIF of the run": ".gif", "PNG of this step": ".png", "SVG of this step": ".svg"}


def ask_to_export(app: App, title: str, plan: Plan, step: int) -> None:
    kind = Field("What", next(iter(KINDS)), list(KINDS))
    panel = Field("Side panel", "with", ("with", "without"))
    seconds = Field("GIF seconds", "12", numbers=range(1, 601))

    def choose_file() -> None:
        suffix = KINDS[kind.value]
        last = None if suffix == ".gif" else step
        export = Export(plan, title, app.theme, panel=panel.value == "with", step=last, seconds=number_in(seconds))

        def write(path: Path, replace: bool) -> None:
            wait_for(app, f"Writing {path.name}…", export.write(path, replace), lambda _: app.tell(f"Saved {path}"))

        def chosen(path: Path) -> None:
            if os.path.lexists(path):
                ask(
                    app,
                    "Replace the file?",
                    f"{path.name} already exists.",
                    CANCEL,
                    Action("Replace", run=lambda: write(path, True)),
                )
            else:
                write(path, False)

        app.show(Browser(app, Path.cwd(), chosen, free_path(Path.cwd(), f"{title} {plan.solver}", suffix).name))

    app.show(
        Dialog(app, Form("Export", fields=[kind, panel, seconds], buttons=[Action("Export…", run=choose_file), CANCEL]))
    )
