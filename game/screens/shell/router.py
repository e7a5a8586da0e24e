"""The one place where screens are built. Each is imported when it is first asked for, to keep the launch short."""

from game.screens.core.requests import (
    ChooseEnds,
    ChooseReading,
    Edit,
    Finale,
    Follow,
    Learn,
    Play,
    Race,
    Request,
    TakeLesson,
    Watch,
    WriteSolver,
)
from game.screens.core.screen import Host, Screen


def build_screen(app: Host, request: Request) -> Screen:
    match request:
        case Play():
            from game.screens.play.screen import PlayScreen

            return PlayScreen(app, request)
        case Watch():
            from game.screens.watch.screen import WatchScreen

            return WatchScreen(app, request)
        case Follow():
            from game.screens.watch.program_screen import ProgramScreen

            return ProgramScreen(app, request)
        case Race():
            from game.screens.race.screen import RaceScreen

            return RaceScreen(app, request)
        case Edit():
            from game.screens.editor.screen import EditorScreen

            return EditorScreen(app, request)
        case ChooseEnds():
            from game.screens.choose_ends.screen import ChooseEndsScreen

            return ChooseEndsScreen(app, request)
        case ChooseReading():
            from game.screens.readings.screen import ReadingsScreen

            return ReadingsScreen(app, request)
        case Finale():
            from game.screens.finale.screen import FinaleScreen

            return FinaleScreen(app)
        case Learn():
            from game.screens.learn.course import CourseScreen

            return CourseScreen(app)
        case TakeLesson():
            from game.screens.learn.lesson import LessonScreen

            return LessonScreen(app, request)
        case WriteSolver():
            from game.screens.learn.own_solver import OwnSolverScreen

            return OwnSolverScreen(app, request)
