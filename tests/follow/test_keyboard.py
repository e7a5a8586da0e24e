import os
import subprocess
import sys

import pytest

from tests.support import ROOT

TYPIST = """
import ctypes, msvcrt, os, struct, sys, time
from game.follow.keyboard import Keyboard

console = os.open("CONIN$", os.O_RDWR | os.O_BINARY)
handle, text = ctypes.c_void_p(msvcrt.get_osfhandle(console)), sys.argv[1] + "\\r"
presses = b"".join(struct.pack("<IIHHHHI", 1, 1, 1, 13 * (char == "\\r"), 0, ord(char), 0) for char in text)
assert ctypes.windll.kernel32.WriteConsoleInputW(handle, presses, len(text), ctypes.byref(ctypes.c_ulong()))
keyboard = Keyboard(console)
keyboard.listen()
while not keyboard.typed:
    time.sleep(0.01)
sys.stdout.buffer.write(keyboard.typed)
"""


@pytest.mark.skipif(os.name != "nt", reason="only Windows' console has a code page")
def test_what_is_typed_at_a_console_arrives_as_utf8():
    command = [sys.executable, "-c", TYPIST, "José 张三"]
    typed = subprocess.check_output(command, cwd=ROOT, creationflags=subprocess.CREATE_NO_WINDOW, timeout=60)
    assert typed == "José 张三\r\n".encode()
