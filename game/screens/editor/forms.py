"""The editor's forms: details, size, and the generators."""

import random
from collections.abc import Callable

from game.edit.document import Document
from game.generate.puzzles import KINDS, PuzzleRecipe
from game.generate.recipe import ALGORITHMS, MOST, SMALLEST_SIDE, Recipe
from game.screens.core.screen import Host
from game.screens.dialogs.fields import number_in
from game.screens.dialogs.panels import Dialog, cancel_button
from game.text import N_, _, pgettext
from game.view.panels.dialogs import DialogForm, Field
from game.view.widgets import Action

LONGEST_SIDE = 100_000
SCENERY = {
    "snow": N_("snow"),
    "river": N_("river"),
    "castle": N_("castle"),
    "ruins": N_("ruins"),
    "loom": N_("loom"),
    "night": N_("night"),
    "garden": N_("garden"),
    "marsh": N_("marsh"),
    "cave": N_("cave"),
}


def ask_for_details(app: Host, document: Document) -> None:
    level = document.level
    labels = {"title": _("Title"), "author": _("Author"), "hint": _("Hint")}
    texts = {name: Field(label, level.settings.get(name, "")) for name, label in labels.items()}
    moves = Field.choosing(
        pgettext("4 or 8", "Moves"), str(level.moves), {"4": "4", "8": "8", "2": _("2: down and right")}
    )
    fog = Field(_("Fog (0 for none)"), str(level.fog), numbers=range(max(1000, level.fog + 1)))
    expected = {"": _("a route"), "no-route": _("no route")}
    route = Field.choosing(_("Meant to have"), "no-route" if level.expects_no_route else "", expected)

    corners = Field.choosing(
        _("Corners"), "cut" * level.cuts_corners, {"": _("not cut"), "cut": _("cut, with 8 moves")}
    )
    threads = {"": _("loose"), "tight": _("tight"), "solid": _("solid")}
    thread = Field.choosing(_("Thread"), level.thread, threads)
    looks = {"": _("plain")} | {name: _(label) for name, label in SCENERY.items()}
    look = level.settings.get("scenery", "").lower()
    scenery = Field.choosing(_("Scenery"), look if look in looks else "", looks)
    # An author's own remark, such as "; thread: red", stays until its field is changed.
    choices = {"corners": corners, "thread": thread, "scenery": scenery}
    before = {name: field.value for name, field in choices.items()}

    def apply() -> None:
        values: dict[str, object] = {name: field.value for name, field in texts.items()}
        values |= {"moves": None if moves.value == "4" else moves.value, "fog": number_in(fog) or None}
        values["expect"] = route.value or None
        values |= {name: field.value for name, field in choices.items() if field.value != before[name]}
        changed = document.level
        for name, value in values.items():
            changed = changed.with_setting(name, value)
        document.replace(changed)

    app.show(
        Dialog(
            app,
            DialogForm(
                _("Details"),
                fields=[*texts.values(), moves, fog, route, *choices.values()],
                buttons=[Action("apply", _("Apply"), run=apply), cancel_button()],
            ),
        )
    )


def ask_for_size(app: Host, document: Document) -> None:
    level = document.level
    sides = range(1, max(LONGEST_SIDE, level.rows, level.cols) + 1)
    rows, cols = Field(_("Rows"), str(level.rows), numbers=sides), Field(_("Columns"), str(level.cols), numbers=sides)

    def resize() -> None:
        document.resize(bottom=number_in(rows) - level.rows, right=number_in(cols) - level.cols)

    text = _("The bottom and the right side move. The border, the start and an exit are kept.")
    buttons = [Action("resize", _("Resize"), run=resize), cancel_button()]
    app.show(Dialog(app, DialogForm(_("Resize"), text, [rows, cols], buttons)))


ALGORITHM_LABELS = {
    "backtracker": N_("backtracker"),
    "prim": "Prim",
    "kruskal": "Kruskal",
    "wilson": "Wilson",
    "division": N_("division"),
    "rooms": N_("rooms"),
    "caves": N_("caves"),
}


def ask_for_recipe(app: Host, last: Recipe, then: Callable[[Recipe | PuzzleRecipe], object]) -> None:
    algorithm = Field.choosing(_("Algorithm"), last.algorithm, {name: _(ALGORITHM_LABELS[name]) for name in ALGORITHMS})
    sides = range(SMALLEST_SIDE, LONGEST_SIDE + 1)
    numbers = [
        Field(_("Rows"), str(last.rows), numbers=sides),
        Field(_("Columns"), str(last.cols), numbers=sides),
        _seed_field(),
        Field(_("Loops, %"), str(round(100 * last.loops)), numbers=range(0, 101, 5)),
        Field(_("Costly ground, %"), str(round(100 * last.weights)), numbers=range(0, 101, 5)),
        Field(_("Portals"), str(last.portals), numbers=range(MOST["portals"] + 1)),
        Field(_("Coins"), str(last.coins), numbers=range(MOST["coins"] + 1)),
        Field(pgettext("of doors", "Keys"), str(last.keys), numbers=range(MOST["keys"] + 1)),
    ]

    def generate() -> None:
        rows, cols, seed, loops, weights, portals, coins, keys = map(number_in, numbers)
        then(Recipe(algorithm.value, rows, cols, seed, loops / 100, weights / 100, portals, coins, keys, last.moves))

    app.show(
        Dialog(
            app,
            DialogForm(
                _("Generate"),
                fields=[algorithm, *numbers],
                buttons=[
                    Action("generate", _("Generate"), run=generate),
                    Action("puzzle", _("A puzzle…"), run=lambda: ask_for_puzzle(app, then)),
                    cancel_button(),
                ],
            ),
        )
    )


def ask_for_puzzle(app: Host, then: Callable[[PuzzleRecipe], object]) -> None:
    kind = Field.choosing(_("Rule"), next(iter(KINDS)), {name: _(each.title) for name, each in KINDS.items()})
    seed = _seed_field()
    search = Action("generate", _("Generate"), run=lambda: then(PuzzleRecipe(kind.value, number_in(seed))))
    app.show(Dialog(app, DialogForm(_("Generate a puzzle"), fields=[kind, seed], buttons=[search, cancel_button()])))


def _seed_field() -> Field:
    return Field(_("Seed"), str(random.randrange(1000)), numbers=range(10**9))
