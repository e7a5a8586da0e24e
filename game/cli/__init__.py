"""The command line. Each command is a module with `EXAMPLES`, `configure(parser)` and `run(args)`."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game import __version__
from game.base import shell
from game.base.errors import BAD_INPUT, OK, ClewError
from game.base.words import tell

COMMANDS = {
    "play": "play a level, or choose one from a folder",
    "watch": "watch a solver, one push or pop at a time",
    "race": "run two to four solvers side by side",
    "edit": "draw a level",
    "solve": "print the route through a level",
    "trace": "print every push and pop of a run",
    "check": "report what is wrong with levels, and their par and difficulty",
    "generate": "make a level from a seed",
    "convert": "write any readable maze as a plain Clew level",
    "export": "draw a run as a GIF, PNG or SVG",
    "verify": "find the first wrong step of a trace",
    "grade": "run students' solvers on levels and write their marks",
    "worksheet": "make a PDF of exercises with an answer key",
}
EXAMPLES = """\
  clew                        choose a level in the window
  clew maze.txt               play a file
  clew watch dead-end         watch the stack solve a bundled level
  clew solve maze.txt         print its route
  clew solve --help           the options of one command
"""
PACKAGES = {
    "pygame": "pygame-ce",
    "webencodings": "webencodings",
    "fontpkg_inter": "fontpkg-inter",
    "fontpkg_jetbrains_mono": "fontpkg-jetbrains-mono",
    "PIL": "pillow",
    "fpdf": "fpdf2",
    "rich": "rich",
}
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    shell.set_up_streams()
    atexit.register(gc.freeze)  # Python would otherwise search every object for cycles on its way out
    try:
        with shell.StopSignals():
            code = _dispatch(shell.arguments() if argv is None else list(argv))
            sys.stdout.flush()
        return code
    except ClewError as error:
        return _complain(str(error), error.exit_code)
    except ModuleNotFoundError as error:
        package = PACKAGES.get((error.name or "").partition(".")[0])
        if package is None:
            raise
        return _complain(f"clew needs {package}: {sys.executable} -m pip install {package}")
    except shell.Stopped as stop:
        return stop.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        from game.base.errors import GAVE_UP

        return _complain("clew: gave up: out of memory", GAVE_UP)
    except OSError as error:
        is_closed = shell.is_closed_pipe(error)
        # Python flushes standard output again on its way out, and would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED if is_closed else _complain(f"clew: {error}")


def _complain(message: str, code: int = BAD_INPUT) -> int:
    tell(message)
    return code


class _Help(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=100, max_help_position=30)  # measuring the terminal slows every start


def _dispatch(words: list[str]) -> int:
    if words[:1] in (["-h"], ["--help"], ["help"]):
        print(_overview())
        return OK
    if words[:1] == ["--version"]:
        from game.solvers.registry import COMPILED

        print(f"clew {__version__} ({'compiled' if COMPILED else 'plain Python'} search loops)")
        return OK
    name = words.pop(0) if words and words[0] in COMMANDS else "play"
    command = import_module(f"game.cli.{name}")
    parser = argparse.ArgumentParser(
        prog=f"clew {name}",
        description=COMMANDS[name].capitalize()[0] + COMMANDS[name][1:] + ".",
        epilog=f"examples:\n{command.EXAMPLES}",
        formatter_class=_Help,
    )
    command.configure(parser)
    code: int = command.run(parser.parse_args(words))
    return code


def _overview() -> str:
    commands = "".join(f"  {name:<11} {summary}\n" for name, summary in COMMANDS.items())
    return (
        "usage: clew [COMMAND] [LEVEL] [options]\n\n"
        "A maze sandbox: play text levels, and watch a stack solve them.\n"
        "LEVEL is a file, the name of a bundled level, or - for standard input.\n\n"
        f"commands:\n{commands}\noptions:\n  --help      this text\n  --version   the version and build\n\n"
        f"examples:\n{EXAMPLES}\n"
        "exit codes: 0 success; 1 no route, or a check failed; 2 bad input or usage; 3 gave up at a limit"
    )
