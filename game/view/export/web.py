"""What every web page is made with: its files, its colours, its icons, and its data packed into text."""

import json
import zlib
from base64 import b64encode
from collections.abc import Generator
from pathlib import Path

from game.base.paths import ASSETS
from game.view.art import icon_art
from game.view.theme import Theme

COLOURS = ("background", "panel", "raised", "hover", "edge", "text", "dim", "accent", "on_accent", "good", "bad")


def asset(folder: str, name: str) -> str:
    return Path(ASSETS, folder, name).read_text(encoding="utf-8")


def css_colours(theme: Theme) -> str:
    """The theme as CSS variables, such as `--background`."""
    return "".join(f"--{name}:{getattr(theme, name)};" for name in COLOURS)


def icon_markup(name: str) -> str:
    body = icon_art(name, "currentColor").body
    return f'<svg class="{name}" viewBox="-50 -50 100 100" aria-hidden="true">{body}</svg>'


def packed(data: object) -> Generator[None, None, str]:
    """The data as compressed JSON in Base64, which needs no escaping in HTML."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
    packer, parts, piece = zlib.compressobj(9), [], 4096
    for start in range(0, len(text), piece):
        parts.append(packer.compress(text[start : start + piece]))
        yield
    return b64encode(b"".join(parts) + packer.flush()).decode()
