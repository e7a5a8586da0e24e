"""Printable exercises: a numbered grid, the rules, an empty trace table, and the answers on pages of their own."""

from collections.abc import Iterable, Iterator

from game.base.words import cost_text
from game.maze.directions import JUMP, NAMES
from game.maze.level import Level
from game.maze.tiles import BARE, MINOTAUR, SWITCH, TILES
from game.paper.drawing import Drawing
from game.paper.key import moves_rule, thread_rules
from game.paper.pages import MARGIN, Pages
from game.paper.solution import cells_crossed
from game.runs.plan import Plan
from game.runs.reasons import has_queue
from game.solvers.registry import SOLVERS
from game.text import _, listed, ngettext, qgettext
from game.worksheets.exercise import PaperExercise
from game.worksheets.trace_table import GAP, ROW, Extras, TraceTable

LINE = 4.6  # millimetres
SPARE_ROWS = 20  # the table's length is rounded up to this, so that it does not give the answer away


class Worksheets(Pages):
    def __init__(self, paper: str, extras: Extras | None = None, is_typed: bool = False) -> None:
        """Set `is_typed` if the students may type their traces, to be marked by `clew grade`."""
        super().__init__(paper, _("Clew worksheets"))
        self._extras, self._is_typed = extras or Extras(), is_typed

    def add_sheets(self, exercises: Iterable[PaperExercise], answers: bool) -> None:
        for number, each in enumerate(exercises, 1):
            if answers:
                heading = _("Answer key {number}: {title}", number=number, title=each.title)
            else:
                heading = _("Sheet {number}: {title}", number=number, title=each.title)
            self._begin(heading, each.student, has_blank=not answers)
            self._paragraph(_instructions(each.plan))
            self._paragraph(listed(_column_rules(each.plan, self._extras), " "))
            if self._is_typed and not answers:
                self._paragraph(_typing_rule(each))
            self._grid(each, answers)
            self._table(each, answers, heading)

    def _begin(self, heading: str, student: str, has_blank: bool = False) -> None:
        self.add_page()
        if student:  # the name gets its own line, so that a long name is not cut
            self.put(self.fitted(student, 15, self.epw), MARGIN, MARGIN + 1, 15)
            self.put(self.fitted(heading, 10, self.epw), MARGIN, MARGIN + 7.5, 10)
            self.set_y(MARGIN + 12)
            return
        aside = _("Name: {blank}", blank="_" * 26) if has_blank else ""
        self.put(aside, MARGIN + self.epw, MARGIN + 3.5, 10, anchor=1)
        self.put(self.fitted(heading, 15, self.epw - self.width_of(aside, 10) - 4), MARGIN, MARGIN + 3, 15)
        self.set_y(MARGIN + 10)

    def _paragraph(self, text: str) -> None:
        self.expect(text)
        for part in text.split("\n"):
            for line in self.wrapped(part, 9.5, self.epw):
                self.put(line, MARGIN, self.y + LINE / 2, 9.5)
                self.set_y(self.y + LINE)

    def _grid(self, each: PaperExercise, answers: bool) -> None:
        level = each.plan.rules.level
        side = min(10, (self.epw - 8) / level.cols, max(80, level.rows * 4.2) / level.rows)
        left, top = (self.w - side * level.cols) / 2, self.y + 8
        Drawing(level, as_cells=True).draw(self, (left, top), side, cells_crossed(each.answer) if answers else ())
        for row in range(level.rows):
            self.put(str(row), left - 3.5, top + (row + 0.5) * side, min(9, side * 1.6), anchor=0.5)
        for col in range(level.cols):
            self.put(str(col), left + (col + 0.5) * side, top - 3, min(9, side * 1.6), anchor=0.5)
        self.set_y(top + side * level.rows + 5)

    def _table(self, each: PaperExercise, answers: bool, heading: str) -> None:
        self._paragraph(_result(each) if answers else _("Route, or no route: {blank}", blank="_" * 80))
        self.set_y(self.y + 3)
        total = len(each.steps) if answers else (len(each.steps) // SPARE_ROWS + 1) * SPARE_ROWS
        table, done = TraceTable(self, each.plan.search(), self._extras), 0
        self.set_line_width(0.15)
        while done < total:
            rows = min(int((self.h - MARGIN - self.y) / ROW) - 1, -(-(total - done) // table.blocks))
            if rows < 1:
                if done > len(each.steps):  # a page is not added for spare rows alone
                    return
                self._begin(_("{heading}, continued", heading=heading), each.student)
                continue
            for block in range(table.blocks):
                x, numbers = MARGIN + block * (table.width + GAP), range(done, min(done + rows, total))
                if numbers:
                    table.draw_headings(x, self.y)
                for index, number in enumerate(numbers, 1):
                    table.draw_row(number + 1, each.steps[number] if answers else None, x, self.y + index * ROW)
                done = numbers.stop
            self.set_y(self.h)


def _column_rules(plan: Plan, extras: Extras) -> Iterator[str]:
    search = plan.search()
    if extras.di:
        yield _(
            "Under di, write the direction that a push takes: {key}. "
            "After a pop, write the last one that the new top took.",
            key=listed(f"{di}={_(NAMES[way])}" for di, way in enumerate(search.maze.order)),
        )
    if extras.stack and has_queue(search):
        yield _("Write the queue after each step, from the cell that leaves next. Dots may stand for its far end.")
    elif extras.stack:
        yield _("Write the stack after each step, with its top on the right. Dots may stand for its lower part.")


def _typing_rule(each: PaperExercise) -> str:
    row, col = each.steps[0].cell
    verb = qgettext(has_queue(each.plan.search()), "push")
    return _(
        'If you type your trace, make "# {title}" its first line. Then write one step to a line, such as "{step}".',
        title=each.title,
        step=f"{verb} {row} {col}",
    )


def _instructions(plan: Plan) -> str:
    level = plan.rules.level
    order = listed(_(NAMES[way]) for way in plan.rules.directions(plan.order) if way < JUMP)
    rules = _tile_rules(level)
    if level.moves != 4:
        rules.append(moves_rule(level))
    if level.has_pickups:
        rules.append(_("After a pick-up, every cell counts as new."))
    if SWITCH in level.kinds:
        rules.append(_("A mark counts only while the gates stand as they did when it was made."))
    if plan.rules.has_minotaur:
        rules.append(_("A mark counts only while the Minotaur stands where he did when it was made."))
    if plan.rules.is_tight:
        rules += thread_rules(level)
        rules.append(_("A mark counts only while the thread covers the same cells as when it was made."))
    task = qgettext(
        has_queue(plan.search()), "Trace {solver} from S to E, one push or pop to a line.", solver=plan.solver
    )
    basics = _("Try neighbours in this order: {order}. Grey cells are walls. A cell is (row, column).", order=order)
    return "\n".join(listed(sentences, " ") for sentences in ([task, _(SOLVERS[plan.solver].method)], [basics, *rules]))


def _tile_rules(level: Level) -> list[str]:
    """Returns each tile rule once: first the costs, then the effects on a move, and last the extra moves."""
    codes = sorted(level.kinds, key=lambda code: (code not in BARE, code == MINOTAUR, TILES[code].effect is None))
    return [_(rule) for rule in dict.fromkeys(TILES[code].rule for code in codes) if rule]


def _result(each: PaperExercise) -> str:
    answer, steps = each.answer, len(each.steps)
    if not answer.moves or not answer.cost:
        return ngettext("No route, after {count:,} step.", "No route, after {count:,} steps.", steps)
    route = ngettext(
        "The route, drawn above, has {count:,} move and costs {cost}.",
        "The route, drawn above, has {count:,} moves and costs {cost}.",
        answer.moves,
        cost=cost_text(answer.cost),
    )
    return listed([route, ngettext("{count:,} step.", "{count:,} steps.", steps)], " ")
