import re
import subprocess
import sys
from importlib import import_module
from types import SimpleNamespace

import pytest

from tests.support import ROOT


@pytest.mark.parametrize("script", ["main.py", "tools/hatch_build.py"])
def test_an_old_python_is_told_which_one_to_get(script):
    code = (
        "import runpy, sys, types; sys.version_info, sys.version = (3, 9, 6), '3.9.6 (default)';"
        "sys.modules['hatchling.builders.hooks.plugin.interface'] = types.SimpleNamespace(BuildHookInterface=object);"
        f"runpy.run_path({script!r})"
    )
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "3.11 or later" in result.stderr and "3.9.6" in result.stderr and "python.org" in result.stderr


@pytest.mark.parametrize("readme", ["README.md", "docs/README.es.md", "docs/README.zh.md"])
def test_the_readmes_commands_start_afresh_and_write_no_pth_file(readme):
    text = (ROOT / readme).read_text("utf-8")
    assert set(re.findall(r"-m venv (\S+)", text)) == {"--clear"}
    assert set(re.findall(r"-m pip install (.*?)(?: &&|\n)", text)) == {"--no-compile .", '-q ".[test]"'}


@pytest.fixture
def build(monkeypatch):
    """The build script's names. The tests are installed without hatchling."""
    hooks = SimpleNamespace(BuildHookInterface=object)
    monkeypatch.setitem(sys.modules, "hatchling.builders.hooks.plugin.interface", hooks)
    return import_module("tools.hatch_build")


@pytest.mark.parametrize(
    ("function", "is_optimised"),
    [
        ("static int __pyx_pymod_exec_loops(PyObject *m)\n#endif\n{\n  for (;;) {}\n}", False),
        ("static PyObject *__pyx_pw_5loops_1push(PyObject *self,\nPyObject *args\n) {\n}", False),
        ("static PyObject *__pyx_pf_5loops_push(PyObject *self) {\n}", False),
        ("static PyObject *__pyx_pf_5loops_flood(PyObject *self) {\n  while (1) {}\n}", True),
        ("static PyObject *__pyx_pf_5loops_flood(PyObject *self); /* proto */", True),
        ("static PyObject *__pyx_pw_5loops_last_1__get__(PyObject *self) {\n}", True),
        ("static int __pyx_f_5loops_step(PyObject *self) {\n}", True),
    ],
)
def test_only_glue_is_left_unoptimised(build, function, is_optimised):
    following = "\nstatic int __pyx_f_5loops_run(void) {\n  for (;;) {}\n}\n"
    assert ("UNOPTIMISED static" not in build.with_compiler_hints(function + following)) == is_optimised


def test_a_message_reaches_the_terminal_and_needs_none(build, monkeypatch, tmp_path, capsys):
    for terminal in (tmp_path / "terminal", tmp_path / "no" / "terminal"):
        monkeypatch.setattr(build, "TERMINAL", terminal)
        build.tell_user("Compiling")
        assert capsys.readouterr().err == "Compiling\n"
    assert (tmp_path / "terminal").read_text().strip() == "Compiling"


@pytest.mark.parametrize("compiles", [True, False])
def test_an_install_compiles_only_until_a_build_is_finished(build, monkeypatch, tmp_path, compiles):
    said, wheels = [], [{"artifacts": []}, {"artifacts": []}]
    monkeypatch.setattr(build, "FINISHED", tmp_path / "finished")
    monkeypatch.setattr(build, "tell_user", said.append)
    monkeypatch.setattr(build.subprocess, "run", lambda *_, **__: compiles and build.FINISHED.touch())
    for wheel in wheels:
        build.CompileHook().initialize("standard", wheel)
    assert sum(line.startswith("Compiling") for line in said) == (1 if compiles else 2)
    assert [bool(wheel["artifacts"]) for wheel in wheels] == [compiles, compiles]
