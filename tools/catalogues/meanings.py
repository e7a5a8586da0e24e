"""Finds short messages that may be used with two meanings, as "Right" is both a side and a verdict."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog

MOST_WORDS = 2  # a longer message is its own context
ONE_MEANING = Path(__file__).with_name("one_meaning.txt")
NOT_MEANINGS = (None, "queue", "level title", "level hint")  # contexts that do not tell two meanings apart


def without_context(template: Catalog) -> Iterator[str]:
    """No program can tell what a word means, so whoever shares one between files has to say."""
    vouched = set(ONE_MEANING.read_text("utf-8").splitlines())
    ambiguous = {message.id for message in template if message.context not in NOT_MEANINGS}
    for message in template:
        if message.context or not message.id or not isinstance(message.id, str):
            continue
        files = ", ".join(file for file, _line in message.locations)
        is_short = len(message.id.split()) <= MOST_WORDS and "{" not in message.id
        if message.id in ambiguous:
            yield f"{message.id!r} has a context elsewhere, so give it one in {files}"
        elif is_short and len(message.locations) > 1 and message.id not in vouched:
            yield f"{message.id!r} is in {files}: give each meaning a context, or list it in {ONE_MEANING.name}"
