"""The tool that keeps the catalogues. CI runs it on the real ones."""

from gettext import GNUTranslations
from io import BytesIO

import pytest

from tools.catalogues.faults import faults
from tools.catalogues.files import blank, compiled, read, updated
from tools.catalogues.meanings import without_context
from tools.catalogues.messages import marked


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


def test_a_message_that_may_be_a_queues_has_two_entries():
    found = set(marked('qgettext(x, "a"); NQ_("b"); nqgettext(x, "c", "cs", 2)'))
    assert found == {(context, text) for context in (None, "queue") for text in ("a", "b", ("c", "cs"))}


@pytest.mark.parametrize(
    ("language", "context", "message", "wrong", "right"),
    [
        ("es", None, "push it", "métela", "apílala"),
        ("es", None, "expected pop {cell}", "se esperaba pop {cell}", "se esperaba desapilar {cell}"),
        ("es", None, "write push", "escribe push", "escribe «push»"),
        ("es", "queue", "push it", "apílala", "encólala"),
        ("es", None, "the ball", "la bola", "el ovillo"),
        ("es", None, "Par is {par}.", "El par es {par}.", "El óptimo es {par}."),
        ("es", None, "a dead end", "un callejón", "un callejón sin salida"),
        ("es", None, "Press Space", "Pulsa Space", "Pulsa Espacio"),
        ("zh", None, "pop it", "取出它", "将它退栈"),
        ("zh", None, "the ball", "小球", "线团"),
        ("zh", None, "walls, floor", "墙, 地面", "墙、地面"),
    ],
)
def test_another_word_for_a_term_is_a_fault(language, context, message, wrong, right):
    for translation, count in ((wrong, 1), (right, 0)):
        made = blank(language)
        made.add(message, translation, context=context)
        assert len(list(faults(made, made))) == count


@pytest.mark.parametrize(
    ("uses", "count"),
    [
        ([("Right", None, "a.py"), ("Right", None, "b.py")], 1),
        ([("Play", "playback", "a.py"), ("Play", None, "b.py")], 1),
        ([("Right", "side", "a.py"), ("Right", "verdict", "b.py")], 0),
        ([("Undo", None, "a.py"), ("Undo", None, "b.py")], 0),
        ([("Right", None, "a.py")], 0),
    ],
)
def test_a_short_message_that_is_shared_needs_a_context(uses, count):
    template = blank("es")
    for message, context, file in uses:
        template.add(message, context=context, locations=[(file, 0)])
    assert len(list(without_context(template))) == count
