"""What each character of a program is part of, so that it can be coloured."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import PurePath

LEXERS = {".py": "python", ".pyw": "python", ".java": "java", ".c": "c"}  # headers and all others are read as C++
MOST_CHARACTERS = 200_000  # of a file that are coloured
PLAIN = ""
# The roles are keys of a theme's `code`. The longest name that fits a Pygments token decides.
ROLES = {
    "Comment": "comment",
    "Comment.Preproc": "keyword",
    "Comment.PreprocFile": "string",
    "Keyword": "keyword",
    "Keyword.Constant": "number",
    "Keyword.Type": "type",
    "Literal.Number": "number",
    "Literal.String": "string",
    "Literal.String.Doc": "comment",
    "Name.Builtin": "type",
    "Name.Class": "type",
    "Name.Decorator": "function",
    "Name.Function": "function",
    "Operator.Word": "keyword",
}


class Syntax:
    """The file is read only as far as the lines that are asked for."""

    def __init__(self, name: str, lines: Sequence[str]) -> None:
        self._unread = _roles_by_line(name, "\n".join(lines)[:MOST_CHARACTERS] + "\n")
        self._roles: list[list[str]] = []

    def pieces(self, line: int, start: int, text: str) -> Iterator[tuple[int, str, str]]:
        """Splits `text`, which begins at `start` in that line. Gives each piece's offset in it, text and role."""
        while len(self._roles) < line and (roles := next(self._unread, None)) is not None:
            self._roles.append(roles)
        roles = self._roles[line - 1][start : start + len(text)] if line <= len(self._roles) else []
        offset = 0
        for role, run in groupby(roles + [PLAIN] * (len(text) - len(roles))):
            piece = text[offset : offset + len(list(run))]
            if piece.strip():
                yield offset + len(piece) - len(piece.lstrip()), piece.strip(), role
            offset += len(piece)


@cache
def _role_of(token: tuple[str, ...]) -> str:
    names = (".".join(token[:length]) for length in range(len(token), 0, -1))
    return next((ROLES[name] for name in names if name in ROLES), PLAIN)


def _roles_by_line(name: str, text: str) -> Iterator[list[str]]:
    # Pygments is slow to import, and only a whole program needs it.
    from pygments.lexers import get_lexer_by_name

    roles: list[str] = []
    lexer = get_lexer_by_name(LEXERS.get(PurePath(name).suffix.lower(), "cpp"))
    for _offset, token, value in lexer.get_tokens_unprocessed(text):
        role = _role_of(token)
        *ended, rest = value.split("\n")
        for part in ended:
            yield roles + [role] * len(part)
            roles = []
        roles += [role] * len(rest)
