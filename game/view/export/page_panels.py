"""The stack and the code on a run's page. They are HTML, so the browser wraps and scrolls them."""

from html import escape
from itertools import islice

from game.runs.listing import Listing
from game.runs.run import Run
from game.runs.steps import line_lit
from game.solvers.search import NEWEST, Search
from game.text import _, listed
from game.view.export.film import ORIGIN, edits
from game.view.export.svg import SvgPainter
from game.view.panels.container import EntryRow, badges, entry_name, legend_parts, rows, shows_sides
from game.view.panels.source import ShownFile, SourcePanel
from game.view.panels.source_rows import shown_line

MOST_ENTRIES = 1000  # that are listed at one step, from the one that is popped next


def legend(search: Search) -> str:
    """What the letters and signs on the top entry mean, if it has them."""
    meanings = legend_parts(search) if shows_sides(search) else []
    return listed(meaning.replace(" ", "\N{NO-BREAK SPACE}") for meaning in meanings)


class EntryList:
    """The entries at each step, as edits to those of the step before, like a layer of a film."""

    def __init__(self, svg: SvgPainter) -> None:
        self._svg = svg
        self._entries: list[object] = []
        self._edits: list[int] = []
        self._added: list[str] = []
        self._more: list[str] = []
        self._is_stack = True

    def add(self, search: Search) -> None:
        # The top row says more than its entry holds, so the row itself is compared.
        entries: list[object] = [*islice(rows(search, 0), 1), *islice(search.entries(1), MOST_ENTRIES - 1)]
        changes, at = list(edits(self._entries, entries)), 0
        self._edits.append(len(changes))
        for kept, removed, added in changes:
            self._edits += kept, removed, len(added)
            if added:
                self._added += (self._markup(search, row) for row in islice(rows(search, at + kept), len(added)))
            at += kept + len(added)
        more = search.size - len(entries)
        self._more.append(_("{more:,} more", more=more) if more else "" if entries else _("empty"))
        self._entries, self._is_stack = entries, search.pops_first == NEWEST

    def _markup(self, search: Search, row: EntryRow) -> str:
        parts = [f"<b>{escape(entry_name(search, row.state))}</b>"]
        for art, text in badges(self._svg.theme, search, row.state):
            self._svg.art(art, ORIGIN, 100)
            parts.append(f'<span><svg viewBox="-50 -50 100 100">{self._svg.take_drawn()}</svg>{escape(text)}</span>')
        return f"{''.join(parts)}<small>{escape(row.detail)}</small>"

    def data(self) -> dict[str, object]:
        return {"edits": self._edits, "added": self._added, "more": self._more, "isStack": self._is_stack}


class PseudocodeText:
    """A solver's pseudocode, and the lines that are lit at each step."""

    def __init__(self) -> None:
        self._lines = ""
        self._steps: list[dict[str, object]] = []

    def add(self, run: Run) -> None:
        code, kind = run.search.solver.pseudocode, line_lit(run.search)
        self._lines = self._lines or "".join(_line(2 * indent, escape(_(text))) for indent, text, _kind in code)
        lit = [number for number, line in enumerate(code, 1) if kind is not None and line[2] == kind]
        self._steps.append({"file": 0, "lit": lit})

    def data(self) -> dict[str, object]:
        return {"files": {0: {"name": "", "lines": self._lines}}, "steps": self._steps}


class SourceText(SourcePanel):
    """The files of a program that take steps, and its line and variables at each step."""

    def __init__(self, listing: Listing) -> None:
        super().__init__(listing)
        self._files: dict[int, dict[str, str]] = {}
        self._steps: list[dict[str, object]] = []

    def add(self, run: Run) -> None:
        moment, before = self._moments(run)
        file, is_fault = self._file(moment.file), moment is self.listing.stop
        if moment.file not in self._files:
            self._files[moment.file] = {"name": file.name, "lines": _coloured_lines(file)}
        where = _("stopped at line {line}", line=moment.line) if is_fault else _("line {line}", line=moment.line)
        self._steps.append(
            {
                "file": moment.file,
                "lit": [moment.line] if file.has(moment) else [],
                "near": next(iter(file.stepped), 1),  # the line to show when none is lit
                "where": where if file.has(moment) else "",
                "isFault": is_fault,
                "variables": [
                    (f"{name} = {value}", before is not None and (name, value) not in before.variables)
                    for name, value in moment.variables
                ],
            }
        )

    def data(self) -> dict[str, object]:
        return {"files": self._files, "steps": self._steps}


def _coloured_lines(file: ShownFile) -> str:
    lines = []
    for number, text in enumerate(map(shown_line, file.lines), 1):
        indent = end = len(text) - len(text.lstrip())
        markup = ""
        for offset, piece, role in file.syntax.pieces(number, 0, text):
            markup += text[end:offset] + (f'<span class="{role}">{escape(piece)}</span>' if role else escape(piece))
            end = offset + len(piece)
        lines.append(_line(indent, markup))
    return "".join(lines)


def _line(indent: int, markup: str) -> str:
    """The indent is a margin, so that a line which wraps keeps it."""
    return f'<li><code style="--indent:{indent}">{markup}</code></li>'
