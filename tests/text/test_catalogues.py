"""The tool that keeps the catalogues. CI runs it on the real ones."""

from gettext import GNUTranslations
from io import BytesIO

import pytest

from catalogues.faults import faults
from catalogues.files import blank, compiled, read, updated
from catalogues.messages import marked


def catalogue(*pairs):
    made = blank("es")
    for message, translation in pairs:
        made.add(message, translation, locations=[("a.py", 0)])
    return made


def test_each_kind_of_mark_is_found():
    source = '_("a" if x else "b"); N_("c"); ngettext("d", "ds", 2); pgettext("k", "e"); NP_("k", "f"); _(g); h("i")'
    assert set(marked(source)) == {(None, "a"), (None, "b"), (None, "c"), (None, ("d", "ds")), ("k", "e"), ("k", "f")}


@pytest.mark.parametrize(
    ("message", "translation", "fault"),
    [
        ("{a} to {b}", "{b} desde {a}", ""),
        (("a move", "{count} moves"), ("un paso", "{count} de pasos", "{count} pasos"), ""),
        (("a move", "{count} moves"), ("un paso", "{count} de pasos", ""), "missing"),
        (("a move", "{count} moves"), ("un paso", "{count} de pasos", "pasos"), "other fields"),
        ("wall", "", "missing"),
        ("{cell}", "{celda}", "other fields"),
        ("{name!r}", "{name}", "other fields"),
        ("{count:,}", "{count}", "other fields"),
        ("not %s", "no", "other fields"),
        ("{cell}", "{cell", "unmatched brace"),
        ("add --force", "añade --forzar", "other flags"),
    ],
)
def test_faults(message, translation, fault):
    found = faults(catalogue((message, translation)), catalogue((message, "")))
    assert [each.partition(":")[0] for each in found] == [fault] * bool(fault)


def test_a_reworded_message_is_stale_until_an_update_and_then_missing(tmp_path):
    old, template = catalogue(("wall", "muro"), ("a door", "una puerta")), catalogue(("wall", ""), ("a door.", ""))
    assert list(faults(old, template)) == ["missing: 'a door.'", "stale: 'a door'"]
    path = tmp_path / "es.po"
    path.write_bytes(updated(old, template))
    assert list(faults(read(path), template)) == ["missing: 'a door.'"]
    assert read(path)["wall"].string == "muro"
    assert updated(read(path), template) == path.read_bytes()


def test_a_broken_translation_is_never_loaded():
    loaded = GNUTranslations(BytesIO(compiled(catalogue(("{cell}!", "¡{celda}!"), ("wall", "muro")))))
    assert (loaded.gettext("{cell}!"), loaded.gettext("wall")) == ("{cell}!", "muro")
