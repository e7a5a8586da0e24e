"""A job that is done a little at a time."""

from collections.abc import Callable, Generator
from threading import Thread
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")


class Task(Generic[T]):
    def __init__(self, job: Generator[None, None, T]) -> None:
        self._job = job
        self.done = False
        self.result: T | None = None

    def cancel(self) -> None:
        """Lets the job clean up after itself now."""
        self._job.close()

    def work(self, deadline: float) -> bool:
        """Do one slice, and more until `perf_counter()` passes the deadline. True once the job is done."""
        while not self.done:
            try:
                next(self._job)
            except StopIteration as end:
                self.done, self.result = True, end.value
            if perf_counter() >= deadline:
                break
        return self.done


def in_thread(work: Callable[[], T], wait: float = 0.0) -> Generator[None, None, T]:
    """A job for work that cannot yield. Its first slice waits `wait` seconds, so quick work is done in one."""
    results: list[T] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            results.append(work())
        except Exception as error:
            errors.append(error)

    thread = Thread(target=run, daemon=True)
    thread.start()
    thread.join(wait)
    while thread.is_alive():
        yield
        thread.join(0.001)
    if errors:
        raise errors[0]
    return results[0]
