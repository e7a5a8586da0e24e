"""A job that is done a little at a time."""

from collections.abc import Callable, Generator
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")


class Task(Generic[T]):
    def __init__(self, job: Generator[None, None, T]) -> None:
        self._job = job
        self.done = False
        self.result: T | None = None

    def cancel(self) -> None:
        """Stops the job, so that its `finally` blocks run now."""
        self._job.close()

    def work(self, deadline: float) -> bool:
        """Runs the job to its next yield, and on until `perf_counter()` passes the deadline.

        Returns True once it is done.
        """
        while not self.done:
            try:
                next(self._job)
            except StopIteration as end:
                self.done, self.result = True, end.value
            if perf_counter() >= deadline:
                break
        return self.done


def in_thread(work: Callable[[], T], wait: float = 0.0) -> Generator[None, None, T]:
    """Runs work that cannot yield in a thread, as a job.

    The job waits `wait` seconds before its first yield, so quick work finishes at once.
    """
    import threading
    from concurrent import futures  # it imports logging, which a small level need not wait for

    future: futures.Future[T] = futures.Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    # An executor waits for its threads at exit, so a read that blocks would keep Clew alive.
    threading.Thread(target=run, daemon=True).start()
    while not futures.wait([future], wait).done:
        yield
        wait = 0.001
    return future.result()
