"""A language with no ASCII letters, a third longer than English. Any English left in it has skipped the catalogue."""

import re
from functools import cache
from gettext import NullTranslations
from string import ascii_letters

from game.solvers.registry import SOLVERS
from tools.catalogues.messages import template

ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺṁñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
FIELD = re.compile(r"(\{[^{}]*(?:\{\w+\}[^{}]*)?\}|%(?:\(\w+\))?[sr])")
# Names that are the same in every language: solvers, keys, orders of directions, flags, files and kinds of file.
NAMES = re.compile(
    rf"\b(?:[Cc]lew|{'|'.join(SOLVERS)}|[UDLR]{{4}}|WASD|UTF|GIF|PNG|SVG|PDF|HTML|English|Español)\b"
    r"|(?<!\w)--?[a-z][a-z-]*|\S*\.[a-z]{2,5}\b|\S*[/\\]\S*[/\\]\S*"
)


@cache
def _extracted():
    return {(each.context, each.id[0] if each.pluralizable else each.id) for each in template()}


@cache
def _disguised(text):
    parts = FIELD.split(text)
    parts[::2] = [re.sub("[aeiou]", r"\g<0>\g<0>", part).translate(ACCENTED) for part in parts[::2]]
    return "".join(parts)


class Pseudo(NullTranslations):
    """It knows only the messages that the real catalogues would have."""

    def gettext(self, message):
        return self.pgettext(None, message)

    def pgettext(self, context, message):
        return _disguised(message) if (context, message) in _extracted() else message

    def ngettext(self, one, many, count):
        return self.npgettext(None, one, many, count)

    def npgettext(self, context, one, many, count):
        message = one if count == 1 else many
        return _disguised(message) if (context, one) in _extracted() else message


def english_in(text, allowed=""):
    return set(re.findall(r"[A-Za-z]{2,}", NAMES.sub(" ", text))) - set(allowed.split())
