"""Opening a lesson."""

import os
from functools import partial

from game.course.lessons import LESSONS
from game.course.own_solver import OwnSolver
from game.course.skeletons import LANGUAGES
from game.screens.core.requests import TakeLesson, WriteSolver
from game.screens.core.screen import Host
from game.screens.dialogs.panels import ask, cancel_button
from game.text import _
from game.view.widgets import Action


def lesson_title(index: int) -> str:
    return _("{number}. {title}", number=index + 1, title=_(LESSONS[index].title))


def open_lesson(app: Host, index: int, replace: bool = False) -> None:
    """The last lesson writes files and runs a program, so it asks first."""
    if LESSONS[index].exercises:
        app.go(TakeLesson(index), replace=replace)
        return

    def begin(language: str) -> None:
        OwnSolver(app.home, language).create()
        app.go(WriteSolver(language), replace=replace)

    text = _(
        "Clew makes a folder with a solver for you to complete, and runs that solver each time that you save it. "
        "What you wrote there before is kept.\n"
        "Which language will you write in? Python needs only a text editor. C also needs a compiler such as gcc, "
        "and Java needs a Java Development Kit (JDK)."
    )
    languages = sorted(LANGUAGES, key=lambda language: not os.path.exists(OwnSolver(app.home, language).source))
    buttons = [Action(language, LANGUAGES[language].name, run=partial(begin, language)) for language in languages]
    ask(app, _(LESSONS[index].title), text, *buttons, cancel_button())
