"""A lock between processes. It is released when the process that holds it ends."""

from pathlib import Path

from game.text import _


class Lock:
    """The lock is held until `close`, which any thread may call. Raises OSError if it is not free in `wait` seconds."""

    def __init__(self, path: Path, wait: float) -> None:
        import filelock  # slow to import, and a launch that saves nothing takes no lock

        path.parent.mkdir(parents=True, exist_ok=True)
        # A soft lock, which is only a file, would outlive a holder that is killed.
        self._lock = filelock.FileLock(path, thread_local=False, fallback_to_soft=False)
        try:
            self._lock.acquire(wait, poll_interval=0.005)
        except filelock.Timeout as error:
            raise OSError(_("another window holds {name}", name=path.name)) from error

    def close(self) -> None:
        self._lock.release()
