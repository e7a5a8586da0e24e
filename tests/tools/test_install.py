import re
import subprocess
import sys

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
    assert set(re.findall(r"-m pip install -q (\S+)", text)) == {".", '".[test]"'}
