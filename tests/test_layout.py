"""What keeps the code easy to search."""

import ast
from collections import defaultdict

from tests.support import ROOT

GAME, TESTS = ROOT / "game", ROOT / "tests"


def type_names(source):
    """Those of a module's classes and type aliases."""
    for node in ast.parse(source).body:
        match node:
            case (
                ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ) if name[0].isupper() and not name.isupper():
                yield name


def test_no_type_name_is_defined_twice():
    modules = defaultdict(list)
    for path in sorted(GAME.rglob("*.py")):
        if not path.is_relative_to(GAME / "_compiled"):
            for name in type_names(path.read_bytes()):
                modules[name].append(path.relative_to(GAME).as_posix())
    one_for_each_platform = {"ProcessTree": ["students/process/posix.py", "students/process/windows.py"]}
    assert {name: paths for name, paths in modules.items() if len(paths) > 1} == one_for_each_platform


def test_the_folders_of_tests_are_those_of_the_code():
    tested = {path.parent.relative_to(TESTS) for path in TESTS.rglob("test_*.py")}
    assert not [folder for folder in tested if not (GAME / folder).is_dir() and not (ROOT / folder).is_dir()]
    assert {path.parent.relative_to(GAME) for path in GAME.glob("*/__init__.py")} <= tested
