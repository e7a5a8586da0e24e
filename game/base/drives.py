"""The drives of a Windows computer. Other systems have one root."""

import sys
from string import ascii_uppercase


def drives() -> list[str]:
    """The root of each drive. No drive is read, so an empty card reader or a lost network drive causes no wait."""
    present = 0
    if sys.platform == "win32":
        from ctypes import windll

        present = windll.kernel32.GetLogicalDrives()
    return [f"{letter}:\\" for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]
