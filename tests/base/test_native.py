"""Which build of the loops is used."""

from game.base import native


def test_another_python_leaves_the_build_unused(monkeypatch):
    ours = native.build_folder()
    monkeypatch.setattr(native, "EXTENSION_SUFFIXES", [".cp399-win_amd64.pyd"])
    assert native.build_folder.__wrapped__() != ours
