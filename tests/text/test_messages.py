"""Every message in game/ is one that gettext can extract and a translator can rearrange."""

import ast
from string import Formatter

import pytest

from tests.support import ROOT
from tools.catalogues.messages import IN_CONTEXT, PLURAL, TEXT_ARGUMENTS

SOURCES = sorted((ROOT / "game").rglob("*.py"))


def is_built(node):
    """Whether the text is put together before it is looked up. A choice between messages is not."""
    if isinstance(node, ast.IfExp):
        return is_built(node.body) or is_built(node.orelse)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.attr in ("format", "join")
    return isinstance(node, ast.JoinedStr | ast.BinOp)


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def fields(message):
    parts = [(name, spec) for _text, name, spec, _conversion in Formatter().parse(message) if name is not None]
    return {name for name, _spec in parts}.union(*(fields(spec) for _name, spec in parts))


def call_faults(call):
    function = call.func.id
    arguments = call.args[TEXT_ARGUMENTS[function]]
    if any(map(is_built, arguments)):
        yield "the message is put together"
    messages = [message for argument in arguments[function in IN_CONTEXT :] for message in literals(argument)]
    if function == "_" and not call.keywords:  # then nothing is filled in, and the {} of --run is shown as it is
        messages = [message.replace("{}", "") for message in messages]
    named = set().union(*map(fields, messages))
    if not all(map(str.isidentifier, named)):
        yield "a field has no plain name"
    elif messages and function not in ("N_", "NP_", "NQ_"):
        given = {keyword.arg for keyword in call.keywords}
        needed = [fields(message) - ({"count"} if function in PLURAL else set()) for message in messages]
        if None not in given and given != set().union(*needed):  # None stands for **fields
            yield f"it names {sorted(set().union(*needed))} and gets {sorted(given)}"


def is_marked(node):
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in TEXT_ARGUMENTS


def binds_underscore(node):
    match node:
        case ast.Name(id="_", ctx=ast.Store() | ast.Del()) | ast.arg(arg="_") | ast.alias(asname="_"):
            return True
    return isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler) and node.name == "_"


def faults(source):
    nodes = list(ast.walk(ast.parse(source)))
    imports_underscore = any(isinstance(node, ast.alias) and node.name == "_" for node in nodes)
    for node in nodes:
        if isinstance(node, ast.Attribute) and node.attr == "format" and is_marked(node.value):
            yield f"{node.lineno}: the message is filled in afterwards"
        if is_marked(node):
            yield from (f"{node.lineno}: {fault}" for fault in call_faults(node))
        if imports_underscore and binds_underscore(node):
            yield f"{node.lineno}: _ is bound again"


def test_every_message_is_whole_and_gets_its_fields():
    found = [f"{path.relative_to(ROOT)}:{fault}" for path in SOURCES for fault in faults(path.read_text("utf-8"))]
    assert SOURCES
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('_(f"{name} is here")', "put together"),
        ('N_("no route: " + reason)', "put together"),
        ('_("%s is here" % name)', "put together"),
        ('_("{name}".format(name=name))', "put together"),
        ('_("here" if near else f"at {cell}")', "put together"),
        ('ngettext("a move", f"{count} moves", count)', "put together"),
        ('N_("{} is here")', "no plain name"),
        ('_("{} is at {cell}", cell=cell)', "no plain name"),
        ('_("{} is here").format(name)', "filled in afterwards"),
        ('_("{0} is here")', "no plain name"),
        ('_("{level.title} is here", level=level)', "no plain name"),
        ('_("{name} is here")', "names ['name'] and gets []"),
        ('_("{name} is here", name=name, cell=cell)', "gets ['cell', 'name']"),
        ('_("{name:{width}}", name=name)', "names ['name', 'width']"),
        ('ngettext("{count} move", "{count} moves to {cell}", count)', "names ['cell'] and gets []"),
        ('ngettext("{count} move", "{count} moves", count, count=count)', "names [] and gets ['count']"),
        ("for _ in range(3): pass", "bound again"),
        ("[row for row, _ in cells]", "bound again"),
        ("lambda _: 0", "bound again"),
        ("def leave(*_): pass", "bound again"),
    ],
)
def test_each_fault_is_found(line, fault):
    (found,) = faults(f"from game.text import N_, _, ngettext\n{line}")
    assert found.startswith("2: ") and fault in found


@pytest.mark.parametrize(
    "source",
    [
        'from game.text import _\n_("{name!r} is " "at {cell}", name=name, cell=cell)',
        'from game.text import _\n_("write {} for the file")',
        "from game.text import _\n_(TABLE[key], name=name)",
        'from game.text import N_\nfor _ in range(3): N_("{name} is here")',
        'from game.text import ngettext\nngettext("a move to {cell}", "{count:,} moves to {cell}", count, cell=cell)',
    ],
)
def test_a_sound_message_passes(source):
    assert not list(faults(source))


def test_lists_are_joined_by_the_function_that_knows_each_language():
    sources = [path for path in SOURCES if not {"recorders", "_compiled"} & set(path.parts)]
    assert not [path for path in sources if '", ".join(' in path.read_text("utf-8")]
