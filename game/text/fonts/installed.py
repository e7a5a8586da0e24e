"""The system's font files, with those most likely to suit a character first."""

import os
import re
import sys
from functools import cache
from unicodedata import normalize

# The starts of font file names, in lower case, without spaces and dashes. Each list covers Windows, macOS and Linux.
FAMILIES = {
    "zh": (
        *("msyh", "hiraginosansgb", "stheiti", "notosanscjksc", "notosanscjk", "notosanssc", "sourcehansans"),
        *("wqy", "droidsansfallback", "simhei", "simsun"),
    ),
    "ja": ("yugoth", "meiryo", "ヒラキ角コシックw3", "ヒラキ角コシックw6", "notosansjp"),
    "ko": ("malgun", "applesdgothicneo", "notosanskr"),
    "": (
        *("segoeui", "nirmala", "leelawui", "leelauib", "seguisym", "seguiemj", "ebrima"),
        *("kohinoor", "tahoma", "arialunicode", "applesymbols"),
        *("notosanssymbols", "notoemoji", "dejavusans"),
    ),
}
BOLD = re.compile(r"(bold|bd|w6|(?<=ui|la|th)b|(?<=heiti)medium)$")
REGULAR = re.compile(r"(regular|w3|(?<=goth)r|(?<=heiti)light)$")


def font_folders() -> list[str]:
    home, setting = os.path.expanduser("~"), os.environ.get
    if sys.platform == "win32":
        own = os.path.join(setting("LOCALAPPDATA", home), "Microsoft", "Windows", "Fonts")
        return [os.path.join(setting("WINDIR", r"C:\Windows"), "Fonts"), own]
    if sys.platform == "darwin":
        return ["/System/Library/Fonts", "/Library/Fonts", f"{home}/Library/Fonts"]
    data = [setting("XDG_DATA_HOME") or f"{home}/.local/share", *setting("XDG_DATA_DIRS", "").split(":")]
    data += ["/usr/local/share", "/usr/share"]
    return [f"{home}/.fonts", *dict.fromkeys(os.path.join(folder, "fonts") for folder in data if folder)]


@cache
def _files() -> list[tuple[str, str]]:
    """Each font file's plain name and path.

    The shortest names come first, because a family's other styles have longer names.
    """
    found = [
        (_plain(name[:-4]), os.path.join(folder, name))
        for root in font_folders()
        for folder, _folders, names in os.walk(root)
        for name in names
        if name.lower().endswith((".ttf", ".otf", ".ttc", ".otc"))
    ]
    return sorted(found, key=lambda file: (len(REGULAR.sub("", BOLD.sub("", file[0]))), file))


def _plain(name: str) -> str:
    if not name.isascii():
        name = normalize("NFD", name)  # macOS may store a letter and its marks apart
    return re.sub(r"[\W_]", "", name).lower()


@cache
def font_files(script: str, language: str, bold: bool) -> list[str]:
    """All the font files, best first. `script` is a word such as "thai", and `language` is a key of FAMILIES."""
    files = sorted(_files(), key=lambda file: bool(BOLD.search(file[0])) != bold)
    families = (*FAMILIES[language], *FAMILIES["zh"]) if language else (f"notosans{script}", *FAMILIES[""])
    best = [path for family in families for name, path in files if name.startswith(family)]
    named = [path for name, path in files if script and script in name]
    return list(dict.fromkeys([*best, *named, *(path for _name, path in files)]))
