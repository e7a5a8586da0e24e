"""Which language is spoken, and what stays the same in all of them."""

import json
import os
import plistlib
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.base.words import cost_text
from game.text import _, language, set_language
from game.text.languages import system_language
from tests.support import ROOT

LEVEL = ROOT / "levels" / "00-the-stack" / "02-dead-end.txt"
MARKING = ROOT / "tests" / "cases" / "marking"


@pytest.fixture
def bare(monkeypatch, tmp_path):
    """No language in the environment."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setattr("game.text.languages.sys", SimpleNamespace(platform="linux"))
    return monkeypatch


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ("", "en"),
        ("LANG=es_MX.UTF-8", "es"),
        ("LANG=zh_CN.GB18030", "zh"),
        ("LANG=et_EE", "en"),
        ("LANG=es_ES LC_ALL=C LANGUAGE=es", "en"),
        ("LANG=en_GB LC_MESSAGES=es_ES@euro", "es"),
        ("LANG=ca_ES LANGUAGE=ca:es:en", "es"),
    ],
)
def test_the_environment(bare, variables, expected):
    for variable in variables.split():
        bare.setenv(*variable.split("="))
    assert system_language() == expected


def test_the_preferences_of_macos(bare, tmp_path):
    bare.setattr("game.text.languages.sys.platform", "darwin")
    assert system_language() == "en"
    path = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    path.parent.mkdir(parents=True)
    path.write_bytes(plistlib.dumps({"AppleLanguages": ["ja-JP", "zh-Hans-CN", "en"]}, fmt=plistlib.FMT_BINARY))
    assert system_language() == "zh"


def test_the_preferences_of_windows(bare):
    registry = SimpleNamespace(HKEY_CURRENT_USER=0, OpenKey=lambda root, path: nullcontext(path))
    registry.QueryValueEx = lambda key, name: ({"Languages": ["es-419", "en-US"]}[name], 7)
    bare.setitem(sys.modules, "winreg", registry)
    bare.setattr("game.text.languages.sys.platform", "win32")
    assert system_language() == "es"


@pytest.mark.parametrize("line", ["--lang es solve -h", "solve --lang=es -h", "solve -h --lang es_AR"])
def test_the_flag_stands_anywhere_and_outranks_the_variable(clew, line):
    os.environ["CLEW_LANG"] = "zh"
    assert clew(*line.split()).out.startswith("uso: ")


@pytest.mark.parametrize("line", ["solve dead-end --lang fr", "solve dead-end --lang", "--lang="])
def test_another_language_is_refused(clew, line):
    result = clew(*line.split())
    assert (result.code, result.out) == (2, "") and "en, es, zh" in result.err


def test_the_library_follows_the_variable():
    code = "import clew; clew.load('nowhere')"
    environment = os.environ | {"CLEW_LANG": "zh", "PYTHONUTF8": "1"}
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True)
    assert "关卡" in result.stderr.decode().splitlines()[-1]


@pytest.mark.parametrize(
    "line", ["solve couriers --json", "trace couriers", "check the-stack --json", "generate --puzzle ice --seed 1"]
)
def test_what_programs_read_is_the_same(clew, line):
    outputs = {clew(*line.split(), "--lang", code).out for code in ("en", "es", "zh")}
    assert len(outputs) == 1 and len(outputs.pop()) > 50


def test_grades_keep_their_codes_and_the_students_process_gets_the_language(clew, tmp_path):
    student = tmp_path / "a.py"
    student.write_text("def solve(maze, stack):\n    stack.pop()\n")
    result = clew("grade", student, "--levels", MARKING / "level.txt", "--unconfined", "--lang", "zh")
    header, row = result.out.lstrip("\ufeff").splitlines()
    assert header == "submission,level,verdict,steps,message"
    assert ",error,0," in row and "IndexError: 栈" in row


def test_thousands_cannot_be_taken_for_decimals():
    set_language("es")
    assert _("{a:,} {b} {c!r} {d}", a=1234567, b=1234, c=12, d="1,2") == "1 234 567 1234 12 1,2"
    assert cost_text(1234.5) == "1 234.50"
    assert _("") == ""


def test_f2_changes_the_language_at_once_and_for_the_next_time(launch, words, home):
    game = launch("play", "dead-end")
    game.press("f2 up up right right")
    assert language() == "es" and "Idioma" in words(game)
    assert json.loads((home / "settings.json").read_text())["language"] == "es"
    assert "A dead end" not in launch("play", "dead-end").title
    assert "A dead end" in launch("play", "dead-end", "--lang", "en").title


def test_a_users_copy_of_a_bundled_level_keeps_its_words(launch, words, pseudo):
    Path("copy.txt").write_bytes(LEVEL.read_bytes())
    shown = words(launch("play", "copy.txt", "--lang", "es"))
    assert "A dead end" in shown and any(text.startswith("Press Tab") for text in shown)


def test_a_generated_level_stores_the_same_words_in_every_language(pseudo):
    from game.base.jobs import finish
    from game.screens.core.opened_level import load

    set_language("es")
    opened = finish(load(1))
    assert opened.level.title == "Endless 1" != opened.title
