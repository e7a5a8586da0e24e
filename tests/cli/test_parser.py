import argparse
import gettext

from game import text
from game.cli.parser import Parser


def test_argparse_takes_its_own_words_from_the_catalogue(monkeypatch):
    monkeypatch.setattr(argparse, "_", gettext.gettext)  # fails if argparse no longer has this private name
    before = text.language()
    text.set_language("es")
    try:
        assert Parser("solve", "", "").format_usage() == "uso: clew solve [-h]\n"
    finally:
        text.set_language(before)
