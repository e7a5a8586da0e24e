"""A page for one student: their score, each level's verdict, and their first mistake to step through."""

from html import escape
from string import Template

from game.base.jobs import finish
from game.base.words import one_line
from game.formats.level_files import short_name
from game.marking.scores import Mark, Result
from game.runs.run import END
from game.text import N_, NP_, _, grouped, language, listed, ngettext
from game.view.export.page import Page
from game.view.export.web import asset, css_colours
from game.view.theme import Theme

MOST_STEPS = 100  # steps shown before the mistake; more steps make a page slower to build
VERDICTS = {
    "pass": NP_("verdict", "Right"),
    "wrong": NP_("verdict", "Wrong"),
    "error": N_("Error"),
    "limit": N_("Stopped at a limit"),
}


class FeedbackPages:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._template = Template(asset("page", "feedback.html"))

    def html(self, result: Result) -> str:
        assert result.score is not None
        submission, marks = result.best
        failed = [mark for mark in marks if mark.verdict != "pass"]
        passed = ngettext(
            "Passed {passed:,} of {count:,} level", "Passed {passed:,} of {count:,} levels", len(marks),
            passed=result.best.passed,
        )  # fmt: skip
        others = [*result.student.passed_over, *(each.main for each, _marks in result.attempts if each != submission)]
        texts = {
            "language": language(),
            # Canvas gives a page back under the name of the student's own file, such as solver.py.
            "if_text": _("This is a web page. To read it, rename this file to feedback.html and open it in a browser."),
            "student": result.student.name,
            "summary": " · ".join(filter(None, (passed, submission.main))),
            "score": _("{score}%", score=grouped(result.score, "g")),
            "levels": _("Levels"),
            "level": _("Level"),
            "verdict": _("Result"),
            "message": _("What went wrong") if failed else "",
            "note": _("These files do not count for the score: {names}.", names=listed(others)) if others else "",
        }
        return self._template.substitute(
            {name: _text(text) for name, text in texts.items()},
            colours=css_colours(self._theme),
            mistake=self._mistake(_first_mistake(failed), submission.main) if failed else "",
            rows="\n".join(map(_row, marks, ["", *(mark.message for mark in marks)])),
        )

    def _mistake(self, mark: Mark, file: str) -> str:
        heading = _text(_("Your first mistake"))
        if mark.replay is None:
            return f'<h2>{heading}</h2>\n<p id="mistake" dir="auto">{_text(_sentence(mark.message))}</p>'
        plan = mark.replay._replace(mistake=mark.message)
        if plan.tape is not None:  # its name is the command that ran it, with a temporary path
            plan = plan._replace(solver=file, chosen_order=plan.order)
        page = Page(plan, short_name(mark.level), self._theme, first=max(0, mark.steps - MOST_STEPS), opens_at=END)
        return f'<h2>{heading}</h2>\n<iframe title="{heading}" srcdoc="{escape(finish(page.html()))}"></iframe>'


def _first_mistake(failed: list[Mark]) -> Mark:
    """The first failed mark.

    A level that was passed only by luck quotes the mistake on another level and replays it, so that other level's mark
    supplies the words.
    """
    first, *others = failed
    quoted = (mark for mark in others if first.message != mark.message and first.message.endswith(mark.message))
    source = next((mark for mark in quoted if mark.steps == first.steps), first)
    return source._replace(replay=first.replay)


def _row(mark: Mark, above: str) -> str:
    message = _("The same as above") if above and mark.message == above else _sentence(mark.message)
    tone, sign = ("pass", "✓") if mark.verdict == "pass" else ("fail", "✗")
    return (
        f'<tr><th scope="row">{_text(short_name(mark.level))}</th>'
        f'<td class="{tone}">{sign} {_text(_(VERDICTS[mark.verdict]))}</td>'
        f'<td dir="auto">{_text(message)}</td></tr>'
    )


def _sentence(message: str) -> str:
    return message[:1].upper() + message[1:]


def _text(text: str) -> str:
    return escape(one_line(text))
