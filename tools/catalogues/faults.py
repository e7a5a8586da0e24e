"""What is wrong with a catalogue."""

import re
from collections.abc import Iterator
from string import Formatter

from babel.messages.catalog import Catalog, Message

from tools.catalogues.terms import wrong_term

PERCENT_FIELD = re.compile(r"%(?:\(\w+\))?[sr]")  # argparse's kind
FLAG = re.compile(r"(?<![a-z-])--[a-z]+(?:-[a-z]+)*")


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    wanted, present = ({(each.context, each.id): each for each in some if each.id} for some in (template, catalogue))
    for key, message in wanted.items():
        if fault := fault_in(present[key]) if key in present else "missing":
            yield f"{fault}: {message.id!r}"
            continue
        english, language = " ".join(_forms(message.id)), str(catalogue.locale)
        if fault := wrong_term(language, message.context, english, "\n".join(_forms(present[key].string))):
            yield f"{fault}: {message.id!r}"
    for message in [*(present[key] for key in present if key not in wanted), *catalogue.obsolete.values()]:
        yield f"stale: {message.id!r}"


def fault_in(message: Message) -> str:
    originals, translations = _forms(message.id), _forms(message.string)
    if message.fuzzy or not all(translations):
        return "missing"
    for index, translation in enumerate(translations):
        # The first of several forms may say "a move" for "{count} move".
        allowed = originals if index == 0 and len(translations) > 1 else originals[-1:]
        try:
            if _fields(translation) not in map(_fields, allowed):
                return "other fields"
        except ValueError:
            return "unmatched brace"
        if set(FLAG.findall(translation)) not in (set(FLAG.findall(each)) for each in allowed):
            return "other flags"
    return ""


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _fields(text: str) -> set[object]:
    named = {tuple(field) for _text, *field in Formatter().parse(text) if field[0] is not None}
    return {*named, *PERCENT_FIELD.findall(text)}
