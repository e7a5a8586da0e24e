from gettext import NullTranslations

import pytest

from tests.screens.conftest import launch, words  # noqa: F401
from tests.text.pseudo import Pseudo


@pytest.fixture
def pseudo(monkeypatch, tmp_path):
    """Puts the pseudo-language in the place of Spanish."""
    monkeypatch.setattr("game.text._catalogue", lambda code: Pseudo() if code == "es" else NullTranslations())
    monkeypatch.chdir(tmp_path)
