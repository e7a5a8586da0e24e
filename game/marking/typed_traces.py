"""Marking each student's typed trace against the maze on their own worksheet."""

from dataclasses import replace
from html.parser import HTMLParser

from game.base.errors import ClewError
from game.base.jobs import finish
from game.formats.reader import load_text
from game.judge.traces import StatementKind, TraceReader
from game.judge.verify import verify
from game.marking.matching import Claim, match_sheets
from game.marking.scores import Attempt, Mark, Result, mark_of
from game.marking.student import Student
from game.students.submission import Submission
from game.students.suffixes import suffix
from game.text import _
from game.worksheets.handout import Handout, Sheet


def mark_traces(students: list[Student], handout: Handout, encoding: str | None) -> tuple[list[Result], list[str]]:
    """A result for each sheet, and why some submissions belong to no sheet."""
    traces = [[_read(submission, encoding) for submission in student.submissions] for student in students]
    claims = [
        Claim(student.name, student.id, "\n".join(text for _submission, text in own))
        for student, own in zip(students, traces, strict=True)
    ]
    matches = match_sheets(handout.sheets, claims)
    places = {sheet: place for place, sheet in enumerate(matches) if isinstance(sheet, Sheet)}
    nothing = Submission("", fault=_("no trace was found for this sheet"))
    unmatched = [match for match in matches if isinstance(match, str)]
    doubt = _("one of the traces that are not marked may be theirs") if unmatched else ""
    results = []
    for sheet in handout.sheets:
        place = places.get(sheet)
        student = Student("", (nothing,), unread=doubt) if place is None else students[place]
        own = [(nothing, "")] if place is None else traces[place]
        own = [(submission, text) for submission, text in own if submission.fault or _is_a_trace(text)] or own
        attempts = [Attempt(submission, [_mark(submission, text, handout, sheet)]) for submission, text in own]
        number = student.id if student.service else next(iter(sheet.student.ids), student.id)
        results.append(Result(replace(student, name=sheet.label, id=number), attempts))
    return results, unmatched


def _is_a_trace(text: str) -> bool:
    """False for a note that came with the trace, such as "Here it is"."""
    statements = (statement for line in text.splitlines() for statement in TraceReader().read(line))
    return any(statement.kind != StatementKind.REMARK for statement in statements)


def _mark(submission: Submission, text: str, handout: Handout, sheet: Sheet) -> Mark:
    if submission.fault:
        return Mark(handout.path(sheet), "error", 0, submission.fault)
    return mark_of(handout.path(sheet), finish(verify(handout.plan(sheet), text)))


def _read(submission: Submission, encoding: str | None) -> tuple[Submission, str]:
    if submission.fault:
        return submission, ""
    path = submission.files[submission.main]
    try:
        text = load_text(path, encoding)
    except ClewError as fault:
        return replace(submission, fault=str(fault).replace(path, submission.main)), ""
    return submission, _typed_into(text) if suffix(submission.main) == ".html" else text


def _typed_into(page: str) -> str:
    parser = _TextBox()
    parser.feed(page)
    parser.close()
    return "\n".join(filter(None, (" ".join(line.split()) for line in "".join(parser.parts).splitlines())))


class _TextBox(HTMLParser):
    """The text of the page in which Moodle or Canvas saves what a student typed."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_hidden |= tag in ("title", "h1", "style", "script")
        self.parts.append("\n" if tag in ("p", "br", "div", "li", "tr", "pre") else " " if tag in ("td", "th") else "")

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden &= tag not in ("title", "h1", "style", "script")

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.parts.append(data)
