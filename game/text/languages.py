"""The languages that Clew speaks, and which of them the user reads."""

import os
import sys

LANGUAGES = {"en": "English", "es": "Español", "zh": "简体中文"}  # each in its own words
GROUP_SEPARATORS = {"es": " "}  # where a comma would be read as a decimal mark
LIST_SEPARATORS = {"zh": {", ": "、", "; ": "；", " ": ""}}  # where they differ from those of English
VARIABLE = "CLEW_LANG"


def spoken(tag: str) -> str | None:
    """Clew's language for a tag such as es, es_MX.UTF-8 or zh-Hans-CN."""
    code = tag.lower().translate(str.maketrans("_.@", "---")).partition("-")[0]
    return code if code in LANGUAGES else None


def preferred_language(stored: str = "") -> str:
    """The language in CLEW_LANG, or else the one in the settings, or else the system's."""
    return spoken(os.environ.get(VARIABLE, "")) or spoken(stored) or system_language()


def system_language() -> str:
    return next(filter(None, map(spoken, _environment_tags() or _desktop_tags())), "en")


def _environment_tags() -> list[str]:
    """As GNU gettext reads them: LANGUAGE lists preferences, and the C locale turns translation off."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale in ("C", "POSIX"):
        return ["en"]
    return [tag for tag in (*os.environ.get("LANGUAGE", "").split(":"), locale) if tag]


def _desktop_tags() -> list[str]:
    """The list in the system's own settings. Windows sets no LANG, and macOS does so only in a terminal."""
    try:
        if sys.platform == "win32":
            import winreg

            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International\User Profile") as key:
                return list(winreg.QueryValueEx(key, "Languages")[0])
        if sys.platform == "darwin":
            import plistlib

            with open(os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist"), "rb") as file:
                return list(plistlib.load(file).get("AppleLanguages", ()))
    except (OSError, ValueError):
        pass
    return []
