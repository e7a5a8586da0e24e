"""Printable exercises: a numbered grid, the rules, an empty trace table, and the answers on pages of their own."""

from collections.abc import Iterable
from typing import NamedTuple

from game.base.errors import ClewError
from game.base.words import cost_text
from game.maze.directions import JUMP, NAMES
from game.maze.level import Cell, Level
from game.maze.tiles import BARE, MINOTAUR, SWITCH, TILES
from game.paper.drawing import Drawing
from game.paper.key import diagonal_rule, tight_thread_rule
from game.paper.pages import MARGIN, Pages
from game.paper.solution import cells_crossed
from game.runs.answer import Answer
from game.runs.plan import Plan
from game.runs.reasons import has_queue
from game.solvers.registry import SOLVERS
from game.solvers.storage.marks import RUNNING
from game.text import _, ngettext, pgettext

MOST_STEPS = 600
LONGEST_SIDE = 45
LINE, ROW, COLUMNS = 4.6, 6.4, 4  # millimetres, but for the last
SPARE_ROWS = 20  # the table's length is rounded up to this, so that it does not give the answer away


class Exercise(NamedTuple):
    title: str
    plan: Plan
    steps: list[tuple[bool, Cell]]
    answer: Answer


def exercise(title: str, plan: Plan) -> Exercise:
    level, search = plan.rules.level, plan.search()
    if max(level.rows, level.cols) > LONGEST_SIDE:
        raise ClewError(
            _(
                "{title}: {rows}x{cols} is too large to print; the most is {most} a side",
                title=title,
                rows=level.rows,
                cols=level.cols,
                most=LONGEST_SIDE,
            )
        )
    steps = [(push, plan.rules.cell(state)) for push, state in search.each_step(MOST_STEPS)]
    if search.status == RUNNING:
        raise ClewError(
            _(
                "{title}: {solver} takes more than {most} steps, too many to trace on paper",
                title=title,
                solver=plan.solver,
                most=MOST_STEPS,
            )
        )
    return Exercise(title, plan, steps, Answer(search))


class Worksheets(Pages):
    def __init__(self, paper: str) -> None:
        super().__init__(paper, _("Clew worksheets"))

    def add_sheets(self, exercises: Iterable[Exercise], answers: bool) -> None:
        for number, each in enumerate(exercises, 1):
            if answers:
                heading = _("Answer key {number}: {title}", number=number, title=each.title)
            else:
                heading = _("Sheet {number}: {title}", number=number, title=each.title)
            self._begin(heading, "" if answers else _("Name: {blank}", blank="_" * 26))
            self._paragraph(_instructions(each.plan))
            self._grid(each, answers)
            self._table(each, answers, heading)

    def _begin(self, heading: str, aside: str = "") -> None:
        self.add_page()
        self.put(aside, MARGIN + self.epw, MARGIN + 3.5, 10, anchor=1)
        self.put(self.fitted(heading, 15, self.epw - self.width_of(aside, 10) - 4), MARGIN, MARGIN + 3, 15)
        self.set_y(MARGIN + 10)

    def _paragraph(self, text: str) -> None:
        self.expect(text)
        for part in text.split("\n"):
            for line in self.wrapped(part, 9.5, self.epw):
                self.put(line, MARGIN, self.y + LINE / 2, 9.5)
                self.set_y(self.y + LINE)

    def _grid(self, each: Exercise, answers: bool) -> None:
        level = each.plan.rules.level
        side = min(10, (self.epw - 8) / level.cols, max(80, level.rows * 4.2) / level.rows)
        left, top = (self.w - side * level.cols) / 2, self.y + 8
        Drawing(level, as_cells=True).draw(self, (left, top), side, cells_crossed(each.answer) if answers else ())
        for row in range(level.rows):
            self.put(str(row), left - 3.5, top + (row + 0.5) * side, min(9, side * 1.6), anchor=0.5)
        for col in range(level.cols):
            self.put(str(col), left + (col + 0.5) * side, top - 3, min(9, side * 1.6), anchor=0.5)
        self.set_y(top + side * level.rows + 5)

    def _table(self, each: Exercise, answers: bool, heading: str) -> None:
        self._paragraph(_result(each) if answers else _("Route, or no route: {blank}", blank="_" * 80))
        self.set_y(self.y + 3)
        total = len(each.steps) if answers else (len(each.steps) // SPARE_ROWS + 1) * SPARE_ROWS
        width, done = (self.epw + 3) / COLUMNS, 0
        if has_queue(each.plan.search()):
            both, names = pgettext("queue", "push/pop"), (pgettext("queue", "push"), pgettext("queue", "pop"))
        else:
            both, names = _("push/pop"), (_("push"), _("pop"))
        self.set_line_width(0.15)
        while done < total:
            rows = min(int((self.h - MARGIN - self.y) / ROW) - 1, -(-(total - done) // COLUMNS))
            if rows < 1:
                self._begin(_("{heading}, continued", heading=heading))
                continue
            for column in range(COLUMNS):
                numbers = range(done, min(done + rows, total))
                lines = [(_("step"), both, _("row, col"))] * bool(numbers)
                for number in numbers:
                    push, cell = each.steps[number] if answers else (None, None)
                    lines.append((str(number + 1), *((names[not push], str(cell)[1:-1]) if cell else ("", ""))))
                for index, line in enumerate(lines):
                    self._table_row(line, MARGIN + column * width, self.y + index * ROW, width - 3, 9 if index else 7.5)
                done = numbers.stop
            self.set_y(self.h)

    def _table_row(self, words: tuple[str, ...], x: float, y: float, width: float, size: float) -> None:
        for word, share in zip(words, (0.22, 0.39, 0.39), strict=True):
            self.rect(x, y, width * share, ROW)
            if word:
                self.put(word, x + width * share / 2, y + ROW / 2, size, anchor=0.5)
            x += width * share


def _instructions(plan: Plan) -> str:
    level = plan.rules.level
    order = ", ".join(_(NAMES[way]) for way in plan.rules.directions(plan.order) if way < JUMP)
    rules = _tile_rules(level)
    if level.moves == 8:
        rules.append(diagonal_rule(level))
    if level.has_pickups:
        rules.append(_("After a pick-up, every cell counts as new."))
    if SWITCH in level.kinds:
        rules.append(_("A mark counts only while the gates stand as they did when it was made."))
    if plan.rules.has_minotaur:
        rules.append(_("A mark counts only while the Minotaur stands where he did when it was made."))
    if plan.rules.is_tight:
        rules.append(tight_thread_rule())
        rules.append(_("A mark counts only while the thread covers the same cells as when it was made."))
    task = _("Trace {solver} from S to E, one push or pop to a line.", solver=plan.solver)
    basics = _("Try neighbours in this order: {order}. Grey cells are walls. A cell is (row, column).", order=order)
    return "\n".join(" ".join(sentences) for sentences in ([task, _(SOLVERS[plan.solver].method)], [basics, *rules]))


def _tile_rules(level: Level) -> list[str]:
    """Each once: first what the ground costs, then what tiles do to a move, and last the moves that they add."""
    codes = sorted(level.kinds, key=lambda code: (code not in BARE, code == MINOTAUR, TILES[code].effect is None))
    return [_(rule) for rule in dict.fromkeys(TILES[code].rule for code in codes) if rule]


def _result(each: Exercise) -> str:
    answer, steps = each.answer, len(each.steps)
    if not answer.moves or not answer.cost:
        return ngettext("No route, after {count:,} step.", "No route, after {count:,} steps.", steps)
    route = ngettext(
        "The route, drawn above, has {count:,} move and costs {cost}.",
        "The route, drawn above, has {count:,} moves and costs {cost}.",
        answer.moves,
        cost=cost_text(answer.cost),
    )
    return " ".join([route, ngettext("{count:,} step.", "{count:,} steps.", steps)])
