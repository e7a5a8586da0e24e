"""Reading a catalogue, writing it with today's messages, and compiling it."""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tools.catalogues.faults import fault_in
from tools.catalogues.messages import ROOT

FOLDER = ROOT / "game" / "text" / "locale"
HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class _Undated(Catalog):
    """With no dates or versions in its header, a file changes only when its messages do."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in super().mime_headers if name in HEADERS]


def blank(language: str) -> Catalog:
    return Catalog(language, header_comment="# Say here who translated this, and list the terms that you chose.")


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def updated(old: Catalog, template: Catalog) -> bytes:
    """The template's messages, in the order of their files. A message that was reworded has no translation."""
    new = _Undated(old.locale, header_comment=old.header_comment, fuzzy=False)
    for message in filter(lambda each: each.id, template):
        added = new.add(message.id, locations=sorted(message.locations), context=message.context)
        added.flags.clear()  # Babel guesses them, and takes "50% of" for a field
        known = old.get(message.id, message.context)
        if known and known.id == message.id and not known.fuzzy:
            added.string, added.user_comments = known.string, known.user_comments
    file = BytesIO()
    write_po(file, new, width=120, sort_by_file=True, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def compiled(catalogue: Catalog) -> bytes:
    """The .mo file that Clew loads. A faulty translation is left out, so that its message shows in English."""
    sound = _Undated(catalogue.locale, fuzzy=False)
    for message in catalogue:
        if message.id and not fault_in(message):
            sound.add(message.id, message.string, context=message.context)
    file = BytesIO()
    write_mo(file, sound)
    return file.getvalue()
