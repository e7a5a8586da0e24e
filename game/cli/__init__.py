"""The command line. Each command is a module with `EXAMPLES`, `configure(parser)` and `run(args)`."""

from collections.abc import Sequence

from game.base.startup import QuickImports


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the command that the arguments name, and returns its exit code. With no command, it runs play.py."""
    with QuickImports():
        from game.cli.dispatch import run
    return run(argv)
