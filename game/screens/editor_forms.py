"""The editor's forms: details, size, and the generators."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.edit.document import Document
from game.generate.recipe import ALGORITHMS, MOST, SMALLEST_SIDE, Recipe
from game.screens.dialogs import CANCEL, Dialog, number_in
from game.view.panels.dialogs import Field, Form
from game.view.widgets import Action

if TYPE_CHECKING:
    from game.screens.app import App

LONGEST_SIDE = 100_000


def ask_for_details(app: App, document: Document) -> None:
    level = document.level
    texts = [Field(name.capitalize(), level.settings.get(name, "")) for name in ("title", "author", "hint")]
    moves = Field("Moves", str(level.moves), ("4", "8"))
    fog = Field("Fog (0 for none)", str(level.fog), numbers=range(max(1000, level.fog + 1)))
    route = Field("Meant to have", "no route" if level.expects_no_route else "a route", ("a route", "no route"))

    def apply() -> None:
        values: dict[str, object] = {field.label.lower(): field.value for field in texts}
        values |= {"moves": 8 if moves.value == "8" else None, "fog": number_in(fog) or None}
        values["expect"] = "no-route" if route.value == "no route" else None
        changed = document.level
        for name, value in values.items():
            changed = changed.with_setting(name, value)
        document.replace(changed)

    app.show(
        Dialog(app, Form("Details", fields=[*texts, moves, fog, route], buttons=[Action("Apply", run=apply), CANCEL]))
    )


def ask_for_size(app: App, document: Document) -> None:
    fields = [
        Field(edge, "0", numbers=range(-LONGEST_SIDE, LONGEST_SIDE + 1)) for edge in ("Top", "Left", "Bottom", "Right")
    ]
    text = f"The level is {document.level.rows}×{document.level.cols}. Add cells at an edge, or take some away."
    resize = Action("Resize", run=lambda: document.resize(*map(number_in, fields)))
    app.show(Dialog(app, Form("Resize", text, fields, [resize, CANCEL])))


def ask_for_recipe(app: App, last: Recipe, then: Callable[[Recipe], object]) -> None:
    algorithm = Field("Algorithm", last.algorithm, list(ALGORITHMS))
    sides = range(SMALLEST_SIDE, LONGEST_SIDE + 1)
    numbers = [
        Field("Rows", str(last.rows), numbers=sides),
        Field("Columns", str(last.cols), numbers=sides),
        Field("Seed", str(random.randrange(1000)), numbers=range(10**9)),
        Field("Loops, %", str(round(100 * last.loops)), numbers=range(0, 101, 5)),
        Field("Costly ground, %", str(round(100 * last.weights)), numbers=range(0, 101, 5)),
        *(
            Field(name.capitalize(), str(getattr(last, name)), numbers=range(MOST[name] + 1))
            for name in ("portals", "coins", "keys")
        ),
    ]

    def generate() -> None:
        rows, cols, seed, loops, weights, portals, coins, keys = map(number_in, numbers)
        then(Recipe(algorithm.value, rows, cols, seed, loops / 100, weights / 100, portals, coins, keys, last.moves))

    app.show(
        Dialog(app, Form("Generate", fields=[algorithm, *numbers], buttons=[Action("Generate", run=generate), CANCEL]))
    )
