"""The user's settings. A new setting is one row of `SETTINGS`: the form and the stored file both follow that table."""

from pathlib import Path
from typing import NamedTuple

from game.base.stored import is_whole
from game.play.store import Data, Store
from game.text import N_
from game.text.languages import LANGUAGES


class Setting(NamedTuple):
    label: str
    choices: dict[str, str]  # the label of each value; the first value is the default

    @property
    def default(self) -> str:
        return next(iter(self.choices))


ON, OFF = {"on": N_("on")}, {"off": N_("off")}
# The keys and values are stored in settings.json, so only the labels are translated.
SETTINGS = {
    "theme": Setting(N_("Theme"), {"dark": N_("dark"), "light": N_("light"), "high-contrast": N_("high-contrast")}),
    "text size": Setting(N_("Text size"), {"normal": N_("normal"), "large": N_("large"), "projector": N_("projector")}),
    "sound": Setting(N_("Sound"), ON | OFF),
    "reduced motion": Setting(N_("Reduced motion"), OFF | ON),
    "fullscreen": Setting(N_("Fullscreen"), OFF | ON),
    "language": Setting(N_("Language"), {"system": N_("as the system"), **LANGUAGES}),
}
FASTEST = 600_000  # steps a second


def _is_valid(data: Data) -> bool:
    has_choices = all(data.get(name, setting.default) in setting.choices for name, setting in SETTINGS.items())
    return has_choices and is_whole(data.get("speed", 1), 1, FASTEST)


class Settings(Store):
    def __init__(self, home: Path) -> None:
        super().__init__(home / "settings.json", _is_valid)

    def __getitem__(self, name: str) -> str:
        return str(self.data.get(name, SETTINGS[name].default))

    def __setitem__(self, name: str, value: str) -> None:
        self.update(lambda data: data.update({name: value}))

    @property
    def speed(self) -> int | None:
        """The steps a second that were last chosen while watching. This setting is not in the form."""
        return self.data.get("speed")

    def keep_speed(self, speed: int) -> None:
        self.update(lambda data: data.update(speed=speed))

    def is_on(self, name: str) -> bool:
        return self[name] == "on"

    def toggle(self, name: str) -> None:
        self[name] = "off" if self.is_on(name) else "on"
