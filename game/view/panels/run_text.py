"""The line under a run's board."""

from game.base.words import as_sentence, columns, cost_text
from game.runs.plan import Plan
from game.runs.reasons import explain
from game.runs.shown_run import ShownRun
from game.solvers.storage.marks import GAVE_UP, NO_ROUTE, SOLVED
from game.text import N_, _, grouped, ngettext
from game.view.painter import Painter

CAPTION_COLUMNS = 90  # characters that fit on a line in the smallest window
FINDS = {  # by goal: while the total is not known, once it is, and where there may be more
    "paths": (
        N_("Path {number:,}: {length}, to {cell}."),
        N_("Path {number:,} of {total:,}: {length}, to {cell}."),
        N_("Path {number:,} of {total:,} or more: {length}, to {cell}."),
    ),
    "exits": (
        N_("Exit {number:,}: {length}, to {cell}."),
        N_("Exit {number:,} of {total:,}: {length}, to {cell}."),
        N_("Exit {number:,} of {total:,} or more: {length}, to {cell}."),
    ),
}


def caption(shown: ShownRun, tells_total: bool = True) -> tuple[str, str]:
    """The text, and its tone. Without `tells_total`, it does not say how many routes are still to come."""
    run, plan, status = shown.run, shown.run.plan, shown.run.status
    container = _(run.search.container_name)
    if status == GAVE_UP and plan.mistake:
        return plan.mistake[:1].upper() + plan.mistake[1:], "bad"
    if status == GAVE_UP and run.step >= plan.max_steps:
        return _("Gave up at {steps:,} steps.", steps=run.step), "bad"
    if status == GAVE_UP:
        return _("Gave up at its limit of {states:,} states.", states=run.search.state_limit), "bad"
    if status == NO_ROUTE:
        return ngettext(
            "No route: the {container} is empty, after {count:,} step.",
            "No route: the {container} is empty, after {count:,} steps.",
            run.step,
            container=container,
        ), "bad"
    if run.at_find and shown.moves is not None and shown.cost is not None:
        return _find(shown, shown.moves, shown.cost, tells_total), "good"
    if status == SOLVED and plan.goal == "paths":
        return ngettext(
            "The {container} is empty: {count:,} path in all.",
            "The {container} is empty: {count:,} paths in all.",
            run.found,
            container=container,
        ), "good"
    if status == SOLVED and plan.goal == "exits":
        return ngettext(
            "The {container} is empty: {count:,} exit in all.",
            "The {container} is empty: {count:,} exits in all.",
            run.found,
            container=container,
        ), "good"
    return explain(run.search), ""


def caption_height(painter: Painter, plan: Plan) -> int:
    """A puzzle's reasons are longer, and get a third line. A long account of a mistake may get a fourth."""
    mistake = sum(1 + columns(line) // CAPTION_COLUMNS for line in plan.mistake.split("\n"))
    return painter.px(4 + 20 * max(2 if plan.rules.is_simple else 3, min(mistake, 4)))


def _find(shown: ShownRun, moves: int, cost: float, tells_total: bool) -> str:
    run = shown.run
    if cost == moves:
        length = ngettext("{count:,} move", "{count:,} moves", moves)
    else:
        length = ngettext("{count:,} move, cost {cost}", "{count:,} moves, cost {cost}", moves, cost=cost_text(cost))
    if run.plan.goal == "first":
        return ngettext(
            "Solved: a route of {length}, found in {count:,} step.",
            "Solved: a route of {length}, found in {count:,} steps.",
            run.step,
            length=length,
        )
    so_far, exactly, at_least = FINDS[run.plan.goal]
    sentence = so_far if run.total is None or not tells_total else exactly if run.complete else at_least
    cell = run.plan.rules.cell(run.search.current)
    return _(sentence, number=run.found, total=len(run.finds), length=length, cell=cell)


def run_stats(shown: ShownRun) -> list[tuple[str, str]]:
    search = shown.run.search
    return [(_("step"), grouped(search.steps)), (_("depth") if search.is_path else _("waiting"), grouped(search.size))]


def assumptions(plan: Plan) -> list[str]:
    """What Clew assumed when it followed a program.

    An export repeats this, since its reader has not seen the window.
    """
    return list(map(as_sentence, plan.listing.notes)) if plan.listing else []
