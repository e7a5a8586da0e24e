"""The line under a run's board."""

from game.base.words import cost_text, plural
from game.runs.reasons import explain
from game.solvers.storage.marks import GAVE_UP, NO_ROUTE, SOLVED
from game.view.board.run_scene import RunScene


def caption(shown: RunScene) -> tuple[str, str]:
    """The text, and its tone."""
    run, plan = shown.run, shown.run.plan
    status = run.status
    if status == GAVE_UP and plan.mistake:
        return plan.mistake[:1].upper() + plan.mistake[1:], "bad"
    if status == GAVE_UP:
        states = f"its limit of {run.search.state_limit:,} states"
        return f"Gave up at {f'{run.step:,} steps' if run.step >= plan.max_steps else states}.", "bad"
    if status == NO_ROUTE:
        return f"No route: the {plan.container} is empty, after {plural(run.step, 'step')}.", "bad"
    noun = "path" if plan.goal == "paths" else "exit"
    if run.at_find and shown.moves is not None and shown.cost is not None:
        length = plural(shown.moves, "move") + (f", cost {cost_text(shown.cost)}" * (shown.cost != shown.moves))
        if plan.goal == "first":
            return f"Solved: a route of {length}, found in {plural(run.step, 'step')}.", "good"
        total = "" if run.total is None else f" of {len(run.finds):,}{'' if run.complete else ' or more'}"
        return f"{noun.capitalize()} {run.found:,}{total}: {length}, to {plan.rules.cell(run.search.current)}.", "good"
    if status == SOLVED and plan.goal != "first":
        return f"The {plan.container} is empty: {plural(run.found, noun)} in all.", "good"
    return explain(run.search), ""


def run_stats(shown: RunScene) -> list[tuple[str, str]]:
    run = shown.run
    is_path = run.plan.algorithm in ("dfs", "textbook", "tape", "paths")
    return [("step", f"{run.step:,}"), ("depth" if is_path else "waiting", f"{run.search.size:,}")]
