"""The words for a step, and why another step would be wrong."""

from collections.abc import Iterator

from game.base.words import cost_text
from game.maze.directions import NAMES, WAIT, WHERE
from game.maze.effects import SWITCHED
from game.maze.level import Cell
from game.maze.refusals import A_WALL, THE_EDGE, TIGHT_CORNER, Refusal
from game.maze.rules import Rules
from game.maze.states import BLOCKED, plain_cost
from game.maze.tiles import EXIT, ICE, TILES, tile_name
from game.runs.steps import ExplainedStep, Reason, Side, Why, last_step, why_next
from game.solvers.search import Search
from game.solvers.storage.marks import FREED, MARKED, ON_STACK, SOLVED
from game.text import N_, NQ_, _, listed, ngettext, qgettext

MOST_SIDES = 4  # a longer list of reasons is shortened to a count
WALLS = (A_WALL, THE_EDGE, TIGHT_CORNER)
REASONS = {
    Reason.BEGINS: N_("every search begins with the start"),
    Reason.FIRST_UNMARKED: N_("{direction} comes first, and is unmarked"),
    Reason.FIRST_FREE: N_("{direction} comes first, and is free"),
    Reason.UNMARKED: N_("{direction} from {source}, and not yet marked"),
    Reason.CHEAPER: N_("{direction} from {source} is the cheapest way to it so far, at {cost}"),
    Reason.CHOSEN: N_("{direction} from {source}"),
    Reason.BACK: N_("back to {source}"),
    Reason.EMPTIED: N_("the stack is empty"),
    Reason.NEWEST: N_("it was pushed last"),
    Reason.OLDEST: N_("it has waited longest"),
    Reason.LOWEST_COST: N_("its cost so far, {cost}, is the lowest"),
    Reason.LOWEST_TOTAL: N_("its cost so far plus its estimate, {cost} + {estimate}, is the lowest"),
}
AFTER_SIDES = {
    Reason.FIRST_UNMARKED: N_("{passed}, but {direction} is unmarked"),
    Reason.FIRST_FREE: N_("{passed}, but {direction} is free"),
    Reason.DEAD_END: "{passed}",
}


def has_queue(search: Search) -> bool:
    """Other languages have one word for a push onto a stack, and another for a push into a queue."""
    return "queue" in search.container_name


def explain(search: Search) -> str:
    """One sentence on the last step."""
    if search.steps == 0:
        return qgettext(has_queue(search), "Nothing has been pushed yet.")
    step = last_step(search)
    reason = _in_words(search, step.why)
    for outcome in filter(None, [_outcome(search, step), *_puzzle_outcomes(search, step)]):
        reason = _("{reason}; {outcome}", reason=reason, outcome=outcome)
    sentence = NQ_("push {cell}: {reason}.") if step.is_push else NQ_("pop {cell}: {reason}.")
    return qgettext(has_queue(search), sentence, cell=search.rules.cell(step.state), reason=reason)


def _in_words(search: Search, why: Why) -> str:
    if why.reason == Reason.LOWEST_COST and not search.solver.follows_order:
        return _("the program chose it, and its cost so far is {cost}", cost=cost_text(plain_cost(why.cost)))
    return _(
        AFTER_SIDES[why.reason] if why.passed else REASONS[why.reason],
        direction=_(NAMES[why.direction]),
        source=search.rules.cell(why.source),
        passed=_sides_in_words(search, why.passed),
        cost=cost_text(plain_cost(why.cost)),
        estimate=cost_text(plain_cost(why.estimate)),
    )


def _outcome(search: Search, step: ExplainedStep) -> str:
    """Words for anything else that the step caused."""
    rules, tile = search.rules, search.rules.tile(step.state)
    if step.why.reason == Reason.BEGINS:
        return ""
    if step.why.reason == Reason.DEAD_END and (rules.is_tight or search.maze.shade(step.state) == FREED):
        if rules.is_tight and search.size and rules.cell(search.current) == rules.cell(step.state):
            return ""  # a wait is taken back, and the thread stays
        return _("it is free again")
    if step.is_push and TILES[tile].effect and rules.held(step.state) != rules.held(step.why.source):
        return _(TILES[tile].change, tile=tile_name(tile))
    if step.is_push and tile == EXIT and not rules.is_exit(step.state):
        return _("this exit waits for all the coins")
    return _("it is an exit") if search.status == SOLVED else ""


def _puzzle_outcomes(search: Search, step: ExplainedStep) -> Iterator[str]:
    """What the ice, the gates and the Minotaur did. A pop from a path undoes those changes."""
    rules, state = search.rules, step.state
    if rules.is_simple or step.why.reason == Reason.BEGINS:
        return
    if step.is_push:
        if (length := len(rules.spots_entered(step.why.source, step.why.direction))) > 1:
            yield ngettext("it slides {count:,} cell", "it slides {count:,} cells", length)
        if rules.is_solid and _is_stopped_by_thread(rules, state, step.why.direction):
            yield _("the thread stops the slide")
        if rules.has_minotaur and not rules.is_exit(state):
            has_moved = rules.minotaur(state) != rules.minotaur(step.why.source)
            words = N_("the Minotaur goes to {cell}") if has_moved else N_("the Minotaur is stuck at {cell}")
            yield _(words, cell=rules.minotaur(state))
    elif search.is_path and search.size:
        if (rules.held(state) ^ rules.held(search.current)) & SWITCHED:
            yield _("the gates swap back")
        if rules.minotaur(state) != rules.minotaur(search.current):
            yield _("the Minotaur goes back to {cell}", cell=rules.minotaur(search.current))


def _is_stopped_by_thread(rules: Rules, state: int, direction: int) -> bool:
    """Whether the move ended on ice where, but for the thread, it would have gone on."""
    is_sliding = direction != WAIT and rules.tile(state) == ICE
    return is_sliding and rules.next_spot(rules.spot_of(state), rules.held(state), direction) != BLOCKED


def _sides_in_words(search: Search, passed: tuple[Side, ...]) -> str:
    """In a long list, walls and marks are only counted. Every other rule is still named."""
    if len(passed) <= MOST_SIDES:
        return listed(_side_in_words(search, side) for side in passed)
    parts = [_counted(passed)]
    for refusal in dict.fromkeys(side.refusal for side in passed if side.refusal and side.refusal not in WALLS):
        alike = [_side_in_words(search, side) for side in passed if side.refusal is refusal]
        many = ngettext("{count} way blocked ({rule})", "{count} ways blocked ({rule})", len(alike), rule=refusal.name)
        parts += alike if len(alike) <= MOST_SIDES else [many]
    return listed(filter(None, parts))


def _counted(passed: tuple[Side, ...]) -> str:
    walls, marks = sum(side.refusal in WALLS for side in passed), sum(not side.refusal for side in passed)
    blocked = ngettext("{count} way blocked", "{count} ways blocked", walls) if walls else ""
    seen = ngettext("{count} way seen", "{count} ways seen", marks) if marks else ""
    return _("{blocked} and {seen}", blocked=blocked, seen=seen) if blocked and seen else blocked or seen


def _side_in_words(search: Search, side: Side) -> str:
    if side.refusal:
        return side.refusal.side(_(WHERE[side.direction]), _(NAMES[side.direction]))
    cell = search.rules.cell(side.state)
    if side.shade == ON_STACK and search.frees:
        return _("{cell} on the stack", cell=cell)
    return _("{cell} seen", cell=cell) if side.shade >= MARKED else _("{cell} tried", cell=cell)


def correct(search: Search, push: bool, cell: Cell | None) -> str | None:
    """Why this is not the next step of a running search; None if it is. A pop need not name its cell."""
    rules, is_queue = search.rules, has_queue(search)
    will_push, state = search.upcoming()
    expected = rules.cell(state)
    if push == will_push and cell in (None, expected):
        return None
    if search.steps == 0:
        return qgettext(is_queue, "the first step pushes the start, {cell}", cell=expected)
    if not push and not will_push:
        if search.is_path:
            return _("{cell} is on top", cell=expected)
        return _("{cell} is next: {reason}", cell=expected, reason=_in_words(search, why_next(search, state)))
    if push and cell is not None and (objection := _objection(search, cell)):
        return objection
    if not search.solver.follows_order:
        if will_push:
            return _("the run goes on to {cell}", cell=expected)
        return qgettext(is_queue, "the run pops {cell}", cell=expected)
    if not will_push:
        return qgettext(is_queue, "{cell} must be popped before its neighbours are pushed", cell=expected)
    if search.maze.shade(state) < MARKED:
        too_late = N_("{direction} comes first in this order, and {cell} is unmarked")
        too_soon = NQ_("it is too soon to pop: {direction} is still to try, and {cell} is unmarked")
    else:
        too_late = N_("{direction} comes first in this order, and {cell} is cheaper this way")
        too_soon = NQ_("it is too soon to pop: {direction} is still to try, and {cell} is cheaper this way")
    direction = _(NAMES[rules.direction_to(search.current, state)])
    return qgettext(is_queue, too_late if push else too_soon, direction=direction, cell=expected)


def _objection(search: Search, cell: Cell) -> str | None:
    """Why this push is wrong, if there is a reason other than the order of directions."""
    source = search.rules.cell(search.current)
    move = search.rules.attempt_toward(search.current, cell)
    if isinstance(move, Refusal):
        return move.mistake(source, cell)
    shade, di = search.maze.shade(move.state), search.maze.order.index(move.direction)
    if shade == ON_STACK:
        return _("{cell} is already on the stack", cell=cell)
    if not search.solver.follows_order:
        return None
    if shade >= MARKED and not search.would_push(move.state, di):
        return _("{cell} is already marked", cell=cell)
    if search.is_path and di <= search.di:
        tried = N_("{direction} has been tried from {source}, and the search resumes after it")
        return _(tried, direction=_(NAMES[move.direction]), source=source)
    return None
