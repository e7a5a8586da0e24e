"""Chooses and runs a command, and turns any error into a message and an exit code."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game import __version__
from game.base import shell
from game.base.errors import BAD_INPUT, GAVE_UP, OK, ClewError
from game.base.startup import QuickImports, skip_collection_at_exit
from game.base.words import as_sentence, tell
from game.cli.parser import Parser
from game.text import N_, _, listed, set_language
from game.text.languages import LANGUAGES, VARIABLE, preferred_language, spoken

COMMANDS = {
    "play": N_("play a level, or choose one from a folder"),
    "watch": N_("watch a solver, one push or pop at a time"),
    "race": N_("run two to four solvers side by side"),
    "edit": N_("draw a level"),
    "solve": N_("print the route through a level"),
    "trace": N_("print every push and pop of a run"),
    "check": N_("report what is wrong with levels, and their par and difficulty"),
    "generate": N_("make a level from a seed"),
    "convert": N_("write any readable maze as a plain Clew level"),
    "zip": N_("put a pack in one .zip, to share it"),
    "export": N_("draw a run as a GIF, PNG, SVG or web page, or mazes as a PDF"),
    "starter": N_("make a folder with a solver to complete"),
    "verify": N_("find the first wrong step of a trace"),
    "grade": N_("run students' solvers on levels and write their marks"),
    "worksheet": N_("make a PDF of exercises with an answer key"),
}
OVERVIEW = N_("""\
usage: clew [COMMAND] [LEVEL] [options]

A maze sandbox: play text levels, and watch a stack solve them.
LEVEL is a file, the name of a bundled level, or - for standard input.

commands:
{commands}

options:
  --help      this text
  --version   the version and build
  --lang      the language: {languages}

examples:
  clew                        choose a level in the window
  clew maze.txt               play a file
  clew watch dead-end         watch the stack solve a bundled level
  clew solve maze.txt         print its route
  clew solve --help           the options of one command

exit codes: 0 success; 1 no route, or a check failed; 2 bad input or usage; 3 gave up at a limit""")
PACKAGES = {
    "pygame": "pygame-ce",
    "webencodings": "webencodings",
    "fontpkg_inter": "fontpkg-inter",
    "fontpkg_jetbrains_mono": "fontpkg-jetbrains-mono",
    "PIL": "pillow",
    "fpdf": "fpdf2",
    "rich": "rich",
    "filelock": "filelock",
    "uharfbuzz": "uharfbuzz",
    "pygments": "pygments",
    "tree_sitter": "tree-sitter",
    "tree_sitter_c": "tree-sitter-c",
    "tree_sitter_cpp": "tree-sitter-cpp",
    "tree_sitter_java": "tree-sitter-java",
}
INTERRUPTED = 130
PIPE_CLOSED = 141


def run(argv: Sequence[str] | None) -> int:
    shell.set_up_streams()
    skip_collection_at_exit()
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
        return _complain(
            _("clew needs {package}: {python} -m pip install {package}", package=package, python=sys.executable)
        )
    except shell.Stopped as stop:
        return stop.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        return _complain(_("clew: gave up: out of memory"), GAVE_UP)
    except OSError as error:
        is_closed = shell.is_closed_pipe(error)
        # Python flushes standard output again on its way out, and would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED if is_closed else _complain(f"clew: {error}")


def _dispatch(words: list[str]) -> int:
    words = _without_language(words)
    if words[:1] in (["-h"], ["--help"], ["help"]):
        print(_overview())
        return OK
    if words[:1] == ["--version"]:
        from game.solvers.registry import COMPILED

        if COMPILED:
            print(_("clew {version} (compiled search loops)", version=__version__))
        else:
            print(_("clew {version} (plain Python search loops)", version=__version__))
        return OK
    name = words.pop(0) if words and words[0] in COMMANDS else "play"
    return _run_command(name, words)


def _run_command(name: str, words: list[str]) -> int:
    """The command `solve` is the module game/cli/solve.py, and so on. Only the one that is run gets imported."""
    with QuickImports():
        command = import_module(f"game.cli.{name}")
    parser = Parser(name, as_sentence(_(COMMANDS[name])), _(command.EXAMPLES))
    command.configure(parser)
    parser.add_argument("--lang", choices=LANGUAGES, help=_("the language (default: the system's)"))
    args = parser.parse(words)
    if args.lang:  # `_without_language` misses an abbreviated flag, such as --lan
        _use_language(args.lang)
    code: int = command.run(args)
    return code


def _complain(message: str, code: int = BAD_INPUT) -> int:
    tell(message)
    return code


def _without_language(words: list[str]) -> list[str]:
    """Applies --lang and removes it from the words. This comes first, so that help and errors are translated."""
    rest: list[str] = []
    given, remaining = os.environ.get(VARIABLE) or None, iter(words)
    for word in remaining:
        flag, equals, value = word.partition("=")
        if flag == "--lang":
            given = value if equals else next(remaining, "")
        else:
            rest += [word, *remaining] if word == "--" else [word]
    _use_language(given)
    return rest


def _use_language(tag: str | None) -> None:
    if tag is not None:
        if not spoken(tag):
            raise ClewError(_("clew: --lang and CLEW_LANG take {codes}, not {tag!r}", codes=listed(LANGUAGES), tag=tag))
        os.environ[VARIABLE] = tag  # so it also outranks the window's settings
    set_language(preferred_language())


def _overview() -> str:
    commands = "\n".join(f"  {name:<11} {_(line)}" for name, line in COMMANDS.items())
    return _(OVERVIEW, commands=commands, languages=listed(LANGUAGES))
