"""A lock between processes, which ends with its holder."""

from pathlib import Path


class Lock:
    """SQLite's file lock: the one in the standard library that works on every platform. OSError if not got."""

    def __init__(self, path: Path, wait: float) -> None:
        import sqlite3

        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._connection = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise OSError(f"{path.name}: {error}") from error

    def close(self) -> None:
        self._connection.close()
