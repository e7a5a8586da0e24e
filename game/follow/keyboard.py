"""Input that arrives while the program runs, from a terminal or a pipe."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Self

from game.formats.source import MAX_BYTES


class Keyboard:
    """It keeps all that was typed, so that a second run needs no typing. A terminal has `show`, for the prompts."""

    def __init__(self, descriptor: int, show: Callable[[str], object] | None = None) -> None:
        self.typed = bytearray()
        self.show = show
        self.is_closed = False
        self._descriptor = descriptor
        self._reader = threading.Thread(target=self._read, daemon=True)

    def listen(self) -> None:
        if self._reader.ident is None:
            self._reader.start()

    def _read(self) -> None:
        # sys.stdin is not used, because Python cannot exit while a thread holds its lock.
        # `open` reads Windows' console as UTF-8, where `os.read` would give its code page.
        with suppress(OSError), open(self._descriptor, "rb", buffering=0, closefd=False) as source:
            while len(self.typed) < MAX_BYTES and (chunk := source.read(2**16)):
                self.typed += chunk
        self.is_closed = True


class InputPipe:
    """Carries what is typed to one run, which reads `outlet`. A thread writes, since a full pipe would block Clew."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard, self._sent = keyboard, 0
        self._chunks: SimpleQueue[bytes] = SimpleQueue()
        self._is_ended = False
        outlet, inlet = os.pipe()
        self.outlet = os.fdopen(outlet, "rb")
        threading.Thread(target=self._write, args=(inlet,), daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._chunks.put(b"")
        self.outlet.close()

    def pass_on(self) -> None:
        is_closed, new = self._keyboard.is_closed, bytes(self._keyboard.typed[self._sent :])
        if new:
            self._sent += len(new)
            self._chunks.put(new)
        if is_closed and not self._is_ended:
            self._is_ended = True
            self._chunks.put(b"")

    def _write(self, inlet: int) -> None:
        with suppress(OSError), os.fdopen(inlet, "wb") as pipe:
            while chunk := self._chunks.get():
                pipe.write(chunk)
                pipe.flush()
