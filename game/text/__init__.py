"""Text for people: whole sentences with named fields, marked so that gettext can find and translate them."""

from gettext import NullTranslations

_translations = NullTranslations()


def _(message: str, /, **fields: object) -> str:
    """The message in the user's language, with its fields filled in."""
    text = _translations.gettext(message)
    return text.format(**fields) if fields else text


def ngettext(one: str, many: str, count: int, /, **fields: object) -> str:
    """The message in the form that goes with `count`, which is a field too."""
    return _translations.ngettext(one, many, count).format(count=count, **fields)


def N_(message: str, /) -> str:
    """Marks a message in a table. It is translated where it is shown, so that the language can change."""
    return message
