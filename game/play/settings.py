"""How the user likes the window."""

from pathlib import Path

from game.play.store import Data, Store
from game.text.languages import LANGUAGES

SWITCH = ("off", "on")
# These names and values are stored, so they are never translated. The settings form has labels for them.
CHOICES = {  # the first of each is the default
    "theme": ("dark", "light", "high-contrast"),
    "text size": ("normal", "large", "projector"),
    "sound": ("on", "off"),
    "reduced motion": SWITCH,
    "fullscreen": SWITCH,
    "language": ("system", *LANGUAGES),
}


def _is_valid(data: Data) -> bool:
    return all(data.get(name, choices[0]) in choices for name, choices in CHOICES.items())


class Settings(Store):
    def __init__(self, home: Path) -> None:
        super().__init__(home / "settings.json", _is_valid)

    def __getitem__(self, name: str) -> str:
        return str(self.data.get(name, CHOICES[name][0]))

    def __setitem__(self, name: str, value: str) -> None:
        self.update(lambda data: data.update({name: value}))

    def is_on(self, name: str) -> bool:
        return self[name] == "on"

    def toggle(self, name: str) -> None:
        self[name] = "off" if self.is_on(name) else "on"
