"""The words that Spanish and Chinese readers really see."""

import pytest

from game.maze.directions import parse_order
from game.maze.initials import parse_shown_order, shown_order
from game.text import listed, set_language
from game.view.key_names import chord_text
from tests.support import ROOT


@pytest.fixture(autouse=True)
def in_a_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maze.txt").write_text("S..\n.#.\n..E\n")


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("en", "R D L U UR DR DL UL"),
        ("es", "De Ab Iz Ar ArDe AbDe AbIz ArIz"),
        ("zh", "右 下 左 上 右上 右下 左下 左上"),
    ],
)
def test_an_order_is_shown_and_typed_in_the_users_initials(code, shown):
    set_language(code)
    order = parse_order("RDLU")
    assert shown_order(order, 8) == shown
    for typed in (shown, shown.lower(), shown.replace(" ", "，"), shown_order(order).replace(" ", ""), "r d l u"):
        assert parse_shown_order(typed) == order


@pytest.mark.parametrize(("code", "keys"), [("es", "Mayús+Espacio"), ("zh", "Shift+空格")])
def test_keys_have_their_usual_names(code, keys):
    set_language(code)
    assert chord_text("shift+space") == keys


@pytest.mark.parametrize(("code", "texts"), [("es", ["a, b", "a; b", "a b"]), ("zh", ["a、b", "a；b", "ab"])])
def test_lists(code, texts):
    set_language(code)
    assert [listed("ab", between) for between in (", ", "; ", " ")] == texts


@pytest.mark.parametrize(
    ("code", "solver", "push", "other"),
    [
        ("es", "dfs", "apilar", "encol"),
        ("es", "bfs", "encolar", "apil"),
        ("zh", "dfs", "进栈", "队"),
        ("zh", "bfs", "进队", "栈"),
    ],
)
def test_a_mistake_is_told_in_the_words_of_its_container(clew, tmp_path, code, solver, push, other):
    (tmp_path / "trace.txt").write_text("push 2 2\n")
    said = clew("verify", "maze.txt", "trace.txt", "--solver", solver, "--lang", code)
    assert push in said.out + said.err and other not in said.out + said.err


@pytest.mark.parametrize(("code", "verdict", "play"), [("es", "Correcto", "Reproducir"), ("zh", "正确", "播放")])
def test_pages(clew, tmp_path, code, verdict, play):
    solver = str(ROOT / "examples" / "solver.py")
    clew("grade", solver, "--levels", "maze.txt", "--unconfined", "--feedback", "pages", "--lang", code)
    clew("export", "maze.txt", "-o", "run.html", "--lang", code)
    (feedback,) = (tmp_path / "pages").iterdir()
    assert f"✓ {verdict}<" in feedback.read_text("utf-8")
    assert f'data-play="{play}"' in (tmp_path / "run.html").read_text("utf-8")
