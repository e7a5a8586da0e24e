"""What is known of a program's maze before it runs: the readings of LEVEL, its input or its source."""

from dataclasses import dataclass

from game.formats.reader import read_bytes
from game.formats.source import LevelError, Options, Reading
from game.maze.level import Cell, Level
from game.maze.tiles import START
from game.text import _


@dataclass(frozen=True)
class ProgramMaze:
    level: Level  # which may lack a start or an exit
    note: str  # how it was read
    is_sure: bool  # whether its exit is more than a guess
    format: str = "program"

    @property
    def start(self) -> Cell | None:
        return next(self.level.find(START), None)


@dataclass(frozen=True)
class Clues:
    """What is known apart from the record."""

    mazes: list[ProgramMaze]
    is_given: bool  # whether they are LEVEL's, and not the source's
    source: str
    options: Options


def read_mazes(data: bytes, name: str, options: Options) -> list[ProgramMaze]:
    """All the readings, where a command without a program would ask which is meant."""
    try:
        reading = read_bytes(data, name, options)
    except LevelError as error:
        if not error.readings:
            raise
        return [_offered(reading) for reading in error.readings]
    return [ProgramMaze(reading.level, reading.note, True, reading.format)]


def _offered(reading: Reading) -> ProgramMaze:
    note = _("of the ways to read the maze, the run fits {flags}", flags=reading.flags) if reading.flags else ""
    return ProgramMaze(reading.level, note, "--exit" not in reading.flags, reading.format)
