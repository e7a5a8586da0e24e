"""A search's marks as the `visited` array of the lessons, and its `di` in words."""

from game.maze.directions import NAMES
from game.maze.level import Cell
from game.maze.states import BLOCKED
from game.maze.tiles import SWITCH, WALL
from game.runs.reasons import has_queue
from game.solvers.search import Search
from game.solvers.storage.marks import MARKED, ON_STACK, RUNNING, UNSEEN
from game.text import _, listed, qgettext


def has_array(search: Search) -> bool:
    """False with a Minotaur or a tight thread. `textbook` is an exception: its array shows the tight thread."""
    return not search.rules.has_minotaur and (blocks(search) or not search.rules.is_tight)


def blocks(search: Search) -> bool:
    """Whether it keeps walls and marks in one array, as the textbook does."""
    return search.frees and search.solver.follows_order


def visited_value(search: Search, cell: Cell) -> int | None:
    """The cell's value in the array for what is held now. None for a wall, if the array has no walls."""
    rules = search.rules
    if rules.level.tile(cell) == WALL:
        return 1 if blocks(search) else None
    if rules.is_tight:
        return -1 if search.size and rules.is_laid(search.current, rules.spot(cell)) else 0
    state = rules.known_state(rules.spot(cell), rules.held(search.current))
    return 0 if state == BLOCKED else _value(search, state)


def _value(search: Search, state: int) -> int:
    shade = search.maze.shade(state)
    if blocks(search):
        return -1 if shade == ON_STACK else 0
    return int(shade >= MARKED if search.solver.follows_order else shade != UNSEEN)


def last_assignment(search: Search) -> str:
    """What the last step did to the array."""
    if not search.steps:
        return ""
    rules, state = search.rules, search.last
    entry, value = "visited[{}][{}]".format(*rules.cell(state)), _value(search, state)
    if value and not search.last_was_push:
        return _("{entry} stays {value}", entry=entry, value=value)
    if rules.held(state) != rules.held(search.current) and not rules.is_tight:
        return _("{entry} = {value}, in another array", entry=entry, value=value)
    return f"{entry} = {value}"


def array_in_words(search: Search) -> str:
    if not has_array(search):
        return _(
            "Here the Minotaur or the tight thread is part of each state, so no array of cells can hold the marks."
        )
    if blocks(search):
        text = _("0 is free, 1 is a wall, and -1 is on the stack. A pop puts -1 back to 0.")
    elif search.solver.follows_order:
        text = qgettext(has_queue(search), "1 is marked, and 0 is not. A push sets the mark.")
    else:
        text = qgettext(
            has_queue(search), "Clew cannot see this program's own array. Here, 1 is a cell that it has pushed."
        )
    level = search.rules.level
    if (level.has_pickups or SWITCH in level.kinds) and not search.rules.is_tight:
        return text + "\n" + _("A key, a coin or a switch leads to another array.")
    return text


def di_in_words(search: Search) -> str:
    if not search.solver.follows_order:
        return qgettext(has_queue(search), "There is no di to show: Clew sees only this program's pushes and pops.")
    if not search.is_path:
        return qgettext(
            has_queue(search),
            "This solver keeps no di: it pushes a cell's neighbours one after another, and never returns to it.",
        )
    names = [_(NAMES[direction]) for direction in search.maze.order]
    key = listed(f"{di}={name}" for di, name in enumerate(names))
    meaning = _("di is the last direction that a cell took: {key}.", key=key)
    if not search.size or search.status != RUNNING:
        return meaning
    cell, di = search.rules.cell(search.current), search.di
    if di < 0:
        now = _("{cell} has di = -1: it has taken none yet, and tries {next} first.", cell=cell, next=names[0])
    elif di + 1 < len(names):
        now = _(
            "{cell} has di = {di}: it took {last}, and tries {next} next.",
            cell=cell,
            di=di,
            last=names[di],
            next=names[di + 1],
        )
    else:
        now = _("{cell} has di = {di}: it took {last}, and has none left.", cell=cell, di=di, last=names[di])
    return f"{meaning}\n{now}"
