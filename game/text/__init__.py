"""Text for people: whole sentences with named fields, marked so that gettext can find and translate them.

Start at `_` in this file. The translations are in locale/, and fonts/ lays text out.
"""

import os
from collections.abc import Iterable
from gettext import GNUTranslations, NullTranslations

from game.text.languages import GROUP_SEPARATORS, LIST_SEPARATORS, preferred_language

CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")


def _catalogue(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    with open(os.path.join(CATALOGUES, f"{code}.mo"), "rb") as file:
        return GNUTranslations(file)


_language = preferred_language()
_translations = _catalogue(_language)


def language() -> str:
    """The code of the current language. A cache of translated text must include this in its key."""
    return _language


def set_language(code: str) -> None:
    global _language, _translations
    if code != _language:
        _language, _translations = code, _catalogue(code)


def _(message: str, /, **fields: object) -> str:
    """The message in the user's language, with its fields filled in."""
    if isinstance(message, _InContext):
        return pgettext(message.context, str(message), **fields)
    return _filled(_translations.gettext(message), fields) if message else ""  # "" would give the catalogue's header


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    """The message in the form that goes with `count`, which is a field too."""
    return _filled(_translations.ngettext(one, many, count), {"count": count, **fields})


def pgettext(context: str, message: str, /, **fields: object) -> str:
    """Translates English words that have several meanings. `context` says which meaning this is."""
    return _filled(_translations.pgettext(context, message), fields)


def qgettext(is_queue: bool, message: str, /, **fields: object) -> str:
    """English says push and pop of both a stack and a queue. Other languages have words of their own for a queue."""
    if is_queue and (text := _translations.pgettext("queue", message)) != message:
        return _filled(text, fields)
    return _(message, **fields)


def nqgettext(is_queue: bool, one: str, many: str, count: int, /, **fields: object) -> str:
    """`ngettext` for a message that serves both a stack and a queue."""
    if is_queue:
        return _filled(_translations.npgettext("queue", one, many, count), {"count": count, **fields})
    return ngettext(one, many, count, **fields)


def N_(message: str, /) -> str:
    """Marks a message in a table. It is translated where it is shown, so that the language can change."""
    return message


def NQ_(message: str, /) -> str:
    """`N_` for a message that `qgettext` will show."""
    return message


class _InContext(str):
    context: str


def NP_(context: str, message: str, /) -> str:
    """`N_` with a context. The context is stored on the message, where `_` finds it later."""
    marked = _InContext(message)
    marked.context = context
    return marked


def listed(items: Iterable[str], between: str = ", ") -> str:
    """Joins words with ", ", clauses with "; " or sentences with " ", as the user's language writes those."""
    return LIST_SEPARATORS.get(_language, {}).get(between, between).join(items)


def grouped(number: float, form: str = ",") -> str:
    """A number with its thousands set apart: 12,345, or 12 345 in Spanish. The decimal mark is always a point."""
    return format(number, form).replace(",", GROUP_SEPARATORS.get(_language, ","))


class _Number:
    """A field whose `:,` follows the language."""

    def __init__(self, value: float) -> None:
        self._value = value

    def __format__(self, form: str) -> str:
        return grouped(self._value, form)

    def __repr__(self) -> str:
        return repr(self._value)


def _filled(text: str, fields: dict[str, object]) -> str:
    if _language in GROUP_SEPARATORS:
        fields = {name: _Number(value) if isinstance(value, int | float) else value for name, value in fields.items()}
    return text.format(**fields) if fields else text
