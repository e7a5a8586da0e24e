"""argparse, in Clew's languages and quick to start."""

from __future__ import annotations

import argparse
from functools import partial

from game.base.words import printable
from game.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def translate_argparse() -> None:
    """Makes argparse take its own messages, such as "usage:", from Clew's catalogue. It has no public way to do so."""
    argparse._ = _  # type: ignore[attr-defined]


class Parser(argparse.ArgumentParser):
    """Adds every argument through a group, since `ArgumentParser` would make a slow help formatter for each one."""

    def __init__(self, command: str, description: str, examples: str) -> None:
        translate_argparse()
        super().__init__(
            prog=f"clew {command}",
            description=description,
            epilog=_("examples:\n{examples}", examples=examples),
            formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=100, max_help_position=30),
            add_help=False,
        )
        self._operands = self.add_argument_group(_("positional arguments"))
        self._flags = self.add_argument_group(_("options"))
        self.add_argument("-h", "--help", action="help", help=_("show this help message and exit"))

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        return (self._flags if names[0].startswith("-") else self._operands).add_argument(*names, **settings)

    def parse(self, words: list[str]) -> argparse.Namespace:
        """With --program, the words after -- are the program's own. Otherwise -- only ends the options."""
        if "--" in words and self.get_default("arguments") is not None:
            end = words.index("--")
            if any(word.partition("=")[0] == "--program" for word in words[:end]):
                return self.parse_args(words[:end], argparse.Namespace(arguments=tuple(words[end + 1 :])))
        return self.parse_args(words)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # it may quote a file's name

    def add_mutually_exclusive_group(self, *, required: bool = False) -> Any:
        return self._flags.add_mutually_exclusive_group(required=required)
